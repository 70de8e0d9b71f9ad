package audit

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

// A stretch is a span of a walkway that a test lays.
type stretch struct {
	length, rise, turn float64
	railed             bool
	kind               string
}

// lay returns a walkway that sets off along X.
func lay(from, to int, start geom.Vec3, width float64, stretches []stretch) site.Walkway {
	w, at, ahead := site.Walkway{From: from, To: to}, start, geom.Vec2{X: 1}
	add := func() {
		side := ahead.Left().Scale(width / 2)
		w.Points, w.Left, w.Right = append(w.Points, at), append(w.Left, at.Plan().Add(side)), append(w.Right, at.Plan().Sub(side))
	}
	add()
	for _, s := range stretches {
		first, pieces := len(w.Points)-1, 1+math.Ceil(8*math.Abs(s.turn))
		for range int(pieces) {
			at = at.Add(ahead.Rotate(s.turn / pieces / 2).Scale(s.length / pieces).At(s.rise / pieces))
			ahead = ahead.Rotate(s.turn / pieces)
			add()
		}
		w.Spans = append(w.Spans, site.Span{First: first, Last: len(w.Points) - 1, Kind: s.kind, Support: site.OnGround, Handrail: s.railed})
	}
	return w
}

// A design is a course of two holes, of which the first is accessible. A ramp leads up to it, and two lead back down,
// with a turn between them.
type design struct {
	in, out           []stretch
	inWidth, outWidth float64
	rows              []string
	green             func(geom.Vec2) float64
	then              func(*site.Course)
}

func soundDesign() design {
	return design{
		in:      []stretch{{length: 1}, {length: 0.55, railed: true}, {length: 3, rise: 0.24, railed: true}, {length: 0.55, railed: true}, {length: 1}},
		out:     []stretch{{length: 1.6}, {length: 1.5, rise: -0.12}, {length: 1.6}, {length: 3.6, turn: math.Pi}, {length: 1.6}, {length: 1.5, rise: -0.12}},
		inWidth: 1.3, outWidth: 1.6,
		rows:  []string{"....................", "..T.................", "....................", "................C..."},
		green: func(geom.Vec2) float64 { return 0 },
		then:  func(*site.Course) {},
	}
}

func (d design) course() site.Course {
	const underRail, door, lane = 0.04, 0.6, 8 // m
	c := onLand(func(geom.Vec2) float64 { return -0.06 })
	c.Site.Boundary = geom.Bounds(geom.Vec2{X: -19, Z: -9}, geom.Vec2{X: 19, Z: 9}).Polygon()
	c.Site.Origin = [3]float64{100, 200, 0}
	c.Gate = site.Gate{Position: geom.Vec3{X: -19}, Inward: geom.Vec2{X: 1}, Forecourt: geom.Bounds(geom.Vec2{X: -19, Z: -2.2}, geom.Vec2{X: -16, Z: 2.2}).Polygon()}
	in := lay(0, 1, geom.Vec3{X: -16, Z: 1}, d.inWidth, d.in)
	end := in.Points[len(in.Points)-1]
	first := site.Hole{Number: 1, Hole: holetest.Grid(0.4, d.green, d.rows...).Moved(geom.Motion{Shift: geom.Vec2{X: end.X + underRail, Z: end.Z - door}}, end.Y)}
	exit := end.Add(geom.Vec3{X: lane + 2*underRail, Y: d.green(geom.Vec2{X: lane})})
	out := lay(1, 0, exit, d.outWidth, d.out)
	foot := out.Points[len(out.Points)-1]
	out = lay(1, 0, exit, d.outWidth, append(slices.Clip(d.out), stretch{length: 1.6}, stretch{length: foot.X + 16 - 1.6, rise: -foot.Y}))
	second := site.Hole{Number: 2, Hole: holetest.Grid(1, nil, "T..C").Moved(geom.Motion{Shift: geom.Vec2{Z: 6}}, 0)}
	c.Walkways, c.Routes, c.Accessible = []site.Walkway{in}, []site.Walkway{out}, 1
	c.Holes = []site.Hole{first.WithKerbs(c.Ways()), second}
	d.then(&c)
	return c
}

func TestTheFiguresOfAnAccessibleHole(t *testing.T) {
	c := judge(soundDesign().course())
	wantFault(t, c.broken((*judged).accessRule), "")
	a := c.measure()
	if a.Accessible != 1 || len(a.AccessibleHoles) != 1 || len(a.AccessibleRoute) != 2 || a.Unmet != nil {
		t.Fatalf("the audit is %+v", a)
	}
	h, in, out := a.AccessibleHoles[0], a.AccessibleRoute[0], a.AccessibleRoute[1]
	for name, figure := range map[string][2]float64{
		"width between handrails": {in.Width, 1.3 - 2*0.077}, "width of the way back": {out.Width, 1.6},
		"slope": {in.Slope, 0.08}, "rise": {in.RampRise, 0.24}, "landing": {in.Landing, 1.55}, "extension": {in.Extension, 0.55 - 0.12},
		"extension with no handrail": {out.Extension, 0}, "kerb's height": {h.KerbHeight, 0.024}, "kerb's width": {h.KerbWidth, 1.3 - 2*0.08},
		"start's area": {h.Start.Area(), 1.22 * 1.525}, "start's gap": {h.StartGap, 0},
		"line's start": {in.Line[0].X, -19}, "line's end": {out.Line[len(out.Line)-1].X, -19},
	} {
		if math.Abs(figure[0]-figure[1]) > 0.006 {
			t.Errorf("the %s is %g, not %g", name, figure[0], figure[1])
		}
	}
}

func TestALaneMayRiseUnderALandmarkUntilItsHeadroomIsGone(t *testing.T) {
	wreck := landmark.Like("wreck")
	for rise, want := range map[float64]string{0.095: "", 0.3: "hole 1 breaks ADA"} {
		d := soundDesign()
		d.then = func(c *site.Course) {
			l := site.NewLandmark(wreck, true)
			l.ID, l.Hole, l.Heading, l.Position = "wreck_01", 1, math.Pi/2, geom.Vec3{X: -6, Y: 0.24 - rise, Z: 1.2}
			l.Size[0] = 2.4 // clear of the way back
			c.Landmarks = []site.Landmark{l}
		}
		wantFault(t, judge(d.course()).broken((*judged).accessRule), want)
	}
}

func TestFewerThanHalfTheHolesIsReportedAndNotRefused(t *testing.T) {
	c := soundDesign().course()
	c.Holes = append(c.Holes, site.Hole{Number: 3, Hole: c.Holes[1].Moved(geom.Motion{Shift: geom.Vec2{X: 8}}, 0)})
	wantFault(t, judge(c).broken((*judged).accessRule), "")
	if a := Measure(c); !slices.Equal(a.Unmet, []string{"239.2"}) || a.Accessible != 1 {
		t.Errorf("%d holes are accessible, and the clauses %v unmet", a.Accessible, a.Unmet)
	}
}

func TestEachClauseCanBeBroken(t *testing.T) {
	rising := func(from, to, rise float64) func(geom.Vec2) float64 {
		return func(p geom.Vec2) float64 { return rise * min(max((p.X-from)/(to-from), 0), 1) }
	}
	narrowKerb := func(c *site.Course) {
		c.Holes[0].Kerbs[0] = c.Holes[0].KerbAt(geom.Vec3{X: -9.86, Y: 0.24, Z: 1}, geom.Vec2{X: -1}, 1)
		for i, p := range c.Holes[0].Kerbs[0] {
			c.Holes[0].Kerbs[0][i].Z = 1 + 0.8*(p.Z-1)
		}
	}
	// tilt gives the middle of a lane a fall of 1:18 from side to side.
	tilt := func(tiles []hole.Tile) {
		for _, t := range tiles {
			for i, p := range t.Vertices {
				t.Vertices[i].Y += (p.Z - 1.2) / 18 * min(max(2-math.Abs(p.X+5.86), 0), 1)
			}
		}
	}
	bin := func(x, z float64) func(*site.Course) {
		return func(c *site.Course) {
			c.Props = []site.Prop{{Kind: "bin", Position: geom.Vec3{X: x, Z: z}, Height: 0.9, Radius: 0.2}}
		}
	}
	for want, spoil := range map[string]func(*design){
		"239.3: no route leads from it to the gate":  func(d *design) { d.then = func(c *site.Course) { c.Routes = nil } },
		"239.3: the way out is barred, as the route": func(d *design) { d.then = bin(-12, -1.3) },
		"239.3: the way out goes through hole 2": func(d *design) {
			d.then = func(c *site.Course) {
				c.Holes[1].Hole = c.Holes[1].Moved(geom.Motion{Shift: geom.Vec2{X: -12, Z: -8}}, 0)
			}
		},
		"a sand tile is in the way (ADA 302.1)": func(d *design) {
			for i, row := range d.rows {
				d.rows[i] = row[:9] + "s" + row[10:]
			}
		},
		"303: the route has stairs":                                                     func(d *design) { d.in[2].kind = site.Stairs },
		"403.5: the route is 0.886 m":                                                   func(d *design) { d.inWidth = 1.04 },
		"403.5: the route is 0.850 m":                                                   func(d *design) { d.then = bin(-15.5, 1.4) },
		"405.2: a ramp slopes at 1:10":                                                  func(d *design) { d.in[2].length = 2.4 },
		"405.6: a ramp rises 0.80 m":                                                    func(d *design) { d.in[2].length, d.in[2].rise = 10, 0.8 },
		"405.7: a ramp's landing is 1.45":                                               func(d *design) { d.in[4].length = 0.9 },
		"405.7: a ramp's landing is 0.55":                                               func(d *design) { d.in[4].rise = 0.04 },
		"405.7: a ramp turns on a landing with no clear square of 1.525 m":              func(d *design) { d.outWidth = 1.45 },
		"405.7: a ramp turns with no landing":                                           func(d *design) { d.out[3].rise = -0.2 },
		"405.8: a ramp that rises 0.24 m has no handrails":                              func(d *design) { d.in[2].railed = false },
		"505.10.1: a handrail runs on 0.280 m":                                          func(d *design) { d.in[3].length, d.in[4].length = 0.4, 1.15 },
		"1007.2: the route meets a rail with no kerb":                                   func(d *design) { d.then = func(c *site.Course) { c.Holes[0].Kerbs = nil } },
		"1007.2: a kerb is 0.800 m wide":                                                func(d *design) { d.then = narrowKerb },
		"1007.2: a kerb is 0.029 m high":                                                func(d *design) { d.then = func(c *site.Course) { c.Walkways[0].Points[5].Y -= 0.005 } },
		"a slope steeper than 1:12 rises 0.12 m, past the limit of 0.10 m (ADA 1007.2)": func(d *design) { d.green = rising(3.2, 4, 0.12) },
		"1007.3.1: the route has no level space of 1.220 by 1.525 m":                    func(d *design) { d.green = rising(0.4, 3.2, 0.1) },
		"1007.3.2: a ball can rest":                                                     func(d *design) { d.rows = append(d.rows, "        .", "        .", "        .") },
		"403.3":                                                                         func(d *design) { d.then = func(c *site.Course) { tilt(c.Holes[0].Tiles) } },
	} {
		d := soundDesign()
		spoil(&d)
		c := judge(d.course())
		c.accessRule()
		if !slices.ContainsFunc(c.faults, func(f fault) bool {
			return strings.Contains(f.message, want) && strings.HasPrefix(f.message, "hole 1 breaks ADA ")
		}) {
			t.Errorf("the faults are %v, and none says %q", c.faults, want)
		}
		if a := c.measure(); a.Accessible != 0 || a.Unmet == nil {
			t.Errorf("%s: %d holes are accessible, and the clauses %v unmet", want, a.Accessible, a.Unmet)
		}
	}
}

func TestABreachIsPlacedInTheDesignersCoordinatesAndUnit(t *testing.T) {
	d := soundDesign()
	d.in[4].length = 0.9
	c := d.course()
	c.Site.Units = "ft"
	wantFault(t, judge(c).broken((*judged).accessRule),
		"hole 1 breaks ADA 405.7: a ramp's landing is 4.757 ft long, and needs 5.003 ft, on the walkway from the gate to hole 1, at (290.5, 652.9)")
}

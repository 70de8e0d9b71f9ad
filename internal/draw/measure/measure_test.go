package measure

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

func xz(x, z float64) geom.Vec2 { return geom.Vec2{X: x, Z: z} }

// stadium is two straights of 4 m, joined by half circles of 0.6 m, with its corners rounded to the millimetre.
func stadium(m geom.Motion) (outline geom.Polygon) {
	const sides = 12
	for end, centre := range []geom.Vec2{xz(4, 0), xz(0, 0)} {
		for i := range sides + 1 {
			p := m.Apply(centre.Add(xz(0, 0.6).Rotate(math.Pi * (float64(end) + float64(i)/sides))))
			outline = append(outline, xz(math.Round(p.X*1000)/1000, math.Round(p.Z*1000)/1000))
		}
	}
	return outline
}

func TestAStadiumIsTwoStraightsAndTwoHalfCircles(t *testing.T) {
	for start := range 26 {
		m := geom.Motion{Turn: float64(start), Shift: xz(300, -70)}
		outline := stadium(m)
		pieces := Pieces(slices.Concat(outline[start:], outline[:start]))
		if len(pieces) != 4 {
			t.Fatalf("from corner %d there are %d pieces", start, len(pieces))
		}
		for _, p := range pieces {
			if p.Radius == 0 {
				if math.Abs(p.Length()-4) > 0.002 {
					t.Errorf("a straight is %.4f m", p.Length())
				}
			} else if off := min(p.Centre.Dist(m.Apply(xz(0, 0))), p.Centre.Dist(m.Apply(xz(4, 0)))); off > 0.002 || math.Abs(p.Radius-0.6) > 0.002 || math.Abs(p.Turn()-math.Pi) > 0.01 {
				t.Errorf("an arc has a radius of %.4f and turns by %.3f, %.4f m from its centre", p.Radius, p.Turn(), off)
			}
		}
	}
}

func TestAnOctagonIsNotTakenForACircle(t *testing.T) {
	var octagon geom.Polygon
	for i := range 8 {
		octagon = append(octagon, xz(1, 0).Rotate(float64(i)*math.Pi/4))
	}
	if pieces := Pieces(octagon); len(pieces) != 8 || slices.ContainsFunc(pieces, func(p Piece) bool { return p.Radius > 0 }) {
		t.Errorf("got %v", pieces)
	}
}

func at(outline geom.Polygon, y float64) (points []geom.Vec3) {
	for _, p := range outline {
		points = append(points, p.At(y))
	}
	return points
}

func TestWidthsRunAcrossALaneAndIgnoreOneOverIt(t *testing.T) {
	lane, bridge := geom.Bounds(xz(0, 0), xz(6, 1.2)).Polygon(), geom.Bounds(xz(-2, 0.3), xz(8, 0.8)).Polygon()
	widths := Widths([][]geom.Vec3{at(lane, 0), at(bridge, 0.5)})
	counts := map[float64]int{}
	for _, w := range widths {
		counts[math.Round(w.A.Dist(w.B)*1000)/1000]++
	}
	if len(counts) != 2 || counts[1.2] < 30 || counts[0.5] < 30 {
		t.Errorf("the widths are %v", counts)
	}
}

// strip returns a hole 1 m wide along X, with a tile between each two points of a profile that are not in a gap.
func strip(profile []geom.Vec2, gap int) (h site.Hole) {
	for i := 1; i < len(profile); i++ {
		a, b, neighbours := profile[i-1], profile[i], []int{i - 1, 0, i + 1, 0}
		if i == gap+1 {
			neighbours[0] = 0
		}
		if i == gap-1 || i == len(profile)-1 {
			neighbours[2] = 0
		}
		if i != gap {
			corners := []geom.Vec3{xz(a.X, 0).At(a.Z), xz(a.X, 1).At(a.Z), xz(b.X, 1).At(b.Z), xz(b.X, 0).At(b.Z)}
			h.Tiles = append(h.Tiles, hole.Tile{ID: i, Surface: hole.Grass, Vertices: corners, Neighbours: neighbours})
		}
	}
	return h
}

func TestAProfileFollowsTheTilesAndNotTheLine(t *testing.T) {
	h := strip([]geom.Vec2{xz(0, 0), xz(1, 0), xz(2, 0), xz(4, 0.2), xz(4.5, 0.1), xz(7, 0.1)}, 4)
	h.Tee, h.Cup = xz(0.5, 0.5).At(0), xz(6, 0.5).At(0.1)
	h.Line = []geom.Vec3{h.Tee, h.Cup}
	p := ProfileOf(h)
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }
	if !slices.EqualFunc([]float64{p.From, p.Cup, p.To}, []float64{-0.5, 5.5, 6.5}, near) {
		t.Errorf("the chainages are %g, %g and %g", p.From, p.Cup, p.To)
	}
	want := []geom.Segment{{A: xz(-0.5, 0), B: xz(1.5, 0)}, {A: xz(1.5, 0), B: xz(3.5, 0.2)}, {A: xz(4, 0.1), B: xz(6.5, 0.1)}}
	if got := p.Grades(); !slices.EqualFunc(got, want, func(a, b geom.Segment) bool { return near(a.A.Dist(b.A)+a.B.Dist(b.B), 0) }) {
		t.Errorf("the grades are %v", got)
	}
	if y, on := p.Height(2.5); !on || !near(y, 0.1) {
		t.Errorf("half way up the ramp the height is %g", y)
	}
	if _, on := p.Height(3.75); on {
		t.Error("the gap has a surface")
	}
	if got := p.Breaks(); !slices.EqualFunc(got, []float64{-0.5, 3.5, 4, 6.5, 1.5}, near) {
		t.Errorf("the breaks are at %v", got)
	}
	if got := p.At(-1).Plan(); !near(got.Dist(xz(-0.5, 0.5)), 0) {
		t.Errorf("past the rail the line is at %v", got)
	}
}

package props

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/terrain"
)

var signKind, benchKind = prop.Must(prop.Sign), prop.Must(prop.Bench)

// ring returns six straight holes round a pond on rolling land, each joined to the next by a path.
func ring(t *testing.T, seed uint64) site.Course {
	t.Helper()
	const holes, radius, points = 6, 11.0, 16
	random := rng.New(seed, "site")
	phase, turn := 6*random.Float64(), random.Float64()
	plot := geom.Rect{}.Grow(13 + 3*random.Float64())
	ground, err := terrain.Sample(t.Context(), landform.LevelFunc(func(p geom.Vec2) float64 { return 0.5 * math.Sin(p.X/5+phase) * math.Cos(p.Z/6) }), plot.Grow(2), 0.25)
	if err != nil {
		t.Fatal(err)
	}
	gate := geom.Vec2{X: plot.Min.X + 1, Z: plot.Max.Z}
	c := site.Course{
		Ground: ground, Site: site.Plot{Boundary: plot.Polygon()}, Ponds: []site.Pond{{Shore: geom.Rect{}.Grow(5).Polygon()}},
		Gate: site.Gate{
			Position: gate.At(0), Inward: geom.Vec2{Z: -1},
			Forecourt: geom.Bounds(gate.Add(geom.Vec2{X: -0.5}), gate.Add(geom.Vec2{X: 0.5, Z: -1})).Polygon(),
			Kiosk:     geom.Bounds(gate.Add(geom.Vec2{X: 0.5}), gate.Add(geom.Vec2{X: 1.5, Z: -1})).Polygon(),
		},
	}
	round := func(share float64) geom.Vec3 {
		p := geom.Vec2{X: radius}.Rotate(turn + 2*math.Pi*share/holes)
		return p.At(ground.At(p))
	}
	aside := func(a, b geom.Vec3) geom.Vec3 { return b.Sub(a).Plan().Unit().Left().Scale(0.52).At(0) }
	for i := range holes {
		cup, tee, next := round(float64(i)-0.45), round(float64(i)), round(float64(i)+0.55)
		path, s := site.Walkway{From: i, To: i + 1, Spans: []site.Span{{Last: points, Kind: site.Path}}}, aside(cup, tee)
		for k := range points + 1 {
			p := cup.Lerp(tee, float64(k)/points)
			path.Points, path.Left, path.Right = append(path.Points, p), append(path.Left, p.Add(s).Plan()), append(path.Right, p.Sub(s).Plan())
		}
		s = aside(tee, next)
		lane := hole.Hole{Tiles: []hole.Tile{{Vertices: []geom.Vec3{tee.Add(s), tee.Sub(s), next.Sub(s), next.Add(s)}}}}
		c.Walkways, c.Holes = append(c.Walkways, path), append(c.Holes, site.Hole{Number: i + 1, Hole: lane, Line: []geom.Vec3{tee, next}})
	}
	return c
}

func placed(t *testing.T, c site.Course, seed uint64) []site.Prop {
	t.Helper()
	const wholeThemes = 4 // the rest extend these
	c.Theme = theme.All()[seed%wholeThemes]
	props, err := Place(t.Context(), c, seed)
	if err != nil {
		t.Fatal(err)
	}
	return props
}

func looking(p site.Prop) geom.Vec2 { return geom.Vec2{Z: 1}.Rotate(p.Heading) }

// gapTo returns the distance from a prop to an outline.
func gapTo(p site.Prop, outline geom.Polygon) float64 {
	if p.Kind != prop.Bench {
		return outline.Dist(p.Position.Plan()) - p.Radius
	}
	half := geom.Vec2{X: math.Sqrt(benchKind.Radius*benchKind.Radius - prop.BenchDepth*prop.BenchDepth/4), Z: prop.BenchDepth / 2}
	return geom.Bounds(half, half.Scale(-1)).Polygon().Moved(geom.Motion{Turn: p.Heading, Shift: p.Position.Plan()}).Gap(outline)
}

func TestPropsStandOnFreeGround(t *testing.T) {
	kinds := map[string]int{}
	for seed := range uint64(24) {
		c := ring(t, seed)
		props := placed(t, c, seed)
		for i, p := range props {
			kinds[p.Kind]++
			foot := p.Position.Plan()
			if math.Abs(p.Position.Y-c.Ground.At(foot)) > 0.001 || !c.Site.Boundary.Contains(foot) {
				t.Fatalf("seed %d: %+v is off the site's ground", seed, p)
			}
			type obstacle struct {
				Outline geom.Polygon
				Margin  float64
			}
			all := []obstacle{{c.Ponds[0].Shore, 0}, {c.Gate.Forecourt, 0}, {c.Gate.Kiosk, 0}}
			for k, h := range c.Holes {
				all = append(all, obstacle{h.Outline()[0], 0.08}, obstacle{c.Walkways[k].Outline(), 0})
			}
			for _, panel := range c.Gate.Fence(c.Site.Boundary)[0].Panels() {
				all = append(all, obstacle{geom.Polygon{panel.A, panel.B}, 0.4})
			}
			for _, other := range props[:i] {
				if other.Kind != prop.Rock || p.Kind != prop.Rock { // rocks may lean on each other
					all = append(all, obstacle{geom.Polygon{other.Position.Plan()}, other.Radius})
				}
			}
			for _, o := range all {
				if gap := gapTo(p, o.Outline); gap <= 0 || gap < o.Margin-0.002 {
					t.Fatalf("seed %d: %+v is %.2f m from %v", seed, p, gap, o)
				}
			}
		}
	}
	for _, kind := range []string{prop.Sign, prop.Bench, prop.Lamp, prop.Bin, prop.Rock} {
		if kinds[kind] < 24 {
			t.Errorf("only %d of kind %s on 24 sites", kinds[kind], kind)
		}
	}
}

func TestEachTeeHasASignThatFacesItsPathAndHidesNothing(t *testing.T) {
	for seed := range uint64(12) {
		c := ring(t, seed)
		props := placed(t, c, seed)
		for i, h := range c.Holes {
			approach := c.Walkways[i].Points
			signs := slices.DeleteFunc(slices.Clone(props), func(p site.Prop) bool { return p.Hole != h.Number })
			if len(signs) != 1 || signs[0].Kind != prop.Sign {
				t.Fatalf("seed %d: hole %d has %+v", seed, h.Number, signs)
			}
			foot, tee := signs[0].Position.Plan(), h.Line[0].Plan()
			if toPath := approach[len(approach)/2].Plan().Sub(foot).Unit(); foot.Dist(tee) > 1.6 || toPath.Dot(looking(signs[0])) < 0.9 {
				t.Errorf("seed %d: %+v is not turned to the path beside the tee at %v", seed, signs[0], tee)
			}
			behind := tee.Add(tee.Sub(h.Line[1].Plan()).Unit().Scale(2))
			for _, p := range props {
				if gapTo(p, geom.Polygon{behind, h.Line[1].Plan()}) <= 0 {
					t.Errorf("seed %d: %+v hides hole %d", seed, p, h.Number)
				}
			}
		}
	}
}

func TestASignRisesToAPlatform(t *testing.T) {
	const lift = 1.5
	c := ring(t, 1)
	for i := range c.Walkways[0].Points {
		c.Walkways[0].Points[i].Y += lift
	}
	if sign := placed(t, c, 1)[0]; sign.Height < signKind.Height+lift || sign.Height > signKind.Height+lift+0.6 {
		t.Errorf("the sign is %v m high", sign.Height)
	}
}

func TestASiteWithNoRoomGetsNothing(t *testing.T) {
	c := ring(t, 1)
	c.Site.KeepClear = []geom.Polygon{c.Site.Boundary}
	if props := placed(t, c, 1); len(props) != 0 {
		t.Errorf("got %+v", props)
	}
}

func TestTheSeedAloneDecides(t *testing.T) {
	c := ring(t, 1)
	if first := placed(t, c, 4); !reflect.DeepEqual(first, placed(t, c, 4)) || reflect.DeepEqual(first, placed(t, c, 8)) {
		t.Error("want the same props from the same seed, and others from another")
	}
}

func TestPlaceStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Place(ctx, ring(t, 1), 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

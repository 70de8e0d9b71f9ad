package props

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// ringSite returns six straight holes round a pond on rolling land, each joined to the next by a path.
func ringSite(seed uint64) Site {
	const holes, radius, points = 6, 11.0, 16
	random := rng.New(seed, "site")
	phase, turn := 6*random.Float64(), random.Float64()
	site := Site{
		Ground:   func(p geom.Vec2) float64 { return 0.5 * math.Sin(p.X/5+phase) * math.Cos(p.Z/6) },
		Boundary: geom.Rect{}.Grow(13 + 3*random.Float64()).Polygon(),
		Ponds:    []geom.Polygon{geom.Rect{}.Grow(5).Polygon()},
	}
	for k := range site.Boundary {
		site.Obstacles = append(site.Obstacles, Obstacle{geom.Polygon{site.Boundary.Edge(k).A, site.Boundary.Edge(k).B}, 0.45})
	}
	round := func(share float64) geom.Vec3 {
		p := geom.Vec2{X: radius}.Rotate(turn + 2*math.Pi*share/holes)
		return p.At(site.Ground(p))
	}
	band := func(a, b geom.Vec3) geom.Vec2 {
		aside := b.Sub(a).Plan().Unit().Left().Scale(0.52)
		site.Obstacles = append(site.Obstacles, Obstacle{geom.Polygon{a.Plan().Add(aside), a.Plan().Sub(aside), b.Plan().Sub(aside), b.Plan().Add(aside)}, 0.08})
		return aside
	}
	for i := range holes {
		cup, tee, next := round(float64(i)-0.45), round(float64(i)), round(float64(i)+0.55)
		band(tee, next)
		var path Path
		aside := band(cup, tee)
		for k := range points + 1 {
			p := cup.Lerp(tee, float64(k)/points)
			path.Points, path.Left, path.Right = append(path.Points, p), append(path.Left, p.Plan().Add(aside)), append(path.Right, p.Plan().Sub(aside))
		}
		site.Paths = append(site.Paths, path)
		site.Holes = append(site.Holes, Hole{Number: i + 1, Line: []geom.Vec3{tee, next}, Approach: path.Points})
	}
	return site
}

func placed(t *testing.T, site Site, seed uint64) []Prop {
	t.Helper()
	all := theme.All()
	props, err := Place(t.Context(), site, all[int(seed)%len(all)].Rocks, seed)
	if err != nil {
		t.Fatal(err)
	}
	return props
}

func looking(p Prop) geom.Vec2 { return geom.Vec2{Z: 1}.Rotate(p.Heading) }

// gapTo returns the distance from a prop to an outline.
func gapTo(p Prop, outline geom.Polygon) float64 {
	if p.Kind != prop.Bench {
		return outline.Dist(p.Position.Plan()) - p.Radius
	}
	half := geom.Vec2{X: math.Sqrt(benchKind.Radius*benchKind.Radius - benchDepth*benchDepth/4), Z: benchDepth / 2}
	return geom.Bounds(half, half.Scale(-1)).Polygon().Moved(geom.Motion{Turn: p.Heading, Shift: p.Position.Plan()}).Gap(outline)
}

func TestPropsStandOnFreeGround(t *testing.T) {
	kinds := map[string]int{}
	for seed := range uint64(24) {
		site := ringSite(seed)
		props := placed(t, site, seed)
		for i, p := range props {
			kinds[p.Kind]++
			foot := p.Position.Plan()
			if p.Position.Y != site.Ground(foot) || !site.Boundary.Contains(foot) {
				t.Fatalf("seed %d: %+v is off the site's ground", seed, p)
			}
			all := append(slices.Clone(site.Obstacles), Obstacle{Outline: site.Ponds[0]})
			for _, other := range props[:i] {
				if other.Kind != prop.Rock || p.Kind != prop.Rock { // rocks may lean on each other
					all = append(all, Obstacle{geom.Polygon{other.Position.Plan()}, other.Radius})
				}
			}
			for _, o := range all {
				if gap := gapTo(p, o.Outline); gap <= 0 || gap < o.Margin-1e-9 {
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
		site := ringSite(seed)
		props := placed(t, site, seed)
		for _, h := range site.Holes {
			signs := slices.DeleteFunc(slices.Clone(props), func(p Prop) bool { return p.Hole != h.Number })
			if len(signs) != 1 || signs[0].Kind != prop.Sign {
				t.Fatalf("seed %d: hole %d has %+v", seed, h.Number, signs)
			}
			foot, tee := signs[0].Position.Plan(), h.Line[0].Plan()
			if toPath := h.Approach[len(h.Approach)/2].Plan().Sub(foot).Unit(); foot.Dist(tee) > 1.6 || toPath.Dot(looking(signs[0])) < 0.9 {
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
	site := ringSite(1)
	for i := range site.Holes[0].Approach {
		site.Holes[0].Approach[i].Y += lift
	}
	if sign := placed(t, site, 1)[0]; sign.Height < signKind.Height+lift || sign.Height > signKind.Height+lift+0.6 {
		t.Errorf("the sign is %v m high", sign.Height)
	}
}

func TestASiteWithNoRoomGetsNothing(t *testing.T) {
	site := ringSite(1)
	site.Obstacles = append(site.Obstacles, Obstacle{Outline: site.Boundary})
	if props := placed(t, site, 1); len(props) != 0 {
		t.Errorf("got %+v", props)
	}
}

func TestTheSeedAloneDecides(t *testing.T) {
	site := ringSite(1)
	if first := placed(t, site, 4); !reflect.DeepEqual(first, placed(t, site, 4)) || reflect.DeepEqual(first, placed(t, site, 8)) {
		t.Error("want the same props from the same seed, and others from another")
	}
}

func TestPlaceStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Place(ctx, ringSite(1), theme.Rocks{}, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

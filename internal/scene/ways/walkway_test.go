package ways

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A leg is a span of a walkway for a test: some equal steps, each with its rise and its turn to the left.
type leg struct {
	kind, support      string
	steps              int
	length, rise, turn float64
}

// ribbonOf lays legs end to end from the origin, setting off along X.
func ribbonOf(legs ...leg) (w site.Walkway) {
	p, along := geom.Vec3{}, geom.Vec2{X: 1}
	add := func() {
		aside := along.Left().Scale(dimension.WalkwayWidth / 2)
		w.Points, w.Left, w.Right = append(w.Points, p), append(w.Left, p.Plan().Add(aside)), append(w.Right, p.Plan().Sub(aside))
	}
	add()
	for _, l := range legs {
		first := len(w.Points) - 1
		w.Spans = append(w.Spans, site.Span{First: first, Last: first + l.steps, Kind: l.kind, Support: l.support, Handrail: l.kind == "stairs" || l.support != "ground"})
		for range l.steps {
			p, along = p.Add(along.Rotate(l.turn/2).Scale(l.length).At(l.rise)), along.Rotate(l.turn)
			add()
		}
	}
	return w
}

// everyKindOfSpan climbs and comes down again, pivoting on its inner edge each way.
func everyKindOfSpan() site.Walkway {
	pivot := dimension.WalkwayWidth * math.Sin(0.1)
	return ribbonOf(
		leg{"apron", "ground", 5, 0.2, 0, 0}, leg{"path", "ground", 8, pivot, 0, 0.2}, leg{"ramp", "ground", 9, 0.2, 0.015, 0},
		leg{"stairs", "ground", 3, 0.28, 0.16, 0}, leg{"landing", "ground", 4, 0.2, 0, 0}, leg{"stairs", "posts", 6, 0.28, 0.17, 0},
		leg{"landing", "posts", 8, pivot, 0, -0.2}, leg{"path", "bridge", 12, 0.2, 0, 0.03}, leg{"stairs", "posts", 5, 0.28, -0.17, 0},
		leg{"stairs", "ground", 4, 0.28, -0.16, 0}, leg{"apron", "ground", 5, 0.2, 0, 0})
}

func TestAWalkerFindsTheSurfaceWhereTheRibbonSays(t *testing.T) {
	w := everyKindOfSpan()
	all := scenetest.SoupOf(slices.Concat(Build(scenetest.Hillside(t, 0.6, 0.05), w, "w"))...)
	for _, span := range w.Spans {
		for i := span.First; i < span.Last; i++ {
			want := (w.Points[i].Y + w.Points[i+1].Y) / 2
			if span.Kind == "stairs" {
				want = max(w.Points[i].Y, w.Points[i+1].Y)
			}
			for _, across := range []float64{0.25, 0.5, 0.75} {
				p := w.Left[i].Lerp(w.Left[i+1], 0.5).Lerp(w.Right[i].Lerp(w.Right[i+1], 0.5), across)
				if hit, y := all.Under(p.At(want + dimension.Headroom)); math.Abs(y-want) > 0.006 || hit.Normal.Y < 0.99 {
					t.Errorf("%s on %s, point %d: %v at %.3f, want %.3f", span.Kind, span.Support, i, hit, y, want)
				}
			}
		}
	}
}

func TestAWalkwayKeepsWithinItsEdgesAndUnderItsHandrails(t *testing.T) {
	const bow = 0.008 // m by which a bend's arc passes the ribbon's chords
	w := everyKindOfSpan()
	for _, s := range scenetest.SoupOf(slices.Concat(Build(scenetest.Hillside(t, 0.6, 0.05), w, "w"))...).Triangles {
		for _, p := range s.Corners {
			within := false
			for i := 1; i < len(w.Points); i++ {
				// The line of nosings runs up to a riser above the ribbon.
				ceiling := max(w.Points[i-1].Y, w.Points[i].Y) + dimension.HandrailHeight + dimension.MaxRiser
				within = within || p.Y < ceiling && (geom.Polygon{w.Left[i-1], w.Right[i-1], w.Right[i], w.Left[i]}).Dist(p.Plan()) < bow
			}
			if !within {
				t.Fatalf("%v reaches %.3f", s, p)
			}
		}
	}
}

func TestWalkwaysStandOnTheGround(t *testing.T) {
	s, w := scenetest.Hillside(t, 0.6, 0.05), everyKindOfSpan()
	all := scenetest.SoupOf(slices.Concat(Build(s, w, "w"))...)
	for _, span := range w.Spans {
		reach := 0.05 // masonry is unbroken
		if span.Support != "ground" {
			reach = 0.9
		}
		for _, edge := range slices.Concat(w.Left[span.First:span.Last], w.Right[span.First:span.Last]) {
			if !slices.ContainsFunc(all.Triangles, func(t scenetest.Triangle) bool {
				return geom.Plan(t.Corners[:]).Dist(edge) < reach && slices.ContainsFunc(t.Corners[:], func(p geom.Vec3) bool { return p.Y < s.Course.Ground.At(p.Plan()) })
			}) {
				t.Fatalf("%s on %s: nothing reaches the ground near %.2f", span.Kind, span.Support, edge)
			}
		}
	}
	scenetest.WantNone(t, all.ZFights(all, s.Terrain.HeightAt))
	scenetest.WantNone(t, all.BackFaces(all, s.Terrain.HeightAt, 3000))
}

func TestPavingMeetsARoundGreenAllAcross(t *testing.T) {
	const radius = 0.9
	centre := geom.Vec2{X: -radius - dimension.RailWidth/2}
	s := scenetest.Hillside(t, -0.3, 0)
	disc := hole.Tile{ID: 1, Vertices: shape.Flat(shape.Regular(centre, radius, 48, 0), 0), Neighbours: make([]int, 48)}
	s.Course.Holes = []site.Hole{{Number: 1, Hole: hole.Hole{Tiles: []hole.Tile{disc}}}}
	for _, support := range []string{"ground", "posts"} {
		w := ribbonOf(leg{"apron", support, 5, 0.2, 0, 0})
		w.From = 1
		all := scenetest.SoupOf(slices.Concat(Build(s, w, "w"))...)
		for angle := -0.5; angle < 0.5; angle += 0.03 {
			for _, c := range []struct {
				radius float64
				paved  bool
			}{{radius + dimension.RailWidth, true}, {radius, false}} {
				if hit, _ := all.Under(centre.Add(geom.Vec2{X: c.radius}.Rotate(angle)).At(0.05)); (hit != nil) != c.paved {
					t.Fatalf("on %s, %v m out at %.2f radians: found %v", support, c.radius, angle, hit)
				}
			}
		}
	}
}

func TestSteppingStonesAreAStrideApart(t *testing.T) {
	s := scenetest.Hillside(t, -0.1, 0)
	all := scenetest.SoupOf(slices.Concat(Build(s, ribbonOf(leg{"stones", "ground", 15, 0.2, 0, 0}), "w"))...)
	stones, on := 0, false
	for x := 0.0; x < 3; x += 0.01 {
		hit, y := all.Under(shape.At(x, 1, 0))
		level := hit != nil && math.Abs(y) < 1e-6
		if level && !on {
			stones++
		}
		on = level
	}
	if stones < 5 || stones > 7 {
		t.Errorf("%d stones in 3 m", stones)
	}
	scenetest.WantNone(t, all.BackFaces(all, s.Terrain.HeightAt, 500))
}

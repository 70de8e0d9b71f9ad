package terrain

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/noise"
)

type formula func(x, z float64) float64

func (f formula) Eval2(x, z float64) float64 { return f(x, z) }

// sampled returns a field of a formula, centred on the origin.
func sampled(t testing.TB, width, depth, cell float64, f formula) *Field {
	t.Helper()
	half := geom.Vec2{X: width / 2, Z: depth / 2}
	field, err := Sample(t.Context(), f, geom.Rect{Min: half.Scale(-1), Max: half}, cell)
	if err != nil {
		t.Fatal(err)
	}
	return field
}

func meshed(t testing.TB, f *Field, tolerance func(geom.Vec2) float64) *Mesh {
	t.Helper()
	m, err := f.Mesh(t.Context(), tolerance)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func evenly(tolerance float64) func(geom.Vec2) float64 {
	return func(geom.Vec2) float64 { return tolerance }
}

// cliffs is hilly land with steps in it, which are hard on a mesher.
func cliffs(seed uint64) formula {
	n := noise.NewFractal(seed, 4, 0.5)
	return func(x, z float64) float64 {
		h := 3 * n.Eval2(x/15, z/15)
		return h + math.Floor(h)/2
	}
}

// searchAll finds the mesh's height by trying every triangle.
func searchAll(m *Mesh, p geom.Vec2) float64 {
	for i := 0; i < len(m.Indices); i += 3 {
		a, b, c := m.Vertices[m.Indices[i]], m.Vertices[m.Indices[i+1]], m.Vertices[m.Indices[i+2]]
		pa, pb, pc := a.Plan().Sub(p), b.Plan().Sub(p), c.Plan().Sub(p)
		if u, v, w := pb.Cross(pc), pc.Cross(pa), pa.Cross(pb); min(u, v, w) > -1e-9 {
			return (u*a.Y + v*b.Y + w*c.Y) / (u + v + w)
		}
	}
	return math.NaN()
}

func TestMeshIsOneSheetWithoutCracks(t *testing.T) {
	for seed := range uint64(20) {
		f := sampled(t, 0.25+float64(seed), 12, 0.25, cliffs(seed))
		m := meshed(t, f, evenly(0.1*float64(seed%3)))
		edges, area := map[[2]uint32]int{}, 0.0
		for i := 0; i < len(m.Indices); i += 3 {
			a, b, c := m.Indices[i], m.Indices[i+1], m.Indices[i+2]
			own := geom.Plan([]geom.Vec3{m.Vertices[a], m.Vertices[b], m.Vertices[c]}).Area()
			if own <= 0 {
				t.Fatalf("seed %d: a triangle has an area of %v", seed, own)
			}
			area += own
			edges[[2]uint32{a, b}]++
			edges[[2]uint32{b, c}]++
			edges[[2]uint32{c, a}]++
		}
		if size := f.Bounds().Size(); math.Abs(area-size.X*size.Z) > 1e-6 {
			t.Errorf("seed %d: triangles cover %v m² of %v", seed, area, size.X*size.Z)
		}
		for e, count := range edges {
			middle := m.Vertices[e[0]].Lerp(m.Vertices[e[1]], 0.5).Plan()
			if count != 1 || edges[[2]uint32{e[1], e[0]}] != 1 && f.Bounds().Grow(-1e-6).Contains(middle) {
				t.Fatalf("seed %d: the edge at %v is doubled or has no twin", seed, middle)
			}
		}
	}
}

func TestMeshKeepsItsToleranceAlongTheGridLines(t *testing.T) {
	tolerance := func(p geom.Vec2) float64 {
		if p.X < 0 {
			return 0.02
		}
		return 0.2
	}
	for seed := range uint64(5) {
		f := sampled(t, 30, 20, 0.2, cliffs(seed))
		m := meshed(t, f, tolerance)
		worstEast := 0.0
		for i := range f.Heights {
			for _, offset := range []geom.Vec2{{}, {X: 0.05}, {X: 0.1}, {X: 0.13}, {Z: 0.07}, {Z: 0.1}, {Z: 0.15}} {
				p := f.Point(i%f.Cols, i/f.Cols).Add(offset)
				miss := math.Abs(m.At(p) - f.At(p))
				if miss > tolerance(p.Add(geom.Vec2{X: f.Cell}))+1e-6 {
					t.Fatalf("seed %d: %v m off at %v", seed, miss, p)
				}
				worstEast = max(worstEast, miss)
			}
		}
		if worstEast < 0.1 {
			t.Errorf("seed %d: the looser tolerance was not used: %v", seed, worstEast)
		}
	}
}

func TestMeshAtFindsTheRightTriangle(t *testing.T) {
	f := sampled(t, 17, 9, 0.2, cliffs(3))
	m := meshed(t, f, evenly(0.1))
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		p := geom.Vec2{X: random.Float64()*20 - 10, Z: random.Float64()*12 - 6}
		onField := geom.Vec2{X: min(max(p.X, -8.5), 8.5), Z: min(max(p.Z, -4.5), 4.5)}
		if got, want := m.At(p), searchAll(m, onField); !(math.Abs(got-want) < 1e-6) {
			t.Fatalf("at %v: got %v, want %v", p, got, want)
		}
	}
}

func TestAPlaneNeedsTwoTriangles(t *testing.T) {
	f := sampled(t, 40, 30, 0.2, func(x, z float64) float64 { return 0.3*x - 0.1*z })
	if got := len(meshed(t, f, evenly(0.001)).Indices) / 3; got != 2 {
		t.Errorf("got %d triangles", got)
	}
}

// On z = r²/2R, an equilateral triangle with its corners on the surface and an error of e has an
// area of 3√3·R·e/2, and no triangle does better.
func TestABowlNeedsAboutTwiceTheFewestTriangles(t *testing.T) {
	const side, radius, tolerance = 60, 20, 0.02
	f := sampled(t, side, side, 0.1, func(x, z float64) float64 { return (x*x + z*z) / (2 * radius) })
	fewest := side * side / (1.5 * math.Sqrt(3) * radius * tolerance)
	if got := float64(len(meshed(t, f, evenly(tolerance)).Indices) / 3); got < fewest || got > 2.2*fewest {
		t.Errorf("got %v triangles; the fewest possible is %.0f", got, fewest)
	}
}

func TestMeshRefusesABadFieldAndStopsWhenCancelled(t *testing.T) {
	if _, err := (&Field{Cell: 1, Cols: 3, Rows: 3}).Mesh(t.Context(), evenly(1)); err == nil {
		t.Error("a field with no heights was meshed")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := sampled(t, 5, 5, 1, cliffs(1)).Mesh(ctx, evenly(1)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

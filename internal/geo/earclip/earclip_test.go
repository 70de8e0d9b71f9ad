package earclip

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func star(random *rand.Rand) (p geom.Polygon) {
	n := 4 + random.IntN(30)
	for i := range n {
		p = append(p, geom.Vec2{X: 0.2 + random.Float64()}.Rotate(2*math.Pi*float64(i)/float64(n)))
	}
	return p
}

// stepped returns a polygon whose vertices lie on each other's diagonals, turned so that they are just off.
func stepped(random *rand.Rand) (p geom.Polygon) {
	n := 2 + random.IntN(6)
	for i := range n {
		z := float64(1 + random.IntN(3))
		p = append(p, geom.Vec2{X: float64(i), Z: z}, geom.Vec2{X: float64(i + 1), Z: z})
	}
	for i := n; i > 0; i-- {
		z := -float64(random.IntN(3))
		p = append(p, geom.Vec2{X: float64(i), Z: z}, geom.Vec2{X: float64(i - 1), Z: z})
	}
	return slices.Compact(p).Moved(geom.Motion{Turn: 7 * random.Float64(), Shift: geom.Vec2{X: 50 * random.Float64()}})
}

func coverOnce(t *testing.T, p geom.Polygon, triangles [][3]int) {
	t.Helper()
	sum := 0.0
	for _, tri := range triangles {
		sum += math.Abs(geom.Polygon{p[tri[0]], p[tri[1]], p[tri[2]]}.Area())
	}
	if want := math.Abs(p.Area()); math.Abs(sum-want) > 1e-9 {
		t.Fatalf("triangles cover %v of the %v of %v", sum, want, p)
	}
}

func TestTrianglesCoverAPolygonOnceEitherWayRound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 20000 {
		p := stepped(random)
		if i < 200 {
			p = star(random)
		}
		if i%2 == 1 {
			slices.Reverse(p)
		}
		coverOnce(t, p, Triangulate(p))
	}
}

func TestBestFirstUsesEveryVertex(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		p := star(random)
		triangles := BestFirst(p, 1e-12, 1e-9)
		if coverOnce(t, p, triangles); len(triangles) != len(p)-2 {
			t.Fatalf("%d triangles for %v", len(triangles), p)
		}
	}
}

func TestBestFirstCutsARhombusAcrossItsShortDiagonal(t *testing.T) {
	for _, tri := range BestFirst(geom.Polygon{{Z: -1}, {X: -5}, {Z: 1}, {X: 5}}, 0, 0) {
		if !slices.Contains(tri[:], 0) || !slices.Contains(tri[:], 2) {
			t.Errorf("the triangle %v has the long diagonal", tri)
		}
	}
}

package polyline

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func TestASimplifiedLineKeepsWithinItsTolerance(t *testing.T) {
	var ring []geom.Vec2
	for i := range 501 {
		ring = append(ring, geom.Vec2{X: 10 + math.Sin(float64(i)/9)}.Rotate(float64(i)*2*math.Pi/500))
	}
	few := geom.Polygon(Simplify(ring, 0.05))
	if len(few) > len(ring)/4 || slices.ContainsFunc(ring, func(p geom.Vec2) bool { return math.Abs(few.Dist(p)) > 0.05 }) {
		t.Errorf("%d points are left, or they stray", len(few))
	}
}

func TestALineInSpaceKeepsACrestThatIsStraightInPlan(t *testing.T) {
	hill := []geom.Vec3{{}, {X: 1, Y: 0.505}, {X: 2, Y: 1}, {X: 3, Y: 0.5}, {X: 4}}
	if got, want := Simplify3(hill, 0.01), []geom.Vec3{hill[0], hill[2], hill[4]}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := Simplify(geom.Plan(hill), 0.01); !slices.Equal(got, []geom.Vec2{{}, {X: 4}}) {
		t.Errorf("in plan got %v, want its ends", got)
	}
}

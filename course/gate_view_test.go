package course

import (
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/brief"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// keepsAt returns level ground with a gate that looks along Z, and two keeps at a distance before it.
func keepsAt(z float64) site.Course {
	keep := site.Landmark{ID: "keep_01", Kind: "keep", Position: geom.Vec3{Z: z}, Height: 8, Size: [2]float64{4.4, 3}}
	other := keep
	other.ID, other.Position.X = "keep_02", 9
	return site.Course{
		Gate:      site.Gate{Inward: geom.Vec2{Z: 1}, Forecourt: geom.Bounds(geom.Vec2{}).Grow(1).Polygon()},
		Ground:    &terrain.Field{Min: geom.Vec2{X: -40, Z: -40}, Cell: 80, Cols: 2, Rows: 2, Heights: make([]float32, 4)},
		Landmarks: []site.Landmark{keep, other},
	}
}

func TestLayoutsWithNoViewFromTheGateAreSetAside(t *testing.T) {
	t.Parallel()
	recipe := sampleRecipe(1)
	recipe.Terrain.Landform = "rolling"
	recipe, err := recipe.resolved()
	if err != nil {
		t.Fatal(err)
	}
	r := recipe.reader(func(brief.Warning) {})
	land, err := r.Land()
	if err != nil {
		t.Fatal(err)
	}
	b, first, err := r.LayOut(t.Context(), land)
	if err != nil {
		t.Fatal(err)
	}
	// The keeps are behind the gate in all but one layout. The third is taken whatever its view.
	for withView, want := range map[int]int{1: 1, 2: 2, 9: 3} {
		built := map[*layout.Layout]bool{}
		_, err := bestCourse(t.Context(), b, first, func(l *layout.Layout, vet func(site.Course) error) (site.Course, error) {
			if built[l] = true; len(built) == withView {
				return site.Course{}, vet(keepsAt(20))
			}
			return site.Course{}, vet(keepsAt(-20))
		}, r.Warn)
		if err != nil || len(built) != want {
			t.Errorf("with a view in layout %d, %d were built, want %d: %v", withView, len(built), want, err)
		}
	}
}

package site

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/terrain"
)

func TestAPathLeadsToTheTicketOffice(t *testing.T) {
	box := func(x0, z0, x1, z1 float64) geom.Polygon {
		return geom.Bounds(geom.Vec2{X: x0, Z: z0}, geom.Vec2{X: x1, Z: z1}).Polygon()
	}
	level := func(height float32) *terrain.Field {
		return &terrain.Field{Min: geom.Vec2{X: -20}, Cell: 40, Cols: 2, Rows: 2, Heights: []float32{height, height, height, height}}
	}
	yard := func() *Course {
		return &Course{
			Site: Plot{Boundary: box(-20, 0, 20, 40)}, Ground: level(-dimension.PavingDepth),
			Gate:     Gate{Inward: geom.Vec2{Z: 1}, Forecourt: box(-2, 0, 2, 2.4)},
			Retained: Retained{Buildings: []ExistingBuilding{{Outline: box(5, 0.6, 9, 2.6), TicketOffice: true}}},
		}
	}
	w, paved := yard().OfficePath()
	if !paved {
		t.Fatal("there is no path")
	}
	from, to := w.Points[0], w.Points[len(w.Points)-1]
	if from.Dist(geom.Vec3{X: 2, Z: 1.6})+to.Dist(geom.Vec3{X: 5, Z: 1.6}) > 1e-6 || math.Abs(w.Outline().Area()-3*1.6) > 1e-6 {
		t.Errorf("the path runs from %v to %v, and covers %v m²", from, to, w.Outline().Area())
	}
	for why, change := range map[string]func(*Course){
		"it is far":           func(c *Course) { c.Retained.Buildings[0].Outline = box(12, 0.6, 16, 2.6) },
		"it is up a cliff":    func(c *Course) { c.Ground = level(2) },
		"a pond lies between": func(c *Course) { c.Ponds = []Pond{{Shore: box(3, 2, 4, 5)}} },
		"a wall lies between": func(c *Course) { c.Walls = []Wall{{Top: []geom.Vec3{{X: 3}, {X: 3, Z: 4}}}} },
	} {
		c := yard()
		change(c)
		if _, paved := c.OfficePath(); paved {
			t.Errorf("a path leads to the office, though %s", why)
		}
	}
}

package flora

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/land"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func TestPlantsStandOnTheMeshWithinTheirBounds(t *testing.T) {
	s := scenetest.Meadow(t, "alpine")
	surface, placed := scenetest.Corners(land.New(s).Ground()[0]), 0
	groups, _ := plantingOf(t, s).Nodes(math.MaxInt, nil)
	for _, group := range groups {
		for _, n := range group.Children {
			if group.Name == "ground_cover" {
				if n.Position != (geom.Vec3{}) {
					t.Errorf("%s is moved", n.Name)
				}
				continue
			}
			placed++
			if miss := n.Position.Y - scenetest.HeightOver(surface, n.Position.Plan()); !(math.Abs(miss) < s.FootTolerance()) {
				t.Errorf("%s is %v m off the ground", n.Name, miss)
			}
			plant := s.Course.Plants[slices.IndexFunc(s.Course.Plants, func(p site.Plant) bool { return p.Position.Plan() == n.Position.Plan() })]
			for _, c := range scenetest.Corners(n) {
				if d := c[0].Sub(n.Position); d.Y > plant.Height || d.Plan().Len() > plant.Radius {
					t.Fatalf("%s reaches %v, outside %+v", n.Name, d, plant)
				}
			}
		}
	}
	woody := slices.DeleteFunc(slices.Clone(s.Course.Plants), func(p site.Plant) bool { return p.Layer == theme.Flowers || p.Layer == theme.Reeds })
	if placed != len(woody) {
		t.Errorf("%d nodes for %d trees and shrubs", placed, len(woody))
	}
}

func TestNoPlantHoversOverTwistedGround(t *testing.T) {
	rough := scenetest.Relief(func(x, z float64) float64 { return 0.3 * math.Sin(9*x) * math.Sin(7*z) })
	sown := scenetest.Meadow(t, "alpine").Course
	s := scenetest.OnLand(t, rough, site.Course{Theme: sown.Theme, Plants: sown.Plants}, kit.Options{})
	groups, _ := plantingOf(t, s).Nodes(math.MaxInt, nil)
	twisted := 0
	for _, group := range groups {
		for _, n := range group.Children {
			at := n.Position.Plan()
			if group.Name == "ground_cover" || !s.Course.Ground.Bounds().Contains(at) {
				continue
			}
			surface := s.Terrain.Mesh.At(at)
			if n.Position.Y > surface+s.FootTolerance() {
				t.Errorf("%s hovers by %.3f m", n.Name, n.Position.Y-surface)
			}
			if s.Course.Ground.At(at) > surface+s.FootTolerance() {
				twisted++
			}
		}
	}
	if twisted == 0 {
		t.Error("no plant is where the mesh lies under the ground")
	}
}

func TestManyPlantsKeepToTheBudgets(t *testing.T) {
	s := scenetest.Meadow(t, "parkland")
	scenetest.Sow(t, s, 10_000)
	const budget = 2_700_000
	pl := plantingOf(t, s)
	pl.shareDetail(budget, math.MaxInt)
	triangles, nodes := 0, 0
	var nearOaks, farOaks []Detail
	for _, p := range pl.all {
		triangles += pl.nursery.Plant(p.species, p.Variant, p.detail).Triangles
		if !p.merged {
			nodes++
		}
		if d := math.Abs(p.Position.X + 5); p.Species == "oak" && d < 1 && math.Abs(p.Position.Z) < 8 {
			nearOaks = append(nearOaks, p.detail)
		} else if p.Species == "oak" && d > 20 {
			farOaks = append(farOaks, p.detail)
		}
	}
	if triangles > budget || triangles < 0.99*budget || nodes != mostPlantNodes {
		t.Errorf("%d triangles and %d nodes", triangles, nodes)
	}
	if slices.Min(nearOaks) <= slices.Max(farOaks) {
		t.Errorf("oaks by the path have detail %v, and far ones %v", nearOaks, farOaks)
	}
}

func TestAWideWoodLeavesDetailByThePath(t *testing.T) {
	s := scenetest.Meadow(t, "parkland")
	scenetest.Sow(t, s, 10_000)
	pl := plantingOf(t, s)
	pl.shareDetail(plantTriangles, plantTriangles)
	if !slices.ContainsFunc(pl.all, func(p instance) bool { return p.detail == Fine }) {
		t.Error("no plant has its fine model")
	}
}

func TestPlantsFillTheRoomThatTheSceneLeavesAndNoMore(t *testing.T) {
	s := scenetest.Meadow(t, "tropical")
	scenetest.Sow(t, s, 1000)
	const room = plantTriangles * 3 / 4
	nodes, _ := plantingOf(t, s).Nodes(room, nil)
	if triangles := len(scenetest.Corners(nodes...)); triangles > room || triangles < 0.99*room {
		t.Errorf("%d triangles, in room for %d", triangles, room)
	}
}

func plantingOf(t *testing.T, b *kit.Builder) *Planting {
	t.Helper()
	pl, err := NewPlanting(b, new(Nursery))
	if err != nil {
		t.Fatal(err)
	}
	return pl
}

func TestASpeciesThatNoThemeHasIsAnError(t *testing.T) {
	s := scenetest.Meadow(t, "desert")
	s.Course.Plants[4].Species = "triffid"
	if _, err := NewPlanting(s, new(Nursery)); err == nil || !strings.Contains(err.Error(), `plant 5 is of the species "triffid"`) {
		t.Errorf("got %v", err)
	}
}

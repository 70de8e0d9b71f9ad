package scene

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/flora"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	// plantTriangles is what the plants of up to 18 holes may spend. Longer courses have more.
	plantTriangles     = 400_000
	mostPlantTriangles = 2_500_000
	// mostPlantNodes is as many as importers open quickly. The least prominent of any more are merged.
	mostPlantNodes = 5000
	patchSide      = 24.0 // m, of a square of merged plants
	patchesASide   = 24   // at most, across the land
)

// A specimen is a plant with the model that stands for it.
type specimen struct {
	*course.Plant
	species theme.Species
	// prominence is about how large the plant looks from the nearest place that a player goes.
	prominence float64
	detail     flora.Detail
	merged     bool
}

// greenery returns the plants and the site's edge, which may be a hedge that shares their textures.
func (s *stage) greenery() groups {
	nursery := flora.Nursery{Draft: s.draft}
	built := groups{"plants": s.plants(&nursery)}
	if s.options.Hole == 0 {
		built["props"] = s.edge(&nursery)
	}
	return built
}

// plants returns a group for each species of tree and shrub, holding a node for each plant, and one
// for the patches of ground cover.
func (s *stage) plants(nursery *flora.Nursery) []*mesh.Node {
	all := s.specimens()
	budget := min(plantTriangles*max(len(s.course.Holes), 18)/18, mostPlantTriangles)
	if !s.draft {
		shareDetail(all, nursery, int(float64(budget)*s.options.Detail.pick(0.1, 1, 4)))
	}

	bySpecies, counts := map[string]*mesh.Node{}, map[string]int{}
	patches := map[[2]int]*mesh.Builder{}
	ground := s.course.Ground.Bounds()
	side := max(patchSide, ground.Size().X/patchesASide, ground.Size().Z/patchesASide)
	for _, p := range all {
		model := nursery.Plant(p.species, p.Variant, p.detail)
		at := p.Position.Plan()
		foot, scale := at.At(s.land.heightAt(at)), scaleTo(model, p.Height, p.Radius)
		counts[p.Species]++
		placed := Placed{
			Name: fmt.Sprintf("%s_%04d", p.Species, counts[p.Species]), Kind: p.Species, Species: p.species, Variant: p.Variant,
			Foot: foot, Heading: p.Heading, Height: p.Height, Radius: p.Radius, Mesh: model.Mesh, Scale: scale,
		}
		if p.merged && (s.options.Apart == nil || !s.options.Apart(p.species)) {
			s.placedPlants = append(s.placedPlants, placed)
			key := [2]int{int(max(at.Z-ground.Min.Z, 0) / side), int(max(at.X-ground.Min.X, 0) / side)}
			if patches[key] == nil {
				patches[key] = &mesh.Builder{}
			}
			patches[key].Add(model.Mesh, foot, p.Heading, min(scale.X, scale.Y))
			continue
		}
		group := bySpecies[p.Species]
		if group == nil {
			group = &mesh.Node{Name: p.Species}
			bySpecies[p.Species] = group
		}
		placed.Node = &mesh.Node{Name: placed.Name, Mesh: model.Mesh, Position: foot, Rotation: pose.Yaw(p.Heading), Scale: scale}
		group.Children, s.placedPlants = append(group.Children, placed.Node), append(s.placedPlants, placed)
	}

	var nodes []*mesh.Node
	for _, name := range slices.Sorted(maps.Keys(bySpecies)) {
		nodes = append(nodes, bySpecies[name])
	}
	cover := &mesh.Node{Name: "ground_cover", Children: s.lilies()}
	for _, key := range slices.SortedFunc(maps.Keys(patches), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		cover.Children = append(cover.Children, nodeOf(fmt.Sprintf("patch_%02d_%02d", key[0], key[1]), patches[key])...)
	}
	if len(cover.Children) > 0 {
		nodes = append(nodes, cover)
	}
	return nodes
}

func scaleTo(m flora.Model, height, radius float64) geom.Vec3 {
	return geom.Vec3{X: radius / m.Radius, Y: height / m.Height, Z: radius / m.Radius}
}

// specimens returns the course's plants in order, all at the least detail.
func (s *stage) specimens() []*specimen {
	const viewingDistance = 2.5 // m, from an eye to a plant at the edge of a path
	var all, woody []*specimen
	for i := range s.course.Plants {
		plant := &s.course.Plants[i]
		species, ok := s.theme.Find(plant.Species)
		if !ok {
			// The course was saved with another list of species, or its theme has been changed by hand.
			kin := s.theme.Layer(plant.Layer)
			if len(kin) == 0 {
				continue
			}
			species = kin[len(plant.Species)%len(kin)]
			renamed := *plant
			renamed.Species, plant = species.Name, &renamed
		}
		if !(plant.Height > 0 && plant.Radius > 0) {
			continue
		}
		p := &specimen{Plant: plant, species: species, merged: species.Layer != theme.Trees && species.Layer != theme.Shrubs}
		p.prominence = portable.Pow(plant.Height, 0.85) / (s.land.fromPlay.At(plant.Position.Plan()) + viewingDistance)
		if all = append(all, p); !p.merged {
			woody = append(woody, p)
		}
	}
	if len(woody) > mostPlantNodes {
		slices.SortStableFunc(woody, func(a, b *specimen) int { return cmp.Compare(b.prominence, a.prominence) })
		for _, p := range woody[mostPlantNodes:] {
			p.merged = true
		}
	}
	return all
}

// shareDetail spends a budget of triangles where they will show most. Half of it goes on detail
// even if that breaks it, so that a wide wood does not coarsen the plants beside the holes.
func shareDetail(all []*specimen, nursery *flora.Nursery, budget int) {
	type upgrade struct {
		plant *specimen
		to    flora.Detail
		cost  int
		worth float64
	}
	reserved := budget / 2
	upgrades := make([]upgrade, 0, 2*len(all))
	for _, p := range all {
		spent := nursery.Plant(p.species, p.Variant, flora.Coarse).Triangles
		budget -= spent
		for _, detail := range []flora.Detail{flora.Medium, flora.Fine} {
			triangles := nursery.Plant(p.species, p.Variant, detail).Triangles
			// A model serves until its triangles look large, and their size goes as the root of their number.
			upgrades = append(upgrades, upgrade{p, detail, triangles - spent, p.prominence / math.Sqrt(float64(spent))})
			spent = triangles
		}
	}
	slices.SortStableFunc(upgrades, func(a, b upgrade) int { return cmp.Compare(b.worth, a.worth) })
	budget = max(budget, reserved)
	for _, u := range upgrades {
		if u.cost <= budget && u.to == u.plant.detail+1 {
			u.plant.detail, budget = u.to, budget-u.cost
		}
	}
}

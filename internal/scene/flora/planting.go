package flora

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	// plantTriangles is what the plants of up to 18 holes may spend. Longer courses have more.
	plantTriangles     = 330_000
	mostPlantTriangles = 2_500_000
	// mostPlantNodes is as many as importers open quickly. The least prominent of any more are merged.
	mostPlantNodes = 5000
	patchSide      = 24.0 // m, of a square of merged plants
	patchesASide   = 24   // at most, across the land
)

// An instance is a plant with the model that stands for it.
type instance struct {
	*site.Plant
	species theme.Species
	// prominence is about how large the plant looks from the nearest place that a player goes.
	prominence float64
	detail     Detail
	merged     bool
}

// A planter sets out the plants of one scene.
type planter struct{ *kit.Builder }

// A Planting is the plants of a scene, with their models made but not yet chosen.
type Planting struct {
	*planter
	nursery  *Nursery
	all      []*instance
	upgrades []upgrade
}

// NewPlanting does all the work that doesn't depend on the rest of the scene.
func NewPlanting(b *kit.Builder, nursery *Nursery) (pl *Planting, err error) {
	pl = &Planting{planter: &planter{b}, nursery: nursery}
	if pl.all, err = pl.instances(); err == nil && !pl.Draft {
		pl.upgrades = upgradesOf(pl.all, nursery)
	}
	return pl, err
}

// Nodes returns a group for each species of tree and shrub, holding a node for each plant, and one
// for the patches of ground cover. room is the triangles that the rest of the scene has left. apart may be nil,
// or pick species of cover whose plants each have a node.
func (pl *Planting) Nodes(room int, apart func(theme.Species) bool) (nodes []*mesh.Node, planted []kit.Placed) {
	lilies := pl.lilies()
	budget := min(plantTriangles*max(len(pl.Course.Holes), 18)/18, mostPlantTriangles)
	pl.shareDetail(int(float64(budget)*pl.Detail.Pick(0.1, 1, 4)), room-mesh.Triangles(lilies))

	bySpecies := map[string]*mesh.Node{}
	patches := map[[2]int]*mesh.Builder{}
	ground := pl.Course.Ground.Bounds()
	side := max(patchSide, ground.Size().X/patchesASide, ground.Size().Z/patchesASide)
	for _, p := range pl.all {
		model := pl.nursery.Plant(p.species, p.Variant, p.detail)
		at := p.Position.Plan()
		foot, scale := at.At(pl.Terrain.HeightAt(at)), model.ScaleTo(p.Height, p.Radius)
		placed := kit.Placed{
			Name: p.ID, Kind: p.Species, Species: p.species, Variant: p.Variant,
			Foot: foot, Heading: p.Heading, Height: p.Height, Radius: p.Radius, Mesh: model.Mesh, Scale: scale,
		}
		if p.merged && (apart == nil || !apart(p.species)) {
			planted = append(planted, placed)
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
		group.Children, planted = append(group.Children, placed.Node), append(planted, placed)
	}

	for _, name := range slices.Sorted(maps.Keys(bySpecies)) {
		nodes = append(nodes, bySpecies[name])
	}
	cover := &mesh.Node{Name: "ground_cover", Children: lilies}
	for _, key := range slices.SortedFunc(maps.Keys(patches), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		cover.Children = append(cover.Children, kit.NodeOf(fmt.Sprintf("patch_%02d_%02d", key[0], key[1]), patches[key])...)
	}
	if len(cover.Children) > 0 {
		nodes = append(nodes, cover)
	}
	return nodes, planted
}

// ScaleTo returns the scale that gives the model a height and a radius.
func (m Model) ScaleTo(height, radius float64) geom.Vec3 {
	return geom.Vec3{X: radius / m.Radius, Y: height / m.Height, Z: radius / m.Radius}
}

// instances returns the course's plants in order, all at the least detail.
func (pl *planter) instances() ([]*instance, error) {
	const viewingDistance = 2.5 // m, from an eye to a plant at the edge of a path
	var all, woody []*instance
	for i := range pl.Course.Plants {
		plant := &pl.Course.Plants[i]
		species, ok := pl.Theme.Plant(plant.Species)
		if !ok {
			return nil, fmt.Errorf("plant %d is of the species %.40q, which the theme %s does not have", i+1, plant.Species, pl.Theme.Name)
		}
		if !(plant.Height > 0 && plant.Radius > 0) {
			continue
		}
		p := &instance{Plant: plant, species: species, merged: species.Layer != theme.Trees && species.Layer != theme.Shrubs}
		p.prominence = portable.Pow(plant.Height, 0.85) / (pl.Terrain.FromPlay.At(plant.Position.Plan()) + viewingDistance)
		if all = append(all, p); !p.merged {
			woody = append(woody, p)
		}
	}
	if len(woody) > mostPlantNodes {
		slices.SortStableFunc(woody, func(a, b *instance) int { return cmp.Compare(b.prominence, a.prominence) })
		for _, p := range woody[mostPlantNodes:] {
			p.merged = true
		}
	}
	return all, nil
}

// An upgrade is a step from one of a plant's models to the next.
type upgrade struct {
	plant *instance
	to    Detail
	cost  int
	worth float64
}

// upgradesOf lists every upgrade, from the one that would show most.
func upgradesOf(all []*instance, nursery *Nursery) []upgrade {
	upgrades := make([]upgrade, 0, 2*len(all))
	for _, p := range all {
		spent := nursery.Plant(p.species, p.Variant, Coarse).Triangles
		for _, detail := range []Detail{Medium, Fine} {
			triangles := nursery.Plant(p.species, p.Variant, detail).Triangles
			// A model serves until its triangles look large, and their size goes as the root of their number.
			upgrades = append(upgrades, upgrade{p, detail, triangles - spent, p.prominence / math.Sqrt(float64(spent))})
			spent = triangles
		}
	}
	slices.SortStableFunc(upgrades, func(a, b upgrade) int { return cmp.Compare(b.worth, a.worth) })
	return upgrades
}

// shareDetail spends a budget of triangles where they will show most. Half of it goes on detail even if that
// breaks it, so that a wide wood does not coarsen the plants beside the holes. The plants also keep to the
// scene's room, unless that would leave them next to no detail.
func (pl *Planting) shareDetail(budget, room int) {
	// A merged plant is stored whole, where the others share a mesh, so its detail is what makes a file large.
	const mergedShare, leastShare = 46, 8 // one part in so many
	coarse := 0
	for _, p := range pl.all {
		coarse += pl.nursery.Plant(p.species, p.Variant, Coarse).Triangles
	}
	left, forMerged := max(budget-coarse, budget/2), budget/mergedShare
	if room-coarse >= budget/leastShare {
		left = min(left, room-coarse)
	}
	for _, u := range pl.upgrades {
		if u.cost > left || u.to != u.plant.detail+1 || u.plant.merged && u.cost > forMerged {
			continue
		}
		if u.plant.detail, left = u.to, left-u.cost; u.plant.merged {
			forMerged -= u.cost
		}
	}
}

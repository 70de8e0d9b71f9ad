package flora

import (
	"fmt"
	"maps"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	patchSide    = 24.0 // m, about, of a square of merged plants
	patchesASide = 24   // at most, across the land
)

// An instance is a plant with its class, which picks the model that stands for it.
type instance struct {
	*site.Plant
	*class
}

// A planter sets out the plants of one scene.
type planter struct{ *kit.Builder }

// A Planting is the plants of a scene, with their models made but not yet chosen.
type Planting struct {
	*planter
	nursery  *Nursery
	all      []instance
	classes  []*class // from the most prominent
	byKey    map[classKey]*class
	upgrades []upgrade
}

// NewPlanting does all the work that doesn't depend on the rest of the scene.
func NewPlanting(b *kit.Builder, nursery *Nursery) (*Planting, error) {
	pl := &Planting{planter: &planter{b}, nursery: nursery, byKey: map[classKey]*class{}}
	for i := range pl.Course.Plants {
		plant := &pl.Course.Plants[i]
		c := pl.classOf(classKey{plant.Species, plant.Variant, pl.Terrain.Level(plant)})
		if c == nil {
			return nil, fmt.Errorf("plant %d is of the species %.40q, which the theme %s does not have", i+1, plant.Species, pl.Theme.Name)
		}
		if plant.Height > 0 && plant.Radius > 0 {
			pl.all = append(pl.all, instance{plant, c})
		}
	}
	pl.countClasses()
	if !pl.Draft {
		pl.upgrades = upgradesOf(pl.classes, nursery)
	}
	return pl, nil
}

// Nodes returns a group for each species of tree and shrub, holding a node for each plant, and one
// for the patches of ground cover. room is the triangles that the rest of the scene has left. apart may be nil,
// or pick species of cover whose plants each have a node.
func (pl *Planting) Nodes(room int, apart func(theme.Species) bool) (nodes []*mesh.Node, planted []kit.Placed) {
	lilies := pl.lilies()
	pl.shareDetail(pl.budget(), room-mesh.Triangles(lilies))

	bySpecies, squares := map[string]*mesh.Node{}, pl.Terrain.Mesh.Squares(patchSide, patchesASide)
	patches := make([][]mergedPlant, squares.Count())
	planted = make([]kit.Placed, 0, len(pl.all))
	for _, p := range pl.all {
		model := pl.nursery.Plant(p.species, p.Variant, p.detail)
		at, merged := p.Position.Plan(), p.merged && (apart == nil || !apart(p.species))
		foot, scale := at.At(pl.Terrain.FootAt(at)), model.ScaleTo(p.Height, p.Radius)
		if p.Layer != theme.Trees && p.Layer != theme.Shrubs { // the mesh does not keep close under cover, which is too low to hide a gap
			foot.Y = pl.Terrain.Mesh.At(at)
		}
		placed := kit.Placed{
			Name: p.ID, Kind: p.Species, Species: p.species, Variant: p.Variant,
			Foot: foot, Heading: p.Heading, Height: p.Height, Radius: p.Radius, Mesh: model.Mesh, Scale: scale,
		}
		if merged {
			planted = append(planted, placed)
			patches[squares.Of(at)] = append(patches[squares.Of(at)], mergedPlant{model.Mesh, foot, p.Heading, min(scale.X, scale.Y)})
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
	for i, plants := range patches {
		row, col := squares.Place(i)
		cover.Children = append(cover.Children, pl.patch(fmt.Sprintf("patch_%02d_%02d", row, col), plants)...)
	}
	if len(cover.Children) > 0 {
		nodes = append(nodes, cover)
	}
	return nodes, planted
}

// A mergedPlant is a copy of a model in a patch.
type mergedPlant struct {
	mesh           *mesh.Mesh
	foot           geom.Vec3
	heading, scale float64
}

// patch returns the node of some merged plants, or none if there are none.
func (pl *Planting) patch(name string, plants []mergedPlant) []*mesh.Node {
	type key string
	slices.SortStableFunc(plants, func(a, b mergedPlant) int { return kit.ComparePlaces(a.foot.Plan(), b.foot.Plan()) })
	return pl.ReuseNode(key(name), plants, 0, 0, func() []*mesh.Node {
		var b mesh.Builder
		for _, p := range plants {
			b.Add(p.mesh, p.foot, p.heading, p.scale)
		}
		return kit.NodeOf(name, &b)
	})
}

// ScaleTo returns the scale that gives the model a height and a radius.
func (m Model) ScaleTo(height, radius float64) geom.Vec3 {
	return geom.Vec3{X: radius / m.Radius, Y: height / m.Height, Z: radius / m.Radius}
}

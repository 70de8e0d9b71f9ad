// Package props models the furniture and rocks of a course.
//
// Each kind in the catalogue, internal/site/prop, has one file here that registers its model. bin.go is
// the simplest to start from.
package props

import (
	"fmt"
	"math"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
)

// A model is how one kind of prop is built.
type model struct {
	// start is called once for each scene that has the kind, so that its props can share meshes and textures.
	start func(b *kit.Builder) placer
	group string // the name of a node to hold all of the kind, if they should have one
}

// A placer returns the node of a prop, or nil if the prop is too small to draw.
type placer func(p site.Prop) *mesh.Node

// models is filled as the package is initialised, and only read after that.
var models = map[string]model{}

func register(kind string, m model) {
	if _, taken := models[kind]; taken {
		panic("two models are registered for the prop " + kind)
	}
	models[kind] = m
}

// Build returns the nodes of a course's props, with the groups first, and where each prop stands.
func Build(b *kit.Builder) (nodes []*mesh.Node, placed []kit.Placed, err error) {
	placers, groups := map[string]placer{}, map[string]*mesh.Node{}
	var loose []*mesh.Node
	var placedLoose []kit.Placed
	for i, p := range b.Course.Props {
		m, known := models[p.Kind]
		if _, own := b.Course.Ledger.Model(p.Kind); own {
			m, known = artists, true
		}
		if !known {
			return nil, nil, fmt.Errorf("prop %d is of the unknown kind %.40q; the kinds are %s", i+1, p.Kind, strings.Join(prop.Names(), ", "))
		}
		if placers[p.Kind] == nil {
			placers[p.Kind] = m.start(b)
		}
		node := placers[p.Kind](p)
		if node == nil {
			continue
		}
		if m.group == "" {
			loose, placedLoose = append(loose, node), append(placedLoose, placement(p, node))
			continue
		}
		if groups[m.group] == nil {
			groups[m.group] = &mesh.Node{Name: m.group}
			nodes = append(nodes, groups[m.group])
		}
		groups[m.group].Children, placed = append(groups[m.group].Children, node), append(placed, placement(p, node))
	}
	return append(nodes, loose...), append(placed, placedLoose...), nil
}

// artists leaves an empty node for a model that the designer placed, which package assets fills.
var artists = model{start: func(*kit.Builder) placer {
	return func(p site.Prop) *mesh.Node {
		return &mesh.Node{Name: p.ID, Position: p.Position, Rotation: pose.Yaw(p.Heading), Extras: map[string]any{"kind": p.Kind, "height": p.Height}}
	}
}}

func placement(p site.Prop, n *mesh.Node) kit.Placed {
	return kit.Placed{Name: n.Name, Kind: p.Kind, Variant: p.Variant, Foot: n.Position, Heading: p.Heading, Height: p.Height, Radius: p.Radius, Mesh: n.Mesh, Node: n}
}

// A key names a model that is kept from scene to scene.
type key struct{ kind, name string }

// legDepth is how far furniture goes on below its foot, so that on a slope no leg ends in the air.
const legDepth = 0.3 // m

// furniture returns the model of a kind that a function draws at a height, with its foot at the origin
// and facing along Z. Those of one height share a mesh.
func furniture(draw func(m *kit.Model, height float64)) model {
	return model{start: func(b *kit.Builder) placer {
		meshes := map[string]*mesh.Mesh{}
		return func(p site.Prop) *mesh.Node {
			// The mesh has the height in its name, and not that of whichever comes first.
			height := max(math.Round(100*p.Height), 1) / 100
			size := fmt.Sprintf("%s_%.0fcm", p.Kind, 100*height)
			if meshes[size] == nil {
				meshes[size] = kit.Reuse(b, key{p.Kind, size}, nil, 0, func() (*mesh.Mesh, geom.Rect) {
					m := b.NewModel()
					draw(m, height)
					model := m.Mesh(size)
					model.Weld()
					b.LaySnow(model, 0)
					return model, geom.Rect{}
				})
			}
			foot := p.Position.Plan()
			return &mesh.Node{Name: p.ID, Mesh: meshes[size], Position: foot.At(b.Terrain.FootAt(foot)), Rotation: pose.Yaw(p.Heading)}
		}
	}}
}

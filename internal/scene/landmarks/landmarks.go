// Package landmarks models a course's buildings and set pieces, from the parts in package parts.
//
// Each kind in the catalogue, internal/site/landmark, has one file here that registers its model.
package landmarks

import (
	"math/rand/v2"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// A building is one landmark as it is modelled, about the middle of its floor and facing along Z.
type building struct {
	*kit.Model
	site.Landmark
	scene    *kit.Builder
	random   *rand.Rand
	children []*mesh.Node
}

// models is filled as the package is initialised, and only read after that.
var models = map[string]func(*building){}

// Build returns the node of a landmark.
func Build(b *kit.Builder, l site.Landmark) (*mesh.Node, error) {
	draw, known := models[l.Kind]
	if !known {
		_, err := landmark.Named(l.Kind)
		return nil, err
	}
	m := &building{Model: b.NewModel(), Landmark: l, scene: b, random: rng.New(uint64(l.Variant), l.Kind)}
	draw(m)
	node := m.Node(l.ID, l.Position, l.Heading)
	node.Children = m.children
	return node, nil
}

// between returns a random measure.
func (m *building) between(least, most float64) float64 {
	return least + (most-least)*m.random.Float64()
}

// inWorld returns where a point of the model's plan lies on the site.
func (m *building) inWorld(p geom.Vec2) geom.Vec2 {
	return pose.Yaw(m.Heading).Rotate(p.At(0)).Add(m.Position).Plan()
}

// ground returns the height of the land over the floor, at a point of the model's plan.
func (m *building) ground(p geom.Vec2) float64 {
	return m.scene.Terrain.HeightAt(m.inWorld(p)) - m.Position.Y
}

// attach adds a part that moves, as a child node about its pivot.
func (m *building) attach(name string, part *kit.Model, pivot geom.Vec3, track *pose.Track) {
	node := part.Node(m.ID+"_"+name, pivot, 0)
	if !m.Still {
		node.Track = track
	}
	m.children = append(m.children, node)
}

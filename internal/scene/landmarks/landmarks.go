// Package landmarks models a course's buildings and set pieces, from the parts in package parts.
//
// Each kind in the catalogue, internal/site/landmark, has one file here that registers its model.
package landmarks

import (
	"fmt"
	"math"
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
// Its Size and Height are always ones that the catalogue gives its kind.
type building struct {
	*kit.Model
	site.Landmark
	scene    *kit.Builder
	random   *rand.Rand
	children []*mesh.Node
	stretch  geom.Vec3 // from the model to the size that was asked for
}

// lowestSnow is the height from which snow lies on a landmark, in metres. It keeps the floor beside a green clear.
const lowestSnow = 0.1

// models is filled as the package is initialised, and only read after that.
var models = map[string]func(*building){}

func register(kind string, draw func(*building)) {
	if _, taken := models[kind]; taken {
		panic("two models are registered for the landmark " + kind)
	}
	models[kind] = draw
}

// Build returns the node of a landmark. One of a size that is not in the catalogue is modelled at the
// nearest that is, and stretched.
func Build(b *kit.Builder, l site.Landmark) (*mesh.Node, error) {
	kind, err := landmark.Named(l.Kind)
	if err != nil {
		return nil, err
	}
	draw, modelled := models[l.Kind]
	if !modelled {
		return nil, fmt.Errorf("the landmark %s has no model", l.Kind)
	}
	for _, length := range []float64{l.Size[0], l.Size[1], l.Height} {
		if !(length > 0) || math.IsInf(length, 1) {
			return nil, fmt.Errorf("the landmark %.40q measures %g by %g by %g m; each must be finite and more than 0", l.ID, l.Size[0], l.Size[1], l.Height)
		}
	}
	m := &building{Model: b.NewModel(), Landmark: asCatalogued(l, kind), scene: b, random: rng.New(uint64(l.Variant), l.Kind)}
	m.stretch = geom.Vec3{X: l.Size[0] / m.Size[0], Y: l.Height / m.Height, Z: l.Size[1] / m.Size[1]}
	draw(m)
	if m.Through {
		m.lightPassage()
	}
	node := m.Node(l.ID, l.Position, l.Heading)
	b.LaySnow(node.Mesh, lowestSnow, m.fixedParts()...)
	node.Children = m.children
	if m.stretch != (geom.Vec3{X: 1, Y: 1, Z: 1}) {
		node.Scale = m.stretch
	}
	for n := range mesh.All([]*mesh.Node{node}) {
		if n.Mesh != nil {
			n.Mesh.Weld()
		}
	}
	return node, nil
}

// asCatalogued returns the landmark that is most like one, of those that its kind can be.
func asCatalogued(l site.Landmark, kind landmark.Kind) site.Landmark {
	l.Size = [2]float64{kind.Width, kind.Depth}
	l.Through = l.Through && kind.Passable
	l.Height = min(max(l.Height, kind.Height[0]), kind.Height[1])
	if l.Through && l.Kind == landmark.Windmill {
		l.Height = landmark.SweepingHeight
	}
	return l
}

// between returns a random measure.
func (m *building) between(least, most float64) float64 {
	return least + (most-least)*m.random.Float64()
}

// chance returns true for a share of the variants.
func (m *building) chance(share float64) bool { return m.random.Float64() < share }

// hand returns -1 or 1 at random, to mirror a model by.
func (m *building) hand() float64 { return pick(m, -1.0, 1) }

// pick returns one of some options at random.
func pick[T any](m *building, options ...T) T { return options[m.random.IntN(len(options))] }

// fork returns random numbers of a part's own, so that however many it draws, the rest is the same.
func (m *building) fork() *rand.Rand { return rng.New(m.random.Uint64(), m.Kind) }

// inWorld returns where a point of the model's plan lies on the site.
func (m *building) inWorld(p geom.Vec2) geom.Vec2 {
	p = geom.Vec2{X: p.X * m.stretch.X, Z: p.Z * m.stretch.Z}
	return pose.Yaw(m.Heading).Rotate(p.At(0)).Add(m.Position).Plan()
}

// ground returns the height of the land over the floor, at a point of the model's plan.
func (m *building) ground(p geom.Vec2) float64 {
	return (m.scene.Terrain.HeightAt(m.inWorld(p)) - m.Position.Y) / m.stretch.Y
}

// footing returns a height that is under the floor, and under the ground all round the footprint.
func (m *building) footing() float64 {
	corners := geom.Bounds(geom.Vec2{X: -m.Size[0] / 2, Z: -m.Size[1] / 2}, geom.Vec2{X: m.Size[0] / 2, Z: m.Size[1] / 2}).Polygon()
	const samples = 12 // along each side
	lowest := min(m.ground(geom.Vec2{}), 0)
	for i := range corners {
		for k := range samples {
			e := corners.Edge(i)
			lowest = min(lowest, m.ground(e.A.Lerp(e.B, float64(k)/samples)))
		}
	}
	return lowest - kit.Footing
}

// coarse reports whether the scene wants few triangles, so that small ornament should be left out.
func (m *building) coarse() bool {
	return m.scene.Draft || m.scene.Compact || m.scene.Detail == kit.Low
}

// fixedParts returns the meshes of the children that share the model's origin, such as its rock.
func (m *building) fixedParts() (meshes []*mesh.Mesh) {
	for _, child := range m.children {
		if child.Track == nil && child.Position == (geom.Vec3{}) {
			meshes = append(meshes, child.Mesh)
		}
	}
	return meshes
}

// attach adds a part that moves, as a child node about its pivot.
func (m *building) attach(name string, part *kit.Model, pivot geom.Vec3, track *pose.Track) {
	node := part.Node(m.ID+"_"+name, pivot, 0)
	if !m.Still {
		node.Track = track
	}
	m.children = append(m.children, node)
}

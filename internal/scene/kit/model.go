package kit

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A Model is something built about its own origin, facing along Z.
type Model struct {
	*Materials
	mesh.Builder
}

// Node returns the model in its place.
func (m *Model) Node(name string, position geom.Vec3, heading float64) *mesh.Node {
	return &mesh.Node{Name: name, Mesh: m.Mesh(name), Position: position, Rotation: pose.Yaw(heading)}
}

// In returns a pen that draws on the model in a material.
func (m *Model) In(material LazyMaterial) mesh.Pen { return m.On(&m.Builder, material) }

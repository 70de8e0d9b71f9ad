package gltf

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// addNodes writes nodes and all that is under them, and returns their indices.
func (e *encoder) addNodes(nodes []*mesh.Node) (indices []int) {
	if e.Compact {
		nodes, indices = e.addInstances(nodes)
	}
	for _, n := range nodes {
		if e.Compact && n.Mesh != nil {
			n = e.dequantising(n)
		}
		out := node{Name: n.Name, Translation: mesh.Narrow(n.Position), Extras: n.Extras}
		if n.Heading != 0 {
			out.Rotation = turn(n.Heading)
		}
		if n.Scale != (geom.Vec3{X: 1, Y: 1, Z: 1}) {
			out.Scale = mesh.Narrow(n.Scale)
		}
		if n.Mesh != nil {
			out.Mesh = e.addMesh(n.Mesh)
		}
		index := add(&e.doc.Nodes, out)
		children := e.addNodes(n.Children)
		e.doc.Nodes[index].Children = children
		indices = append(indices, index)
	}
	return indices
}

// turn returns the quaternion of a heading.
func turn(heading float64) [4]float32 {
	sin, cos := math.Sincos(heading / 2)
	return [4]float32{0, float32(sin), 0, float32(cos)}
}

func (e *encoder) addSun(sun mesh.Sun, intensity float64) int {
	// A light's colour may not pass 1, so any more goes into its intensity.
	peak := max(sun.Colour[0], sun.Colour[1], sun.Colour[2], 1)
	colour := [3]float32{sun.Colour[0] / peak, sun.Colour[1] / peak, sun.Colour[2] / peak}
	e.use(lightsExtension)
	e.doc.Extensions = extensions{lightsExtension: {"lights": []light{{"sun", "directional", colour, intensity * float64(peak)}}}}
	const standOff = 50 // m; it lights the same from anywhere, but is easier to find above the course
	return add(&e.doc.Nodes, node{
		Name: "sun", Translation: mesh.Narrow(sun.Towards.Scale(standOff)), Rotation: facing(sun.Towards.Scale(-1)),
		Extensions: extensions{lightsExtension: {"light": 0}},
	})
}

// facing returns the quaternion that turns -Z to a direction and keeps X level.
func facing(direction geom.Vec3) [4]float32 {
	sinYaw, cosYaw := math.Sincos(math.Atan2(-direction.X, -direction.Z) / 2)
	sinPitch, cosPitch := math.Sincos(math.Atan2(direction.Y, direction.Plan().Len()) / 2)
	return [4]float32{float32(cosYaw * sinPitch), float32(sinYaw * cosPitch), float32(-sinYaw * sinPitch), float32(cosYaw * cosPitch)}
}

package gltf

import (
	"github.com/puttscape/puttscape/internal/geo/pose"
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
		out := placedNode(n.Name, n.At(0))
		out.Extras = n.Extras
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

// placedNode returns an empty node with a transform. The parts of it that change nothing are left out.
func placedNode(name string, t pose.Transform) node {
	out, identity := node{Name: name, Translation: mesh.Narrow(t.Position)}, pose.Identity()
	if t.Rotation != identity.Rotation {
		out.Rotation = quaternion(t.Rotation)
	}
	if t.Scale != identity.Scale {
		out.Scale = mesh.Narrow(t.Scale)
	}
	return out
}

func quaternion(q pose.Quat) [4]float32 {
	return [4]float32{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)}
}

func (e *encoder) addSun(sun mesh.Sun, intensity float64) int {
	// A light's colour may not pass 1, so any more goes into its intensity.
	peak := max(sun.Colour[0], sun.Colour[1], sun.Colour[2], 1)
	colour := [3]float32{sun.Colour[0] / peak, sun.Colour[1] / peak, sun.Colour[2] / peak}
	e.use(lightsExtension)
	e.doc.Extensions = extensions{lightsExtension: {"lights": []light{{"sun", "directional", colour, intensity * float64(peak)}}}}
	const standOff = 50 // m; it lights the same from anywhere, but is easier to find above the course
	return add(&e.doc.Nodes, node{
		Name: "sun", Translation: mesh.Narrow(sun.Towards.Scale(standOff)), Rotation: quaternion(pose.LookRotation(sun.Towards.Scale(-1))),
		Extensions: extensions{lightsExtension: {"light": 0}},
	})
}

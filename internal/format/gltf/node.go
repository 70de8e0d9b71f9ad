package gltf

import (
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// addNodes writes nodes and all that is under them, and returns their indices.
func (e *encoder) addNodes(nodes []*mesh.Node) (indices []int) {
	if e.Compact {
		nodes, indices = e.addInstances(nodes)
	}
	for _, n := range nodes {
		indices = append(indices, e.addNode(n, e.lodNodes(n.Name, n.Mesh), false))
	}
	return indices
}

// addNode writes a node and its children. Before those come its holders: children that the scene
// lacks, each of which only holds one level of the node's mesh.
func (e *encoder) addNode(n *mesh.Node, holders []*mesh.Node, holder bool) int {
	transform, own := n.At(0), n.Mesh
	var lights []mesh.Light
	if !holder {
		lights = e.shining(n.Mesh)
	}
	if q := e.quantiserOf(own); q.step > 0 {
		// A transform scales the mesh's integers back to metres. It must not shift a pivot, pass to
		// children, or be replaced by a track, so such a node hands its mesh to a child.
		if len(n.Children)+len(holders)+len(lights) == 0 && n.Position == (geom.Vec3{}) && n.Track == nil {
			transform = q.dequantising(transform)
		} else {
			own, holders = nil, slices.Insert(holders, 0, &mesh.Node{Name: n.Name + "_mesh", Mesh: own})
		}
	}
	out := placedNode(n.Name, transform)
	out.Mesh, out.Extras = e.addMesh(own), n.Extras
	index := add(&e.doc.Nodes, out)
	if n.Track != nil && n.Track.Once {
		e.cued = append(e.cued, movingNode{index, n})
	} else if n.Track != nil {
		e.moving = append(e.moving, movingNode{index, n})
	}
	var children []int
	for _, h := range holders {
		children = append(children, e.addNode(h, nil, true))
	}
	children = append(children, e.addLamps(n, lights)...)
	children = append(children, e.addNodes(n.Children)...)
	e.doc.Nodes[index].Children = children
	return index
}

// lodNodes returns a node for each of a mesh's further levels of detail, if they are asked for.
func (e *encoder) lodNodes(name string, m *mesh.Mesh) (nodes []*mesh.Node) {
	if !e.LODs || m == nil {
		return nil
	}
	for i, lod := range m.LODs {
		nodes = append(nodes, &mesh.Node{
			Name: fmt.Sprintf("%s_LOD%d", name, i+1), Mesh: lod.Mesh, Extras: map[string]any{"lod": i + 1, "below_pixels": lod.Below},
		})
	}
	return nodes
}

// placedNode returns an empty node with a transform. The parts of it that change nothing are left out.
func placedNode(name string, t pose.Transform) node {
	out, identity := node{Name: name, Translation: mesh.Narrow(t.Position)}, pose.Identity()
	if t.Rotation != identity.Rotation {
		out.Rotation = quaternion(t.Rotation)
	}
	if t.Scale != identity.Scale {
		out.Scale = new(mesh.Narrow(t.Scale))
	}
	return out
}

func quaternion(q pose.Quat) [4]float32 {
	return [4]float32{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)}
}

package gltf

import (
	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// instanceable reports whether a node is no more than a mesh in a fixed place. A mirrored one is not,
// since importers reverse the winding for a node but not for an instance.
func (e *encoder) instanceable(n *mesh.Node) bool {
	return n.Mesh != nil && n.Extras == nil && len(n.Children) == 0 && n.Track == nil && e.shining(n.Mesh) == nil &&
		n.At(0).Matrix().Handedness() > 0
}

// addInstances writes one node for each mesh that several instanceable siblings share, and returns
// the other siblings.
func (e *encoder) addInstances(nodes []*mesh.Node) (others []*mesh.Node, indices []int) {
	sharing := map[*mesh.Mesh][]*mesh.Node{}
	for _, n := range nodes {
		if e.instanceable(n) {
			sharing[n.Mesh] = append(sharing[n.Mesh], n)
		}
	}
	for _, n := range nodes {
		switch all := sharing[n.Mesh]; {
		case !e.instanceable(n) || len(all) < 2 || e.addMesh(n.Mesh) == nil:
			others = append(others, n)
		case n == all[0]:
			group := &mesh.Node{Name: n.Name + "_instances", Mesh: n.Mesh}
			index := e.addInstanced(group, all)
			for _, lod := range e.lodNodes(group.Name, group.Mesh) {
				child := e.addInstanced(lod, all)
				e.doc.Nodes[index].Children = append(e.doc.Nodes[index].Children, child)
			}
			indices = append(indices, index)
		}
	}
	return others, indices
}

// addInstanced writes a node whose mesh is drawn with the transform of each of some others.
func (e *encoder) addInstanced(n *mesh.Node, places []*mesh.Node) int {
	out := node{Name: n.Name, Mesh: e.addMesh(n.Mesh), Extras: n.Extras}
	if out.Mesh == nil {
		return add(&e.doc.Nodes, out)
	}
	var positions, scales [][3]float32
	var rotations [][4]float32
	for _, place := range places {
		t := e.quantiserOf(n.Mesh).dequantising(place.At(0))
		positions, rotations, scales = append(positions, mesh.Narrow(t.Position)), append(rotations, quaternion(t.Rotation)), append(scales, mesh.Narrow(t.Scale))
	}
	// An importer that passed over the extension would silently keep one plant of each kind.
	e.require(spec.InstancingExtension)
	out.Extensions = extensions{spec.InstancingExtension: {"attributes": map[string]int{
		"TRANSLATION": addFloats(e, positions), "ROTATION": e.addRotations(rotations), "SCALE": addFloats(e, scales),
	}}}
	return add(&e.doc.Nodes, out)
}

func (e *encoder) addRotations(rotations [][4]float32) int {
	a, data := e.packRotations(rotations)
	a.BufferView, a.Count = e.addView(data, 0), len(rotations)
	return add(&e.doc.Accessors, a)
}

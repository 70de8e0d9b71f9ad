package mesh

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
)

// A Node places a mesh and its children within its parent: scaled, then rotated, then moved.
type Node struct {
	Name     string // unique in the scene, from A-Za-z0-9_-
	Mesh     *Mesh  // may be nil, or shared between nodes
	Position geom.Vec3
	Rotation pose.Quat   // the zero value means no rotation
	Scale    geom.Vec3   // the zero value means no scaling; a negative factor mirrors
	Track    *pose.Track // nil for a node that keeps still within its parent
	Extras   map[string]any
	Children []*Node
	// Buried marks what the horizon's plain would hide. It is exported, but not drawn.
	Buried bool
}

// At returns the node's transform within its parent at a time in seconds.
func (n *Node) At(time float64) pose.Transform {
	identity := pose.Identity()
	rest := pose.Transform{Position: n.Position, Rotation: cmp.Or(n.Rotation, identity.Rotation), Scale: cmp.Or(n.Scale, identity.Scale)}
	return n.Track.At(rest, time)
}

// All yields nodes and all that is under them, each before its children.
func All(nodes []*Node) iter.Seq[*Node] {
	return func(yield func(*Node) bool) { walk(nodes, yield) }
}

func walk(nodes []*Node, yield func(*Node) bool) bool {
	for _, n := range nodes {
		if !yield(n) || !walk(n.Children, yield) {
			return false
		}
	}
	return true
}

// Triangles counts those that some nodes draw at their finest, with a shared mesh counted each time.
func Triangles(nodes []*Node) (count int) {
	for n := range All(nodes) {
		if n.Mesh != nil {
			for _, part := range n.Mesh.Parts {
				count += len(part.Indices) / 3
			}
		}
	}
	return count
}

// Check reports the first node whose track can't be played or whose levels of detail are out of order.
func (s *Scene) Check() error {
	for n := range All(slices.Concat(s.Roots, s.Horizon.Woods, s.Horizon.Skyline)) {
		var err error
		if n.Track != nil {
			err = n.Track.Check()
		}
		if err == nil && n.Mesh != nil {
			err = n.Mesh.checkLODs()
		}
		if err != nil {
			return fmt.Errorf("in the node %q, %w", n.Name, err)
		}
	}
	return nil
}

package mesh

import (
	"cmp"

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

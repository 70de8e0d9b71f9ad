package gltf

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
)

func vector(xyz []float64) geom.Vec3 { return geom.Vec3{X: xyz[0], Y: xyz[1], Z: xyz[2]} }

// matrix returns a node's transform within its parent.
func (n sourceNode) matrix() pose.Matrix {
	if m := n.Matrix; m != nil {
		return pose.Matrix{X: vector(m[0:]), Y: vector(m[4:]), Z: vector(m[8:]), Origin: vector(m[12:])}
	}
	t := pose.Identity()
	if n.Translation != nil {
		t.Position = vector(n.Translation[:])
	}
	if q := n.Rotation; q != nil {
		t.Rotation = pose.Quat{X: q[0], Y: q[1], Z: q[2], W: q[3]}
	}
	if n.Scale != nil {
		t.Scale = vector(n.Scale[:])
	}
	return t.Matrix()
}

package flora

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// leftOf returns the level direction to the left of a path that lies in an upright plane.
func leftOf(path []geom.Vec3) geom.Vec3 {
	return path[len(path)-1].Sub(path[0]).Plan().Left().Unit().At(0)
}

// leafVertex adds a vertex of a single leaf. Its normal leans skywards, which softens the light.
func (p *plant) leafVertex(pen mesh.Pen, at, normal geom.Vec3, light float64) uint32 {
	return pen.Tinted(p.shade(light)).Vertex(at, normal.Unit().Add(rise(0.35)), mesh.UV{})
}

// ribbon adds a flat blade along a path, narrowing to a point, and lit from one value to another.
func (p *plant) ribbon(path []geom.Vec3, halfWidth, from, to float64) {
	pen, left := p.leaves(), leftOf(path)
	var lastLeft, lastRight uint32
	for i, at := range path {
		t := fraction(i, len(path))
		normal, light := tangent(path, i).Cross(left), from+(to-from)*t
		if i == len(path)-1 {
			pen.Triangle(lastLeft, lastRight, p.leafVertex(pen, at, normal, light))
			break
		}
		side := left.Scale(halfWidth * (1 - 0.5*t*t))
		l, r := p.leafVertex(pen, at.Add(side), normal, light), p.leafVertex(pen, at.Sub(side), normal, light)
		if i > 0 {
			pen.Quad(lastLeft, lastRight, r, l)
		}
		lastLeft, lastRight = l, r
	}
}

// blade adds a broad leaf that is pointed at both ends and folded along its midrib. Its edges rise
// by fold times its half width. outline gives that half width at each share of the way along.
func (p *plant) blade(path []geom.Vec3, fold, light float64, outline func(t float64) float64) {
	pen, left := p.leaves(), leftOf(path)
	for _, hand := range []float64{1, -1} {
		var lastRib, lastEdge uint32
		for i, at := range path {
			t := fraction(i, len(path))
			up, side := tangent(path, i).Cross(left), left.Scale(hand)
			normal, lit := up.Sub(side.Scale(fold)), light*(0.35+0.65*t)
			rib := p.leafVertex(pen, at, normal, lit-0.12)
			edge := rib
			if i > 0 && i < len(path)-1 {
				edge = p.leafVertex(pen, at.Add(side.Add(up.Scale(fold)).Scale(outline(t))), normal, lit+0.2)
			}
			if i > 0 && hand > 0 {
				pen.Quad(lastEdge, lastRib, rib, edge)
			} else if i > 0 {
				pen.Quad(lastRib, lastEdge, edge, rib)
			}
			lastRib, lastEdge = rib, edge
		}
	}
}

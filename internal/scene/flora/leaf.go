package flora

import (
	"math"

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

// diamond adds a small leaf of two triangles.
func (p *plant) diamond(base, tip geom.Vec3, halfWidth, light float64) {
	pen, left := p.leaves(), leftOf([]geom.Vec3{base, tip})
	normal := tip.Sub(base).Unit().Cross(left)
	middle := base.Lerp(tip, 0.58).Add(normal.Scale(0.4 * halfWidth))
	pen.Quad(
		p.leafVertex(pen, base, normal, 0.2*light), p.leafVertex(pen, middle.Sub(left.Scale(halfWidth)), normal, 0.8*light),
		p.leafVertex(pen, tip, normal, light), p.leafVertex(pen, middle.Add(left.Scale(halfWidth)), normal, 0.8*light))
}

// frond adds a feathered leaf, with a leaflet on each side of each step of its path. The leaflets
// hang by droop times their length.
func (p *plant) frond(path []geom.Vec3, leaflet, droop, light float64) {
	if len(path) <= 4 { // so few leaflets would look ragged, and a whole blade serves better
		p.blade(path, -droop, light, func(t float64) float64 { return 0.55 * leaflet * math.Sin(math.Pi*(0.1+0.8*t)) })
		return
	}
	pen, left := p.leaves(), leftOf(path)
	for _, hand := range []float64{1, -1} {
		var last uint32
		for i, at := range path {
			t := fraction(i, len(path))
			way, side := tangent(path, i), left.Scale(hand)
			up := way.Cross(left)
			normal := up.Add(side.Scale(droop * 0.7))
			rib := p.leafVertex(pen, at, normal, light*(0.25+0.5*t))
			if i > 0 {
				length := leaflet * math.Sin(math.Pi*(0.1+0.78*t)) * p.between(0.88, 1.12)
				out := side.Sub(up.Scale(droop)).Add(way.Scale(0.05 + 0.4*t)).Unit()
				tipAt := at.Add(out.Scale(length))
				tipAt.Y = max(tipAt.Y, p.floor())
				tip := p.leafVertex(pen, tipAt, normal, light*(0.7+0.4*t))
				if hand > 0 {
					pen.Triangle(last, rib, tip)
				} else {
					pen.Triangle(rib, last, tip)
				}
			}
			last = rib
		}
	}
}

// truss adds a head of small flowers, as a low dome that faces along a normal.
func (p *plant) truss(pen mesh.Pen, at, normal geom.Vec3, radius float64) {
	x, y := basis(normal)
	sides, turn := p.count(3, 4, 5), p.between(0, 2*math.Pi)
	top := pen.Vertex(at.Add(normal.Scale(0.5*radius)), normal, mesh.UV{})
	rim := make([]uint32, sides)
	for i := range rim {
		sin, cos := math.Sincos(turn + 2*math.Pi*float64(i)/float64(sides))
		out := x.Scale(cos).Add(y.Scale(sin))
		rim[i] = pen.Shaded(0.75).Vertex(at.Add(out.Scale(radius)), normal.Add(out.Scale(0.6)), mesh.UV{})
	}
	for i := range rim {
		pen.Triangle(top, rim[i], rim[(i+1)%sides])
	}
}

package obstacles

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// A piece is a convex solid that parts are cut from. Directions are unit vectors, and lengths are in metres.
// A cut that leaves nothing gives an empty piece, which can be cut and drawn as any other.
type piece = shape.Polyhedron

// boxFaces is the number of faces of a box. A solid that has more is round.
const boxFaces = 6

func up() geom.Vec3 { return geom.Vec3{Y: 1} }

func centre(p piece) geom.Vec3 { return shape.Mean(p.Corners()) }

// extent returns how far a piece reaches back and ahead along a direction, from the origin.
func extent(p piece, way geom.Vec3) (low, high float64) {
	return -p.Support(way.Scale(-1)), p.Support(way)
}

func size(p piece, way geom.Vec3) float64 {
	low, high := extent(p, way)
	return high - low
}

// thinWay returns the normal of the face across which a piece is thinnest.
func thinWay(p piece) geom.Vec3 {
	return slices.MinFunc(p, func(a, b shape.Face) int { return cmp.Compare(size(p, a.Normal), size(p, b.Normal)) }).Normal
}

// longWay returns the direction of a piece's longest edge.
func longWay(p piece) (longest geom.Vec3) {
	for _, f := range p {
		for i, a := range f.Corners {
			if edge := f.Corners[(i+1)%len(f.Corners)].Sub(a); edge.Len() > longest.Len() {
				longest = edge
			}
		}
	}
	return longest.Unit()
}

// slab returns what lies between two distances along a direction, from the origin.
func slab(p piece, way geom.Vec3, from, to float64) piece {
	return p.Cut(way, to).Cut(way.Scale(-1), -from)
}

// portion returns what lies between two shares of a piece's size along a direction.
func portion(p piece, way geom.Vec3, from, to float64) piece {
	if len(p) == 0 {
		return nil
	}
	low, high := extent(p, way)
	return slab(p, way, low+from*(high-low), low+to*(high-low))
}

// strip returns a band of some width through a point, square to a direction.
func strip(p piece, way, through geom.Vec3, width float64) piece {
	return slab(p, way, through.Dot(way)-width/2, through.Dot(way)+width/2)
}

// thinned returns the middle of a piece, which is a share of its size along a direction.
func thinned(p piece, way geom.Vec3, share float64) piece {
	return portion(p, way, (1-share)/2, (1+share)/2)
}

// bordered cuts a border of some width from each side of a piece that lies along an axis, and returns those and the rest.
func bordered(p piece, axis geom.Vec3, width float64) (borders []piece, rest piece) {
	const across = 0.7 // the greatest cosine between a side's normal and the axis
	rest = p
	for _, f := range p {
		if math.Abs(f.Normal.Dot(axis)) < across {
			offset := shape.Mean(f.Corners).Dot(f.Normal) - width
			borders = append(borders, rest.Cut(f.Normal.Scale(-1), -offset))
			rest = rest.Cut(f.Normal, offset)
		}
	}
	return borders, rest
}

// slimmed returns a piece with some depth taken off the sides that lie along an axis.
func slimmed(p piece, axis geom.Vec3, depth float64) piece {
	_, rest := bordered(p, axis, depth)
	return rest
}

// chamfered takes some depth off the edges of a box that run along an axis. It leaves a round piece as it is.
func chamfered(p piece, axis geom.Vec3, depth float64) piece {
	const square = 0.3 // the greatest cosine between directions that count as square to each other
	if len(p) > boxFaces {
		return p
	}
	rest := p
	for i, f := range p {
		for _, g := range p[:i] {
			if max(math.Abs(f.Normal.Dot(axis)), math.Abs(g.Normal.Dot(axis)), math.Abs(f.Normal.Dot(g.Normal))) < square {
				rest = rest.Chip(f.Normal.Add(g.Normal), depth)
			}
		}
	}
	return rest
}

// draw draws pieces with their grain along a direction, or level if that is zero.
func draw(pen mesh.Pen, grain geom.Vec3, pieces ...piece) {
	for _, p := range pieces {
		for _, f := range p {
			pen.Grained(grain, f.Corners...)
		}
	}
}

// drawTimbers draws pieces, each with its grain along its length.
func drawTimbers(pen mesh.Pen, pieces ...piece) {
	for _, p := range pieces {
		if len(p) > 0 {
			draw(parts.Regrained(pen, centre(p)), longWay(p), p)
		}
	}
}

// banded draws a chamfered timber with an iron band at some shares of its length.
func (m *model) banded(pen mesh.Pen, p piece, way geom.Vec3, shares ...float64) {
	const proud, width = 0.003, 0.035
	p = chamfered(p, way, 0.12*size(p, thinWay(p)))
	draw(parts.Regrained(pen, centre(p)), way, slimmed(p, way, proud))
	low, high := extent(p, way)
	for _, share := range shares {
		from := low + proud + share*(high-low-width-2*proud)
		draw(m.iron, way, slab(p, way, from, from+width))
	}
}

// striped draws a piece in an odd number of bands, red and white by turns, each about some length.
func (m *model) striped(p piece, way geom.Vec3, length float64) {
	const most = 15
	bands := min(2*int(size(p, way)/length/2)+1, most)
	for i := range bands {
		pen := []mesh.Pen{m.In(m.Accent), m.In(m.Ivory)}[i%2]
		draw(pen, way, portion(p, way, float64(i)/float64(bands), float64(i+1)/float64(bands)))
	}
}

package mesh

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/earclip"
)

// Polygon adds a flat, convex face with its corners counter-clockwise from the front. Its texture
// stands upright on a wall or slope, and lies along X on level ground, so that faces in one plane
// join without a seam.
func (p Pen) Polygon(corners ...geom.Vec3) { p.Grained(geom.Vec3{}, corners...) }

// Grained is Polygon with the texture's U running along a direction, as the grain of a plank does.
func (p Pen) Grained(grain geom.Vec3, corners ...geom.Vec3) {
	p.Mapped(planar(Normal(corners), grain), corners...)
}

// Upright returns the mapping that [Pen.Polygon] gives a face.
func Upright(corners ...geom.Vec3) func(geom.Vec3) UV { return planar(Normal(corners), geom.Vec3{}) }

func planar(normal, grain geom.Vec3) func(geom.Vec3) UV {
	right, down := axes(normal, grain)
	return func(c geom.Vec3) UV { return UV{c.Dot(right), c.Dot(down)} }
}

// Mapped is Polygon with the place of each corner in the texture given by a function.
func (p Pen) Mapped(uv func(geom.Vec3) UV, corners ...geom.Vec3) {
	normal := Normal(corners)
	if normal == (geom.Vec3{}) {
		return
	}
	first := uint32(len(p.part.Positions))
	for i, c := range corners {
		if last := p.Vertex(c, normal, uv(c)); i >= 2 {
			p.Triangle(first, last-1, last)
		}
	}
}

// Ceiling adds a level face that looks down, with any outline that does not cross itself.
func (p Pen) Ceiling(outline geom.Polygon, y float64) { p.fill(outline, y, -1) }

func (p Pen) fill(outline geom.Polygon, y, facing float64) {
	first := uint32(len(p.part.Positions))
	for _, c := range outline {
		p.Vertex(c.At(y), geom.Vec3{Y: facing}, UV{c.X, c.Z * facing})
	}
	for _, t := range earclip.Triangulate(outline) {
		if facing < 0 {
			t[1], t[2] = t[2], t[1]
		}
		p.Triangle(first+uint32(t[0]), first+uint32(t[1]), first+uint32(t[2]))
	}
}

// Normal returns the unit normal of a face, or the zero vector if it has no area.
func Normal(corners []geom.Vec3) geom.Vec3 {
	const leastArea = 1e-10 // m²
	var sum geom.Vec3
	for i := 2; i < len(corners); i++ {
		sum = sum.Add(corners[i-1].Sub(corners[0]).Cross(corners[i].Sub(corners[0])))
	}
	if sum.Len() < 2*leastArea {
		return geom.Vec3{}
	}
	return sum.Unit()
}

// axes returns the directions of U and V on a face. With no grain that lies along it, U is level.
func axes(normal, grain geom.Vec3) (right, down geom.Vec3) {
	const slight = 1e-3
	right = grain.Sub(normal.Scale(grain.Dot(normal)))
	if right.Len() <= slight*grain.Len() {
		right = geom.Vec3{Y: 1}.Cross(normal)
		if right.Len() < slight {
			right = geom.Vec3{X: 1}
		}
	}
	right = right.Unit()
	return right, right.Cross(normal)
}

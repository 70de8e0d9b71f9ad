package flora

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// A card is a diamond that shows a square sprite, folded along the line from its stem to its tip.
type card struct {
	base, tip geom.Vec3
	face      geom.Vec3 // roughly the way that its front faces
	width     float64   // as a share of its length
	fold      float64   // how far its sides fall back, as a share of its length
	arch      float64   // how far its middle stands out, as a share of its length; it costs two more triangles
}

// A shading gives the normal and the tint at a place on a card or a strap that faces some way.
type shading func(at, face geom.Vec3) (normal geom.Vec3, tint texture.RGB)

// frame returns the card's unit normal, and the unit vector to its right.
func (c card) frame() (face, right geom.Vec3) {
	way := c.tip.Sub(c.base).Unit()
	right = way.Cross(c.face).Unit()
	return right.Cross(way), right
}

// corners returns the card's base, right, tip and left.
func (c card) corners() [4]geom.Vec3 {
	face, right := c.frame()
	length := c.base.Dist(c.tip)
	waist, side := c.base.Lerp(c.tip, 0.5).Add(face.Scale((c.arch-c.fold)*length)), right.Scale(c.width*length/2)
	return [4]geom.Vec3{c.base, waist.Add(side), c.tip, waist.Sub(side)}
}

func (c card) moved(by geom.Vec3) card {
	c.base, c.tip = c.base.Add(by), c.tip.Add(by)
	return c
}

// over returns the card, lifted if need be so that none of it is under a level.
func (c card) over(level float64) card {
	lift := 0.0
	for _, corner := range c.corners() {
		lift = max(lift, level-corner.Y)
	}
	return c.moved(rise(lift))
}

func (c card) draw(pen mesh.Pen, shade shading) {
	face, _ := c.frame()
	vertex := func(at geom.Vec3, uv mesh.UV) uint32 {
		normal, tint := shade(at, face)
		return pen.Tinted(tint).Vertex(at, normal, uv)
	}
	var rim [4]uint32
	for i, at := range c.corners() {
		rim[i] = vertex(at, [...]mesh.UV{{V: 1}, {U: 1, V: 1}, {U: 1}, {}}[i])
	}
	if c.arch == 0 {
		pen.Quad(rim[0], rim[1], rim[2], rim[3])
		return
	}
	hub := vertex(c.base.Lerp(c.tip, 0.5).Add(face.Scale(c.arch*c.base.Dist(c.tip))), mesh.UV{U: 0.5, V: 0.5})
	for i := range rim {
		pen.Triangle(hub, rim[i], rim[(i+1)%len(rim)])
	}
}

// A strap is a ribbon that shows a long sprite, along a path that lies in an upright plane.
type strap struct {
	path      []geom.Vec3
	halfWidth float64
	// fold is how far its edges hang under its rib, as a share of its half width. With none it has half the triangles.
	fold float64
	roll float64 // radians, about its path
}

// draw adds the strap, lit from one value at its stem to another at its tip. Its normals lean by a bias.
func (s strap) draw(p *plant, pen mesh.Pen, bias geom.Vec3, from, to float64) {
	const endWidth = 0.6 // of its width, at each end, where every long sprite is narrow
	columns := []float64{-1, 0, 1}
	if s.fold == 0 {
		columns = []float64{-1, 1}
	}
	sin, cos := math.Sincos(s.roll)
	level := leftOf(s.path)
	var last []uint32
	for i, at := range s.path {
		t, width := fraction(i, len(s.path)), 1.0
		if len(s.path) > 2 && (i == 0 || i == len(s.path)-1) {
			width = endWidth
		}
		way := tangent(s.path, i)
		left := level.Scale(cos).Add(way.Cross(level).Scale(sin))
		up := way.Cross(left)
		row := make([]uint32, len(columns))
		for k, across := range columns {
			offset := left.Scale(-across).Sub(up.Scale(s.fold * math.Abs(across)))
			corner := at.Add(offset.Scale(width * s.halfWidth))
			corner.Y = max(corner.Y, p.floor())
			normal := up.Sub(left.Scale(across * s.fold)).Add(bias)
			row[k] = pen.Tinted(p.shade(from+(to-from)*t)).Vertex(corner, normal, mesh.UV{U: 0.5 + across*width/2, V: 1 - t})
			if i > 0 && k > 0 {
				pen.Quad(last[k-1], last[k], row[k], row[k-1])
			}
		}
		last = row
	}
}

// A dome is a cap of a sphere that shows a round sprite, such as a head of flowers.
type dome struct {
	centre, axis geom.Vec3
	radius       float64
	depth        float64 // of its top over its centre, as a share of its radius; under 0 for a funnel
	sides        int
	rounded      bool // it has two rings of faces, and curls under
}

func (d dome) draw(pen mesh.Pen, turn float64, underneath texture.RGB) {
	type ring struct{ out, up, uv float64 } // as shares of the radius, the depth and the sprite's radius
	rings := []ring{{1, 0, 1}}
	if d.rounded {
		rings = []ring{{0.72, 0.66, 0.5}, {0.95, -0.35, 1}}
	}
	x, y := basis(d.axis)
	step := 2 * math.Pi / float64(d.sides)
	corner := 1 / math.Cos(step/2) // the polygon goes round the sprite's circle
	last := make([]uint32, d.sides)
	hub := pen.Vertex(d.centre.Add(d.axis.Scale(d.depth*d.radius)), d.axis, mesh.UV{U: 0.5, V: 0.5})
	for r, ring := range rings {
		row := make([]uint32, d.sides)
		for i := range row {
			sin, cos := math.Sincos(turn + step*(float64(i)+0.5*float64(r)))
			out := x.Scale(cos).Add(y.Scale(sin))
			at := d.centre.Add(out.Scale(ring.out * corner * d.radius)).Add(d.axis.Scale(ring.up * d.depth * d.radius))
			uv := mesh.UV{U: 0.5 + ring.uv*corner*cos/2, V: 0.5 - ring.uv*corner*sin/2}
			tint := underneath.Mix(texture.Grey(1), 0.5+ring.up)
			row[i] = pen.Tinted(tint).Vertex(at, d.axis.Add(out.Scale(1.2*ring.uv*d.depth)), uv)
		}
		for i := range row {
			next := (i + 1) % d.sides
			if r == 0 {
				pen.Triangle(hub, row[i], row[next])
			} else {
				pen.Quad(last[next], last[i], row[i], row[next])
			}
		}
		last = row
	}
}

package flora

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// A clump is one ellipsoid of foliage.
type clump struct {
	centre       geom.Vec3
	width, depth float64 // its half-axes, level and upright
}

// reach returns how far p is from the clump's centre, where 1 is on its surface.
func (c clump) reach(p geom.Vec3) float64 {
	d := p.Sub(c.centre)
	return geom.Vec3{X: d.X / c.width, Y: d.Y / c.depth, Z: d.Z / c.width}.Len()
}

// drape returns the UV of a direction in an azimuthal projection of the clump, which has no seam. Its
// distorted rim is underneath, on the side nearest the stem.
func (c clump) drape(way geom.Vec3) mesh.UV {
	pole := c.centre.Plan().Unit().Scale(0.7).At(1).Unit()
	x, y := basis(pole)
	angle := math.Acos(max(min(way.Dot(pole), 1), -1))
	out := geom.Vec2{X: way.Dot(x), Z: way.Dot(y)}.Unit().Scale(0.42 * (c.width + c.depth) * angle * (1 + angle*angle/14))
	return mesh.UV{U: out.X + 3*c.centre.X, V: 3*c.centre.Z - out.Z}
}

// A crown is clumps of foliage that are lit as one soft mass, with loose leaves to break its outline.
type crown struct {
	clumps    []clump
	detailMap detailMap
	span      float64 // m that one repeat of the detail map covers
	cuts      int     // subdivisions of each clump's sphere
	sprigs    int     // loose leaves
	sprig     float64 // m, the length of each
	slimness  float64 // a sprig's length over its width
}

// A spot is a place on the surface of a crown.
type spot struct {
	at, normal geom.Vec3
	light      float64
	draped     mesh.UV
	hidden     bool // well inside another clump
}

// grow adds a crown, and returns the middles of the triangles of its outside.
func (p *plant) grow(c crown) []spot {
	g := newSphere(c.cuts)
	var outside []spot
	for i := range c.clumps {
		spots := p.billow(c, i, g)
		join := p.coat(c, spots)
		for _, t := range g.triangles {
			a, b, d := spots[t[0]], spots[t[1]], spots[t[2]]
			if a.hidden && b.hidden && d.hidden || max(a.at.Y, b.at.Y, d.at.Y) <= 0 {
				continue
			}
			join(t, projectionFor(b.at.Sub(a.at).Cross(d.at.Sub(a.at))))
			middle := spot{at: a.at.Lerp(b.at, 0.5).Lerp(d.at, 1.0/3), normal: a.normal.Add(b.normal).Add(d.normal).Unit(), light: (a.light + b.light + d.light) / 3}
			if c.openness(i, middle.at) > 1 {
				outside = append(outside, middle)
			}
		}
	}
	p.random.Shuffle(len(outside), func(i, j int) { outside[i], outside[j] = outside[j], outside[i] })
	for i := range c.sprigs {
		p.sprout(c, outside[i%len(outside)])
	}
	return outside
}

// coat returns a function that adds a triangle of three of a clump's spots, sharing vertices where it can.
func (p *plant) coat(c crown, spots []spot) func(corners [3]int, f projection) {
	var pen mesh.Pen
	inFlower := p.flowers()
	if inFlower {
		pen = p.blossom().Span(c.span)
	} else {
		pen = p.mass(c.detailMap).Span(c.span)
	}
	known := map[[2]int]uint32{}
	vertex := func(i int, f projection) uint32 {
		s := spots[i]
		tint, uv := p.shade(s.light), f.uv(s.at)
		if inFlower && p.clear == 0 { // on a green bush, shade would muddy the petals and a seam would cut them in half
			tint, uv, f = texture.Grey(0.58+0.42*texture.Clamp(1.3*s.light)), s.draped, fromAbove
		}
		key := [2]int{i, int(f)}
		if _, ok := known[key]; !ok {
			known[key] = pen.Tinted(tint).Vertex(s.at, s.normal, uv)
		}
		return known[key]
	}
	return func(t [3]int, f projection) { pen.Triangle(vertex(t[0], f), vertex(t[1], f), vertex(t[2], f)) }
}

// openness returns the least reach of p from any clump but one.
func (c crown) openness(except int, p geom.Vec3) float64 {
	least := math.Inf(1)
	for i, other := range c.clumps {
		if i != except {
			least = min(least, other.reach(p))
		}
	}
	return least
}

// billow returns the vertices of a sphere, stretched and jittered to fit one clump.
func (p *plant) billow(c crown, index int, g sphere) []spot {
	own := c.clumps[index]
	heart := rise(p.clear + 0.35*(p.height-p.clear))
	pole := p.randomDirection()
	x, y := basis(pole)
	tone := p.between(-0.12, 0.12)
	// A coarse sphere's faces lie well inside its vertices, so a point must be deeper in it to count as hidden.
	buried := 0.9 - 0.4/float64(c.cuts*c.cuts)
	spots := make([]spot, len(g.points))
	for i, point := range g.points {
		way := x.Scale(point.X).Add(y.Scale(point.Y)).Add(pole.Scale(point.Z))
		out := way.Scale(p.between(0.93, 1.07))
		if out.Y < 0 {
			out.Y *= 0.8 // foliage is flatter beneath
		}
		at := own.centre.Add(geom.Vec3{X: out.X * own.width, Y: out.Y * own.depth, Z: out.Z * own.width})
		at.Y = max(at.Y, p.floor())
		open := c.openness(index, at)
		high := (at.Y - p.clear) / (p.height - p.clear)
		spots[i] = spot{
			at: at, hidden: open < buried, draped: own.drape(way),
			normal: way.Add(at.Sub(heart).Unit().Scale(0.9)).Add(rise(0.35)).Unit(),
			light:  (0.34 + 0.36*way.Y + 0.42*high + tone) * (0.35 + 0.65*texture.Step(0.8, 1.35, open)),
		}
	}
	return spots
}

// floor returns the lowest that foliage may come.
func (p *plant) floor() float64 {
	if p.clear > 0 {
		return p.clear
	}
	return p.root().Y
}

// sprout adds a loose leaf that points downhill and lifts a little from the surface.
func (p *plant) sprout(c crown, s spot) {
	slide := p.randomDirection().Add(rise(-0.9))
	slide = slide.Sub(s.normal.Scale(slide.Dot(s.normal))).Unit()
	length := c.sprig * p.between(0.75, 1.25)
	way := slide.Add(s.normal.Scale(p.between(0.3, 0.7))).Unit().Scale(length)
	side := s.normal.Cross(slide).Scale(length / c.slimness / 2)
	base := s.at.Add(side.Scale(p.between(-1, 1))).Sub(way.Scale(0.05))
	if min(base.Y, base.Y+way.Y)-math.Abs(side.Y) < max(p.clear, 0) {
		return
	}
	normal := s.normal.Add(p.randomDirection().Scale(0.2))
	pen := p.leaves()
	corner := func(at geom.Vec3, light float64) uint32 {
		return pen.Tinted(p.shade(s.light+light)).Shaded(detailMapMean+0.4*light).Vertex(at, normal, mesh.UV{})
	}
	middle := base.Add(way.Scale(0.42))
	pen.Quad(corner(base, 0.05), corner(middle.Sub(side), 0.1), corner(base.Add(way), 0.4), corner(middle.Add(side), 0.4))
}

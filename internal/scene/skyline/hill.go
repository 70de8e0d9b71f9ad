package skyline

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/noise"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// A form is a kind of hill: a profile that is swept round a ragged outline, and then roughened.
type form struct {
	// profile holds shares of the radius and of the height, from the top down. A repeated point is a crease.
	profile [][2]float64
	sectors int
	long    float64 // how much longer it is across the view than deep, as a share
	lobes   float64 // how far the outline strays from a circle, from 0 to 1
	flutes  float64 // the same, for the small bays of a cliff
	crags   float64 // the share of the height that ridges and gullies take, from 0 to 1
	mottle  float64 // how far the bands of colour wander, as a share of the height
	// colour gives that of ground at a share of the height and a steepness, the sine of its slope.
	colour func(height, steepness float64) texture.RGB
	// woods gives how thick trees are, from 0 to 1, at a share of the height. patch is noise from -1 to 1.
	woods func(height, patch float64) float64
}

// curve returns a profile of even rings.
func curve(rings int, height func(out float64) float64) (profile [][2]float64) {
	for i := range rings + 1 {
		out := float64(i) / float64(rings)
		profile = append(profile, [2]float64{out, height(out)})
	}
	return profile
}

// hazed returns a colour as it looks through the air in front of the chain.
func (c chain) hazed(colour texture.RGB, p *palette) texture.RGB {
	return colour.Mix(p.sky.Scale(0.6), c.blue)
}

// material returns the form's colours as a table, with steepness along U and height up V. A snow line
// or a stratum so stays sharp, however coarse the mesh.
func (c chain) material(p *palette) *mesh.Material {
	table := texture.Paint(32, 128, func(u, v float64) texture.RGB { return c.hazed(c.form.colour(1-v, u), p) })
	return &mesh.Material{Name: "skyline", Colour: texture.Grey(1).Alpha(1), Roughness: 1, Texture: &mesh.Texture{Name: "skyline", Image: table, Clamp: true}}
}

// A hill is a middling one of a chain, with its foot at the origin.
type hill struct {
	chain
	shape *noise.Simplex
	rings [][]geom.Vec3
}

func (c chain) hill(seed uint64, draft bool) hill {
	shape := noise.New(seed)
	if draft {
		c.form.sectors /= 2
	}
	f := c.form
	h := hill{c, &shape, make([][]geom.Vec3, len(f.profile))}
	for i, at := range f.profile {
		for k := range f.sectors {
			p := f.point(h.shape, geom.Vec2{X: 1}.Rotate(2*math.Pi*float64(k)/float64(f.sectors)), at[0], at[1])
			h.rings[i] = append(h.rings[i], p.Plan().Scale(c.radius).At(p.Y*c.height))
		}
	}
	return h
}

// draw adds the hill's ground, which is darker under woods and streaked on cliffs.
func (h hill) draw(pen mesh.Pen) {
	rings, n := h.rings, h.form.sectors
	for i, ring := range rings {
		for k, p := range ring {
			down := rings[min(i+1, len(rings)-1)][k].Sub(rings[max(i-1, 0)][k])
			normal := down.Cross(ring[(k+1)%n].Sub(ring[(k+n-1)%n])).Unit()
			band := p.Y / h.height * (1 + h.form.mottle*h.noise(p, 7))
			steepness := normal.Plan().Len()
			shade := 1 - 0.3*texture.Step(0.6, 0.9, steepness)*texture.Step(-0.5, 0.7, h.noise(p, 19))
			if h.groves > 0 {
				shade *= 1 - 0.5*h.wooded(p)*texture.Step(0.85, 0.7, steepness)*(1-h.blue)
			}
			pen.Shaded(shade).Vertex(p, normal, mesh.UV{U: steepness, V: 1 - band})
		}
	}
	for i := range (len(rings) - 1) * n {
		next := i - i%n + (i+1)%n
		pen.Quad(uint32(i), uint32(i+n), uint32(next+n), uint32(next))
	}
}

// noise runs from -1 to 1 over the hill's plan, with some number of features to its radius.
func (h hill) noise(p geom.Vec3, frequency float64) float64 {
	return h.shape.Eval2(frequency*p.X/h.radius+31, frequency*p.Z/h.radius)
}

// wooded returns how thick the trees are at a point of the hill, from 0 to 1.
func (h hill) wooded(p geom.Vec3) float64 { return h.form.woods(p.Y/h.height, h.noise(p, 2.6)) }

// surface returns the point of the mesh that is a share of the way out in a direction, and the normal there.
func (h hill) surface(way geom.Vec2, out float64) (p, normal geom.Vec3) {
	profile, n, i := h.form.profile, h.form.sectors, 1
	for i < len(profile)-1 && profile[i][0] <= out {
		i++
	}
	sector, round := math.Modf((way.Angle()/(2*math.Pi) + 1) * float64(n))
	k, next := int(sector)%n, (int(sector)+1)%n
	inner, outer := h.rings[i-1][k].Lerp(h.rings[i-1][next], round), h.rings[i][k].Lerp(h.rings[i][next], round)
	normal = outer.Sub(inner).Cross(h.rings[i][next].Sub(h.rings[i][k])).Unit()
	return inner.Lerp(outer, (out-profile[i-1][0])/(profile[i][0]-profile[i-1][0])), normal
}

// point returns the place on a hill of unit size that is a share of the way out in a direction.
func (f form) point(shape *noise.Simplex, way geom.Vec2, out, height float64) geom.Vec3 {
	round := func(frequency float64) float64 {
		return shape.Eval2(frequency*(way.X+3), frequency*way.Z+0.7*out)
	}
	p := way.Scale(out * (1 - f.lobes*(0.5+0.4*round(0.7)+0.2*round(1.9)) - f.flutes*math.Abs(round(4.5))))
	p.Z *= 1 + f.long
	// Ridged noise, whose creases are the crests (Musgrave's ridged multifractal).
	ridges, weight, frequency := 0.0, 0.56, 1.7
	for range 3 {
		crest := 1 - math.Abs(shape.Eval2(frequency*p.X+11, frequency*p.Z))
		ridges, weight, frequency = ridges+weight*crest*crest, weight/2, frequency*2.1
	}
	return p.At(height * (1 + f.crags*(1.5*ridges-1)))
}

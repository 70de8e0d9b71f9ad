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
	lobes   float64 // how far the outline strays from a circle, from 0 to 1
	flutes  float64 // the same, for the small bays of a cliff
	crags   float64 // the share of the height that ridges and gullies take, from 0 to 1
	mottle  float64 // how far the bands of colour wander, as a share of the height
	// colour gives that of ground at a share of the height and a steepness, the sine of its slope.
	colour func(height, steepness float64) texture.RGB
}

// curve returns a profile of even rings.
func curve(rings int, height func(out float64) float64) (profile [][2]float64) {
	for i := range rings + 1 {
		out := float64(i) / float64(rings)
		profile = append(profile, [2]float64{out, height(out)})
	}
	return profile
}

// material returns the form's colours as a table, with steepness along U and height up V. A snow line
// or a stratum so stays sharp, however coarse the mesh.
func (c chain) material(sky texture.RGB) *mesh.Material {
	table := texture.Paint(32, 128, func(u, v float64) texture.RGB { return c.form.colour(1-v, u).Mix(sky.Scale(0.6), c.blue) })
	return &mesh.Material{Name: "skyline", Colour: texture.Grey(1).Alpha(1), Roughness: 1, Texture: &mesh.Texture{Name: "skyline", Image: table, Clamp: true}}
}

// model returns a middling hill of the chain, with its foot at the origin.
func (c chain) model(material *mesh.Material, seed uint64, draft bool) *mesh.Mesh {
	f, shape := c.form, noise.New(seed)
	if draft {
		f.sectors /= 2
	}
	rings := make([][]geom.Vec3, len(f.profile))
	for i, at := range f.profile {
		for k := range f.sectors {
			p := f.point(&shape, geom.Vec2{X: 1}.Rotate(2*math.Pi*float64(k)/float64(f.sectors)), at[0], at[1])
			rings[i] = append(rings[i], p.Plan().Scale(c.radius).At(p.Y*c.height))
		}
	}
	var b mesh.Builder
	pen, n := b.Pen(material), f.sectors
	for i, ring := range rings {
		for k, p := range ring {
			down := rings[min(i+1, len(rings)-1)][k].Sub(rings[max(i-1, 0)][k])
			normal := down.Cross(ring[(k+1)%n].Sub(ring[(k+n-1)%n])).Unit()
			band := p.Y / c.height * (1 + f.mottle*shape.Eval2(7*p.X/c.radius+31, 7*p.Z/c.radius))
			pen.Vertex(p, normal, mesh.UV{U: normal.Plan().Len(), V: 1 - band})
		}
	}
	for i := range (len(rings) - 1) * n {
		next := i - i%n + (i+1)%n
		pen.Quad(uint32(i), uint32(i+n), uint32(next+n), uint32(next))
	}
	return b.Mesh("skyline")
}

// point returns the place on a hill of unit size that is a share of the way out in a direction.
func (f form) point(shape *noise.Simplex, way geom.Vec2, out, height float64) geom.Vec3 {
	round := func(frequency float64) float64 {
		return shape.Eval2(frequency*(way.X+3), frequency*way.Z+0.7*out)
	}
	p := way.Scale(out * (1 - f.lobes*(0.5+0.4*round(0.7)+0.2*round(1.9)) - f.flutes*math.Abs(round(4.5))))
	// Ridged noise, whose creases are the crests (Musgrave's ridged multifractal).
	ridges, weight, frequency := 0.0, 0.56, 1.7
	for range 3 {
		crest := 1 - math.Abs(shape.Eval2(frequency*p.X+11, frequency*p.Z))
		ridges, weight, frequency = ridges+weight*crest*crest, weight/2, frequency*2.1
	}
	return p.At(height * (1 + f.crags*(1.5*ridges-1)))
}

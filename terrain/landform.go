package terrain

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/noise"
)

// A Landform describes endless land made of fractal, domain-warped OpenSimplex noise.
type Landform struct {
	Relief      float64 // m from a typical valley to a typical hilltop
	FeatureSize float64 // m from one hill to the next; it must be positive
	Roughness   float64 // the height of each octave as a share of the last one's; 0.4 is gentle
	Warp        float64 // how far the hills are bent out of round, as a share of FeatureSize
	// Ridges sharpens the hilltops into crests, Dunes adds rows of waves with one steep face, and
	// Terraces breaks the slopes into benches. Each runs from 0 for none to 1.
	Ridges, Dunes, Terraces float64
}

const (
	landOctaves  = 4
	hillSpacing  = 1.15 // between the hilltops of one octave of noise, in its own units
	dunesPerHill = 2.5
	benches      = 3.5 // terraces to one unit of noise, which is about the whole relief
)

type land struct {
	Landform
	hills, crests, bendX, bendZ *noise.Fractal
	grain                       geom.Vec2 // a direction that turns the noise, and sets the wind
	middle, scale               float64
}

// Source returns the land of a seed, as heights that lie about 0.
func (l Landform) Source(seed uint64) Source {
	s := &land{
		Landform: l,
		hills:    noise.NewFractal(rng.Derive(seed, "hills"), landOctaves, l.Roughness),
		crests:   noise.NewFractal(rng.Derive(seed, "crests"), 2, 0.3),
		bendX:    noise.NewFractal(rng.Derive(seed, "bend", 0), 2, 0.15),
		bendZ:    noise.NewFractal(rng.Derive(seed, "bend", 1), 2, 0.15),
		grain:    geom.Vec2{X: 1}.Rotate(2 * math.Pi * rng.At(seed, 0, 0)),
	}
	// The shape's range depends on every setting, so it is measured: all but a fortieth of the land
	// at each end lies within the relief.
	const side, apart = 40, 0.37
	heights := make([]float64, side*side)
	for i := range heights {
		heights[i] = s.shape(float64(i%side)*apart, float64(i/side)*apart)
	}
	slices.Sort(heights)
	low, high := heights[len(heights)/40], heights[len(heights)*39/40]
	s.middle, s.scale = (low+high)/2, l.Relief/(high-low)
	return s
}

func (s *land) Eval2(x, z float64) float64 {
	k := hillSpacing / s.FeatureSize
	return (s.shape(k*(x*s.grain.X+z*s.grain.Z), k*(z*s.grain.X-x*s.grain.Z)) - s.middle) * s.scale
}

// shape is the land in the noise's own units.
func (s *land) shape(x, z float64) float64 {
	const broad = 0.5 // bends are wider than hills, or they would fold them
	bendX, bendZ := s.bendX.Eval2(x*broad, z*broad), s.bendZ.Eval2(x*broad, z*broad)
	x, z = x+bendX*s.Warp*0.8, z+bendZ*s.Warp*0.8
	h := s.hills.Eval2(x, z)
	if s.Terraces > 0 {
		whole, part := math.Floor(h*benches), h*benches-math.Floor(h*benches)
		h += s.Terraces * ((whole+ease.InOut(ease.InOut(part)))/benches - h)
	}
	if s.Ridges > 0 {
		const rounding = 0.07
		c := s.crests.Eval2(x*broad, z*broad)
		h += s.Ridges * (-2*math.Sqrt(c*c+rounding*rounding) - 0.6*h)
	}
	if s.Dunes > 0 {
		phase := 2 * math.Pi * dunesPerHill * (x/hillSpacing + 0.2*s.crests.Eval2(x, z))
		h += s.Dunes * 0.22 * (1 + bendZ) * math.Sin(phase+0.5*math.Sin(phase))
	}
	return h
}

package skyline

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A palette is a theme's colours for far land, in linear light.
type palette struct {
	plain, forest, dry, shore, sky texture.RGB
	rock, earth                    [2]texture.RGB // dark, then light
	snowfall                       float64        // from 0 to 1
	snowLine                       float64        // as a share of a peak's height
	trees                          []tree         // none if the land is bare
	bedded                         bool           // its rock shows strata
}

func newPalette(t *theme.Theme, plain texture.RGB) *palette {
	l := func(c theme.Colour) texture.RGB { return texture.Linear(c) }
	p := &palette{
		plain: plain, forest: l(t.Ground.Lush).Scale(0.55), dry: l(t.Ground.Dry), shore: l(t.Ground.Shore), sky: l(t.Light.Sky),
		rock: [2]texture.RGB{l(t.Rocks.Dark), l(t.Rocks.Light)}, earth: [2]texture.RGB{l(t.Ground.Earth[0]), l(t.Ground.Earth[1])}, snowLine: 0.38,
		trees: treesOf(t), bedded: t.Rocks.Strata,
	}
	if t.Ground.Cover == theme.Sand {
		p.forest = plain.Mix(p.rock[0], 0.5)
	}
	// What grows on the course tells the climate.
	if slices.ContainsFunc(t.Species, func(s theme.Species) bool { return s.Form == theme.Palm || s.Form == theme.Saguaro }) {
		p.snowLine = 0.68
	}
	p.snowfall = t.Ground.Snow
	p.snowLine *= 1 - 0.8*p.snowfall
	return p
}

// snowed returns a form with the theme's snow on it, which spreads down from the top and is thin on what is steep.
// Woods show through it.
func (p *palette) snowed(f form) form {
	const onCliffs = 0.3 // the share that catches on ledges too small to see
	bare := f.colour
	f.colour = func(height, steepness float64) texture.RGB {
		lying := texture.Step(0, 0.3, height+1.6*p.snowfall-1.1) * texture.Step(0, 0.2, p.snowfall) * (onCliffs + (1-onCliffs)*texture.Step(0.85, 0.6, steepness))
		return bare(height, steepness).Mix(kit.SnowColour(), 0.75*lying)
	}
	return f
}

// downs are soft hills, wooded towards their tops.
func (p *palette) downs(ridges float64) form {
	return form{
		profile: curve(10, func(out float64) float64 { return texture.Step(1, 0, out) }),
		sectors: 40, long: 0.5, lobes: 0.4, crags: 0.2 + 0.3*ridges, mottle: 0.7,
		colour: func(height, _ float64) texture.RGB {
			return p.plain.Mix(p.forest, 0.8*texture.Step(0.25, 0.55, height))
		},
		woods: func(height, patch float64) float64 { return texture.Step(0.1, 0.6, 0.7*height+0.8*patch) },
	}
}

// peak is a mountain: forest, then bare rock, then snow wherever it is not too steep to lie.
func (p *palette) peak() form {
	snow := texture.RGB{0.92, 0.94, 0.98}
	return form{
		profile: curve(20, func(out float64) float64 { return (1 - out) * (1 - 0.35*out) }),
		sectors: 56, long: 0.3, lobes: 0.25, crags: 0.45, mottle: 0.25,
		colour: func(height, steepness float64) texture.RGB {
			c := p.plain.Mix(p.forest, texture.Step(0, 0.06, height))
			c = c.Mix(p.rock[0].Scale(0.7), texture.Step(-0.22, -0.12, height-p.snowLine+0.2*(steepness-0.5)))
			return c.Mix(snow, texture.Step(-0.015, 0.015, height-p.snowLine-0.8*max(steepness-0.66, 0)))
		},
		woods: func(height, patch float64) float64 { return texture.Step(0.32, 0.16, height+0.1*patch) },
	}
}

// strata colours level beds of rock, over a slope of their own scree.
func (p *palette) strata(height, steepness float64) texture.RGB {
	bed := texture.Step(0.35, 0.65, texture.Fractal(71, 0.3, height, 1, 9, 2))
	rock := p.rock[0].Mix(p.earth[0], 0.3).Scale(0.8).Mix(p.rock[1].Mix(p.earth[1], 0.3), 0.75*bed)
	return p.plain.Mix(rock, 0.65*texture.Step(0.15, 0.45, steepness)+0.35*texture.Step(0.6, 0.8, steepness))
}

// mesa is a wide table with two bands of cliff.
func (p *palette) mesa() form {
	return form{
		profile: [][2]float64{
			{0, 1}, {0.62, 1}, {0.62, 1}, {0.635, 0.7}, {0.635, 0.7}, {0.69, 0.6}, {0.69, 0.6}, {0.7, 0.42}, {0.7, 0.42}, {0.84, 0.15}, {1, 0},
		},
		sectors: 96, lobes: 0.55, flutes: 0.09, mottle: 0.03, colour: p.strata,
	}
}

// butte is what is left of a mesa: a tower on a cone of scree.
func (p *palette) butte() form {
	return form{
		profile: [][2]float64{
			{0, 1}, {0.24, 1}, {0.24, 1}, {0.26, 0.9}, {0.31, 0.88}, {0.31, 0.88}, {0.35, 0.42}, {0.35, 0.42}, {0.65, 0.15}, {1, 0},
		},
		sectors: 40, lobes: 0.45, flutes: 0.16, crags: 0.06, mottle: 0.03, colour: p.strata,
	}
}

// cliffs colours green land with bare rock wherever it is steep.
func (p *palette) cliffs(height, steepness float64) texture.RGB {
	rock := p.rock[0].Mix(p.rock[1], 0.2+0.5*texture.Fractal(71, 0.3, height, 1, 4, 2))
	if p.bedded {
		rock = p.strata(height, 1)
	}
	return p.plain.Mix(p.forest, 0.7*texture.Step(0, 0.3, height)).Mix(rock, texture.Step(0.8, 0.9, steepness))
}

// bluff is what a mesa is where it rains: a wooded dome, with a broken band of cliff over a long skirt of trees.
func (p *palette) bluff() form {
	return form{
		profile: [][2]float64{
			{0, 1}, {0.15, 0.99}, {0.3, 0.95}, {0.42, 0.88}, {0.5, 0.8}, {0.52, 0.74}, {0.535, 0.6}, {0.55, 0.47}, {0.6, 0.38}, {0.7, 0.24}, {0.85, 0.09}, {1, 0},
		},
		sectors: 72, long: 0.5, lobes: 0.55, flutes: 0.1, crags: 0.3, mottle: 0.1, colour: p.cliffs,
		woods: func(height, patch float64) float64 { return texture.Step(-0.1, 0.25, height+0.2*patch) },
	}
}

// benched is a hill that climbs in a few broad, worn steps.
func benched() form {
	const steps = 3
	return form{
		profile: curve(20, func(out float64) float64 {
			rise := texture.Step(1.05, 0.08, out)
			return (rise - 0.8*math.Sin(2*math.Pi*steps*rise)/(2*math.Pi*steps)) * texture.Step(1, 0.9, out)
		}),
		sectors: 48, long: 0.9, lobes: 0.5, flutes: 0.04, crags: 0.24,
	}
}

// farmed is a benched hill with fields along its contours, and belts of trees between them.
func (p *palette) farmed() form {
	const fields = 5
	f := benched()
	f.mottle = 0.22
	f.colour = func(height, _ float64) texture.RGB {
		return texture.Ramp(texture.Noise(72, 0.5, height, 1, 2*fields), p.forest, p.plain.Scale(0.8), p.plain, p.dry)
	}
	f.woods = func(height, patch float64) float64 {
		return texture.Step(-0.1, 0.6, 0.7*math.Cos(2*math.Pi*3*height)+0.9*patch+0.3*height)
	}
	return f
}

// badland is a benched hill of bare beds, cut by gullies.
func (p *palette) badland() form {
	f := benched()
	f.sectors, f.flutes, f.crags, f.mottle = 72, 0.13, 0.2, 0.04
	f.colour = func(height, steepness float64) texture.RGB {
		return p.strata(height, steepness+0.35*texture.Step(0, 0.2, height))
	}
	return f
}

// islet is a wooded crag with a beach.
func (p *palette) islet() form {
	return form{
		profile: curve(14, func(out float64) float64 { return 0.6*texture.Step(0.85, 0, out) + 0.4*(1-out) }),
		sectors: 40, lobes: 0.5, crags: 0.4, mottle: 0.3,
		colour: func(height, steepness float64) texture.RGB {
			c := p.forest.Mix(p.plain, texture.Step(0.3, 0.9, height)).Mix(p.rock[0], texture.Step(0.62, 0.78, steepness))
			return p.shore.Mix(c, texture.Step(0.06, 0.1, height))
		},
		woods: func(height, patch float64) float64 {
			return texture.Step(0.12, 0.25, height) * texture.Step(-0.8, -0.2, patch)
		},
	}
}

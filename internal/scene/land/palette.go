package land

import (
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A groundPalette is a theme's ground colours in linear light.
type groundPalette struct {
	lawn, wild                                        [2]texture.RGB
	lush, dry, worn, litter, steep, shore, track, bed texture.RGB
	sand, gravel, deep, snow, snowHollow              texture.RGB
	damp, beach, verge, snowfall                      float64
	sandy                                             bool // the cover is sand
}

func newGroundPalette(t *theme.Theme) *groundPalette {
	g, l := t.Ground, func(c theme.Colour) texture.RGB { return texture.Linear(c) }
	rock := l(t.Rocks.Dark).Mix(l(t.Rocks.Light), 0.4)
	p := &groundPalette{
		sand: l(g.Shore).Mix(l(t.Built.Sand), 0.6), gravel: rock.Mix(l(g.Shore), 0.5),
		snow: kit.SnowColour().Scale(0.93), snowHollow: kit.SnowColour().Mul(texture.RGB{0.5, 0.63, 0.84}),
		deep: l(t.Water.Bed).Mix(l(t.Water.Colour), 0.6).Scale(0.45),
		lawn: [2]texture.RGB{l(g.Lawn[0]), l(g.Lawn[1])}, wild: [2]texture.RGB{l(g.Wild[0]), l(g.Wild[1])},
		lush: l(g.Lush), dry: l(g.Dry), worn: l(g.Worn), litter: l(g.Litter), steep: rock.Mix(l(g.Steep), 0.3),
		shore: l(g.Shore), track: l(g.Track), bed: l(t.Water.Bed),
		damp: g.Damp, beach: g.Beach, verge: g.Verge, snowfall: g.Snow, sandy: g.Cover == theme.Sand,
	}
	if mean, own := kit.OwnColour(t, coverName); own {
		p.coverWith(mean)
	} else if !p.sandy {
		p.wither(t.Season)
	}
	return p
}

// coverWith makes every colour of the cover a shade of one, so that an artist's texture keeps its hues.
func (p *groundPalette) coverWith(c texture.RGB) {
	p.lawn, p.wild = [2]texture.RGB{c.Scale(0.82), c}, [2]texture.RGB{c.Scale(0.74), c}
	p.lush, p.dry, p.litter = c.Scale(0.7), c, c.Scale(0.55)
}

// wither turns grass towards straw in autumn and winter, and in autumn lays fallen leaves under plants.
func (p *groundPalette) wither(season theme.Season) {
	var share float64
	var straw texture.RGB // for each unit of the grass's green
	switch season {
	case theme.Autumn:
		share, straw = 0.42, texture.RGB{1.12, 0.86, 0.2}
		p.litter = p.litter.Mix(texture.RGB{0.3, 0.11, 0.025}, 0.75)
	case theme.Winter:
		share, straw = 0.55, texture.RGB{0.8, 0.7, 0.38}
	}
	for _, c := range []*texture.RGB{&p.lawn[0], &p.lawn[1], &p.wild[0], &p.wild[1], &p.lush, &p.dry} {
		*c = c.Mix(straw.Scale(float64(c[1])), share)
	}
}

// plain returns the colour of the level land beyond the terrain.
func (p *groundPalette) plain() texture.RGB {
	return p.wild[0].Mix(p.wild[1], 0.45).Mix(p.snow.Mix(p.snowHollow, 0.3), texture.Step(0.1, 0.85, p.snowfall))
}

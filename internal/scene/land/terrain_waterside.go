package land

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
)

const (
	bankReach   = 2.6  // m from a stream that the ground is lush
	beachHeight = 0.65 // m over the sea that sand lies
	swashHeight = 0.14 // m over the sea that it is wet
	deepWater   = 3.0  // m, at which the bed has its darkest colour
)

// edgeIsDrowned reports whether the sea covers the plain round the land.
func (l *Land) edgeIsDrowned() bool { return l.Course.Sea != nil && l.Rim < l.Course.Sea.Level }

func (p *groundPainter) sampleStreams(l *Land) {
	for _, s := range l.Course.Streams {
		for i := 1; i < len(s.Points); i++ {
			middle, half := geom.Segment{A: s.Points[i-1].Plan(), B: s.Points[i].Plan()}, (s.Widths[i-1]+s.Widths[i])/4
			p.fromStream.Each(geom.Bounds(middle.A, middle.B).Grow(bankReach+half), func(at geom.Vec2, value *float32) {
				*value = min(*value, float32(middle.Dist(at)-half))
			})
		}
	}
}

// streamside gives a stream lush banks, and a bed of gravel that is dark where it is wet.
func (p *groundPainter) streamside(c texture.RGB, at geom.Vec2, here kit.Sampler, ragged float64) texture.RGB {
	step, bank := texture.Step, here.Read(p.fromStream)
	if bank >= bankReach {
		return c
	}
	c = c.Mix(p.lush, 0.85*step(bankReach, 0.6, bank+0.25*ragged*(bankReach-bank)))
	if bank < 1 {
		c = p.pebbled(c, p.gravel, at, step(0.34, 0.14, bank+0.2*ragged))
		c = c.Scale(1 - 0.35*step(0.16, 0, bank))
	}
	return c
}

// coast lays a beach on gentle ground by the sea, wets the line of the surf, and deepens the bed's colour.
func (p *groundPainter) coast(c texture.RGB, here kit.Sampler, ragged, fine float64) texture.RGB {
	step, over := texture.Step, here.Read(p.height)-p.sea.Level
	if over > 2*beachHeight {
		return c
	}
	gentle := step(kit.CliffSlope, screeSlope, here.Read(p.slope))
	// Low ground that is tended stays green nearer to the water.
	reach := beachHeight * (0.65 + 0.35*step(-1, 1, here.Read(p.fromBoundary)))
	c = c.Mix(p.dry, 0.5*gentle*step(2*reach, reach, over))
	c = c.Mix(p.sand.Scale(0.97+0.04*fine), gentle*step(1.1*reach, 0.9*reach, over+0.14*ragged))
	c = c.Scale(1 - 0.3*step(1.3*swashHeight, 0.7*swashHeight, over+0.03*ragged)*(1-0.6*step(0, -0.4, over)))
	return c.Mix(p.deep, step(0.1, deepWater, -over*(1+0.15*ragged)))
}

package land

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site/raster"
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

// moisten makes the ground lush along streams and round ponds. On sand, turf grows there.
func (p *groundPainter) moisten(c *covering, here raster.Sampler, ragged, fine float64) {
	bank, shore := here.Read(p.fromStream), here.Read(p.fromShore)
	if bank >= bankReach && shore >= shoreReach {
		return
	}
	bank, shore = bank+0.25*ragged*(bankReach-bank), shore+0.25*ragged*(shoreReach-shore)
	share := max(0.85*texture.Step(bankReach, 0.6, bank), 0.8*texture.Step(shoreReach, 0.8, shore))
	if !p.sandy {
		c.stain(p.lush, share)
		return
	}
	c.stain(p.litter, share/2)
	c.lay(oasisCoat, p.lush.Mix(p.lawn[1], 0.25*(1-share)+0.05*fine), 0.6*max(bankReach-bank, shoreReach-shore)-0.6)
}

// shores gives a stream a bed of gravel and a pond its shore. Each is dark and glossy where it is wet.
func (p *groundPainter) shores(c *covering, here raster.Sampler, ragged, fine float64) {
	const wetWidth = 0.12 // m
	step := texture.Step
	if bank := here.Read(p.fromStream); bank < 1.5 {
		c.lay(wetCoat, p.gravel.Scale(wetShade*(1-0.15*step(0.16, 0, bank))), 2*wetWidth-bank-0.2*ragged)
	}
	if shore := here.Read(p.fromShore); shore < 2 {
		c.lay(earthCoat, p.shore.Scale(0.95+0.05*fine), p.beach+0.05-shore-(0.1+0.45*p.beach)*ragged)
		c.lay(wetCoat, p.shore.Scale(wetShade).Mix(p.bed, step(-0.08, 0.5, here.Read(p.depth))*step(0, -0.4, shore)), wetWidth-shore)
	}
}

// coast lays a beach on gentle ground by the sea, wets the line of the surf, and deepens the bed's colour.
func (p *groundPainter) coast(c *covering, here raster.Sampler, ragged, fine float64) {
	const run = 3 // m of beach, about, for each metre of height
	step, over := texture.Step, here.Read(p.height)-p.sea.Level
	if over > 2*beachHeight {
		return
	}
	slope, sand := here.Read(p.slope), p.sand.Scale(0.97+0.03*fine)
	gentle := step(kit.CliffSlope, screeSlope, slope)
	// Low ground that is tended stays green nearer to the water.
	reach := beachHeight * (0.65 + 0.35*step(-1, 1, here.Read(p.fromBoundary)))
	c.stain(p.dry, 0.5*gentle*step(2*reach, reach, over))
	c.lay(beachCoat, sand, min(run*(reach-over-0.14*ragged), 2*(screeSlope+0.17-slope)))
	wet := p.steep.Mix(sand, gentle).Scale(wetShade + 0.16*step(0, -0.4, over))
	c.lay(wetCoat, wet.Mix(p.deep, step(0.1, deepWater, -over*(1+0.15*ragged))), run*(swashHeight-over-0.03*ragged))
}

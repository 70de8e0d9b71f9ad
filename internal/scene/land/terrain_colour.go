package land

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/raster"
)

// How far each thing marks the ground.
const (
	wearReach  = 1.3  // m from paving
	teeReach   = 2.0  // m from a tee
	shoreReach = 3.5  // m from water
	lawnReach  = 1.5  // m either side of the boundary
	trackReach = 2.2  // m from the middle of the track
	fadeWidth  = 14.0 // m in which the land's colour becomes the plain's
)

const (
	trackHalfWidth = 1.15 // m
	wetShade       = 0.72 // of its colour that wet ground keeps
)

// plainColour returns what the ground fades to at the edge of the field: the plain, or the bed of the open sea.
func (l *Land) plainColour() texture.RGB {
	if l.edgeIsDrowned() {
		return l.palette.deep
	}
	return l.palette.plain()
}

// colour returns the mean colour of the ground at a point. speckle runs from -0.5 to 0.5, and differs from
// one pixel to the next.
func (p *groundPainter) colour(at geom.Vec2, speckle float64) texture.RGB {
	c := p.covering(at, speckle)
	return c.colour()
}

// covering lays one influence over another, from the broadest to the most local.
func (p *groundPainter) covering(at geom.Vec2, speckle float64) covering {
	inland := min(at.X-p.bounds.Min.X, p.bounds.Max.X-at.X, at.Z-p.bounds.Min.Z, p.bounds.Max.Z-at.Z)
	here, step := p.broad.SamplerAt(at), texture.Step
	broad, patchy, fine := here.Read(p.broad), here.Read(p.patchy), here.Read(p.fine)
	fine += p.speckled * speckle
	ragged := 0.6*patchy + 0.5*fine

	lawn := p.lawn[0].Mix(p.lawn[1], 0.5+0.3*broad+0.2*patchy+0.2*fine)
	wild := p.wild[0].Mix(p.wild[1], 0.45+0.42*broad+0.24*patchy+0.2*fine)
	c := newCovering(lawn.Mix(wild, step(-0.4, 0.6, here.Read(p.fromBoundary))))

	if !p.sandy {
		tended := 1 - 0.7*step(-lawnReach, 0, here.Read(p.fromBoundary))
		c.stain(p.lush.Mix(p.litter, 0.4).Scale(0.85), 0.6*tended*rankness(patchy, fine))
		c.stain(p.dry.Scale(0.75), 0.35*tended*step(-0.1, -0.9, patchy+0.4*broad))
	}

	hollow := here.Read(p.hollow) + 0.03*ragged
	c.stain(p.dry, 0.42*step(-0.02, -0.25, hollow))
	c.stain(p.lush, p.damp*step(0.02, 0.25, hollow))
	p.highGround(&c, here, ragged, fine)
	p.moisten(&c, here, ragged, fine)
	c.stain(p.litter, here.Read(p.shade)*(0.8+0.2*fine))
	p.stony(&c, here, ragged, fine)
	drowned := p.sea != nil && here.Read(p.height) < p.sea.Level
	if !drowned {
		p.trodden(&c, here, patchy, fine)
	}
	p.shores(&c, here, ragged, fine)
	if p.sea != nil {
		p.coast(&c, here, ragged, fine)
	}
	p.snowed(&c, at, here, ragged)
	// Land on the other side of the shore from what lies beyond the edge keeps its colour.
	if inland < fadeWidth && (drowned == p.drowned || inland <= 0) {
		for k := range c {
			c[k].colour = p.beyond().Mix(c[k].colour, step(0.5, fadeWidth, inland))
		}
	}
	return c
}

// rankness returns how long and dark the grass is, from 0 on mown lawn to 1 in the middle of a drift.
func rankness(patchy, fine float64) float64 { return texture.Step(0.05, 0.65, patchy+0.25*fine) }

// beyond returns the colour past the edge of the land.
func (p *groundPainter) beyond() texture.RGB {
	if p.drowned {
		return p.deep
	}
	return p.plain()
}

// trodden adds the wear beside paving and round tees, and the track that leads to the gate.
func (p *groundPainter) trodden(c *covering, here raster.Sampler, patchy, fine float64) {
	const widest = wearReach - 3*frayWidth
	step := texture.Step
	if paving := here.Read(p.fromPaving); paving < wearReach {
		busy := step(teeReach, 0.6, here.Read(p.fromTee))
		width := min(p.verge*(1.25-1.3*patchy+0.5*fine)+0.42*busy, widest)
		// Players walk on the greens, so they wear less of the ground beside those.
		inside := max(width-here.Read(p.fromWay), 1.2*width-0.38-paving)
		c.stain(p.worn.Mix(p.dry, 0.3), 0.55*step(-0.65, 0.1, inside)*step(wearReach, widest, paving))
		c.lay(earthCoat, p.worn.Scale(0.88+0.1*fine), inside)
		for k := range earthCoat + 1 {
			c[k].colour = c[k].colour.Scale(1 - 0.18*step(0.3, 0, paving))
		}
	}
	if track := here.Read(p.fromTrack); track < trackReach {
		c.stain(p.worn, 0.3*step(trackReach, trackHalfWidth, track))
		gravel := p.track.Mix(p.worn, 0.7*step(0.5, trackHalfWidth, track)).Scale(0.93 + 0.07*fine)
		c.lay(earthCoat, gravel, trackHalfWidth-track+0.2*patchy+0.12*fine)
	}
}

package land

import (
	"image"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/noise"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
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

// A groundPainter holds, on one grid, all that decides the colour of the ground in a map.
type groundPainter struct {
	*groundPalette
	groundMap
	frozen   bool      // ponds are ice
	bounds   geom.Rect // of the land
	sea      *site.Sea
	drowned  bool // the land's edge is under the sea
	upland   upland
	speckled float64 // less where the pixels are large enough to show
	// Distances in metres, which stop at their reach. Those from the boundary and from the shore are
	// negative inside. Paving includes the greens, and ways do not.
	fromPaving, fromWay, fromTee, fromBoundary, fromShore, fromTrack *kit.ScalarField
	depth                                                            *kit.ScalarField // m under the nearest pond's level
	fromStream                                                       *kit.ScalarField // m from running water, negative within it
	talus, gorge                                                     *kit.ScalarField // from 0 to 1: how much it is the foot of a cliff, and the floor between two
	height, slope                                                    *kit.ScalarField
	hollow                                                           *kit.ScalarField // m below the ground round about
	shade                                                            *kit.ScalarField // from 0 in the open to 1 under a plant
	broad, patchy, fine                                              *kit.ScalarField // noise, from about -1 to 1
}

// paint returns the colours of the painter's map.
func (p *groundPainter) paint() *image.NRGBA {
	side, pixels := p.area.Size().X, float64(p.pixels)
	return texture.Paint(p.pixels, p.pixels, func(u, v float64) texture.RGB {
		return p.colour(p.area.Min.Add(geom.Vec2{X: u * side, Z: v * side}), texture.Hash(27, int(u*pixels), int(v*pixels))-0.5)
	})
}

func (l *Land) newGroundPainter(g groundMap) *groundPainter {
	side, pixels := g.area.Size().X, float64(g.pixels)
	blank := func(value float32) *kit.ScalarField { return kit.NewScalarField(g.area, 2*side/pixels, value) }
	p := &groundPainter{
		groundPalette: l.palette, groundMap: g, frozen: l.Theme.Water.Frozen, bounds: l.Bounds, speckled: min(0.06*pixels/side, 1),
		fromPaving: blank(wearReach), fromWay: blank(wearReach), fromTee: blank(teeReach), fromBoundary: blank(lawnReach),
		fromShore: blank(shoreReach), fromTrack: blank(trackReach), depth: blank(-1), height: blank(0), slope: blank(0), hollow: blank(0),
		sea: l.Course.Sea, drowned: l.edgeIsDrowned(), upland: l.upland(), fromStream: blank(bankReach), talus: blank(0), gorge: blank(0),
		shade: blank(0), broad: blank(0), patchy: blank(0), fine: blank(0),
	}
	p.sampleLand(l)
	p.sampleCliffs(l)
	p.sampleStreams(l)
	p.samplePaving(l)
	p.sampleWater(l)
	p.sampleShade(l)
	return p
}

func (p *groundPainter) sampleLand(l *Land) {
	const around = 3.0 // m, the radius within which a hollow is judged
	ground := l.Course.Ground
	// The lie of the land changes slowly, so it is judged on a coarser grid.
	lie := kit.NewScalarField(p.hollow.Bounds(), max(0.75, 2*p.hollow.Cell), 0)
	lie.Each(p.bounds, func(at geom.Vec2, value *float32) {
		sum := 0.0
		for _, d := range [...]geom.Vec2{{X: around}, {X: -around}, {Z: around}, {Z: -around}} {
			sum += ground.At(at.Add(d))
		}
		*value = float32(sum/4 - ground.At(at))
	})
	p.hollow.Each(p.bounds, func(at geom.Vec2, value *float32) { *value = float32(lie.SamplerAt(at).Read(lie)) })
	p.height.Each(p.bounds, func(at geom.Vec2, value *float32) { *value = float32(ground.At(at)) })
	p.slope.Each(p.bounds, func(at geom.Vec2, value *float32) { *value = float32(ground.Slope(at).Len()) })

	row := make([]float64, p.broad.Cols)
	for i, n := range []struct {
		into    *kit.ScalarField
		size    float64 // m
		octaves int
	}{{p.broad, 16, 2}, {p.patchy, 3.2, 2}, {p.fine, 0.7, 2}} {
		if n.size < 2*n.into.Cell {
			continue // it would only alias
		}
		source := noise.NewFractal(rng.Derive(uint64(l.Course.Seed), "ground colour", i), n.octaves, 0.6)
		for r := range n.into.Rows {
			source.Row(row, n.into.Min.X/n.size, n.into.Cell/n.size, n.into.Point(0, r).Z/n.size)
			for col, value := range row {
				n.into.Heights[r*n.into.Cols+col] = float32(1.6 * value)
			}
		}
	}
}

func (p *groundPainter) samplePaving(l *Land) {
	c := l.Course
	for f := range l.Terrain.Features.All(site.Taken) {
		if f.Pads != nil && f.Use == site.Paved {
			p.fromWay.AddPolygon(f.Outline, wearReach)
		} else if f.Pads != nil {
			p.fromPaving.AddPolygon(f.Outline, wearReach)
		}
	}
	for i, from := range p.fromWay.Heights {
		p.fromPaving.Heights[i] = min(p.fromPaving.Heights[i], from)
	}
	for _, h := range c.Holes {
		p.fromTee.AddSegment(geom.Segment{A: h.Tee.Plan(), B: h.Tee.Plan()}, teeReach)
	}
	p.fromBoundary.AddOutline(c.Site.Boundary, lawnReach)
	p.fromBoundary.EachInside(c.Site.Boundary, func(value *float32) { *value = -*value })

	const step, sway, wavelength = 1.5, 0.45, 26.0 // m
	gate, out := c.Gate.Position.Plan(), c.Gate.Inward.Unit().Scale(-1)
	for along, last := 0.0, gate.Sub(out); out.Len() > 0 && p.bounds.Contains(last); along += step {
		aside := sway * texture.Step(0, 8, along) * math.Sin(2*math.Pi*along/wavelength)
		next := gate.Add(out.Scale(along)).Add(out.Left().Scale(aside))
		if along > 0 && c.Site.Boundary.Contains(next) {
			break // it would run on into another arm of the site
		}
		p.fromTrack.AddSegment(geom.Segment{A: last, B: next}, trackReach)
		last = next
	}
}

func (p *groundPainter) sampleWater(l *Land) {
	for _, pond := range l.Course.Ponds {
		p.fromShore.AddOutline(pond.Shore, shoreReach)
	}
	for _, pond := range l.Course.Ponds {
		p.fromShore.EachInside(pond.Shore, func(value *float32) { *value = -max(*value, -*value) })
		p.depth.Each(geom.Bounds(pond.Shore...), func(at geom.Vec2, value *float32) {
			if p.fromShore.SamplerAt(at).Read(p.fromShore) < 0 && *value <= 0 && pond.Shore.Contains(at) {
				*value = float32(pond.Level - l.Course.Ground.At(at))
			}
		})
	}
}

func (p *groundPainter) sampleShade(l *Land) {
	darken := func(foot geom.Vec3, radius, amount float64) {
		p.shade.Each(geom.Bounds(foot.Plan()).Grow(radius), func(at geom.Vec2, value *float32) {
			*value += (1 - *value) * float32(amount*texture.Step(radius, 0.25*radius, at.Dist(foot.Plan())))
		})
	}
	for _, plant := range l.Course.Plants {
		switch plant.Layer {
		case theme.Trees:
			darken(plant.Position, 1.15*plant.Radius, 0.6)
		case theme.Shrubs:
			darken(plant.Position, 1.5*plant.Radius, 0.9)
		default:
			darken(plant.Position, 1.7*plant.Radius, 0.42)
		}
	}
	for _, p := range l.Course.Props {
		if p.Kind == prop.Rock {
			darken(p.Position, 1.6*p.Radius, 0.9)
		}
	}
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
func (p *groundPainter) trodden(c *covering, here kit.Sampler, patchy, fine float64) {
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

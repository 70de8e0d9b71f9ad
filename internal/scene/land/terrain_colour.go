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

// A groundPalette is a theme's ground colours in linear light.
type groundPalette struct {
	lawn, wild                                        [2]texture.RGB
	lush, dry, worn, litter, steep, shore, track, bed texture.RGB
	sand, gravel, deep, snow                          texture.RGB
	damp, beach, verge                                float64
}

func newGroundPalette(t *theme.Theme) *groundPalette {
	g, l := t.Ground, func(c theme.Colour) texture.RGB { return texture.Linear(c) }
	rock := l(t.Rocks.Dark).Mix(l(t.Rocks.Light), 0.4)
	return &groundPalette{
		sand: l(g.Shore).Mix(l(t.Built.Sand), 0.6), gravel: rock.Mix(l(g.Shore), 0.5), snow: kit.SnowColour(),
		deep: l(t.Water.Bed).Mix(l(t.Water.Colour), 0.6).Scale(0.45),
		lawn: [2]texture.RGB{l(g.Lawn[0]), l(g.Lawn[1])}, wild: [2]texture.RGB{l(g.Wild[0]), l(g.Wild[1])},
		lush: l(g.Lush), dry: l(g.Dry), worn: l(g.Worn), litter: l(g.Litter), steep: rock.Mix(l(g.Steep), 0.3),
		shore: l(g.Shore), track: l(g.Track), bed: l(t.Water.Bed), damp: g.Damp, beach: g.Beach, verge: g.Verge,
	}
}

// plain returns the colour of the level land beyond the terrain.
func (p *groundPalette) plain() texture.RGB { return p.wild[0].Mix(p.wild[1], 0.45) }

// plainColour returns what the ground fades to at the edge of the field: the plain, or the bed of the open sea.
func (l *Land) plainColour() texture.RGB {
	p := newGroundPalette(l.Theme)
	if l.edgeIsDrowned() {
		return p.deep
	}
	return p.plain()
}

// A groundPainter holds, on one grid, all that decides the colour of the ground in a map.
type groundPainter struct {
	*groundPalette
	bounds   geom.Rect // of the land
	sea      *site.Sea
	drowned  bool // the land's edge is under the sea
	upland   upland
	speckled float64 // less where the pixels are large enough to show
	// Distances in metres, which stop at their reach. Those from the boundary and from the shore are
	// negative inside.
	fromPaving, fromTee, fromBoundary, fromShore, fromTrack *kit.ScalarField
	depth                                                   *kit.ScalarField // m under the nearest pond's level
	fromStream                                              *kit.ScalarField // m from running water, negative within it
	talus, gorge                                            *kit.ScalarField // from 0 to 1: how much it is the foot of a cliff, and the floor between two
	height, slope                                           *kit.ScalarField
	hollow                                                  *kit.ScalarField // m below the ground round about
	shade                                                   *kit.ScalarField // from 0 in the open to 1 under a plant
	broad, patchy, fine                                     *kit.ScalarField // noise, from about -1 to 1
}

// paintGround returns the colours of one map.
func (l *Land) paintGround(g groundMap) *image.NRGBA {
	p, side, pixels := l.newGroundPainter(g), g.area.Size().X, float64(g.pixels)
	return texture.Paint(g.pixels, g.pixels, func(u, v float64) texture.RGB {
		return p.colour(g.area.Min.Add(geom.Vec2{X: u * side, Z: v * side}), texture.Hash(27, int(u*pixels), int(v*pixels))-0.5)
	})
}

func (l *Land) newGroundPainter(g groundMap) *groundPainter {
	side, pixels := g.area.Size().X, float64(g.pixels)
	blank := func(value float32) *kit.ScalarField { return kit.NewScalarField(g.area, 2*side/pixels, value) }
	p := &groundPainter{
		groundPalette: newGroundPalette(l.Theme), bounds: l.Bounds, speckled: min(0.06*pixels/side, 1),
		fromPaving: blank(wearReach), fromTee: blank(teeReach), fromBoundary: blank(lawnReach),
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
	for _, f := range l.Terrain.Footprints {
		p.fromPaving.AddPolygon(f, wearReach)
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

// colour lays one influence over another, from the broadest to the most local. speckle runs from
// -0.5 to 0.5, and differs from one pixel to the next.
func (p *groundPainter) colour(at geom.Vec2, speckle float64) texture.RGB {
	inland := min(at.X-p.bounds.Min.X, p.bounds.Max.X-at.X, at.Z-p.bounds.Min.Z, p.bounds.Max.Z-at.Z)
	if inland <= 0 {
		return p.beyond()
	}
	here, step := p.broad.SamplerAt(at), texture.Step
	broad, patchy, fine := here.Read(p.broad), here.Read(p.patchy), here.Read(p.fine)
	fine += p.speckled * speckle
	ragged := 0.6*patchy + 0.5*fine

	lawn := p.lawn[0].Mix(p.lawn[1], 0.5+0.3*broad+0.2*patchy+0.2*fine)
	wild := p.wild[0].Mix(p.wild[1], 0.45+0.42*broad+0.24*patchy+0.2*fine)
	c := lawn.Mix(wild, step(-0.4, 0.6, here.Read(p.fromBoundary)))

	hollow := here.Read(p.hollow) + 0.03*ragged
	c = c.Mix(p.dry, 0.42*step(-0.02, -0.25, hollow))
	c = c.Mix(p.lush, p.damp*step(0.02, 0.25, hollow))
	c = p.highGround(c, at, here, ragged, fine)
	c = p.streamside(c, at, here, ragged)

	shore := here.Read(p.fromShore)
	if shore < shoreReach {
		c = c.Mix(p.lush, 0.8*step(shoreReach, 0.8, shore+0.25*ragged*(shoreReach-shore)))
	}
	if shade := here.Read(p.shade); shade > 0 {
		c = c.Mix(p.litter, shade*(0.8+0.2*fine))
	}
	c = p.stony(c, at, here, ragged, fine)
	drowned := p.sea != nil && here.Read(p.height) < p.sea.Level
	if p.sea != nil {
		c = p.coast(c, here, ragged, fine)
	}
	if !drowned {
		c = p.trodden(c, here, ragged, fine)
	}
	if shore < 2 {
		c = c.Mix(p.shore, step(p.beach+0.16, p.beach-0.06, shore+(0.1+0.45*p.beach)*ragged))
		c = c.Scale(1 - 0.28*step(0.14, 0.02, shore)) // wet
		c = c.Mix(p.bed, step(-0.08, 0.5, here.Read(p.depth))*step(0, -0.4, shore))
	}
	if drowned != p.drowned {
		return c // it is on the other side of the shore from what lies beyond the edge
	}
	return p.beyond().Mix(c, step(0.5, fadeWidth, inland))
}

// beyond returns the colour past the edge of the land.
func (p *groundPainter) beyond() texture.RGB {
	if p.drowned {
		return p.deep
	}
	return p.plain()
}

// trodden adds the wear beside paving and round tees, and the track that leads to the gate.
func (p *groundPainter) trodden(c texture.RGB, here kit.Sampler, ragged, fine float64) texture.RGB {
	step := texture.Step
	if paving := here.Read(p.fromPaving); paving < wearReach {
		busy := step(teeReach, 0.6, here.Read(p.fromTee))
		width := min(p.verge*(1+0.6*ragged)+0.45*busy, wearReach)
		c = c.Mix(p.worn, min(1.25*p.verge+0.4*busy, 0.9)*step(max(width, 0.1), max(width-0.3, 0.05), paving))
		c = c.Scale(1 - 0.25*step(0.25, 0, paving))
	}
	if track := here.Read(p.fromTrack); track < trackReach {
		c = c.Mix(p.worn, 0.45*step(trackReach, 1.1, track))
		gravel := p.track.Scale(0.95 + 0.09*fine - 0.12*step(0.4, 0, track))
		c = c.Mix(gravel, step(1.3, 1.05, track+0.13*ragged))
	}
	return c
}

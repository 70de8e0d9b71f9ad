package land

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/noise"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/raster"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	hollowReach = 3.0  // m, the radius within which a hollow is judged
	lieCell     = 0.75 // m, the least cell of the grid on which it is
)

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
	fromPaving, fromWay, fromTee, fromBoundary, fromShore, fromTrack *raster.Field
	depth                                                            *raster.Field // m under the nearest pond's level
	fromStream                                                       *raster.Field // m from running water, negative within it
	talus, gorge                                                     *raster.Field // from 0 to 1: how much it is the foot of a cliff, and the floor between two
	height, slope                                                    *raster.Field
	hollow                                                           *raster.Field // m below the ground round about
	shade                                                            *raster.Field // from 0 in the open to 1 under a plant
	broad, patchy, fine                                              *raster.Field // noise, from about -1 to 1

	changed kit.Areas // where it differs from the last scene's
}

// pixel returns the colour at a place in the painter's map.
func (p *groundPainter) pixel(u, v float64) texture.RGB {
	side, pixels := p.area.Size().X, float64(p.pixels)
	return p.colour(p.area.Min.Add(geom.Vec2{X: u * side, Z: v * side}), texture.Hash(27, int(u*pixels), int(v*pixels))-0.5)
}

// pixelsOver returns the pixels of the map that an area touches.
func (g groundMap) pixelsOver(area geom.Rect) image.Rectangle {
	perMetre := float64(g.pixels) / g.area.Size().X
	from, to := area.Min.Sub(g.area.Min).Scale(perMetre), area.Max.Sub(g.area.Min).Scale(perMetre)
	return image.Rect(int(from.X), int(from.Z), int(to.X)+1, int(to.Z)+1)
}

// renewPainter returns the painter of one of the maps.
func (l *Land) renewPainter(name string, g groundMap) *groundPainter {
	return kit.Renew(l.Builder, key{kind: name}, func(last *groundPainter) *groundPainter {
		if last == nil || last.groundMap != g {
			p := l.newGroundPainter(g, nil)
			p.changed = kit.Areas{l.Bounds}
			return p
		}
		return l.newGroundPainter(g, last)
	})
}

// repainted returns where the ground's covering differs from the last scene's.
func (l *Land) repainted() kit.Areas {
	// Most parts wait for this, so the two maps are sampled at once.
	parallel.Do(func() { l.near() }, func() { l.far() })
	near := l.near()
	// The far map counts only outside the near one.
	return slices.Concat(near.changed, slices.DeleteFunc(slices.Clone(l.far().changed), func(area geom.Rect) bool {
		return near.area.Contains(area.Min) && near.area.Contains(area.Max)
	}))
}

// A painterField is one of a painter's fields, with the value that it starts from, and what it is made of.
type painterField struct {
	field **raster.Field
	blank float32
	reads kit.Layer
	reach float64 // m from a sample within which it reads those layers
}

func (p *groundPainter) fields(groundCell float64) []painterField {
	const land = kit.Ground | kit.Built
	slopeReach, coarse := 2*groundCell, 2*coarseCell(2*p.area.Size().X/float64(p.pixels), lieCell)
	return []painterField{
		{&p.fromPaving, wearReach, kit.Built, wearReach}, {&p.fromWay, wearReach, kit.Built, wearReach}, {&p.fromTee, teeReach, kit.Built, teeReach},
		{&p.fromShore, shoreReach, kit.Built, shoreReach}, {&p.fromStream, bankReach, kit.Built, bankReach}, {&p.depth, -1, land, shoreReach},
		{&p.height, 0, kit.Ground, 0}, {&p.slope, 0, land, slopeReach}, {&p.hollow, 0, kit.Ground, hollowReach + coarse},
		{&p.talus, 0, land, talusReach + slopeReach + 2*coarse}, {&p.gorge, 0, kit.Ground, gorgeReach + coarse}, {&p.shade, 0, kit.Shaded, 0},
		{&p.fromBoundary, lawnReach, 0, 0}, {&p.fromTrack, trackReach, 0, 0}, {&p.broad, 0, 0, 0}, {&p.patchy, 0, 0, 0}, {&p.fine, 0, 0, 0},
	}
}

// coarseCell returns that of a grid on which something that changes slowly is judged, for a field of a finer cell.
func coarseCell(fine, least float64) float64 { return max(least, 2*fine) }

// coarser returns an empty field that is coarser than one, with all the samples that its window needs.
func coarser(f *raster.Field, least float64) *raster.Field {
	cell := coarseCell(f.Cell, least)
	return raster.New(f.Bounds(), cell, 0).Within(f.Window().Grow(2 * cell))
}

// newGroundPainter samples the course. Given the last scene's painter of the same map, it samples each field
// only in the window that the changes reach.
func (l *Land) newGroundPainter(g groundMap, last *groundPainter) *groundPainter {
	side, pixels := g.area.Size().X, float64(g.pixels)
	p := &groundPainter{
		groundPalette: l.palette, groundMap: g, frozen: l.Theme.Water.Frozen, bounds: l.Bounds, speckled: min(0.06*pixels/side, 1),
		sea: l.Course.Sea, drowned: l.edgeIsDrowned(), upland: l.upland(),
	}
	cell, fields := 2*side/pixels, p.fields(l.Course.Ground.Cell)
	var was []painterField
	if last != nil {
		was = last.fields(l.Course.Ground.Cell)
	}
	for i, f := range fields {
		if last == nil {
			*f.field = raster.New(g.area, cell, f.blank)
		} else {
			*f.field = (*was[i].field).Cleared(l.Changes(f.reads).Grow(f.reach+2*cell), f.blank)
		}
	}
	if last == nil {
		p.sampleNoise(l)
		p.sampleBoundary(l)
	}
	p.sampleLand(l)
	p.sampleCliffs(l)
	p.sampleStreams(l)
	p.samplePaving(l)
	p.sampleWater(l)
	p.sampleShade(l)
	for i, f := range was {
		p.changed = append(p.changed, kit.Differences(&(*f.field).Field, &(*fields[i].field).Field)...)
	}
	return p
}

func (p *groundPainter) sampleLand(l *Land) {
	const around = hollowReach
	ground := l.Course.Ground
	// The lie of the land changes slowly, so it is judged on a coarser grid.
	lie := coarser(p.hollow, lieCell)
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
}

func (p *groundPainter) sampleNoise(l *Land) {
	row := make([]float64, p.broad.Cols)
	for i, n := range []struct {
		into    *raster.Field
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
	p.fromPaving.LowerTo(p.fromWay)
	for _, h := range c.Holes {
		p.fromTee.AddSegment(geom.Segment{A: h.Tee.Plan(), B: h.Tee.Plan()}, teeReach)
	}
}

// sampleBoundary finds the edge of the site, and the track that leads to its gate.
func (p *groundPainter) sampleBoundary(l *Land) {
	c := l.Course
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
	type spot struct {
		at             geom.Vec2
		radius, amount float64
	}
	var spots []spot
	darken := func(foot geom.Vec3, radius, amount float64) {
		if geom.Bounds(foot.Plan()).Grow(radius).Overlaps(p.shade.Window()) {
			spots = append(spots, spot{foot.Plan(), radius, amount})
		}
	}
	for _, plant := range l.Course.Plants {
		switch plant.Layer {
		case theme.Trees:
			darken(plant.Position, 1.15*plant.Radius, 0.6)
		case theme.Shrubs:
			darken(plant.Position, 1.5*plant.Radius, 0.9)
		default:
			darken(plant.Position, kit.WidestShade*plant.Radius, 0.42)
		}
	}
	for _, p := range l.Course.Props {
		if p.Kind == prop.Rock {
			darken(p.Position, 1.6*p.Radius, 0.9)
		}
	}
	// Rounding depends on the order, which mustn't be that of the lists.
	slices.SortFunc(spots, func(a, b spot) int { return cmp.Or(kit.ComparePlaces(a.at, b.at), cmp.Compare(a.radius, b.radius)) })
	for _, s := range spots {
		p.shade.Each(geom.Bounds(s.at).Grow(s.radius), func(at geom.Vec2, value *float32) {
			*value += (1 - *value) * float32(s.amount*texture.Step(s.radius, 0.25*s.radius, at.Dist(s.at)))
		})
	}
}

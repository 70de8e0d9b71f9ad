package grading

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/gen/water"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

const (
	underBridge = 0.3  // m from a walkway down to the water, at least
	abutment    = 0.35 // m of bridge beyond the shore
)

// The waterworks are the ponds and streams of a grading. They are planned before the earthworks,
// which must leave room for the bridges, and carved after them, so that their banks are not cut away.
type waterworks struct {
	*grader
	built   *site.Features
	land    *terrain.Field // near the water, as the earthworks would cut it
	plan    water.Plan
	ponds   []pond
	reaches []*reach
	changed []site.Hole // by the hazards

	// In a revision:
	placed    []PondEdit      // what each of the stakeout's ponds was asked for as
	riverside []site.Landmark // the mills that are to be stood again
	added     *waterworks     // of what is newly built, which alone limits the levels that are kept
	dyked     bool            // the water that it keeps stays up behind walls, since to lower that would reach too far
}

// planWater chooses the ponds and the streams, and bridges the walkways that cross them.
func (g *grader) planWater(ctx context.Context) (*waterworks, error) {
	w, o := &waterworks{grader: g, built: g.features()}, g.options
	if o.Ponds+o.Brooks+len(g.stakes.Ponds)+len(g.stakes.Streams)+len(o.Hazards.Holes) == 0 {
		return w, nil
	}
	var err error
	placed := footprint.Bounds(slices.Concat(g.stakes.Ponds, water.Outlines(g.stakes.Streams, 1)))
	if w.land, err = g.landWithoutFill(ctx, w.nearHoles().Union(placed.Grow(pondRange))); err != nil {
		return nil, err
	}
	w.plan = water.Plan{Land: w.land, Sea: g.stakes.Sea, Boundary: g.stakes.Plot.Boundary, Seed: o.Seed, Streams: slices.Clone(g.stakes.Streams)}
	var paths []geom.Polygon
	w.plan.Dry, paths = dryAreas(w.built)
	w.plan.Dry = append(w.plan.Dry, g.stakes.Retained.Ground()...)
	w.plan.Dry = append(w.plan.Dry, footprint.Moved(o.Spared, g.stakes.Plot.Frame().LayoutToWorld())...)
	if err := w.placePonds(); err != nil {
		return nil, err
	}
	if err := w.findPonds(ctx); err != nil {
		return nil, err
	}
	if err := w.planStreams(ctx, paths); err != nil {
		return nil, err
	}
	if err := w.planHazards(ctx); err != nil {
		return nil, err
	}
	wet := lists.Map(w.ponds, func(p pond) geom.Polygon { return site.RoundOutline(p.Shore) })
	g.bridge(append(wet, water.Outlines(lists.Map(w.reaches, func(r *reach) site.Stream { return r.Stream }), water.Swell)...))
	return w, nil
}

// beforeBrooks returns the grader without the brooks that a revision keeps. They were found among the
// knolls, which must not now give way to them.
func (g *grader) beforeBrooks() *grader {
	before := *g
	if g.stakes.Landform == formation.Rolling {
		before.stakes.Streams = slices.DeleteFunc(slices.Clone(g.stakes.Streams), site.Stream.Found)
	}
	return &before
}

// landWithoutFill returns part of the ground as the works would cut it. Water that this holds is
// held whatever becomes of the fill, some of which gives way to bridges.
func (g *grader) landWithoutFill(ctx context.Context, area geom.Rect) (*terrain.Field, error) {
	land, works := g.Ground.Crop(area), g.earthworks()
	for i := range works.Pads {
		works.Pads[i].Floor = math.Inf(-1)
	}
	_, err := land.Grade(ctx, works)
	return land, err
}

// dryAreas returns all that found water keeps away from, and the paths that it may pass under.
func dryAreas(features *site.Features) (dry, paths []geom.Polygon) {
	for f := range features.All(site.Taken) {
		if f.Bridgeable {
			paths = append(paths, f.Outline)
		} else if f.Kind != site.ObstacleKind { // which stands on its hole, and needs no ground of its own
			dry = append(dry, f.Outline)
		}
	}
	return dry, paths
}

// ceiling returns the highest level of water within an outline.
func (w *waterworks) ceiling(outline geom.Polygon) float64 {
	level, _ := w.limit(outline)
	return level
}

// limit returns the highest level at which water within an outline passes under the walkways, and
// leaves room for a bank between it and all else that is built. It also names what sets that level.
func (w *waterworks) limit(outline geom.Polygon) (level float64, cause string) {
	const reach, crest, freeboard = 3.0, 0.6, 0.1 // m; beyond its crest a bank may fall at 1:1
	level, cause = w.lowestWayOver(outline)-underBridge, "a walkway"
	for f := range w.built.Near(geom.Bounds(outline...).Grow(reach), site.Taken) {
		for _, pad := range f.Pads {
			if most := pad.Ceiling - freeboard; most < level {
				if most += max(pad.Outline.Gap(outline)-pad.Margin-crest, 0); most < level {
					level, cause = most, f.Name
				}
			}
		}
	}
	return level, cause
}

// lowestWayOver returns the height of the lowest walking surface over some water or at its edge.
func (w *waterworks) lowestWayOver(shore geom.Polygon) float64 {
	const edge = 0.2 // m
	lowest, bounds := math.Inf(1), geom.Bounds(shore...).Grow(edge)
	for _, way := range slices.Concat(w.Walkways, w.Bypasses) {
		for i := range len(way.Points) - 1 {
			if quad := way.Quad(i); geom.Bounds(quad...).Overlaps(bounds) && quad.Gap(shore) < edge {
				lowest = min(lowest, way.Points[i].Y, way.Points[i+1].Y)
			}
		}
	}
	return lowest
}

// bridge makes a bridge of each part of a walkway that passes over water.
func (g *grader) bridge(shores []geom.Polygon) {
	g.Walkways = lists.Map(g.Walkways, func(w site.Walkway) site.Walkway {
		bounds := geom.Bounds(w.Outline()...).Grow(abutment)
		near := slices.DeleteFunc(slices.Clone(shores), func(shore geom.Polygon) bool { return !geom.Bounds(shore...).Overlaps(bounds) })
		return walkway.Bridged(w, func(quad geom.Polygon) bool {
			return slices.ContainsFunc(near, func(shore geom.Polygon) bool { return quad.Gap(shore) < abutment })
		})
	})
}

// dug returns the ponds that the earthworks dig.
func (w *waterworks) dug() (ponds []terrain.Pond) {
	for _, p := range w.ponds {
		if !p.banked {
			ponds = append(ponds, p.Pond)
		}
	}
	return ponds
}

// carve gives the streams their levels on the graded ground, and shapes their beds and those of the banked ponds.
func (w *waterworks) carve(ctx context.Context) error {
	if len(w.dug()) == len(w.ponds) && len(w.reaches) == 0 {
		return w.checkPondsHeld()
	}
	if err := w.settle(); err != nil {
		return err
	}
	for _, p := range w.ponds {
		if p.banked {
			w.Ponds = append(w.Ponds, site.Pond{Shore: site.RoundOutline(water.Evenly(p.Shore)), Level: site.Round(p.Level)})
		}
	}
	err := w.Ground.Carve(ctx, w.toCarve(w.earthworks().Pads))
	w.breachWalls(func(geom.Vec2) bool { return true })
	return cmp.Or(err, w.checkPondsHeld())
}

// toCarve returns the finished water, and what its banks must spare.
func (w *waterworks) toCarve(pads []terrain.Pad) terrain.Waterworks {
	earthworks := w.earthworksWithin()
	works := terrain.Waterworks{
		Streams: lists.Map(w.Streams, func(s site.Stream) terrain.Stream { return terrain.Stream{Points: s.Points, Widths: s.Widths} }),
		Ponds:   lists.Map(w.Ponds, func(p site.Pond) terrain.Pond { return terrain.Pond{Shore: p.Shore, Level: p.Level} }),
		Pads:    pads, KeepClear: earthworks.KeepClear,
	}
	if w.options.Surveyed {
		works.Within = earthworks.Within // the land beyond is someone else's
	}
	if w.stakes.Sea != nil {
		works.Sea = &w.stakes.Sea.Level
	}
	return works
}

// breachWalls takes out the stretches of retaining wall that stand in water, where that was carved.
func (w *waterworks) breachWalls(carved func(geom.Vec2) bool) {
	wet := (&site.Course{Streams: w.Streams, Ponds: w.Ponds}).Waters()
	w.Walls = breached(w.Walls, func(wall site.Wall, i int) bool {
		at, margin := wall.Top[i].Plan(), wall.Thickness/4
		return wet.Dist(at, site.Water, margin) < margin && carved(at)
	})
}

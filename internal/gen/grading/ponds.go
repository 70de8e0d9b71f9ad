package grading

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

const (
	pondClearance = 0.8  // m from the water to anything built that it may not pass under
	underBridge   = 0.25 // m from a walkway down to the water, at least
	pondRange     = 9.0  // m beyond the holes' bounding box in which ponds are sought
	pondShare     = 0.03 // of the ground within that range, which the first pond should cover
	leastPondAim  = 14   // m²
	mostPondAim   = 90   // m²
)

// choosePonds returns the ponds to dig, and bridges the walkways that cross them.
func (g *grader) choosePonds(ctx context.Context) ([]terrain.Pond, error) {
	placed, features := g.stakes.Ponds, g.features()
	if err := g.checkPlacedPonds(features); err != nil || g.options.Ponds+len(placed)+len(g.stakes.Streams) == 0 {
		return nil, err
	}
	near := footprint.Bounds(features.Outlines(site.Played)).Grow(pondRange)
	land, err := g.landWithoutFill(ctx, near.Union(footprint.Bounds(placed).Grow(pondRange)))
	if err != nil {
		return nil, err
	}
	size, running := g.stakes.Size, (&site.Course{Streams: g.stakes.Streams}).Features().Outlines(site.Water)
	ponds, err := land.Crop(near).FindPonds(ctx, terrain.PondSearch{
		Count: g.options.Ponds, Within: g.stakes.Plot.Boundary, Avoid: slices.Concat(dryAreas(features), placed, running),
		Area:      min(max(pondShare*min(near.Size().X, size[0])*min(near.Size().Z, size[1]), leastPondAim), mostPondAim),
		Clearance: pondClearance, Seed: rng.Derive(g.options.Seed, "ponds"),
	})
	if err != nil {
		return nil, err
	}
	g.Found, ponds = len(ponds), append(ponds, lists.Map(placed, land.PondIn)...)
	for i := range ponds {
		ponds[i].Level = min(ponds[i].Level, g.lowestWayOver(ponds[i].Shore)-underBridge)
	}
	g.bridge(append(running, lists.Map(ponds, func(p terrain.Pond) geom.Polygon { return site.RoundOutline(p.Shore) })...))
	return ponds, nil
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

// dryAreas returns all that a found pond keeps away from.
func dryAreas(features *site.Features) (areas []geom.Polygon) {
	for f := range features.All(site.Taken) {
		// An obstacle stands on its hole, and needs no ground of its own.
		if !f.Bridgeable && f.Kind != site.ObstacleKind {
			areas = append(areas, f.Outline)
		}
	}
	return areas
}

// lowestWayOver returns the height of the lowest walking surface over a pond or at its edge.
func (g *grader) lowestWayOver(shore geom.Polygon) float64 {
	const edge = 0.2 // m
	lowest, bounds := math.Inf(1), geom.Bounds(shore...).Grow(edge)
	for _, w := range slices.Concat(g.Walkways, g.Bypasses) {
		for i := range len(w.Points) - 1 {
			if quad := w.Quad(i); geom.Bounds(quad...).Overlaps(bounds) && quad.Gap(shore) < edge {
				lowest = min(lowest, w.Points[i].Y, w.Points[i+1].Y)
			}
		}
	}
	return lowest
}

// bridge makes a bridge of each part of a walkway that passes over water.
func (g *grader) bridge(shores []geom.Polygon) {
	const abutment = 0.35 // m of bridge beyond the shore
	g.Walkways = lists.Map(g.Walkways, func(w site.Walkway) site.Walkway {
		bounds := geom.Bounds(w.Outline()...).Grow(abutment)
		near := slices.DeleteFunc(slices.Clone(shores), func(shore geom.Polygon) bool { return !geom.Bounds(shore...).Overlaps(bounds) })
		return walkway.Bridged(w, func(quad geom.Polygon) bool {
			return slices.ContainsFunc(near, func(shore geom.Polygon) bool { return quad.Gap(shore) < abutment })
		})
	})
}

// checkPlacedPonds reports a pond that was placed by hand where none can be dug.
func (g *grader) checkPlacedPonds(features *site.Features) error {
	const slack = 0.01 // m
	plot := g.stakes.Plot
	for i, shore := range g.stakes.Ponds {
		if slices.ContainsFunc(shore, func(p geom.Vec2) bool { return plot.Boundary.Dist(p) > slack }) {
			return g.blamePond(i, "runs outside the site: move it in, or make it smaller")
		}
		if k := slices.IndexFunc(plot.KeepClear, func(area geom.Polygon) bool { return area.Gap(shore) == 0 }); k >= 0 {
			return g.blamePond(i, fmt.Sprintf("runs into area %d of site.keep_clear: move one of them", k+1))
		}
		for f := range features.Near(geom.Bounds(shore...), site.Played) {
			if f.Outline.Gap(shore) == 0 {
				return g.blamePond(i, fmt.Sprintf("would cover part of %s: move the pond or the hole", f.Name))
			}
		}
	}
	return nil
}

// checkPondsHeld reports a pond that was placed by hand and holds no water.
func (g *grader) checkPondsHeld() error {
	for i, shore := range g.stakes.Ponds {
		if !slices.ContainsFunc(g.Ponds, func(p site.Pond) bool { return p.Shore.Gap(shore) == 0 }) {
			return g.blamePond(i, "is too narrow to hold water: make it 1 m wide or more")
		}
	}
	return nil
}

func (g *grader) blamePond(i int, problem string) error {
	return g.options.Blame(fmt.Sprintf("pond[%d]", i), "pond %d %s", i+1, problem)
}

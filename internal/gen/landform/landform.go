// Package landform raises the natural land on and round a site.
package landform

import (
	"context"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/terrain"
)

const (
	minSurroundings = 20  // m of land on every side of the site
	maxSurroundings = 60  // m
	finestCell      = 0.2 // m
	coarsestCell    = 0.5 // m
	groundSamples   = 4e6 // beyond this many, the cells grow
	erosionCells    = 4   // a cell of the eroded grid is this many of the ground's
)

// A Land is the natural land before it has a site. It has no size, so the packer can read its slopes
// while the holes still set the size of the site.
type Land struct {
	terrain.Source // the designer's levels, as a function of the layout's coordinates
	// Surveyed is set for the designer's own land, which is used as it is.
	Surveyed bool
	Settings theme.Landform
	Seed     uint64
}

// FromNoise returns land that is made up.
func FromNoise(s theme.Landform, seed uint64) Land {
	form := terrain.Landform{
		Relief: s.Relief, FeatureSize: s.FeatureSize, Roughness: s.Roughness, Warp: s.Warp,
		Ridges: s.Ridges, Dunes: s.Dunes, Terraces: s.Terraces,
	}
	return Land{Source: form.Source(rng.Derive(seed, "form")), Settings: s, Seed: seed}
}

// A LevelFunc is a terrain.Source.
type LevelFunc func(p geom.Vec2) float64

// Eval2 returns the level at a point.
func (f LevelFunc) Eval2(x, z float64) float64 { return f(geom.Vec2{X: x, Z: z}) }

// Raise returns the natural ground of a site and its surroundings, in world space.
func (land Land) Raise(ctx context.Context, stakes layout.Stakeout) (*terrain.Field, error) {
	plot, origin := stakes.Bounds(), stakes.Plot.Frame().OriginInLayout()
	around := surroundings{site: plot, width: min(max(plot.Max.X, plot.Max.Z, minSurroundings), maxSurroundings)}
	area := plot.Grow(around.width)
	cell := groundCell(area.Size())
	natural := LevelFunc(func(p geom.Vec2) float64 { return land.Eval2(p.X+origin.X, p.Z+origin.Z) - origin.Y })
	if land.Surveyed {
		return terrain.Sample(ctx, around.levelledOut(natural), area, cell)
	}
	weathered, err := land.weather(ctx, natural, around, stakes.Gate, cell*erosionCells)
	if err != nil {
		return nil, err
	}
	return terrain.Sample(ctx, around.withWayIn(around.levelledOut(weathered), stakes.Gate), area, cell)
}

// weather raises hills behind the site, and erodes the whole.
func (land Land) weather(ctx context.Context, natural terrain.Source, around surroundings, gate site.Gate, cell float64) (terrain.Source, error) {
	hilly := around.withBackdrop(natural, land.Settings.Backdrop, gate, rng.Derive(land.Seed, "backdrop"))
	field, err := terrain.Sample(ctx, hilly, around.site.Grow(around.width), cell)
	if err != nil {
		return nil, err
	}
	if err := field.Erode(ctx, rng.Derive(land.Seed, "erosion"), land.Settings.Erosion); err != nil {
		return nil, err
	}
	return field.Smooth(), nil
}

// groundCell returns the distance between the samples of a field of a given size.
func groundCell(size geom.Vec2) float64 {
	const mostAlongASide, perMetre = 8000, 20
	cell := max(math.Sqrt(size.X*size.Z/groundSamples), max(size.X, size.Z)/mostAlongASide)
	return min(max(math.Ceil(cell*perMetre)/perMetre, finestCell), coarsestCell)
}

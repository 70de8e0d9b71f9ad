// Package landform raises the natural land on and round a site.
package landform

import (
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/formation"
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

// A Land is the natural land. Rolling land has no size, so the packer can read its slopes while the
// holes still set the size of the site. Any other form is planned for a site first, and then shaped.
type Land struct {
	terrain.Source // the designer's levels, as a function of the layout's coordinates
	// Surveyed is set for the designer's own land, which is used as it is.
	Surveyed bool
	// Coverage says what was measured of a part of such land, in the layout's coordinates.
	Coverage func(area geom.Rect) site.Survey
	// Anchor is where a grid has a level, in the same coordinates. The ground then has a sample there, so as to miss no peak.
	Anchor   *geom.Vec2
	Settings theme.Landform
	Seed     uint64

	Form    string
	Variant uint32          // of the form. It is the course's seed, so that seeds near each other differ.
	Relief  *float64        // m across the site, if the recipe gives it
	Picked  bool            // the seed chose the form, so it may give way to rolling land
	Sited   bool            // the recipe or a revision gives the site
	Kept    *formation.Plan // by a revision
	Planned *formation.Plan // nil until the land is shaped, and for rolling land

	conceded int     // how many times it has given way
	settled  bool    // a revision keeps it as it is
	banked   bool    // its stream is needed, so it loses relief before it gives way to rolling land
	plain    float64 // the level far from a shaped site
}

// FromNoise returns land that is made up.
func FromNoise(s theme.Landform, seed uint64) Land {
	form := terrain.Landform{
		Relief: s.Relief, FeatureSize: s.FeatureSize, Roughness: s.Roughness, Warp: s.Warp,
		Ridges: s.Ridges, Dunes: s.Dunes, Terraces: s.Terraces,
	}
	return Land{Source: form.Source(rng.Derive(seed, "form")), Settings: s, Seed: seed, Form: formation.Rolling}
}

// A LevelFunc is a terrain.Source.
type LevelFunc func(p geom.Vec2) float64

// Eval2 returns the level at a point.
func (f LevelFunc) Eval2(x, z float64) float64 { return f(geom.Vec2{X: x, Z: z}) }

// Raise returns the natural ground of a site and its surroundings, in world space.
func (land Land) Raise(ctx context.Context, stakes layout.Stakeout) (*terrain.Field, error) {
	plot, origin := stakes.Bounds(), stakes.Plot.Frame().OriginInLayout()
	around := surroundingsOf(plot)
	if land.Planned != nil {
		around.width = formation.Reach
	}
	area := plot.Grow(around.width)
	cell := groundCell(area.Size())
	natural := LevelFunc(func(p geom.Vec2) float64 { return land.Eval2(p.X+origin.X, p.Z+origin.Z) - origin.Y })
	if land.Anchor != nil {
		anchor := land.Anchor.Sub(origin.Plan())
		back := func(edge, at float64) float64 { return site.Round(at - cell*math.Ceil((at-edge)/cell)) }
		area.Min = geom.Vec2{X: back(area.Min.X, anchor.X), Z: back(area.Min.Z, anchor.Z)}
	}
	if land.Surveyed {
		return terrain.Sample(ctx, around.levelledOut(natural), area, cell)
	}
	if land.Planned != nil {
		const easedFrom = 0.8 // of the way out; the form has all but come down to its plain by then
		shaped := around.easedTo(natural, land.plain, easedFrom)
		if stakes.Sea == nil {
			shaped = around.withWayIn(shaped, stakes.Gate)
		}
		return terrain.Sample(ctx, shaped, area, cell)
	}
	weathered, err := land.weather(ctx, natural, around, stakes.Gate, cell*erosionCells)
	if err != nil {
		return nil, err
	}
	return terrain.Sample(ctx, around.withWayIn(around.levelledOut(weathered), stakes.Gate), area, cell)
}

// Survey returns where the ground that Raise gives has the designer's own levels, in world space. It is nil for land that is made up.
func (land Land) Survey(stakes layout.Stakeout) *site.Survey {
	if land.Coverage == nil {
		return nil
	}
	toWorld := stakes.Plot.Frame().LayoutToWorld()
	s := land.Coverage(geom.Bounds(surroundingsOf(stakes.Bounds()).unlevelled().Polygon().Moved(toWorld.Inverse())...))
	inWorld := func(outlines []geom.Polygon) []geom.Polygon {
		return slices.DeleteFunc(lists.Map(footprint.Moved(outlines, toWorld), site.RoundOutline), func(p geom.Polygon) bool { return p.Area() == 0 })
	}
	return &site.Survey{Limit: inWorld(s.Limit), Filled: inWorld(s.Filled)}
}

// Needed returns the part of the land that bears on the ground of a site.
func Needed(plot geom.Rect) geom.Rect { return plot.Grow(surroundingsOf(plot).width) }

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

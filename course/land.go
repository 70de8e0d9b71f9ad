package course

import (
	"cmp"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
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

// landSettings returns the theme's land, with the recipe's own settings laid over it.
func (j *job) landSettings() theme.Landform {
	land, own := j.recipe.theme.Land, j.recipe.Terrain
	if own.Relief != nil {
		// Whoever asks for flat land wants no hills behind it either.
		land.Backdrop *= min(*own.Relief/land.Relief, 1)
		land.Relief = *own.Relief
	}
	land.FeatureSize = cmp.Or(own.FeatureSize, land.FeatureSize)
	land.Erosion = *cmp.Or(own.Erosion, &land.Erosion)
	return land
}

func (j *job) landSeed(use string) uint64 {
	return rng.Derive(j.seed("land", j.recipe.Seeds.Land), use)
}

// landform returns the natural levels as a function of the layout frame, which is the designer's
// (x, -y).
func (j *job) landform() (terrain.Source, error) {
	if j.recipe.Terrain.Heightmap != "" {
		return j.heightmap()
	}
	l := j.landSettings()
	return terrain.Landform{
		Relief: l.Relief, FeatureSize: l.FeatureSize, Roughness: l.Roughness, Warp: l.Warp,
		Ridges: l.Ridges, Dunes: l.Dunes, Terraces: l.Terraces,
	}.Source(j.landSeed("form")), nil
}

// handPonds returns the outlines of the ponds that are placed by hand, in the layout frame.
func (j *job) handPonds() (outlines []geom.Polygon) {
	for _, pond := range j.recipe.Ponds {
		outlines = append(outlines, pond.shore())
	}
	return outlines
}

// worldInLayout returns where the world's origin lies in the layout frame.
func (s Site) worldInLayout() geom.Vec2 { return geom.Vec2{X: s.Origin[0], Z: -s.Origin[1]} }

// A levelFunc is a terrain.Source.
type levelFunc func(p geom.Vec2) float64

func (f levelFunc) Eval2(x, z float64) float64 { return f(geom.Vec2{X: x, Z: z}) }

// raiseLand sets the ground to the natural land, in world space.
func (j *job) raiseLand(land terrain.Source) error {
	c := j.course
	shift, half := c.Site.worldInLayout(), geom.Vec2{X: c.Size[0] / 2, Z: c.Size[1] / 2}
	around := surroundings{
		site:  geom.Rect{Min: half.Scale(-1), Max: half},
		width: min(max(half.X, half.Z, minSurroundings), maxSurroundings),
	}
	area := around.site.Grow(around.width)
	cell := groundCell(area.Size())
	var natural terrain.Source = levelFunc(func(p geom.Vec2) float64 {
		return land.Eval2(p.X+shift.X, p.Z+shift.Z) - c.Site.Origin[2]
	})
	var err error
	if j.recipe.Terrain.Heightmap != "" {
		err = j.checkOnHeightmap(geom.Rect{Min: shift.Sub(half), Max: shift.Add(half)})
	} else {
		natural, err = j.weather(natural, around, cell*erosionCells)
	}
	if err != nil {
		return err
	}
	if natural = around.levelledOut(natural); j.recipe.Terrain.Heightmap == "" {
		natural = around.withWayIn(natural, c.Gate)
	}
	c.Ground, err = terrain.Sample(j.ctx, natural, area, cell)
	return err
}

// weather raises hills behind the site, and erodes the whole.
func (j *job) weather(land terrain.Source, around surroundings, cell float64) (terrain.Source, error) {
	settings := j.landSettings()
	hilly := around.withBackdrop(land, settings.Backdrop, j.course.Gate, j.landSeed("backdrop"))
	field, err := terrain.Sample(j.ctx, hilly, around.site.Grow(around.width), cell)
	if err != nil {
		return nil, err
	}
	return field.Smooth(), field.Erode(j.ctx, j.landSeed("erosion"), settings.Erosion)
}

// groundCell returns the distance between the samples of a field of a given size.
func groundCell(size geom.Vec2) float64 {
	const mostAlongASide, perMetre = 8000, 20
	cell := max(math.Sqrt(size.X*size.Z/groundSamples), max(size.X, size.Z)/mostAlongASide)
	return min(max(math.Ceil(cell*perMetre)/perMetre, finestCell), coarsestCell)
}

package recipe

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/format/survey/points"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// Terrain mirrors course.TerrainRecipe.
type Terrain struct {
	Landform    string
	Relief      *float64 `unit:"length"`
	FeatureSize float64  `unit:"length"`
	Erosion     *float64 `unit:"none"`
	Ponds       *int
	Streams     *int
	Heightmap   string
	Extent      []float64 `unit:"length"`
	HeightRange []float64 `unit:"length"`
	Points      string
	Columns     string
	Units       string
}

// The limits of the land's settings.
const (
	maxRelief      = 100  // m
	minFeatureSize = 5    // m
	maxFeatureSize = 5000 // m
	maxErosion     = 4
	maxMapLevel    = 10000 // m above or below zero
	maxMapReach    = 1e8   // m from the designer's origin
)

func (r Terrain) check(c *checker) {
	r.checkLandform(c)
	if r.Relief != nil && (*r.Relief < 0 || *r.Relief > maxRelief) {
		c.Fault("terrain.relief", "must be from 0 to %g, not %#g", frame.AtMost(maxRelief), frame.Length(*r.Relief))
	}
	if r.FeatureSize != 0 && (r.FeatureSize < minFeatureSize || r.FeatureSize > maxFeatureSize) {
		c.Fault("terrain.feature_size", "must be from %#g to %g, not %#g", frame.AtLeast(minFeatureSize), frame.AtMost(maxFeatureSize), frame.Length(r.FeatureSize))
	}
	if r.Erosion != nil && (*r.Erosion < 0 || *r.Erosion > maxErosion) {
		c.Fault("terrain.erosion", "must be from 0 to %d, not %g", maxErosion, *r.Erosion)
	}
	if r.Ponds != nil && (*r.Ponds < 0 || *r.Ponds > MaxPonds) {
		c.Fault("terrain.ponds", "must be from 0 to %d, not %d", MaxPonds, *r.Ponds)
	}
	if r.Surveyed() {
		r.checkSurvey(c)
	}
	if _, known := frame.ParseUnit(r.Units); !known {
		c.Fault("terrain.units", `must be "m", "ft" or "us-ft", not %.40q`, r.Units)
	} else if r.Units != "" && !r.Surveyed() {
		c.Fault("terrain.units", "is for a survey: give terrain.heightmap or terrain.points too, or set units at the top of the recipe")
	}
	if err := points.CheckColumns(r.Columns); r.Columns != "" && r.Points == "" {
		c.Fault("terrain.columns", "is for terrain.points: give that too, or leave this out")
	} else if r.Columns != "" && err != nil {
		c.Fault("terrain.columns", "%w", err)
	}
	switch {
	case r.Heightmap != "":
		r.checkHeightmap(c)
	case r.Points != "" && r.Extent != nil:
		c.Fault("terrain.extent", "is for a heightmap, and points say where they lie: to use a part of them, give site.boundary")
	case r.Points != "" && r.HeightRange != nil:
		c.Fault("terrain.height_range", "is for a heightmap, and points have their own levels: leave this out")
	case r.Extent != nil:
		c.Fault("terrain.extent", "is for a heightmap: give terrain.heightmap too, or leave this out")
	case r.HeightRange != nil:
		c.Fault("terrain.height_range", "is for a heightmap: give terrain.heightmap too, or use terrain.relief")
	}
}

func (r Terrain) checkLandform(c *checker) {
	names := formation.Names()
	switch nearest, likely := spelling.Nearest(r.Landform, names); {
	case r.Landform == "":
	case !slices.Contains(names, r.Landform) && likely:
		c.Fault("terrain.landform", "can't be %.60q; did you mean %q?", r.Landform, nearest)
	case !slices.Contains(names, r.Landform):
		c.Fault("terrain.landform", "can't be %.60q; choose one of %s", r.Landform, strings.Join(names, ", "))
	case r.Surveyed():
		c.Fault("terrain.landform", "makes up the land, and %s is used as it is: leave one of them out", r.surveyNoun())
	}
}

// Surveyed reports whether the land is the designer's own.
func (r Terrain) Surveyed() bool { return r.Heightmap != "" || r.Points != "" }

// Survey returns the key that names the designer's own land, and the file.
func (r Terrain) Survey() (key, name string) {
	if r.Points != "" {
		return "terrain.points", r.Points
	}
	return "terrain.heightmap", r.Heightmap
}

// SurveyUnit returns the unit of a survey that states none.
func (r *Recipe) SurveyUnit() frame.Unit {
	if r.Terrain.Units == "" {
		return r.Units
	}
	unit, _ := frame.ParseUnit(r.Terrain.Units)
	return unit
}

func (r Terrain) surveyNoun() string {
	if r.Points != "" {
		return "a survey"
	}
	return "a heightmap"
}

// Raw reports whether the heightmap is bare numbers, with no header to tell it by.
func (r Terrain) Raw() bool {
	ending := strings.ToLower(path.Ext(r.Heightmap))
	return ending == ".r16" || ending == ".raw"
}

func (r Terrain) checkSurvey(c *checker) {
	const forNoise = "shapes noise, and %s is used as it is: leave one of them out"
	if r.Heightmap != "" && r.Points != "" {
		c.Fault("terrain.points", "and terrain.heightmap each give the land: leave one of them out")
	}
	if r.Relief != nil {
		c.Fault("terrain.relief", forNoise, r.surveyNoun())
	}
	if r.FeatureSize != 0 {
		c.Fault("terrain.feature_size", forNoise, r.surveyNoun())
	}
	if r.Erosion != nil && *r.Erosion != 0 {
		c.Fault("terrain.erosion", forNoise, r.surveyNoun())
	}
}

func (r Terrain) checkHeightmap(c *checker) {
	picture := r.Raw() || strings.EqualFold(path.Ext(r.Heightmap), ".png") // any other file may say where it lies
	switch e := r.Extent; {
	case e == nil && !picture:
	case e == nil:
		c.Fault("terrain.heightmap", "needs terrain.extent, the ground that it covers, such as [0, 0, 60, 40]")
	case len(e) != 4:
		c.Fault("terrain.extent", "must be four numbers (least x, least y, greatest x, greatest y), not %d", len(e))
	case e[2]-e[0] < 1 || e[3]-e[1] < 1:
		c.Fault("terrain.extent", "must be least x, least y, greatest x, greatest y, and span %g or more each way", frame.AtLeast(1))
	case max(-e[0], -e[1], e[2], e[3]) > maxMapReach:
		c.Fault("terrain.extent", "must lie within %g of the origin", frame.AtMost(maxMapReach))
	}
	switch h := r.HeightRange; {
	case h == nil && !picture:
	case h == nil:
		c.Fault("terrain.heightmap", "needs terrain.height_range, the levels of its black and its white, such as [0, 4]")
	case len(h) != 2:
		c.Fault("terrain.height_range", "must be two numbers (the levels of black and of white), not %d", len(h))
	case max(math.Abs(h[0]), math.Abs(h[1])) > maxMapLevel:
		c.Fault("terrain.height_range", "must be in %v, within %#g of zero", frame.UnitName{}, frame.AtMost(maxMapLevel))
	}
}

// LeavesLandOpen reports whether the seed may pick the landform: the recipe neither shapes the land nor places anything on it.
func (r *Recipe) LeavesLandOpen() bool {
	t := r.Terrain
	placed := len(r.Pins) + len(r.Ponds) + len(r.Streams) + len(r.Site.KeepClear) + len(r.Plants.Stamps)
	if r.Revise.From == "" {
		placed += len(r.Places)
	}
	return t.Landform == "" && t.Relief == nil && !t.Surveyed() && r.Boundary() == nil && placed == 0
}

// Bounds returns the extent that the recipe gives its heightmap, in the layout frame.
func (r Terrain) Bounds() geom.Rect {
	return geom.Bounds(InLayout(r.Extent[:2]), InLayout(r.Extent[2:]))
}

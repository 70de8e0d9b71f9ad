package course

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// A TerrainRecipe describes the land: noise, or the designer's own heightmap.
type TerrainRecipe struct {
	Relief      *float64  `toml:"relief,omitempty"`                // m from valley to hilltop, 0 to 100; the theme's if unset
	FeatureSize float64   `toml:"feature_size,omitempty"`          // m from one hill to the next, 5 to 5,000; the theme's if unset
	Erosion     *float64  `toml:"erosion,omitempty"`               // 0 for none, 1 for the usual amount, up to 4; the theme's if unset
	Ponds       *int      `toml:"ponds,omitempty"`                 // how many to find hollows for, besides any placed by hand
	Heightmap   string    `toml:"heightmap,omitempty" path:"file"` // a grey PNG, TIFF or .r16 in place of noise
	Extent      []float64 `toml:"extent,omitempty"`                // of the heightmap: least x, least y, greatest x, greatest y
	HeightRange []float64 `toml:"height_range,omitempty"`          // the levels of its black and its white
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

func (r TerrainRecipe) check(c *recipeCheck) {
	if r.Relief != nil && (*r.Relief < 0 || *r.Relief > maxRelief) {
		c.fault("terrain.relief", "must be from 0 to %d m, not %g", maxRelief, *r.Relief)
	}
	if r.FeatureSize != 0 && (r.FeatureSize < minFeatureSize || r.FeatureSize > maxFeatureSize) {
		c.fault("terrain.feature_size", "must be from %d to %d m, not %g", minFeatureSize, maxFeatureSize, r.FeatureSize)
	}
	if r.Erosion != nil && (*r.Erosion < 0 || *r.Erosion > maxErosion) {
		c.fault("terrain.erosion", "must be from 0 to %d, not %g", maxErosion, *r.Erosion)
	}
	if r.Ponds != nil && (*r.Ponds < 0 || *r.Ponds > maxPonds) {
		c.fault("terrain.ponds", "must be from 0 to %d, not %d", maxPonds, *r.Ponds)
	}
	switch {
	case r.Heightmap != "":
		r.checkHeightmap(c)
	case r.Extent != nil:
		c.fault("terrain.extent", "is for a heightmap: give terrain.heightmap too, or leave this out")
	case r.HeightRange != nil:
		c.fault("terrain.height_range", "is for a heightmap: give terrain.heightmap too, or use terrain.relief")
	}
}

func (r TerrainRecipe) checkHeightmap(c *recipeCheck) {
	const forNoise = "shapes noise, and a heightmap is used as it is: leave one of them out"
	if r.Relief != nil {
		c.fault("terrain.relief", forNoise)
	}
	if r.FeatureSize != 0 {
		c.fault("terrain.feature_size", forNoise)
	}
	if r.Erosion != nil && *r.Erosion != 0 {
		c.fault("terrain.erosion", forNoise)
	}
	switch e := r.Extent; {
	case e == nil:
		c.fault("terrain.heightmap", "needs terrain.extent, the ground that it covers, such as [0, 0, 60, 40]")
	case len(e) != 4:
		c.fault("terrain.extent", "must be four numbers (least x, least y, greatest x, greatest y), not %d", len(e))
	case e[2]-e[0] < 1 || e[3]-e[1] < 1:
		c.fault("terrain.extent", "must be least x, least y, greatest x, greatest y, and span 1 m or more each way")
	case max(-e[0], -e[1], e[2], e[3]) > maxMapReach:
		c.fault("terrain.extent", "must lie within %g m of the origin", float64(maxMapReach))
	}
	switch h := r.HeightRange; {
	case h == nil:
		c.fault("terrain.heightmap", "needs terrain.height_range, the levels of its black and its white, such as [0, 4]")
	case len(h) != 2:
		c.fault("terrain.height_range", "must be two numbers (the levels of black and of white), not %d", len(h))
	case max(math.Abs(h[0]), math.Abs(h[1])) > maxMapLevel:
		c.fault("terrain.height_range", "must be in metres, within %d of zero", maxMapLevel)
	}
}

// extent returns the ground that the heightmap covers, in the layout frame.
func (r TerrainRecipe) extent() geom.Rect {
	return geom.Bounds(inLayout(r.Extent[:2]), inLayout(r.Extent[2:]))
}

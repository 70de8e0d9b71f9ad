package course

// A TerrainRecipe describes the land: noise, or the designer's own heightmap.
type TerrainRecipe struct {
	Relief      *float64  `toml:"relief,omitempty"`       // m from valley to hilltop
	FeatureSize float64   `toml:"feature_size,omitempty"` // m from one hill to the next
	Erosion     *float64  `toml:"erosion,omitempty"`      // 0 for none, 1 for the usual amount
	Ponds       *int      `toml:"ponds,omitempty"`        // how many to find hollows for
	Heightmap   string    `toml:"heightmap,omitempty"`
	Extent      []float64 `toml:"extent,omitempty"`       // of the heightmap: least x, least y, greatest x, greatest y
	HeightRange []float64 `toml:"height_range,omitempty"` // the levels of its black and its white
}

// A PondRecipe places a pond by hand, as an outline or as a centre and a radius.
type PondRecipe struct {
	Outline [][]float64 `toml:"outline,omitempty"`
	Centre  []float64   `toml:"centre,omitempty"`
	Radius  float64     `toml:"radius,omitempty"`
}

package course

// A SiteRecipe describes the plot. With neither a size nor a boundary, the holes' positions set it.
type SiteRecipe struct {
	Size      []float64     `toml:"size,omitempty"`       // along x, then y
	Boundary  [][]float64   `toml:"boundary,omitempty"`   // corners, either way round
	KeepClear [][][]float64 `toml:"keep_clear,omitempty"` // outlines that nothing is built or planted in
	Gate      []float64     `toml:"gate,omitempty"`       // a point on the boundary
	North     float64       `toml:"north,omitempty"`      // degrees clockwise from the y axis
	Spacing   float64       `toml:"spacing,omitempty"`    // the least gap between holes
}

// A PinRecipe fixes a hole in its place.
type PinRecipe struct {
	Hole    int       `toml:"hole"`
	Tee     []float64 `toml:"tee"`             // where its tee stands
	Heading float64   `toml:"heading"`         // from the tee to the cup, in degrees clockwise from the y axis
	Level   *float64  `toml:"level,omitempty"` // of the tee
}

// A ReviseRecipe starts from a saved course. Its site and gate are kept, and each hole keeps its
// shape, place and height unless it is moved, replaced or pinned.
type ReviseRecipe struct {
	From    string          `toml:"from,omitempty"` // a course folder
	Move    []int           `toml:"move,omitempty"` // holes to place afresh
	Replace []ReplaceRecipe `toml:"replace,omitempty"`
}

// A ReplaceRecipe puts another hole in the place of one of a saved course.
type ReplaceRecipe struct {
	Hole int    `toml:"hole"`
	File string `toml:"file"`
	Pick int    `toml:"pick,omitempty"` // which hole of the file, from 1
}

package course

import "github.com/puttscape/puttscape/internal/site/theme"

// A Recipe holds every setting of a course. The zero value of a field means its default,
// but for Seed: 0 is a seed like any other.
//
// Places are in the designer's coordinates: metres, x to the right of the plan and y up it. With no
// boundary, a site of a given size runs from (0, 0) to that size.
type Recipe struct {
	Name     string `toml:"name,omitempty"`
	Seed     int64  `toml:"seed"`
	Theme    string `toml:"theme,omitempty"`
	StepFree int    `toml:"step_free,omitempty"` // this many holes are reached by paths and ramps alone

	Holes   HolesRecipe   `toml:"holes,omitempty"`
	Site    SiteRecipe    `toml:"site,omitempty"`
	Pins    []PinRecipe   `toml:"pin,omitempty"`
	Terrain TerrainRecipe `toml:"terrain,omitempty"`
	Ponds   []PondRecipe  `toml:"pond,omitempty"`
	Plants  PlantsRecipe  `toml:"plants,omitempty"`
	Camera  CameraRecipe  `toml:"camera,omitempty"`
	Seeds   SeedsRecipe   `toml:"seeds,omitempty"`
	Revise  ReviseRecipe  `toml:"revise,omitempty"`

	origin *recipeOrigin // nil unless it was read from a file
	theme  *theme.Theme  // nil until it is checked
	inputs *inputs       // of one run of the generator
}

// A SeedsRecipe gives a stage a seed of its own in place of the recipe's.
type SeedsRecipe struct {
	Holes  *int64 `toml:"holes,omitempty"`
	Land   *int64 `toml:"land,omitempty"`
	Layout *int64 `toml:"layout,omitempty"`
	Props  *int64 `toml:"props,omitempty"`
	Plants *int64 `toml:"plants,omitempty"`
	Camera *int64 `toml:"camera,omitempty"`
}

package course

// A ReviseRecipe starts from a saved course, and remakes only what it touches. Holes go by their numbers
// in that course, and other things by their ids.
type ReviseRecipe struct {
	From    string          `toml:"from,omitempty" path:"course"` // a course folder
	Letter  string          `toml:"letter,omitempty"`             // of this revision on the plan; the next
	Move    []int           `toml:"move,omitempty"`               // holes to place afresh
	Swap    [][]int         `toml:"swap,omitempty"`               // pairs of holes that change places
	Easier  []int           `toml:"easier,omitempty"`
	Harder  []int           `toml:"harder,omitempty"`
	Drop    []int           `toml:"drop,omitempty"`
	Add     []int           `toml:"add,omitempty"`    // the numbers that new holes take, by which slots and pins describe them
	Remove  []string        `toml:"remove,omitempty"` // ids
	Replace []ReplaceRecipe `toml:"replace,omitempty"`
	Shifts  []ShiftRecipe   `toml:"shift,omitempty"`
	Shapes  []ReshapeRecipe `toml:"reshape,omitempty"`
	Ground  []GroundRecipe  `toml:"ground,omitempty"`
	Clear   []ClearRecipe   `toml:"clear,omitempty"`
	Replant []ReplantRecipe `toml:"replant,omitempty"`
}

// A ReplaceRecipe puts another hole in the place of one of a saved course.
type ReplaceRecipe struct {
	Hole int    `toml:"hole"`
	File string `toml:"file" path:"file"`
	Pick int    `toml:"pick,omitempty"` // which hole of the file, from 1
}

// A ShiftRecipe moves or turns one thing of a saved course.
type ShiftRecipe struct {
	ID   string    `toml:"id"`             // such as "hole_07", "pond_01" or "oak_0012"
	By   []float64 `toml:"by,omitempty"`   // m along x and y
	To   []float64 `toml:"to,omitempty"`   // where its middle goes
	Turn float64   `toml:"turn,omitempty"` // degrees clockwise, about its middle
}

// A ReshapeRecipe gives a pond or a stream of a saved course another shape.
type ReshapeRecipe struct {
	ID      string      `toml:"id"`
	Outline [][]float64 `toml:"outline,omitempty"` // of a pond
	Centre  []float64   `toml:"centre,omitempty"`  // of a round pond
	Radius  float64     `toml:"radius,omitempty"`
	Level   *float64    `toml:"level,omitempty"` // of a pond's water
	Line    [][]float64 `toml:"line,omitempty"`  // of a stream
	Width   float64     `toml:"width,omitempty"` // of a stream
}

// A GroundRecipe raises or lowers the ground in an area, which is an outline, or a centre and a radius.
type GroundRecipe struct {
	Outline [][]float64 `toml:"outline,omitempty"`
	Centre  []float64   `toml:"centre,omitempty"`
	Radius  float64     `toml:"radius,omitempty"`
	Raise   float64     `toml:"raise,omitempty"` // m; less than 0 lowers it
	Level   *float64    `toml:"level,omitempty"` // to make it flat at
}

// A ClearRecipe takes the plants out of an area, which is an outline, or a centre and a radius.
type ClearRecipe struct {
	Outline [][]float64 `toml:"outline,omitempty"`
	Centre  []float64   `toml:"centre,omitempty"`
	Radius  float64     `toml:"radius,omitempty"`
	Layers  []string    `toml:"layers,omitempty"` // all
}

// A ReplantRecipe plants an area afresh. The area is an outline, or a centre and a radius.
type ReplantRecipe struct {
	Outline [][]float64 `toml:"outline,omitempty"`
	Centre  []float64   `toml:"centre,omitempty"`
	Radius  float64     `toml:"radius,omitempty"`
	Layers  []string    `toml:"layers,omitempty"`  // all
	Species []string    `toml:"species,omitempty"` // those to choose from; the theme's
	Density *float64    `toml:"density,omitempty"` // as for a layer
}

// A PlaceRecipe stands one thing where the designer wants it. It has a kind or a model.
type PlaceRecipe struct {
	Kind    string    `toml:"kind,omitempty"`               // a kind of prop or landmark, or a species
	Model   string    `toml:"model,omitempty" path:"model"` // a glTF file
	At      []float64 `toml:"at"`
	Heading float64   `toml:"heading,omitempty"` // of its front, in degrees clockwise from the y axis
	Height  float64   `toml:"height,omitempty"`  // m; its usual one
}

package course

import (
	"github.com/puttscape/puttscape/internal/gen/outlines"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A Recipe holds every setting of a course. The zero value of a field means its default,
// but for Seed: 0 is a seed like any other.
//
// Places are in the designer's coordinates: x to the right of the plan and y up it. With no
// boundary, a site of a given size runs from (0, 0) to that size. Every length is in the recipe's Units,
// though the defaults and limits here are given in metres.
type Recipe struct {
	Name     string `toml:"name,omitempty"`
	Seed     int64  `toml:"seed"`
	Units    string `toml:"units,omitempty"`     // "m", "ft" or "us-ft"; see also [Recipe.InUnits]
	Theme    string `toml:"theme,omitempty"`     // a built-in theme's name, or the path of a theme file, which ends in .toml
	StepFree int    `toml:"step_free,omitempty"` // this many holes are reached by paths and ramps alone
	// Accessible is how many holes, from the first, can be played from a wheelchair, with a route back to the gate.
	Accessible int `toml:"accessible,omitempty"`

	Holes     HolesRecipe     `toml:"holes,omitempty"`
	Landmarks LandmarksRecipe `toml:"landmarks,omitempty"`
	Site      SiteRecipe      `toml:"site,omitempty"`
	Existing  ExistingRecipe  `toml:"existing,omitempty"`
	Pins      []PinRecipe     `toml:"pin,omitempty"`
	Terrain   TerrainRecipe   `toml:"terrain,omitempty"`
	Ponds     []PondRecipe    `toml:"pond,omitempty"`
	Streams   []StreamRecipe  `toml:"stream,omitempty"`
	Plants    PlantsRecipe    `toml:"plants,omitempty"`
	Places    []PlaceRecipe   `toml:"place,omitempty"`
	Camera    CameraRecipe    `toml:"camera,omitempty"`
	Seeds     SeedsRecipe     `toml:"seeds,omitempty"`
	Revise    ReviseRecipe    `toml:"revise,omitempty"`

	// Rates are the designer's prices, by the names in a bill of quantities. Each is for one of the item's units.
	Rates map[string]float64 `toml:"rates,omitempty"`

	origin *recipeOrigin // nil unless it was read from a file
	theme  *theme.Theme  // nil until it is checked
	held   *heldPins     // nil unless it has inherited its pins
	inputs *inputs       // of one run of the generator

	drawn      outlines.Found // what its drawings hold, once it is checked
	pondTables map[int]int    // the table that each pond from a drawing came from
}

// A HolesRecipe says which holes are played. Each place in the running order takes what its slot asks
// for, or else the next hole of the files, or else a new hole.
type HolesRecipe struct {
	Files      []string     `toml:"files,omitempty" path:"file"` // hole files; "sample" is the sample course
	Count      int          `toml:"count,omitempty"`             // 18, or all those given
	Difficulty *float64     `toml:"difficulty,omitempty"`        // of new holes, from 0 to 1; 0.5
	Size       float64      `toml:"size,omitempty"`              // of new holes, against the usual, from 0.7 to 2; 1
	Families   []string     `toml:"families,omitempty"`          // those that new holes are made from; all
	Slots      []SlotRecipe `toml:"slot,omitempty"`              // the running order
	// Moving is the most new holes that have moving parts. With 0, nothing on a landmark turns either.
	Moving *int `toml:"moving,omitempty"`
	// Unbuildable is the most new holes that have what could not be built: a transporter, or ice.
	Unbuildable *int `toml:"unbuildable,omitempty"`
}

// A LandmarksRecipe limits the buildings and set pieces. Those that slots name are built whatever it says.
type LandmarksRecipe struct {
	Count *int     `toml:"count,omitempty"` // the most that there are; 0 forbids them
	Kinds []string `toml:"kinds,omitempty"` // those to choose from; the theme's
}

// A SlotRecipe is an entry in the running order. It takes at most one of a file, a family and a line.
type SlotRecipe struct {
	Hole    int         `toml:"hole,omitempty"`             // its number; the one after the slot before
	File    string      `toml:"file,omitempty" path:"file"` // a hole file, whose holes follow each other from here
	Pick    int         `toml:"pick,omitempty"`             // only this hole of the file, from 1
	Family  string      `toml:"family,omitempty"`           // a new hole of this family
	Line    [][]float64 `toml:"line,omitempty"`             // a centre line to tile: [x, y] points from the tee to the cup
	Widths  []float64   `toml:"widths,omitempty"`           // m at each point of the line, or one for all; 1
	Heights []float64   `toml:"heights,omitempty"`          // m at each point of the line; level
	Name    string      `toml:"name,omitempty"`             // in place of the hole's own
	Par     int         `toml:"par,omitempty"`              // in place of the hole's own

	Obstacle   string   `toml:"obstacle,omitempty"`   // a moving obstacle for a new hole, or "none"
	Landmark   string   `toml:"landmark,omitempty"`   // one to play through or to stand beside it, or "none"
	Difficulty *float64 `toml:"difficulty,omitempty"` // of a new hole, from 0 to 1
}

// A SiteRecipe describes the plot. With neither a size nor a boundary, the holes' positions set it.
type SiteRecipe struct {
	Size      []float64     `toml:"size,omitempty"`       // along x, then y
	Boundary  [][]float64   `toml:"boundary,omitempty"`   // corners, either way round
	KeepClear [][][]float64 `toml:"keep_clear,omitempty"` // outlines that nothing is built or planted in
	Gate      []float64     `toml:"gate,omitempty"`       // a point on the boundary
	North     float64       `toml:"north,omitempty"`      // degrees clockwise from the y axis
	Spacing   float64       `toml:"spacing,omitempty"`    // the least gap between holes, 1.5 to 30 m

	BoundaryFile    string   `toml:"boundary_file,omitempty" path:"file"`   // a drawing in DXF, GeoJSON or KML, in place of a size or a boundary
	BoundaryLayer   string   `toml:"boundary_layer,omitempty"`              // the layer or the feature that is the boundary, if there is a choice
	KeepClearFile   string   `toml:"keep_clear_file,omitempty" path:"file"` // a drawing of more areas to keep clear; the boundary's
	KeepClearLayers []string `toml:"keep_clear_layers,omitempty"`           // the layers that have them; all of KeepClearFile
	CRS             string   `toml:"crs,omitempty"`                         // the system of the designer's coordinates, such as "EPSG:32632"; the files'
	DrawingUnits    string   `toml:"drawing_units,omitempty"`               // the unit of the drawings, such as "mm", whatever they say
}

// A PinRecipe fixes a hole in its place.
type PinRecipe struct {
	Hole    int       `toml:"hole"`
	Tee     []float64 `toml:"tee"`             // where its tee stands
	Heading float64   `toml:"heading"`         // from the tee to the cup, in degrees clockwise from the y axis
	Level   *float64  `toml:"level,omitempty"` // of the tee
}

// A TerrainRecipe describes the land: noise, or the designer's own heightmap.
type TerrainRecipe struct {
	// Landform is "rolling", "island", "mountain", "canyon" or "terraces". Unless it, the relief, a
	// heightmap or the site is set, the seed picks one that suits the theme.
	Landform    string    `toml:"landform,omitempty"`
	Relief      *float64  `toml:"relief,omitempty"`                // m from valley to hilltop, 0 to 100; the theme's if unset
	FeatureSize float64   `toml:"feature_size,omitempty"`          // m from one hill to the next, 5 to 5,000; the theme's if unset
	Erosion     *float64  `toml:"erosion,omitempty"`               // 0 for none, 1 for the usual amount, up to 4; the theme's if unset
	Ponds       *int      `toml:"ponds,omitempty"`                 // how many to find hollows for, besides any placed by hand
	Streams     *int      `toml:"streams,omitempty"`               // how many to find courses for, besides any placed by hand
	Heightmap   string    `toml:"heightmap,omitempty" path:"file"` // a GeoTIFF, an ASCII grid, or a grey PNG, TIFF or .r16, in place of noise
	Extent      []float64 `toml:"extent,omitempty"`                // of the heightmap, in place of any of its own: least x, least y, greatest x, greatest y
	HeightRange []float64 `toml:"height_range,omitempty"`          // the levels of its black and its white
	Points      string    `toml:"points,omitempty" path:"file"`    // a file of surveyed points, in place of a heightmap
	Columns     string    `toml:"columns,omitempty"`               // their order, such as "PNEZD", where no header names them
	Units       string    `toml:"units,omitempty"`                 // of a survey that states none; the recipe's if unset
}

// A PondRecipe places a pond by hand, as an outline or as a centre and a radius, or takes ponds from a drawing.
type PondRecipe struct {
	Outline [][]float64 `toml:"outline,omitempty"`          // the corners of its shore, either way round
	Centre  []float64   `toml:"centre,omitempty"`           // x and y of a round pond
	Radius  float64     `toml:"radius,omitempty"`           // m, 1 to 200
	Level   *float64    `toml:"level,omitempty"`            // of its water; by default the pond is part dug and part banked
	File    string      `toml:"file,omitempty" path:"file"` // a drawing, each of whose outlines is a pond; the boundary's, if there is a layer
	Layer   string      `toml:"layer,omitempty"`            // only those on this layer
}

// A StreamRecipe places a stream by hand.
type StreamRecipe struct {
	Line  [][]float64 `toml:"line"`            // [x, y] points along its middle
	Width float64     `toml:"width,omitempty"` // m of water
}

// A PlantsRecipe sets the automaton that grows each layer of the planting.
type PlantsRecipe struct {
	Trees   LayerRecipe   `toml:"trees,omitempty"`
	Shrubs  LayerRecipe   `toml:"shrubs,omitempty"`
	Flowers LayerRecipe   `toml:"flowers,omitempty"` // and grasses
	Reeds   LayerRecipe   `toml:"reeds,omitempty"`
	Stamps  []StampRecipe `toml:"stamp,omitempty"`
}

// A LayerRecipe sets the automaton of one layer.
type LayerRecipe struct {
	Rule        string   `toml:"rule,omitempty"`        // such as "B3/S23"
	Generations *int     `toml:"generations,omitempty"` // turns that it runs, from 0 to 1000
	Density     *float64 `toml:"density,omitempty"`     // from 0 for none, through 1 for the usual amount, to 3
}

// A StampRecipe lays a Life pattern on the land, with a plant for each live cell.
type StampRecipe struct {
	File        string    `toml:"file" path:"file"`      // a pattern file
	At          []float64 `toml:"at"`                    // where the middle of its live cells lies
	Layer       string    `toml:"layer,omitempty"`       // "trees", "shrubs", "flowers" (the default) or "reeds"
	Species     string    `toml:"species,omitempty"`     // one of the theme's, in place of a layer
	Spacing     float64   `toml:"spacing,omitempty"`     // m between cells; by default the plants knit together
	Heading     float64   `toml:"heading,omitempty"`     // of the pattern's top, in degrees clockwise from the y axis
	Generations int       `toml:"generations,omitempty"` // turns that it runs first, by the file's own rule
}

// A CameraRecipe sets the flythrough.
type CameraRecipe struct {
	Pace float64 `toml:"pace,omitempty"` // multiplies the speed, from 0.25 to 2; the default is 1
	Lens float64 `toml:"lens,omitempty"` // focal length in mm, on a frame 36 mm wide, from 14 to 50; the default is 24
	// Style is "directed", the default, or "high" for an even flight that stays above everything.
	Style string `toml:"style,omitempty"`
	Ball  *bool  `toml:"ball,omitempty"` // whether a ball rolls on some holes of a directed flight; it does if unset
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

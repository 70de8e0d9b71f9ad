// Package course turns a recipe into a finished, landscaped minigolf course, and saves and loads it.
//
// Fill in a [Recipe], or read one with [ReadRecipe] or [Revision], and give it to [Generate]. The
// [Course] that comes back is plain data with no meshes. [Course.Save] and [Load] keep it in a folder,
// and package export draws it.
package course

import (
	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/terrain"
)

// A Course is the finished model. Everything in it is in world space: metres, Y up, right-handed,
// with the middle of the site's bounding box at the origin.
//
// Each landmark, wall, pond, stream, prop and plant has an ID, such as "oak_0012", which is saved with it and names its
// node in a GLB. One that you add, copy or change the kind of is given a free ID when it is saved or drawn.
type Course struct {
	Name string `json:"name"`
	Seed int64  `json:"seed"`
	// Theme names the theme. A course keeps the one that it was generated or saved with, until this is
	// changed to the name of a built-in one.
	Theme string `json:"theme"`
	// Landform is "rolling", "island", "mountain", "canyon" or "terraces". Empty is "rolling".
	Landform string     `json:"landform,omitempty"`
	Size     [2]float64 `json:"size"` // of the site's bounding box, along X and Z
	Site     Site       `json:"site"`
	Gate     Gate       `json:"gate"`
	Holes    []Hole     `json:"holes"`
	// Walkways holds one more than there are holes, in playing order from the gate to the gate.
	Walkways []Walkway `json:"walkways"`
	// Bypasses lead round lanes that can't be walked. From and To both give the hole.
	Bypasses []Walkway `json:"bypasses,omitempty"`
	// Accessible is how many holes, from the first, are made to be played from a wheelchair.
	Accessible int `json:"accessible,omitempty"`
	// Routes are the accessible ways besides the circuit: that from the last accessible hole to the gate, unless it is the last of all.
	Routes    []Walkway  `json:"routes,omitempty"`
	Walls     []Wall     `json:"walls,omitempty"`
	Ponds     []Pond     `json:"ponds,omitempty"`
	Streams   []Stream   `json:"streams,omitempty"`
	Sea       *Sea       `json:"sea,omitempty"`
	Props     []Prop     `json:"props,omitempty"`
	Landmarks []Landmark `json:"landmarks,omitempty"`
	Retained  Retained   `json:"existing,omitzero"`
	Audit     Audit      `json:"audit"`
	// Revisions lists those that led to the course, the earliest first.
	Revisions []RevisionNote `json:"revisions,omitempty"`
	// Rates are those of its recipe, at which its bill of quantities is priced.
	Rates map[string]float64 `json:"rates,omitempty"`

	// Ground is the finished land. It runs on past the site, and is level along its own edge.
	Ground *terrain.Field `json:"-"`
	Plants []Plant        `json:"-"`
	Flight *camera.Flight `json:"-"`

	theme     *theme.Theme // as it was generated or saved
	source    site.Source
	formation *formation.Plan // of its land, for a revision
	changes   []string        // by the revision that made it
	ledger    site.Ledger
	focus     *site.Focus
	survey    *site.Survey
	existing  *terrain.Field // the land before any earthworks
}

// Validate reports what is wrong with a course that was made or changed by hand. Package export draws
// no course that fails it. Parts may be left out, such as the flight, the gate or some walkways,
// though only a whole course can be saved.
func (c *Course) Validate() error {
	model, err := c.toSite()
	if err != nil {
		return err
	}
	return model.ValidateParts()
}

// A Site is the plot that the course stands on.
type Site struct {
	Boundary  geom.Polygon   `json:"boundary"` // counter-clockwise
	KeepClear []geom.Polygon `json:"keep_clear,omitempty"`
	// Origin is the world's origin in the designer's coordinates: x, y and level. Their x runs along
	// the world's X, and their y against its Z.
	Origin [3]float64 `json:"origin"`
	North  float64    `json:"north"`          // degrees clockwise from the designer's y axis
	EPSG   int        `json:"epsg,omitempty"` // the code of the system that their coordinates are in; 0 if it is not known
	// Units is "ft" or "us-ft" if messages, plans and tables are in feet, and empty for metres. The course itself is always in metres.
	Units string `json:"units,omitempty"`
}

// A Gate is the entrance: an arch on the boundary, and behind it a level forecourt with a kiosk.
type Gate struct {
	Position  geom.Vec3    `json:"position"`  // the middle of the opening, on the forecourt's paving
	Inward    geom.Vec2    `json:"inward"`    // the direction of a visitor who walks in
	Forecourt geom.Polygon `json:"forecourt"` // a rectangle; Position is the middle of its outer side
	Kiosk     geom.Polygon `json:"kiosk"`     // a rectangle that adjoins the forecourt, roof included; nil if a building is the ticket office
}

// A Hole is a hole in its place on the course.
type Hole struct {
	Number int `json:"number"` // from 1
	hole.Hole
	// Line is the line of play, on the green from the tee to the cup.
	Line []geom.Vec3 `json:"line"`
	// Draft is a generated hole as it was drawn, in the same place, before it took its heights from the
	// ground. A revision fits it again if the hole moves or the land changes. Its par is 0 if the recipe set the
	// hole's. It is nil for a designer's hole; set it to nil to make a hole keep its shape.
	Draft *hole.Hole `json:"draft,omitempty"`
	// StreamTiles are the IDs of the water tiles that stand for a stream. They are narrow strips along
	// the edges of the lane that have no rail, with the stream running under them.
	StreamTiles []int `json:"stream_tiles,omitempty"`
	// Families holds the family that a generated hole was drawn as, and then any that is combined with it.
	Families []string `json:"families,omitempty"`
	// Kerbs are the doors of an accessible hole, at which its rail is lowered to 24 mm. Each is an outline on the
	// level of the green, counter-clockwise from above. Its first two corners are on the paving, and the rest
	// follow the wall.
	Kerbs [][]geom.Vec3 `json:"kerbs,omitempty"`
}

// A Walkway is a ribbon of walking surface, level across its width, from the edge of hole From to
// the edge of hole To. Hole 0 is the gate.
type Walkway struct {
	From   int         `json:"from"`
	To     int         `json:"to"`
	Points []geom.Vec3 `json:"points"` // the centre line
	// Left and Right are the edges beside each point. On the inside of a tight turn several may coincide.
	Left  []geom.Vec2 `json:"left"`
	Right []geom.Vec2 `json:"right"`
	Spans []Span      `json:"spans"` // in order, covering every point
}

// A Span is a stretch of a walkway that is built in one way. It runs from point First to point Last,
// where the next span starts.
type Span struct {
	First int `json:"first"`
	Last  int `json:"last"`
	// Kind is "apron", "path", "ramp", "stairs", "landing" or "stones". On stairs, the stretch between
	// two points is one tread, as high as the higher of them.
	Kind string `json:"kind"`
	// Support is "ground" (graded up to the paving, or held by a low wall where the land falls away),
	// "posts" (a deck above the ground) or "bridge" (a deck over water).
	Support  string `json:"support"`
	Handrail bool   `json:"handrail,omitempty"`
}

// A Wall is a retaining wall in open ground.
type Wall struct {
	Top       []geom.Vec3 `json:"top"` // the centre line of its top
	Thickness float64     `json:"thickness"`
	ID        string      `json:"id,omitempty"`
}

// A Pond is a sheet of level water.
type Pond struct {
	Shore geom.Polygon `json:"shore"` // where the water meets the ground, counter-clockwise
	Level float64      `json:"level"`
	ID    string       `json:"id,omitempty"`
}

// A Stream is running water. Its surface is level across its width, and never rises along it.
type Stream struct {
	Points []geom.Vec3 `json:"points"` // the middle of its surface, from the source down
	Widths []float64   `json:"widths"` // of the water, at each point
	ID     string      `json:"id,omitempty"`
}

// A Sea covers all the ground that lies below its level, out to the horizon.
type Sea struct {
	Level float64 `json:"level"`
}

// A Plant is one tree, shrub or tuft.
type Plant struct {
	Layer    string    `json:"layer"`   // "trees", "shrubs", "flowers" or "reeds"
	Species  string    `json:"species"` // one of the theme's
	Variant  int       `json:"variant"`
	Position geom.Vec3 `json:"position"` // its foot
	Heading  float64   `json:"heading"`  // radians about Y
	Height   float64   `json:"height"`
	Radius   float64   `json:"radius"` // of its crown: no part is farther from the stem in plan
	ID       string    `json:"id,omitempty"`
}

// A Prop is a piece of furniture or a rock.
type Prop struct {
	Kind     string    `json:"kind"` // such as "sign", "bench", "lamp" or "rock"
	Variant  int       `json:"variant,omitempty"`
	Hole     int       `json:"hole,omitempty"` // the hole that a sign names
	Position geom.Vec3 `json:"position"`       // its foot
	Heading  float64   `json:"heading"`        // radians about Y; at 0 it faces along Z
	Height   float64   `json:"height"`
	Radius   float64   `json:"radius"` // no part is farther from Position in plan
	ID       string    `json:"id,omitempty"`
}

// A Landmark is a building or a set piece, at full size.
type Landmark struct {
	ID       string     `json:"id"`
	Kind     string     `json:"kind"`     // such as "windmill", "keep" or "wreck"
	Position geom.Vec3  `json:"position"` // the middle of its floor
	Height   float64    `json:"height"`
	Heading  float64    `json:"heading"`           // radians about Y; at 0 it faces along Z
	Size     [2]float64 `json:"size"`              // of its footprint: across its front, and from front to back
	Variant  int        `json:"variant,omitempty"` // the seed of its details
	Hole     int        `json:"hole,omitempty"`    // the hole that it belongs to, if any
	Through  bool       `json:"through,omitempty"` // that hole is played through it, from front to back
	Still    bool       `json:"still,omitempty"`   // its sails or its wheel don't turn
	// Overhang is set if its size is that of a model which the theme names. It is how far that may stand out from the footprint.
	Overhang float64 `json:"overhang,omitempty"`
}

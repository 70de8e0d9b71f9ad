// Package theme holds what gives a course its character: the shape of its land, its colours, its
// materials, its plants and the words of its names. A theme is a TOML file, read by [Read]. The
// built-in ones are in the folder builtin, and guide.txt explains each key.
//
// Lengths are in metres and slopes are rise over run.
package theme

// A Theme is everything that differs between one kind of landscape and another.
//
// A field's toml tag gives its key, which a file must set unless it is marked omitempty. Every number
// has a range tag, with its least and greatest value. Saved courses hold theme files, so a new key
// must be optional, and a range may only grow.
type Theme struct {
	Name   string `toml:"name,omitempty"`
	Season Season `toml:"season,omitempty"`
	// Surfaces gives the hazards that suit generated holes.
	Surfaces  []Surface `toml:"hazards"`
	Words     Words     `toml:"names"`
	Land      Landform  `toml:"land"`
	Ground    Ground    `toml:"ground"`
	Water     Water     `toml:"water"`
	Light     Light     `toml:"light"`
	Built     Built     `toml:"built"`
	Rocks     Rocks     `toml:"rocks"`
	Edge      Edge      `toml:"boundary"`
	Landmarks Landmarks `toml:"landmarks,omitempty"`
	Plants    Plants    `toml:"plants,omitempty"`
	Species   []Species `toml:"species"`

	source     string           // its text, which extends nothing
	fromFile   bool             // it is an artist's, whatever its name
	restored   bool             // from a saved course
	idle       []string         // warnings of keys that have no effect
	assets     map[string]asset // what the source names, by its path there
	models     map[string][]Model
	ownHeights map[string]bool // the species whose heights are the file's, though they have models
	materials  map[string]Material
}

// A Season is the time of year of a whole course.
type Season string

// The seasons. A theme that names none shows each species as its leaf and blooms say.
const (
	Spring Season = "spring"
	Summer Season = "summer"
	Autumn Season = "autumn"
	Winter Season = "winter"
)

func (Season) choices() []string { return spelled(Spring, Summer, Autumn, Winter) }

// A Surface is a hazard, spelled as the hole format spells it, with its relative frequency.
type Surface struct {
	Name   string  `toml:"surface"`
	Weight float64 `toml:"weight" range:"0.001,1000"`
}

// Words are what made-up names are put together from.
type Words struct {
	Hole        []string `toml:"hole"` // goes before a noun for the hole's shape
	CourseFirst []string `toml:"course_first"`
	CourseLast  []string `toml:"course_last"`
}

// Landmarks are the kinds of building and set piece that suit a theme.
type Landmarks struct {
	Own    []string `toml:"own,omitempty"` // a course has at least one of these
	Shared []string `toml:"shared,omitempty"`
}

// A Landform is the shape of the land before anything is built on it.
type Landform struct {
	Relief      float64 `toml:"relief" range:"0.01,100"`     // from valley to hilltop
	FeatureSize float64 `toml:"feature_size" range:"5,5000"` // from one hill to the next
	Roughness   float64 `toml:"roughness" range:"0,0.9"`     // the gain of each octave of noise
	Warp        float64 `toml:"warp" range:"0,1"`            // of the noise's domain, as a share of FeatureSize
	Ridges      float64 `toml:"ridges" range:"0,1"`
	Dunes       float64 `toml:"dunes" range:"0,1"`
	Terraces    float64 `toml:"terraces" range:"0,1"`
	Backdrop    float64 `toml:"backdrop" range:"0,100"` // how much higher the hills rise outside the site
	Erosion     float64 `toml:"erosion" range:"0,4"`    // 1 is the usual amount
	Ponds       int     `toml:"ponds" range:"0,5"`      // on a site of 18 holes
	Landforms   Odds    `toml:"landforms,omitempty"`
}

// Odds say how often a seed picks each landform, against the others. If all are 0, they are even.
type Odds struct {
	Rolling  float64 `toml:"rolling,omitempty" range:"0,100"`
	Island   float64 `toml:"island,omitempty" range:"0,100"`
	Mountain float64 `toml:"mountain,omitempty" range:"0,100"`
	Canyon   float64 `toml:"canyon,omitempty" range:"0,100"`
	Terraces float64 `toml:"terraces,omitempty" range:"0,100"`
}

// Ground holds the colours of the land. A pair of colours is dark, then light.
type Ground struct {
	Cover  Cover     `toml:"cover"`
	Lawn   [2]Colour `toml:"lawn"`                   // the tended ground inside the site
	Wild   [2]Colour `toml:"wild"`                   // the rougher land outside
	Lush   Colour    `toml:"lush"`                   // damp hollows and the margins of ponds
	Dry    Colour    `toml:"dry"`                    // knolls and banks
	Worn   Colour    `toml:"worn"`                   // trodden earth beside paths and tees
	Litter Colour    `toml:"litter"`                 // under trees and shrubs
	Steep  Colour    `toml:"steep"`                  // slopes too steep for anything to grow
	Shore  Colour    `toml:"shore"`                  // the water's edge
	Track  Colour    `toml:"track"`                  // the way up to the gate
	Earth  [2]Colour `toml:"earth"`                  // the strata of the block that the land is cut from
	Damp   float64   `toml:"damp" range:"0,1"`       // how far hollows turn lush
	Beach  float64   `toml:"beach" range:"0.05,0.8"` // the width of a shore
	Verge  float64   `toml:"verge" range:"0.05,0.7"` // the width of the worn strip beside paving
	// Snow is how much of the land, the boughs and the roofs lies under snow.
	Snow float64 `toml:"snow,omitempty" range:"0,1"`
}

// A Cover is the fine texture of the ground.
type Cover string

// The covers.
const (
	Turf Cover = "turf"
	Sand Cover = "sand"
)

func (Cover) choices() []string { return spelled(Turf, Sand) }

// Water holds the material of ponds.
type Water struct {
	Colour  Colour  `toml:"colour"`
	Opacity float32 `toml:"opacity" range:"0,1"`
	Bed     Colour  `toml:"bed"`                 // the bottom, where it is deep
	Lilies  float64 `toml:"lilies" range:"0,10"` // pads to a square metre of pond
	Frozen  bool    `toml:"frozen,omitempty"`    // ponds are ice
}

// Light is the sun and the sky.
type Light struct {
	Sun       Colour  `toml:"sun"`
	Sky       Colour  `toml:"sky"`
	Haze      Colour  `toml:"haze"`
	Elevation float64 `toml:"elevation" range:"10,89"` // of the sun, in degrees
	Bearing   float64 `toml:"bearing" range:"0,360"`   // of the sun, in degrees clockwise from north
	// Hour, unless it is 0, is the time of day at which a course is shown, up to 24 for midnight.
	Hour float64 `toml:"hour,omitempty" range:"0,24"`
	// Lamps is the colour of lamplight, and Night that of the sky overhead after dark. Each has a default, for 0.
	Lamps Colour `toml:"lamps,omitempty"`
	Night Colour `toml:"night,omitempty"`
	// Overcast is how far cloud hides the sun and fills the sky.
	Overcast float64 `toml:"overcast,omitempty" range:"0,1"`
}

// Built holds the materials of everything that people made.
type Built struct {
	Felt    [2]Colour `toml:"felt"`    // its mowing stripes, dark and light
	Rough   Colour    `toml:"rough"`   // deep grass on a hole
	Sand    Colour    `toml:"sand"`    // bunkers
	Rail    Finish    `toml:"rail"`    // round the greens
	Paving  Finish    `toml:"paving"`  // walkways and the forecourt
	Kerb    Colour    `toml:"kerb"`    // the edges of paths
	Timber  Finish    `toml:"timber"`  // decks, bridges, posts, benches and signs
	Masonry Finish    `toml:"masonry"` // retaining walls, plinths and steps
	Roof    Finish    `toml:"roof"`    // the kiosk and the arch
	Plaster Colour    `toml:"plaster"` // the kiosk's walls, and lettering
	Metal   Colour    `toml:"metal"`   // lamps and fittings
	Accent  Colour    `toml:"accent"`  // flags, awnings and trim
	Lamp    LampKind  `toml:"lamp"`
	Style   Style     `toml:"style,omitempty"`
}

// A Style is a way of building the gate, the kiosk, the signs and the ornaments on holes.
type Style string

// The styles. A theme that names none has Cottage.
const (
	Cottage Style = "cottage"
	Chalet  Style = "chalet"
	Pueblo  Style = "pueblo"
	Tiki    Style = "tiki"
)

func (Style) choices() []string { return spelled(Cottage, Chalet, Pueblo, Tiki) }

// A LampKind is a style of lamp.
type LampKind string

// The styles of lamp.
const (
	CastIron   LampKind = "cast_iron"   // a glazed lantern on a fluted column
	TimberPost LampKind = "timber_post" // a lantern under a little roof
	Torch      LampKind = "torch"       // a thatched basket on a cane
)

func (LampKind) choices() []string { return spelled(CastIron, TimberPost, Torch) }

// A Finish is a material: a pattern whose pieces vary between two colours.
type Finish struct {
	Pattern Pattern `toml:"pattern"`
	Dark    Colour  `toml:"dark"`
	Light   Colour  `toml:"light"`
	Joint   Colour  `toml:"joint"` // mortar, gaps or grain
}

// A Pattern is the way that a material is laid.
type Pattern string

// The patterns.
const (
	Planks   Pattern = "planks"   // sawn timber
	Bricks   Pattern = "bricks"   // small oblongs in running bond
	Blocks   Pattern = "blocks"   // dressed stone in courses
	Flags    Pattern = "flags"    // stones of irregular outline
	Shingles Pattern = "shingles" // overlapping tiles
	Thatch   Pattern = "thatch"
)

func (Pattern) choices() []string { return spelled(Planks, Bricks, Blocks, Flags, Shingles, Thatch) }

// Rocks describes the boulders.
type Rocks struct {
	Dark       Colour  `toml:"dark"`
	Light      Colour  `toml:"light"`
	Moss       Colour  `toml:"moss"`                   // on their tops
	Mossiness  float64 `toml:"mossiness" range:"0,1"`  // 0 for bare, 1 for covered
	Angularity float64 `toml:"angularity" range:"0,1"` // 0 for pebbles, 1 for freshly broken
	Strata     bool    `toml:"strata"`                 // they show sedimentary layers
	Radius     Range   `toml:"radius" range:"0.05,3"`
	Height     Range   `toml:"height" range:"0.2,3"` // as a share of the radius
	Variants   int     `toml:"variants" range:"1,16"`
	Abundance  float64 `toml:"abundance" range:"0,20"` // rocks to 100 m² of open ground
}

// An Edge is the hedge, fence or wall on the site's boundary.
type Edge struct {
	Kind  EdgeKind `toml:"kind"`
	Dark  Colour   `toml:"dark"`
	Light Colour   `toml:"light"`
}

// An EdgeKind is a way of marking a boundary.
type EdgeKind string

// The kinds of edge.
const (
	Hedge    EdgeKind = "hedge"    // clipped
	Rails    EdgeKind = "rails"    // posts and round rails
	Adobe    EdgeKind = "adobe"    // a rendered wall between piers
	Palisade EdgeKind = "palisade" // canes lashed to rails
)

func (EdgeKind) choices() []string { return spelled(Hedge, Rails, Adobe, Palisade) }

// A Range is an interval, ends included. A file gives it as [min, max].
type Range struct{ Min, Max float64 }

// At returns the value a share t of the way through the range.
func (r Range) At(t float64) float64 { return r.Min + (r.Max-r.Min)*t }

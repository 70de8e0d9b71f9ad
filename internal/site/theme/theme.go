// Package theme holds what gives a course its character: the shape of its land, its colours, its
// materials and its plants. A theme is plain data in a file of its own.
//
// Lengths are in metres and slopes are rise over run.
package theme

import (
	"fmt"
	"strings"
)

// Default names the theme of a recipe that gives none.
const Default = "parkland"

// All returns a fresh copy of every theme, the default first.
func All() []*Theme {
	return []*Theme{parkland(), alpine(), desert(), tropical()}
}

// Names returns the names of the themes, the default first.
func Names() []string {
	var names []string
	for _, t := range All() {
		names = append(names, t.Name)
	}
	return names
}

// Named returns a fresh copy of a theme. The empty name means the default.
func Named(name string) (*Theme, error) {
	if name == "" {
		name = Default
	}
	for _, t := range All() {
		if t.Name == name {
			return t, nil
		}
	}
	return nil, fmt.Errorf("there is no theme %q: choose one of %s", name, strings.Join(Names(), ", "))
}

// A Theme is everything that differs between one kind of landscape and another.
type Theme struct {
	Name   string
	Land   Landform
	Ground Ground
	Water  Water
	Light  Light
	Built  Built
	Rocks  Rocks
	Edge   Edge
	// Surfaces gives the hazards that suit generated holes, each with its relative frequency.
	Surfaces []Surface
	// Lushness widens or narrows each layer's habitat: -0.3 is sparse, 0 usual and 0.3 rank. Below
	// 0, plants stand farther apart too.
	Lushness map[string]float64
	Species  []Species
}

// A Landform is the shape of the land before anything is built on it.
type Landform struct {
	Relief      float64 // from valley to hilltop
	FeatureSize float64 // from one hill to the next
	Roughness   float64 // the height of each octave of noise as a share of the last one's
	Warp        float64 // how far the hills are bent out of round, as a share of FeatureSize
	// Ridges, Dunes and Terraces each run from 0 for none to 1 for as marked as can be.
	Ridges, Dunes, Terraces float64
	// Backdrop is how much higher the hills rise outside the site.
	Backdrop float64
	Erosion  float64 // 0 for none, 1 for the usual amount
	Ponds    int     // on a site of 18 holes
}

// Ground holds the colours of the land.
type Ground struct {
	Cover  Cover
	Lawn   [2]Colour // the tended ground inside the site, dark and light
	Wild   [2]Colour // the rougher land outside, dark and light
	Lush   Colour    // damp hollows and the margins of ponds
	Dry    Colour    // knolls and banks
	Worn   Colour    // trodden earth beside paths and tees
	Litter Colour    // under trees and shrubs
	Steep  Colour    // slopes too steep for anything to grow
	Shore  Colour    // the water's edge
	Track  Colour    // the way up to the gate
	Earth  [2]Colour // the strata of the block that the land is cut from, dark and light
	Damp   float64   // how far hollows turn lush, from 0 to 1
	Beach  float64   // the width of a shore, up to 0.8
	Verge  float64   // the width of the worn strip beside paving, up to 0.7
}

// A Cover is the fine grain of the ground.
type Cover string

// The covers.
const (
	Turf Cover = "turf"
	Sand Cover = "sand"
)

// Water holds the look of ponds.
type Water struct {
	Colour  Colour
	Opacity float32
	Bed     Colour  // the bottom, where it is deep
	Lilies  float64 // pads to a square metre of pond
}

// Light is the sun and the sky.
type Light struct {
	Sun, Sky, Haze Colour
	Elevation      float64 // of the sun, in degrees
	Bearing        float64 // of the sun, in degrees clockwise from north
}

// Built holds the materials of everything that people made.
type Built struct {
	Felt    [2]Colour // its mowing stripes, dark and light
	Rough   Colour    // deep grass on a hole
	Sand    Colour    // bunkers
	Rail    Finish    // round the greens
	Paving  Finish    // walkways and the forecourt
	Kerb    Colour    // the edges of paths
	Timber  Finish    // decks, bridges, posts, benches and signs
	Masonry Finish    // retaining walls, plinths and steps
	Roof    Finish    // the kiosk and the arch
	Plaster Colour    // the kiosk's walls, and lettering
	Metal   Colour    // lamps and fittings
	Accent  Colour    // flags, awnings and trim
	Lamp    LampKind
}

// A LampKind is a style of lamp.
type LampKind string

// The styles of lamp.
const (
	CastIron   LampKind = "cast iron"   // a glazed lantern on a fluted column
	TimberPost LampKind = "timber post" // a lantern under a little roof
	Torch      LampKind = "torch"       // a thatched basket on a cane
)

// A Finish is a material: a pattern whose pieces vary between two colours.
type Finish struct {
	Pattern     Pattern
	Dark, Light Colour
	Joint       Colour // mortar, gaps or grain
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

// Rocks describes the boulders.
type Rocks struct {
	Dark, Light Colour
	Moss        Colour  // on their tops
	Mossiness   float64 // 0 for bare, 1 for covered
	Angularity  float64 // 0 for pebbles, 1 for freshly broken
	Strata      bool    // they show the layers that they were laid down in
	Radius      Range
	Height      Range // as a share of the radius
	Variants    int
	Abundance   float64 // rocks to 100 m² of open ground
}

// An Edge is the finish of the site's boundary.
type Edge struct {
	Kind        EdgeKind
	Dark, Light Colour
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

// A Surface is a hazard, spelled as the hole format spells it, with its relative frequency.
type Surface struct {
	Name   string
	Weight float64
}

// A Range is an interval, ends included.
type Range struct{ Min, Max float64 }

// At returns the value a share t of the way through the range.
func (r Range) At(t float64) float64 { return r.Min + (r.Max-r.Min)*t }

// A Colour is sRGB, written 0xRRGGBB.
type Colour uint32

// RGBA lets a Colour be drawn with the image packages.
func (c Colour) RGBA() (r, g, b, a uint32) {
	return uint32(c>>16&0xff) * 0x101, uint32(c>>8&0xff) * 0x101, uint32(c&0xff) * 0x101, 0xffff
}

// String returns the colour as CSS and SVG write it.
func (c Colour) String() string { return fmt.Sprintf("#%06x", uint32(c)) }

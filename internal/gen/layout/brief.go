// Package layout packs a course's holes and its gate into a circuit, and stakes out the site round them.
//
// Places are in the layout's coordinates and the designer's levels; see package frame.
package layout

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/terrain"
)

// A Brief is what a layout must satisfy.
type Brief struct {
	Setting
	Land       terrain.Source
	Surveyed   bool         // the land is the designer's own, in their datum
	Boundary   geom.Polygon // nil if the holes set it
	Area       float64      // m² that the recipe offers to holes, or 0 if it gives no boundary
	KeepClear  []geom.Polygon
	Retained   site.Retained
	Ponds      []geom.Polygon // those that are placed by hand
	Streams    []site.Stream  // their courses, with provisional levels; walkways may cross them
	Banks      []geom.Polygon // that are kept free for water mills
	Fixtures   []Fixture
	North      float64
	Unit       frame.Unit // the designer's
	GateAt     *geom.Vec2
	Spacing    float64 // between holes, or 0 for the widest that fits
	Yields     bool    // the land or the holes can give way if no layout is found, so no long search is made
	StepFree   int
	Accessible int // how many holes, from the first; no more than StepFree, or than there are
	Slots      []Slot
	Theme      *theme.Theme // whose models may need a larger gate; it may be nil
	Seed       uint64
	Blame      refusal.Blame

	// What a revision keeps.
	Base     *site.Course
	Local    bool // its frame and its ground too
	Gate     *site.Gate
	Standing []site.Landmark // those that travel with no hole
	Ways     []*site.Walkway // one for each link; nil where it is laid afresh

	officeWay  []geom.Polygon // kept free between the gate and a ticket office
	officeDoor *geom.Vec2     // where that leaves the forecourt, in the gate's own coordinates

	bankless bool      // a rearrangement measures from the water of the streams, and not from their banks
	narrowed bool      // and the bays of streams give way to them
	strains  []float64 // for each link, how often a rearrangement has found it short of room
}

// A Setting is what a landform asks of the layout.
type Setting struct {
	Landform    string
	Sea         *site.Sea
	Unbuildable []geom.Polygon // sea and cliffs inside the boundary, on which no hole or gate stands
	Crossings   []geom.Polygon // such as a gorge: no hole stands there, but walkways may bridge it
	Via         []geom.Vec2    // places that the round should pass, in order
	Drainage    [][]geom.Vec2  // valleys that were shaped for a stream, each from its head down
	Torrent     []geom.Vec2    // a way down the slopes beyond the site, for a stream that has no fall within it
}

// A Fixture is something that the designer stood on the site. Holes and walkways keep off it.
type Fixture struct {
	Name    string // in a message, such as "bench_07"
	Outline geom.Polygon
}

// Was returns the number that a stop had in a revision's base. The gate is 0, and so is a new hole.
func (b *Brief) Was(stop int) int {
	if stop == 0 {
		return 0
	}
	return b.Slots[stop-1].Was
}

// LeastGap is the narrowest spacing that may be tried.
func (b *Brief) LeastGap() float64 { return max(b.Spacing, dimension.MinGap) }

// Settled reports whether a revision keeps every walkway, and so has only one layout.
func (b *Brief) Settled() bool { return !slices.Contains(b.Ways, nil) }

// How much ground a hole takes, over its area with half the gap round it.
const (
	EasyFit     = 1.65 // at which packing seldom fails
	TightFit    = 1.2  // at which it often does
	HopelessFit = 1.02 // at which it always does
)

// Need estimates the site in m² that the first holes take, at a given fit.
func (b *Brief) Need(holes int, gap, fit float64) (area float64) {
	const gateArea = 20 // m²
	const routeArea = 5 // m² more for each accessible hole, for its wider walkway and its share of the way back
	area = routeArea * float64(min(b.Accessible, holes))
	for _, s := range b.Slots[:holes] {
		area += fit * s.Access.Area(gap/2)
	}
	return area + gateArea
}

package site

import (
	"iter"
	"math"
	"slices"
	"sync"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/geo/spatial"
	"github.com/puttscape/puttscape/terrain"
)

// A Feature is a piece of something that occupies the site: one tile of a hole, one panel of the fence,
// a whole bench. Stages know a thing only by its features, so they need no change for a new kind.
type Feature struct {
	ID   string // of the thing that it is a piece of
	Kind string // one of the constants here, a kind of prop, or a species
	Name string // of that thing in a message, such as "hole 3" or "a bench"
	Use  Use

	// In plan it covers Outline, which may be a point or a line, and Margin all round that.
	Outline geom.Polygon
	Margin  float64
	Heading float64 // of a prop, whose outline is only a point
	// Top is its highest level. Tops gives the level at each corner of Outline, if it slopes.
	Top  float64
	Tops []float64
	// Depth is how far it reaches down from its top, or 0 if it reaches the ground.
	Depth float64

	Flow       geom.Vec2 // the direction in which water runs; zero if it is still
	Clearance  Clearance
	Pads       []terrain.Pad // the ground that it needs under it
	Swept      bool          // it is the space through which something moves
	Bridgeable bool          // it can be carried over water
}

// The kinds of feature, besides props and plants.
const (
	GreenKind     = "green"
	FlagKind      = "flag"
	ObstacleKind  = "obstacle"
	PavingKind    = "paving"
	HandrailKind  = "handrail"
	ArchKind      = "arch"
	KioskKind     = "kiosk"
	ForecourtKind = "forecourt"
	ApproachKind  = "approach"
	KeepClearKind = "keep_clear"
	FenceKind     = "fence"
	WallKind      = "wall"
	PondKind      = "pond"
	StreamKind    = "stream"
)

// A Use says what a feature does with its place, and so what must keep off it. Uses combine as a set.
type Use uint

// The uses.
const (
	Solid     Use = 1 << iota // it stands in everything's way
	Played                    // a green
	Paved                     // people walk on it
	Water                     // a pond or a stream
	Overhead                  // only the camera need mind it
	Reserved                  // open ground on which nothing may stand
	Unplanted                 // open ground on which nothing may grow
	Trodden                   // the same, and people walk on it
	Airspace                  // open air above its top, into which nothing may grow

	// Tangible is the set of things that are there, as against ground that is only kept open.
	Tangible = Solid | Played | Paved | Water | Overhead
	// Taken is the set on whose ground nothing more can be built.
	Taken = Solid | Played | Paved | Water | Reserved
)

// A Clearance is how much farther than its margin others keep from a feature.
type Clearance struct {
	Props, Plants, Camera float64
	// Headroom is the height over the feature's top that no crown comes into. It may be infinite.
	Headroom float64
}

// openSky is the headroom of what no plant may overhang.
var openSky = math.Inf(1)

// Bounds holds the feature with its margin and its clearances.
func (f *Feature) Bounds() geom.Rect {
	return geom.Bounds(f.Outline...).Grow(f.Margin + max(f.Clearance.Props, f.Clearance.Plants, f.Clearance.Camera))
}

// Roof returns the corners of the outline at the level of the feature's top.
func (f *Feature) Roof() []geom.Vec3 {
	roof := make([]geom.Vec3, len(f.Outline))
	for i, p := range f.Outline {
		if roof[i] = p.At(f.Top); f.Tops != nil {
			roof[i].Y = f.Tops[i]
		}
	}
	return roof
}

// roofed returns the feature with the outline and the tops of some points.
func (f Feature) roofed(roof ...geom.Vec3) Feature {
	f.Outline, f.Tops = geom.Plan(roof), make([]float64, len(roof))
	for i, p := range roof {
		f.Tops[i] = p.Y
	}
	f.Top = slices.Max(f.Tops)
	return f
}

// Features is a list of features with a spatial index. It never changes.
type Features struct {
	all   []Feature
	index func() *spatial.Index[*Feature]
}

// Features lists all that occupies the course so far. A new kind of thing gets its line here.
func (c *Course) Features() *Features {
	holes := make([][]Feature, len(c.Holes))
	parallel.Each(len(holes), func(i int) {
		h := c.Holes[i]
		if c.PlayedThrough(h.Number) {
			h = h.WithoutStandIns()
		}
		holes[i] = partsOf(HoleID(h.Number), StopName(h.Number), h.features(c.Theme))
	})
	all := slices.Concat(holes...)
	for id, w := range c.NamedWays() {
		all = append(all, partsOf(id, w.Name(), w.features())...)
	}
	for _, l := range c.Landmarks {
		all = append(all, partsOf(l.ID, l.Name(), l.features())...)
	}
	all = append(c.appendEntrance(all), c.entrancePaving()...)
	all = c.appendRetained(all)
	all = c.appendFence(all)
	all = c.appendViews(all)
	for _, area := range c.Site.KeepClear {
		all = append(all, Feature{ID: KeepClearKind, Kind: KeepClearKind, Name: "an area to keep clear", Use: Reserved, Outline: area, Clearance: Clearance{Headroom: openSky}})
	}
	for _, w := range c.Walls {
		all = w.appendFeatures(all)
	}
	for _, p := range c.Ponds {
		all = append(all, p.feature())
	}
	for _, s := range c.Streams {
		all = append(all, partsOf(s.ID, "a stream", s.features())...)
	}
	for _, p := range c.Props {
		all = append(all, p.Feature(c.Ledger))
	}
	for _, p := range c.Plants {
		all = p.AppendFeatures(all, c.Theme)
	}
	return NewFeatures(all...)
}

// partsOf gives some features the id and the name of their thing.
func partsOf(id, name string, parts []Feature) []Feature {
	for i := range parts {
		parts[i].ID, parts[i].Name = id, name
	}
	return parts
}

// NewFeatures makes a list of some features.
func NewFeatures(all ...Feature) *Features {
	return &Features{all, sync.OnceValue(func() *spatial.Index[*Feature] {
		index := new(spatial.Index[*Feature])
		for i := range all {
			index.Add(all[i].Bounds(), &all[i])
		}
		return index
	})}
}

// With returns a list that has some more features.
func (fs *Features) With(more ...Feature) *Features {
	return NewFeatures(slices.Concat(fs.all, more)...)
}

// All yields the features that have one of some uses, in order.
func (fs *Features) All(uses Use) iter.Seq[*Feature] {
	return func(yield func(*Feature) bool) {
		for i := range fs.all {
			if fs.all[i].Use&uses != 0 && !yield(&fs.all[i]) {
				return
			}
		}
	}
}

// Near yields the features of some uses whose bounds reach into an area.
func (fs *Features) Near(area geom.Rect, uses Use) iter.Seq[*Feature] {
	return func(yield func(*Feature) bool) {
		for f := range fs.index().Overlapping(area) {
			if f.Use&uses != 0 && !yield(f) {
				return
			}
		}
	}
}

// Dist returns the distance from a point to the nearest outline of some uses, from 0 inside one up to a limit.
func (fs *Features) Dist(p geom.Vec2, uses Use, limit float64) float64 {
	for f, atLeast := range fs.index().Nearest(p) {
		if atLeast >= limit {
			break
		}
		if f.Use&uses != 0 {
			limit = min(limit, max(f.Outline.Dist(p), 0))
		}
	}
	return limit
}

// Outlines returns the outlines of the features of some uses.
func (fs *Features) Outlines(uses Use) (outlines []geom.Polygon) {
	for f := range fs.All(uses) {
		outlines = append(outlines, f.Outline)
	}
	return outlines
}

// Pads returns the ground that all the features need.
func (fs *Features) Pads() (pads []terrain.Pad) {
	for i := range fs.all {
		pads = append(pads, fs.all[i].Pads...)
	}
	return pads
}

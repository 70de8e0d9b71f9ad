package kit

import (
	"hash/maphash"
	"math/bits"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// A Layer is something of a course that varies over the site. Layers combine as a set.
type Layer uint

// The layers.
const (
	Ground   Layer = 1 << iota // its heights
	Meshed                     // the terrain's triangles
	Built                      // the features but for plants, with tees, walls and water as they are drawn
	Shaded                     // what plants and boulders cover
	Distance                   // [Terrain.FromPlay]
	Flown                      // the camera's path
	Painted                    // what lies on the ground
	detailed                   // the distance by which the terrain is meshed

	layers = iota
)

// Areas are the places where something has changed.
type Areas []geom.Rect

// Bounds returns the rectangle that holds them, which is empty if there are none.
func (a Areas) Bounds() geom.Rect {
	bounds := geom.Bounds()
	for _, area := range a {
		bounds = bounds.Union(area)
	}
	return bounds
}

// changes tells where each layer differs from the last scene's. With no last scene, none does.
type changes [layers]func() Areas

// Note says where a layer has changed. It must come before anything reads that layer. find is called many times.
func (b *Builder) Note(layer Layer, find func() Areas) {
	b.changes[bits.TrailingZeros(uint(layer))] = find
}

// Changed reports whether any of some layers differs from the last scene's within an area.
func (b *Builder) Changed(of Layer, area geom.Rect) bool {
	for i, find := range b.changes {
		if of&(1<<i) != 0 && find != nil && slices.ContainsFunc(find(), area.Overlaps) {
			return true
		}
	}
	return false
}

// Changes returns the bounds of all that has changed in some layers.
func (b *Builder) Changes(of Layer) geom.Rect {
	bounds := geom.Bounds()
	for i, find := range b.changes {
		if of&(1<<i) != 0 && find != nil {
			bounds = bounds.Union(find().Bounds())
		}
	}
	return bounds
}

// Differences returns where two fields on one grid would be read differently.
func Differences(a, b *terrain.Field) (areas Areas) {
	const band, gap = 8, 8 // rows that are taken together; columns that part two areas
	if &a.Heights[0] == &b.Heights[0] {
		return nil
	}
	differs := make([]bool, a.Cols+gap+1)
	for top := 0; top < a.Rows; top += band {
		clear(differs)
		firstRow, lastRow := a.Rows, -1
		for row := top; row < min(top+band, a.Rows); row++ {
			other := b.Heights[row*a.Cols:][:a.Cols]
			for col, h := range a.Heights[row*a.Cols:][:a.Cols] {
				if h != other[col] {
					differs[col], firstRow, lastRow = true, min(firstRow, row), row
				}
			}
		}
		for col, first, last := 0, -1, -1; lastRow >= 0 && col < len(differs); col++ {
			if differs[col] && first < 0 {
				first = col
			}
			if differs[col] {
				last = col
			} else if first >= 0 && col-last > gap {
				areas, first = append(areas, geom.Bounds(a.Point(first-1, firstRow-1), a.Point(last+1, lastRow+1))), -1
			}
		}
	}
	return areas
}

// A stamp stands for one thing of a layer: where it is, and a hash of all else.
type stamp struct {
	area geom.Rect
	hash uint64
}

var stampSeed = maphash.MakeSeed()

func stampOf[T comparable](area geom.Rect, rest T) stamp {
	return stamp{area, maphash.Comparable(stampSeed, rest)}
}

// unmatched returns the areas of the stamps that one list has more often than the other.
func unmatched(a, b []stamp) (areas Areas) {
	surplus := make(map[stamp]int, len(a))
	for _, s := range a {
		surplus[s]++
	}
	for _, s := range b {
		surplus[s]--
	}
	for s, n := range surplus {
		if n != 0 {
			areas = append(areas, s.area)
		}
	}
	return areas
}

// builtStamps leaves out ids and names, so that to number the holes afresh changes nothing round them.
func builtStamps(c *site.Course, features *site.Features) (all []stamp) {
	for f := range features.All(^site.Use(0)) {
		var h maphash.Hash
		h.SetSeed(stampSeed)
		h.WriteString(f.Kind)
		maphash.WriteComparable(&h, [...]float64{float64(f.Use), f.Margin, f.Heading, f.Top, f.Depth, float64(len(f.Pads))})
		maphash.WriteComparable(&h, f.Swept)
		for _, p := range f.Roof() {
			maphash.WriteComparable(&h, p)
		}
		all = append(all, stamp{geom.Bounds(f.Outline...).Grow(f.Margin), h.Sum64()})
	}
	for _, h := range c.Holes {
		all = append(all, stampOf(geom.Bounds(h.Tee.Plan()), h.Tee))
	}
	for _, w := range c.Walls {
		for i := 1; i < len(w.Top); i++ {
			all = append(all, stampOf(geom.Bounds(w.Top[i-1].Plan(), w.Top[i].Plan()).Grow(w.Thickness), [...]geom.Vec3{w.Top[i-1], w.Top[i]}))
		}
	}
	for _, s := range c.Streams {
		for i := 1; i < len(s.Points); i++ {
			area := geom.Bounds(s.Points[i-1].Plan(), s.Points[i].Plan()).Grow((s.Widths[i-1] + s.Widths[i]) / 4)
			all = append(all, stampOf(area, [...]geom.Vec3{s.Points[i-1], s.Points[i]}))
		}
	}
	return all
}

// WidestShade is how far the shade of a plant or a boulder spreads, in its own radii.
const WidestShade = 1.7

func shadeStamps(c *site.Course) (all []stamp) {
	for _, p := range c.Plants {
		all = append(all, stampOf(geom.Bounds(p.Position.Plan()).Grow(WidestShade*p.Radius), p.Layer))
	}
	for _, p := range c.Props {
		all = append(all, stampOf(geom.Bounds(p.Position.Plan()).Grow(WidestShade*p.Radius), p.Kind))
	}
	return all
}

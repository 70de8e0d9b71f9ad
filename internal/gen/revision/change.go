package revision

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// A Change is what the props and the planting of a local revision start from. The base is in the same frame.
type Change struct {
	Region // outside which nothing may differ
	Base   *site.Course
	// Was holds the number that each hole had in the base, or 0.
	Was []int
	// Lifted holds the ids of the props and the plants that the designer has removed or shifted.
	Lifted []string
	// Before and After are the features of the two courses, but for props and plants. Gone and Fresh are those that
	// only the one or the other has. All are empty if the region is.
	Before, After, Gone, Fresh *site.Features

	ground *terrain.Field
}

// Compare finds the change from a base to a graded course, whose ground was also reshaped in some areas.
func Compare(base, c *site.Course, reshaped ...geom.Polygon) *Change {
	none := site.NewFeatures()
	ch := &Change{Region: Changed(base, c).With(reshaped...), Base: base, Before: none, After: none, Gone: none, Fresh: none, ground: c.Ground}
	if !ch.Empty() {
		parallel.Do(func() { ch.Before = bare(*base) }, func() { ch.After = bare(*c) })
		parallel.Do(func() { ch.Gone = only(ch.Before, ch.After) }, func() { ch.Fresh = only(ch.After, ch.Before) })
	}
	return ch
}

func bare(c site.Course) *site.Features {
	c.Props, c.Plants = nil, nil
	return c.Features()
}

// only returns the features of one list that another lacks. Names and ids count for nothing.
func only(these, others *site.Features) *site.Features {
	type shape struct {
		use         site.Use
		first       geom.Vec2
		margin, top float64
	}
	const anyUse = ^site.Use(0)
	shapeOf := func(f *site.Feature) shape { return shape{f.Use, f.Outline[0], f.Margin, f.Top} }
	known := map[shape][]geom.Polygon{}
	for f := range others.All(anyUse) {
		known[shapeOf(f)] = append(known[shapeOf(f)], f.Outline)
	}
	var own []site.Feature
	for f := range these.All(anyUse) {
		if !slices.ContainsFunc(known[shapeOf(f)], func(outline geom.Polygon) bool { return slices.Equal(outline, f.Outline) }) {
			own = append(own, *f)
		}
	}
	return site.NewFeatures(own...)
}

// Lift returns how far the ground at a point has risen. Outside the region a hair counts for nothing, since a point
// there may lie in a cell that has a corner inside.
func (ch *Change) Lift(p geom.Vec2) float64 {
	const hair = 0.03 // m
	lift := ch.ground.At(p) - ch.Base.Ground.At(p)
	if math.Abs(lift) < 0.5/site.StepsPerMetre || math.Abs(lift) < hair && !ch.Contains(p) {
		return 0
	}
	return lift
}

// InOrder returns the things of a revised course in the order that they had in its base, and then the new ones.
func InOrder[T any](base, things []T, id func(T) string) []T {
	places := make(map[string]int, len(base))
	for i, t := range base {
		places[id(t)] = i - len(base)
	}
	type entry struct{ place, index int }
	order := make([]entry, len(things))
	for i, t := range things {
		order[i] = entry{places[id(t)], i}
	}
	slices.SortStableFunc(order, func(a, b entry) int { return a.place - b.place })
	var sorted []T
	for _, e := range order {
		sorted = append(sorted, things[e.index])
	}
	return sorted
}

package grading

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/terrain"
)

const (
	leastWeir = 1.0 // m of bank between two ponds at different levels
	leastStep = 0.2 // m: ponds that touch and differ by less are one, unless both levels are set
)

// terracePonds settles the ponds that touch. Those at one level are joined. Otherwise the lower
// gives up ground for a weir, over which the upper spills.
func (w *waterworks) terracePonds() error {
	w.joinPonds()
	slices.SortStableFunc(w.ponds, func(a, b pond) int { return cmp.Compare(b.Level, a.Level) })
	var spills [][2]int
	for i := range w.ponds {
		for k := range i {
			upper, lower := &w.ponds[k], &w.ponds[i]
			drop := upper.Level - lower.Level
			if !touching(upper.Shore, lower.Shore, leastWeir) || drop < leastStep && !upper.fixed && !lower.fixed && upper.Shore.Gap(lower.Shore) > 0 {
				continue
			}
			weir := max(leastWeir, 0.6+drop/3)
			shore := outlineOf(geom.Bounds(lower.Shore...), func(p geom.Vec2) float64 { return min(-lower.Shore.Dist(p), upper.Shore.Dist(p)-weir) })
			if shore == nil {
				return w.blamePond(max(lower.number, upper.number, 1), "", "and the pond that it overlaps lie at different levels, and leave no room for a weir: part them, or give both one level")
			}
			lower.Shore, lower.banked, upper.banked, spills = shore, true, true, append(spills, [2]int{k, i})
			lower.spills, upper.spills = true, true
		}
	}
	for _, spill := range spills {
		if err := w.plan.Spill(w.ponds[spill[0]].Shore, w.ponds[spill[1]].Shore); err != nil {
			return err
		}
	}
	return nil
}

func touching(a, b geom.Polygon, gap float64) bool {
	return geom.Bounds(a...).Grow(gap).Overlaps(geom.Bounds(b...)) && a.Gap(b) < gap
}

// joinPonds makes one of each two that overlap and have no reason to differ.
func (w *waterworks) joinPonds() {
	const touch, alike, swallowed = 0.01, 0.01, 2.0 // m
	for i := 0; i < len(w.ponds); i++ {
		a := w.ponds[i]
		k := slices.IndexFunc(w.ponds[:i], func(b pond) bool {
			if step := math.Abs(a.Level - b.Level); !touching(a.Shore, b.Shore, touch) || a.fixed && b.fixed {
				return step < alike && touching(a.Shore, b.Shore, touch)
			} else if step < leastStep {
				return true
			}
			within := func(inner, outer geom.Polygon) bool {
				return !slices.ContainsFunc(inner, func(p geom.Vec2) bool { return outer.Dist(p) > swallowed })
			}
			return within(a.Shore, b.Shore) || within(b.Shore, a.Shore)
		})
		if k < 0 {
			continue
		}
		b := w.ponds[k]
		shore := outlineOf(geom.Bounds(slices.Concat(a.Shore, b.Shore)...), func(p geom.Vec2) float64 { return touch - min(a.Shore.Dist(p), b.Shore.Dist(p)) })
		if shore == nil {
			continue
		}
		joined := w.balanced(shore)
		joined.id = cmp.Or(b.id, a.id)
		for _, p := range []pond{a, b} {
			if joined.number = max(joined.number, p.number); p.fixed {
				joined.Level, joined.fixed, joined.banked = p.Level, true, true
			}
		}
		// The joined pond may now meet one that was passed.
		w.ponds[k] = joined
		w.ponds, i = slices.Delete(w.ponds, i, i+1), k-1
	}
}

// outlineOf returns the outline of the largest part of an area in which a function is above 0, or
// nil if that is too small for a pond.
func outlineOf(area geom.Rect, inside func(geom.Vec2) float64) (largest geom.Polygon) {
	const finest, mostAlongASide, leastArea = 0.15, 300, 1.0
	cell := max(finest, area.Size().X/mostAlongASide, area.Size().Z/mostAlongASide)
	area = area.Grow(2.3 * cell)
	f := terrain.Field{Min: area.Min, Cell: cell, Cols: int(area.Size().X/cell) + 2, Rows: int(area.Size().Z/cell) + 2}
	for i := range f.Cols * f.Rows {
		f.Heights = append(f.Heights, float32(inside(f.Point(i%f.Cols, i/f.Cols))))
	}
	for _, line := range f.Contours(0) {
		if geom.Polygon(line).Area() > max(largest.Area(), leastArea) {
			largest = line[1:]
		}
	}
	return largest
}

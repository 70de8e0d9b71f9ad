// Package spatial finds things by where they are in plan.
package spatial

import (
	"iter"
	"math"

	"github.com/tidwall/rtree"

	"github.com/puttscape/puttscape/geom"
)

// An Index is an R-tree of values and their bounds. The zero value is empty. Several goroutines may
// search one that is not being added to.
type Index[T any] struct{ tree rtree.RTreeG[T] }

// Add puts a value in the index.
func (x *Index[T]) Add(bounds geom.Rect, value T) {
	x.tree.Insert(pair(bounds.Min), pair(bounds.Max), value)
}

// Overlapping yields each value whose bounds overlap or touch a rectangle. The order depends only on
// what was added.
func (x *Index[T]) Overlapping(area geom.Rect) iter.Seq[T] {
	return func(yield func(T) bool) {
		x.tree.Search(pair(area.Min), pair(area.Max), func(_, _ [2]float64, value T) bool { return yield(value) })
	}
}

// Nearest yields every value with the distance from a point to its bounds, the nearest first.
func (x *Index[T]) Nearest(p geom.Vec2) iter.Seq2[T, float64] {
	return func(yield func(T, float64) bool) {
		x.tree.Nearby(rtree.BoxDist[float64, T](pair(p), pair(p), nil), func(_, _ [2]float64, value T, squared float64) bool {
			return yield(value, math.Sqrt(squared))
		})
	}
}

func pair(p geom.Vec2) [2]float64 { return [2]float64{p.X, p.Z} }

package props

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

const indexCell = 2.0 // m

// An index lists the obstacles that reach into each square of a grid.
type index map[[2]int][]Obstacle

func (x index) visit(area geom.Rect, each func(cell [2]int)) {
	square := func(v float64) int { return int(math.Floor(v / indexCell)) }
	for row := square(area.Min.Z); row <= square(area.Max.Z); row++ {
		for col := square(area.Min.X); col <= square(area.Max.X); col++ {
			each([2]int{col, row})
		}
	}
}

func (x index) add(o Obstacle) {
	if len(o.Outline) > 0 {
		x.visit(geom.Bounds(o.Outline...).Grow(o.Margin), func(cell [2]int) { x[cell] = append(x[cell], o) })
	}
}

// addLine adds a line in short pieces, since the bounds of a long one take in many squares that it misses.
func (x index) addLine(a, b geom.Vec2, margin float64) {
	for i, n := 0.0, max(math.Ceil(a.Dist(b)/indexCell), 1); i < n; i++ {
		x.add(Obstacle{geom.Polygon{a.Lerp(b, i/n), a.Lerp(b, (i+1)/n)}, margin})
	}
}

// clear reports whether a circle is clear of every obstacle.
func (x index) clear(p geom.Vec2, radius float64) bool {
	free := true
	x.visit(geom.Bounds(p).Grow(radius), func(cell [2]int) {
		for _, o := range x[cell] {
			free = free && o.Outline.Dist(p) >= radius+o.Margin
		}
	})
	return free
}

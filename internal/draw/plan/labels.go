package plan

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

const (
	costCell = 0.5 // mm
	// labelGap is kept round a label. It is over a cell's diagonal, so the next can't slip between the samples.
	labelGap = 0.75
)

// What it costs for a label to cover a thing.
const (
	overTree    = 0.25
	overLine    = 1.5
	overWalkway = 3
	overHole    = 10
	overLeader  = 25
	overLabel   = 100
	anyCost     = overLabel - 1 // that may be paid: no label is ever set over another
)

// A costMap is a raster of what it costs to cover each part of the paper, by which labels find clear places.
type costMap struct{ costs []float32 }

const costCols, costRows = paperWidth / costCell, paperHeight / costCell

// newCostMap returns a map that keeps labels within an area.
func newCostMap(area geom.Rect) costMap {
	m := costMap{make([]float32, costCols*costRows)}
	m.cells(box(0, 0, paperWidth, paperHeight), func(p point, cost *float32) {
		if !area.Contains(p) {
			*cost = overLabel
		}
	})
	return m
}

func (m costMap) cells(area geom.Rect, visit func(centre point, cost *float32)) {
	cell := func(x float64, count int) int { return int(min(max(x/costCell, 0), float64(count-1))) }
	for row := cell(area.Min.Z, costRows); row <= cell(area.Max.Z, costRows); row++ {
		for col := cell(area.Min.X, costCols); col <= cell(area.Max.X, costCols); col++ {
			visit(xy(float64(col)+0.5, float64(row)+0.5).Scale(costCell), &m.costs[row*costCols+col])
		}
	}
}

// take marks a shape, and what lies within a margin of it. The shape may be a line or a point.
func (m costMap) take(shape geom.Polygon, margin float64, cost float32) {
	m.cells(geom.Bounds(shape...).Grow(margin), func(p point, old *float32) {
		if *old < cost && shape.Dist(p) <= margin {
			*old = cost
		}
	})
}

// cost returns the mean cost of covering a shape, plus overLabel if it touches another label.
func (m costMap) cost(shape geom.Polygon, margin float64) float64 {
	var sum, count, most float32
	m.cells(geom.Bounds(shape...).Grow(margin), func(p point, cost *float32) {
		if margin == 0 && shape.Contains(p) || margin > 0 && shape.Dist(p) <= margin {
			sum, count, most = sum+*cost, count+1, max(most, *cost)
		}
	})
	if most == overLabel || count == 0 { // a shape with no cells is off the paper
		return float64(overLabel + sum/max(count, 1))
	}
	return float64(sum / count)
}

func (s *sheet) takeLine(line []point, margin float64, cost float32) {
	for i := 1; i < len(line); i++ {
		s.costs.take(line[i-1:i+1], margin+costCell/2, cost)
	}
}

// half returns half the size of the box round a text, from its ascenders to its descenders.
func (s style) half(text string) point { return xy(s.width(text)/2+0.1, 0.59*s.size+0.1) }

// outline returns the paper that a centred text covers.
func (s style) outline(at point, text string) geom.Polygon {
	half := s.half(text)
	return geom.Bounds(half, half.Scale(-1)).Polygon().Moved(geom.Motion{Turn: s.turn, Shift: at})
}

// room returns the paper that no other label may share with a centred text. For a short one on a slant that is the
// upright box round it, which a reader of PDF selects.
func (s style) room(at point, text string) geom.Polygon {
	const short = 10 // mm
	if s.width(text) > short {
		return s.outline(at, text)
	}
	return geom.Bounds(s.outline(at, text)...).Polygon()
}

// label sets a centred text, and keeps later labels off it.
func (s *sheet) label(st style, at point, text string) {
	s.costs.take(st.room(at, text), labelGap, overLabel)
	if st.halo != "" {
		half := xy(st.width(text)/2-st.size*0.3, 0).Rotate(st.turn)
		s.onGround(masksLayer, "", func() {
			s.draw(pen{Stroke: st.halo, Width: st.size * 1.05}, path{}.line(at.Sub(half), at.Add(half)))
		})
	}
	s.text(st.anchored(middle), at, text)
}

// labelNear sets a text in the clearest of some places, of which the earlier are the better. If every
// one costs more than most, the text is left out.
func (s *sheet) labelNear(st style, text string, most float64, places ...point) bool {
	best, least := point{}, math.Inf(1)
	for i, p := range places {
		if cost := s.costs.cost(st.outline(p, text), 0) + 0.02*float64(i); cost < least && (st.turn == 0 || s.costs.cost(st.room(p, text), 0) < overLabel) {
			best, least = p, cost
		}
	}
	if least > min(most, anyCost) {
		return false
	}
	s.label(st, best, text)
	return true
}

// reach returns the distance from the middle of a level text to the edge of its box, in a direction.
func (s style) reach(text string, direction point) float64 {
	half := s.half(text)
	return min(half.X/math.Abs(direction.X), half.Z/math.Abs(direction.Z))
}

// around returns places for a text beside a point, at each of some gaps from it.
func (s style) around(at point, text string, gaps ...float64) (places []point) {
	const directions = 12
	for _, gap := range gaps {
		for i := range directions {
			d := xy(1, 0).Rotate(2 * math.Pi * float64(i) / directions)
			reach := s.reach(text, d)
			places = append(places, at.Add(d.Scale(reach+gap)))
		}
	}
	return places
}

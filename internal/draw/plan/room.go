package plan

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

const roomCell = 0.5 // mm

// What it costs for a label to cover a thing.
const (
	overTree    = 0.25
	overLine    = 1.5
	overWalkway = 3
	overHole    = 10
	overLabel   = 100
)

// A room records what is drawn where on the paper, so that labels can find clear places.
type room struct{ costs []float32 }

const roomCols, roomRows = paperWidth / roomCell, paperHeight / roomCell

// newRoom returns a room in which no label may leave a frame.
func newRoom(frame geom.Rect) room {
	r := room{make([]float32, roomCols*roomRows)}
	r.cells(box(0, 0, paperWidth, paperHeight), func(p point, cost *float32) {
		if !frame.Contains(p) {
			*cost = overLabel
		}
	})
	return r
}

func (r room) cells(area geom.Rect, visit func(centre point, cost *float32)) {
	cell := func(x float64, count int) int { return int(min(max(x/roomCell, 0), float64(count-1))) }
	for row := cell(area.Min.Z, roomRows); row <= cell(area.Max.Z, roomRows); row++ {
		for col := cell(area.Min.X, roomCols); col <= cell(area.Max.X, roomCols); col++ {
			visit(xy(float64(col)+0.5, float64(row)+0.5).Scale(roomCell), &r.costs[row*roomCols+col])
		}
	}
}

// take marks a shape, and what lies within a margin of it. The shape may be a line or a point.
func (r room) take(shape geom.Polygon, margin float64, cost float32) {
	r.cells(geom.Bounds(shape...).Grow(margin), func(p point, old *float32) {
		if *old < cost && shape.Dist(p) <= margin {
			*old = cost
		}
	})
}

// cost returns the mean cost of covering a shape, to which touching another label adds much.
func (r room) cost(shape geom.Polygon, margin float64) float64 {
	var sum, count, most float32
	r.cells(geom.Bounds(shape...).Grow(margin), func(p point, cost *float32) {
		if margin == 0 && shape.Contains(p) || margin > 0 && shape.Dist(p) <= margin {
			sum, count, most = sum+*cost, count+1, max(most, *cost)
		}
	})
	if most == overLabel || count == 0 { // the second is off the paper
		return float64(overLabel + sum/max(count, 1))
	}
	return float64(sum / count)
}

// outline returns the paper that a centred text covers.
func (s style) outline(at point, text string) geom.Polygon {
	half := xy(s.width(text)/2+0.3, s.size/2)
	return geom.Bounds(half, half.Scale(-1)).Polygon().Moved(geom.Motion{Turn: s.turn, Shift: at})
}

// label sets a centred text, and keeps later labels off it.
func (s *sheet) label(st style, at point, text string) {
	s.room.take(st.outline(at, text), 0.3, overLabel)
	if st.halo != "" {
		half := xy(st.width(text)/2-st.size*0.3, 0).Rotate(st.turn)
		s.draw(pen{stroke: st.halo, width: st.size * 1.05}, path{}.line(at.Sub(half), at.Add(half)))
	}
	s.text(st.anchored(middle), at, text)
}

// labelNear sets a text in the clearest of some places, of which the earlier are the better. If every
// one costs more than most, the text is left out.
func (s *sheet) labelNear(st style, text string, most float64, places ...point) bool {
	best, least := point{}, math.Inf(1)
	for i, p := range places {
		if cost := s.room.cost(st.outline(p, text), 0) + 0.02*float64(i); cost < least {
			best, least = p, cost
		}
	}
	if least <= most {
		s.label(st, best, text)
	}
	return least <= most
}

// around returns places for a text beside a point, at each of some gaps from it.
func (s style) around(at point, text string, gaps ...float64) (places []point) {
	const directions = 12
	for _, gap := range gaps {
		for i := range directions {
			d := xy(1, 0).Rotate(2 * math.Pi * float64(i) / directions)
			reach := min(s.width(text)/2/math.Abs(d.X), s.size/2/math.Abs(d.Z))
			places = append(places, at.Add(d.Scale(reach+gap)))
		}
	}
	return places
}

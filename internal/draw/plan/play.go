package plan

import (
	"math"
	"slices"
	"strconv"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/polyline"
	"github.com/puttscape/puttscape/internal/site"
)

// markSize returns the size of the marks for tees and cups.
func (s *sheet) markSize() float64 { return s.sized(0.42, 0.6, 3) }

// teesAndCups marks just those, for a sheet whose subject is another.
func (s *sheet) teesAndCups() {
	s.inView(func() {
		for _, h := range s.course.Holes {
			_, direction := along(s.flat(h.Line), s.markSize())
			s.tee(s.at(h.Tee.Plan()), direction, s.markSize())
			s.cup(s.at(h.Cup.Plan()), s.markSize())
		}
	})
}

// play marks the tees, the cups and the way round. They are drawn last, so that no tree hides them.
func (s *sheet) play() {
	size := s.markSize()
	for _, h := range s.course.Holes {
		line := polyline.Simplify(s.flat(h.Line), 0.02)
		_, direction := along(line, size)
		s.lineOfPlay(line, size)
		s.record(false, h.Line...)
		s.onGround(teesLayer, "", func() {
			s.record(false, h.Tee)
			s.tee(s.at(h.Tee.Plan()), direction, size)
		})
		s.onGround(cupsLayer, "", func() {
			s.record(false, h.Cup)
			s.cup(s.at(h.Cup.Plan()), size)
		})
	}
	s.explainAt(keyPlay, 1, "Tee, line of play, cup", func(r geom.Rect) {
		line := midline(r.Grow(-0.9))
		s.draw(pen{Fill: greenColour}, path{}.rect(r))
		s.lineOfPlay(line, 1.3)
		s.tee(line[0], xy(1, 0), 1.3)
		s.cup(line[1], 1.3)
	})
	for _, w := range slices.Concat(s.course.Walkways, s.course.Routes) {
		s.chevron(w)
	}
}

func (s *sheet) lineOfPlay(line []point, size float64) {
	s.draw(pen{Stroke: white, Width: 0.1 * size, Dash: []float64{0.55 * size, 0.3 * size}}, path{}.line(line...))
	length, heads := lengthOf(line), path{}
	count := max(1, math.Round(length/max(14*size, 20)))
	for i := 0.5; i < count; i++ {
		at, direction := along(line, length*i/count)
		heads = heads.arrowhead(at.Add(direction.Scale(size/2)), direction, size)
	}
	s.draw(pen{Fill: white}, heads)
}

func (s *sheet) tee(at, direction point, size float64) {
	mat := box(-0.36*size, -0.5*size, 0.72*size, size).Polygon().Moved(geom.Motion{Turn: direction.Angle(), Shift: at})
	s.draw(pen{Fill: teeColour, Stroke: white, Width: 0.08 * size}, path{}.shape(mat...))
	s.costs.take(mat, 0, overLabel)
}

func (s *sheet) cup(at point, size float64) {
	s.draw(pen{Fill: accent, Stroke: white, Width: 0.14 * size}, path{}.circle(at, 0.36*size))
	s.costs.take(geom.Polygon{at}, 0.4*size, overLabel)
}

// chevron shows the way to the next tee, on the longest span of a walkway that has no arrow of its own.
func (s *sheet) chevron(w site.Walkway) {
	var longest ribbon
	for _, span := range w.Spans {
		if b := s.ribbon(w, span); span.Kind != site.Stairs && span.Kind != site.Ramp && lengthOf(b.centre) > lengthOf(longest.centre) {
			longest = b
		}
	}
	length := lengthOf(longest.centre)
	if length < 1.5 {
		return
	}
	draw := func(at, direction point, size float64) {
		ahead, aside := direction.Scale(size*0.3), direction.Left().Scale(size/2)
		s.draw(pen{Stroke: accent, Width: 0.14 * size}, path{}.line(at.Sub(ahead).Add(aside), at.Add(ahead), at.Sub(ahead).Sub(aside)))
	}
	at, direction := along(longest.centre, length/2)
	draw(at, direction, s.sized(0.35, 0.6, 2.2))
	s.explainAt(keyPlay, 2, "Way to the next tee", func(r geom.Rect) {
		s.draw(pen{Fill: pavingColour}, path{}.rect(r))
		draw(r.Centre(), xy(1, 0), 1.7)
	})
}

// numbers sets each hole's number in the clearest place near its tee, with a leader to the tee. If only the rest of a
// hole is in view, the leader goes to that.
func (s *sheet) numbers() {
	radius := s.sized(0.5, 1.55, 3)
	var tees []point
	var numbers []int
	for _, h := range s.course.Holes {
		line := append([]point{s.at(h.Tee.Plan())}, resampled(s.flat(h.Line), radius)...)
		if i := slices.IndexFunc(line, s.view.Area.Grow(-radius).Contains); i >= 0 {
			tees, numbers = append(tees, line[i]), append(numbers, h.Number)
		}
	}
	var leaders path
	places := make([]point, len(tees))
	for i, tee := range tees {
		places[i] = s.placeNumber(tee, tees, radius)
		s.costs.take(geom.Polygon{places[i]}, radius+0.15, overLabel)
		s.costs.take(numberStyle(radius, numbers[i]).outline(places[i], strconv.Itoa(numbers[i])), labelGap, overLabel)
		s.takeLine([]point{tee, places[i]}, 0, overWalkway)
		leaders = leaders.line(tee.Add(places[i].Sub(tee).Unit().Scale(s.markSize()/2)), places[i])
	}
	s.draw(pen{Stroke: teeColour, Width: radius / 12}, leaders)
	for i, at := range places {
		s.number(at, radius, numbers[i])
	}
	s.explainAt(keyPlay, 0, "Hole number", func(r geom.Rect) { s.number(r.Centre(), 1.8, 1) })
}

func (s *sheet) placeNumber(tee point, tees []point, radius float64) (best point) {
	const directions = 20
	least := math.Inf(1)
	for gap := 0.6; gap < 5*radius+s.metre || least >= overLabel && gap < paperWidth; gap += radius / 2 {
		for i := range directions {
			p := tee.Add(xy(radius+gap, 0).Rotate(2 * math.Pi * float64(i) / directions))
			cost := gap / radius
			if cost >= least {
				return best
			}
			if slices.ContainsFunc(tees, func(other point) bool { return other.Dist(p) < radius+gap-1e-6 }) {
				cost += 2
			}
			if cost += 1.5 * s.costs.cost(geom.Polygon{p}, radius+0.15); cost < least {
				best, least = p, cost
			}
		}
	}
	return best
}

func numberStyle(radius float64, number int) style {
	return style{size: radius * min(1.2, 3.1/float64(len(strconv.Itoa(number)))), colour: white, bold: true, anchor: middle}
}

func (s *sheet) number(at point, radius float64, number int) {
	s.draw(pen{Fill: teeColour, Stroke: white, Width: radius / 9}, path{}.circle(at, radius))
	s.text(numberStyle(radius, number), at, strconv.Itoa(number))
}

func (s *sheet) notes() {
	s.labelLandmarks()
	s.labelExisting()
	s.labelWater()
	if s.view.Scale <= levelsUpTo {
		s.labelClimbs()
	}
}

// levels gives the level of each tee and cup, where there is room.
func (s *sheet) levels() {
	spot := func(p geom.Vec3, colour string) {
		st, text := style{size: 1.7, colour: colour, halo: white}, s.level(p.Y)
		var gaps []float64
		for gap := 1.5; gap < 2.5+1.1*s.metre; gap += 0.8 {
			gaps = append(gaps, gap)
		}
		if s.view.Scale <= levelsUpTo && s.labelNear(st, text, overWalkway+1, st.around(s.at(p.Plan()), text, gaps...)...) {
			s.explainLevels()
		}
	}
	for _, h := range s.course.Holes {
		spot(h.Tee, teeColour)
		spot(h.Cup, accent)
	}
}

func (s *sheet) explainLevels() {
	s.explainAt(keyPlay, 20, "Level of a tee, of a cup", func(r geom.Rect) {
		s.text(style{size: 1.7, colour: teeColour, anchor: middle}, r.Centre().Sub(xy(0, 1.05)), "+0.00")
		s.text(style{size: 1.7, colour: accent, anchor: middle}, r.Centre().Add(xy(0, 1.05)), "+0.00")
	})
}

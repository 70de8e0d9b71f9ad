package plan

import (
	"strconv"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/setout"
)

const pegColour = "#8e2a8b"

var pegStyle = style{size: 1.9, colour: pegColour, halo: white}

// everyPeg is the step between the points that have the first choice of places, so that the rest can be counted from them.
const everyPeg = 5

// markPegs marks every setting-out point but the tee and the cup.
func (s *holeSheet) markPegs() {
	mark := func(dots path) {
		s.draw(pen{Stroke: white, Width: 1}, dots)
		s.draw(pen{Stroke: pegColour, Width: 0.7}, dots)
	}
	var dots path
	for _, line := range s.pegs {
		for _, p := range line.Points {
			if at := s.at(p.At.Plan()); line.Code != setout.Tee && line.Code != setout.Cup && s.view.Area.Contains(at) {
				dots = dots.dot(at)
				s.costs.take(geom.Polygon{at}, 0.6, overHole)
			}
		}
	}
	mark(dots)
	s.explainAt(keyPlay, 2, "Setting-out point", func(r geom.Rect) { mark(path{}.dot(r.Centre())) })
}

// numberEdgePegs numbers as many of the points on the lane's edge as can be read.
func (s *holeSheet) numberEdgePegs() {
	for _, leading := range []bool{true, false} {
		for _, line := range s.pegs {
			for i, p := range line.Points {
				if line.Code == setout.Lane && leading == (i == 0 || p.Number%everyPeg == 0) {
					s.numberOutside(line.Points, i)
				}
			}
		}
	}
}

// numberInnerPegs numbers the first point of each obstacle, patch or pipe, and some of the others, which crowd.
func (s *holeSheet) numberInnerPegs() {
	const near, far, few = 2, 8, 30 // mm; points, of which all can be numbered
	count := 0
	for _, line := range s.pegs {
		count += len(line.Points)
	}
	for _, line := range s.pegs {
		for i, p := range line.Points {
			switch at, text := s.at(p.At.Plan()), strconv.Itoa(p.Number); {
			case line.Code == setout.Tee || line.Code == setout.Cup || line.Code == setout.Lane:
			case i == 0 && line.Code != setout.Level || count <= few:
				s.leader(pegStyle, text, at, far)
			case p.Number%everyPeg == 0 && line.Code != setout.Obstacle:
				s.leader(pegStyle, text, at, near)
			}
		}
	}
}

// numberOutside sets the number of a point of the lane's edge across the rail from it, if that place is clear.
func (s *holeSheet) numberOutside(edge []setout.Point, i int) {
	corner := func(i int) point { return s.at(edge[(i+len(edge))%len(edge)].At.Plan()) }
	at, text := corner(i), strconv.Itoa(edge[i].Number)
	out := at.Sub(corner(i - 1)).Unit().Add(corner(i + 1).Sub(at).Unit()).Unit().Left().Scale(-1)
	end := at.Add(out.Scale(dimension.RailWidth*s.metre + 1.2))
	if out.Len() > 0 && s.labelNear(pegStyle, text, overWalkway, end.Add(out.Scale(pegStyle.reach(text, out)))) {
		s.under(pen{Stroke: pegColour, Width: 0.1}, path{}.line(at, end))
	}
}

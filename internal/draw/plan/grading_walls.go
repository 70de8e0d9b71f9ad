package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

// wallHeight returns the height of a wall at one of its points, over the ground at its lower face.
func (s *sheet) wallHeight(w site.Wall, i int) float64 {
	p := w.Top[i]
	across := w.Top[min(i+1, len(w.Top)-1)].Sub(w.Top[max(i-1, 0)]).Plan().Unit().Left().Scale(w.Thickness / 2)
	return max(p.Y-min(s.course.Ground.At(p.Plan().Add(across)), s.course.Ground.At(p.Plan().Sub(across))), 0)
}

// tallestFirst returns the indices of a wall's points, from where it is tallest.
func (s *sheet) tallestFirst(w site.Wall) (order []int) {
	for i := range w.Top {
		order = append(order, i)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(s.wallHeight(w, b), s.wallHeight(w, a)) })
	return order
}

// labelWalls names each wall where it is tallest, and gives its top and its height there and along its length.
func (s *sheet) labelWalls() {
	const apart, reach = 22, 10 // mm
	st := style{size: 2, bold: true, halo: white}
	for n, w := range s.whole.Walls {
		var done []point
		for _, i := range s.tallestFirst(w) {
			at := s.at(w.Top[i].Plan())
			if !s.view.Area.Contains(at) || slices.ContainsFunc(done, func(p point) bool { return p.Dist(at) < apart }) {
				continue
			}
			text := "TW " + s.level(w.Top[i].Y) + " H " + s.figure(s.wallHeight(w, i))
			if done = append(done, at); len(done) == 1 {
				s.spot(st, fmt.Sprintf("W%d %s", n+1, text), at, farthestCallout)
			} else {
				s.spot(style{size: 2, halo: white}, text, at, reach)
			}
		}
	}
}

func (s *sheet) wallSchedule() section {
	var rows []row
	for n, w := range s.whole.Walls {
		if !s.shows(s.flat(w.Top)...) {
			continue
		}
		rows = append(rows, cells(fmt.Sprint("W", n+1), w.ID, s.figure(lengthOf(geom.Plan(w.Top))),
			s.level(slices.MinFunc(w.Top, byHeight).Y), s.level(slices.MaxFunc(w.Top, byHeight).Y), s.figure(s.wallHeight(w, s.tallestFirst(w)[0]))))
	}
	return s.schedule("Retaining walls", []column{words("Ref"), words("Id"), figures("Length"), figures("Lowest top"), figures("Highest top"), figures("Greatest H")}, rows)
}

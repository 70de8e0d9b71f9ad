package access

import (
	"math"
	"math/bits"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

// doorSpare is the room, in metres, that a chair should have at each side as it comes up to a kerb.
const doorSpare = 0.06

// threshold returns the green just inside a kerb, as far as the middle of a chair that stands square to it.
func threshold(k site.Kerb) Space {
	const spare = 0.015 // m over the least width of a route
	sill, depth := k.Sill(), 0.0
	for _, p := range k.Wall() {
		depth = max(depth, sill.Dist(p.Plan()))
	}
	in, length := sill.B.Sub(sill.A).Unit().Left(), depth+ChairLength/2+doorSpare
	return Space{sill.A.Lerp(sill.B, 0.5).Add(in.Scale(length / 2)).At(k[0].Y), in, max(sill.A.Dist(sill.B)-2*doorSpare, RouteWidth+spare), length}
}

// Hindrances reports what there is just inside a kerb that is yet to be cut: the edging of another wall,
// and anything else that a chair can't roll over.
func (s *Survey) Hindrances(k site.Kerb) (rails, others bool) {
	space, slab := threshold(k), k.Outline()
	outline, middle := space.Outline(), k.Sill().A.Lerp(k.Sill().B, 0.5)
	for _, stop := range s.stops {
		if stop.beyond >= gentle || stop.Dist(middle) > Landing || outline.Gap(geom.Polygon{stop.A, stop.B}) > 0 ||
			slab.Dist(stop.A.Lerp(stop.B, stop.Along(middle))) < seam {
			continue
		}
		if stop.name == railName || stop.name == kerbName || stop.name == "" && !s.hasFloorBehind(stop) {
			rails = true
		} else {
			others = true
		}
	}
	return rails, others
}

// hasFloorBehind reports whether there is a surface on both sides of a stop, so that it is not the floor's edge.
func (s *Survey) hasFloorBehind(st stop) bool {
	middle, aside := st.A.Lerp(st.B, 0.5), st.B.Sub(st.A).Unit().Left().Scale(cellSize)
	return !slices.ContainsFunc([]geom.Vec2{middle.Add(aside), middle.Sub(aside)}, func(p geom.Vec2) bool {
		i := s.index(nodeAt(p))
		return i < 0 || s.cells[i].surface == 0
	})
}

// Faces reports whether the chair can stand square to a kerb that is yet to be cut. With no hindrances it could then
// roll out over it, so one survey of a closed hole tries all its doors.
func (s *Survey) Faces(k site.Kerb) (found bool) {
	const within, askew = 0.2, math.Pi / headings // m of the threshold's inner end; radians
	space := threshold(k)
	end := space.Centre.Plan().Add(space.Ahead.Scale(space.Length / 2))
	s.each(end, within, func(n node, i int) {
		c := &s.cells[i]
		if found || math.Abs(n.point().Sub(end).Cross(space.Ahead)) > (space.Width-ChairWidth)/2 {
			return
		}
		for left := headingsOf(c.reached) & c.rolls; left != 0; left &= left - 1 {
			found = found || math.Abs(directions[bits.TrailingZeros32(left)].Cross(space.Ahead)) < askew
		}
	})
	return found
}

// Serves reports whether a hole can be played from a wheelchair, and left again, by any of some doors. It has a
// margin to spare on a club's reach. The kerbs of any paths alongside must be the hole's already.
func Serves(h site.Hole, paths []site.Walkway, doors []site.Kerb, margin float64) bool {
	var f Floor
	for _, k := range doors {
		h.Kerbs = append(slices.Clip(h.Kerbs), k)
	}
	f.AddHole(h)
	for _, w := range paths {
		f.AddWay(w)
	}
	var aprons []geom.Vec2
	for _, k := range doors {
		aprons = append(aprons, f.AddApron(k))
	}
	s := f.Survey(aprons[0])
	if slices.ContainsFunc(aprons[1:], func(p geom.Vec2) bool { return !s.Reaches(p) }) {
		return false
	}
	r := s.Play(h)
	return r.Faults == nil && r.Reach.Farthest <= ClubReach-margin
}

// SurveyFirst is Survey from the first of some places that has room for a chair.
func (f *Floor) SurveyFirst(places ...geom.Vec2) *Survey {
	s := f.Survey(places[0])
	for _, p := range places[1:] {
		if s.cells != nil && !s.started {
			s.from = p
			s.flood()
		}
	}
	return s
}

package access

import (
	"math"
	"math/bits"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

// Faces reports whether the chair can stand square to a kerb that is yet to be cut, with nothing but level green
// and the rail between them. It could then roll out over it, so one survey of a closed hole tries all its doors.
func (s *Survey) Faces(k site.Kerb) (found bool) {
	const (
		spare    = 0.06 // m at each side of the chair
		farthest = 0.3  // m from the chair's front to the wall
		askew    = math.Pi / headings
	)
	sill, depth := k.Sill(), 0.0
	middle, across := sill.A.Lerp(sill.B, 0.5), sill.B.Sub(sill.A).Unit()
	in, half := across.Left(), sill.A.Dist(sill.B)/2
	for _, p := range k.Wall() {
		depth = max(depth, sill.Dist(p.Plan()))
	}
	threshold := Space{middle.Add(in.Scale((depth + farthest) / 2)).At(k[0].Y), in, 2 * (half - spare), depth + farthest}
	if slices.ContainsFunc(s.stops, func(stop stop) bool {
		crosses := stop.beyond < gentle && stop.Dist(middle) < Landing && threshold.Outline().Gap(geom.Polygon{stop.A, stop.B}) == 0
		return crosses && max(k.Outline().Dist(stop.A.Lerp(stop.B, stop.Along(middle))), 0) > seam
	}) {
		return false
	}
	s.each(middle.Add(in.Scale(depth+ChairLength/2)), farthest, func(n node, i int) {
		c := &s.cells[i]
		if found || math.Abs(n.point().Sub(middle).Dot(across)) > half-ChairWidth/2-spare || math.Abs(float64(c.height)-k[0].Y) > GreenRise {
			return
		}
		for left := headingsOf(c.reached) & c.rolls; left != 0; left &= left - 1 {
			found = found || math.Abs(directions[bits.TrailingZeros32(left)].Dot(across)) < askew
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
		if s.cells != nil && s.reached == nil {
			s.from = p
			s.flood()
		}
	}
	return s
}

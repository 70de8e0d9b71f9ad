package access

import (
	"slices"

	"github.com/puttscape/puttscape/internal/site"
)

// A Report is the measure of a hole.
type Report struct {
	Start  Space // the zero Space if there is none
	Reach  Reach
	Faults []Fault
}

// Measure measures a hole alone, with any paths alongside it, for a chair that comes in over one kerb and
// leaves over another. The paths' own kerbs must be the hole's already.
func Measure(h site.Hole, paths []site.Walkway, in, out site.Kerb) Report {
	var f Floor
	h.Kerbs = append(slices.Clip(h.Kerbs), in, out)
	f.AddHole(h)
	for _, w := range paths {
		f.AddWay(w)
	}
	entrance, exit := f.AddApron(in), f.AddApron(out)
	s := f.Survey(entrance)
	blocked := s.Blocked(exit)
	r := s.Play(h)
	if blocked != nil {
		r.Faults = slices.Insert(r.Faults, 0, *blocked)
	}
	return r
}

// Play measures how a hole of the floor is played: from its start, to wherever the ball comes to rest.
func (s *Survey) Play(h site.Hole) (r Report) {
	var fault *Fault
	if r.Start, fault = s.Start(h.Tee); fault != nil {
		if !s.comesWithin(h.Tee.Plan(), ChairLength) {
			fault = s.Blocked(h.Tee.Plan()) // which says more
		}
		r.Faults = append(r.Faults, *fault)
	}
	if r.Reach, fault = s.Reach(h); fault != nil {
		r.Faults = append(r.Faults, *fault)
	}
	return r
}

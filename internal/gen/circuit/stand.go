package circuit

import (
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/fit"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/sim/route"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/holeshape"
)

// A stand is a hole in its place in plan, with no level yet.
type stand struct {
	hole.Hole
	fit.Give
	base     float64 // the height in the hole that its level refers to
	line     []geom.Vec3
	bypasses []site.Walkway
	draft    *hole.Hole // nil for a designer's hole
	plan     *fit.Plan  // nil unless it is fitted to this land
}

// newStands puts the holes in their places. Those that are to be fitted go back to their drafts, and
// the heights of the ways' ends are made to match.
func (b builder) newStands(ctx context.Context, ways []way) ([]stand, error) {
	stands := make([]stand, len(b.Slots))
	return stands, parallel.For(ctx, len(stands), func(i int) {
		s, place, st := b.Slots[i], b.placeOf(i), &stands[i]
		*st = stand{Hole: s.Hole.Moved(place, 0), Give: fit.Rigid(footprint.Moved(s.Access.Piece.Outline, place)), base: s.Access.Base}
		st.line = lists.Map(s.Line, func(p geom.Vec3) geom.Vec3 { return place.Apply(p.Plan()).At(p.Y) })
		st.bypasses = site.MovedWays(s.Access.Bypasses, place, 0)
		switch {
		case s.Drafted:
			if st.draft = new(st.Hole); s.OwnPar {
				st.draft.Par = 0
			}
		case s.Draft != nil:
			st.draft = new(s.Draft.Moved(place, 0))
		}
		if s.Drafted || st.draft != nil && b.resettled {
			doors := fit.Doors{Accessible: s.Accessible, Paths: st.bypasses, Bypass: layout.Ends(st.bypasses)}
			st.study(doors, &ways[i], &ways[i+1], b.wayBackFrom(i, ways))
		}
	})
}

// wayBackFrom returns the way back to the gate if it leaves from slot i, besides that to the next hole, or else nil.
func (b builder) wayBackFrom(i int, ways []way) *way {
	if link, apart := b.WayBack(); apart && i+1 == b.Accessible {
		return &ways[link]
	}
	return nil
}

// study prepares a stand's draft for fitting, between two ways and any way back. It changes only the ends that it meets.
func (s *stand) study(doors fit.Doors, in, out, back *way) {
	base := holeshape.Lowest(*s.draft)
	in.to += s.base + s.draft.Tee.Y - s.Tee.Y - base
	leave := func(w *way) *geom.Vec3 {
		w.from += s.base + s.draft.Cup.Y - s.Cup.Y - base
		return new(w.line[0].At(base + w.from))
	}
	if doors.Entrance, doors.Exit = new(in.line[len(in.line)-1].At(base+in.to)), leave(out); back != nil {
		doors.Back = leave(back)
	}
	s.plan = fit.Study(*s.draft, doors)
	s.Give, s.base, s.line = s.plan.Give, base, nil
}

// fitHoles gives each draft the change of level that was solved for it, as far as it plays well. The
// holes are rigid afterwards.
func (b builder) fitHoles(ctx context.Context, stands []stand, ways []way, entries, exits []float64) error {
	return parallel.For(ctx, len(stands), func(i int) {
		s := &stands[i]
		if s.plan == nil {
			return
		}
		fitted := s.plan.Fit(b.ground.At, exits[i+1]-entries[i+1], rng.New(b.Seed, "fit", i))
		if fitted.Name = s.Name; s.draft.Par == 0 {
			fitted.Par = s.Par
		}
		s.Hole, s.Give = fitted.Hole, fit.Give{Samples: slices.Clone(s.Samples)}
		for k := range s.Samples {
			s.Samples[k].Height += s.Samples[k].Share * fitted.Change
		}
		if back := b.wayBackFrom(i, ways); back != nil {
			back.from += fitted.Change
		}
		ways[i+1].from += fitted.Change
		s.bypasses = site.MovedWays(s.bypasses, geom.Motion{}, fitted.BypassLift)
	})
}

// placed returns the course's hole, at a level.
func (s stand) placed(number int, level float64) site.Hole {
	lift := level - s.base
	h := site.Hole{Number: number, Hole: rounded(s.Moved(geom.Motion{}, lift))}
	if h.Line = lists.Map(s.line, func(p geom.Vec3) geom.Vec3 { return p.Add(geom.Vec3{Y: lift}) }); h.Line == nil {
		h.Line = route.Line(h.Hole)
	}
	if h.Line = site.RoundLine(h.Line); s.draft != nil {
		h.Draft = new(rounded(s.draft.Moved(geom.Motion{}, lift)))
	}
	return h
}

// rounded rounds the coordinates of a hole that is the caller's own copy.
func rounded(h hole.Hole) hole.Hole {
	h.Tee, h.Cup = site.Round3(h.Tee), site.Round3(h.Cup)
	for i := range h.Tiles {
		h.Tiles[i].Vertices = site.RoundLine(h.Tiles[i].Vertices)
		if h.Tiles[i].Pipe != nil {
			h.Tiles[i].Pipe = site.RoundLine(h.Tiles[i].Pipe)
		}
	}
	for i, l := range h.Ledges {
		h.Ledges[i] = hole.Ledge{From: site.Round3(l.From), To: site.Round3(l.To)}
	}
	for i := range h.Objects {
		o := &h.Objects[i]
		o.Outline = site.RoundLine(o.Outline)
		if m := o.Movement; m != nil {
			m.Pivot, m.Axis = site.Round3(m.Pivot), roundedAxis(m.Axis)
		}
		for k := range o.Faces {
			o.Faces[k].Vertices = site.RoundLine(o.Faces[k].Vertices)
		}
	}
	return h
}

// roundedAxis drops the noise that moving a hole leaves in a direction, so that a revision finds it unchanged.
// It is rounded far more finely than a point, to stay of unit length.
func roundedAxis(axis geom.Vec3) geom.Vec3 {
	const steps = 1e9
	round := func(v float64) float64 { return math.Round(v*steps)/steps + 0 } // adding 0 turns -0 into 0
	return geom.Vec3{X: round(axis.X), Y: round(axis.Y), Z: round(axis.Z)}
}

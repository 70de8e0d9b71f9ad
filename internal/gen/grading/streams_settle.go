package grading

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

const (
	leastBank       = 0.25 // m of dry ground between a stream and a hole
	mountainFall    = 2.2  // m: the waterfall that a mountain's stream has
	mostBackwater   = 1.0  // m that a stream is banked up over the land, to reach a pond whose level is set
	levelsAreEqual  = 1e-4 // m
	narrowestStream = 0.3  // m
)

// settle gives every reach its levels. Water that is fed from below its own level is lowered first,
// and with it all that lies downstream.
func (w *waterworks) settle() error {
	waterfall := 0.0
	if w.stakes.Landform == formation.Mountain && len(w.reaches) > 0 {
		waterfall = mountainFall
		w.deepen(w.reaches[0], mountainFall)
	}
	for pass, lowered := 0, true; lowered && pass <= len(w.reaches); pass++ {
		lowered = false
		for _, r := range w.reaches {
			arrives, err := w.arrival(r)
			if err != nil {
				return err
			}
			lowered = r.from.lower(r.ceilings[0]) || lowered
			lowered = r.to.lower(arrives) || lowered
		}
	}
	for i, r := range w.reaches {
		if err := w.profile(r, terrain.StreamProfile{Waterfall: waterfall, Seed: rng.Derive(w.options.Seed, "steps", i)}); err != nil {
			return err
		}
	}
	return nil
}

// arrival returns the highest that the water at the end of a reach can be. Water that a revision keeps is
// lowered only for what is built, and the reach is banked up to meet it.
func (w *waterworks) arrival(r *reach) (float64, error) {
	inlet := w.inlet(r)
	if r.settled == len(r.Points) || r.to.kept() {
		if inlet != nil {
			return min(slices.Min(r.ceilings), *inlet), nil
		}
		return slices.Min(r.ceilings), nil
	}
	free, err := w.Ground.Profile(r.course(), terrain.StreamProfile{Ceilings: r.ceilings, Inlet: inlet})
	if err != nil {
		return 0, err
	}
	return free.Points[max(len(free.Points)-3, 0)].Y, nil
}

// kept reports whether the water at a mouth is as the course that is revised has it, as far as is known yet.
func (m mouth) kept() bool {
	return m.pond != nil && m.pond.kept || m.reach != nil && m.point < m.reach.settled && !m.reach.changed
}

// deepen sinks the lower part of a found reach that falls a little less than a height.
func (w *waterworks) deepen(r *reach, height float64) {
	const lead, deepest, spare = 8, 1.2, 0.1 // points above the fall; m; m
	free, err := w.Ground.Profile(r.course(), terrain.StreamProfile{Ceilings: r.ceilings})
	if err != nil || !r.Found() || r.settled > 0 || len(r.Points) < 3*lead {
		return // an error comes up again when the reach is settled
	}
	foot := free.Points[lead].Y - height - spare
	if free.Points[len(free.Points)-1].Y < foot+deepest {
		at := len(r.ceilings) - lead
		r.ceilings[at] = min(r.ceilings[at], foot)
	}
}

func (r *reach) course() terrain.Stream { return terrain.Stream{Points: r.Points, Widths: r.Widths} }

// lower brings the water at a mouth down to a level if it can, and reports whether that changed it.
func (m mouth) lower(level float64) bool {
	switch {
	case m.pond != nil && !m.pond.fixed && m.pond.Level > level+levelsAreEqual:
		m.pond.Level, m.pond.kept = level, false
	case m.reach != nil && m.kept() && m.reach.Points[m.point].Y <= level+levelsAreEqual:
		return false
	case m.reach != nil && m.reach.ceilings[max(m.point-2, 0)] > level+levelsAreEqual:
		m.reach.ceilings[max(m.point-2, 0)] = level
	default:
		return false
	}
	return true
}

// inlet returns the level of the pond that a reach leaves, if it leaves one.
func (w *waterworks) inlet(r *reach) *float64 {
	if r.from.pond == nil {
		return nil
	}
	return w.levelAt(r.from, geom.Vec2{})
}

// levelAt returns the level of the water at a mouth, or nil at a spring. A reach there must be settled.
func (w *waterworks) levelAt(m mouth, at geom.Vec2) *float64 {
	sea := w.stakes.Sea
	switch {
	case m.pond != nil:
		if sea != nil {
			m.pond.Level = max(m.pond.Level, sea.Level)
		}
		return new(site.Round(m.pond.Level))
	case m.reach != nil:
		return new(m.reach.Points[m.reach.Nearest(at)].Y)
	case m.sea:
		return new(sea.Level)
	}
	return nil
}

// profile settles one reach, and adds it to the result.
func (w *waterworks) profile(r *reach, p terrain.StreamProfile) error {
	p.Ceilings, p.Inlet, p.Outlet = r.ceilings, w.levelAt(r.from, r.Points[0].Plan()), w.levelAt(r.to, r.Points[len(r.Points)-1].Plan())
	if r.settled < len(r.Points) || r.to.pond != nil && r.to.pond.fixed {
		if err := w.checkFall(r, p); err != nil {
			return err
		}
	}
	done := r.settledPart(p)
	if first := max(r.settled-1, 0); r.settled < len(r.Points) {
		if r.settled > 0 {
			p.Inlet, done.Points, done.Widths = new(done.Points[first].Y), done.Points[:first], done.Widths[:first]
		}
		p.Ceilings, p.Unstepped = r.ceilings[first:], r.inPlay[first:]
		s, err := w.Ground.Profile(terrain.Stream{Points: r.Points[first:], Widths: r.Widths[first:]}, p)
		if err != nil {
			return err
		}
		s.Points = site.RoundLine(s.Points)
		done.Points, done.Widths = append(done.Points, s.Points...), append(done.Widths, w.fitWidths(r, s)...)
	}
	r.changed = !slices.Equal(done.Points, r.Points)
	r.Stream, w.Streams = done, append(w.Streams, done)
	return nil
}

// settledPart returns the points of a reach that have their levels already, lowered as far as they now must be.
func (r *reach) settledPart(p terrain.StreamProfile) site.Stream {
	const slack = 2 // points at each end that lie level with the water there
	s := site.Stream{Points: slices.Clone(r.Points[:r.settled]), Widths: slices.Clone(r.Widths[:r.settled]), ID: r.ID}
	level := math.Inf(1)
	for i := range s.Points {
		was := s.Points[i].Y
		if level = min(level, r.ceilings[i]); p.Inlet != nil && !r.from.kept() {
			if level = min(level, *p.Inlet); i < slack {
				s.Points[i].Y = *p.Inlet
				continue
			}
		}
		if p.Outlet != nil && (level < was || r.settled < len(r.Points) || !r.to.kept() && !r.to.sea) {
			if level = max(level, *p.Outlet); i >= len(r.Points)-slack {
				level = *p.Outlet
			}
		}
		if level != was {
			s.Points[i].Y = site.Round(level)
		}
	}
	return s
}

// fitWidths returns the widths of a reach's profile. A pool widens only as far as it has room.
func (w *waterworks) fitWidths(r *reach, s terrain.Stream) []float64 {
	for i, at := range geom.Plan(s.Points) {
		if k := r.Nearest(at); r.inPlay[k] {
			s.Widths[i] = site.Round(r.Widths[k])
			continue
		}
		room := w.built.Dist(at, site.Played|site.Reserved, s.Widths[i]) - leastBank
		s.Widths[i] = site.Round(min(s.Widths[i], max(2*room, narrowestStream)))
	}
	return s.Widths
}

// checkFall reports a reach that could get to the water at its end only by running uphill.
func (w *waterworks) checkFall(r *reach, p terrain.StreamProfile) error {
	if p.Outlet == nil {
		return nil
	}
	level := w.stakes.Plot.Frame().Level
	uphill := func(cause string) error {
		return w.blameStream(r.Label, fmt.Sprintf("would have to run uphill to the water at %.2f that it ends in, %s", level(*p.Outlet), cause))
	}
	if p.Inlet != nil && *p.Inlet < *p.Outlet {
		return refusal.OfLayout(uphill(fmt.Sprintf("from the water at %.2f that it leaves", level(*p.Inlet))))
	}
	if slices.Min(r.ceilings) < *p.Outlet-forgiven {
		if r.settled > 0 && r.Points[r.settled-1].Y < *p.Outlet {
			return uphill(fmt.Sprintf("from its own level of %.2f", level(r.Points[r.settled-1].Y)))
		}
		return refusal.OfLayout(uphill("after it passes under a walkway or beside a hole"))
	}
	if spring := w.Ground.At(r.Points[0].Plan()); p.Inlet == nil && r.settled == 0 && spring < *p.Outlet-mostBackwater {
		return uphill(fmt.Sprintf("from land at %.2f", level(spring)))
	}
	return nil
}

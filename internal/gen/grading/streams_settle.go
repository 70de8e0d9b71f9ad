package grading

import (
	"fmt"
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
			free, err := w.Ground.Profile(r.course(), terrain.StreamProfile{Ceilings: r.ceilings, Inlet: w.inlet(r)})
			if err != nil {
				return err
			}
			lowered = r.from.lower(r.ceilings[0]) || lowered
			lowered = r.to.lower(free.Points[max(len(free.Points)-3, 0)].Y) || lowered
		}
	}
	for i, r := range w.reaches {
		if err := w.profile(r, terrain.StreamProfile{Waterfall: waterfall, Seed: rng.Derive(w.options.Seed, "steps", i)}); err != nil {
			return err
		}
	}
	return nil
}

// deepen sinks the lower part of a found reach that falls a little less than a height.
func (w *waterworks) deepen(r *reach, height float64) {
	const lead, deepest, spare = 8, 1.2, 0.1 // points above the fall; m; m
	free, err := w.Ground.Profile(r.course(), terrain.StreamProfile{Ceilings: r.ceilings})
	if err != nil || !r.Found() || len(r.Points) < 3*lead {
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
		m.pond.Level = level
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
	p.Unstepped = r.inPlay
	if err := w.checkFall(r, p); err != nil {
		return err
	}
	s, err := w.Ground.Profile(r.course(), p)
	if err != nil {
		return err
	}
	planned := r.Stream
	r.Points, r.Widths = site.RoundLine(s.Points), s.Widths
	for i, at := range geom.Plan(r.Points) {
		if k := planned.Nearest(at); r.inPlay[k] {
			r.Widths[i] = site.Round(planned.Widths[k])
			continue
		}
		// A pool widens only as far as it has room.
		room := w.built.Dist(at, site.Played|site.Reserved, r.Widths[i]) - leastBank
		r.Widths[i] = site.Round(min(r.Widths[i], max(2*room, narrowestStream)))
	}
	w.Streams = append(w.Streams, r.Stream)
	return nil
}

// checkFall reports a reach that could get to the water at its end only by running uphill.
func (w *waterworks) checkFall(r *reach, p terrain.StreamProfile) error {
	if p.Outlet == nil {
		return nil
	}
	uphill := func(cause string) error {
		return w.blameStream(r.number, fmt.Sprintf("would have to run uphill to the water at %.2f that it ends in, %s", *p.Outlet+w.datum(), cause))
	}
	if p.Inlet != nil && *p.Inlet < *p.Outlet {
		return refusal.OfLayout(uphill(fmt.Sprintf("from the water at %.2f that it leaves", *p.Inlet+w.datum())))
	}
	const forgiven = 0.1 // m of the clearance under a bridge
	if slices.Min(r.ceilings) < *p.Outlet-forgiven {
		return refusal.OfLayout(uphill("after it passes under a walkway or beside a hole"))
	}
	if spring := w.Ground.At(r.Points[0].Plan()); p.Inlet == nil && spring < *p.Outlet-mostBackwater {
		return uphill(fmt.Sprintf("from land at %.2f", spring+w.datum()))
	}
	return nil
}

package grading

import (
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/gen/hazard"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// Hazards say which holes have a stream in play.
type Hazards struct {
	Count     int // how many generated holes are wanted so
	WithRills int // how many of those may be reached by adding rills

	// What a revision keeps, in the world of its course.
	Holes   []site.Hole
	Streams []site.Stream
}

// planHazards brings the streams into play. The ground is graded for the holes as they were, so the
// changed ones are put by until it is finished.
func (w *waterworks) planHazards(ctx context.Context) error {
	o := w.options.Hazards
	if len(w.reaches) == 0 && len(o.Holes) == 0 || o.Count+len(o.Holes) == 0 {
		return nil
	}
	s, err := w.hazardSite()
	if err != nil {
		return err
	}
	var hazards []hazard.Hazard
	if len(o.Holes) > 0 {
		hazards, w.changed = s.Keep(ctx, o.Holes, o.Streams)
	} else {
		hazards = s.Choose(ctx, o.Count, o.WithRills)
	}
	for _, h := range hazards {
		if w.changed = append(w.changed, h.Hole); !h.Stream.Rill() {
			r := w.reaches[h.Of]
			r.Stream, r.hazards = h.Stream, append(r.hazards, h)
			w.limitLevels(r)
		}
	}
	for _, h := range hazards {
		if h.Stream.Rill() {
			first := len(w.reaches)
			w.divide(flow{Stream: h.Stream})
			for _, r := range w.reaches[first:] {
				r.hazards = []hazard.Hazard{h}
				w.limitLevels(r)
			}
		}
	}
	return ctx.Err()
}

func (w *waterworks) hazardSite() (hazard.Site, error) {
	const freeboard = 0.05 // m over water whose level is set
	s := hazard.Site{
		Land: w.land, Boundary: w.stakes.Plot.Boundary, Holes: w.Holes, Built: w.built, Ceiling: w.ceiling, Seed: w.options.Seed, Lowest: math.Inf(-1),
	}
	if w.stakes.Sea != nil {
		s.Lowest = w.stakes.Sea.Level + freeboard
	}
	for _, p := range w.ponds {
		if s.Ponds = append(s.Ponds, p.Pond); p.fixed {
			s.Lowest = max(s.Lowest, p.Level+freeboard)
		}
	}
	for _, r := range w.reaches {
		profile := terrain.StreamProfile{Ceilings: r.ceilings, Inlet: w.inlet(r), Unstepped: slices.Repeat([]bool{true}, len(r.Points))}
		if w.stakes.Landform == formation.Mountain {
			profile.Waterfall = mountainFall
		}
		likely, err := w.land.Profile(r.course(), profile)
		if err != nil {
			return s, err
		}
		stream, levels := r.Stream, site.Stream{Points: likely.Points}
		stream.Points = slices.Clone(r.Points)
		for i, p := range r.Points {
			stream.Points[i].Y = likely.Points[levels.Nearest(p.Plan())].Y
		}
		s.Streams = append(s.Streams, stream)
	}
	return s, nil
}

// keepInPlay holds a reach just under each lane that is open to it, with no plunge pool there.
func (r *reach) keepInPlay() {
	r.inPlay = make([]bool, len(r.Points))
	for _, h := range r.hazards {
		level := h.Level()
		for i, calm := range h.Calm(r.Stream) {
			if calm {
				r.inPlay[i], r.ceilings[i] = true, min(r.ceilings[i], level)
			}
		}
	}
}

// openHoles returns the holes, with those that the hazards have changed in their places.
func (w *waterworks) openHoles() []site.Hole {
	holes := slices.Clone(w.Holes)
	for _, h := range w.changed {
		holes[h.Number-1] = h
	}
	return holes
}

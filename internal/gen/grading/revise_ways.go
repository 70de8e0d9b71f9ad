package grading

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/hazard"
	"github.com/puttscape/puttscape/internal/gen/revision"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/terrain"
)

// isKept reports whether a walkway or a bypass runs where the base has one, whatever it now rests on.
func (r *reviser) isKept(w site.Walkway) bool {
	return slices.ContainsFunc(r.base.Ways(), func(was site.Walkway) bool { return slices.Equal(was.Points, w.Points) })
}

// rebridge carries the new walkways over all water, and the kept ones over what is new. A bridge whose water has gone is taken out.
func (r *reviser) rebridge(all, added []geom.Polygon) {
	wet, flooded, dried := revision.Around(abutment, all...), revision.Around(abutment, added...), revision.Around(abutment, r.dried...)
	r.Walkways = lists.Map(r.Walkways, func(w site.Walkway) site.Walkway {
		if !r.isKept(w) {
			return walkway.Bridged(w, func(quad geom.Polygon) bool { return wet.Touches(quad) })
		}
		spans := w.Spans
		w.Spans = nil
		for _, s := range spans {
			part, quads := w, quadsOf(w, s)
			switch part.Spans = []site.Span{s}; {
			case s.Support == site.OnBridge && dried.Touches(quads...):
				part.Spans[0] = r.unbridged(w, s)
				part = walkway.Bridged(part, func(quad geom.Polygon) bool { return wet.Touches(quad) })
			case s.Support != site.OnBridge && flooded.Touches(quads...):
				part = walkway.Bridged(part, func(quad geom.Polygon) bool { return flooded.Touches(quad) })
			}
			w.Spans = append(w.Spans, part.Spans...)
		}
		return w
	})
}

func quadsOf(w site.Walkway, s site.Span) (quads []geom.Polygon) {
	for i := s.First; i < s.Last; i++ {
		quads = append(quads, w.Quad(i))
	}
	return quads
}

// unbridged returns a span that was a bridge as it would be built on dry land.
func (r *reviser) unbridged(w site.Walkway, s site.Span) site.Span {
	const tallestFill = 0.6 // m
	s.Support = site.OnPosts
	if !slices.ContainsFunc(w.Points[s.First:s.Last+1], func(p geom.Vec3) bool { return p.Y-r.Ground.At(p.Plan()) > tallestFill }) {
		s.Support, s.Handrail = site.OnGround, s.Kind == site.Stairs || s.Kind == site.Ramp || s.Kind == site.Landing && walkway.IsRoute(w)
	}
	return s
}

func (r *reviser) guarded(w site.Walkway) site.Walkway {
	return r.whereChanged(w, walkway.Guarded(w, r.Ground.At))
}

// whereChanged returns a walkway with the spans of a refitted one: all of them if it is new, and else those whose ground has changed.
func (r *reviser) whereChanged(w, refitted site.Walkway) site.Walkway {
	const aside = 0.3 // m
	if !r.isKept(w) {
		return refitted
	}
	w.Spans = slices.Clone(w.Spans)
	for k, s := range w.Spans {
		for i := s.First; i <= s.Last; i++ {
			out := w.Left[i].Sub(w.Right[i]).Unit().Scale(aside)
			if slices.ContainsFunc([]geom.Vec2{w.Left[i].Add(out), w.Points[i].Plan(), w.Right[i].Sub(out)}, r.movedAt) {
				w.Spans[k] = refitted.Spans[k]
			}
		}
	}
	return w
}

func (r *reviser) movedAt(p geom.Vec2) bool {
	const trace = 0.001 // m
	return math.Abs(r.Ground.At(p)-r.base.Ground.At(p)) > trace
}

// keptApproach returns the way up to the gate, as ground to be spared.
func (r *reviser) keptApproach() []terrain.Pad {
	return []terrain.Pad{{Outline: r.approach(0, approachLength, 0), Floor: math.Inf(1), Ceiling: math.Inf(-1)}}
}

// holesByWater returns the circuit's holes, with a rail again where a stream no longer reaches one that was open to it.
func (r *reviser) holesByWater() []site.Hole {
	water := (&site.Course{Streams: r.Streams, Ponds: r.Ponds}).Waters()
	return lists.Map(r.open, func(h site.Hole) site.Hole {
		dry := func(o site.Opening) bool {
			return water.Dist(o.Tile().Centre().Plan(), site.Water, dimension.Shallows) >= dimension.Shallows
		}
		if !slices.ContainsFunc(h.Openings(), dry) {
			return h
		}
		r.warn("", "hole %d has its rail again, as the stream no longer reaches it", h.Number)
		return hazard.Close(h)
	})
}

// liftMills takes from the circuit each kept water mill whose stream the designer has changed, to be stood again.
func (r *reviser) liftMills() {
	const near = 0.5 // m from its wheel
	changed := revision.Around(near, r.draft.changed...)
	r.Landmarks = slices.DeleteFunc(slices.Clone(r.Landmarks), func(l site.Landmark) bool {
		if l.Entry().Needs != landmark.Stream || !changed.Touches(l.Wheel()) {
			return false
		}
		r.riverside = append(r.riverside, l)
		return true
	})
}

// restandMills stands the mills that were lifted, where they were if they can be.
func (r *reviser) restandMills() {
	toLayout := r.stakes.Plot.Frame().LayoutToWorld().Inverse()
	r.options.Mills = lists.Map(r.riverside, func(l site.Landmark) site.Landmark { return l.Moved(toLayout, 0) })
	r.standMills(r.base)
	for _, mill := range r.riverside {
		if !slices.ContainsFunc(r.Landmarks, func(l site.Landmark) bool { return l.ID == mill.ID }) {
			r.warn("", "%s is left out, as no stream has a free bank for it", mill.Name())
		}
	}
}

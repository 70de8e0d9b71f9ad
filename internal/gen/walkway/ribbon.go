package walkway

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A Ribbon is a finished walkway: a centre line, the edges beside each of its points, and how each
// span of it is built.
type Ribbon struct {
	Points      []geom.Vec3
	Left, Right []geom.Vec2
	Spans       []Span
}

// Quad is the outline of the paving between point i and the next.
func (r Ribbon) Quad(i int) geom.Polygon {
	return geom.Polygon{r.Right[i], r.Right[i+1], r.Left[i+1], r.Left[i]}
}

// Outline is the paving in plan, as one polygon.
func (r Ribbon) Outline() geom.Polygon {
	left := slices.Clone(r.Left)
	slices.Reverse(left)
	return slices.Concat(r.Right, left)
}

// Moved returns a copy of the ribbon, moved in plan by m and raised by lift.
func (r Ribbon) Moved(m geom.Motion, lift float64) Ribbon {
	r.Points = slices.Clone(r.Points)
	for i, p := range r.Points {
		r.Points[i] = m.Apply(p.Plan()).At(p.Y + lift)
	}
	r.Left, r.Right = geom.Polygon(r.Left).Moved(m), geom.Polygon(r.Right).Moved(m)
	return r
}

// Bridged returns the ribbon with a bridge wherever its paving is over water, and nowhere else but
// on what would be a mere scrap of paving beside a bridge. A flight of stairs is built in one piece.
func (r Ribbon) Bridged(wet func(quad geom.Polygon) bool) Ribbon {
	const scrap = 0.6 // m
	var spans []Span
	for _, whole := range r.Spans {
		if whole.Support == Bridge {
			whole.Support = Posts // its pond may be gone
		}
		first, last := whole.Last, whole.First // of the bridge
		for i := whole.First; i < whole.Last; i++ {
			if wet(r.Quad(i)) {
				first, last = min(first, i), i+1
			}
		}
		if first >= last {
			spans = append(spans, whole)
			continue
		}
		if whole.Kind == Stairs || r.Points[first].Dist(r.Points[whole.First]) < scrap {
			first = whole.First
		}
		if whole.Kind == Stairs || r.Points[last].Dist(r.Points[whole.Last]) < scrap {
			last = whole.Last
		}
		before, after := whole, whole
		before.Last, after.First = first, last
		for _, s := range []Span{before, {first, last, whole.Kind, Bridge, true}, after} {
			if s.First < s.Last {
				spans = append(spans, s)
			}
		}
	}
	r.Spans = spans
	return r
}

// Guarded fits the ribbon to the graded ground. A span from which one could fall far gets handrails,
// and one that would be a tower of masonry becomes a deck on posts.
func (r Ribbon) Guarded(ground func(geom.Vec2) float64) Ribbon {
	const (
		aside = 0.3 // m beyond the edge
		tower = 0.8 // m, on average along the span
	)
	r.Spans = slices.Clone(r.Spans)
	for k := range r.Spans {
		s := &r.Spans[k]
		height := 0.0
		for i := s.First; i <= s.Last; i++ {
			p, out := r.Points[i], r.Left[i].Sub(r.Right[i]).Unit().Scale(aside)
			s.Handrail = s.Handrail || p.Y-min(ground(r.Left[i].Add(out)), ground(r.Right[i].Sub(out))) > guardedDrop
			height += (p.Y - ground(p.Plan())) / float64(s.Last-s.First+1)
		}
		if s.Support == Ground && height > tower {
			s.Support = Posts
		}
	}
	return r
}

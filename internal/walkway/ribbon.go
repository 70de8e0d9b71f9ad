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

// A Span runs from one point of a ribbon to a later one.
type Span struct {
	First, Last int
	Kind        string
	Support     string
	Handrail    bool
}

// What a span rests on.
const (
	Ground = "ground"
	Posts  = "posts"
	Bridge = "bridge"
)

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

// Bridged returns the ribbon with a bridge wherever its paving is over water, and nowhere else.
func (r Ribbon) Bridged(wet func(quad geom.Polygon) bool) Ribbon {
	var spans []Span
	for _, whole := range r.Spans {
		if whole.Support == Bridge {
			whole.Support = Posts // its pond may be gone
		}
		for i := whole.First; i < whole.Last; i++ {
			s := whole
			if s.First, s.Last = i, i+1; wet(r.Quad(i)) {
				s.Support, s.Handrail = Bridge, true
			}
			switch last := len(spans) - 1; {
			case i > whole.First && spans[last].Support == s.Support:
				spans[last].Last++
			case i > whole.First && s.Kind == Stairs: // a flight is built in one piece
				spans[last].Last, spans[last].Support, spans[last].Handrail = i+1, Bridge, true
			default:
				spans = append(spans, s)
			}
		}
	}
	r.Spans = spans
	return r
}

// Guarded returns the ribbon with handrails on each span from which one could fall far.
func (r Ribbon) Guarded(ground func(geom.Vec2) float64) Ribbon {
	const aside = 0.3 // m beyond the edge
	r.Spans = slices.Clone(r.Spans)
	for k := range r.Spans {
		s := &r.Spans[k]
		for i := s.First; i <= s.Last; i++ {
			out := r.Left[i].Sub(r.Right[i]).Unit().Scale(aside)
			s.Handrail = s.Handrail || r.Points[i].Y-min(ground(r.Left[i].Add(out)), ground(r.Right[i].Sub(out))) > guardedDrop
		}
	}
	return r
}

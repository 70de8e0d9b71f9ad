package site

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/terrain"
)

// A Walkway is a centre line, the edges beside each of its points, and how each span of it is built.
// From and To are the numbers of its holes, which are the same for a bypass.
type Walkway struct {
	From   int         `json:"from"`
	To     int         `json:"to"`
	Points []geom.Vec3 `json:"points"`
	Left   []geom.Vec2 `json:"left"`
	Right  []geom.Vec2 `json:"right"`
	Spans  []Span      `json:"spans"`
}

// NamedWays yields the course's ways with their ids.
func (c *Course) NamedWays() iter.Seq2[string, Walkway] {
	return func(yield func(string, Walkway) bool) {
		nth := map[int]int{}
		for i, w := range c.Ways() {
			id := fmt.Sprintf("walkway_%02d_%02d", w.From, w.To)
			if i >= len(c.Walkways)+len(c.Bypasses) {
				id = fmt.Sprintf("route_%02d_%02d", w.From, w.To)
			} else if i >= len(c.Walkways) {
				nth[w.From]++
				id = fmt.Sprintf("bypass_%02d_%d", w.From, nth[w.From])
			}
			if !yield(id, w) {
				return
			}
		}
	}
}

// IsWalkway reports whether an id is that of a walkway or a route between two stops, and not of a bypass.
func IsWalkway(id string) bool {
	return strings.HasPrefix(id, "walkway_") || strings.HasPrefix(id, "route_")
}

// OnAccessibleRoute reports whether a way leads to an accessible hole, round one, or from the last of them to the gate.
func (c *Course) OnAccessibleRoute(w Walkway) bool {
	if w.To == 0 {
		return w.From == c.Accessible && c.Accessible > 0
	}
	return w.To <= c.Accessible
}

// Name names the walkway in a message.
func (w Walkway) Name() string {
	if w.From == w.To {
		return fmt.Sprint("the way round hole ", w.From)
	}
	return fmt.Sprintf("the walkway from %s to %s", StopName(w.From), StopName(w.To))
}

// Quad is the outline of the paving between point i and the next.
func (w Walkway) Quad(i int) geom.Polygon {
	return geom.Polygon{w.Left[i], w.Right[i], w.Right[i+1], w.Left[i+1]}
}

// Outline is the paving in plan, as one polygon.
func (w Walkway) Outline() geom.Polygon {
	left := slices.Clone(w.Left)
	slices.Reverse(left)
	return slices.Concat(w.Right, left)
}

// Length is that of the centre line in plan, between two of its points.
func (w Walkway) Length(first, last int) (length float64) {
	for i := first; i < last; i++ {
		length += w.Points[i].Plan().Dist(w.Points[i+1].Plan())
	}
	return length
}

// HasStairs reports whether any span is a flight of stairs.
func (w Walkway) HasStairs() bool {
	return slices.ContainsFunc(w.Spans, func(s Span) bool { return s.Kind == Stairs })
}

// Moved returns a copy of the walkway, moved in plan by m and raised by lift.
func (w Walkway) Moved(m geom.Motion, lift float64) Walkway {
	w.Points = slices.Clone(w.Points)
	for i, p := range w.Points {
		w.Points[i] = m.Apply(p.Plan()).At(p.Y + lift)
	}
	w.Left, w.Right = geom.Polygon(w.Left).Moved(m), geom.Polygon(w.Right).Moved(m)
	return w
}

// MovedWays returns copies of some ways, each as Moved does.
func MovedWays(ways []Walkway, m geom.Motion, lift float64) (moved []Walkway) {
	for _, w := range ways {
		moved = append(moved, w.Moved(m, lift))
	}
	return moved
}

// Joining returns a rounded copy of the walkway, that leads from one stop to another.
func (w Walkway) Joining(from, to int) Walkway {
	return Walkway{From: from, To: to, Points: RoundLine(w.Points), Left: RoundOutline(w.Left), Right: RoundOutline(w.Right), Spans: w.Spans}
}

func (w Walkway) features() (all []Feature) {
	const (
		kerb                  = 0.1
		railRadius, railDepth = 0.08, 0.15
		abutment              = 0.4 // at each end of the walkway, which must be on dry land
	)
	along, length := 0.0, w.Length(0, len(w.Points)-1)
	for _, span := range w.Spans {
		for i := span.First; i < span.Last; i++ {
			top, next := max(w.Points[i].Y, w.Points[i+1].Y), along+w.Length(i, i+1)
			all = append(all, Feature{
				Kind: PavingKind, Use: Paved, Outline: w.Quad(i), Top: top, Pads: w.pads(span, i),
				Clearance:  Clearance{Camera: kerb, Headroom: dimension.Headroom},
				Bridgeable: w.From != w.To && (span.Kind == Path || span.Kind == Ramp) && along >= abutment && next <= length-abutment,
			})
			along = next
			for _, edge := range [][]geom.Vec2{w.Left, w.Right} {
				if span.Handrail {
					all = append(all, Feature{
						Kind: HandrailKind, Use: Overhead, Outline: edge[i : i+2], Margin: railRadius,
						Top: top + dimension.HandrailHeight, Depth: railDepth,
					})
				}
			}
		}
	}
	return all
}

// pads returns the ground that a span needs between point i and the next.
func (w Walkway) pads(span Span, i int) (pads []terrain.Pad) {
	const stride = 0.25 // a sloping walkway has a level pad for each stretch this long
	a, b := w.Points[i], w.Points[i+1]
	pieces := 1.0
	if span.Kind != Stairs && a.Y != b.Y {
		pieces = max(math.Ceil(w.Length(i, i+1)/stride), 1)
	}
	left := func(t float64) geom.Vec2 { return w.Left[i].Lerp(w.Left[i+1], t) }
	right := func(t float64) geom.Vec2 { return w.Right[i].Lerp(w.Right[i+1], t) }
	for k := 0.0; k < pieces; k++ {
		from, to := k/pieces, (k+1)/pieces
		level := min(a.Lerp(b, from).Y, a.Lerp(b, to).Y) - dimension.PavingDepth
		pad := terrain.Pad{Outline: geom.Polygon{left(from), right(from), right(to), left(to)}, Floor: math.Inf(-1), Ceiling: level}
		if span.Support == OnGround {
			pad.Floor, pad.Solid = level, span.Kind != Stones
		}
		pads = append(pads, pad)
	}
	return pads
}

package scene

import (
	"math"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const (
	boardThickness = 0.04 // m, of planks and treads
	stringWidth    = 0.05 // m, of the beams along the edges of a deck or a flight
	stringDepth    = 0.15 // m under the walking surface
	bentSpacing    = 1.4  // m at most between pairs of posts
)

// drawDeck lays planks across, between two beams. On a bend each plank is cut to a wedge.
func (w *walk) drawDeck(transects []transect) {
	pen, board := w.structure.With(w.kit.planks()), 0.0
	transects = straightened(transects)
	for i, to := range transects[1:] {
		from := transects[i]
		n := max(math.Round(max(from.edges[0].Dist(to.edges[0]), from.edges[1].Dist(to.edges[1]))/(1.2*plankWidth)), 1)
		for k := 0.0; k < n; k++ {
			top := strip(from.lerp(to, k/n), from.lerp(to, (k+1)/n), stringWidth/2, 0)
			normal := mesh.Normal(top)
			corner := func(c int, across float64) uint32 {
				return pen.Vertex(top[c], normal, mesh.UV{U: 0.37*board + top[c].Dist(top[0])*float64(c/2), V: (board + across) * plankWidth})
			}
			pen.Quad(corner(0, 0), corner(1, 1), corner(2, 1), corner(3, 0))
			board++
		}
		pen.Grained(from.edges[0].Sub(from.edges[1]).At(0), strip(from, to, stringWidth/2, -boardThickness).reversed()...)
	}
	timber := w.structure.With(w.kit.timber())
	for from, end := range []transect{transects[0], transects[len(transects)-1]} {
		moulding(timber, transects, func(s transect) facet { return s.section(side(from), 0, stringWidth, -stringDepth, kerbHeight) })
		a, b := end.in(side(from), stringWidth, 0), end.in(side(1-from), stringWidth, 0)
		timber.Wall(a, b, end.y-boardThickness, end.y-boardThickness, 0)
	}
}

// A step is one tread of a flight, at its own height.
type step struct {
	low, high transect // its front and back, whichever way the walkway runs
	first     transect // of the two, in the walkway's order
	last      transect
	riser     float64
}

// stepsOf returns the treads between transects, each with its front moved out by a nosing.
func stepsOf(transects []transect, nosing float64) []step {
	var steps []step
	for i, b := range transects[1:] {
		a := transects[i]
		y, share := max(a.y, b.y), nosing/max(a.middle().Plan().Dist(b.middle().Plan()), nosing, 1e-9)
		s := step{first: a.at(y), last: b.at(y), riser: math.Abs(a.y - b.y)}
		if a.y < b.y {
			s.first = a.lerp(b, -share).at(y)
			s.low, s.high = s.first, s.last
		} else {
			s.last = a.lerp(b, 1+share).at(y)
			s.low, s.high = s.last, s.first
		}
		steps = append(steps, s)
	}
	return steps
}

// drawTread draws a closed slab whose grain runs across the flight.
func drawTread(pen mesh.Pen, s step, margin, thickness float64) {
	end := func(from side) facet {
		return facet{s.first.in(from, margin, -thickness), s.first.in(from, margin, 0), s.last.in(from, margin, 0), s.last.in(from, margin, -thickness)}
	}
	pen.Loft(end(rightSide), end(leftSide))
}

// drawStoneStairs sets slabs with nosings on solid masonry.
func (w *walk) drawStoneStairs(transects []transect) {
	const nosing, thickness = 0.025, 0.05 // m
	for i, s := range stepsOf(transects, nosing) {
		drawTread(w.structure.With(w.kit.stone()).Shaded(1-0.08*float64(i%2)), s, 0, thickness)
	}
	masonry := w.structure.With(w.kit.masonry())
	for _, s := range stepsOf(transects, 0) {
		top := strip(s.first, s.last, wallReveal, -thickness)
		bottom := min(w.lowestGround(geom.Plan(top)...), s.low.y-s.riser) - footing
		top.skirt(masonry, bottom)
	}
}

// drawTimberStairs houses treads and risers between two strings.
func (w *walk) drawTimberStairs(transects []transect) {
	const nosing, riserBoard = 0.025, 0.02 // m
	timber := w.structure.With(w.kit.timber())
	for i, s := range stepsOf(transects, nosing) {
		drawTread(timber.Shifted(mesh.UV{U: 0.3 * float64(i)}), s, stringWidth/2, boardThickness)
	}
	for _, s := range stepsOf(transects, 0) {
		share := riserBoard / max(s.low.middle().Dist(s.high.middle()), riserBoard)
		front, back := s.low.lerp(s.high, share/5), s.low.lerp(s.high, share) // a little behind the strings' ends
		if s.low != s.first {
			front, back = back, front
		}
		s.first, s.last = front, back
		s.first.y, s.last.y = s.first.y-boardThickness, s.last.y-boardThickness
		drawTread(timber.Shaded(0.7), s, stringWidth/2, s.riser)
	}
	for _, from := range []side{leftSide, rightSide} {
		var profiles []facet
		for i, s := range transects {
			nose := max(s.y, transects[max(i-1, 0)].y, transects[min(i+1, len(transects)-1)].y)
			profiles = append(profiles, s.section(from, 0, stringWidth, -stringDepth, nose-s.y+kerbHeight))
		}
		mouldingThrough(timber, profiles)
	}
}

// inset returns a row of transects with its ends drawn in by some distance, or at most to the next transect.
func inset(transects []transect, by float64) []transect {
	out := append([]transect(nil), transects...)
	last := len(out) - 1
	for _, pair := range [][2]int{{0, 1}, {last, last - 1}} {
		a, b := transects[pair[0]], transects[pair[1]]
		out[pair[0]] = a.lerp(b, min(by/max(a.middle().Plan().Dist(b.middle().Plan()), by), 0.9/float64(max(3-last, 1))))
	}
	return out
}

// uprights returns where a run of spans needs posts: at the ends of each span and evenly between,
// along a measure. transects are those of the whole run.
func uprights(spans []course.Span, transects []transect, most float64, measure func(transect) geom.Vec3) []transect {
	const crowded = 0.3 // m
	var all []transect
	for _, span := range spans {
		if span.First < span.Last {
			all = append(all, spaced(transects[span.First-spans[0].First:span.Last-spans[0].First+1], most, measure)...)
		}
	}
	kept, last := all[:1:1], all[len(all)-1]
	apart := func(a, b transect) float64 { return measure(a).Plan().Dist(measure(b).Plan()) }
	for _, s := range all[1:] {
		if apart(s, kept[len(kept)-1]) > crowded && apart(s, last) > crowded {
			kept = append(kept, s)
		}
	}
	if apart(last, kept[len(kept)-1]) > 2*postWidth {
		kept = append(kept, last)
	}
	return kept
}

// drawBents stands a run of decks on pairs of posts, braced across and along where they are tall.
func (w *walk) drawBents(spans []course.Span) {
	const setIn, bearer = postWidth/2 + 0.006, 0.08 // m
	var last [2]*post
	for _, s := range uprights(spans, inset(w.along(spans), dimension.RailWidth+postWidth/2), bentSpacing, transect.middle) {
		across := s.edges[leftSide].Sub(s.edges[rightSide]).Unit()
		var pair [2]post
		for _, from := range []side{leftSide, rightSide} {
			p := s.in(from, setIn, 0).Plan()
			outline := oblong(p, across, postWidth, postWidth)
			pair[from] = post{p, w.lowestGround(outline...), s.y - stringDepth}
			if last[from] != nil && last[from].at.Dist(p) < 2*postWidth {
				continue
			}
			top := flat(outline, s.y-1.5*boardThickness)
			if top[0].Y > pair[from].ground {
				w.drawPost(&w.structure, top, pair[from].ground, false)
			}
			if last[from] != nil {
				w.drawBraces(&w.structure, *last[from], pair[from])
			}
			last[from] = &pair[from]
		}
		under := -1.5*boardThickness - bearer/2 - 0.005
		w.structure.With(w.kit.timber()).Beam(s.in(leftSide, setIn, under), s.in(rightSide, setIn, under), 0.6*postWidth, bearer)
		w.drawBraces(&w.structure, pair[leftSide], pair[rightSide])
	}
}

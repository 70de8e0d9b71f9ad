package ways

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
)

const (
	boardThickness = 0.04 // m, of planks and treads
	stringWidth    = 0.05 // m, of the beams along the edges of a deck or a flight
	stringDepth    = 0.15 // m under the walking surface
	bentSpacing    = 1.4  // m at most between pairs of posts
)

// drawDeck lays planks across, between two beams. On a bend each plank is cut to a wedge.
func (w *walk) drawDeck(transects []shape.Transect) {
	pen, joints := w.structure.With(w.Materials.Planks()), shape.Resampled(transects, kit.PlankWidth, shape.Transect.Middle)
	for board, to := range joints[1:] {
		from := joints[board]
		top := shape.Strip(from, to, stringWidth/2, 0)
		normal, toned := mesh.Normal(top), pen.Shaded(w.tone())
		corner := func(c, across int) uint32 {
			return toned.Vertex(top[c], normal, mesh.UV{U: 0.37*float64(board) + top[c].Dist(top[0])*float64(c/2), V: float64(board+across) * kit.PlankWidth})
		}
		pen.Quad(corner(0, 0), corner(1, 1), corner(2, 1), corner(3, 0))
		pen.Grained(from.Edges[0].Sub(from.Edges[1]).At(0), top.Raised(-boardThickness).Reversed()...)
		w.drawNails(top)
	}
	transects = shape.Simplified(transects)
	timber := w.structure.With(w.Materials.Timber())
	for from, end := range []shape.Transect{transects[0], transects[len(transects)-1]} {
		w.drawLengths(timber, transects, func(s shape.Transect) shape.Facet {
			return s.Section(shape.Side(from), 0, stringWidth, -stringDepth, kerbHeight)
		})
		a, b := end.In(shape.Side(from), stringWidth, 0), end.In(shape.Side(1-from), stringWidth, 0)
		timber.Wall(a, b, end.Y-boardThickness, end.Y-boardThickness, 0)
	}
}

// A step is one tread of a flight, at its own height.
type step struct {
	low, high shape.Transect // its front and back, whichever way the walkway runs
	first     shape.Transect // of the two, in the walkway's order
	last      shape.Transect
	riser     float64
}

// stepsOf returns the treads between transects, each with its front moved out by a nosing.
func stepsOf(transects []shape.Transect, nosing float64) []step {
	var steps []step
	for i, b := range transects[1:] {
		a := transects[i]
		y, share := max(a.Y, b.Y), nosing/max(a.Middle().Plan().Dist(b.Middle().Plan()), nosing, 1e-9)
		s := step{first: a.At(y), last: b.At(y), riser: math.Abs(a.Y - b.Y)}
		if a.Y < b.Y {
			s.first = a.Lerp(b, -share).At(y)
			s.low, s.high = s.first, s.last
		} else {
			s.last = a.Lerp(b, 1+share).At(y)
			s.low, s.high = s.last, s.first
		}
		steps = append(steps, s)
	}
	return steps
}

// drawTread draws a closed slab whose grain runs across the flight.
func drawTread(pen mesh.Pen, s step, margin, thickness float64) {
	end := func(from shape.Side) shape.Facet {
		return shape.Facet{s.first.In(from, margin, -thickness), s.first.In(from, margin, 0), s.last.In(from, margin, 0), s.last.In(from, margin, -thickness)}
	}
	pen.Loft(end(shape.Right), end(shape.Left))
}

// drawStoneStairs sets slabs with nosings on solid masonry.
func (w *walk) drawStoneStairs(transects []shape.Transect) {
	const nosing, thickness = 0.025, 0.05 // m
	for i, s := range stepsOf(transects, nosing) {
		drawTread(w.structure.With(w.Materials.Stone()).Shaded(1-0.08*float64(i%2)), s, 0, thickness)
	}
	masonry := w.structure.With(w.Materials.Masonry())
	for _, s := range stepsOf(transects, 0) {
		top := shape.Strip(s.first, s.last, wallReveal, -thickness)
		bottom := min(w.Terrain.LowestAlong(geom.Plan(top)...), s.low.Y-s.riser) - kit.Footing
		top.DrawSkirt(masonry, bottom)
	}
}

// drawTimberStairs houses treads and risers between two strings.
func (w *walk) drawTimberStairs(transects []shape.Transect) {
	const nosing, riserBoard = 0.025, 0.02 // m
	timber := w.structure.With(w.Materials.Timber())
	for _, s := range stepsOf(transects, nosing) {
		drawTread(w.sawn(timber), s, stringWidth/2, boardThickness)
		w.drawNails(shape.Strip(s.first, s.last, stringWidth/2, 0))
	}
	for _, s := range stepsOf(transects, 0) {
		share := riserBoard / max(s.low.Middle().Dist(s.high.Middle()), riserBoard)
		front, back := s.low.Lerp(s.high, share/5), s.low.Lerp(s.high, share) // a little behind the strings' ends
		if s.low != s.first {
			front, back = back, front
		}
		s.first, s.last = front, back
		s.first.Y, s.last.Y = s.first.Y-boardThickness, s.last.Y-boardThickness
		drawTread(timber.Shaded(0.7), s, stringWidth/2, s.riser)
	}
	for _, from := range []shape.Side{shape.Left, shape.Right} {
		var profiles []shape.Facet
		for i, s := range transects {
			nose := max(s.Y, transects[max(i-1, 0)].Y, transects[min(i+1, len(transects)-1)].Y)
			profiles = append(profiles, s.Section(from, 0, stringWidth, -stringDepth, nose-s.Y+kerbHeight))
		}
		shape.Sweep(w.sawn(timber), profiles)
		for i := 1; i < len(profiles)-1; i += 2 {
			w.drawBolts(profiles[i])
		}
	}
}

// uprights returns where a run of spans needs posts: at the ends of each span and evenly between,
// along a measure. transects are those of the whole run.
func uprights(spans []site.Span, transects []shape.Transect, most float64, measure func(shape.Transect) geom.Vec3) []shape.Transect {
	const crowded = 0.3 // m
	var all []shape.Transect
	for _, span := range spans {
		if span.First < span.Last {
			all = append(all, shape.Resampled(transects[span.First-spans[0].First:span.Last-spans[0].First+1], most, measure)...)
		}
	}
	kept, last := all[:1:1], all[len(all)-1]
	apart := func(a, b shape.Transect) float64 { return measure(a).Plan().Dist(measure(b).Plan()) }
	for _, s := range all[1:] {
		if apart(s, kept[len(kept)-1]) > crowded && apart(s, last) > crowded {
			kept = append(kept, s)
		}
	}
	if apart(last, kept[len(kept)-1]) > 2*kit.PostWidth {
		kept = append(kept, last)
	}
	return kept
}

// drawBents stands a low deck on pairs of posts, braced across and along where they are tall.
func (w *walk) drawBents(places []shape.Transect) {
	const setIn, bearer = kit.PostWidth/2 + 0.006, 0.08 // m
	var last [2]*kit.Post
	for _, s := range places {
		across := s.Edges[shape.Left].Sub(s.Edges[shape.Right]).Unit()
		var pair [2]kit.Post
		for _, from := range []shape.Side{shape.Left, shape.Right} {
			p := s.In(from, setIn, 0).Plan()
			outline := shape.Rectangle(p, across, kit.PostWidth, kit.PostWidth)
			pair[from] = kit.Post{At: p, Ground: w.Terrain.LowestAlong(outline...), Top: s.Y - stringDepth}
			if last[from] != nil && last[from].At.Dist(p) < 2*kit.PostWidth {
				continue
			}
			top := shape.Flat(outline, s.Y-1.5*boardThickness)
			if top[0].Y > pair[from].Ground {
				w.DrawPost(&w.structure, top, pair[from].Ground, false)
			}
			if last[from] != nil {
				w.DrawBraces(&w.structure, *last[from], pair[from])
			}
			last[from] = &pair[from]
		}
		under := -1.5*boardThickness - bearer/2 - 0.005
		w.sawn(w.structure.With(w.Materials.Timber())).Beam(s.In(shape.Left, setIn, under), s.In(shape.Right, setIn, under), 0.6*kit.PostWidth, bearer)
		w.DrawBraces(&w.structure, pair[shape.Left], pair[shape.Right])
	}
}

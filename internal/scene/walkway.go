package scene

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/site"
)

const (
	kerbWidth  = 0.075 // m
	kerbHeight = 0.016 // m over the paving
	kerbDepth  = 0.11  // m under it
	edgeMargin = 0.003 // m inside the ribbon, lest an edge lie in the plane of a rail's end
	wallReveal = 0.012 // m by which a kerb or a tread overhangs the masonry beneath
)

// A side is one edge of a walkway.
type side int

const (
	leftSide side = iota
	rightSide
)

// A transect is a level line across a walkway.
type transect struct {
	edges [2]geom.Vec2 // by side
	y     float64
}

// in returns the point that is some way in from an edge, and some way up.
func (s transect) in(from side, distance, up float64) geom.Vec3 {
	return s.edges[from].Add(s.edges[1-from].Sub(s.edges[from]).Unit().Scale(distance)).At(s.y + up)
}

func (s transect) middle() geom.Vec3 { return s.edges[leftSide].Lerp(s.edges[rightSide], 0.5).At(s.y) }

func (s transect) lerp(t transect, share float64) transect {
	return transect{[2]geom.Vec2{s.edges[0].Lerp(t.edges[0], share), s.edges[1].Lerp(t.edges[1], share)}, s.y + (t.y-s.y)*share}
}

func (s transect) at(y float64) transect { return transect{s.edges, y} }

// section returns an upright rectangle between two distances from an edge and two heights. It is
// counter-clockwise when seen from farther along the walkway.
func (s transect) section(from side, near, far, low, high float64) facet {
	if from == leftSide {
		near, far = far, near
	}
	return facet{s.in(from, near, low), s.in(from, far, low), s.in(from, far, high), s.in(from, near, high)}
}

// strip returns the surface from one transect to another, less a margin at each side.
func strip(a, b transect, margin, up float64) facet {
	return facet{a.in(rightSide, margin, up), b.in(rightSide, margin, up), b.in(leftSide, margin, up), a.in(leftSide, margin, up)}
}

// straightened returns the transects but for those that lie in line with their neighbours.
func straightened(all []transect) []transect {
	const inLine, longest = 1e-4, 1.2 // m
	kept := []transect{all[0]}
	for i := 1; i < len(all)-1; i++ {
		last, s, next := kept[len(kept)-1], all[i], all[i+1]
		guess := last.lerp(next, geom.Segment{A: last.middle().Plan(), B: next.middle().Plan()}.Along(s.middle().Plan()))
		if max(guess.edges[0].Dist(s.edges[0]), guess.edges[1].Dist(s.edges[1]), math.Abs(guess.y-s.y)) > inLine || last.middle().Dist(next.middle()) > longest {
			kept = append(kept, s)
		}
	}
	return append(kept, all[len(all)-1])
}

// A walk is one walkway while it is being modelled.
type walk struct {
	*stage
	course.Walkway
	transects          []transect
	surface, structure mesh.Builder
}

// walkway builds a walkway or a bypass: what is paved on the ground, and the rest as a structure.
func (s *stage) walkway(ribbon course.Walkway, name string) groups {
	w := &walk{stage: s, Walkway: ribbon}
	for i, p := range ribbon.Points {
		t := transect{[2]geom.Vec2{ribbon.Left[i], ribbon.Right[i]}, p.Y}
		w.transects = append(w.transects, transect{[2]geom.Vec2{t.in(leftSide, edgeMargin, 0).Plan(), t.in(rightSide, edgeMargin, 0).Plan()}, p.Y})
	}
	if len(w.transects) < 2 || len(w.Spans) == 0 {
		return nil
	}
	w.scribeEnds()
	for i, span := range w.Spans {
		switch transects := w.transects[span.First : span.Last+1]; {
		case span.First == span.Last:
		case span.Kind == site.Stones:
			w.drawStones(transects)
		case span.Kind == site.Stairs && isDeck(span):
			w.drawTimberStairs(transects)
		case span.Kind == site.Stairs:
			w.drawStoneStairs(transects)
		case isDeck(span):
			w.drawDeck(transects)
		default:
			w.drawPaving(i)
		}
	}
	for _, spans := range runsOf(w.Spans, isPaved) {
		w.drawKerbs(w.along(spans))
	}
	for _, spans := range runsOf(w.Spans, isDeck) {
		w.drawBents(spans)
	}
	for _, spans := range runsOf(w.Spans, func(s course.Span) bool { return s.Handrail }) {
		w.drawHandrails(spans)
	}
	w.surface.Smooth(gentleBend)
	w.structure.Smooth(gentleBend)
	return groups{"walkways": nodeOf(name, &w.surface), "structures": nodeOf(name+"_structure", &w.structure)}
}

func isDeck(s course.Span) bool { return s.Support != site.OnGround && s.Kind != site.Stones }

func isPaved(s course.Span) bool {
	return s.Support == site.OnGround && s.Kind != site.Stairs && s.Kind != site.Stones
}

// runsOf returns each unbroken run of spans that pass a test.
func runsOf(spans []course.Span, passes func(course.Span) bool) (runs [][]course.Span) {
	first := 0
	for i := range len(spans) + 1 {
		if i == len(spans) || !passes(spans[i]) {
			if first < i && spans[first].First < spans[i-1].Last {
				runs = append(runs, spans[first:i])
			}
			first = i + 1
		}
	}
	return runs
}

// along returns the transects of a run of spans.
func (w *walk) along(spans []course.Span) []transect {
	return w.transects[spans[0].First : spans[len(spans)-1].Last+1]
}

// hasSetts reports whether a span is paved as an apron is. A scrap of path next to one is, too.
func (w *walk) hasSetts(i int) bool {
	const scrap = 0.7 // m
	isApron := func(k int) bool {
		return 0 <= k && k < len(w.Spans) && w.Spans[k].Kind == site.Apron && isPaved(w.Spans[k])
	}
	span := w.Spans[i]
	return isApron(i) || (isApron(i-1) || isApron(i+1)) && w.Points[span.First].Dist(w.Points[span.Last]) < scrap
}

// pavingOf returns the pen of a paved span, and how its texture lies: in plan, so that it neither
// bends nor stretches round a curve, and square with the nearer end of the walkway if it is of setts.
func (w *walk) pavingOf(i int) (mesh.Pen, func(geom.Vec3) mesh.UV) {
	finish, square := w.kit.paving, w.transects[len(w.transects)/2]
	if w.hasSetts(i) {
		finish, square = w.kit.apron, w.transects[0]
		if 2*i >= len(w.Spans) {
			square = w.transects[len(w.transects)-1]
		}
	}
	across := square.edges[leftSide].Sub(square.edges[rightSide]).Unit()
	return w.surface.With(finish()), func(p geom.Vec3) mesh.UV {
		from := p.Sub(square.middle()).Plan()
		return mesh.UV{U: from.Dot(across), V: -from.Dot(across.Left())}
	}
}

// drawPaving paves a span. A band of kerbstones parts it from the last if that is paved otherwise.
func (w *walk) drawPaving(i int) {
	const bandProud = 0.005 // m
	pen, uv := w.pavingOf(i)
	transects := straightened(w.along(w.Spans[i : i+1]))
	for k, s := range transects[1:] {
		// It runs on under the kerbs, whose transects may differ.
		pen.Mapped(uv, strip(transects[k], s, kerbWidth/2, 0)...)
	}
	if i > 0 && isPaved(w.Spans[i-1]) && w.hasSetts(i-1) != w.hasSetts(i) {
		t := transects[0]
		const half = kerbWidth / 2
		w.surface.With(w.kit.kerb()).Beam(t.in(leftSide, half, bandProud-half), t.in(rightSide, half, bandProud-half), kerbWidth, kerbWidth)
	}
}

// drawKerbs edges a paved stretch, and holds it up with masonry wherever the land falls away.
func (w *walk) drawKerbs(transects []transect) {
	transects = straightened(transects)
	masonry := w.structure.With(w.kit.masonry())
	hold := func(a, b geom.Vec3, run float64) {
		if ground := w.lowestGround(a.Plan(), b.Plan()); ground < max(a.Y, b.Y) {
			masonry.Wall(a, b, ground-footing, ground-footing, run)
		}
	}
	for _, from := range []side{leftSide, rightSide} {
		moulding(w.surface.With(w.kit.kerb()), transects, func(s transect) facet { return s.section(from, 0, kerbWidth, -kerbDepth, kerbHeight) })
		edge := slices.Clone(transects)
		if from == leftSide {
			slices.Reverse(edge)
		}
		run := 0.0
		for i, s := range edge[1:] {
			a, b := edge[i].in(from, wallReveal, -kerbDepth), s.in(from, wallReveal, -kerbDepth)
			hold(a, b, run)
			run += a.Plan().Dist(b.Plan())
		}
		end := edge[len(edge)-1]
		hold(end.in(from, wallReveal, -kerbDepth), end.in(1-from, wallReveal, -kerbDepth), run)
		masonry.Wall(end.in(from, kerbWidth, 0), end.in(1-from, kerbWidth, 0), end.y-kerbDepth, end.y-kerbDepth, run+kerbWidth-wallReveal)
	}
}

// moulding sweeps a profile through a row of transects, and closes its ends.
func moulding(pen mesh.Pen, transects []transect, profile func(transect) facet) {
	profiles := make([]facet, len(transects))
	for i, s := range transects {
		profiles[i] = profile(s)
	}
	mouldingThrough(pen, profiles)
}

// mouldingThrough joins profiles, each counter-clockwise when seen from beyond the next, and closes the ends.
func mouldingThrough(pen mesh.Pen, profiles []facet) {
	run := 0.0
	for i, to := range profiles[1:] {
		from := profiles[i]
		start, end := from[0].Lerp(from[2], 0.5), to[0].Lerp(to[2], 0.5)
		sweep(pen, from, to, start, end, run)
		run += start.Dist(end)
	}
	pen.Polygon(profiles[0].reversed()...)
	pen.Polygon(profiles[len(profiles)-1]...)
}

// spaced returns transects evenly spaced along a measure, the ends included, no more than some distance apart.
func spaced(transects []transect, most float64, measure func(transect) geom.Vec3) []transect {
	lengths, total := make([]float64, len(transects)-1), 0.0
	for i := range lengths {
		lengths[i] = measure(transects[i]).Plan().Dist(measure(transects[i+1]).Plan())
		total += lengths[i]
	}
	out, n := []transect{transects[0]}, math.Ceil(total/most)
	i, before := 0, 0.0
	for k := 1.0; k < n; k++ {
		for ; before+lengths[i] < total*k/n; i++ {
			before += lengths[i]
		}
		out = append(out, transects[i].lerp(transects[i+1], (total*k/n-before)/lengths[i]))
	}
	return append(out, transects[len(transects)-1])
}

// drawStones sets stepping stones, each as wide as fits between the edges and no two alike.
func (w *walk) drawStones(transects []transect) {
	const stride, sides, bevel = 0.5, 9, 0.018 // m, a count, m
	random := rng.New(uint64(w.course.Seed), "stones", w.From)
	slots := spaced(transects, stride, transect.middle)
	for i, next := range slots[1:] {
		s := slots[i].lerp(next, 0.5)
		radius := 0.44 * min(slots[i].middle().Dist(next.middle()), s.edges[0].Dist(s.edges[1]))
		var base, rim, top facet
		for _, out := range regular(geom.Vec2{}, 1, sides, 2*math.Pi*random.Float64()) {
			reach := radius * (0.9 + 0.12*random.Float64())
			base = append(base, s.middle().Add(out.Scale(1.1*reach).At(0)))
			rim = append(rim, s.middle().Add(out.Scale(reach).At(-bevel)))
			top = append(top, s.middle().Add(out.Scale(max(reach-bevel, reach/2)).At(0)))
		}
		pen := w.surface.With(w.kit.slate()).Shaded(0.8 + 0.2*random.Float64())
		bottom := min(w.lowestGround(geom.Plan(rim)...), s.y-2*bevel) - footing
		pen.Polygon(top...)
		pen.Sleeve(rim, top)
		pen.Sleeve(base.raised(bottom-s.y), rim)
	}
}

// Package ways models walkways and bypasses: paving, stepping stones, stairs, decks and handrails.
package ways

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
)

// KerbDepth is how far a kerb reaches under the paving, in metres.
const KerbDepth = 0.11

const (
	kerbWidth  = 0.075 // m
	kerbHeight = 0.016 // m over the paving
	edgeMargin = 0.003 // m inside the ribbon, lest an edge lie in the plane of a rail's end
	wallReveal = 0.012 // m by which a kerb or a tread overhangs the masonry beneath
)

// A walk is one walkway while it is being modelled.
type walk struct {
	*kit.Builder
	site.Walkway
	transects          []shape.Transect
	surface, structure mesh.Builder
	random             *rand.Rand // for the tones of timber
}

// firstName returns the name that a way had before any revision renumbered its holes.
func firstName(c *site.Course, w site.Walkway, name string) string {
	if w.From == w.To {
		return strings.Replace(name, fmt.Sprintf("_%02d_", w.From), fmt.Sprintf("_%02d_", c.FirstNumber(w.From)), 1)
	}
	return strings.Replace(name, fmt.Sprintf("_%02d_%02d", w.From, w.To), fmt.Sprintf("_%02d_%02d", c.FirstNumber(w.From), c.FirstNumber(w.To)), 1)
}

// Build models a walkway or a bypass: what is paved on the ground, and the rest as a structure.
func Build(builder *kit.Builder, ribbon site.Walkway, name string) (paving, structures []*mesh.Node) {
	w := &walk{Builder: builder, Walkway: ribbon, random: rng.New(uint64(builder.Course.Seed), firstName(builder.Course, ribbon, name))}
	for i, p := range ribbon.Points {
		t := shape.Transect{Edges: [2]geom.Vec2{ribbon.Left[i], ribbon.Right[i]}, Y: p.Y}
		w.transects = append(w.transects, shape.Transect{Edges: [2]geom.Vec2{t.In(shape.Left, edgeMargin, 0).Plan(), t.In(shape.Right, edgeMargin, 0).Plan()}, Y: p.Y})
	}
	if len(w.transects) < 2 || len(w.Spans) == 0 {
		return nil, nil
	}
	w.scribeEnds()
	w.round()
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
		w.carry(spans)
	}
	for _, spans := range runsOf(w.Spans, func(s site.Span) bool { return s.Handrail }) {
		w.drawHandrails(spans)
	}
	w.surface.Smooth(shape.GentleBend)
	w.structure.Smooth(shape.GentleBend)
	return kit.NodeOf(name, &w.surface), kit.NodeOf(name+"_structure", &w.structure)
}

// round adds transects on the bends, but for those of stairs, where each marks a tread.
func (w *walk) round() {
	var all []shape.Transect
	spans := slices.Clone(w.Spans)
	for k, span := range w.Spans {
		spans[k].First = len(all)
		for i := span.First; i < span.Last; i++ {
			if all = append(all, w.transects[i]); span.Kind != site.Stairs {
				all = append(all, shape.Between(w.transects, i, w.ChordError())...)
			}
		}
		spans[k].Last = len(all)
	}
	w.transects, w.Spans = append(all, w.transects[w.Spans[len(spans)-1].Last]), spans
}

func isDeck(s site.Span) bool { return s.Support != site.OnGround && s.Kind != site.Stones }

func isPaved(s site.Span) bool {
	return s.Support == site.OnGround && s.Kind != site.Stairs && s.Kind != site.Stones
}

// runsOf returns each unbroken run of spans that pass a test.
func runsOf(spans []site.Span, passes func(site.Span) bool) (runs [][]site.Span) {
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
func (w *walk) along(spans []site.Span) []shape.Transect {
	return w.transects[spans[0].First : spans[len(spans)-1].Last+1]
}

// hasSetts reports whether a span is paved as an apron is. A scrap of path next to one is, too.
// A walkway with only a short path has no setts, or it would be three patches.
func (w *walk) hasSetts(i int) bool {
	const scrap, short = 0.7, 6.0 // m
	path := 0.0
	for _, span := range w.Spans {
		if isPaved(span) && span.Kind != site.Apron {
			path += w.lengthOf(span)
		}
	}
	if path < short {
		return false
	}
	isApron := func(k int) bool {
		return 0 <= k && k < len(w.Spans) && w.Spans[k].Kind == site.Apron && isPaved(w.Spans[k])
	}
	return isApron(i) || (isApron(i-1) || isApron(i+1)) && w.lengthOf(w.Spans[i]) < scrap
}

func (w *walk) lengthOf(span site.Span) (length float64) {
	for i := span.First; i < span.Last; i++ {
		length += w.transects[i].Middle().Dist(w.transects[i+1].Middle())
	}
	return length
}

// pavingOf returns the pen of a paved span, and how its texture lies: in plan, so that it neither
// bends nor stretches round a curve, and square with the nearer end of the walkway if it is of setts.
func (w *walk) pavingOf(i int) (mesh.Pen, func(geom.Vec3) mesh.UV) {
	// The ribbon's own points stay as they are while the ends are scribed, so the pattern runs on unbroken.
	middle := len(w.Points) / 2
	material, square := w.Materials.Paving, shape.Transect{Edges: [2]geom.Vec2{w.Left[middle], w.Right[middle]}}
	if w.hasSetts(i) {
		material, square = w.Materials.Apron, w.transects[0]
		if 2*i >= len(w.Spans) {
			square = w.transects[len(w.transects)-1]
		}
	}
	across := square.Edges[shape.Left].Sub(square.Edges[shape.Right]).Unit()
	return w.surface.With(material()), func(p geom.Vec3) mesh.UV {
		from := p.Sub(square.Middle()).Plan()
		return mesh.UV{U: from.Dot(across), V: -from.Dot(across.Left())}
	}
}

// drawPaving paves a span. A band of kerbstones parts it from the last if that is paved otherwise.
func (w *walk) drawPaving(i int) {
	const bandProud = 0.005 // m
	pen, uv := w.pavingOf(i)
	transects := shape.Simplified(w.along(w.Spans[i : i+1]))
	for k, s := range transects[1:] {
		// It runs on under the kerbs, whose transects may differ.
		pen.Mapped(uv, shape.Strip(transects[k], s, kerbWidth/2, 0)...)
	}
	if i > 0 && isPaved(w.Spans[i-1]) && w.hasSetts(i-1) != w.hasSetts(i) {
		t := transects[0]
		const half = kerbWidth / 2
		w.surface.With(w.Materials.Kerb()).Beam(t.In(shape.Left, half, bandProud-half), t.In(shape.Right, half, bandProud-half), kerbWidth, kerbWidth)
	}
}

// drawKerbs edges a paved stretch, and holds it up with masonry wherever the land falls away.
func (w *walk) drawKerbs(transects []shape.Transect) {
	transects = shape.Simplified(transects)
	masonry := w.structure.With(w.Materials.Masonry())
	hold := func(a, b geom.Vec3, run float64) {
		if ground := w.Terrain.LowestAlong(a.Plan(), b.Plan()); ground < max(a.Y, b.Y) {
			masonry.Wall(a, b, ground-kit.Footing, ground-kit.Footing, run)
		}
	}
	for _, from := range []shape.Side{shape.Left, shape.Right} {
		shape.SweepAlong(w.surface.With(w.Materials.Kerb()), transects, func(s shape.Transect) shape.Facet { return s.Section(from, 0, kerbWidth, -KerbDepth, kerbHeight) })
		edge := slices.Clone(transects)
		if from == shape.Left {
			slices.Reverse(edge)
		}
		run := 0.0
		for i, s := range edge[1:] {
			a, b := edge[i].In(from, wallReveal, -KerbDepth), s.In(from, wallReveal, -KerbDepth)
			hold(a, b, run)
			run += a.Plan().Dist(b.Plan())
		}
		end := edge[len(edge)-1]
		hold(end.In(from, wallReveal, -KerbDepth), end.In(1-from, wallReveal, -KerbDepth), run)
		masonry.Wall(end.In(from, kerbWidth, 0), end.In(1-from, kerbWidth, 0), end.Y-KerbDepth, end.Y-KerbDepth, run+kerbWidth-wallReveal)
	}
}

// drawStones sets stepping stones, each as wide as fits between the edges and no two alike.
func (w *walk) drawStones(transects []shape.Transect) {
	const stride, bevel = 0.5, 0.018                        // m
	sides := max(mesh.Sides(stride/2, 4*w.ChordError()), 9) // it is uneven, so a few more facets don't show
	random := rng.New(uint64(w.Course.Seed), "stones", w.Course.FirstNumber(w.From))
	slots := shape.Resampled(transects, stride, shape.Transect.Middle)
	for i, next := range slots[1:] {
		s := slots[i].Lerp(next, 0.5)
		radius := 0.44 * min(slots[i].Middle().Dist(next.Middle()), s.Edges[0].Dist(s.Edges[1]))
		var base, rim, top shape.Facet
		lobes := [2]float64{2 * math.Pi * random.Float64(), 2 * math.Pi * random.Float64()}
		for _, out := range shape.Regular(geom.Vec2{}, 1, sides, 2*math.Pi*random.Float64()) {
			reach := radius * (0.95 + 0.04*math.Sin(2*out.Angle()+lobes[0]) + 0.03*math.Sin(3*out.Angle()+lobes[1]))
			base = append(base, s.Middle().Add(out.Scale(1.1*reach).At(0)))
			rim = append(rim, s.Middle().Add(out.Scale(reach).At(-bevel)))
			top = append(top, s.Middle().Add(out.Scale(max(reach-bevel, reach/2)).At(0)))
		}
		pen := w.surface.With(w.Materials.Slate()).Shaded(0.8 + 0.2*random.Float64())
		bottom := min(w.Terrain.LowestAlong(geom.Plan(rim)...), s.Y-2*bevel) - kit.Footing
		pen.Polygon(top...)
		pen.Sleeve(rim, top)
		pen.Sleeve(base.Raised(bottom-s.Y), rim)
	}
}

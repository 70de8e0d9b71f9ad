package ways

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const (
	handrailSetIn = 0.042 // m from the edge to the middle of a handrail
	balusterPitch = 1.1   // m at most between its posts
	narrowSteps   = (dimension.BypassWidth + dimension.WalkwayWidth) / 2
)

// drawHandrails guards both sides of a run of spans: in timber if any is a deck, or else in iron.
// Narrow steps always have iron, which leaves more room and hides less of the hole beside them.
func (w *walk) drawHandrails(spans []site.Span) {
	first := spans[0].First
	line := slices.Clone(w.along(spans))
	for _, span := range spans {
		for i := span.First; span.Kind == site.Stairs && i < span.Last; i++ {
			// On stairs it follows the nosings.
			tread := max(w.transects[i].Y, w.transects[i+1].Y)
			line[i-first].Y, line[i+1-first].Y = max(line[i-first].Y, tread), max(line[i+1-first].Y, tread)
		}
	}
	line = shape.Inset(line, dimension.HandrailSetOff)
	for _, from := range []shape.Side{shape.Left, shape.Right} {
		if w.Course.OnAccessibleRoute(w.Walkway) {
			w.drawWheelRail(shape.Simplified(line), from)
		}
		posts := uprights(spans, line, balusterPitch, func(s shape.Transect) geom.Vec3 { return s.In(from, handrailSetIn, 0) })
		if slices.ContainsFunc(spans, isDeck) && line[0].Edges[0].Dist(line[0].Edges[1]) > narrowSteps {
			w.drawTimberRail(shape.Simplified(line), posts, from)
		} else {
			drawIronRail(w.Builder, w.structure.With(w.Materials.Metal()), shape.Simplified(line), posts, from, func(shape.Transect) float64 { return -postSinking })
		}
	}
}

// drawWheelRail draws the low rail that keeps a wheelchair's castors from slipping off between the posts.
func (w *walk) drawWheelRail(line []shape.Transect, from shape.Side) {
	const height, radius, sides = 0.085, 0.012, 4 // m, and a count
	var path []geom.Vec3
	for _, s := range line {
		path = extended(path, s.In(from, handrailSetIn, height))
	}
	w.structure.With(w.Materials.Metal()).Tube(path, sides, radius)
}

// postSinking is how far a handrail's post goes below the line of nosings to be sure of meeting the tread.
const postSinking = 0.13 // m

// drawTimberRail draws a timber rail between two newels, on slender iron that one can see through.
func (w *walk) drawTimberRail(line, posts []shape.Transect, from shape.Side) {
	const newel, railWidth, railDepth, rod, sides = 0.063, 0.052, 0.036, 0.009, 5 // m, and a count
	const top = dimension.HandrailHeight - 0.035
	timber, iron := w.structure.With(w.Materials.Timber()), w.structure.With(w.Materials.Metal())
	w.drawLengths(timber, line, func(s shape.Transect) shape.Facet {
		return s.Section(from, handrailSetIn-railWidth/2, handrailSetIn+railWidth/2, top-railDepth, top)
	})
	for _, height := range []float64{top / 3, 2 * top / 3} {
		var path []geom.Vec3
		for _, s := range line {
			path = extended(path, s.In(from, handrailSetIn, height))
		}
		iron.Tube(path, sides-1, 0.7*rod)
	}
	for i, s := range posts {
		if 0 < i && i < len(posts)-1 {
			iron.Tube([]geom.Vec3{s.In(from, handrailSetIn, -postSinking), s.In(from, handrailSetIn, top-railDepth/2)}, sides, 1.5*rod)
			continue
		}
		across := s.Edges[shape.Left].Sub(s.Edges[shape.Right]).Unit()
		head := shape.Flat(shape.Rectangle(s.In(from, handrailSetIn, 0).Plan(), across, newel, newel), s.Y+dimension.HandrailHeight)
		// Its top is chamfered, to shed rain.
		const chamfer = 0.014 // m
		crown := shape.Flat(shape.Rectangle(s.In(from, handrailSetIn, 0).Plan(), across, newel-2*chamfer, newel-2*chamfer), head[0].Y)
		pen := w.sawn(timber)
		pen.Polygon(head.Raised(-dimension.HandrailHeight - postSinking).Reversed()...)
		pen.Sleeve(head.Raised(-dimension.HandrailHeight-postSinking), head.Raised(-chamfer))
		pen.Sleeve(head.Raised(-chamfer), crown)
		pen.Polygon(crown...)
	}
}

// extended adds a point to the path of a pipe, unless it is so near the last as to kink it.
func extended(path []geom.Vec3, p geom.Vec3) []geom.Vec3 {
	const crowded = 0.03 // m
	if len(path) > 0 && p.Dist(path[len(path)-1]) < crowded {
		return path
	}
	return append(path, p)
}

// drawIronRail draws a railing of pipe. foot gives the height over a transect, less than 0, at which a post starts.
func drawIronRail(b *kit.Builder, pen mesh.Pen, line, posts []shape.Transect, from shape.Side, foot func(shape.Transect) float64) {
	const radius, bend = 0.016, 0.09 // m
	sides := max(b.Materials.Sides(radius), 6)
	height := dimension.HandrailHeight - radius
	var path []geom.Vec3
	add := func(s shape.Transect, up float64) { path = extended(path, s.In(from, handrailSetIn, up)) }
	// One pipe rises from the first step, runs along, and bends down to the last.
	add(line[0], foot(line[0]))
	for _, s := range line {
		add(s, height)
	}
	add(line[len(line)-1], foot(line[len(line)-1]))
	// The step is that of a chord on a bend of this radius.
	pen.Tube(shape.Filleted(path, bend, math.Sqrt(8*b.ChordError()/bend)), sides, radius)
	path = nil
	for _, s := range line {
		add(s, height/2)
	}
	pen.Tube(path, sides-2, radius/2)
	for _, s := range posts[1:max(len(posts)-1, 1)] {
		pen.Tube([]geom.Vec3{s.In(from, handrailSetIn, foot(s)), s.In(from, handrailSetIn, height)}, sides, 0.8*radius)
	}
}

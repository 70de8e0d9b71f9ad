package scene

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const (
	handrailSetIn  = 0.042 // m from the edge to the middle of a handrail
	balusterPitch  = 1.1   // m at most between its posts
	narrowSteps    = (dimension.BypassWidth + dimension.WalkwayWidth) / 2
	handrailSetOff = 0.12 // m from the end of its run, which keeps it off a hole's rail
)

// drawHandrails guards both sides of a run of spans: in timber if any is a deck, or else in iron.
// Narrow steps always have iron, which leaves more room and hides less of the hole beside them.
func (w *walk) drawHandrails(spans []course.Span) {
	first := spans[0].First
	line := slices.Clone(w.along(spans))
	for _, span := range spans {
		for i := span.First; span.Kind == site.Stairs && i < span.Last; i++ {
			// On stairs it follows the nosings.
			tread := max(w.transects[i].y, w.transects[i+1].y)
			line[i-first].y, line[i+1-first].y = max(line[i-first].y, tread), max(line[i+1-first].y, tread)
		}
	}
	line = inset(line, handrailSetOff)
	for _, from := range []side{leftSide, rightSide} {
		posts := uprights(spans, line, balusterPitch, func(s transect) geom.Vec3 { return s.in(from, handrailSetIn, 0) })
		if slices.ContainsFunc(spans, isDeck) && line[0].edges[0].Dist(line[0].edges[1]) > narrowSteps {
			w.drawTimberRail(straightened(line), posts, from)
		} else {
			drawIronRail(w.structure.With(w.kit.metal()), straightened(line), posts, from)
		}
	}
}

// postSinking is how far a handrail's post goes below the line of nosings to be sure of meeting the tread.
const postSinking = 0.13 // m

// drawTimberRail draws a timber rail between two newels, on slender iron that one can see through.
func (w *walk) drawTimberRail(line, posts []transect, from side) {
	const newel, railWidth, railDepth, rod, sides = 0.063, 0.052, 0.036, 0.009, 5 // m, and a count
	const top = dimension.HandrailHeight - 0.035
	timber, iron := w.structure.With(w.kit.timber()), w.structure.With(w.kit.metal())
	moulding(timber, line, func(s transect) facet {
		return s.section(from, handrailSetIn-railWidth/2, handrailSetIn+railWidth/2, top-railDepth, top)
	})
	for _, height := range []float64{top / 3, 2 * top / 3} {
		var path []geom.Vec3
		for _, s := range line {
			path = extended(path, s.in(from, handrailSetIn, height))
		}
		iron.Tube(path, sides-1, 0.7*rod)
	}
	for i, s := range posts {
		if 0 < i && i < len(posts)-1 {
			iron.Tube([]geom.Vec3{s.in(from, handrailSetIn, -postSinking), s.in(from, handrailSetIn, top-railDepth/2)}, sides, 1.5*rod)
			continue
		}
		across := s.edges[leftSide].Sub(s.edges[rightSide]).Unit()
		head := flat(oblong(s.in(from, handrailSetIn, 0).Plan(), across, newel, newel), s.y+dimension.HandrailHeight)
		timber.Shaded(0.85).Loft(head.raised(-dimension.HandrailHeight-postSinking), head)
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

func drawIronRail(pen mesh.Pen, line, posts []transect, from side) {
	const radius, sides, bend = 0.016, 6, 0.07 // m, a count, m
	height := dimension.HandrailHeight - radius
	var path []geom.Vec3
	add := func(s transect, up float64) { path = extended(path, s.in(from, handrailSetIn, up)) }
	// One pipe rises from the first step, runs along, and bends down to the last.
	add(line[0], -postSinking)
	add(line[0], height-bend)
	for _, s := range inset(line, bend) {
		add(s, height)
	}
	add(line[len(line)-1], height-bend)
	add(line[len(line)-1], -postSinking)
	pen.Tube(path, sides, radius)
	path = nil
	for _, s := range line {
		add(s, height/2)
	}
	pen.Tube(path, sides-2, radius/2)
	for _, s := range posts[1:max(len(posts)-1, 1)] {
		pen.Tube([]geom.Vec3{s.in(from, handrailSetIn, -postSinking), s.in(from, handrailSetIn, height)}, sides, 0.8*radius)
	}
}

// guardForecourt fences each stretch of the forecourt's edge that has a drop beside it, but for
// where the arch, the kiosk or a walkway stands.
func (s *stage) guardForecourt(b *mesh.Builder) {
	const stride, guardedDrop, beyond, aside, leastStrides = 0.1, 0.6, 0.3, 0.08, 4 // m, and a count
	gate := s.course.Gate
	openings := []geom.Polygon{gate.Kiosk}
	for _, w := range s.course.Walkways {
		if last := len(w.Left) - 1; last > 0 && (w.From == 0 || w.To == 0) {
			openings = append(openings, geom.Polygon{w.Left[0], w.Right[0]}, geom.Polygon{w.Left[last], w.Right[last]})
		}
	}
	outline := slices.Clone(gate.Forecourt)
	if outline.Area() < 0 {
		slices.Reverse(outline)
	}
	for i := range outline {
		e := outline.Edge(i)
		in, n := e.B.Sub(e.A).Unit().Left(), math.Round(e.A.Dist(e.B)/stride)
		var line []transect
		for k := 1.0; k <= n; k++ {
			p := e.A.Lerp(e.B, k/n)
			if k < n && p.Sub(gate.Position.Plan()).Dot(gate.Inward) > 2*archSetBack &&
				gate.Position.Y-s.land.heightAt(p.Sub(in.Scale(beyond))) > guardedDrop &&
				!slices.ContainsFunc(openings, func(o geom.Polygon) bool { return o.Dist(p) < aside }) {
				line = append(line, transect{[2]geom.Vec2{p.Add(in), p}, gate.Position.Y})
				continue
			}
			if len(line) > leastStrides {
				drawIronRail(b.With(s.kit.metal()), straightened(line), spaced(line, balusterPitch, transect.middle), rightSide)
			}
			line = nil
		}
	}
}

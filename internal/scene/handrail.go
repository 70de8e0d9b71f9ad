package scene

import (
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/dimension"
)

const (
	handrailSetIn  = 0.042 // m from the edge to the middle of a handrail
	balusterPitch  = 1.1   // m at most between its posts
	handrailSetOff = 0.12  // m from the end of its run, which keeps it off a hole's rail
)

// drawHandrails guards both sides of a run of spans: in timber if any is a deck, or else in iron.
func (w *walk) drawHandrails(spans []course.Span) {
	first := spans[0].First
	line := slices.Clone(w.along(spans))
	for _, span := range spans {
		for i := span.First; span.Kind == "stairs" && i < span.Last; i++ {
			// On stairs it follows the nosings.
			tread := max(w.transects[i].y, w.transects[i+1].y)
			line[i-first].y, line[i+1-first].y = max(line[i-first].y, tread), max(line[i+1-first].y, tread)
		}
	}
	line = inset(line, handrailSetOff)
	for _, from := range []side{leftSide, rightSide} {
		posts := uprights(spans, line, balusterPitch, func(s transect) geom.Vec3 { return s.in(from, handrailSetIn, 0) })
		if slices.ContainsFunc(spans, isDeck) {
			w.drawTimberRail(straightened(line), posts, from)
		} else {
			w.drawIronRail(straightened(line), posts, from)
		}
	}
}

// postSinking is how far a handrail's post goes below the line of nosings to be sure of meeting the tread.
const postSinking = 0.13 // m

func (w *walk) drawTimberRail(line, posts []transect, from side) {
	const postSide, capWidth, capDepth, barWidth, barDepth = 0.052, 0.07, 0.036, 0.022, 0.05 // m
	pen := w.structure.With(w.kit.timber())
	bar := func(width, depth, top float64) {
		moulding(pen, line, func(s transect) facet {
			return s.section(from, handrailSetIn-width/2, handrailSetIn+width/2, top-depth, top)
		})
	}
	bar(capWidth, capDepth, dimension.HandrailHeight-0.03)
	bar(barWidth, barDepth, 0.48*dimension.HandrailHeight)
	for i, s := range posts {
		across := s.edges[leftSide].Sub(s.edges[rightSide]).Unit()
		width, top := postSide, dimension.HandrailHeight-0.03-capDepth/2
		if i == 0 || i == len(posts)-1 { // a newel, which the rails end in
			width, top = capWidth+0.008, dimension.HandrailHeight
		}
		head := draped(oblong(s.in(from, handrailSetIn, 0).Plan(), across, width, width), func(geom.Vec2) float64 { return s.y + top })
		pen.Shaded(0.85).Loft(head.raised(-top-postSinking), head)
	}
}

func (w *walk) drawIronRail(line, posts []transect, from side) {
	const radius, sides, bend, crowded = 0.017, 6, 0.07, 0.03 // m, a count, m, m
	pen := w.structure.With(w.kit.metal())
	height := dimension.HandrailHeight - radius
	var path []geom.Vec3
	add := func(s transect, up float64) {
		if p := s.in(from, handrailSetIn, up); len(path) == 0 || p.Dist(path[len(path)-1]) > crowded {
			path = append(path, p)
		}
	}
	// One pipe rises from the first step, runs along, and bends down to the last.
	add(line[0], -postSinking)
	add(line[0], height-bend)
	for _, s := range inset(line, bend) {
		add(s, height)
	}
	add(line[len(line)-1], height-bend)
	add(line[len(line)-1], -postSinking)
	pen.Tube(path, sides, radius)
	for _, s := range posts[1:max(len(posts)-1, 1)] {
		pen.Tube([]geom.Vec3{s.in(from, handrailSetIn, -postSinking), s.in(from, handrailSetIn, height)}, sides, 0.8*radius)
	}
}

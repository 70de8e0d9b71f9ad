package bill

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

func (t *takeoff) ways() {
	flights, stairsArea := 0, 0.0
	for _, w := range t.Ways() {
		for _, span := range w.Spans {
			area := 0.0
			for i := span.First; i < span.Last; i++ {
				area += w.Quad(i).Area()
			}
			if span.Kind == site.Stairs {
				flights, stairsArea = flights+1, stairsArea+area
				t.amounts[stairs] += float64(span.Last - span.First)
			} else {
				t.amounts[surfacing(span)] += area
			}
			t.edges(w, span)
		}
	}
	t.note(stairs, flights, "flight", Area, stairsArea)
	for _, g := range t.Guards() {
		t.amounts[guards] += lengthOf(g.Foot)
	}
}

// surfacing returns the item that a span with no stairs is built of.
func surfacing(span site.Span) string {
	switch {
	case span.Kind == site.Stones:
		return stones
	case span.Support == site.OnBridge:
		return bridges
	case span.Support == site.OnPosts:
		return decks
	}
	return paving
}

// edges measures what runs along both sides of a span.
func (t *takeoff) edges(w site.Walkway, span site.Span) {
	left, right := w.Edges(span)
	slices.Reverse(left) // so that each runs with the walkway on its left
	for _, side := range [][]geom.Vec3{left, right} {
		if span.Handrail {
			t.amounts[handrails] += lengthOf(side)
		}
		if span.Kind == site.Stairs || surfacing(span) != paving {
			continue
		}
		t.amounts[pavingEdges] += lengthOf(side)
		for i, p := range side[1:] {
			t.amounts[pavingBases] += t.face(padFoot(side[i]), padFoot(p), 0)
		}
	}
}

package walkway

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

// Bridged returns the walkway with a bridge wherever its paving is over water, and nowhere else but
// on what would be a mere scrap of paving beside a bridge. A flight of stairs is built in one piece.
func Bridged(r site.Walkway, wet func(quad geom.Polygon) bool) site.Walkway {
	const scrap = 0.6 // m
	var spans []site.Span
	for _, whole := range r.Spans {
		if whole.Support == site.OnBridge {
			whole.Support = site.OnPosts // its pond may be gone
		}
		first, last := whole.Last, whole.First // of the bridge
		for i := whole.First; i < whole.Last; i++ {
			if wet(r.Quad(i)) {
				first, last = min(first, i), i+1
			}
		}
		if first >= last {
			spans = append(spans, whole)
			continue
		}
		if whole.Kind == site.Stairs || r.Points[first].Dist(r.Points[whole.First]) < scrap {
			first = whole.First
		}
		if whole.Kind == site.Stairs || r.Points[last].Dist(r.Points[whole.Last]) < scrap {
			last = whole.Last
		}
		before, after := whole, whole
		before.Last, after.First = first, last
		for _, s := range []site.Span{before, {First: first, Last: last, Kind: whole.Kind, Support: site.OnBridge, Handrail: true}, after} {
			if s.First < s.Last {
				spans = append(spans, s)
			}
		}
	}
	r.Spans = spans
	return r
}

// Guarded fits the walkway to the graded ground. A span from which one could fall far gets handrails,
// and one that would be a tower of masonry becomes a deck on posts.
func Guarded(r site.Walkway, ground func(geom.Vec2) float64) site.Walkway {
	const (
		aside = 0.3 // m beyond the edge
		tower = 0.8 // m, on average along the span
	)
	r.Spans = slices.Clone(r.Spans)
	for k := range r.Spans {
		s := &r.Spans[k]
		height := 0.0
		for i := s.First; i <= s.Last; i++ {
			p, out := r.Points[i], r.Left[i].Sub(r.Right[i]).Unit().Scale(aside)
			s.Handrail = s.Handrail || p.Y-min(ground(r.Left[i].Add(out)), ground(r.Right[i].Sub(out))) > guardedDrop
			height += (p.Y - ground(p.Plan())) / float64(s.Last-s.First+1)
		}
		if s.Support == site.OnGround && height > tower {
			s.Support = site.OnPosts
		}
	}
	return r
}

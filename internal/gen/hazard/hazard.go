// Package hazard brings streams into play, once the holes have their places and levels. A stream that
// passes near a lane swells into a bay that reaches it, or a rill is led under the lane on its way to
// other water. The lane then loses its rail there. A rill may also run through the gap of a jump. Nothing
// is moved, so the layout need not know of this.
package hazard

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/sim/playtest"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// A Site is a course whose water is planned, but not yet carved.
type Site struct {
	Land     *terrain.Field
	Boundary geom.Polygon
	Holes    []site.Hole
	Built    *site.Features
	Streams  []site.Stream // with about the levels that they will have
	Ponds    []terrain.Pond
	Lowest   float64                            // the level under which no water may be brought, such as the sea's
	Ceiling  func(outline geom.Polygon) float64 // the highest level of water that floods nothing
	Seed     uint64
}

// A Hazard is a hole that is open to a stream.
type Hazard struct {
	Hole   site.Hole
	Stream site.Stream // a rill, or else one of the site's streams with a bay in it
	Of     int         // the index of that stream; unused for a rill
}

// How far the water lies under the felt, in metres.
const (
	bayDrop     = 0.22
	bridgeDrop  = 0.31 // which leaves room for an arch
	deepestDrop = 0.62 // past which it is hardly seen from the tee
	// keptPlay is by how much a kept hazard may pass the limits of a new one, as the land round it changes.
	keptPlay = 0.4
)

// Level returns the highest that the water may be beside the hole.
func (h Hazard) Level() float64 {
	if h.Stream.Rill() {
		return lowestOf(h.Hole.Openings()) - bridgeDrop
	}
	return lowestOf(h.Hole.Openings()) - bayDrop
}

// beside reports whether a point of a stream of some width is under or beside some openings.
func beside(openings []site.Opening, at geom.Vec2, width float64) bool {
	const reach = 0.6 // m from the water's edge
	return distance(openings, at) < width/2+reach
}

// Calm reports, for each point of a stream, whether it is so near the hole's openings that it should be no
// higher than Level, and have no fall. The pool under a fall is so deep that the lane would need a guard.
func (h Hazard) Calm(s site.Stream) []bool {
	const reach = 1.2 // m from the water's edge
	openings, calm := h.Hole.Openings(), make([]bool, len(s.Points))
	for i, p := range s.Points {
		calm[i] = distance(openings, p.Plan()) < s.Widths[i]/2+reach
	}
	return calm
}

// A chooser gathers the hazards of a site. Its streams are its own copies, with the bays so far.
type chooser struct {
	Site
	chosen []Hazard
	drains *drainage // made when it is first needed
}

func (s Site) chooser() *chooser {
	s.Streams = slices.Clone(s.Streams)
	return &chooser{Site: s}
}

// Choose opens up to a count of the generated holes to the water, in the order of their numbers. Rills
// are added only while there are fewer hazards than withRills.
func (s Site) Choose(ctx context.Context, count, withRills int) []Hazard {
	const mostRills = 2
	c := s.chooser()
	bays, gap := c.bays(), leastGap(s.Holes)
	// One place is saved for a crossing, if there may be one.
	c.take(ctx, bays, max(count-min(withRills/count, 1), 1), gap)
	if wanted := min(withRills, len(c.chosen)+mostRills); len(c.chosen) < wanted {
		c.take(ctx, append(c.leaps(), c.crossings()...), wanted, gap)
	}
	c.take(ctx, bays, count, gap)
	return c.inOrder()
}

// A candidate is a place where a hole might be opened.
type candidate struct {
	hole     site.Hole
	openings []site.Opening
	cost     float64
	// water works out the stream that goes with it, and reports whether that can be.
	water func(openings []site.Opening) (Hazard, bool)
}

// take adds the cheapest candidates that can be built and played, until there is a count of hazards.
func (c *chooser) take(ctx context.Context, candidates []candidate, count int, gap float64) {
	const mostPlaytests = 2 // of a hole
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	playtests := map[int]int{}
	for _, next := range candidates {
		if len(c.chosen) >= count || ctx.Err() != nil {
			return
		}
		if playtests[next.hole.Number] >= mostPlaytests || !c.apart(next, gap) {
			continue
		}
		h, ok := next.water(next.openings)
		if !ok {
			continue
		}
		playtests[next.hole.Number]++
		if h.Hole, ok = opened(next.hole, next.openings); ok && playsWell(&h.Hole) {
			c.add(h)
		}
	}
}

func (c *chooser) add(h Hazard) {
	if c.chosen = append(c.chosen, h); !h.Stream.Rill() {
		c.Streams[h.Of] = h.Stream
	}
}

// inOrder returns the hazards by the numbers of their holes. Each bay's stream has all of its bays.
func (c *chooser) inOrder() []Hazard {
	for i, h := range c.chosen {
		if !h.Stream.Rill() {
			c.chosen[i].Stream = c.Streams[h.Of]
		}
	}
	return slices.SortedFunc(slices.Values(c.chosen), func(a, b Hazard) int { return a.Hole.Number - b.Hole.Number })
}

// apart reports whether a candidate is clear of the other hazards, and its stream tiles keep a gap from the other holes.
func (c *chooser) apart(next candidate, gap float64) bool {
	const spacing = 7.0 // m, at which two bays share no stretch of a stream
	for _, h := range c.chosen {
		if h.Hole.Number == next.hole.Number || distance(h.Hole.Openings(), middleOf(next.openings)) < spacing {
			return false
		}
	}
	for _, o := range next.openings {
		tile := geom.Plan(o.Tile().Vertices)
		for f := range c.Built.Near(geom.Bounds(tile...).Grow(gap), site.Played) {
			if f.ID != site.HoleID(next.hole.Number) && f.Outline.Gap(tile) < gap {
				return false
			}
		}
	}
	return true
}

// leastGap returns the distance between the two nearest holes.
func leastGap(holes []site.Hole) float64 {
	const widest = 50.0 // m
	gap, outlines := widest, make([][]geom.Polygon, len(holes))
	for i, h := range holes {
		outlines[i] = h.Outline()
		for _, earlier := range outlines[:i] {
			gap = min(gap, footprint.Gap(earlier, outlines[i], gap))
		}
	}
	return gap
}

// playsWell playtests a generated hole as it stands, and gives it its par unless the recipe set that.
// A hole that takes its par must not hold up a queue.
func playsWell(h *site.Hole) bool {
	const mostHarder = 1 // strokes of par
	play := playtest.Assess(h.Hole)
	if h.Draft == nil || h.Draft.Par == 0 {
		return play.Playable
	}
	harder := play.Par - h.Par
	h.Par = play.Par
	return play.Playable && harder <= mostHarder && !playtest.Queues(h.Hole, h.Par)
}

// suitable yields the holes that may be opened: generated ones, with all their lanes on the ground. One
// with a moving obstacle is hard enough as it is.
func (c *chooser) suitable(yield func(site.Hole) bool) {
	moves := func(o hole.Object) bool { return o.Movement != nil }
	for _, h := range c.Holes {
		if h.Draft != nil && !slices.Contains(h.Decks(), true) && !slices.ContainsFunc(h.Objects, moves) && !yield(h) {
			return
		}
	}
}

// openerCost keeps the first hole easy, unless no other will do. It is in the units of a candidate's cost.
func openerCost(h site.Hole) float64 {
	const cost = 10
	if h.Number == 1 {
		return cost
	}
	return 0
}

// room returns how far a point is, up to a limit, from the paths that water may pass under and from all
// else that is built. One hole is left out.
func (c *chooser) room(at geom.Vec2, limit float64, but int) (paths, others float64) {
	paths, others = limit, math.Min(limit, -c.Boundary.Dist(at))
	id := site.HoleID(but)
	for f := range c.Built.Near(geom.Bounds(at).Grow(limit), site.Taken) {
		switch {
		case f.Bridgeable:
			paths = min(paths, f.Outline.Dist(at))
		case f.ID != id:
			others = min(others, f.Outline.Dist(at))
		}
	}
	return paths, others
}

package hazard

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// The widths of a rill, in metres.
const (
	springWidth = 0.55
	rillWidth   = 0.75
	bridgeWidth = 1.15
)

// course joins the lines that lead away from the two sides of a lane into one that flows from the
// spring, with rounded bends. It is nil if they can't be shaped.
func (c *chooser) course(head, tail []geom.Vec2, number int) (line []geom.Vec2) {
	const meander = 0.22 // m
	shape := terrain.StreamShape{Width: rillWidth, Meander: meander, Seed: rng.Derive(c.Seed, "rill", number)}
	above, errAbove := terrain.NewStream(head, shape)
	below, errBelow := terrain.NewStream(tail, shape)
	if errAbove != nil || errBelow != nil {
		return nil
	}
	line = geom.Plan(above.Points)
	slices.Reverse(line)
	for k, n := 1.0, math.Round(head[0].Dist(tail[0])/drainCell); k < n; k++ {
		line = append(line, head[0].Lerp(tail[0], k/n))
	}
	return append(line, geom.Plan(below.Points)...)
}

// rill returns the rill that runs along a line and through a crossing, if it keeps clear of everything
// and drains into other water. It depends only on what is saved of it, so a revision gets the same again.
func (c *chooser) rill(h site.Hole, openings []site.Opening, line []geom.Vec2, play float64) (Hazard, bool) {
	const shortest = 8 // points
	s, atLane := site.Stream{ID: site.RillStream}, widthAt(openings)
	for i, at := range line {
		at = site.Round2(at)
		usual := springWidth + (rillWidth-springWidth)*ease.Between(float64(i), 0, 8) + 0.08*math.Sin(0.55*float64(i))
		s.Points = append(s.Points, at.At(0))
		s.Widths = append(s.Widths, atLane+(usual-atLane)*ease.Between(distance(openings, at), 0.7, 2))
	}
	mouth := slices.IndexFunc(s.Points, func(p geom.Vec3) bool {
		_, wet := c.waterAt(p.Plan(), 0)
		return wet
	})
	if mouth < shortest {
		return Hazard{}, false
	}
	open := site.Stream{Points: s.Points[:mouth+1], Widths: s.Widths[:mouth+1]}
	return Hazard{Stream: s}, smooth(open) && washed(openings, open) && c.clear(h, openings, open) && c.flows(openings, open, play)
}

// smooth reports whether a stream has no bend so tight that its inner bank would fold over.
func smooth(s site.Stream) bool {
	const straightest = 0.8 // a cosine
	for i := 2; i < len(s.Points); i++ {
		if s.Points[i].Sub(s.Points[i-1]).Unit().Dot(s.Points[i-1].Sub(s.Points[i-2]).Unit()) < straightest {
			return false
		}
	}
	return true
}

// clear reports whether a rill keeps off the other rills and all that is built, but for its crossing and
// the walkways that are some way from it.
func (c *chooser) clear(h site.Hole, openings []site.Opening, s site.Stream) bool {
	const bank, offLine, betweenRills = 0.2, 0.35, 1.2 // m
	ford, _ := fordOf(openings)
	step := ford.B.Sub(ford.A).Unit().Scale(squareRun)
	through := geom.Segment{A: ford.A.Sub(step), B: ford.B.Add(step)}
	for i, at := range geom.Plan(s.Points) {
		need, but := s.Widths[i]/2+bank, 0
		if through.Dist(at) < offLine {
			but = h.Number
		}
		if paths, others := c.room(at, need, but); others < need || paths < need && beside(openings, at, s.Widths[i]) {
			return false
		}
		if slices.ContainsFunc(c.chosen, func(other Hazard) bool { return other.Stream.Rill() && near(other.Stream, at, betweenRills) }) {
			return false
		}
	}
	return true
}

// flows reports whether a rill would pass close under the lane, need no deep cut, and reach the water at its
// end from above. Some play loosens each limit.
func (c *chooser) flows(openings []site.Opening, s site.Stream, play float64) bool {
	const sunk, bank, deepestCut, backwater = 0.1, 0.3, 1.1, 0.05 // m
	level, felt, last := math.Inf(1), lowestOf(openings), len(s.Points)-1
	for i, at := range geom.Plan(s.Points[:last]) {
		left, _ := s.Banks(i)
		aside := left.Plan().Sub(at).Unit().Scale(s.Widths[i]/2 + bank)
		ground := min(c.Land.At(at), c.Land.At(at.Add(aside)), c.Land.At(at.Sub(aside)))
		level = min(level, ground-sunk, c.Ceiling(geom.Plan(s.Quad(i))))
		if beside(openings, at, s.Widths[i]) {
			if level = min(level, felt-bridgeDrop); distance(openings, at) < bank && level < felt-deepestDrop-play {
				return false
			}
		}
		if ground-level > deepestCut+play {
			return false
		}
	}
	outlet, _ := c.waterAt(s.Points[last].Plan(), 0)
	return level > c.Lowest && level > outlet-backwater-play/2
}

package hazard

import (
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

// leaps lists the jumps through whose gaps a rill could run. The opening of each is the near edge of its
// landing, with a stream tile that fills the gap.
func (c *chooser) leaps() (all []candidate) {
	const worth = 8 // against the cost of a bridge, as a jump over the stream is the rarer sight
	for h := range c.suitable {
		for _, landing := range h.Ledges {
			for _, next := range c.eitherWay(h, gapBefore(h, landing)) {
				next.cost -= worth
				all = append(all, next)
			}
		}
	}
	return all
}

// gapBefore returns the walls of a ledge as openings that reach back to a higher ledge, or nil if none faces it.
func gapBefore(h site.Hole, landing hole.Ledge) (openings []site.Opening) {
	const narrowest, widest = 0.25, 0.7 // m
	var edge, lips []site.Opening
	for _, o := range wallsOf(h) {
		if onLedge(landing, o) {
			edge = append(edge, o)
		} else if h.IsLedge(o.From, o.To) && o.From.Y > landing.From.Y {
			lips = append(lips, o)
		}
	}
	if len(edge) == 0 {
		return nil
	}
	out := edge[0].From.Sub(edge[0].To).Plan().Unit().Left()
	gap := wallAhead(lips, landing.From.Lerp(landing.To, 0.5).Plan(), out)
	if gap < narrowest || gap > widest {
		return nil
	}
	for _, o := range edge {
		o.Across = site.Round2(out.Scale(gap))
		openings = append(openings, o)
	}
	return openings
}

func onLedge(l hole.Ledge, wall site.Opening) bool {
	return hole.Hole{Ledges: []hole.Ledge{l}}.IsLedge(wall.From, wall.To)
}

// leapt reports whether some openings are those of a jump's gap.
func leapt(openings []site.Opening) bool { return slices.ContainsFunc(openings, site.Opening.SpansGap) }

// widthAt returns how wide a rill is where it passes some openings.
func widthAt(openings []site.Opening) float64 {
	if leapt(openings) {
		return max(openings[0].Across.Len()+2*underLane, springWidth)
	}
	return bridgeWidth
}

// alongGap returns the line through the middle of a jump's gap, from one side of its landing to the other.
func alongGap(edge []geom.Vec3, across geom.Vec2) geom.Segment {
	half := across.Scale(0.5)
	return geom.Segment{A: edge[0].Plan().Add(half), B: edge[len(edge)-1].Plan().Add(half)}
}

package hazard

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// wallsOf returns each wall of a hole as an opening that has no direction yet.
func wallsOf(h site.Hole) (walls []site.Opening) {
	for _, t := range h.Tiles {
		for i, neighbour := range t.Neighbours {
			if neighbour == 0 {
				walls = append(walls, site.Opening{From: t.Vertices[i], To: t.Vertices[(i+1)%len(t.Vertices)]})
			}
		}
	}
	return walls
}

// A window is the stretch of a hole's walls that should be opened.
type window struct {
	at, out     geom.Vec2 // its middle, and its direction away from the lane
	least, most float64   // m: its breadth
}

// openings returns the unbroken row of whole walls that fills the window, or nil if there is none.
func (w window) openings(walls []site.Opening) (row []site.Opening) {
	const (
		depth   = 0.45 // m before and behind the window
		facing  = 0.7  // the least cosine between a wall's normal and the window's
		mostTip = 0.2  // m from the highest corner of the row to the lowest
	)
	breadth, high := 0.0, math.Inf(-1)
	for _, o := range walls {
		s := o.Plan()
		off := s.A.Lerp(s.B, 0.5).Sub(w.at)
		if math.Abs(off.Cross(w.out)) > (w.least+w.most)/4 || math.Abs(off.Dot(w.out)) > depth || s.A.Sub(s.B).Unit().Left().Dot(w.out) < facing {
			continue
		}
		o.Across = site.Round2(w.out.Scale(dimension.RailWidth))
		row, breadth, high = append(row, o), breadth+math.Abs(s.B.Sub(s.A).Cross(w.out)), max(high, o.From.Y, o.To.Y)
	}
	if breadth < w.least || breadth > w.most || high-lowestOf(row) > mostTip || len(site.Brinks(row)) != 1 {
		return nil
	}
	return row
}

// inPlay reports whether some openings are near the line of play, but clear of the tee, the cup, and the
// hole's own kerbs, pools, pits, ledges, pipes and landmark.
func inPlay(h site.Hole, openings []site.Opening) bool {
	const teeRoom, cupRoom, poolRoom, farthest = 0.8, 0.6, 0.5, 1.1 // m
	if len(openings) == 0 || distance(openings, h.Tee.Plan()) < teeRoom || distance(openings, h.Cup.Plan()) < cupRoom {
		return false
	}
	var edge []geom.Polygon
	for _, o := range openings {
		edge = append(edge, geom.Polygon{o.From.Plan(), o.To.Plan()}, geom.Polygon{o.From.Plan(), middleOf(openings)})
	}
	return footprint.Gap(shunned(h), edge, poolRoom) >= poolRoom && footprint.Gap(footprint.Line(geom.Plan(h.Line)), edge, farthest) < farthest
}

// shunned returns the parts of a hole that an opening keeps away from.
func shunned(h site.Hole) (parts []geom.Polygon) {
	for _, t := range h.Tiles {
		if t.Surface == hole.Water || t.Surface == hole.Pit || t.Surface == hole.Transporter {
			parts = append(append(parts, geom.Plan(t.Vertices)), footprint.Line(geom.Plan(t.Pipe))...)
		}
	}
	for _, k := range h.LoweredRails() {
		parts = append(parts, k.Outline())
	}
	for _, l := range h.Ledges {
		parts = append(parts, geom.Polygon{l.From.Plan(), l.To.Plan()})
	}
	for _, o := range h.Objects {
		if o.Kind == obstacle.StandIn {
			parts = append(parts, geom.Plan(o.Outline))
		}
	}
	return parts
}

// opened returns a copy of a hole with a stream tile beyond each of some walls, and reports whether it is valid.
func opened(h site.Hole, openings []site.Opening) (site.Hole, bool) {
	lane := len(h.Tiles)
	h.Tiles, h.StreamTiles = slices.Clone(h.Tiles), nil
	if leapt(openings) { // the edge of the landing is no longer a wall
		h.Ledges = slices.DeleteFunc(slices.Clone(h.Ledges), func(l hole.Ledge) bool { return onLedge(l, openings[0]) })
	}
	first := slices.MaxFunc(h.Tiles, func(a, b hole.Tile) int { return a.ID - b.ID }).ID + 1
	for i, o := range openings {
		strip := o.Tile()
		strip.ID = first + i
		for k, other := range openings {
			if other.To == o.From {
				strip.Neighbours[1] = first + k
			} else if other.From == o.To {
				strip.Neighbours[3] = first + k
			}
		}
		for k := range h.Tiles[:lane] {
			t := &h.Tiles[k]
			if side := slices.Index(t.Vertices, o.From); side >= 0 && t.Vertices[(side+1)%len(t.Vertices)] == o.To {
				t.Neighbours = slices.Clone(t.Neighbours)
				t.Neighbours[side], strip.Neighbours[0] = strip.ID, t.ID
			}
		}
		h.Tiles, h.StreamTiles = append(h.Tiles, strip), append(h.StreamTiles, strip.ID)
	}
	return h, h.Validate() == nil
}

// nearest returns the point of some openings that is nearest to a place.
func nearest(openings []site.Opening, at geom.Vec2) (best geom.Vec2) {
	least := math.Inf(1)
	for _, o := range openings {
		s := o.Plan()
		if p := s.A.Lerp(s.B, s.Along(at)); p.Dist(at) < least {
			best, least = p, p.Dist(at)
		}
	}
	return best
}

func distance(openings []site.Opening, at geom.Vec2) float64 { return nearest(openings, at).Dist(at) }

func middleOf(openings []site.Opening) geom.Vec2 {
	var corners []geom.Vec2
	for _, o := range openings {
		corners = append(corners, o.From.Plan(), o.To.Plan())
	}
	return geom.Bounds(corners...).Centre()
}

func lowestOf(openings []site.Opening) float64 {
	lowest := math.Inf(1)
	for _, o := range openings {
		lowest = min(lowest, o.From.Y, o.To.Y)
	}
	return lowest
}

// washed reports whether a stream comes up to every one of some openings.
func washed(openings []site.Opening, s site.Stream) bool {
	const shallows = 0.12 // m
	water := (&site.Course{Streams: []site.Stream{s}}).Waters()
	return !slices.ContainsFunc(openings, func(o site.Opening) bool {
		return water.Dist(o.Tile().Centre().Plan(), site.Water, shallows) >= shallows
	})
}

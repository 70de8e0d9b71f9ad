package hazard

import (
	"context"
	"reflect"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

// Keep opens each of some holes of an earlier course again, where it was open, given that course's
// streams. If its rill no longer flows, another is led through the same place. It also returns the
// holes whose water has gone, with the pars that they have without it.
func (s Site) Keep(ctx context.Context, holes []site.Hole, streams []site.Stream) (kept []Hazard, closed []site.Hole) {
	c := s.chooser()
	// Rills may end in bays, so those come first.
	for _, rills := range [...]bool{false, true} {
		for _, was := range holes {
			if _, crossed := fordOf(was.Openings()); crossed != rills || len(was.StreamTiles) == 0 || ctx.Err() != nil {
				continue
			}
			if now := c.Holes[was.Number-1]; !c.reopen(now, was, streams) {
				closed = append(closed, Close(now))
			}
		}
	}
	return c.inOrder(), closed
}

// Close returns a hole with a rail in place of its openings, and the par that it then has.
func Close(h site.Hole) site.Hole {
	h = h.Closed()
	playsWell(&h)
	return h
}

func (c *chooser) reopen(now, was site.Hole, streams []site.Stream) bool {
	shift := site.Round2(now.Tee.Sub(was.Tee).Plan()) // of the world's origin
	openings := wallsAlong(now, was.Openings(), shift)
	open, valid := opened(now, openings)
	if !valid || len(openings) == 0 || len(c.Streams) == 0 {
		return false
	}
	h, found := c.waterFor(now, openings, streams, shift)
	if h.Hole = open; !found || !reflect.DeepEqual(open.Tiles, was.Tiles) && !playsWell(&h.Hole) {
		return false
	}
	c.add(h)
	return true
}

// wallsAlong returns the walls of a hole that lie along some openings, once those are shifted. If the hole
// was fitted to new land, its walls are divided at other places.
func wallsAlong(h site.Hole, earlier []site.Opening, shift geom.Vec2) (openings []site.Opening) {
	walls := wallsOf(h)
	for _, was := range earlier {
		walls = slices.DeleteFunc(walls, func(o site.Opening) bool {
			along := liesAlong(was.Plan(), o.From.Lerp(o.To, 0.5).Plan().Sub(shift))
			if o.Across = was.Across; along {
				openings = append(openings, o)
			}
			return along
		})
	}
	return openings
}

// liesAlong reports whether a point is beside a line. Past its ends there is little play, as the next wall may be very short.
func liesAlong(line geom.Segment, p geom.Vec2) bool {
	const aside, past = 0.01, 0.0005 // m
	ahead := p.Sub(line.A).Dot(line.B.Sub(line.A).Unit())
	return line.Dist(p) < aside && ahead > -past && ahead < line.A.Dist(line.B)+past
}

// waterFor finds the water for some openings that are kept.
func (c *chooser) waterFor(h site.Hole, openings []site.Opening, earlier []site.Stream, shift geom.Vec2) (Hazard, bool) {
	if _, crosses := fordOf(openings); !crosses {
		for of := range c.Streams {
			if found, ok := c.bay(h, openings, of, keptPlay); ok {
				return found, true
			}
		}
		return Hazard{}, false
	}
	for _, s := range earlier {
		if !s.Rill() {
			continue
		}
		if found, ok := c.rill(h, openings, planned(s, shift), keptPlay); ok {
			return found, true
		}
	}
	for _, next := range c.eitherWay(h, openings) {
		if found, ok := next.water(openings); ok {
			return found, true
		}
	}
	return Hazard{}, false
}

// planned returns the line of a finished stream, shifted, without the points that its falls added.
func planned(s site.Stream, shift geom.Vec2) (line []geom.Vec2) {
	const leastStride = 0.15 // m
	for i, p := range s.Points {
		if i == 0 || p.Plan().Dist(s.Points[i-1].Plan()) > leastStride || p.Y >= s.Points[i-1].Y {
			line = append(line, p.Plan().Add(shift))
		}
	}
	return line
}

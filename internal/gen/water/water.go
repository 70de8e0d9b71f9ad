// Package water plans the courses of streams, and the ponds that they end in. Grading gives them
// their final levels.
package water

import (
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// A Plan is the water of a site, as far as it is planned. The streams' levels are provisional.
type Plan struct {
	Land     terrain.Source
	Sea      *site.Sea
	Boundary geom.Polygon   // nil if the holes set it
	Dry      []geom.Polygon // what found streams and end ponds keep off
	Seed     uint64

	Streams []site.Stream
	Ponds   []geom.Polygon
}

// A Character is the size of a stream that is found.
type Character struct {
	Width, Meander, Length float64 // m
	Drop                   float64 // m that it should fall, even if it must leave the site for that
}

const (
	// Swell is the most by which a pool is wider than its stream was planned.
	Swell = 1.33
	// margin is the dry ground between found water and what it keeps off, in m.
	margin = 0.35
)

func (p *Plan) ground(at geom.Vec2) float64 { return p.Land.Eval2(at.X, at.Z) }

// Draw adds the stream that the designer drew along a line, which may run either way.
func (p *Plan) Draw(line []geom.Vec2, width float64) error {
	const meander = 0.2 // m: it stays where it was drawn
	s, err := p.shape(p.downhill(line), Character{Width: width, Meander: meander})
	if err == nil {
		p.Streams = append(p.Streams, p.untilConfluence(s))
	}
	return err
}

// untilConfluence ends a stream in the first earlier one that it runs into, unless that is its own tributary.
func (p *Plan) untilConfluence(s site.Stream) site.Stream {
	from := func(other site.Stream, at geom.Vec2) float64 { // the bank
		k := other.Nearest(at)
		return other.Points[k].Plan().Dist(at) - other.Widths[k]/2
	}
	mains := slices.DeleteFunc(slices.Clone(p.Streams), func(other site.Stream) bool {
		return from(s, other.Points[len(other.Points)-1].Plan()) < nearMiss
	})
	risen := false // it may start in other water
	for i, at := range geom.Plan(s.Points) {
		inPond := slices.ContainsFunc(p.Ponds, func(shore geom.Polygon) bool { return shore.Contains(at) })
		inMain := slices.ContainsFunc(mains, func(main site.Stream) bool { return from(main, at) < 0 })
		if risen && inMain && !inPond {
			end := min(i+2, len(s.Points))
			s.Points, s.Widths = s.Points[:end], s.Widths[:end]
			break
		}
		risen = !inMain && !inPond
	}
	return s
}

// downhill returns a line from its higher end. Of ends that are alike, the one in water comes last.
func (p *Plan) downhill(line []geom.Vec2) []geom.Vec2 {
	const alike = 0.2 // m
	first, last := line[0], line[len(line)-1]
	rise := p.ground(last) - p.ground(first)
	if rise > alike || rise > -alike && p.atWater(first, none) && !p.atWater(last, none) {
		line = slices.Clone(line)
		slices.Reverse(line)
	}
	return line
}

func (p *Plan) shape(line []geom.Vec2, c Character) (site.Stream, error) {
	s, err := terrain.NewStream(line, terrain.StreamShape{Width: c.Width, Meander: c.Meander, Seed: rng.Derive(p.Seed, "stream", len(p.Streams))})
	return p.levelled(site.Stream{Points: s.Points, Widths: s.Widths}), err
}

// levelled lays a stream just under the land, and never uphill.
func (p *Plan) levelled(s site.Stream) site.Stream {
	const sunk = 0.2 // m
	level := math.Inf(1)
	for i, at := range s.Points {
		if level = min(level, p.ground(at.Plan())-sunk); p.Sea != nil {
			level = max(level, p.Sea.Level)
		}
		s.Points[i].Y = level
	}
	return s
}

// Follow adds a stream in a valley that was shaped for one, along the longest stretch that is free.
// It reports whether there was such a stretch.
func (p *Plan) Follow(valley []geom.Vec2, c Character) bool {
	const shortest = 20 // points
	s, err := p.shape(valley, c)
	if err != nil {
		return false
	}
	from, first, last := 0, 0, 0
	for i, at := range s.Points {
		if p.room(at.Plan()) < Swell*s.Widths[i]/2+margin {
			from = i + 1
		} else if i-from > last-first {
			first, last = from, i
		}
	}
	// Unless it runs on far out of sight, it stops where its pond will lie inside the site.
	const outOfSight, pondRoom = 6, 3 // m
	if end := s.Points[last].Plan(); p.Sea == nil && p.Boundary.Dist(end) < outOfSight {
		inside := last
		for inside > first && p.Boundary.Dist(s.Points[inside].Plan()) > -pondRoom {
			inside--
		}
		if s.Points[first].Y-s.Points[inside].Y >= c.Drop {
			last = inside
		}
	}
	if last-first < shortest {
		return false
	}
	p.Streams = append(p.Streams, site.Stream{Points: s.Points[first : last+1], Widths: s.Widths[first : last+1], ID: site.FoundStream})
	return true
}

// room returns how far a point is from all that must stay dry.
func (p *Plan) room(at geom.Vec2) float64 {
	const enough = 20 // m
	room := float64(enough)
	for _, area := range p.Dry {
		if geom.Bounds(area...).Grow(room).Contains(at) {
			room = min(room, area.Dist(at))
		}
	}
	return room
}

// Find adds up to count streams that follow the drainage of an area, across but not along some paths.
func (p *Plan) Find(ctx context.Context, area geom.Rect, count int, c Character, paths []geom.Polygon) error {
	const finest, samples, leastPond = 0.4, 40000, 1.3 // m; in all; m of radius
	if count <= 0 {
		return nil
	}
	search := terrain.StreamSearch{
		Count: count, Length: c.Length, Within: p.Boundary, Avoid: p.Dry, Crossings: paths, Clearance: c.Width/2 + c.Meander + margin,
		Outlets: slices.Concat(p.Ponds, Outlines(p.Streams, 1)), PondRadius: leastPond, Seed: rng.Derive(p.Seed, "drainage"),
	}
	if p.Sea != nil {
		const offshore = 15 // m beyond the area, in which the shore may lie
		search.Sea, search.PondRadius, area = new(p.Sea.Level-seaDepth), 0, area.Grow(offshore)
	}
	land, err := terrain.Sample(ctx, p.Land, area, max(finest, math.Sqrt(area.Size().X*area.Size().Z/samples)))
	if err != nil {
		return err
	}
	lines, err := land.FindStreams(ctx, search)
	for _, line := range lines {
		// Rounding its bends may take a stream too near something, and then it is left out.
		if s, err := p.shape(line, c); err == nil && !slices.ContainsFunc(s.Points, func(at geom.Vec3) bool { return p.room(at.Plan()) < c.Width/2+margin/2 }) {
			s.ID = site.FoundStream
			p.Streams = append(p.Streams, s)
		}
	}
	return err
}

// Outlines returns the ground that some streams cover if they are widened by a factor, piece by piece.
func Outlines(streams []site.Stream, widening float64) (pieces []geom.Polygon) {
	for _, s := range streams {
		s.Widths = slices.Clone(s.Widths)
		for i := range s.Widths {
			s.Widths[i] *= widening
		}
		for i := range len(s.Points) - 1 {
			pieces = append(pieces, geom.Plan(s.Quad(i)))
		}
	}
	return pieces
}

// Keep makes the found streams those of an earlier course. If they have been found again they are
// left, so that a revision which changes nothing builds the same ground, and Keep reports true.
func (p *Plan) Keep(earlier []site.Stream) (again bool) {
	found := slices.DeleteFunc(slices.Clone(p.Streams), func(s site.Stream) bool { return !s.Found() })
	if len(earlier) > 0 && follow(earlier, found) && follow(found, earlier) {
		return true
	}
	p.Streams = slices.DeleteFunc(p.Streams, func(s site.Stream) bool { return s.Found() })
	for _, s := range earlier {
		p.Streams = append(p.Streams, p.unsettled(s))
	}
	return false
}

// follow reports whether some streams lie along others. Their ends may differ, since grading moves those.
func follow(streams, others []site.Stream) bool {
	const alike, ends = 0.5, 12 // m; points
	for _, s := range streams {
		skip := min(ends, (len(s.Points)-1)/2)
		for _, at := range geom.Plan(s.Points[skip : len(s.Points)-skip]) {
			// A bay moves the middle of a stream, but still covers the line that was found.
			near := func(other site.Stream) bool {
				k := other.Nearest(at)
				return other.Points[k].Plan().Dist(at) < max(alike, other.Widths[k]/2, s.Widths[s.Nearest(at)]/2)
			}
			if !slices.ContainsFunc(others, near) {
				return false
			}
		}
	}
	return true
}

// unsettled returns a finished stream as it might have been planned, without its falls and their pools.
func (p *Plan) unsettled(s site.Stream) site.Stream {
	const leastStride = 0.2 // m
	usual, planned := s.UsualWidth(), site.Stream{ID: site.FoundStream}
	for i, at := range s.Points {
		if i == 0 || i == len(s.Points)-1 || at.Plan().Dist(s.Points[i-1].Plan()) > leastStride {
			planned.Points, planned.Widths = append(planned.Points, at), append(planned.Widths, min(s.Widths[i], usual))
		}
	}
	if line := geom.Plan(planned.Points); p.downhill(line)[0] != line[0] {
		slices.Reverse(planned.Points)
		slices.Reverse(planned.Widths)
	}
	return p.levelled(planned)
}

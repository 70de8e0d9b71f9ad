package walkway

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A section is a stretch of one kind, and the height that it gains.
type section struct {
	stretch
	kind     string
	rise     float64
	risers   int
	handrail bool // whatever the ground beside it
}

// A profile is a walkway's sections from end to end.
type profile []section

// height is the height at a station, over that of the start.
func (p profile) height(station float64) (y float64) {
	for _, s := range p {
		y += s.rise * min(max((station-s.from)/s.length(), 0), 1)
	}
	return y
}

// paths returns a level profile with paths on some stretches, landings between them, and an apron at each end.
func (c *Curve) paths(stretches []stretch) profile {
	p := profile{{stretch: stretch{0, c.Length()}, kind: site.Landing}}
	for _, s := range stretches {
		p = p.with(section{stretch: s, kind: site.Path})
	}
	if len(p) == 1 {
		p = p.with(section{stretch: stretch{0, c.Length() / 2}, kind: site.Landing})
	}
	p[0].kind, p[len(p)-1].kind = site.Apron, site.Apron
	return p
}

// profile lays a climb along the curve, with any stairs starting at a station.
func (c *Curve) profile(climb Climb, rise, stairsAt float64) profile {
	p := c.paths(c.stretches(slopeRadius))
	for left, count := climb.Risers, flights(climb.Risers); count > 0; count-- {
		risers := left / count
		flight := stretch{stairsAt, stairsAt + float64(risers)*dimension.Tread}
		p = p.with(section{stretch: flight, kind: site.Stairs, rise: float64(risers) * climb.Riser, risers: risers})
		if left, stairsAt = left-risers, flight.to+dimension.StairLanding; left > 0 {
			p = p.with(section{stretch: stretch{flight.to, stairsAt}, kind: site.Landing})
		}
	}
	if climb.Sloped != 0 {
		p = p.sloped(climb)
	}
	// The aprons share what is left, which is within the tolerance.
	first, last := &p[0], &p[len(p)-1]
	fall := (rise - p.height(c.Length())) / (first.length() + last.length())
	first.rise, last.rise = fall*first.length(), fall*last.length()
	return p.tidied()
}

// with returns the profile with a section laid over it.
func (p profile) with(s section) profile {
	const sliver = 1e-6 // m
	var before, after profile
	for _, old := range p {
		if head := old; s.from-old.from > sliver {
			head.to = min(old.to, s.from)
			before = append(before, head)
		}
		if tail := old; old.to-s.to > sliver {
			tail.from = max(old.from, s.to)
			after = append(after, tail)
		}
	}
	return slices.Concat(before, profile{s}, after)
}

func (p profile) pathLength() (length float64) {
	for _, s := range p {
		if s.kind == site.Path {
			length += s.length()
		}
	}
	return length
}

// sloped gives the paths an even gradient, after taking the ramp's landings out of them.
func (p profile) sloped(climb Climb) profile {
	run := (p.pathLength() - float64(climb.Rests)*dimension.RampLanding) / float64(climb.Rests+1)
	for rest := 1; rest <= climb.Rests; rest++ {
		// A landing may be cut in two by a turn or a flight, and is then all the longer.
		skip, take := float64(rest)*run, dimension.RampLanding
		for _, s := range slices.Clone(p) {
			if s.kind != site.Path {
				continue
			}
			if length := min(s.length()-skip, take); length > 1e-6 {
				p = p.with(section{stretch: stretch{s.from + skip, s.from + skip + length}, kind: site.Landing})
				take -= length
			}
			skip = max(skip-s.length(), 0)
		}
	}
	gradient := climb.Sloped / p.pathLength()
	for i := range p {
		if s := &p[i]; s.kind == site.Path {
			if s.rise = gradient * s.length(); math.Abs(gradient) > steepestPath {
				s.kind = site.Ramp
			}
		}
	}
	return p
}

// tidied joins a scrap of path or ramp to the level section beside it, where that stays near level.
func (p profile) tidied() profile {
	const (
		scrap = 0.45     // m
		level = 1.0 / 55 // the most that an apron or a landing may fall
	)
	joins := func(flat, s section) bool {
		return (flat.kind == site.Apron || flat.kind == site.Landing) && (s.kind == site.Path || s.kind == site.Ramp) && s.length() < scrap &&
			math.Abs(flat.rise+s.rise) < level*(flat.length()+s.length())
	}
	tidy := p[:1]
	for _, s := range p[1:] {
		last := &tidy[len(tidy)-1]
		if joins(s, *last) {
			last.kind = s.kind
		} else if !joins(*last, s) {
			tidy = append(tidy, s)
			continue
		}
		last.to, last.rise = s.to, last.rise+s.rise
	}
	return tidy
}

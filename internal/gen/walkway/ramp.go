package walkway

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// An accessible walkway climbs by paths as far as it can, and then by ramps. A ramp lies on a straight with all its
// landings. A slope is measured along the inner edge of a bend, where it is steepest.

// The design slopes leave room for the rounding of heights a hand's breadth apart.
const (
	routePath  = dimension.PathSlope * 0.96
	routeLevel = 1.0 / 60 // of an apron or a landing, where nothing else will do
	routeRun   = dimension.RampRise - 0.01
)

const (
	sill = 0.3 // m at each end that is dead level, for a kerb to lie on
	// extension is the part of a landing that a ramp's handrails run on over. It holds their 305 mm, and their bend to the ground.
	extension = 0.55 // m
	// broadWidth leaves a square of 1,525 mm between the handrails of a landing, to turn in.
	broadWidth = 1.72 // m
	taper      = 0.3  // m, to that width
)

// PathNeed is the length of path that an accessible walkway needs for a rise. Even a level one needs some, as
// levels are chosen in steps.
func PathNeed(rise float64) float64 {
	const play = 0.02 // m
	return (math.Abs(rise) + play) / routePath
}

// A ramp is one or more runs in line, with a landing at each end of each.
type ramp struct {
	stretch
	runs  int
	broad bool
}

// rampOn returns the ramp that climbs farthest on a straight.
func rampOn(straight stretch, broad bool) ramp {
	if broad {
		straight = stretch{straight.from + taper, straight.to - taper}
	}
	r := ramp{straight, 1, broad}
	for more := (ramp{straight, 2, broad}); more.rise() > r.rise(); more.runs++ {
		r = more
	}
	return r
}

// run is the length of each run.
func (r ramp) run() float64 {
	return (r.length()-dimension.RouteLanding)/float64(r.runs) - dimension.RouteLanding
}

func (r ramp) rise() float64 { return float64(r.runs) * min(r.run()*steepestRamp, routeRun) }

// worthwhile reports whether the ramp climbs farther than a path in its place.
func (r ramp) worthwhile() bool {
	const gain = 0.03 // m
	return r.rise() > (r.length()+2*taper)*routePath+gain
}

// sections returns the runs and the landings, each to be laid over those before it.
func (r ramp) sections() (all []section) {
	if r.broad {
		all = append(all, section{stretch: stretch{r.from - taper, r.to + taper}, kind: site.Landing})
	}
	const bare = dimension.RouteLanding - extension
	all = append(all, section{stretch: r.stretch, kind: site.Landing}, section{stretch: stretch{r.from + bare, r.to - bare}, kind: site.Landing, handrail: true})
	for i := range r.runs {
		from := r.from + dimension.RouteLanding + float64(i)*(r.run()+dimension.RouteLanding)
		all = append(all, section{stretch: stretch{from, from + r.run()}, kind: site.Ramp, rise: r.rise() / float64(r.runs), handrail: true})
	}
	return all
}

// straights lists the parts of the curve that are worth a ramp, the longest first.
func (c *Curve) straights() []stretch {
	const radius = 600 // m; no more bend than rounding leaves in a saved straight
	all := slices.DeleteFunc(c.stretchesWithin(radius, sill), func(s stretch) bool { return !rampOn(s, false).worthwhile() })
	slices.SortStableFunc(all, func(a, b stretch) int { return cmp.Compare(b.length(), a.length()) })
	return all
}

// Broaden finds the straights of an accessible curve on which some obstacles leave room for a broad ramp.
func (c *Curve) Broaden(o Obstacles) {
	const stride = 0.1 // m
	c.broad = slices.DeleteFunc(c.straights(), func(s stretch) bool {
		for station := s.from; station < s.to+stride; station += stride {
			p, along := c.at(min(station, s.to))
			if side := along.Left().Scale(broadWidth / 2); !o.allow(p.Add(side), stride/2) || !o.allow(p.Sub(side), stride/2) {
				return true
			}
		}
		return !rampOn(s, true).worthwhile()
	})
}

// A scheme is a way for an accessible curve to climb. Each section of its profile has the most that it may rise.
type scheme struct {
	profile
	ramps              []ramp
	path, ramp, levels float64 // m that each kind of section may rise in all
}

func (s *scheme) reach() float64 { return s.path + s.ramp + s.levels }

// schemes lists those of a curve, the most welcome first. Of two ramps one at least is broad, since a landing
// between them turns.
func (c *Curve) schemes() []scheme {
	all, straights := []scheme{c.scheme()}, c.straights()
	for _, broad := range []bool{true, false} {
		var ramps []ramp
		for i, s := range straights {
			if fits := slices.Contains(c.broad, s); fits || i == 0 && !broad {
				ramps = append(slices.Clip(ramps), rampOn(s, broad || i > 0))
				all = append(all, c.scheme(ramps...))
			}
		}
	}
	return all
}

func (c *Curve) scheme(ramps ...ramp) scheme {
	const scrap = 0.3 // m; a shorter path is left level
	p := c.paths(slices.DeleteFunc(c.stretches(dimension.RouteSlopeRadius), func(s stretch) bool { return s.length() < scrap }))
	for _, r := range ramps {
		for _, part := range r.sections() {
			p = p.with(part)
		}
	}
	s := scheme{ramps: ramps}
	for _, part := range p {
		if last := len(s.profile) - 1; last >= 0 && part.length() < scrap/2 && !s.profile[last].handrail {
			s.profile[last].to = part.to
		} else {
			s.profile = append(s.profile, part)
		}
	}
	for i := range s.profile {
		switch part := &s.profile[i]; part.kind {
		case site.Ramp:
			s.ramp += part.rise
		case site.Path:
			part.rise = routePath * c.innerLength(part.stretch)
			s.path += part.rise
		default:
			part.rise = routeLevel * c.innerLength(part.stretch)
			s.levels += part.rise
		}
	}
	return s
}

// innerLength is the length of the shorter edge beside a stretch, as far as that may slope at all.
func (c *Curve) innerLength(s stretch) (length float64) {
	const tight = 0.5 // of the centre line's length
	for _, a := range c.arcs {
		if share := 1 - math.Abs(a.curvature)*c.width/2; share > tight {
			length += share * max(min(s.to, a.end(), c.Length()-sill)-max(s.from, a.station, sill), 0)
		}
	}
	return length
}

// shares returns how much of what they may rise the paths, the ramps and the level sections take of a rise.
func (s *scheme) shares(rise float64) (path, ramp, levels float64) {
	share := func(before, own float64) float64 {
		if own == 0 {
			return 0
		}
		return min(max((math.Abs(rise)-before)/own, 0), 1)
	}
	return share(0, s.path), share(s.path, s.ramp), share(s.path+s.ramp, s.levels)
}

// schemeFor returns the first of some schemes that can make a rise, or nil.
func schemeFor(schemes []scheme, rise float64) *scheme {
	const slack = 1e-6 // m
	for i := range schemes {
		if math.Abs(rise) <= schemes[i].reach()+slack {
			return &schemes[i]
		}
	}
	return nil
}

func (s *scheme) cost(rise float64) float64 {
	const tiltPrice = 0.5 // for aprons and landings at their steepest
	path, ramp, levels := s.shares(rise)
	return slopePrice*max(path*routePath, ramp*steepestRamp) + rampPrice*float64(len(s.ramps)) + tiltPrice*levels
}

// height is the height at a station of a curve that makes a rise by the scheme, over that of the start.
func (s *scheme) height(c *Curve, rise, station float64) (y float64) {
	path, ramp, levels := s.shares(rise)
	for _, part := range s.profile {
		if part.rise == 0 || station <= part.from {
			continue
		}
		share := levels
		switch part.kind {
		case site.Path:
			share = path
		case site.Ramp:
			share = ramp
		}
		y += share * part.rise * c.innerLength(stretch{part.from, min(station, part.to)}) / c.innerLength(part.stretch)
	}
	return math.Copysign(y, rise)
}

// halfWidth is the distance from a station of a curve to either edge.
func (s *scheme) halfWidth(c *Curve, station float64) float64 {
	broad := 0.0
	for _, r := range s.ramps {
		if r.broad {
			broad = max(broad, 1-max(r.from-station, station-r.to, 0)/taper)
		}
	}
	return (c.width + broad*(broadWidth-c.width)) / 2
}

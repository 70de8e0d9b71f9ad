package fit

import (
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/access"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// The gradients that an accessible hole may be given, with room for its heights to be rounded.
const (
	chairFall = access.RunningSlope * 0.92 // along the way that a chair takes
	chairTilt = access.CrossSlope * 0.9    // in any direction
)

// A step is a ramp that is steeper than those, over a short rise. Its measures are in metres.
const stepWidth, stepRise, stepLanding = 0.6, 0.085, access.SpaceLength + 0.03

// landings adds the level ground that a chair needs to the shelves of the tee, the cup and the path alongside.
func (d *draft) landings(shelves []shelf, doors Doors) {
	const start, turning = 1.25, 0.9 // m round the tee, and round a door
	shelves[0] = append(shelves[0], d.disc(d.Tee, start)...)
	for i, ends := range [...][]geom.Vec3{given(doors.Entrance), given(doors.Exit, doors.Back), doors.Bypass} {
		for _, end := range ends {
			shelves[i] = slices.Concat(shelves[i], d.sill(end, dimension.RouteWidth), d.disc(end, turning))
		}
	}
}

func given(ends ...*geom.Vec3) (all []geom.Vec3) {
	for _, end := range ends {
		if end != nil {
			all = append(all, *end)
		}
	}
	return all
}

// A daring is the steepest sort of slope that an accessible hole may be given. Each allows those after it.
type daring int

const (
	steps daring = iota // short ramps, between landings
	falls               // along the way that a chair takes
	tilts               // which it may cross at any angle
)

// chairLimit returns the steepest that a band of an accessible hole may be. The draft's own slopes have no more to give.
func (p *Plan) chairLimit(b *band, station int) float64 {
	const inLine = 0.94 // the cosine of the angle at which the steeper slope tips a chair as much as it may
	switch {
	case !p.isLevel(b):
		return 0
	case p.daring == tilts || slices.ContainsFunc(p.line, func(w waypoint) bool { return b.covers(w.spot, 0) && w.heading.Dot(b.normal) < inLine }):
		return chairTilt
	case p.daring == steps && b.width <= stepWidth && p.isLevel(p.bandAt(p.line[station].spot, b.normal, b.width+2*stepLanding)):
		return stepRise / run(b.width)
	}
	return chairFall
}

// isLevel reports whether the draft is level all over a band.
func (p *Plan) isLevel(b *band) bool {
	for i, s := range b.sides {
		if s == within && b.sideOf(p.plans[i]...) == within && p.gradients[i].Len() > level {
			return false
		}
	}
	return true
}

// isStep reports whether a ramp of an accessible hole needs a landing at each end.
func (p *Plan) isStep(r ramp) bool {
	return p.doors.Accessible && r.fall > access.RunningSlope*run(r.width)
}

// proveRamps makes an accessible hole's ramps less daring until it can be played with all of them at their steepest.
// The line of play is not always the way that a chair must go.
func (p *Plan) proveRamps() {
	for p.daring < tilts && len(p.ramps) > 0 {
		folds := lists.Map(p.ramps, func(r ramp) fold { return p.slope(r.band, -r.fall) })
		if h, err := p.folded(folds); err == nil && p.serves(h, folds) {
			return
		}
		if p.daring++; !slices.ContainsFunc(p.ramps, p.isStep) {
			p.daring = tilts
		}
		p.ramps = p.findRamps()
	}
}

// serves reports whether a hole that has been folded can still be played from a wheelchair, by its doors.
func (p *Plan) serves(folded hole.Hole, folds []fold) bool {
	const margin = 0.005 // m of reach, for rounding
	h := site.Hole{Hole: folded}
	var paths []site.Walkway
	for _, path := range p.doors.Paths {
		paths = append(paths, path.Moved(geom.Motion{}, p.fitted(folded, folds).BypassLift).Joining(0, 0))
	}
	h = h.WithKerbs(paths)
	var kerbs []site.Kerb
	for _, end := range given(p.doors.Entrance, p.doors.Exit, p.doors.Back) {
		door := p.door(end)
		k := h.KerbAt(door.at.At(p.height(door)+lift(folds, door)), p.outOf(door), dimension.RouteWidth)
		if k == nil {
			return false
		}
		kerbs = append(kerbs, k)
	}
	return len(kerbs) == 0 || access.Serves(h, paths, kerbs, margin)
}

// outOf returns the direction that leads out of the hole from a spot on a wall.
func (d *draft) outOf(door spot) (out geom.Vec2) {
	const onWall = 1e-6 // m
	d.walls(func(tile int, e geom.Segment) {
		if tile == door.tile && e.Dist(door.at) < onWall {
			out = e.A.Sub(e.B).Unit().Left()
		}
	})
	return out
}

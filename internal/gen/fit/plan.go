// Package fit gives a new hole its heights from the ground under it.
//
// The hole keeps its plan, and is folded along straight lines across its lane: into ramps between level
// shelves, long gentle runs, swells, and banks on the outside of its turns. Tiles are cut along the folds,
// so they stay flat whatever the tiling. The tee, the cup, the doors and the hazards each lie on a shelf,
// and so does each moving object, landmark, ledge and pipe, with all that belongs to it.
package fit

import (
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/holeshape"
)

// A Give says how far a hole can follow the ground.
type Give struct {
	Fall, Rise float64 // m by which its cup may be lowered or raised against its tee
	Samples    []Sample
}

// A Sample is a point of a hole that should lie near the ground.
type Sample struct {
	At     geom.Vec2
	Height float64 // over the hole's lowest point
	Share  float64 // of a change at the cup that reaches it: 0 at the tee, and 1 at the cup
}

// Rigid is the give of something that keeps its shape, and rests on its lowest point.
func Rigid(outline []geom.Polygon) (g Give) {
	const most = 48
	corners := slices.Concat(outline...)
	for i := 0; i < len(corners); i += 1 + len(corners)/most {
		g.Samples = append(g.Samples, Sample{At: corners[i]})
	}
	return g
}

// A Plan is a draft, with the places where it can be folded.
type Plan struct {
	Give
	*draft
	shelves, footings []shelf
	spots             []spot
	line              []waypoint
	ramps             []ramp
	doors             Doors
	daring            daring // if it is accessible
}

// Study finds how a valid hole could be fitted.
func Study(h hole.Hole, doors Doors) *Plan {
	d := newDraft(h)
	p := &Plan{draft: d, shelves: d.shelves(doors), footings: d.footings(), spots: d.grid(), line: d.waypoints(), doors: doors}
	if p.ramps = p.findRamps(); doors.Accessible {
		p.proveRamps()
	}
	for _, r := range p.ramps {
		p.Fall, p.Rise = p.Fall+r.fall, p.Rise+r.rise
	}
	p.Samples = p.samples()
	const mostFall, mostRise = 1.5, 0.6 // m; past these a ball is too fast to stop, or too slow to arrive
	p.Fall, p.Rise = min(p.Fall, mostFall), min(p.Rise, mostRise)
	return p
}

func (p *Plan) samples() (all []Sample) {
	const (
		most    = 48
		tallest = 0.6 // m; what is higher stands on masonry, and doesn't sink the rest
	)
	spots, base := []spot{p.shelves[0][0], p.shelves[1][0]}, holeshape.Lowest(p.Hole)
	for i := 0; i < len(p.spots); i += 1 + len(p.spots)/most {
		spots = append(spots, p.spots[i])
	}
	for _, s := range spots {
		sample := Sample{At: s.at, Height: min(p.height(s)-base, tallest)}
		for _, r := range p.ramps {
			sample.Share += r.fall / p.Fall * r.depth(s) / r.width
		}
		all = append(all, sample)
	}
	return all
}

package camera

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
)

// Options set the style of a flight. The zero value of a field means its default.
type Options struct {
	// Pace multiplies the speed, from 0.25 to 2. The default is 1. Whatever it is, the camera keeps
	// under 12 m/s, 5 m/s² and a turn of 45° a second.
	Pace float64
	// FieldOfView is vertical, in radians, from 0.35 to 1.3. The default is 0.8. Shots are framed for
	// a picture of 16 by 9.
	FieldOfView float64
	// Seed varies the angles and heights of the shots a little.
	Seed uint64
	// Progress, if set, is told the share of the work that is done.
	Progress func(done float64)
}

const (
	leastPace, mostPace               = 0.25, 2
	leastFieldOfView, mostFieldOfView = 0.35, 1.3 // radians
	usualFieldOfView                  = 0.8
)

// Plan returns one unbroken flight over a site: an opening shot of the whole course; for each hole
// a pause at the tee, a glide along the line of play and a look at the cup, then a rising sweep to
// the next tee; and a closing shot. It keeps 0.4 m from everything, and shows each tee and cup
// unhidden from within 10 m wherever there is a clear view from above. The time that it takes is
// in proportion to the length of the flight.
func Plan(ctx context.Context, site *Site, o Options) (*Flight, error) {
	o.Pace, o.FieldOfView = cmp.Or(o.Pace, 1), cmp.Or(o.FieldOfView, usualFieldOfView)
	if !(o.Pace >= leastPace && o.Pace <= mostPace) {
		return nil, fmt.Errorf("the pace is %g, and must be from %g to %d", o.Pace, leastPace, mostPace)
	}
	if !(o.FieldOfView >= leastFieldOfView && o.FieldOfView <= mostFieldOfView) {
		return nil, fmt.Errorf("the field of view is %g, and must be from %g to %g radians", o.FieldOfView, leastFieldOfView, mostFieldOfView)
	}
	if err := site.validate(); err != nil {
		return nil, err
	}
	if len(site.Lines) == 0 {
		return nil, errors.New("the site has no lines of play")
	}
	if o.Progress == nil {
		o.Progress = func(float64) {}
	}
	sky := newSkyline(site)
	script := newScript(sky, o.FieldOfView, rng.New(o.Seed, "shots"))
	smoothSubject(script.keys)
	orbits, err := search(ctx, script.keys, sky, o.Progress)
	if err != nil {
		return nil, err
	}
	eyes := trace(script.keys, orbits, sky)
	if slices.ContainsFunc(eyes, func(p geom.Vec3) bool { return !(math.Abs(p.Y) <= 100*maxReach) }) {
		return nil, errors.New("the ground has a height that is not a usable number")
	}
	draft := Flight{FieldOfView: o.FieldOfView, Step: keyTime, Positions: eyes, Targets: aim(script.keys, eyes, o.FieldOfView), Shots: script.shots}
	flight := draft.paced(o.Pace)
	if err := flight.Validate(); err != nil {
		return nil, fmt.Errorf("no flight can be planned over this site: %w", err)
	}
	o.Progress(1)
	return flight, nil
}

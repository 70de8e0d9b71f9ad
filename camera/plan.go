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
	// Directed asks for a flight that comes down among things, with a different move for each hole. It
	// takes the site's Gate, Passages, Sights and Rolls. Without it the flight is high and even.
	Directed bool
	// Progress, if set, is told the share of the work that is done.
	Progress func(done float64)
}

const (
	leastPace, mostPace               = 0.25, 2
	leastFieldOfView, mostFieldOfView = 0.35, 1.3 // radians
	usualFieldOfView                  = 0.8
)

// Plan returns one unbroken flight over a site: an opening shot, each hole from tee to cup with a
// transition to the next, and a closing shot of the whole course. It keeps 0.4 m from everything, and
// shows each tee and cup unhidden from within 10 m wherever there is a clear view from above. The time
// that it takes is in proportion to the length of the flight.
func Plan(ctx context.Context, site *Site, o Options) (*Flight, error) {
	o, err := o.resolved(site)
	if err != nil {
		return nil, err
	}
	return o.plan(ctx, newSkyline(site))
}

// resolved returns the options with their defaults, or what is wrong with them or with a site.
func (o Options) resolved(site *Site) (Options, error) {
	o.Pace, o.FieldOfView = cmp.Or(o.Pace, 1), cmp.Or(o.FieldOfView, usualFieldOfView)
	if !(o.Pace >= leastPace && o.Pace <= mostPace) {
		return o, fmt.Errorf("the pace is %g, and must be from %g to %d", o.Pace, leastPace, mostPace)
	}
	if !(o.FieldOfView >= leastFieldOfView && o.FieldOfView <= mostFieldOfView) {
		return o, fmt.Errorf("the field of view is %g, and must be from %g to %g radians", o.FieldOfView, leastFieldOfView, mostFieldOfView)
	}
	if err := site.validate(); err != nil {
		return o, err
	}
	if len(site.Lines) == 0 {
		return o, errors.New("the site has no lines of play")
	}
	if o.Progress == nil {
		o.Progress = func(float64) {}
	}
	return o, nil
}

// plan returns a directed flight if one is wanted and can be found, and otherwise a high one.
func (o Options) plan(ctx context.Context, sky *skyline) (flight *Flight, err error) {
	if o.Directed {
		flight, err = newDirector(sky, o, stationTime).direct(ctx)
	}
	if !o.Directed || errors.Is(err, errNoWay) {
		flight, err = newScript(sky, o.FieldOfView, rng.New(o.Seed, "shots")).fly(ctx, o.Pace, o.Progress)
	}
	if err == nil {
		o.Progress(1)
	}
	return flight, err
}

// fly returns the flight that keeps nearest to the script while it stays above everything.
func (s *script) fly(ctx context.Context, pace float64, progress func(done float64)) (*Flight, error) {
	smoothSubject(s.keys)
	orbits, err := search(ctx, s.keys, s.sky, progress)
	if err != nil {
		return nil, err
	}
	eyes := trace(s.keys, orbits, s.sky)
	if slices.ContainsFunc(eyes, func(p geom.Vec3) bool { return !(math.Abs(p.Y) <= 100*maxReach) }) {
		return nil, errors.New("the ground has a height that is not a usable number")
	}
	draft := Flight{FieldOfView: s.fieldOfView, Step: keyTime, Positions: eyes, Targets: aim(s.keys, eyes, s.fieldOfView), Shots: s.shots}
	flight := draft.paced(pace)
	if err := flight.Validate(); err != nil {
		return nil, fmt.Errorf("no flight can be planned over this site: %w", err)
	}
	return flight, nil
}

package camera

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
)

// extent returns the middle of the course, and how far its lines of play reach from there in plan.
func (s *Site) extent() (middle geom.Vec3, radius float64) {
	bounds, height := geom.Bounds(), 0.0
	for _, line := range s.Lines {
		bounds = bounds.Union(geom.Bounds(geom.Plan(line)...))
		height += line[0].Y / float64(len(s.Lines))
	}
	for _, line := range s.Lines {
		for _, p := range line {
			radius = max(radius, p.Plan().Dist(bounds.Centre()))
		}
	}
	return bounds.Centre().At(height), radius
}

// overview returns marks on holes all over the course.
func (s *Site) overview() (marks []geom.Vec3) {
	const most = 12
	for i := 0; i < len(s.Lines); i += (len(s.Lines) + most - 1) / most {
		line := s.Lines[i]
		marks = append(marks, line[0].Add(geom.Vec3{Y: 1}), line[len(line)-1].Add(geom.Vec3{Y: 1}))
	}
	return marks
}

// pastGate is how far inside the gate the move through it ends.
const pastGate = 0.7 // m

// gateSketches returns openings that start on the skyline, come down to a visitor's height and go in through the gate.
func (c *crew) gateSketches(gate Passage) (all []sketch) {
	const (
		lineUp        = 3.5 // m before the gate, from where the camera is level and on its axis
		walk, descent = 1.5, 3.4
		skyward       = 5.5 * deg // more than the usual aim, at the start
		gain          = 20.0      // off the cost, so that any sound way in beats a view from above
	)
	inward := gate.To.Sub(gate.From).Plan().Unit()
	end := gate.To.Add(inward.Scale(pastGate).At(eyeLevel))
	level := gate.From.Add(inward.Scale(-lineUp).At(eyeLevel))
	ahead := end.Add(inward.Scale(7).At(-eyeLevel + 0.2))
	marks := c.site.overview()
	for _, in := range [...]float64{-0.5, 1, 2.5, 4} {
		marks = append(marks, gate.To.Add(inward.Scale(in).At(markHeight)))
	}
	for _, start := range [...][2]float64{{15, 6.5}, {18, 9}, {11, 4.5}, {20, 13}} { // m farther out, and m higher
		for _, aside := range [...]float64{-8, -4, 0, 4, 8} {
			path := newLine([]geom.Vec3{level.Add(inward.Scale(-start[0]).At(0)), end})
			s := sketch{move: gateMove, marks: marks, scale: 2, opens: true, bias: -gain - 0.2*min(start[1], 9)}
			s.seconds = 2.5 + start[0]/descent + level.Dist(end)/(2*walk)
			leave := walk * s.seconds / path.length() // the slope at the end of the cubic that times it
			s.cues = cuesOf(func(t float64) cue {
				along := ease.InOut(t) + leave*t*t*(t-1)
				far := max(1-along*path.length()/start[0], 0)
				aloft := mix(far*far, ease.InOut(far), 0.4)
				eye := path.points[0].Lerp(end, along).Add(inward.Left().Scale(aside * aloft).At(start[1] * aloft))
				return cue{
					eye: eye, subject: ahead.Lerp(c.middle, 0.3*aloft), progress: along, threaded: 1 - ease.Between(far, 0, 0.3),
					tilt: skyward*(1-ease.Between(t, 0, 0.45)) + 2*deg*(1-aloft),
				}
			})
			all = append(all, s)
		}
	}
	return all
}

// skylineSketches returns slow drifts round the whole course, low enough to show the horizon. One opens the flight or closes it.
func (c *crew) skylineSketches(opens bool) (all []sketch) {
	const bearings, drift, seconds, verge = 12, 11 * deg, 4.0, 7.0 // a count; radians; s; m
	_, radius := c.site.extent()
	marks := c.site.overview()
	for i := range 2 * bearings {
		for _, elevation := range [...]float64{19 * deg, 25 * deg, 38 * deg} {
			yaw, way := 2*math.Pi*float64(i/2)/bearings, float64(i%2*2-1)
			s := sketch{move: skylineMove, marks: marks, seconds: seconds, scale: 2 + radius/10, opens: opens, closes: !opens}
			s.cues = cuesOf(func(t float64) cue {
				left := (1 - t) * (1 - t) // of the drift, towards the end that is at rest
				progress := 1 - left
				if opens {
					left, progress = t*t, t*t
				}
				distance := (1.15*radius + verge) * c.standBack() * (1 - 0.1*left)
				out := heading(yaw + way*drift*left).Scale(-distance).At(distance * math.Tan(elevation))
				return cue{eye: c.middle.Add(out), subject: c.middle, progress: progress, tilt: -1.5 * deg}
			})
			all = append(all, s)
		}
	}
	return all
}

// at returns the point on a sight's axis at a share of its height.
func (s Sight) at(share float64) geom.Vec3 { return s.Foot.Add(geom.Vec3{Y: share * s.Height}) }

// wholeFrom returns the distance from a sight's axis at which a picture holds it whole, with some sky over it.
func (l lens) wholeFrom(s Sight) float64 {
	const filled = 0.72 // the share of the picture's height that it takes
	return max(s.Height/filled, 1.6*s.Radius)/(2*float64(l)) + s.Radius/2
}

// onSight returns the cue that centres a sight from top to bottom, whatever that does to the horizon.
func (l lens) onSight(s Sight, eye geom.Vec3, across float64) cue {
	q, distance := cue{eye: eye, subject: s.at(0.42), across: across}, eye.Sub(s.Foot).Plan().Len()
	_, usual := l.aim(eye, q.subject, 0)
	q.tilt = (math.Atan2(s.Foot.Y-eye.Y, distance-s.Radius)+math.Atan2(s.at(1).Y-eye.Y, distance))/2 - usual
	return q
}

// sightSketches returns arcs round a landmark, from far enough to hold it whole: long ones that circle it, or short ones that rise.
func (c *crew) sightSketches(sight Sight, circles bool) (all []sketch) {
	const bearings = 12
	move, sweep, seconds, climb := revealMove, 22*deg, 1.9, 1.0
	if circles {
		move, sweep, seconds, climb = circleMove, 130*deg, 5.4, 1.5
	}
	for i := range 2 * bearings {
		for _, height := range [...]float64{2, 3.6, 5.8} {
			yaw, way := 2*math.Pi*float64(i/2)/bearings, float64(i%2*2-1)
			s := sketch{move: move, seconds: seconds, scale: 1.6, bias: height / 8}
			s.cues = cuesOf(func(t float64) cue {
				out := heading(yaw + way*sweep*mix(t, glide(t), 0.7)).Scale(-c.wholeFrom(sight))
				q := c.onSight(sight, sight.Foot.Add(out.At(height+climb*t)), way*third)
				q.progress = t
				return q
			})
			all = append(all, s)
		}
	}
	return all
}

// circleSketches returns moves for a hole that go round its landmark, from the tee's side to the cup's.
// They stand back in the middle, to hold the landmark whole.
func (c *crew) circleSketches(l line, sight Sight) (all []sketch) {
	const beyond, leastSweep, mostSweep, rate, gain = 5.0, 85 * deg, 215 * deg, 24 * deg, 5 // m past the tee and the cup; a second
	tee, cup := l.at(0), l.at(l.length())
	from, to := tee.Sub(sight.Foot).Plan(), cup.Sub(sight.Foot).Plan()
	short := nearest(from.Angle(), to.Angle()) - from.Angle()
	for _, turn := range [...]float64{short, short - math.Copysign(2*math.Pi, short)} {
		way := math.Copysign(1, turn)
		for variant := range 12 {
			// It may start and end short of the tee's bearing and the cup's, or run past them.
			early, height := [...]float64{-25, -8, 10, 25}[variant%4]*deg, [...]float64{2, 2.9, 4.2}[variant/4]
			early = max(early, (leastSweep-math.Abs(turn))/2)
			sweep := math.Abs(turn) + 2*early
			if sweep > mostSweep {
				continue
			}
			s := holeSketch(l)
			s.move, s.seconds, s.scale, s.bias = circleMove, max(s.seconds+1, sweep/rate), 1.4, height/4-gain
			s.cues = cuesOf(func(t float64) cue {
				share, wide := glide(t), ease.InOut(1.25*math.Sin(math.Pi*t))
				near := mix(from.Len(), to.Len(), share) + beyond
				out := heading(from.Angle() + way*(sweep*share-early)).Scale(mix(near, max(c.wholeFrom(sight), near), math.Sin(math.Pi*t)))
				end := tee.Lerp(cup, ease.Between(t, 0.3, 0.7))
				eye := sight.Foot.Plan().Add(out).At(end.Y + height + 0.8*wide)
				q := cue{eye: eye, subject: end}.lerp(c.onSight(sight, eye, -way*third), mix(0.1, 1, wide))
				q.progress = t
				return q
			})
			all = append(all, s)
		}
	}
	return all
}

// underSketches returns moves that pass under a bridge, each way.
func (c *crew) underSketches(p Passage) (all []sketch) {
	const runUp, runOut, ahead, speed, gain = 4.5, 1.0, 7.0, 2.4, 6 // m; m/s; off the cost, as a gorge is bound to crowd the picture
	for _, p := range [...]Passage{p, {From: p.To, To: p.From}} {
		axis := p.To.Sub(p.From).Unit()
		for _, height := range [...]float64{0.95, 1.3, 1.8} {
			from, to := p.From.Sub(axis.Scale(runUp)), p.To.Add(axis.Scale(runOut))
			s := sketch{move: underMove, seconds: from.Dist(to) / speed, scale: 0.7, bias: -gain}
			for _, along := range [...]float64{3, 4.5, 6} {
				s.marks = append(s.marks, to.Add(axis.Scale(along)).Add(geom.Vec3{Y: markHeight}))
			}
			s.cues = cuesOf(func(t float64) cue {
				eye := from.Lerp(to, t).Add(geom.Vec3{Y: height})
				return cue{eye: eye, subject: from.Lerp(to, t).Add(axis.Scale(ahead)), progress: t, threaded: p.threading(eye) / 2}
			})
			all = append(all, s)
		}
	}
	return all
}

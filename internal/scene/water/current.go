package water

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site"
)

const (
	rowSpacing = 0.36 // m between stations, unless the streams are very long
	fallRows   = 3    // times as many down a fall

	poolSpeed, riffleSpeed = 0.28, 1.0 // m/s
	fastest                = 3.0       // m/s, down a fall
	slowing, clearing      = 0.7, 1.1  // m in which a surplus of speed, and of foam, falls to 1/e
	leastFall              = 0.18      // m; a lower step only foams
)

// A station is a cross-section of a stream.
type station struct {
	centre geom.Vec3
	right  geom.Vec2 // a unit vector across it, facing downstream
	width  float64
	// falling says that the stretch down to the next station is a fall, and gradient how steep that is.
	falling  bool
	gradient float64

	throw  float64 // m downstream that a fall has carried the water, clear of the straight line down it
	sheet  float64 // from 0 at the lip of a fall to 1 where it is all white
	plunge float64 // m that the water has just dropped, at the foot of a fall
	foam   float64 // from 0 to 1
	travel float64 // s from the spring
}

// place returns the place in plan that is so many metres to the right. A fall's sheet bellies out in the middle.
func (s station) place(aside float64) geom.Vec2 {
	across := min(2*math.Abs(aside)/s.width, 1)
	return s.centre.Plan().Add(s.right.Scale(aside)).Add(s.right.Left().Scale(s.throw * (1 - 0.45*across*across)))
}

// resample returns stations along a stream, at its bends and about a spacing apart.
func resample(s site.Stream, spacing float64) (stations []station) {
	const shortest = 1e-3 // m
	for i := range len(s.Points) - 1 {
		a, b := s.Points[i], s.Points[i+1]
		falling, length, step := s.Reach(i) == site.Fall, a.Dist(b), spacing
		if falling {
			step /= fallRows
		}
		gradient := (a.Y - b.Y) / max(a.Plan().Dist(b.Plan()), shortest)
		for k, n := 0.0, max(math.Round(length/step), 1); k < n && length > shortest; k++ {
			at := station{centre: a.Lerp(b, k/n), width: s.Widths[i] + (s.Widths[i+1]-s.Widths[i])*k/n, falling: falling, gradient: gradient}
			if last := len(stations) - 1; last < 0 || falling != stations[last].falling || at.centre.Dist(stations[last].centre) > 0.45*step {
				stations = append(stations, at)
			}
		}
	}
	if last := len(s.Points) - 1; len(stations) > 0 {
		stations = append(stations, station{centre: s.Points[last], width: s.Widths[last]})
	}
	return stations
}

// current returns a stream's stations with how the water behaves at each.
func current(s site.Stream, spacing float64) []station {
	stations := resample(s, spacing)
	for i := range stations {
		stations[i].right = heading(stations, i).Left().Scale(-1)
	}
	for lip := 0; lip < len(stations); lip++ {
		foot := lip
		for stations[foot].falling {
			foot++
		}
		if foot > lip {
			shapeFall(stations[lip:foot+1], stations[foot+1:])
			lip = foot
		}
	}
	run(stations)
	return stations
}

// heading returns the direction of a stream, taken over about its width so that rows don't cross in a bend.
func heading(stations []station, i int) geom.Vec2 {
	here, before, after := stations[i].centre.Plan(), i, i
	for before > 0 && stations[before].centre.Plan().Dist(here) < 0.6*stations[i].width {
		before--
	}
	for after < len(stations)-1 && stations[after].centre.Plan().Dist(here) < 0.6*stations[i].width {
		after++
	}
	if along := stations[after].centre.Sub(stations[before].centre).Plan().Unit(); along != (geom.Vec2{}) {
		return along
	}
	return geom.Vec2{X: 1}
}

// shapeFall bends a fall towards the parabola of water thrown from its lip.
func shapeFall(fall, below []station) {
	const launch, farthest = 0.32, 0.5 // m of throw after a drop of 1 m; m
	lip, foot := fall[0].centre, fall[len(fall)-1].centre
	drop := lip.Y - foot.Y
	for i := range fall {
		fallen := lip.Y - fall[i].centre.Y
		fall[i].throw += min(launch*math.Sqrt(fallen), farthest)
		fall[i].sheet = texture.Step(0, 0.3, fallen)
	}
	// The rows below make room, or the sheet would land beyond them.
	for i := range below {
		if below[i].throw = max(fall[len(fall)-1].throw-0.6*below[i].centre.Dist(foot), 0); below[i].throw == 0 {
			break
		}
	}
	if drop >= leastFall {
		fall[len(fall)-1].plunge = drop
	}
}

// run follows the water down. It gathers speed and foam at once on a slope, and loses them gradually.
func run(stations []station) {
	const gravity = 9.81 // m/s²
	speed, foam := poolSpeed, 0.0
	for i := 1; i < len(stations); i++ {
		from, to := &stations[i-1], &stations[i]
		length, brisk := from.centre.Dist(to.centre), math.Sqrt(texture.Clamp(from.gradient/0.16))
		steady := poolSpeed + (riffleSpeed-poolSpeed)*brisk
		if from.falling {
			speed, foam = min(math.Sqrt(speed*speed+2*gravity*(from.centre.Y-to.centre.Y)), fastest), min(foam+4*length, 1)
		} else {
			speed = steady + max(speed-steady, 0)*portable.Exp(-length/slowing)
			foam = max(foam*portable.Exp(-length/clearing), min(foam+length, 0.8*brisk*texture.Step(0.005, 0.02, from.gradient)))
		}
		to.foam, to.travel = foam, from.travel+length/speed
	}
}

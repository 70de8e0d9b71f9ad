package camera

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
)

// How many pictures of a take are judged: to sift many sketches, and to refine one.
const glance, scrutiny = 6, 16

// A cue is one moment of a move, as it would be shot if nothing were in the way.
type cue struct {
	eye, subject geom.Vec3
	across       float64 // the subject's place in the picture, from -1 at its left to 1
	tilt         float64 // radians above the usual aim
	// progress runs from 0 to 1 through the move, and stands still where the camera does.
	progress float64
	// threaded is 1 in a narrow opening, where the eye must stay and the walls are meant to be near.
	threaded float64
}

func (q cue) lerp(to cue, t float64) cue {
	return cue{
		q.eye.Lerp(to.eye, t), q.subject.Lerp(to.subject, t), mix(q.across, to.across, t), mix(q.tilt, to.tilt, t),
		mix(q.progress, to.progress, t), mix(q.threaded, to.threaded, t),
	}
}

func mix(a, b, t float64) float64 { return a + (b-a)*t }

// cuesOf samples a move evenly in time.
func cuesOf(at func(t float64) cue) []cue {
	const count = 25
	cues := make([]cue, count)
	for i := range cues {
		cues[i] = at(float64(i) / (count - 1))
	}
	return cues
}

// A sketch is one way to shoot something.
type sketch struct {
	move    string
	cues    []cue
	seconds float64     // at pace 1; it is slowed if it must be
	bias    float64     // added to its cost
	marks   []geom.Vec3 // what its pictures should show
	needs   []geom.Vec3 // what it must show from close by, at some time
	scale   float64     // m that the eye may well stray
	// opens and closes say that the camera is at rest at its start or its end.
	opens, closes bool
	roll          *Roll // if set, there is a cue for each station, and the timing is the ball's
}

// A nudge bends a sketch smoothly. It holds the control points of a cubic Bézier curve of departures.
type nudge [4]struct {
	shift     geom.Vec3
	pan, tilt float64
}

// varied returns the nudge with a random change, of some size, to one part or to the whole.
func (n nudge) varied(random *rand.Rand, size, scale float64) nudge {
	spread := func(most float64) float64 { return most * size * (2*random.Float64() - 1) }
	shift, pan, tilt := geom.Vec3{X: spread(scale), Y: spread(0.6 * scale), Z: spread(scale)}, 0.0, 0.0
	if random.IntN(4) == 0 {
		shift, pan, tilt = geom.Vec3{}, spread(7*deg), spread(5*deg)
	}
	first := random.IntN(len(n)+1) - 1
	for i := max(first, 0); i < min(first+2+random.IntN(2), len(n)); i++ {
		n[i].shift, n[i].pan, n[i].tilt = n[i].shift.Add(shift), n[i].pan+pan, n[i].tilt+tilt
	}
	return n
}

// cost grows as the nudge takes a move out of character, and its subject off the thirds.
func (n nudge) cost(scale float64) (sum float64) {
	const shiftCost, riseCost, aimCost = 0.05, 0.1, 9
	for _, k := range n {
		sum += (shiftCost*k.shift.Dot(k.shift)+riseCost*k.shift.Y*k.shift.Y)/(scale*scale) + aimCost*(k.pan*k.pan+k.tilt*k.tilt)
	}
	return sum
}

// cueAt returns the cue of station i of a count.
func (s *sketch) cueAt(i, count int) cue {
	at := float64(i*(len(s.cues)-1)) / float64(count-1)
	k := min(int(at), len(s.cues)-2)
	return s.cues[k].lerp(s.cues[k+1], at-float64(k))
}

// stage returns the stations of a sketch, smoothed.
func (c *crew) stage(s *sketch, n nudge, count int) []station {
	const x, y, z, yaw, pitch, reach, channels = 0, 1, 2, 3, 4, 5, 6
	const pinned = 30 // times the weight of a cue in the open
	var values [channels][]float64
	for k := range values {
		values[k] = make([]float64, count)
	}
	held, even, none := make([]float64, count), slices.Repeat([]float64{1}, count), make([]float64, count)
	for i := range count {
		q := s.cueAt(i, count)
		t, pan := q.progress, 0.0
		for k, weight := range [...]float64{(1 - t) * (1 - t) * (1 - t), 3 * t * (1 - t) * (1 - t), 3 * t * t * (1 - t), t * t * t} {
			q.eye, q.tilt, pan = q.eye.Add(n[k].shift.Scale(weight*(1-q.threaded))), q.tilt+weight*n[k].tilt, pan+weight*n[k].pan
		}
		turn, rise := c.aim(q.eye, q.subject, q.across)
		values[x][i], values[y][i], values[z][i] = q.eye.X, q.eye.Y, q.eye.Z
		values[yaw][i], values[pitch][i] = nearest(values[yaw][max(i-1, 0)], turn+pan), rise+q.tilt
		values[reach][i], held[i] = q.subject.Sub(q.eye).Plan().Len(), 1+pinned*q.threaded
	}
	stiffness := 1.0
	if s.roll == nil {
		slow := stationTime / (c.step * min(c.pace, 1))
		stiffness = 2 * slow * slow * slow * slow
	}
	for k := range values {
		weights := even
		if k <= z {
			weights = held
		}
		values[k] = whittakerSmooth(values[k], weights, none, stiffness)
	}
	stations := make([]station, count)
	for i := range stations {
		stations[i] = gazing(geom.Vec3{X: values[x][i], Y: values[y][i], Z: values[z][i]}, values[yaw][i], values[pitch][i], values[reach][i])
	}
	return stations
}

// shoot makes a take of a sketch, and judges it unless its cost is sure to pass a bound.
func (c *crew) shoot(s *sketch, n nudge, pictures int, bound float64) *take {
	t := &take{move: s.move, marks: s.marks, roll: s.roll, cost: s.bias + n.cost(s.scale)}
	if s.roll != nil {
		t.stations = c.stage(s, n, len(s.cues))
	} else {
		const mostSlowing = 3
		count := max(c.count(s.seconds), overlap) + 1
		t.stations = c.stage(s, n, count)
		if over := c.motion(t.stations).over(c.comfortable); over > 1 {
			t.stations = c.stage(s, n, int(math.Ceil(float64(count)*min(over, mostSlowing))))
		}
	}
	with := runOn(t.stations)
	if pad := (len(with) - len(t.stations)) / 2; s.opens {
		copy(with, slices.Repeat(t.stations[:1], pad))
	} else if s.closes {
		copy(with[len(with)-pad:], slices.Repeat(t.stations[len(t.stations)-1:], pad))
	}
	if c.fly(t, with); t.cost >= bound {
		return t
	}
	views := lists.Map(t.stations, c.view)
	for _, p := range s.needs {
		t.cost += unseenCost * (1 - c.dwell(views, p))
	}
	if s.roll != nil {
		c.watchBall(t, views)
	}
	c.watch(t, pictures, bound, func(i int) float64 {
		const threadedLoom = 0.05
		open := 1 - s.cueAt(i, len(views)).threaded
		return c.picture(t.stations[i], s.marks, mix(threadedLoom, 1, open*open*open))
	})
	return t
}

// dwell returns how well some views show a point, from 0 to 1. It must be in more than a glimpse.
func (c *crew) dwell(views []view, p geom.Vec3) (sum float64) {
	const enough = 2.5 // views
	for i := 0; i < len(views) && sum < 1; i++ {
		seen := c.sees(&views[i], p)
		sum += seen * seen / enough
	}
	return min(sum, 1)
}

// refine searches for the nudge that makes the best take of a sketch, by random descent. More adds to a take's cost.
func (c *crew) refine(s *sketch, random *rand.Rand, tries int, more func(*take) float64) *take {
	var nudged nudge
	best := c.shoot(s, nudged, scrutiny, math.Inf(1))
	least := best.cost + more(best)
	for try := 0; try < tries || !best.sound && try < 2*tries; try++ {
		n := nudged.varied(random, mix(1.2, 0.35, float64(try%tries)/float64(tries)), s.scale)
		if t := c.shoot(s, n, scrutiny, least); t.cost < least && t.cost+more(t) < least {
			nudged, best, least = n, t, t.cost+more(t)
		}
	}
	return best
}

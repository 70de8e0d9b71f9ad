package camera

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
)

// A joint is the shape of the move from one take to the next. Whatever its values, the move leaves
// the first and meets the second at their own speeds.
type joint struct {
	count int     // of stations
	turn  float64 // from the first gaze to the second, either way round
	// swing is 1 if the camera swings round the point that it looks at, and 0 if it flies straight and pans.
	swing float64
	// bulges are departures in the first half of the move and in the second.
	bulges [2]struct{ lift, back, aside, pan, tilt float64 }
	// vault is 1 if the camera goes straight up before it goes across, and across before it comes down.
	vault float64
	// crisp is from 0 to mostCrisp. The higher it is, the sooner the camera is up to speed, and the lower that need be.
	crisp int
}

const mostCrisp = 3

// hermite returns the curve that goes on from a0, a1 to b0, b1, with some steps between a1 and b0. With
// a crisp of 0 it is the cubic.
func hermite(a0, a1, b0, b1, steps, t float64, crisp int) float64 {
	leaving, arriving := 1-t, t
	for range crisp {
		leaving, arriving = leaving*(1-t), arriving*t
	}
	return mix(a1, b0, t) + t*(1-t)*((steps*(a1-a0)-(b0-a1))*leaving-(steps*(b1-b0)-(b0-a1))*arriving)
}

// bridge returns the stations between the last two of one take and the first two of the next.
func bridge(ends [4]station, j joint) []station {
	const subjectFollowed = 0.72 // how far the gaze drops to keep its subject as the camera rises
	var yaw, reach [4]float64
	for i, s := range ends {
		reach[i] = s.reach()
	}
	yaw[0], yaw[1], yaw[2] = nearest(ends[1].yaw, ends[0].yaw), ends[1].yaw, ends[1].yaw+j.turn
	yaw[3] = nearest(yaw[2], ends[3].yaw)
	stations, steps := make([]station, j.count), float64(j.count+1)
	for i := range stations {
		t := float64(i+1) / steps
		curve := func(a0, a1, b0, b1 float64) float64 { return hermite(a0, a1, b0, b1, steps, t, j.crisp) }
		path := func(a0, a1, b0, b1 geom.Vec3) geom.Vec3 {
			p := geom.Vec3{X: curve(a0.X, a1.X, b0.X, b1.X), Y: curve(a0.Y, a1.Y, b0.Y, b1.Y), Z: curve(a0.Z, a1.Z, b0.Z, b1.Z)}
			return p.Add(b0.Sub(a1).Plan().Scale(j.vault * (ease.Between(t, 0.25, 0.75) - ease.InOut(t))).At(0))
		}
		gaze, far := curve(yaw[0], yaw[1], yaw[2], yaw[3]), max(curve(reach[0], reach[1], reach[2], reach[3]), 1)
		pitch := curve(ends[0].pitch, ends[1].pitch, ends[2].pitch, ends[3].pitch)
		forward, eye := heading(gaze), path(ends[0].eye, ends[1].eye, ends[2].eye, ends[3].eye)
		pivot := path(ends[0].target, ends[1].target, ends[2].target, ends[3].target).Plan()
		eye = eye.Lerp(pivot.Sub(forward.Scale(far)).At(eye.Y), j.swing)

		sin, late := math.Sin(math.Pi*t), ease.InOut(t)
		bulge := func(a, b float64) float64 { return sin * sin * mix(a, b, late) }
		a, b := j.bulges[0], j.bulges[1]
		lift, back := bulge(a.lift, b.lift), max(bulge(a.back, b.back), 1-far)
		eye = eye.Add(forward.Scale(-back).Add(forward.Left().Scale(bulge(a.aside, b.aside))).At(lift))
		pitch = mix(pitch, math.Atan2(far*math.Tan(pitch)-lift, far+back), subjectFollowed)
		stations[i] = gazing(eye, gaze+bulge(a.pan, b.pan), pitch+bulge(a.tilt, b.tilt), far+back)
	}
	return stations
}

// varied returns the joint with a random change of some size.
func (j joint) varied(random *rand.Rand, size, scale float64) joint {
	spread := func(most float64) float64 { return most * size * (2*random.Float64() - 1) }
	var lift, back, aside, pan, tilt float64
	switch random.IntN(6) {
	case 0:
		j.swing = min(max(j.swing+spread(0.5), 0), 1.2)
		j.crisp = random.IntN(mostCrisp + 1)
	case 1:
		pan, tilt = spread(22*deg), spread(7*deg)
	default:
		lift, back, aside = spread(0.8*scale), spread(scale), spread(scale)
	}
	halves := 1 + random.IntN(3)
	for i := range j.bulges {
		if b := &j.bulges[i]; halves>>i&1 == 1 {
			b.lift, b.back, b.aside, b.pan, b.tilt = b.lift+lift, b.back+back, b.aside+aside, b.pan+pan, b.tilt+tilt
		}
	}
	j.count = max(j.count-1, 2)
	return j
}

// A gap is what a join must cross.
type gap struct {
	before, after []station // the overlap of each neighbour
	marks         []geom.Vec3
	limit         kinematics
}

func (c *crew) gapBetween(from, to *take) *gap {
	const leeway, nearMarks = 1.15, 4
	g := &gap{before: from.stations[len(from.stations)-overlap:], after: to.stations[:overlap], limit: c.comfortable}
	g.marks = slices.Concat(to.marks, from.marks[max(len(from.marks)-nearMarks, 0):])
	// A ball sets its own pace, and a join must be allowed to match it.
	for _, end := range [...][]station{g.before[overlap-2:], g.after[:2]} {
		m := c.motion(end)
		g.limit.speed = min(max(g.limit.speed, leeway*m.speed), flyable.speed)
		g.limit.turn = min(max(g.limit.turn, leeway*m.turn), flyable.turn)
		g.limit.acceleration = min(max(g.limit.acceleration, m.speed/2), flyable.acceleration)
	}
	return g
}

// cross makes the take of a joint, which it slows until it is comfortable, and judges it unless its cost is sure to pass a bound.
func (c *crew) cross(g *gap, j *joint, pictures int, bound float64) *take {
	const slowings, mostSlowing, bulgeCost = 6, 1.6, 0.02
	t := &take{}
	var with []station
	for range slowings {
		t.stations = bridge([4]station{g.before[overlap-2], g.before[overlap-1], g.after[0], g.after[1]}, *j)
		with = slices.Concat(g.before, t.stations, g.after)
		over := c.motion(with[overlap-2 : len(with)-overlap+2]).over(g.limit)
		if !(over > 1) {
			break
		}
		j.count = int(math.Ceil(float64(j.count) * min(over, mostSlowing)))
	}
	for _, b := range j.bulges {
		t.cost += bulgeCost * math.Abs(b.aside)
	}
	c.fly(t, with)
	c.watch(t, pictures, bound, func(i int) float64 { return c.picture(t.stations[i], g.marks, 1) })
	return t
}

// joinTime estimates how long the move between two takes lasts, in seconds.
func (c *crew) joinTime(from, to *take, turn float64) float64 {
	const peak, shortest = 1.2, 1.4 // a cubic's top speed over its mean, given some speed at its ends; s at pace 1
	n := len(from.stations)
	way := to.stations[0].eye.Sub(from.stations[n-1].eye)
	leave, arrive := c.velocity(from.stations, n-2), c.velocity(to.stations, 0)
	seconds := max(shortest/c.pace, peak*math.Abs(turn)/c.comfortable.turn, peak*way.Len()/c.comfortable.speed)
	for range 8 {
		// These are the cubic's accelerations at its two ends.
		first := way.Scale(6 / seconds).Sub(leave.Scale(4)).Sub(arrive.Scale(2)).Len()
		last := way.Scale(6 / seconds).Sub(leave.Scale(2)).Sub(arrive.Scale(4)).Len()
		if max(first, last)/seconds <= c.comfortable.acceleration {
			break
		}
		seconds *= 1.15
	}
	return seconds
}

func turnBetween(from, to *take) float64 {
	yaw := from.stations[len(from.stations)-1].yaw
	return nearest(yaw, to.stations[0].yaw) - yaw
}

// joinGuess estimates the cost of the move between two takes, from its length and from how far the camera must double back.
func (c *crew) joinGuess(from, to *take) float64 {
	const timeCost, reversalCost = 0.9, 0.8
	n := len(from.stations)
	way := to.stations[0].eye.Sub(from.stations[n-1].eye).Unit()
	reversal := max(-way.Dot(c.velocity(from.stations, n-2).Unit()), 0) + max(-way.Dot(c.velocity(to.stations, 0).Unit()), 0)
	return timeCost*c.pace*c.joinTime(from, to, turnBetween(from, to)) + reversalCost*reversal
}

// joints returns shapes to start from, low ones first. None rises less than some height.
func (c *crew) joints(from, to *take, leastLift float64) (all []joint) {
	const eitherWay = 125 * deg // a turn past which the long way round may be better
	turns := []float64{turnBetween(from, to)}
	if math.Abs(turns[0]) > eitherWay {
		turns = append(turns, turns[0]-math.Copysign(2*math.Pi, turns[0]))
	}
	for _, turn := range turns {
		count := int(c.joinTime(from, to, turn) / c.step)
		for _, shape := range [...][4]float64{ // lift, back, swing, vault
			{0, 0, 0.5}, {0, 0, 1}, {0, 0, 0}, {0.8, 1, 1}, {0.8, 0, 0.3}, {1.8, 2.5, 1}, {1.8, 1, 0.3}, {3.5, 4, 0.8}, {3.5, 0, 0}, {6, 3, 0.5},
			{5, 0, 0, 1}, {10, 0, 0, 1}, {20, 0, 0, 1},
		} {
			j := joint{count: max(count, 2), turn: turn, swing: shape[2], vault: shape[3]}
			if j.vault == 0 {
				j.crisp = min(int(math.Abs(turn)/(40*deg)), mostCrisp)
			}
			j.bulges[0].lift, j.bulges[0].back = shape[0], shape[1]
			if j.bulges[1] = j.bulges[0]; shape[0] >= leastLift {
				all = append(all, j)
			}
		}
	}
	return all
}

// join returns the best move that it can find from one take to the next.
func (c *crew) join(from, to *take, leastLift float64, random *rand.Rand) *take {
	const tries, poor, rises = 45, 7.0, 1.0 // a count; a cost that is worth twice the tries; m over both ends
	g := c.gapBetween(from, to)
	var shape joint
	best := &take{cost: math.Inf(1)}
	try := func(j joint) {
		if t := c.cross(g, &j, scrutiny-4, best.cost); t.cost < best.cost || best.stations == nil {
			shape, best = j, t
		}
	}
	for _, j := range c.joints(from, to, leastLift) {
		if j.vault == 0 || !best.sound {
			try(j)
		}
	}
	first, last := g.before[overlap-1].eye, g.after[0].eye
	scale := 1.2 + first.Dist(last)/12
	for i := 0; i < tries || best.cost > poor && i < 2*tries; i++ {
		if j := shape.varied(random, mix(1.3, 0.4, float64(i%tries)/tries), scale); min(j.bulges[0].lift, j.bulges[1].lift) >= leastLift {
			try(j)
		}
	}
	best.move = panMove
	if slices.ContainsFunc(best.stations, func(s station) bool { return s.eye.Y > min(first.Y, last.Y)+rises && s.eye.Y > first.Y+rises }) {
		best.move = riseMove
	}
	return best
}

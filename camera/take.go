package camera

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

const (
	// stationTime is the interval between the control points of a directed flight.
	stationTime = 0.35 // s
	// overlap is how many stations of a neighbour shape the same spans of the spline as a take's own.
	overlap = degree
	// leastRoom adds to the clearance an allowance for the path between the places at which it is checked.
	leastRoom, roomStride = clearance + 0.03, 0.05 // m
)

// What a take costs, besides its pictures.
const (
	worstPictureShare = 0.45 // of the cost of its worst picture
	secondCost        = 0.3  // for each second that it lasts at pace 1
	tightCost         = 4.0  // for each metre that it flies with no room
	unsoundCost       = 60.0 // if it can't be flown
	unseenCost        = 14.0 // for a tee or a cup that it never shows
)

// A take is a stretch of a directed flight.
type take struct {
	stations []station
	move     string
	marks    []geom.Vec3 // what it shows
	cost     float64
	sound    bool  // it keeps the clearance and the limits on motion
	roll     *Roll // that it follows. The ball is struck at station ballLead
}

// A crew is what every take of a flight is made and judged with.
type crew struct {
	viewfinder
	step        float64 // s between stations
	pace        float64
	comfortable kinematics
}

// flyable is the most that control points may ask for. The spline is no faster than they are, but its
// gaze may turn a little faster where the target's distance changes.
var flyable = kinematics{speed: 11.5, acceleration: 4.7, turn: 42 * deg}

func newCrew(v *volume, o Options, step float64) *crew {
	brisk, slow := max(o.Pace, 1), min(o.Pace, 1)
	c := &crew{viewfinder: viewfinder{volume: v, lens: lens(math.Tan(o.FieldOfView / 2))}, step: step, pace: o.Pace}
	c.comfortable = kinematics{speed: min(8.5*o.Pace, 11), acceleration: min(3.4*brisk, 4.3) * slow * slow, turn: min(38*brisk, 40) * slow * deg}
	c.middle, _ = v.site.extent()
	return c
}

// count returns how many steps fill a time that is meant for pace 1.
func (c *crew) count(seconds float64) int { return int(math.Ceil(seconds / c.pace / c.step)) }

// motion returns the greatest rates of motion between some stations.
func (c *crew) motion(stations []station) (most kinematics) {
	for i := 1; i < len(stations); i++ {
		a, b := &stations[i-1], &stations[i]
		yaw, pitch := nearest(a.yaw, b.yaw)-a.yaw, b.pitch-a.pitch
		most.speed = max(most.speed, a.eye.Dist(b.eye)/c.step)
		most.turn = max(most.turn, math.Sqrt(yaw*yaw+pitch*pitch)/c.step)
		if i > 1 {
			most.acceleration = max(most.acceleration, stations[i-2].eye.Add(b.eye).Dist(a.eye.Scale(2))/(c.step*c.step))
		}
	}
	return most
}

// squeeze follows the spline of some stations, in strides as long as the room round it allows. It
// returns the cost of the tight places, and whether it keeps the clearance.
func (c *crew) squeeze(stations []station) (cost float64, clear bool) {
	const blindStride = 0.25 // m, once it is too near anyway
	clear = true
	var eyes [degree + 1]geom.Vec3
	for first := 0; first+degree < len(stations); first++ {
		fastest := roomStride // m in a span
		for i := range eyes {
			if eyes[i] = stations[first+i].eye; i > 0 {
				fastest = max(fastest, eyes[i].Dist(eyes[i-1]))
			}
		}
		if !(fastest < maxReach) {
			return unsoundCost, false
		}
		for u := 0.0; u < 1; {
			_, weights := basis(u, len(eyes))
			room := c.room(blend(eyes[:], weights))
			stride := max(room-clearance, roomStride)
			if !(room >= leastRoom) {
				clear, stride = false, blindStride
			}
			stride = min(stride, (1-u)*fastest+1e-9)
			tight := (ampleRoom - room) / (ampleRoom - leastRoom)
			cost += tightCost * stride * tight * tight * min(tight, 2) / 4
			u += stride / fastest
		}
	}
	return cost, clear
}

// fly starts the judging of a take with its safety, over its stations and those that adjoin them.
func (c *crew) fly(t *take, with []station) {
	cost, clear := c.squeeze(with)
	over := c.motion(with).over(flyable)
	t.cost += cost + secondCost*float64(len(t.stations))*c.step*c.pace
	if t.sound = clear && over <= 1; !t.sound {
		t.cost += unsoundCost * max(over, 1)
	}
}

// watch adds the cost of a take's pictures, of which it judges so many at most. It stops once the
// cost is sure to pass a bound.
func (c *crew) watch(t *take, pictures int, bound float64, cost func(i int) float64) {
	pictures = min(pictures, len(t.stations))
	worst := 0.0
	for k := 0; k < pictures && t.cost+worstPictureShare*worst < bound; k++ {
		one := cost(k*(len(t.stations)-1)/max(pictures-1, 1)) + wholeSightGain // so that none is negative
		t.cost, worst = t.cost+one/float64(pictures), max(worst, one)
	}
	t.cost += worstPictureShare * worst
}

// runOn returns the stations with more at each end, as if the camera coasted to a stop. A take that has
// room for those can be joined to its neighbours.
func runOn(stations []station) []station {
	coast := func(end, before station) (more []station) {
		step := end.eye.Sub(before.eye)
		for _, share := range [...]float64{1, 0.8, 0.6, 0.4} {
			end.eye = end.eye.Add(step.Scale(share))
			more = append(more, end)
		}
		return more
	}
	n := len(stations)
	before := coast(stations[0], stations[1])
	slices.Reverse(before)
	return slices.Concat(before, stations, coast(stations[n-1], stations[n-2]))
}

// velocity returns the camera's between a station and the next.
func (c *crew) velocity(stations []station, i int) geom.Vec3 {
	return stations[i+1].eye.Sub(stations[i].eye).Scale(1 / c.step)
}

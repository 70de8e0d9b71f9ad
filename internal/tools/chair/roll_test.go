package chair

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

const (
	chairWidth, chairLength = 0.76, 1.22 // m
	clubReach               = 0.915      // m

	rampSlope, crossSlope = 1.0 / 12, 1.0 / 48
	// On a green the route may rise 100 mm at 1:4, on to a landing of 1:20 (1007.2).
	greenSlope, greenRise, greenLanding = 1.0 / 4, 0.1, 1.0 / 20

	headings = 36 // in half a turn; the chair is the same backwards
	turn     = math.Pi / headings
)

// A pose is the middle of the chair, and its heading.
type pose struct {
	x, z    float64
	heading int
}

// offset returns the place that is so far ahead of the chair's middle, and so far to one side.
func (p pose) offset(ahead, aside float64) (x, z float64) {
	sin, cos := math.Sincos(float64(p.heading) * turn)
	return p.x + ahead*cos - aside*sin, p.z + ahead*sin + aside*cos
}

// gap returns the distance in plan from the chair's side to a point.
func (p pose) gap(to point) float64 {
	sin, cos := math.Sincos(float64(p.heading) * turn)
	x, z := to[0]-p.x, to[2]-p.z
	return math.Hypot(max(math.Abs(x*cos+z*sin)-chairLength/2, 0), max(math.Abs(z*cos-x*sin)-chairWidth/2, 0))
}

// A chair rolls over a ground. Its parts are offsets from the pixel at its middle, for each heading.
type chair struct {
	*ground
	strips [headings][][2]int // the runs of pixels under it
	axles  [headings][5][2]int
}

// The axles are lines across the chair, evenly spaced from its back to its front.
const wheelbase, track = chairLength - 2*pixel, chairWidth - 2*pixel

func newChair(g *ground) *chair {
	const reach = 40 // pixels
	c := &chair{ground: g}
	for heading := range headings {
		p := pose{heading: heading}
		for row := -reach; row <= reach; row++ {
			first, end := reach, -reach
			for col := -reach; col <= reach; col++ {
				if p.gap(point{float64(col) * pixel, 0, float64(row) * pixel}) == 0 {
					first, end = min(first, col), col+1
				}
			}
			if first < end {
				c.strips[heading] = append(c.strips[heading], [2]int{row*g.cols + first, row*g.cols + end})
			}
		}
		for axle := range c.axles[heading] {
			for side := range 2 {
				x, z := p.offset((float64(axle)/4-0.5)*wheelbase, (float64(side)-0.5)*track)
				c.axles[heading][axle][side] = int(math.Round(z/pixel))*g.cols + int(math.Round(x/pixel))
			}
		}
	}
	return c
}

// struck returns a pixel under the chair that it may not be over, or -1. Its middle must be on the floor.
func (c *chair) struck(p pose) int {
	middle := c.at(p.x, p.z)
	if c.cause[middle] != 0 {
		return middle
	}
	for _, strip := range c.strips[p.heading] {
		if first, end := middle+strip[0], middle+strip[1]; c.count[end] != c.count[first] {
			return first + slices.IndexFunc(c.cause[first:end], func(cause uint16) bool { return cause != 0 })
		}
	}
	return -1
}

// tilt returns the floor's slope along and across the chair, and the steepest from one axle to the next. The second is the
// median of the axles', so that a kerb under one wheel is a step and not a slope.
func (c *chair) tilt(p pose) (along, across, steepest float64) {
	middle := c.at(p.x, p.z)
	var levels, falls [5]float64
	for i, axle := range c.axles[p.heading] {
		left, right := float64(c.height[middle+axle[0]]), float64(c.height[middle+axle[1]])
		levels[i], falls[i] = (left+right)/2, left-right
		steepest = max(steepest, math.Abs(levels[i]-levels[max(i-1, 0)])/(wheelbase/4))
	}
	slices.Sort(falls[:])
	return math.Abs(levels[4]-levels[0]) / wheelbase, math.Abs(falls[2]) / track, steepest
}

// able reports whether the chair can stand in a pose to turn, and whether it can roll on from there. On a green
// it can turn on whatever will do for a landing.
func (c *chair) able(p pose) (stands, rolls bool) {
	// Pixels misplace a wheel by a centimetre, and a heading can be half a turn off the line of fall.
	const slack, askew = 0.003, turn / 2
	if c.struck(p) >= 0 {
		return false, false
	}
	along, across, steepest := c.tilt(p)
	green, most := c.green[c.at(p.x, p.z)], rampSlope
	if green {
		most = (greenRise + greenLanding*(wheelbase-greenRise/greenSlope)) / wheelbase
	}
	rolls = along <= most+slack && across <= crossSlope+askew*along+slack && steepest <= greenSlope*(1+pixel/(wheelbase/4))
	return rolls || green && math.Hypot(along, across) <= greenLanding+slack, rolls
}

// roll finds a way to within a distance of a goal, and returns where that ends. Only a tight spot needs the fine search.
func (c *chair) roll(from pose, goal point, within float64) (pose, error) {
	if end, err := c.search(from, goal, within, 3); err == nil {
		return end, nil
	}
	return c.search(from, goal, within, 1)
}

// search goes breadth first, and comes to each square of some pixels a side once at each heading.
func (c *chair) search(from pose, goal point, within float64, side int) (pose, error) {
	push, cols := 1.5*float64(side)*pixel, c.cols/side+1 // which always takes the chair to another square
	seen := make([]uint64, cols*(c.rows/side+1))
	type move struct {
		pose
		rolls bool
	}
	var queue []move
	try := func(p pose, rolling bool) {
		at := c.at(p.x, p.z)
		square := &seen[at/c.cols/side*cols+at%c.cols/side]
		if *square&(1<<p.heading) != 0 {
			return
		}
		if stands, rolls := c.able(p); rolls || stands && !rolling {
			*square |= 1 << p.heading
			queue = append(queue, move{p, rolls})
		}
	}
	for heading := range headings {
		if from.heading < 0 || heading == from.heading {
			try(pose{from.x, from.z, heading}, false)
		}
	}
	nearest := pose{from.x, from.z, max(from.heading, 0)}
	for ; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		if gap := p.gap(goal); gap <= within {
			return p.pose, nil
		} else if gap < nearest.gap(goal) {
			nearest = p.pose
		}
		for _, by := range []int{1, -1} {
			try(pose{p.x, p.z, (p.heading + by + headings) % headings}, false)
			if x, z := p.offset(float64(by)*push, 0); p.rolls {
				try(pose{x, z, p.heading}, true)
			}
		}
	}
	return nearest, fmt.Errorf("it gets no nearer than x = %.2f, z = %.2f, where it meets %s", nearest.x, nearest.z, c.hindrance(nearest))
}

// hindrance says what a chair meets if it rolls on either way.
func (c *chair) hindrance(p pose) string {
	const push = 3 * pixel
	var met []string
	for _, by := range []float64{push, -push} {
		next := p
		next.x, next.z = p.offset(by, 0)
		if at := c.struck(next); at >= 0 {
			met = append(met, c.causes[c.cause[at]])
		} else if _, rolls := c.able(next); !rolls {
			along, across, _ := c.tilt(next)
			met = append(met, fmt.Sprintf("a slope of %.3f along and %.3f across", along, across))
		}
	}
	return strings.Join(met, " and ")
}

// round rolls a chair from the gate to the tee and the cup of each of the first few holes, and back. Each stretch has
// only its own holes and ways for a floor, so the way back can pass through no other hole.
func round(m *model, holes int) error {
	const atGate = 0.3 // m
	type goal struct {
		name   string
		at     point
		within float64
	}
	gate, court := goal{"the gate", m.origins["arch"], atGate}, m.middle("forecourt")
	at := pose{court[0], court[2], -1}
	for from := range holes + 1 {
		to := (from + 1) % (holes + 1)
		c := newChair(newGround(m, floorOf(from, to, holes)))
		var goals []goal
		if from == 0 || to == 0 {
			goals = append(goals, gate)
		}
		if hole := fmt.Sprintf("hole_%02d", to); to != 0 {
			goals = append(goals, goal{"the tee of " + hole, m.middle(hole + "_tee"), clubReach}, goal{"the cup of " + hole, m.origins[hole+"_flag"], clubReach})
		}
		for _, g := range goals {
			var err error
			if at, err = c.roll(at, g.at, g.within); err != nil {
				return fmt.Errorf("the chair can't get from stop %d to %s: %w", from, g.name, err)
			}
		}
	}
	return nil
}

// floorOf returns a test for the nodes of two stops, and of the ways to and from them on a round of so many holes.
func floorOf(from, to, holes int) func(node string) bool {
	var prefixes []string
	for _, stop := range []int{from, to} {
		if stop == 0 {
			prefixes = append(prefixes, "forecourt")
			continue
		}
		for _, format := range []string{"hole_%02d_green", "hole_%02d_tee", "hole_%02d_rails", "hole_%02d_cup", "bypass_%02d_"} {
			prefixes = append(prefixes, fmt.Sprintf(format, stop))
		}
		next := (stop + 1) % (holes + 1)
		prefixes = append(prefixes, fmt.Sprintf("walkway_%02d_%02d", stop-1, stop), fmt.Sprintf("walkway_%02d_%02d", stop, next), fmt.Sprintf("route_%02d_%02d", stop, next))
	}
	return func(node string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(node, prefix) })
	}
}

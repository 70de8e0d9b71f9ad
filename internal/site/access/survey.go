package access

import (
	"math"
	"math/bits"
	"sync"

	"github.com/puttscape/puttscape/geom"
)

// A Survey is every place and heading on a floor that a chair can get to. It rolls straight, and turns on the spot.
// It can reverse only on the level, or it could cross any slope by tacking up and down it.
type Survey struct {
	grid
	surfaces []surface
	stops    []stop
	from     geom.Vec2
	started  bool // there was room for the chair there
}

// near is how far from a place, in metres, the middle of a chair counts as there.
const near = 0.3

// Survey finds where a chair can get to from a place.
func (f *Floor) Survey(from geom.Vec2) *Survey {
	s := &Survey{surfaces: withRisesLimited(f.surfaces), from: from}
	s.grid, s.stops = newGrid(s.surfaces), stopsOf(s.surfaces, f.barriers)
	if s.cells == nil {
		return s
	}
	chair := designStencils
	if f.Finished {
		chair = finishedStencils
	}
	for _, stop := range s.stops {
		if stop.beyond < gentle {
			s.strike(stop, chair())
		}
	}
	for p := range pinches(s.stops, ChairWidth-cellSize) {
		s.cut(p)
	}
	s.flood()
	return s
}

// Reaches reports whether the chair can get to a place.
func (s *Survey) Reaches(p geom.Vec2) bool { return s.comesWithin(p, near) }

func (s *Survey) comesWithin(p geom.Vec2, distance float64) (found bool) {
	s.each(p, distance, func(_ node, i int) { found = found || s.cells[i].reached != 0 })
	return found
}

// flood spreads from the start, with all the bearings of a cell at once.
func (s *Survey) flood() {
	var queue []node
	enter := func(n node, with bearings) {
		i := s.index(n)
		if i < 0 || with&^(s.cells[i].reached|bothWays(compass(s.struck[i]))) == 0 {
			return
		}
		c := &s.cells[i]
		if !c.tried {
			s.try(n, i)
		}
		if with &= bothWays(c.rolls) &^ c.reached; with == 0 {
			return
		}
		s.started = true
		if s.surfaces[c.surface-1].grade == level {
			with = bothWays(headingsOf(with))
		}
		c.reached |= turned(with, bothWays(c.rolls))
		if !c.queued {
			c.queued, queue = true, append(queue, n)
		}
	}
	s.each(s.from, near, func(n node, _ int) { enter(n, math.MaxUint64) })
	steps := gait()
	for ; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		c := &s.cells[s.index(n)]
		c.queued = false
		if s.surfaces[c.surface-1].grade == level {
			// With no slope to keep square to, a chair can shuffle any way that it has room to.
			for _, by := range neighbours {
				enter(n.add(by), c.reached)
			}
			continue
		}
		for side := -1; side <= 1; side++ {
			enter(node{n.x + 1, n.z + side}, c.reached&steps[wrap(n.x)].alongX[1+side])
			enter(node{n.x - 1, n.z - side}, c.reached&reversed(steps[wrap(n.x-1)].alongX[1+side]))
			enter(node{n.x + side, n.z + 1}, c.reached&steps[wrap(n.z)].alongZ[1+side])
			enter(node{n.x - side, n.z - 1}, c.reached&reversed(steps[wrap(n.z-1)].alongZ[1+side]))
		}
	}
}

// turned returns the bearings to which a chair can turn from some others, through those that are open.
func turned(from, open bearings) bearings {
	for {
		wider := from | (bits.RotateLeft64(from, 1)|bits.RotateLeft64(from, -1))&open
		if wider == from {
			return from
		}
		from = wider
	}
}

// period is the number of cells after which the steps of a straight line are taken to repeat.
const period = 256

func wrap(cell int) int { return cell & (period - 1) }

// A step has the bearings whose straight lines, in going up one axis by a cell, move by -1, 0 or 1 along the other.
type step struct{ alongX, alongZ [3]bearings }

// gait returns the step that leaves each column or row. They depend on nothing else, so a chair can't creep sideways.
var gait = sync.OnceValue(func() *[period]step {
	steps := new([period]step)
	for heading := range headings {
		d := directions[heading]
		for i := range steps {
			side, slope, up := &steps[i].alongX, d.Z/d.X, d.X > 0
			if math.Abs(d.Z) > math.Abs(d.X) {
				side, slope, up = &steps[i].alongZ, d.X/d.Z, d.Z > 0
			}
			bearing := bearings(1) << heading
			if !up {
				bearing = reversed(bearing)
			}
			side[1+int(math.Round(slope*float64(i+1))-math.Round(slope*float64(i)))] |= bearing
		}
	}
	return steps
})

// A stance is where a chair's wheels are at some heading, and how its slopes follow from their heights.
type stance struct {
	left, right node // the front wheels; the back ones are opposite them
	// pitch and roll are the weights of the rises along the two diagonals, from each back wheel to a front one.
	pitch, roll [2]float64
}

var stances = sync.OnceValue(func() (all *[headings]stance) {
	const halfBase, halfTrack = ChairLength/2 - 0.01, ChairWidth/2 - 0.04 // m; rounded to a node, each is still about under the chair
	all = new([headings]stance)
	for heading := range all {
		ahead := directions[heading]
		front, side := ahead.Scale(halfBase), ahead.Left().Scale(halfTrack)
		s := stance{left: nodeAt(front.Add(side)), right: nodeAt(front.Sub(side))}
		// On a plane the rises are the gradient's products with the diagonals, which is solved for the gradient.
		u, v := s.left.point().Scale(2), s.right.point().Scale(2)
		weights := func(d geom.Vec2) [2]float64 { return [2]float64{d.Cross(v) / u.Cross(v), u.Cross(d) / u.Cross(v)} }
		s.pitch, s.roll = weights(ahead), weights(ahead.Left())
		all[heading] = s
	}
	return all
})

// tilt returns the slopes along and across a chair at a node.
func (s *Survey) tilt(n node, middle *cell, wheels *stance) (pitch, roll float64) {
	height := func(wheel node) float64 {
		if i := s.index(wheel); i >= 0 {
			if c := &s.cells[i]; c.surface != 0 && !c.stopped {
				return float64(c.height)
			}
		}
		// Rounding has put this wheel over the edge.
		return s.surfaces[middle.surface-1].heightAt(wheel.point())
	}
	rise := func(by node) float64 { return height(n.add(by)) - height(node{n.x - by.x, n.z - by.z}) }
	u, v := rise(wheels.left), rise(wheels.right)
	return math.Abs(u*wheels.pitch[0] + v*wheels.pitch[1]), math.Abs(u*wheels.roll[0] + v*wheels.roll[1])
}

// try finds the headings at which a chair may roll at a node.
func (s *Survey) try(n node, i int) {
	const (
		slack = 0.001
		// askew is the share of its pitch that a chair has as roll, when it is half a heading off the fall line.
		askew = math.Pi / headings / 2
		// The wheels are rounded to nodes, which shortens some stances by this share.
		shortened = 0.06
	)
	c := &s.cells[i]
	c.tried = true
	if c.surface == 0 || s.surfaces[c.surface-1].grade == impassable {
		return
	}
	wheels := stances()
	for open := ^compass(s.struck[i]); open != 0; open &= open - 1 {
		heading := bits.TrailingZeros32(open)
		if pitch, roll := s.tilt(n, c, &wheels[heading]); pitch <= RampSlope*(1+shortened) && roll <= CrossSlope+askew*pitch+slack {
			c.rolls |= 1 << heading
		}
	}
}

package tiling

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
)

const (
	degree = math.Pi / 180
	// facet is the most that a curve turns from one straight piece to the next.
	facet = 15 * degree
)

// A Lane draws a strip of green as it moves. It gathers level ground into one region, so that
// patches and obstacles can be set anywhere in it.
type Lane struct {
	At      geom.Vec2 // the middle of its front edge
	Heading float64   // radians, as geom.Vec2.Angle gives them
	Y       float64
	Width   float64
	// Rounding is how far from a corner of the wall its curve may start, in metres. At 0 corners are sharp.
	Rounding float64

	sketch      *Sketch
	left, right []knot // the walls of the open level region, from its back to its front
	back        []knot // corners on its back edge, from left to right
}

// A knot is a corner of a level region.
type knot struct {
	geom.Vec2
	shared bool // with another region, so that it must stay where it is
}

// Lane starts a lane with a wall across its back.
func (s *Sketch) Lane(at geom.Vec3, heading, width, rounding float64) *Lane {
	l := &Lane{At: at.Plan(), Heading: heading, Y: at.Y, Width: width, Rounding: rounding, sketch: s}
	l.mark()
	return l
}

// Frame returns the motion from the lane's own coordinates, in which X is ahead and -Z to the left.
func (l *Lane) Frame() geom.Motion { return geom.Motion{Turn: l.Heading, Shift: l.At} }

// Ahead returns a point on the lane's level, ahead of its front and to the left of its middle.
func (l *Lane) Ahead(forward, left float64) geom.Vec3 {
	return l.Frame().Apply(geom.Vec2{X: forward, Z: -left}).At(l.Y)
}

// front returns the ends of the front edge.
func (l *Lane) front() (left, right geom.Vec3) { return l.Ahead(0, l.Width/2), l.Ahead(0, -l.Width/2) }

// mark adds the front edge's ends to the walls.
func (l *Lane) mark() {
	left, right := l.front()
	l.left, l.right = append(l.left, knot{Vec2: left.Plan()}), append(l.right, knot{Vec2: right.Plan()})
}

// reopen starts a level region that is linked along the front edge.
func (l *Lane) reopen() {
	l.left, l.right, l.back = nil, nil, nil
	l.mark()
	l.left[0].shared, l.right[0].shared = true, true
}

// close lays down the open region. front holds any corners between its walls, from right to left.
func (l *Lane) close(linked bool, front ...knot) {
	if len(l.left) == 1 && len(front) == 0 {
		return
	}
	if linked {
		l.left[len(l.left)-1].shared, l.right[len(l.right)-1].shared = true, true
	}
	slices.Reverse(l.left)
	l.sketch.add(hole.Grass, atHeight(smooth(slices.Concat(l.right, front, l.left, l.back), l.Rounding), l.Y)...)
}

// Stop ends the lane with a wall across its front.
func (l *Lane) Stop() { l.close(false) }

// A Stretch is a piece of a lane. Its zero fields change nothing.
type Stretch struct {
	Length  float64
	Turn    float64 // radians to the left, spread evenly
	Width   float64 // at its end
	Rise    float64
	Hump    float64 // the height of a swell in its middle
	Bank    float64 // how much higher the right wall is than the left, in its middle
	Surface hole.Surface
	// Even makes the rise and the width change at one rate, where they would ease in and out.
	Even bool
}

// steps returns how many pieces make the stretch look smooth.
func (s Stretch) steps(widening float64) int {
	n := int(math.Ceil(math.Abs(s.Turn)/facet - 1e-9))
	switch {
	case s.Hump != 0 || s.Bank != 0:
		return max(n, 8)
	case !s.Even && (s.Rise != 0 || widening != 0):
		return max(n, 6)
	}
	return max(n, 1)
}

// ease runs from 0 to 1 at an even rate, but for a quarter at each end in which it starts and stops.
func ease(t float64) float64 {
	const end, rate = 0.25, 1 / (1 - 0.25)
	switch {
	case t < end:
		return rate * t * t / (2 * end)
	case t > 1-end:
		return 1 - ease(1-t)
	}
	return rate * (t - end/2)
}

// Run draws a stretch.
func (l *Lane) Run(s Stretch) {
	surface, widening := cmp.Or(s.Surface, hole.Grass), cmp.Or(s.Width, l.Width)-l.Width
	level := s.Rise == 0 && s.Hump == 0 && s.Bank == 0 && surface == hole.Grass
	if !level {
		l.close(true)
	}
	n, y, width := s.steps(widening), l.Y, l.Width
	turn, chord := s.Turn/float64(n), s.Length/float64(n)
	if turn != 0 {
		chord *= math.Sin(turn/2) / (turn / 2)
	}
	left, right := l.front()
	for i := 1; i <= n; i++ {
		t := float64(i) / float64(n)
		share, swell := t, portable.Pow(math.Sin(math.Pi*t), 2)
		if !s.Even {
			share = ease(t)
		}
		l.At = l.At.Add(geom.Vec2{X: chord}.Rotate(l.Heading + turn/2))
		l.Heading, l.Y, l.Width = l.Heading+turn, y+s.Rise*share+s.Hump*swell, width+widening*share
		if level {
			l.mark()
			continue
		}
		nextLeft, nextRight := l.front()
		// Banking raises one wall and leaves the other, so that no lane dips into the ground.
		nextLeft.Y, nextRight.Y = l.Y+max(-s.Bank, 0)*swell, l.Y+max(s.Bank, 0)*swell
		l.sketch.add(surface, right, nextRight, nextLeft, left)
		left, right = nextLeft, nextRight
	}
	if !level {
		l.reopen()
	}
}

// Straight draws a level, straight stretch.
func (l *Lane) Straight(length float64) { l.Run(Stretch{Length: length}) }

// Corner turns to the left about the inner end of the front edge, by less than half a turn. A board
// cuts off that share of the outer corner, for a bank shot.
func (l *Lane) Corner(turn, board float64) {
	side, outer := 1.0, &l.right
	if turn < 0 {
		side, outer = -1, &l.left
	}
	pivot, from := l.Ahead(0, side*l.Width/2).Plan(), l.Ahead(0, -side*l.Width/2).Plan()
	tip := l.Ahead(l.Width*math.Tan(math.Abs(turn)/2), -side*l.Width/2).Plan()
	l.At, l.Heading = pivot.Add(l.At.Sub(pivot).Rotate(turn)), l.Heading+turn
	to := l.Ahead(0, -side*l.Width/2).Plan()
	*outer = append(*outer, knot{Vec2: tip.Lerp(from, board)}, knot{Vec2: tip.Lerp(to, board)})
	l.mark()
}

// A Branch is one of the lanes that a fork leads to.
type Branch struct{ Left, Width float64 } // Left is how far its middle is from the fork's

// Fork ends the lane, and starts branches from its front edge, given from left to right. Branches that
// touch are linked where they run side by side; the rest of the edge is a wall.
func (l *Lane) Fork(branches ...Branch) []*Lane {
	var lanes []*Lane
	for _, b := range branches {
		branch := &Lane{At: l.Ahead(0, b.Left).Plan(), Heading: l.Heading, Y: l.Y, Width: b.Width, Rounding: l.Rounding, sketch: l.sketch}
		branch.reopen()
		lanes = append(lanes, branch)
	}
	front := mouths(lanes)
	slices.Reverse(front)
	l.close(false, front...)
	return lanes
}

// Join ends branches whose front edges are in one line, and carries on from them at the lane's width.
// The lane's middle is that far to the left of the first branch's.
func (l *Lane) Join(left float64, branches ...*Lane) {
	first := branches[0]
	l.At, l.Heading, l.Y = first.Ahead(0, left).Plan(), first.Heading, first.Y
	l.left, l.right, l.back = nil, nil, mouths(branches)
	l.mark()
	for _, b := range branches {
		b.close(true)
	}
}

func mouths(lanes []*Lane) (knots []knot) {
	for _, b := range lanes {
		left, right := b.front()
		knots = append(knots, knot{left.Plan(), true}, knot{right.Plan(), true})
	}
	return knots
}

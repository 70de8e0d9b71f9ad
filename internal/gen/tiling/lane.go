package tiling

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
)

const degree = math.Pi / 180

// A Lane draws a strip of green as it moves. It gathers level ground into one region, so that
// patches and obstacles can be set anywhere in it.
type Lane struct {
	At      geom.Vec2 // the middle of its front edge
	Heading float64   // radians, as geom.Vec2.Angle gives them
	Y       float64
	Width   float64
	// Rounding is how far from a corner of the wall its curve may start, in metres. At 0 corners are sharp.
	Rounding float64
	// Fairing makes the level walls that are drawn next into flowing curves, with no detail much smaller
	// than it, in metres. At 0 they stay as they are drawn, but for their Rounding.
	Fairing float64

	sketch      *Sketch
	left, right []knot // the walls of the open level region, from its back to its front
	back        []knot // corners on its back edge, from left to right
}

// A knot is a corner of a level region.
type knot struct {
	geom.Vec2
	shared  bool    // with another region, or otherwise bound to stay where it is
	fairing float64 // as in a Lane
}

// flows reports whether the knot only guides a curve, which need not pass through it.
func (k knot) flows() bool { return !k.shared && k.fairing > 0 }

func (l *Lane) knot(p geom.Vec2) knot { return knot{Vec2: p, fairing: l.Fairing} }

// Lane starts a lane with a wall across its back.
func (s *Sketch) Lane(at geom.Vec3, heading, width, rounding float64) *Lane {
	l := &Lane{At: at.Plan(), Heading: heading, Y: at.Y, Width: width, Rounding: rounding, sketch: s}
	l.mark()
	return l
}

// Bay starts a flowing lane along X, with a round wall that reaches a depth behind it.
func (s *Sketch) Bay(at geom.Vec3, width, depth, fairing float64) *Lane {
	l := &Lane{At: at.Plan(), Y: at.Y, Width: width, Fairing: fairing, sketch: s}
	l.mark()
	left, right := l.front()
	l.back = roundEnd(left.Plan(), right.Plan(), depth, fairing/2)
	return l
}

// roundEnd returns the knots between the ends of half an ellipse, which reaches a depth to the right
// of the way from one to the other, or to the left if that is negative.
func roundEnd(from, to geom.Vec2, depth, fairing float64) (knots []knot) {
	middle, out := from.Lerp(to, 0.5), from.Sub(to).Unit().Left().Scale(depth)
	n := math.Ceil(math.Pi * math.Sqrt(math.Abs(depth)/(8*sagitta)))
	for i := 1.0; i < n; i++ {
		sin, cos := math.Sincos(math.Pi * i / n)
		knots = append(knots, knot{Vec2: middle.Lerp(from, cos).Add(out.Scale(sin)), fairing: fairing})
	}
	return knots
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
	l.left, l.right = append(l.left, l.knot(left.Plan())), append(l.right, l.knot(right.Plan()))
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
	l.sketch.add(hole.Grass, atHeight(fair(fillet(slices.Concat(l.right, front, l.left, l.back), l.Rounding)), l.Y)...)
}

// Stop ends the lane with a wall across its front.
func (l *Lane) Stop() { l.close(false) }

// Cap ends the lane with a round wall that reaches a depth ahead of it.
func (l *Lane) Cap(depth float64) {
	left, right := l.front()
	l.close(false, roundEnd(right.Plan(), left.Plan(), depth, l.Fairing)...)
}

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
	*outer = append(*outer, l.knot(tip.Lerp(from, board)), l.knot(tip.Lerp(to, board)))
	l.mark()
}

// A Branch is one of the lanes that a fork leads to.
type Branch struct{ Left, Width float64 } // Left is how far its middle is from the fork's

// Fork ends the lane, and starts branches from its front edge, given from left to right. Branches that
// touch are linked where they run side by side; the rest of the edge is a wall.
func (l *Lane) Fork(branches ...Branch) []*Lane {
	var lanes []*Lane
	for _, b := range branches {
		branch := &Lane{At: l.Ahead(0, b.Left).Plan(), Heading: l.Heading, Y: l.Y, Width: b.Width, Rounding: l.Rounding, Fairing: l.Fairing, sketch: l.sketch}
		branch.reopen()
		lanes = append(lanes, branch)
	}
	front := mouths(lanes, 1)
	slices.Reverse(front)
	l.close(false, front...)
	return lanes
}

// Join ends branches whose front edges are in one line, and carries on from them at the lane's width.
// The lane's middle is that far to the left of the first branch's.
func (l *Lane) Join(left float64, branches ...*Lane) {
	first := branches[0]
	l.At, l.Heading, l.Y = first.Ahead(0, left).Plan(), first.Heading, first.Y
	l.left, l.right, l.back = nil, nil, mouths(branches, -1)
	l.mark()
	for _, b := range branches {
		b.close(true)
	}
}

// mouths returns the ends of the lanes' front edges, from left to right. The island between two flowing
// lanes gets a round nose, which points back if way is 1 and ahead if it is -1.
func mouths(lanes []*Lane, way float64) (knots []knot) {
	for i, b := range lanes {
		left, right := b.front()
		if i > 0 && b.Fairing > 0 {
			last := knots[len(knots)-1].Vec2
			for _, k := range roundEnd(last, left.Plan(), way*last.Dist(left.Plan())/2, 0) {
				knots = append(knots, knot{Vec2: k.Vec2, shared: true})
			}
		}
		knots = append(knots, knot{Vec2: left.Plan(), shared: true}, knot{Vec2: right.Plan(), shared: true})
	}
	return knots
}

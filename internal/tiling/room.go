package tiling

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A Door is where a lane leaves a room.
type Door struct {
	Turn  float64 // radians to the left of the way in
	Left  float64 // how far its middle is to the left of the room's
	Width float64
}

// Room widens the lane into a convex outline, given about its own origin in the lane's coordinates.
// The origin is put that far to the left of the lane's middle. With no door the lane ends there.
// Room returns the motion from the outline's coordinates to the hole's.
func (l *Lane) Room(outline geom.Polygon, left float64, door *Door) geom.Motion {
	const porch = 0.3 // m of lane outside a door
	backwards := geom.Vec2{X: -1}
	inLeft, backLeft := pierce(outline, geom.Vec2{Z: left - l.Width/2}, backwards)
	inRight, backRight := pierce(outline, geom.Vec2{Z: left + l.Width/2}, backwards)
	frame := geom.Motion{Turn: l.Heading, Shift: l.Ahead(max(backLeft, backRight)+porch, left).Plan()}
	walls := outline.Moved(frame)
	if door == nil {
		l.close(false, l.sketch.between(walls, inRight, inLeft)...)
		return frame
	}
	way := geom.Vec2{X: 1}.Rotate(door.Turn)
	outLeft, farLeft := pierce(outline, way.Left().Scale(door.Left+door.Width/2), way)
	outRight, farRight := pierce(outline, way.Left().Scale(door.Left-door.Width/2), way)
	leftWall := l.sketch.between(walls, outLeft, inLeft)
	slices.Reverse(leftWall)
	l.left, l.right = append(l.left, leftWall...), append(l.right, l.sketch.between(walls, inRight, outRight)...)
	l.At = frame.Apply(way.Scale(max(farLeft, farRight) + porch).Add(way.Left().Scale(door.Left)))
	l.Heading, l.Width = l.Heading+door.Turn, door.Width
	l.mark()
	return frame
}

// pierce returns where a line leaves an outline: as an edge's index plus the share of the way along
// it, or -1 if it misses, and as a distance along the line.
func pierce(outline geom.Polygon, from, way geom.Vec2) (at, reach float64) {
	for i := range outline {
		e := outline.Edge(i)
		if a, b := way.Cross(e.A.Sub(from)), way.Cross(e.B.Sub(from)); a <= 0 && b > 0 {
			share := a / (a - b)
			return float64(i) + share, e.A.Lerp(e.B, share).Sub(from).Dot(way)
		}
	}
	return -1, 0
}

// between returns the part of an outline from one place on it, counter-clockwise, to another.
func (s *Sketch) between(outline geom.Polygon, from, to float64) []knot {
	const stub = 0.16 // m: a corner nearer than this to an end would leave a nick in the wall
	if from < 0 || to < 0 {
		s.spoil(outline[0]) // the lane is wider than the room
		return nil
	}
	point := func(at float64) geom.Vec2 {
		e := outline.Edge(int(at) % len(outline))
		return e.A.Lerp(e.B, at-math.Floor(at))
	}
	if to < from {
		to += float64(len(outline))
	}
	first, last := point(from), point(to)
	knots := []knot{{Vec2: first}}
	for i := math.Floor(from) + 1; i < to; i++ {
		if p := point(i); p.Dist(first) > stub && p.Dist(last) > stub {
			knots = append(knots, knot{Vec2: p})
		}
	}
	return append(knots, knot{Vec2: last})
}

// Smooth returns an outline with its corners rounded, from at most a distance away.
func Smooth(outline geom.Polygon, rounding float64) geom.Polygon {
	knots := make([]knot, len(outline))
	for i, p := range outline {
		knots[i].Vec2 = p
	}
	return smooth(knots, rounding)
}

// smooth replaces each free corner with a quadratic Bézier curve.
func smooth(knots []knot, rounding float64) (outline geom.Polygon) {
	const (
		shortest = 0.07        // m: no piece of a curve is much shorter
		coarsest = 22 * degree // nor does it turn more, unless it is that short
	)
	knots = pruned(knots)
	for i, k := range knots {
		before, after := knots[(i+len(knots)-1)%len(knots)], knots[(i+1)%len(knots)]
		in, out := k.Sub(before.Vec2), after.Sub(k.Vec2)
		turn := math.Abs(math.Atan2(in.Cross(out), in.Dot(out)))
		back, on := min(rounding, in.Len()/2), min(rounding, out.Len()/2)
		back, on = min(back, 2*on), min(on, 2*back)
		n := int(min(math.Ceil(turn/coarsest), (back+on)/shortest))
		if k.shared || n < 2 {
			outline = append(outline, k.Vec2)
			continue
		}
		// These points lie between the tangents at even steps, so the curve meets its walls with no kink.
		from, to := k.Sub(in.Unit().Scale(back)), k.Add(out.Unit().Scale(on))
		for j := range n {
			s, t := float64(j)/float64(n), float64(j+1)/float64(n)
			outline = append(outline, from.Lerp(k.Vec2, s).Lerp(k.Lerp(to, s), t))
		}
	}
	return outline
}

// pruned drops repeated corners, and free ones at which the wall runs straight on.
func pruned(knots []knot) []knot {
	const straight = 1e-6 // m
	for i := 0; i < len(knots) && len(knots) > 3; {
		next := (i + 1) % len(knots)
		k, before, after := knots[i], knots[(i+len(knots)-1)%len(knots)], knots[next]
		switch {
		case k.Dist(after.Vec2) < straight:
			knots[next].shared = after.shared || k.shared
		case k.shared || math.Abs(after.Sub(before.Vec2).Unit().Cross(k.Sub(before.Vec2))) > straight || k.Dist(before.Vec2) < straight:
			i++
			continue
		}
		knots, i = slices.Delete(knots, i, i+1), max(i-1, 0)
	}
	return knots
}

// Regular returns a regular polygon about the origin, whose sides are a radius from it. One side faces -X.
func Regular(sides int, radius float64) geom.Polygon {
	p, half := make(geom.Polygon, sides), math.Pi/float64(sides)
	for i := range p {
		p[i] = geom.Vec2{X: -radius / math.Cos(half)}.Rotate(half * float64(2*i+1))
	}
	return p
}

// Box returns a rectangle about the origin, with a length along X.
func Box(length, width float64) geom.Polygon {
	half := geom.Vec2{X: length / 2, Z: width / 2}
	return geom.Rect{Min: half.Scale(-1), Max: half}.Polygon()
}

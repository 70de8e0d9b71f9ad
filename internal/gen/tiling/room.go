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

// Room widens the lane into an outline, given about its own origin in the lane's coordinates.
// The origin is put that far to the left of the lane's middle. With no door the lane ends there.
// Room returns the motion from the outline's coordinates to the hole's.
func (l *Lane) Room(outline geom.Polygon, left float64, door *Door) geom.Motion {
	const leastPorch = 0.3 // m of lane outside a door, which a flowing wall needs more of to curve in
	porch := max(leastPorch, l.Fairing)
	backwards := geom.Vec2{X: -1}
	inLeft, backLeft := rayExit(outline, geom.Vec2{Z: left - l.Width/2}, backwards)
	inRight, backRight := rayExit(outline, geom.Vec2{Z: left + l.Width/2}, backwards)
	frame := geom.Motion{Turn: l.Heading, Shift: l.Ahead(max(backLeft, backRight)+porch, left).Plan()}
	walls := outline.Moved(frame)
	if door == nil {
		l.close(false, l.between(walls, inRight, inLeft)...)
		return frame
	}
	way := geom.Vec2{X: 1}.Rotate(door.Turn)
	outLeft, farLeft := rayExit(outline, way.Left().Scale(door.Left+door.Width/2), way)
	outRight, farRight := rayExit(outline, way.Left().Scale(door.Left-door.Width/2), way)
	leftWall := l.between(walls, outLeft, inLeft)
	slices.Reverse(leftWall)
	l.left, l.right = append(l.left, leftWall...), append(l.right, l.between(walls, inRight, outRight)...)
	l.At = frame.Apply(way.Scale(max(farLeft, farRight) + porch).Add(way.Left().Scale(door.Left)))
	l.Heading, l.Width = l.Heading+door.Turn, door.Width
	l.mark()
	return frame
}

// rayExit returns where a line last leaves an outline: as an edge's index plus the share of the way along
// it, or -1 if it misses, and as a distance along the line.
func rayExit(outline geom.Polygon, from, way geom.Vec2) (at, reach float64) {
	at = -1
	for i := range outline {
		e := outline.Edge(i)
		if a, b := way.Cross(e.A.Sub(from)), way.Cross(e.B.Sub(from)); a <= 0 && b > 0 {
			share := a / (a - b)
			if far := e.A.Lerp(e.B, share).Sub(from).Dot(way); at < 0 || far > reach {
				at, reach = float64(i)+share, far
			}
		}
	}
	return at, reach
}

// between returns the part of an outline from one place on it, counter-clockwise, to another.
func (l *Lane) between(outline geom.Polygon, from, to float64) []knot {
	const stub = 0.16 // m: a corner nearer than this to an end would leave a nick in the wall
	if from < 0 || to < 0 {
		l.sketch.recordOverlap(outline[0]) // the lane is wider than the room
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
	// A flowing wall sweeps widely into a door, and keeps closer to the outline away from it.
	const atDoor, away, fade = 1.5, 0.55, 0.9 // shares of the fairing; m
	guide := func(p geom.Vec2) knot {
		return knot{Vec2: p, fairing: l.Fairing * (atDoor + (away-atDoor)*min(p.Dist(first)/fade, p.Dist(last)/fade, 1))}
	}
	knots := []knot{guide(first)}
	for i := math.Floor(from) + 1; i < to; i++ {
		if p := point(i); p.Dist(first) > stub && p.Dist(last) > stub {
			knots = append(knots, guide(p))
		}
	}
	return append(knots, guide(last))
}

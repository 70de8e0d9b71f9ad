// Package measure finds what a builder needs to know of a hole that is made of many small tiles: the straights and
// arcs of its edge, its widths, and its profile along the line of play. Lengths are in metres, in world space.
package measure

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/polyline"
)

const (
	// FitTolerance is the farthest that a corner of an edge lies from the straight or the arc that stands for it.
	FitTolerance = 0.005
	// mostSagitta is the farthest that a side of a polygon may lie inside an arc that it is taken for a part of.
	mostSagitta   = 0.02
	fewestOnArc   = 4  // corners, since any three are on a circle
	largestRadius = 30 // past which a curve is given as straights
)

// A Piece is a straight or a circular stretch of an outline.
type Piece struct {
	Points []geom.Vec2
	Centre geom.Vec2
	Radius float64 // 0 for a straight
}

// Length is the distance along the piece.
func (p Piece) Length() float64 {
	if p.Radius == 0 {
		return p.Points[0].Dist(p.Points[len(p.Points)-1])
	}
	return p.Radius * math.Abs(p.Turn())
}

// Turn is the angle that an arc turns through, in radians to the left.
func (p Piece) Turn() (turn float64) {
	for i := 1; i < len(p.Points) && p.Radius > 0; i++ {
		turn += angleBetween(p.Points[i-1].Sub(p.Centre), p.Points[i].Sub(p.Centre))
	}
	return turn
}

func angleBetween(a, b geom.Vec2) float64 { return math.Remainder(b.Angle()-a.Angle(), 2*math.Pi) }

// Pieces divides a closed outline into straights and arcs, in its order.
func Pieces(outline geom.Polygon) []Piece {
	const collinear = 0.001
	n := len(outline)
	if n < 2 {
		return nil
	}
	// No piece runs through the first point, so it is the sharpest corner, or on a smooth outline, the end of a long side.
	first, most := 0, -1.0
	for i := range outline {
		in, out := outline[i].Sub(outline[(i+n-1)%n]), outline[(i+1)%n].Sub(outline[i])
		if kink := math.Abs(angleBetween(in, out)) * max(in.Len(), out.Len()); min(in.Len(), out.Len()) > collinear && kink > most {
			first, most = i, kink
		}
	}
	return divided(polyline.Simplify(slices.Concat(outline[first:], outline[:first+1]), collinear))
}

// divided takes the longest piece out of a line, and then does the same with what is left at each end.
func divided(line []geom.Vec2) []Piece {
	if len(line) < 2 {
		return nil
	}
	best, from, to := Piece{Points: line[:2]}, 0, 1
	for i := range len(line) - 1 {
		for j := i + 1; j < len(line); j++ {
			piece, fits := fitted(line[i : j+1])
			if !fits && j-i+1 >= fewestOnArc {
				break
			}
			if fits && piece.Length() > best.Length() {
				best, from, to = piece, i, j
			}
		}
	}
	return slices.Concat(divided(line[:from+1]), []Piece{best}, divided(line[to:]))
}

// fitted returns the straight or else the arc through some points, and whether there is one.
func fitted(points []geom.Vec2) (Piece, bool) {
	chord := geom.Segment{A: points[0], B: points[len(points)-1]}
	if !slices.ContainsFunc(points, func(p geom.Vec2) bool { return chord.Dist(p) > FitTolerance }) {
		return Piece{Points: points}, true
	}
	if len(points) < fewestOnArc {
		return Piece{}, false
	}
	centre, radius := circleThrough(points)
	for i, p := range points {
		middle := p.Lerp(points[max(i-1, 0)], 0.5)
		if !(math.Abs(p.Dist(centre)-radius) <= FitTolerance && radius-middle.Dist(centre) <= mostSagitta) {
			return Piece{}, false
		}
	}
	return Piece{points, centre, radius}, radius <= largestRadius
}

// circleThrough returns the circle that fits some points best, by algebraic least squares (Kåsa 1976).
func circleThrough(points []geom.Vec2) (centre geom.Vec2, radius float64) {
	var mean, moment geom.Vec2
	for _, p := range points {
		mean = mean.Add(p.Scale(1 / float64(len(points))))
	}
	var xx, xz, zz float64
	for _, p := range points {
		d := p.Sub(mean)
		xx, xz, zz, moment = xx+d.X*d.X, xz+d.X*d.Z, zz+d.Z*d.Z, moment.Add(d.Scale(d.Dot(d)/2))
	}
	offset := geom.Vec2{X: moment.X*zz - moment.Z*xz, Z: moment.Z*xx - moment.X*xz}.Scale(1 / (xx*zz - xz*xz))
	return mean.Add(offset), math.Sqrt(offset.Dot(offset) + (xx+zz)/float64(len(points)))
}

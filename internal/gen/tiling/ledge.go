package tiling

import (
	"cmp"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
)

// LeastDrop is the least fall from a ledge to the lane under it, in metres. That lane's back rail is tucked in below.
const LeastDrop = 0.15

// Ledge ends the lane with a front edge that has no rail.
func (l *Lane) Ledge() {
	l.close(true)
	l.sketch.Ledge(l.front())
}

// Ledge takes the rail off a straight stretch of wall, between two corners of what is drawn.
func (s *Sketch) Ledge(from, to geom.Vec3) {
	s.ledges = append(s.ledges, hole.Ledge{From: s.snap(from), To: s.snap(to)})
}

// Drop ends the lane in a ledge, and carries on straight under it, lower by a fall. A width of 0 keeps the lane's.
func (l *Lane) Drop(fall, width float64) {
	l.Ledge()
	if fall < LeastDrop {
		l.sketch.recordOverlap(l.At)
	}
	l.Y, l.Width = l.Y-fall, cmp.Or(width, l.Width)
	l.reopen()
}

// A Jump is a ramp, a gap and the start of a landing. Lengths are in metres.
type Jump struct {
	Ramp, Rise float64 // the length and the height of the ramp, whose slope is even up to its lip
	Gap        float64 // from the lip to the landing, in plan
	Fall       float64 // from the ramp's foot down to the landing
	Width      float64 // of the landing; 0 keeps the lane's
}

// Jump draws a jump, and carries on from the near edge of its landing. That edge is a ledge, as the lip is,
// so that no rail stands in the way of a low ball.
func (l *Lane) Jump(j Jump) {
	landing := l.Y - j.Fall
	l.Run(Stretch{Length: j.Ramp, Rise: j.Rise, Even: true})
	l.Ledge()
	l.At, l.Y, l.Width = l.Ahead(j.Gap, 0).Plan(), landing, cmp.Or(j.Width, l.Width)
	l.reopen()
	l.sketch.Ledge(l.front())
}

// underLedge reports whether a point of a wall is under a ledge, where the lane above hides its rail.
func underLedge(h hole.Hole, p geom.Vec3) bool {
	const slack = 0.02 // m
	for _, l := range h.Ledges {
		if (geom.Segment{A: l.From.Plan(), B: l.To.Plan()}).Dist(p.Plan()) < slack && min(l.From.Y, l.To.Y)-p.Y > LeastDrop-slack {
			return true
		}
	}
	return false
}

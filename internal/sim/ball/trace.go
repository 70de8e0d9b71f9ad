package ball

import (
	"sort"

	"github.com/puttscape/puttscape/geom"
)

// A Trace is a ball's path through time. From each moment to the next the ball moves in a straight
// line at a constant acceleration, or falls freely.
type Trace []Moment

// A Moment is one point of a trace.
type Moment struct {
	Time     float64   // s since the putt
	Position geom.Vec3 // a radius under the centre of the ball, so on the surface while it rolls
	Speed    float64   // m/s, as it leaves
	Event    Event
	Flying   bool // it is in the air until the next moment
}

// An Event is what happens to a ball at a moment.
type Event uint8

// The events. A roll ends with one of the last three.
const (
	Rolled      Event = iota // nothing of note
	Rebounded                // from a rail or an object
	LippedOut                // it crossed the cup too fast
	Vanished                 // into a transporter
	Appeared                 // from a transporter, at the same time
	Struck                   // by a moving object
	TookOff                  // from a ledge
	Landed                   // on a tile, from which it may bounce
	EnteredPipe              // at a transporter's edge
	LeftPipe                 // at the pipe's end
	Lifted                   // for relief; the next moment is at its new lie
	Rested
	Holed
	Lost // in water or a pit, or off the green
)

// Duration returns how long the ball rolls, in seconds.
func (tr Trace) Duration() float64 { return tr[len(tr)-1].Time }

// At returns where the ball is t seconds after the putt.
func (tr Trace) At(t float64) geom.Vec3 {
	next := sort.Search(len(tr), func(i int) bool { return tr[i].Time > t })
	if next == 0 || next == len(tr) {
		return tr[max(next-1, 0)].Position
	}
	a, b := tr[next-1], tr[next]
	length, whole := a.Position.Dist(b.Position), b.Time-a.Time
	share := (t - a.Time) / whole
	if a.Flying {
		return a.Position.Lerp(b.Position, share).Add(geom.Vec3{Y: FreeFall / 2 * (t - a.Time) * (b.Time - t)})
	}
	if length == 0 {
		return a.Position
	}
	coasting := a.Speed * whole / length
	return a.Position.Lerp(b.Position, share*(coasting+(1-coasting)*share))
}

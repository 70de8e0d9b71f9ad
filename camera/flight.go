// Package camera plans a smooth flythrough that keeps clear of the ground and of bounding shapes.
package camera

import (
	"errors"
	"fmt"
	"math"

	"github.com/puttscape/puttscape/geom"
)

// A Flight is a camera's path through time, as two uniform quintic B-splines: one for where it is
// and one for the point that it looks at. Both are continuous in acceleration. It never rolls.
type Flight struct {
	FieldOfView float64     `json:"field_of_view"`   // vertical, in radians
	Step        float64     `json:"step"`            // seconds between control points
	Positions   []geom.Vec3 `json:"positions"`       // control points; number i weighs most at time (i-2)·Step
	Targets     []geom.Vec3 `json:"targets"`         // as many as there are positions
	Shots       []Shot      `json:"shots"`           // in order, each starting where the last ends
	Rolls       []Roll      `json:"rolls,omitempty"` // of the ball that the camera follows, in order and never two at once
}

// A Pose is where the camera is and what it looks at. The picture's horizontal is level, and the
// camera never looks straight up or down.
type Pose struct {
	Position, Target geom.Vec3
}

// A Shot is a stretch of a flight that can be shown alone.
type Shot struct {
	Kind Kind `json:"kind"`
	// Hole is the number, from 1, of the hole that is shown or that a transition leaves. It is 0 in
	// the opening and the closing.
	Hole  int     `json:"hole,omitempty"`
	Start float64 `json:"start"` // seconds
	End   float64 `json:"end"`
	// Move names the camera's move in a directed flight, such as "track" or "orbit".
	Move string `json:"move,omitempty"`
}

// A Kind is what a shot shows.
type Kind string

// The kinds of shot.
const (
	Opening    Kind = "opening"    // from a wide view to the first tee
	Hole       Kind = "hole"       // the line of play, from the tee to the cup
	Transition Kind = "transition" // from a cup to the next tee
	Closing    Kind = "closing"    // from the last cup up to a view of the whole course
)

// Name returns a name that no other shot of the flight has: "opening", "hole_03",
// "transition_03" (from hole 3 to hole 4) or "closing".
func (s Shot) Name() string {
	if s.Hole == 0 {
		return string(s.Kind)
	}
	return fmt.Sprintf("%s_%02d", s.Kind, s.Hole)
}

// Duration returns the length of the flight in seconds.
func (f *Flight) Duration() float64 { return float64(max(len(f.Positions)-degree, 0)) * f.Step }

// At returns the pose t seconds into the flight. Before the start and after the end the camera
// holds still. A flight that lacks control points gives the zero Pose.
func (f *Flight) At(t float64) Pose {
	if f == nil || len(f.Positions) <= degree || len(f.Targets) < len(f.Positions) {
		return Pose{}
	}
	first, weights := basis(t/f.Step, len(f.Positions))
	return Pose{blend(f.Positions[first:], weights), blend(f.Targets[first:], weights)}
}

// maxDuration is the longest flight that is accepted, so that no file can ask for endless frames.
const maxDuration = 24 * 3600 // s

// Validate reports what is wrong with a flight that was read from a file or made by hand.
func (f *Flight) Validate() error {
	switch {
	case f == nil:
		return errors.New("there is no flight")
	case !(f.FieldOfView > 0 && f.FieldOfView < math.Pi):
		return fmt.Errorf("the field of view is %g, and must be between 0 and π radians", f.FieldOfView)
	case len(f.Positions) <= degree:
		return fmt.Errorf("the flight has %d positions, and needs at least %d", len(f.Positions), degree+1)
	case len(f.Targets) != len(f.Positions):
		return fmt.Errorf("the flight has %d positions but %d targets", len(f.Positions), len(f.Targets))
	case !(f.Step > 0 && f.Duration() <= maxDuration):
		return fmt.Errorf("the flight lasts %g s, and must last more than 0 and at most %d s", f.Duration(), maxDuration)
	}
	for i, p := range f.Positions {
		if reach := f.Targets[i].Sub(p).Plan().Len(); !(reach > 0) || math.IsInf(p.Dist(f.Targets[i]), 0) {
			return fmt.Errorf("control point %d of the flight gives the camera no heading", i)
		}
	}
	end := 0.0
	for _, s := range f.Shots {
		if s.Start != end || !(s.End > s.Start) {
			return fmt.Errorf("shot %q runs from %g to %g s, and should start at %g s and end later", s.Name(), s.Start, s.End, end)
		}
		end = s.End
	}
	if end > f.Duration() {
		return errors.New("the shots last longer than the flight")
	}
	return validateRolls(f.Rolls)
}

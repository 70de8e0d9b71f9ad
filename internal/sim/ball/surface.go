package ball

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
)

const (
	// Gravity is what a slope pulls on: a solid ball that rolls puts 2/7 of its energy into spin.
	Gravity = 9.81 * 5 / 7 // m/s²
	// MaxSpeed is that of the hardest putt.
	MaxSpeed = 5.0 // m/s
	// GrassFriction is the published figure for how fast a level putting green slows a ball.
	GrassFriction = 0.92 // m/s²

	// restitution is the share of its speed towards a rail with which a ball leaves. It was chosen,
	// not measured.
	restitution = 0.7
	// grassBounce and topBounce are the same for a ball that falls on grass, and on top of a rail or an object.
	grassBounce, topBounce = 0.35, 0.4
	// captureSpeed is the fastest at which a ball that crosses the middle of the cup drops.
	captureSpeed = 1.63 // m/s
	// grain is how far a ball rolls on a loose surface between one deflection and the next.
	grain = 0.12 // m

	degree = math.Pi / 180
)

type surface struct {
	friction float64 // m/s² on the level
	scatter  float64 // radians: the most that one grain turns the ball
	bounce   float64 // the share of its speed towards the surface with which a ball that lands on it leaves
	hazard   bool
}

// surfaceOf returns how a surface acts on a ball. All but grass were chosen to suit it, not measured.
func surfaceOf(kind hole.Surface) surface {
	switch kind {
	case hole.Rough:
		return surface{friction: 2.6, bounce: 0.2}
	case hole.Sand:
		return surface{friction: 5, scatter: 2.5 * degree}
	case hole.Gravel:
		return surface{friction: 1.4, scatter: 4 * degree, bounce: 0.2}
	case hole.Ice:
		return surface{friction: 0.25, bounce: 0.5}
	case hole.Water, hole.Pit:
		return surface{friction: GrassFriction, hazard: true}
	default:
		return surface{friction: GrassFriction, bounce: grassBounce}
	}
}

// HoldingSlope returns the steepest slope of a surface, as rise over run, on which a ball stays at rest. It
// reports false for one that takes the ball out of play, or elsewhere.
func HoldingSlope(kind hole.Surface) (slope float64, stays bool) {
	s := surfaceOf(kind)
	return s.friction / Gravity, !s.hazard && kind != hole.Transporter
}

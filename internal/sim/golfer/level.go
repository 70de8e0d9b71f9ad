package golfer

import (
	"math"

	"github.com/puttscape/puttscape/internal/sim/route"
)

// A Level is how good a golfer is.
type Level int

// The levels, from worst to best.
const (
	Beginner Level = iota
	Advanced
	Expert
	// Levels is how many there are.
	Levels
)

// String returns "beginner", "advanced" or "expert".
func (l Level) String() string { return [Levels]string{"beginner", "advanced", "expert"}[l] }

const degree = math.Pi / 180

// A skill is how well a level plans and how true it strikes.
type skill struct {
	aimError    float64 // radians, one standard deviation
	speedError  float64 // a share of the speed, one standard deviation
	timeError   float64 // s, one standard deviation
	weights     route.Weights
	fan         float64 // radians to each side of the route in which it looks for bank shots
	tries       int     // shots tried in that fan
	candidates  int     // how many of the best shots it works on
	refinements int     // adjustments tried on each
	teeShots    int     // how many different shots it has from the tee
	teeEffort   int     // multiplies the shots tried for each
	careful     bool    // it allows for its own errors
}

func (l Level) skill() skill {
	// A transporter's weight is what makes a level shy of it. All will take one if they must.
	switch l {
	case Beginner:
		return skill{
			aimError: 5 * degree, speedError: 0.14, timeError: 0.3, fan: 12 * degree, tries: 10, candidates: 1, refinements: 4,
			teeShots: 12, teeEffort: 1,
			weights: route.Weights{Length: 0.14, Turn: 0.1, Climb: 0.3, Transporter: 20, Pipe: 0.3, Leap: 0.4, Blocked: 0.3},
		}
	case Advanced:
		return skill{
			aimError: 2.5 * degree, speedError: 0.07, timeError: 0.14, fan: 35 * degree, tries: 32, candidates: 3, refinements: 6, careful: true,
			teeShots: 6, teeEffort: 2,
			weights: route.Weights{Length: 0.14, Turn: 0.25, Climb: 0.5, Hazard: 0.1, Transporter: 1, Pipe: 0.2, Leap: 0.25, Blocked: 0.2},
		}
	default:
		return skill{
			aimError: 1 * degree, speedError: 0.03, timeError: 0.05, fan: math.Pi, tries: 150, candidates: 6, refinements: 12, careful: true,
			teeShots: 2, teeEffort: 4,
			weights: route.Weights{Length: 0.12, Turn: 0.25, Climb: 0.5, Hazard: 0.05, Transporter: 0.1, Pipe: 0.1, Leap: 0.1, Blocked: 0.1},
		}
	}
}

// Package access holds the figures of the 2010 ADA Standards for Accessible Design, and measures a [Floor]
// against them: where a wheelchair can get to, its space at the start of play, and the places where a ball
// can rest that are out of a club's reach. It serves a hole alone, which is drawn against it, and the audit.
//
// Lengths are in metres and slopes are rise over run.
package access

import (
	"fmt"

	"github.com/puttscape/puttscape/geom"
)

// The route (302 to 305, 307 and 403).
const (
	ChairWidth  = 0.76 // of the clear floor space of one wheelchair
	ChairLength = 1.22

	RouteWidth   = 0.915
	RunningSlope = 1.0 / 20 // anything steeper is a ramp
	CrossSlope   = 1.0 / 48
	LevelSlope   = 1.0 / 48 // of a landing or a clear space, in any direction
	LevelChange  = 0.013    // the tallest step, which must be bevelled
	Headroom     = 2.03
)

// Ramps (405 and 505.10.1).
const (
	RampSlope         = 1.0 / 12
	RampRise          = 0.76  // the most between landings
	Landing           = 1.525 // long, and as wide where the ramp turns
	HandrailRise      = 0.15  // a run that rises more has handrails
	HandrailExtension = 0.305
)

// Miniature golf (1007).
const (
	KerbHeight = 0.025 // at most
	KerbWidth  = 0.815 // at least

	GreenSlope = 1.0 / 4 // a route on a green may be so steep
	GreenRise  = 0.1     // for such a rise

	StartWidth  = 1.22 // of the level space at the start of play
	StartLength = 1.525
	SpaceWidth  = 0.915 // of a space from which a ball is played
	SpaceLength = 1.22
	ClubReach   = 0.915 // from that space to the ball
)

// A Clause is the number of a clause of the standard.
type Clause string

// The clauses that are checked.
const (
	ShareClause      Clause = "239.2"    // half the holes
	OrderClause      Clause = "239.3"    // in a row, and with a way out
	SurfaceClause    Clause = "302.1"    // firm, and not slippery
	StepClause       Clause = "303"      // changes in level
	SlopeClause      Clause = "403.3"    // running and cross slope
	WidthClause      Clause = "403.5"    // clear width, at turns too
	RampSlopeClause  Clause = "405.2"    // of a run
	RampRiseClause   Clause = "405.6"    // of a run
	LandingClause    Clause = "405.7"    // at each end of a run
	HandrailClause   Clause = "405.8"    // beside a run
	ExtensionClause  Clause = "505.10.1" // of handrails
	GreenRouteClause Clause = "1007.2"   // kerbs, and slopes on a green
	StartClause      Clause = "1007.3.1" // the start of play
	ReachClause      Clause = "1007.3.2" // a club's reach
)

// A Fault is a breach of a clause at a place. Its message leaves the place to whoever knows the designer's frame.
type Fault struct {
	Clause Clause
	At     geom.Vec2
	Cause  error
}

func (f Fault) Error() string { return fmt.Sprintf("%v (ADA %s)", f.Cause, f.Clause) }

// Unwrap returns the cause, whose lengths can be worded in any unit.
func (f Fault) Unwrap() error { return f.Cause }

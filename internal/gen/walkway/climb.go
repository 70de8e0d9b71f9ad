package walkway

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A Climb is a way to gain or lose a height: some even risers, and a slope for the rest.
type Climb struct {
	Risers int
	Riser  float64 // m, negative going down
	Sloped float64 // m gained on paths or ramps
	Rests  int     // landings that break up the ramp
	Cost   float64 // how unwelcome it is; a gentle path costs next to nothing
}

// apronRise is the rise in metres that the aprons take up between them, too little to notice.
const apronRise = 0.011

// What a climb costs.
const (
	slopePrice   = 6.0 // times the gradient
	rampPrice    = 0.7
	flightPrice  = 3.0
	riserPrice   = 0.25
	oneStepPrice = 3.0 // people trip on a lone step
	counterPrice = 1.0 // for a slope that goes against the stairs
)

// The design slopes stay just under the limits, so that rounding a saved course keeps it within them.
const (
	steepestPath = dimension.PathSlope * 0.97
	steepestRamp = dimension.RampSlope * 0.97
	lowestRiser  = dimension.MinRiser
	highestRiser = dimension.MaxRiser
)

func flights(risers int) int { return (risers + dimension.FlightRisers - 1) / dimension.FlightRisers }

// stairsLength is the length in plan of a number of risers, with the landings between their flights.
func stairsLength(risers int) float64 {
	return float64(risers)*dimension.Tread + float64(max(flights(risers)-1, 0))*dimension.StairLanding
}

func rests(rise float64) int { return max(int(math.Ceil(rise/dimension.RampRise))-1, 0) }

func rampLength(rise float64) float64 {
	return rise/steepestRamp + float64(rests(rise))*dimension.RampLanding
}

// leftOver is what remains of a rise when a number of risers take as much of it as they can.
func leftOver(rise float64, risers int) float64 {
	return rise - min(max(rise, float64(risers)*lowestRiser), float64(risers)*highestRiser)
}

// Need is the least straight length in which a walkway can climb or fall by a rise.
func Need(rise float64, stepFree bool) float64 {
	rise = math.Abs(rise)
	if rise < apronRise/4 {
		return 0
	}
	need := rampLength(rise)
	if !stepFree {
		most := int(rise/highestRiser) + 1
		for risers := max(most-1, 1); risers <= most; risers++ {
			need = min(need, stairsLength(risers)+math.Abs(leftOver(rise, risers))/steepestRamp)
		}
	}
	return need
}

// Reach bounds the rise that the room allows.
func (r Room) Reach(stepFree bool) float64 {
	if r.schemes != nil {
		return slices.Max(lists.Map(r.schemes, func(s scheme) float64 { return s.reach() }))
	}
	reach := r.Slope*steepestRamp + apronRise
	if !stepFree {
		reach += r.Stairs / dimension.Tread * highestRiser
	}
	return reach
}

// Climb finds the best way to make a rise in the room, if there is any.
func (r Room) Climb(rise float64, stepFree bool) (best Climb, ok bool) {
	if r.schemes != nil {
		if s := schemeFor(r.schemes, rise); s != nil {
			return Climb{Sloped: rise, Cost: s.cost(rise)}, true
		}
		return best, false
	}
	size := math.Abs(rise)
	fewest := max(1, int((size-r.Slope*steepestRamp-apronRise)/highestRiser))
	best, ok = r.climbBy(size, 0)
	for risers := fewest; !stepFree && risers <= int(size/lowestRiser)+1 && stairsLength(risers) <= r.Stairs; risers++ {
		if c, fits := r.climbBy(size, risers); fits && (!ok || c.Cost < best.Cost) {
			best, ok = c, true
		}
	}
	if rise < 0 {
		best.Riser, best.Sloped = -best.Riser, -best.Sloped
	}
	return best, ok
}

func (r Room) climbBy(rise float64, risers int) (Climb, bool) {
	c := Climb{Risers: risers, Sloped: leftOver(rise, risers)}
	if risers > 0 {
		c.Riser = (rise - c.Sloped) / float64(risers)
		c.Cost = flightPrice*float64(flights(risers)) + riserPrice*float64(risers)
	}
	if risers == 1 {
		c.Cost += oneStepPrice
	}
	sloped := max(math.Abs(c.Sloped)-apronRise, 0)
	if c.Sloped = math.Copysign(sloped, c.Sloped); sloped == 0 {
		return c, true
	}
	if c.Sloped < 0 {
		c.Cost += counterPrice
	}
	length := r.Slope - stairsLength(risers)
	if sloped > length*steepestPath {
		c.Rests = rests(sloped)
		c.Cost += rampPrice
		if length -= float64(c.Rests) * dimension.RampLanding; sloped > length*steepestRamp {
			return c, false
		}
	}
	c.Cost += slopePrice * sloped / length
	return c, true
}

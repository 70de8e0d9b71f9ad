package bill

import (
	"math"

	"github.com/puttscape/puttscape/internal/geo/frame"
)

// RateIn converts the rate of an item from one unit of length to another, so that the item costs the same.
func RateIn(name string, rate float64, from, to frame.Unit) float64 {
	const steps = 1e6 // to a unit of money
	for _, e := range catalogue {
		if e.name == name {
			was, _ := e.measure.in(from, 1)
			now, _ := e.measure.in(to, 1)
			return math.Round(rate*was/now*steps) / steps
		}
	}
	return rate // all else is counted
}

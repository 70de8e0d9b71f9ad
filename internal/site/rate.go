package site

import (
	"maps"
	"slices"
)

// MaxRate is the limit of a rate, in any currency. It keeps a cost finite.
const MaxRate = 1e12

func (m *checker) rates(rates map[string]float64) {
	for _, name := range slices.Sorted(maps.Keys(rates)) {
		m.need(numberIn(rates[name], 0, MaxRate), "rates", "must be from 0 to %g, and that of %.60q is not", MaxRate, name)
	}
}

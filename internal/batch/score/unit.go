package score

import (
	"slices"

	"github.com/puttscape/puttscape/internal/geo/frame"
)

// Unit returns the designer's unit. The facts themselves are in metres.
func (f Facts) Unit() frame.Unit {
	unit, _ := frame.ParseUnit(f.Units)
	return unit
}

// MeasuresIn is Measures with the lengths, areas and volumes in a unit.
func MeasuresIn(u frame.Unit) []Measure {
	all := Measures()
	for i, m := range all {
		symbol, scale := rescaled(m.Unit, u)
		all[i].Unit, all[i].Of = symbol, func(f Facts) float64 { return scale * m.Of(f) }
	}
	return all
}

// PartsIn is MeasuresIn for the parts. Points are to be reckoned by Parts, so that no rounding depends on the unit.
func PartsIn(u frame.Unit) []Part {
	all := Parts()
	for i, p := range all {
		symbol, scale := rescaled(p.Unit, u)
		all[i].Unit, all[i].Best, all[i].Worst = symbol, hundredths(scale*p.Best), hundredths(scale*p.Worst)
		all[i].Of = func(f Facts) float64 { return scale * p.Of(f) }
	}
	return all
}

// rescaled returns what a symbol such as "m²" becomes in a unit, and how many of that make one.
func rescaled(symbol string, u frame.Unit) (string, float64) {
	metric := []string{"m", "m²", "m³"}
	power := slices.Index(metric, symbol) + 1
	if power == 0 {
		return symbol, 1
	}
	scale := 1.0
	for range power {
		scale = u.FromMetres(scale)
	}
	return u.Symbol() + symbol[1:], scale
}

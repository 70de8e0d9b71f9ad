package frame

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// A Unit is a unit of length. The zero value is the metre.
type Unit int

// The units.
const (
	Metre Unit = iota
	Foot
	SurveyFoot // of the United States
)

var metresIn = [...]float64{Metre: 1, Foot: 0.3048, SurveyFoot: 1200.0 / 3937}

// UnitNames lists the units as recipes and course.json spell them, in order.
func UnitNames() []string { return []string{Metre: "m", Foot: "ft", SurveyFoot: "us-ft"} }

// ParseUnit returns the unit with one of the UnitNames. No name means metres, as does an unknown one.
func ParseUnit(name string) (u Unit, known bool) {
	i := slices.Index(UnitNames(), cmp.Or(name, "m"))
	return Unit(max(i, 0)), i >= 0
}

// Key is the unit's name in a saved file, which leaves out the metre.
func (u Unit) Key() string {
	if u == Metre {
		return ""
	}
	return UnitNames()[u]
}

// stepsPerMetre is how finely a recipe's lengths are kept when they change their unit.
const stepsPerMetre = 1e6

// Convert returns a length that the designer typed in this unit as they would type it in another: with the fewest
// decimals that mean the same to a micrometre. So 100 ft is 30.48 m to the last bit, and comes back as 100.
func (u Unit) Convert(length float64, to Unit) float64 {
	const vast = 1e9 // past this a float64 has no micrometres
	steps := func(metres float64) float64 { return math.Round(metres * stepsPerMetre) }
	metres := u.ToMetres(length)
	if !(math.Abs(metres) < vast) {
		return to.FromMetres(metres)
	}
	exact := to.FromMetres(steps(metres) / stepsPerMetre)
	for scale := 1.0; scale <= stepsPerMetre; scale *= 10 {
		if short := math.Round(exact*scale) / scale; steps(to.ToMetres(short)) == steps(metres) {
			return short + 0
		}
	}
	return exact
}

// ToMetres converts a length in this unit.
func (u Unit) ToMetres(length float64) float64 { return length * metresIn[u] }

// FromMetres converts a length to this unit.
func (u Unit) FromMetres(metres float64) float64 { return metres / metresIn[u] }

// Symbol is how the unit is written after a number.
func (u Unit) Symbol() string {
	if u == Metre {
		return "m"
	}
	return "ft"
}

// Plural is the unit's name in a sentence.
func (u Unit) Plural() string {
	return [...]string{Metre: "metres", Foot: "feet", SurveyFoot: "US survey feet"}[u]
}

// Length writes some metres in this unit, to a number of decimals. With -1 it takes as many as it needs.
func (u Unit) Length(metres float64, decimals int) string {
	return strconv.FormatFloat(u.FromMetres(metres), 'f', decimals, 64) + " " + u.Symbol()
}

// Area is Length for square metres.
func (u Unit) Area(squareMetres float64, decimals int) string {
	return u.Length(u.FromMetres(squareMetres), decimals) + "²"
}

// Volume is Length for cubic metres. Where lengths are in feet, earth is measured in cubic yards.
func (u Unit) Volume(cubicMetres float64, decimals int) string {
	const feetInYard = 3
	if u == Metre {
		return u.Length(cubicMetres, decimals) + "³"
	}
	yard := u.ToMetres(feetInYard)
	return strconv.FormatFloat(cubicMetres/(yard*yard*yard), 'f', decimals, 64) + " yd³"
}

package frame

import "strconv"

// A Unit is a unit of length. The zero value is the metre.
type Unit int

// The units.
const (
	Metre Unit = iota
	Foot
	SurveyFoot // of the United States
)

var metresIn = [...]float64{Metre: 1, Foot: 0.3048, SurveyFoot: 1200.0 / 3937}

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

// Volume is Length for cubic metres.
func (u Unit) Volume(cubicMetres float64, decimals int) string {
	return u.Length(u.FromMetres(u.FromMetres(cubicMetres)), decimals) + "³"
}

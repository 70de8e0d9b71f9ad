package vector

import (
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/geo/frame"
)

// A Unit is the unit of a drawing.
type Unit struct {
	Key, Plural string
	Metres      float64
	insUnits    int // its number in a DXF's $INSUNITS
}

var units = []Unit{
	{"m", "metres", 1, 6}, {"mm", "millimetres", 0.001, 4}, {"cm", "centimetres", 0.01, 5}, {"dm", "decimetres", 0.1, 14}, {"km", "kilometres", 1000, 7},
	{"in", "inches", 0.0254, 1}, {"ft", "feet", frame.Foot.ToMetres(1), 2}, {"us-ft", "US survey feet", frame.SurveyFoot.ToMetres(1), 21},
	{"yd", "yards", 0.9144, 10},
}

// UnitKeys lists the short names of the units.
func UnitKeys() (keys []string) {
	for _, u := range units {
		keys = append(keys, u.Key)
	}
	return keys
}

// ParseUnit returns the unit with one of the UnitKeys, or the zero Unit.
func ParseUnit(key string) Unit {
	return findUnit(func(u Unit) bool { return strings.EqualFold(u.Key, key) })
}

// UnitOf returns a designer's unit as a drawing's.
func UnitOf(u frame.Unit) Unit { return ParseUnit(frame.UnitNames()[u]) }

func findUnit(is func(Unit) bool) Unit {
	if i := slices.IndexFunc(units, is); i >= 0 {
		return units[i]
	}
	return Unit{}
}

package frame

import (
	"fmt"
	"math"
	"strconv"

	"github.com/puttscape/puttscape/internal/base/inputerr"
)

// A message gives its lengths as arguments of the types here, all in metres. Package fmt prints them in metres, and
// [Unit.Sprintf] in any unit, so only the few places that hand a message to the designer need know theirs.
//
// The verb's precision is kept, and the unit's symbol follows the number unless the verb has the flag #:
//
//	Foot.Sprintf("must be from %#g to %g, not %#g", AtLeast(1.5), AtMost(30), Length(1.2192))
//
// gives "must be from 4.93 to 98.4 ft, not 4".
type (
	// A Length is a distance, a coordinate or a level.
	Length float64
	// AtLeast is a lower limit. In feet it is rounded up, so that the number which is quoted will do.
	AtLeast float64
	// AtMost is an upper limit, which is rounded down.
	AtMost float64
	// An Area is in m².
	Area float64
	// A Volume is in m³.
	Volume float64
	// UnitName prints as the unit's name, such as "metres".
	UnitName struct{}
)

// A measure is an argument that is worded by the unit.
type measure interface{ in(Unit) any }

func (x Length) in(u Unit) any  { return quantity{u, u.FromMetres(float64(x)), "", math.Round} }
func (x AtLeast) in(u Unit) any { return quantity{u, u.FromMetres(float64(x)), "", math.Ceil} }
func (x AtMost) in(u Unit) any  { return quantity{u, u.FromMetres(float64(x)), "", math.Floor} }
func (UnitName) in(u Unit) any  { return u.Plural() }

func (x Area) in(u Unit) any {
	return quantity{u, u.FromMetres(u.FromMetres(float64(x))), "²", math.Round}
}

func (x Volume) in(u Unit) any {
	return quantity{u, u.FromMetres(u.FromMetres(u.FromMetres(float64(x)))), "³", math.Round}
}

// Format prints it in metres.
func (x Length) Format(s fmt.State, verb rune) { printInMetres(s, verb, x) }

// Format prints it in metres.
func (x AtLeast) Format(s fmt.State, verb rune) { printInMetres(s, verb, x) }

// Format prints it in metres.
func (x AtMost) Format(s fmt.State, verb rune) { printInMetres(s, verb, x) }

// Format prints it in m².
func (x Area) Format(s fmt.State, verb rune) { printInMetres(s, verb, x) }

// Format prints it in m³.
func (x Volume) Format(s fmt.State, verb rune) { printInMetres(s, verb, x) }

func (UnitName) String() string { return Metre.Plural() }

func printInMetres(s fmt.State, verb rune, m measure) {
	fmt.Fprintf(s, fmt.FormatString(s, verb), m.in(Metre))
}

// A quantity is a measure in some unit.
type quantity struct {
	unit  Unit
	value float64
	power string
	round func(float64) float64
}

func (q quantity) Format(s fmt.State, verb rune) {
	precision, given := s.Precision()
	switch {
	case verb == 'f' && given:
		fmt.Fprint(s, strconv.FormatFloat(q.value, 'f', precision, 64))
	case q.unit != Metre:
		fmt.Fprint(s, plain(q.tidy()))
	case given:
		fmt.Fprint(s, strconv.FormatFloat(q.value, 'g', precision, 64))
	default:
		fmt.Fprint(s, plain(q.value))
	}
	if !s.Flag('#') {
		fmt.Fprint(s, " ", q.unit.Symbol(), q.power)
	}
}

// tidy returns a number of feet as the designer typed it. One that began as metres gets three figures, or all its whole feet.
func (q quantity) tidy() float64 {
	const typedSteps, figures = 100, 3 // to a foot; a count
	typed := math.Round(q.value*typedSteps) / typedSteps
	if math.IsInf(typed, 0) || math.IsNaN(typed) {
		return q.value
	} else if q.unit.Convert(typed, Metre) == q.unit.Convert(q.value, Metre) {
		return typed + 0
	}
	scale := 1.0
	for math.Abs(q.value)*scale < math.Pow10(figures-1) {
		scale *= 10
	}
	return q.round(q.value*scale) / scale
}

// plain writes a number with no exponent, unless it is absurd.
func plain(x float64) string {
	if size := math.Abs(x); size >= 1e12 || size < 1e-6 {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// Sprintf is fmt.Sprintf with the measures in this unit, including those in any error from [Errorf].
func (u Unit) Sprintf(format string, args ...any) string {
	return fmt.Sprintf(format, u.worded(args)...)
}

// Errorf is [Unit.Sprintf] for an error.
func (u Unit) Errorf(format string, args ...any) error {
	return fmt.Errorf(format, u.worded(args)...)
}

func (u Unit) worded(args []any) []any {
	all := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case measure:
			all[i] = arg.in(u)
		case error:
			all[i] = u.Reword(arg)
		default:
			all[i] = arg
		}
	}
	return all
}

// Errorf is fmt.Errorf for code that doesn't know the designer's unit. The error reads in metres until [Unit.Reword] is given it.
func Errorf(format string, args ...any) error {
	return &measured{fmt.Errorf(format, args...), format, args}
}

type measured struct {
	error
	format string
	args   []any
}

func (e *measured) Unwrap() error { return e.error }

func (e *measured) In(u Unit) string { return u.Errorf(e.format, e.args...).Error() }

// A measuredError can word itself in any unit.
type measuredError interface {
	error
	In(Unit) string
}

// Reword returns an error in which each that it wraps from [Errorf], or that has the method In(Unit) string, reads in
// this unit. No other words change.
func (u Unit) Reword(err error) error {
	if u == Metre {
		return err
	}
	return inputerr.Replace(err, func(e measuredError) string { return e.In(u) })
}

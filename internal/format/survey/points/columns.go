package points

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/geo/frame"
)

// An order has the columns of the easting, the northing and the level, from 0.
type order [3]int

var axisNames = [3]string{"easting", "northing", "level"}

// pick returns a row's easting, northing and level, and how many of them are numbers.
func (o order) pick(fields []string) (xyz [3]string, numbers int) {
	for axis, column := range o {
		if column < len(fields) {
			xyz[axis] = fields[column]
		}
	}
	return xyz, numbersIn(xyz[:])
}

// explain says which of a row's fields is no number.
func (o order) explain(xyz [3]string) error {
	axis := slices.IndexFunc(xyz[:], func(field string) bool { return !isNumber(field) })
	if xyz[axis] == "" {
		return fmt.Errorf("the %s, in column %d, is missing", axisNames[axis], o[axis]+1)
	}
	return fmt.Errorf("the %s, in column %d, is %.40q, which is not a number", axisNames[axis], o[axis]+1, xyz[axis])
}

// letters spells the order of a table with some number of columns.
func (o order) letters(width int) string {
	if o == (order{0, 1, 2}) && width == 3 {
		return "XYZ"
	}
	first, last := slices.Min(o[:]), slices.Max(o[:])
	letters := []byte(strings.Repeat("-", last+1))
	if first > 0 {
		letters[0] = 'P'
	}
	letters[o[0]], letters[o[1]], letters[o[2]] = 'E', 'N', 'Z'
	if width > last+1 {
		letters = append(letters, 'D')
	}
	return string(letters)
}

// CheckColumns returns what is wrong with some letters for columns, if anything.
func CheckColumns(letters string) error {
	_, err := parseColumns(letters)
	return err
}

func parseColumns(letters string) (o order, err error) {
	const guide = "give a letter for each column, as in \"PNEZD\": E or X for the easting, N or Y for the northing, Z for the level, and P, D or - for any other"
	var counts [3]int
	for column, letter := range []rune(strings.NewReplacer(",", "", " ", "", ";", "").Replace(strings.ToUpper(letters))) {
		if axis := slices.IndexFunc([]string{"EX", "NY", "ZH"}, func(s string) bool { return strings.ContainsRune(s, letter) }); axis >= 0 {
			o[axis] = column
			counts[axis]++
		} else if !strings.ContainsRune("PD-", letter) {
			return o, fmt.Errorf("%.40q has the letter %q; %s", letters, letter, guide)
		}
	}
	if axis := slices.IndexFunc(counts[:], func(n int) bool { return n != 1 }); axis >= 0 {
		return o, fmt.Errorf("%.40q must have the %s once; %s", letters, axisNames[axis], guide)
	}
	return o, nil
}

// An OrderError is about a file whose columns could be read in more than one way.
type OrderError struct {
	Choices [2]string // the likeliest, with the northing first and with the easting first
	Example string    // one of its rows
}

func (e *OrderError) Error() string {
	return fmt.Sprintf("no header says what the columns of %.80q are: give columns = %q if the northing comes first, or %q if the easting does",
		e.Example, e.Choices[0], e.Choices[1])
}

// chooseColumns takes the letters that are given, or else the header, or else the one order that is usual.
func (s *Survey) chooseColumns(t *table, letters string) (o order, err error) {
	headed, named := orderOfHeader(t.header)
	if named = named && t.numeric(headed[0]) && t.numeric(headed[1]) && t.numeric(headed[2]); named {
		s.planUnit, s.levelUnit = unitOfHeading(t.header[headed[0]]), unitOfHeading(t.header[headed[2]])
	}
	switch {
	case letters != "":
		if o, err = parseColumns(letters); err == nil && named && o != headed {
			s.Warnings = append(s.Warnings, fmt.Sprintf("line %d: the header says %s, but the columns are read as %s, as was asked", t.headerLine, headed.letters(t.width), o.letters(t.width)))
		}
	case slices.ContainsFunc(t.header, isDegreesHeading) && !named:
		err = errDegrees
	case named:
		o = headed
	default:
		o, err = t.usualOrder()
	}
	s.Columns = o.letters(t.width)
	return o, err
}

// usualOrder reads three bare numbers as XYZ. Surveyors' other forms come with either coordinate first.
func (t *table) usualOrder() (order, error) {
	var numeric []int
	for column := range t.width {
		if t.numeric(column) {
			numeric = append(numeric, column)
		}
	}
	numbered := len(numeric) > 0 && t.countsUp(numeric[0])
	if t.width == 3 && !numbered && t.header == nil {
		return order{0, 1, 2}, nil
	}
	if len(numeric) > 3 && (numbered || t.whole(numeric[0])) {
		numeric = numeric[1:]
	}
	if len(numeric) < 3 {
		numeric = []int{0, 1, 2}
	}
	a, b, z := numeric[0], numeric[1], numeric[2]
	example := strings.Join(t.sample[len(t.sample)/2], string(t.separator))
	return order{}, &OrderError{[2]string{order{b, a, z}.letters(t.width), order{a, b, z}.letters(t.width)}, example}
}

// countsUp reports whether a column goes up by one on each row, as the numbers of points do, and the next is no row of a grid.
func (t *table) countsUp(column int) bool {
	value := func(fields []string, column int) float64 {
		n, _ := parseNumber(fields[min(column, len(fields)-1)])
		return n.value
	}
	for i, fields := range t.sample[1:] {
		if before := t.sample[i]; value(fields, column) != value(before, column)+1 {
			return false
		}
	}
	return value(t.sample[0], column+1) != value(t.sample[len(t.sample)/2], column+1)
}

// whole reports whether a column has no fractions.
func (t *table) whole(column int) bool {
	return !slices.ContainsFunc(t.sample, func(fields []string) bool { return column < len(fields) && strings.ContainsAny(fields[column], ".,") })
}

// headings has the names of each axis. A file may have two for one axis, such as a level and the height of
// a tree, so the surer come first.
var headings = [3][]string{
	{"easting", "eastings", "east", "rechtswert", "rechts", "ostwert", "ost", "este", "est", "x", "e"},
	{"northing", "northings", "north", "hochwert", "hoch", "nordwert", "nord", "norte", "y", "n"},
	{"z", "elevation", "elev", "level", "rl", "altitude", "alt", "el", "cota", "quota", "height", "höhe", "hoehe", "hoogte", "h"},
}

var (
	word    = regexp.MustCompile(`\pL+`)
	fillers = []string{"coord", "coordinate", "point", "pos", "position", "grid", "local", "utm", "ground", "reduced", "ortho", "orthometric", "in", "us", "survey", "intl", "aod"}
	metric  = []string{"m", "metres", "meters", "metre", "meter"}
	feet    = []string{"ft", "feet", "foot", "ift", "usft", "ftus", "sft"}
)

func wordsOf(heading string) []string { return word.FindAllString(strings.ToLower(heading), -1) }

// nameOf returns a heading without its unit, or words such as "coordinate".
func nameOf(heading string) string {
	heading, _, _ = strings.Cut(strings.ReplaceAll(heading, "[", "("), "(")
	return strings.Join(slices.DeleteFunc(wordsOf(heading), func(w string) bool {
		return slices.Contains(fillers, w) || slices.Contains(metric, w) || slices.Contains(feet, w)
	}), " ")
}

func isDegreesHeading(heading string) bool {
	return slices.Contains([]string{"lat", "latitude"}, nameOf(heading))
}

// namesPlace reports whether some fields are a header, which names a coordinate both ways.
func namesPlace(fields []string) bool {
	o, _ := orderOfHeader(fields)
	return numbersIn(fields) == 0 && (o[0] >= 0 && o[1] >= 0 || slices.ContainsFunc(fields, isDegreesHeading))
}

// orderOfHeader returns -1 for each axis that a header doesn't name.
func orderOfHeader(header []string) (o order, complete bool) {
	for axis, names := range headings {
		o[axis] = -1
		for i := 0; i < len(names) && o[axis] < 0; i++ {
			o[axis] = slices.IndexFunc(header, func(heading string) bool { return nameOf(heading) == names[i] })
		}
	}
	return o, !slices.Contains(o[:], -1)
}

// A statedUnit is the unit in a heading, such as "Elevation (ft)".
type statedUnit struct {
	unit   frame.Unit
	stated bool
}

func unitOfHeading(heading string) statedUnit {
	has := func(names ...string) bool {
		return slices.ContainsFunc(wordsOf(heading), func(w string) bool { return slices.Contains(names, w) })
	}
	switch {
	case has("usft", "ftus", "sft") || has(feet...) && has("us"):
		return statedUnit{frame.SurveyFoot, true}
	case has(feet...):
		return statedUnit{frame.Foot, true}
	}
	return statedUnit{frame.Metre, has(metric...)}
}

func (s statedUnit) String() string {
	if !s.stated {
		return ""
	}
	return s.unit.Plural()
}

// or returns the unit, or the designer's if none is stated. Plain feet are whichever feet they use.
func (s statedUnit) or(designers frame.Unit) frame.Unit {
	if !s.stated || s.unit == frame.Foot && designers == frame.SurveyFoot {
		return designers
	}
	return s.unit
}

package points

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A number is a field's value, and what it shows of the file's decimal mark.
type number struct {
	value float64
	mark  byte // '.' or ',', or 0 if it shows none
	// open is set if the mark might divide thousands, as in 1,234. The value takes it for the decimal mark.
	open bool
}

var (
	grouped   = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:(?:,\d{3})+(\.\d*)?|(?:\.\d{3})+(,\d*)?|(?: \d{3})+([.,]\d*)?)$`)
	typeset   = strings.NewReplacer("−", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "'", " ", "’", " ")
	ungrouped = strings.NewReplacer(",", "", ".", "", " ", "")
)

// parseNumber reads a number with either decimal mark, and with its thousands divided or not.
func parseNumber(field string) (n number, ok bool) {
	if strings.Trim(field, "0123456789+-.,eE") != "" {
		if field = typeset.Replace(field); strings.Trim(field, "0123456789+-., ") != "" {
			return n, false
		}
	}
	if value, err := strconv.ParseFloat(strings.Replace(field, ",", ".", 1), 64); err == nil {
		if at := strings.IndexAny(field, ".,"); at >= 0 {
			whole := strings.TrimLeft(field[:at], "+-")
			n.mark, n.open = field[at], len(field)-at == 4 && len(whole) >= 1 && len(whole) <= 3 && whole[0] != '0' && !strings.ContainsAny(field, "eE")
		}
		n.value = value
		return n, true
	}
	match := grouped.FindStringSubmatch(field)
	if match == nil {
		return n, false
	}
	fraction := cmp.Or(match[1:]...)
	digits := ungrouped.Replace(strings.TrimSuffix(field, fraction))
	switch {
	case fraction != "":
		n.mark, digits = fraction[0], digits+"."+fraction[1:]
	case strings.Contains(field, ","):
		n.mark = '.'
	case strings.Contains(field, "."):
		n.mark = ','
	}
	value, err := strconv.ParseFloat(digits, 64)
	n.value = value
	return n, err == nil
}

func isNumber(field string) bool {
	_, ok := parseNumber(field)
	return ok
}

func numbersIn(fields []string) (count int) {
	for _, field := range fields {
		if isNumber(field) {
			count++
		}
	}
	return count
}

// isMissing reports whether a field is one of the ways to say that there is no value.
func isMissing(field string) bool {
	return slices.Contains([]string{"", "-", "--", "?", "na", "n/a", "#n/a", "nan", "null", "<null>", "none"}, strings.ToLower(field))
}

// A reading reads the three numbers of each point in turn, and at the end settles those such as 1,234 by the rest.
type reading struct {
	count      int
	dot, comma markUse
}

// A markUse is what the numbers show of a mark.
type markUse struct {
	decimal   bool  // whether it is the decimal mark of some number, beyond doubt
	thousands bool  // whether it divides thousands, beyond doubt
	open      []int // the numbers in which it might do either, by their count
	example   string
	line      int // of the example
}

func (r *reading) value(field string, line int) float64 {
	n, _ := parseNumber(field)
	use, other, otherMark := &r.dot, &r.comma, ","
	if n.mark == ',' {
		use, other, otherMark = other, use, "."
	}
	if n.open {
		if use.open = append(use.open, r.count); use.example == "" {
			use.example, use.line = field, line
		}
	} else if n.mark != 0 {
		use.decimal, other.thousands = true, other.thousands || strings.Contains(field, otherMark)
	}
	r.count++
	return n.value
}

// settle multiplies up the numbers whose mark turns out to divide thousands, and refuses those that stay in doubt.
func (r *reading) settle(points []Point) error {
	// Where nothing says otherwise a dot is a decimal mark. So is a comma in a level, which is seldom in whole thousands.
	if !r.dot.decimal && !r.comma.decimal {
		r.dot.decimal = r.dot.open != nil
		r.comma.decimal = r.dot.open == nil && slices.ContainsFunc(r.comma.open, func(k int) bool { return k%3 == 2 })
	}
	for _, use := range []markUse{r.dot, r.comma} {
		switch {
		case use.open == nil || use.decimal && !use.thousands:
		case use.thousands && !use.decimal:
			for _, k := range use.open {
				p := &points[k/3]
				value := [...]*float64{&p.X, &p.Y, &p.Z}[k%3]
				*value = math.Round(*value * 1000)
			}
		default:
			return fmt.Errorf("line %d: %q could have decimals or thousands; save the numbers with one decimal mark, and their thousands undivided", use.line, use.example)
		}
	}
	return nil
}

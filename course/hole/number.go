package hole

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/puttscape/puttscape/geom"
)

// A number is one value of a record.
type number struct {
	value float64
	at    place
}

// whole returns the number as an integer, if it is one.
func (n number) whole() (int, bool) { return int(n.value), n.value == math.Trunc(n.value) }

func vec3(n []number) geom.Vec3 { return geom.Vec3{X: n[0].value, Y: n[1].value, Z: n[2].value} }

// signs are what a number may start with. Word processors put dashes for minus signs.
const signs = "+-−–"

// looksNumeric reports whether a token is meant for a number, be it a good one or not.
func looksNumeric(text string) bool {
	text = strings.TrimLeft(text, signs+".,")
	if text != "" && '0' <= text[0] && text[0] <= '9' {
		return true
	}
	text = strings.TrimRight(text, ",;")
	return strings.EqualFold(text, "nan") || strings.EqualFold(text, "inf") || strings.EqualFold(text, "infinity")
}

// parseNumber reads a decimal number, with C's suffix for a float if it has one.
func parseNumber(text string) (float64, bool) {
	if r, size := utf8.DecodeRuneInString(text); r == '−' || r == '–' {
		text = "-" + text[size:]
	}
	text = strings.TrimSuffix(strings.TrimSuffix(text, "f"), "F")
	if strings.Trim(text, "0123456789+-.eE") != "" || strings.ContainsAny(text, "xX_") {
		return 0, false
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil
}

var (
	// thousands matches what is 1500 to one reader and 1.5 to another.
	thousands = regexp.MustCompile(`^[^0-9]?[1-9][0-9]{0,2},[0-9]{3}$`)
	// sureComma matches a number whose comma can't be a mark of thousands.
	sureComma = regexp.MustCompile(`(?m)^[^#"\n]*\s[+-]?(0,[0-9]+|[0-9]+,[0-9]{1,2})\s`)
)

// A numberList is the numbers of one record.
type numberList struct {
	numbers []number
	comma   token // the first that has a decimal comma
	bad     bool  // one of them has been reported
}

// add reads a token into the list: one number, or several with commas between them.
func (p *parser) add(list *numberList, t token) {
	text := strings.TrimRight(t.text, ",;")
	if strings.Count(text, ",") == 1 && !strings.Contains(text, ".") {
		if thousands.MatchString(text) && !p.usesCommas() {
			p.fail(t.at, 0, "the comma in %q may mark decimals or thousands; write a decimal point, or no mark", text)
			list.bad = true
		}
		if list.comma.text == "" {
			list.comma = t
		}
		text = strings.Replace(text, ",", ".", 1)
	}
	for part := range strings.SplitSeq(text, ",") {
		value, ok := parseNumber(part)
		switch {
		case !ok:
			p.fail(t.at, 0, "%.40q is not a number; write one such as 2 or -0.5", t.text)
			list.bad = true
		case math.Abs(value) > maxNumber:
			p.fail(t.at, 0, "%.40q is past the limit of %d for a number", t.text, maxNumber)
			list.bad = true
		}
		if len(list.numbers) <= maxRecordNumbers {
			list.numbers = append(list.numbers, number{value, t.at})
		}
	}
}

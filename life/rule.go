package life

import (
	"fmt"
	"math/bits"
	"regexp"
	"strings"
)

// Bit n of a set of counts stands for n live neighbours.
const (
	conwayBirth    = 1 << 3
	conwaySurvival = 1<<2 | 1<<3
	allCounts      = 1<<9 - 1
)

// A Rule says how many live neighbours bring an empty cell to life, and how many keep a cell alive.
// The zero Rule is Conway's, B3/S23.
type Rule struct {
	// Each set of counts is kept as its difference from Conway's, which makes his the zero value.
	birthChange, survivalChange uint16
}

func newRule(birth, survival uint16) Rule {
	return Rule{birth&allCounts ^ conwayBirth, survival&allCounts ^ conwaySurvival}
}

func (r Rule) birth() uint16    { return r.birthChange ^ conwayBirth }
func (r Rule) survival() uint16 { return r.survivalChange ^ conwaySurvival }

// Next reports whether a cell with 0 to 8 live neighbours is alive on the next turn.
func (r Rule) Next(alive bool, neighbours int) bool {
	if alive {
		return r.survival()>>uint(neighbours)&1 == 1
	}
	return r.birth()>>uint(neighbours)&1 == 1
}

// String returns the rule in the form B3/S23.
func (r Rule) String() string {
	digits := func(counts uint16) (s []byte) {
		for ; counts != 0; counts &= counts - 1 {
			s = append(s, byte('0'+bits.TrailingZeros16(counts)))
		}
		return s
	}
	return fmt.Sprintf("B%s/S%s", digits(r.birth()), digits(r.survival()))
}

// strobes reports whether endless empty space fills on one turn and empties on the next.
func (r Rule) strobes() bool { return r.Next(false, 0) && !r.Next(true, 8) }

// againstBackground returns the rule obeyed, on leaving a generation, by the cells of a plane that
// differ from its endless background. It is r itself unless r has B0.
func (r Rule) againstBackground(generation int) Rule {
	mirrored := func(counts uint16) uint16 { return bits.Reverse16(counts) >> 7 } // n becomes 8 - n
	switch {
	case !r.Next(false, 0):
		return r
	case !r.strobes(): // the background is always alive
		return newRule(^mirrored(r.survival()), ^mirrored(r.birth()))
	case generation%2 == 0: // it is about to fill
		return newRule(^r.birth(), ^r.survival())
	}
	return newRule(mirrored(r.survival()), mirrored(r.birth()))
}

var (
	birthFirst    = regexp.MustCompile(`^b([0-8]*)(?:[/_]?s|[/_]|$)([0-8]*)$`)
	survivalFirst = regexp.MustCompile(`^(?:s([0-8]*)(?:[/_]?b|[/_]|$)|([0-8]*)[/_]b?)([0-8]*)$`)
)

// ParseRule reads a rule spelled as B3/S23, b3s23, S23/B3 or 23/3, or by a well-known name such as
// Life or HighLife. Its error for a rule of another family names that family.
func ParseRule(text string) (Rule, error) {
	s := strings.ToLower(strings.Join(strings.Fields(text), ""))
	s = spellRuleName(s)
	counts := func(digits string) (set uint16) {
		for _, d := range digits {
			set |= 1 << (d - '0')
		}
		return set
	}
	if m := birthFirst.FindStringSubmatch(s); m != nil {
		return newRule(counts(m[1]), counts(m[2])), nil
	}
	if m := survivalFirst.FindStringSubmatch(s); m != nil {
		return newRule(counts(m[3]), counts(m[1]+m[2])), nil
	}
	return Rule{}, fmt.Errorf("the rule %s %s; only two-state birth and survival rules such as B3/S23 run",
		quote(strings.TrimSpace(text)), unsupportedRule(s))
}

func spellRuleName(s string) string {
	switch s {
	case "life", "conway", "conwayslife", "conway'slife":
		return "b3/s23"
	case "highlife":
		return "b36/s23"
	case "seeds":
		return "b2/s"
	case "maze":
		return "b3/s12345"
	case "day&night", "dayandnight", "daynight":
		return "b3678/s34678"
	}
	return s
}

var foreignRules = []struct {
	spelling *regexp.Regexp
	is       string
}{
	{regexp.MustCompile(`^$`), "is empty"},
	{regexp.MustCompile(`:`), "names a grid, which has no place here"},
	{regexp.MustCompile(`^[bs/_0-9]*9[bs/_0-9]*/[cg]?\d+$|^[bs]?\d*/[bs]?\d*/[cg]?\d+$|^g\d+b\d*s\d*$`), "is a multi-state Generations rule"},
	{regexp.MustCompile(`^[bs/_0-9]*9[bs/_0-9]*$`), "counts 9 neighbours, and a cell has 8"},
	{regexp.MustCompile(`^[bs/_0-9]+v$`), "uses the von Neumann neighbourhood"},
	{regexp.MustCompile(`^[bs/_0-9]+h$`), "uses a hexagonal neighbourhood"},
	{regexp.MustCompile(`^[bs]?[/_bs]*([0-8]-?[aceijknqrtwyz]*[/_bs]*)*[0-8]-?[aceijknqrtwyz][-/_0-9bsaceijknqrtwyz]*$`), "is non-totalistic"},
	{regexp.MustCompile(`^map[a-z0-9+/=]{6,}$`), "is a non-totalistic MAP rule"},
	{regexp.MustCompile(`^r\d+,`), "is a Larger than Life rule"},
	{regexp.MustCompile(`^w\d+$`), "is one of Wolfram's one-dimensional rules"},
	{regexp.MustCompile(`^(life(history|super)|wireworld)$`), "is multi-state"},
	{regexp.MustCompile(`^[0-9]+$`), "has no slash between survival and birth"},
}

// unsupportedRule says what is wrong with a rule, given in lower case.
func unsupportedRule(s string) string {
	for _, f := range foreignRules {
		if f.spelling.MatchString(s) {
			return f.is
		}
	}
	return "is unknown, or names a multi-state rule table"
}

// quote returns a user's text in quotes, cut short and safe to print.
func quote(text string) string {
	const longest = 60 // bytes
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return fmt.Sprintf("%q", text)
}

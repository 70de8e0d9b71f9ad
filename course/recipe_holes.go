package course

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/gen/holegen"
)

// A HolesRecipe says which holes are played. Each place in the running order takes what its slot asks
// for, or else the next hole of the files, or else a new hole.
type HolesRecipe struct {
	Files      []string     `toml:"files,omitempty" path:"file"` // hole files; "sample" is the sample course
	Count      int          `toml:"count,omitempty"`             // 18, or all those given
	Difficulty *float64     `toml:"difficulty,omitempty"`        // of new holes, from 0 to 1; 0.5
	Families   []string     `toml:"families,omitempty"`          // those that new holes are made from; all
	Slots      []SlotRecipe `toml:"slot,omitempty"`              // the running order
}

// A SlotRecipe is an entry in the running order. It takes at most one of a file, a family and a line.
type SlotRecipe struct {
	Hole    int         `toml:"hole,omitempty"`             // its number; the one after the slot before
	File    string      `toml:"file,omitempty" path:"file"` // a hole file, whose holes follow each other from here
	Pick    int         `toml:"pick,omitempty"`             // only this hole of the file, from 1
	Family  string      `toml:"family,omitempty"`           // a new hole of this family
	Line    [][]float64 `toml:"line,omitempty"`             // a centre line to tile: [x, y] points from the tee to the cup
	Widths  []float64   `toml:"widths,omitempty"`           // m at each point of the line, or one for all; 1
	Heights []float64   `toml:"heights,omitempty"`          // m at each point of the line; level
	Name    string      `toml:"name,omitempty"`             // in place of the hole's own
	Par     int         `toml:"par,omitempty"`              // in place of the hole's own
}

// The defaults and limits of the holes' recipe. Lengths are in metres.
const (
	usualHoleCount  = 18
	holeCountLimit  = 360
	usualDifficulty = 0.5
	slotParLimit    = 99
	slotNameLimit   = 200 // characters
	linePointLimit  = 200
	lineSpanLimit   = 200
	usualLaneWidth  = 1.0
	narrowestLane   = 0.2
	widestLane      = 10
	steepestLane    = 1.0 // rise over run
)

func slotKey(i int, name string) string { return subKey(itemKey("holes.slot", i), name) }

func (r HolesRecipe) check(c *recipeCheck) {
	if r.Count < 0 || r.Count > holeCountLimit {
		c.fault("holes.count", "a course has from 1 hole up to the limit of %d, not %d", holeCountLimit, r.Count)
	}
	if d := r.Difficulty; d != nil && (*d < 0 || *d > 1) {
		c.fault("holes.difficulty", "must be from 0 to 1, not %g", *d)
	}
	for i, file := range r.Files {
		if file == "" {
			c.fault(itemKey("holes.files", i), "a file's name is empty")
		}
	}
	for i, name := range r.Families {
		checkFamily(c, itemKey("holes.families", i), name)
	}
	for i, s := range r.Slots {
		s.check(c, i)
	}
}

// familyName spells a family as the generator does, so that "Dog leg" and "dogleg" both serve.
func familyName(typed string) string {
	bare := strings.NewReplacer("-", "", "_", "", " ", "").Replace
	word := strings.Replace(bare(strings.ToLower(typed)), "spiraldescent", "spiral", 1)
	for _, name := range holegen.Families() {
		if bare(name) == word {
			return name
		}
	}
	return ""
}

func checkFamily(c *recipeCheck, key, name string) {
	if familyName(name) != "" {
		return
	}
	if nearest, likely := spelling.Nearest(name, holegen.Families()); likely {
		c.fault(key, "there is no family %.60q; did you mean %q?", name, nearest)
	} else {
		c.fault(key, "there is no family %.60q; choose one of %s", name, strings.Join(holegen.Families(), ", "))
	}
}

func (s SlotRecipe) check(c *recipeCheck, i int) {
	fault := func(name, format string, args ...any) { c.fault(slotKey(i, name), format, args...) }
	if s.Hole < 0 || s.Hole > holeCountLimit {
		fault("hole", "must be from 1 up to the limit of %d, not %d", holeCountLimit, s.Hole)
	}
	if s.Par < 0 || s.Par > slotParLimit {
		fault("par", "must be from 1 to %d, not %d", slotParLimit, s.Par)
	}
	if utf8.RuneCountInString(s.Name) > slotNameLimit || strings.ContainsFunc(s.Name, func(r rune) bool { return unicode.IsControl(r) || r == '\uFEFF' }) {
		fault("name", "must be one line of at most %d characters", slotNameLimit)
	}
	switch {
	case s.Pick < 0:
		fault("pick", "counts holes from 1, so it can't be %d", s.Pick)
	case s.Pick > 0 && s.File == "":
		fault("pick", "needs a file to pick from")
	}
	if s.Family != "" {
		checkFamily(c, slotKey(i, "family"), s.Family)
	}
	switch {
	case s.Family != "" && s.File != "":
		fault("family", "a slot takes a file, a family or a line, and this one has a file too")
	case s.Line != nil && (s.File != "" || s.Family != ""):
		fault("line", "a slot takes a file, a family or a line, and this one has more than one")
	case s.Line != nil:
		s.checkLine(fault)
	case s.Widths != nil:
		fault("widths", "needs a line")
	case s.Heights != nil:
		fault("heights", "needs a line")
	}
}

func (s SlotRecipe) checkLine(fault func(name, format string, args ...any)) {
	n := len(s.Line)
	if n < 2 || n > linePointLimit {
		fault("line", "must have from 2 points up to the limit of %d, not %d", linePointLimit, n)
		return
	}
	if i := slices.IndexFunc(s.Line, func(p []float64) bool { return len(p) != 2 }); i >= 0 {
		fault(itemKey("line", i), "a point is [x, y], not %d numbers; give its height in heights", len(s.Line[i]))
		return
	}
	if len(s.Widths) > 1 && len(s.Widths) != n {
		fault("widths", "must give one width, or one for each of the line's %d points, not %d", n, len(s.Widths))
	}
	for i, w := range s.Widths {
		if w < narrowestLane || w > widestLane {
			fault(itemKey("widths", i), "a lane is from %v to %v m wide, not %g", narrowestLane, widestLane, w)
		}
	}
	if len(s.Heights) > 0 && len(s.Heights) != n {
		fault("heights", "must give a height for each of the line's %d points, not %d", n, len(s.Heights))
		return
	}
	if problem, key := s.lineShapeProblem(); problem != "" {
		fault(key, "%s", problem)
	}
}

// lineShapeProblem says what is too long or too steep about the line, and which value is at fault.
func (s SlotRecipe) lineShapeProblem() (problem, key string) {
	for i, p := range s.Line {
		for _, q := range s.Line[:i] {
			if span := math.Hypot(p[0]-q[0], p[1]-q[1]); span > lineSpanLimit {
				return fmt.Sprintf("makes the hole %.6g m across, past the limit of %d m", span, lineSpanLimit), itemKey("line", i)
			}
		}
		if i > 0 && len(s.Heights) > 0 {
			rise, run := math.Abs(s.Heights[i]-s.Heights[i-1]), math.Hypot(p[0]-s.Line[i-1][0], p[1]-s.Line[i-1][1])
			if rise > steepestLane*run {
				return fmt.Sprintf("changes by %.4g m in %.4g m, which is steeper than 45°; heights are in metres", rise, run), itemKey("heights", i)
			}
		}
	}
	return "", ""
}

package recipe

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/holegen"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// Holes mirrors course.HolesRecipe.
type Holes struct {
	Files      []string
	Count      int
	Difficulty *float64 `unit:"none"`
	Size       float64  `unit:"none"`
	Families   []string
	Slots      []Slot

	Moving      *int
	Unbuildable *int
}

// Slot mirrors course.SlotRecipe.
type Slot struct {
	Hole    int
	File    string
	Pick    int
	Family  string
	Line    [][]float64 `unit:"length"`
	Widths  []float64   `unit:"length"`
	Heights []float64   `unit:"length"`
	Name    string
	Par     int

	Obstacle   string
	Landmark   string
	Difficulty *float64 `unit:"none"`
}

// The defaults and limits of the holes' recipe. Lengths are in metres.
const (
	DefaultHoleCount  = 18
	MaxHoles          = 360
	DefaultDifficulty = 0.5
	minHoleSize       = 0.7 // times the usual
	maxHoleSize       = 2.0
	maxPar            = 99
	maxHoleNameLength = 200 // characters
	maxLinePoints     = 200
	maxLineSpan       = 200
	DefaultLaneWidth  = 1.0
	minLaneWidth      = 0.2
	maxLaneWidth      = 10
	maxLaneSlope      = 1.0 // rise over run
)

// SlotKey returns the key of a field of slot i.
func SlotKey(i int, name string) string { return tomlbind.Sub(tomlbind.Item("holes.slot", i), name) }

func (r Holes) check(c *checker) {
	if r.Count < 0 || r.Count > MaxHoles {
		c.Fault("holes.count", "a course has from 1 hole up to the limit of %d, not %d", MaxHoles, r.Count)
	}
	if d := r.Difficulty; d != nil && (*d < 0 || *d > 1) {
		c.Fault("holes.difficulty", "must be from 0 to 1, not %g", *d)
	}
	if r.Size != 0 && (r.Size < minHoleSize || r.Size > maxHoleSize) {
		c.Fault("holes.size", "must be from %g to %g times the usual size, not %g", minHoleSize, maxHoleSize, r.Size)
	}
	for i, file := range r.Files {
		if file == "" {
			c.Fault(tomlbind.Item("holes.files", i), "a file's name is empty")
		}
	}
	for i, name := range r.Families {
		checkFamily(c, tomlbind.Item("holes.families", i), name)
	}
	for i, s := range r.Slots {
		s.check(c, i)
		s.checkChoices(c, i)
	}
	r.checkLimit(c, "holes.moving", r.Moving, "obstacle", func(s Slot) bool { return slices.Contains(obstacle.Moving(), ObstacleName(s.Obstacle)) })
	r.checkLimit(c, "holes.unbuildable", r.Unbuildable, "family", func(s Slot) bool { return FamilyName(s.Family) == holegen.Wormhole })
}

// checkLimit checks the most holes that may have something, against the slots that ask for it.
func (r Holes) checkLimit(c *checker, key string, limit *int, field string, asks func(Slot) bool) {
	if limit == nil {
		return
	}
	if *limit < 0 {
		c.Fault(key, "must be 0 or more, not %d", *limit)
		return
	}
	asked := 0
	for i, s := range r.Slots {
		if !asks(s) {
			continue
		}
		if asked++; asked > *limit {
			c.Fault(SlotKey(i, field), "is one more than %s = %d allows; raise that, or leave this out", key, *limit)
			return
		}
	}
}

// NoLandmark is what a slot says to have no landmark.
const NoLandmark = "none"

func obstacleChoices() []string { return append(obstacle.Moving(), obstacle.None) }

func (r Recipe) landmarkChoices() []string { return append(r.Theme.LandmarkNames(), NoLandmark) }

// FamilyName spells a family as the generator does, so that "Dog leg" and "dogleg" both serve. It
// returns "" if there is no such family.
func FamilyName(typed string) string {
	return spelled(strings.Replace(bare(typed), "spiraldescent", "spiral", 1), holegen.Families())
}

// ObstacleName is FamilyName for a slot's obstacle, which may be obstacle.None.
func ObstacleName(typed string) string { return spelled(typed, obstacleChoices()) }

// LandmarkName is FamilyName for a slot's landmark, which may be NoLandmark.
func (r Recipe) LandmarkName(typed string) string { return spelled(typed, r.landmarkChoices()) }

func bare(word string) string {
	return strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(word))
}

// spelled returns the choice that differs from a word only in case and word breaks, or "".
func spelled(typed string, choices []string) string {
	word := bare(typed)
	for _, name := range choices {
		if bare(name) == word {
			return name
		}
	}
	return ""
}

func checkFamily(c *checker, key, name string) {
	if FamilyName(name) == "" {
		faultUnknown(c, key, "family", name, holegen.Families())
	}
}

// faultUnknown reports a word that is none of the choices for a sort of thing. A word of another sort is
// pointed to the key that takes it.
func faultUnknown(c *checker, key, sort, typed string, choices []string) {
	for _, other := range [][2]string{{"landmark", c.recipe.LandmarkName(typed)}, {"family", FamilyName(typed)}, {"obstacle", ObstacleName(typed)}} {
		if field, name := other[0], other[1]; name != "" && name != obstacle.None {
			c.Fault(key, "there is no %s %.60q; for that, give a slot %s = %q", sort, typed, field, name)
			return
		}
	}
	if nearest, likely := spelling.Nearest(typed, choices); likely {
		c.Fault(key, "there is no %s %.60q; did you mean %q?", sort, typed, nearest)
	} else {
		c.Fault(key, "there is no %s %.60q; choose one of %s", sort, typed, strings.Join(choices, ", "))
	}
}

// AsksForNew reports whether the slot says something that only a new hole can follow.
func (s Slot) AsksForNew() bool { return s.Family != "" || s.Obstacle != "" || s.Difficulty != nil }

// checkChoices checks the slot's obstacle, landmark and difficulty.
func (s Slot) checkChoices(c *checker, i int) {
	const notNew = "is only for a new hole, and this slot has a file or a line; your own holes are never altered"
	given := s.File != "" || s.Line != nil
	switch key := SlotKey(i, "obstacle"); {
	case s.Obstacle == "":
	case ObstacleName(s.Obstacle) == "":
		faultUnknown(c, key, "obstacle", s.Obstacle, obstacleChoices())
	case given:
		c.Fault(key, notNew)
	}
	switch key, d := SlotKey(i, "difficulty"), s.Difficulty; {
	case d == nil:
	case *d < 0 || *d > 1:
		c.Fault(key, "must be from 0 to 1, not %g", *d)
	case given:
		c.Fault(key, notNew)
	}
	if s.Landmark != "" && c.recipe.LandmarkName(s.Landmark) == "" {
		faultUnknown(c, SlotKey(i, "landmark"), "landmark", s.Landmark, c.recipe.landmarkChoices())
	}
}

func (s Slot) check(c *checker, i int) {
	fault := func(name, format string, args ...any) { c.Fault(SlotKey(i, name), format, args...) }
	if s.Hole < 0 || s.Hole > MaxHoles {
		fault("hole", "must be from 1 up to the limit of %d, not %d", MaxHoles, s.Hole)
	}
	if s.Par < 0 || s.Par > maxPar {
		fault("par", "must be from 1 to %d, not %d", maxPar, s.Par)
	}
	if utf8.RuneCountInString(s.Name) > maxHoleNameLength || strings.ContainsFunc(s.Name, func(r rune) bool { return unicode.IsControl(r) || r == '\uFEFF' }) {
		fault("name", "must be one line of at most %d characters", maxHoleNameLength)
	}
	switch {
	case s.Pick < 0:
		fault("pick", "counts holes from 1, so it can't be %d", s.Pick)
	case s.Pick > 0 && s.File == "":
		fault("pick", "needs a file to pick from")
	}
	if s.Family != "" {
		checkFamily(c, SlotKey(i, "family"), s.Family)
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

func (s Slot) checkLine(fault func(name, format string, args ...any)) {
	n := len(s.Line)
	if n < 2 || n > maxLinePoints {
		fault("line", "must have from 2 points up to the limit of %d, not %d", maxLinePoints, n)
		return
	}
	if i := slices.IndexFunc(s.Line, func(p []float64) bool { return len(p) != 2 }); i >= 0 {
		fault(tomlbind.Item("line", i), "a point is [x, y], not %d numbers; give its height in heights", len(s.Line[i]))
		return
	}
	if len(s.Widths) > 1 && len(s.Widths) != n {
		fault("widths", "must give one width, or one for each of the line's %d points, not %d", n, len(s.Widths))
	}
	for i, w := range s.Widths {
		if w < minLaneWidth || w > maxLaneWidth {
			fault(tomlbind.Item("widths", i), "a lane is from %#g to %g wide, not %#g", frame.AtLeast(minLaneWidth), frame.AtMost(maxLaneWidth), frame.Length(w))
		}
	}
	if len(s.Heights) > 0 && len(s.Heights) != n {
		fault("heights", "must give a height for each of the line's %d points, not %d", n, len(s.Heights))
		return
	}
	s.checkLineShape(fault)
}

// checkLineShape reports the first point at which the line is too long or too steep.
func (s Slot) checkLineShape(fault func(name, format string, args ...any)) {
	for i, p := range s.Line {
		for _, q := range s.Line[:i] {
			if span := math.Hypot(p[0]-q[0], p[1]-q[1]); span > maxLineSpan {
				fault(tomlbind.Item("line", i), "makes the hole %.6g across, past the limit of %g", frame.Length(span), frame.AtMost(maxLineSpan))
				return
			}
		}
		if i > 0 && len(s.Heights) > 0 {
			rise, run := math.Abs(s.Heights[i]-s.Heights[i-1]), math.Hypot(p[0]-s.Line[i-1][0], p[1]-s.Line[i-1][1])
			if rise > maxLaneSlope*run {
				fault(tomlbind.Item("heights", i), "changes by %.4g in %.4g, which is steeper than 45°; heights are in %v", frame.Length(rise), frame.Length(run), frame.UnitName{})
				return
			}
		}
	}
}

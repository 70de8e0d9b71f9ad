package viewer

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Tweaks are the page's settings, which override the recipe's as flags do. Nil leaves one as it is.
// A value is never changed in place, so a copy is safe to keep.
type tweaks struct {
	Seed   *seed           `json:"seed"`
	Theme  *string         `json:"theme"`
	Holes  *int            `json:"holes"`
	Relief *float64        `json:"relief"` // in the recipe's unit
	Stages map[string]seed `json:"stages"`
}

// A seed is sent as text, since JavaScript's numbers can't hold them all.
type seed int64

func (s seed) MarshalText() ([]byte, error) { return strconv.AppendInt(nil, int64(s), 10), nil }

func (s *seed) UnmarshalText(text []byte) error {
	n, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil {
		return fmt.Errorf("a seed is a whole number of up to 18 digits, not %.40q", text)
	}
	*s = seed(n)
	return nil
}

// Settings are what a recipe says of the things that can be tweaked.
type settings struct {
	tweaks
	absent    bool // the course was saved without its recipe
	heightmap bool
	revision  bool
}

func settingsOf(r course.Recipe) settings {
	s := settings{
		tweaks:    tweaks{new(seed(r.Seed)), new(r.Theme), new(r.Holes.Count), r.Terrain.Relief, map[string]seed{}},
		heightmap: recipe.Terrain(r.Terrain).Surveyed(), revision: r.Revise.From != "",
	}
	for _, stage := range recipe.Stages() {
		if own := (*recipe.Seeds)(&r.Seeds).Get(stage); own != nil {
			s.Stages[stage] = seed(*own)
		}
	}
	return s
}

// hasOwnTheme reports whether the recipe names a theme file, or is a revision that keeps one.
func (s settings) hasOwnTheme() bool {
	return s.Theme != nil && (theme.IsFile(*s.Theme) || *s.Theme == "" && s.revision)
}

func (t tweaks) none() bool {
	return t.Seed == nil && t.Theme == nil && t.Holes == nil && t.Relief == nil && len(t.Stages) == 0
}

// check refuses values that a recipe would take to mean "not set". The generator checks the rest.
func (t tweaks) check() error {
	if t.Holes != nil && *t.Holes < 1 {
		return fmt.Errorf("a course has at least 1 hole, not %d", *t.Holes)
	}
	for stage := range t.Stages {
		if !slices.Contains(recipe.Stages(), stage) {
			return fmt.Errorf("there is no stage called %.40q", stage)
		}
	}
	return nil
}

// revisable reports whether a revision can make these changes, and so keep every hole and every edit.
func (t tweaks) revisable() bool {
	_, holes := t.Stages["holes"]
	_, layout := t.Stages["layout"]
	return !t.none() && t.Seed == nil && t.Holes == nil && !holes && !layout && (t.Theme == nil || slices.Contains(theme.Names(), *t.Theme))
}

// describe returns tweaks that are revisable in a few words.
func (t tweaks) describe(u frame.Unit) string {
	var parts []string
	if t.Theme != nil {
		parts = append(parts, "Change the theme to "+*t.Theme)
	}
	if t.Relief != nil {
		parts = append(parts, fmt.Sprintf("Change the relief to %g %s", *t.Relief, u.Symbol()))
	}
	for _, stage := range slices.Sorted(maps.Keys(t.Stages)) {
		parts = append(parts, "Reroll the "+stage)
	}
	return strings.Join(parts, ". ")
}

// with adds later tweaks. A new seed is meant to give a whole new course, so it ends the rerolls.
func (t tweaks) with(later tweaks) tweaks {
	stages := map[string]seed{}
	if later.Seed == nil {
		maps.Copy(stages, t.Stages)
	}
	maps.Copy(stages, later.Stages)
	return tweaks{cmp.Or(later.Seed, t.Seed), cmp.Or(later.Theme, t.Theme), cmp.Or(later.Holes, t.Holes), cmp.Or(later.Relief, t.Relief), stages}
}

// withoutEdited drops the tweaks of whatever has been edited in the recipe, so that the later change wins.
func (t tweaks) withoutEdited(was, now settings) tweaks {
	stages := maps.Clone(t.Stages)
	maps.DeleteFunc(stages, func(stage string, _ seed) bool {
		return was.Stages[stage] != now.Stages[stage] || !reflect.DeepEqual(was.Seed, now.Seed)
	})
	return tweaks{
		unlessEdited(t.Seed, was.Seed, now.Seed), unlessEdited(t.Theme, was.Theme, now.Theme),
		unlessEdited(t.Holes, was.Holes, now.Holes), unlessEdited(t.Relief, was.Relief, now.Relief), stages,
	}
}

func unlessEdited[T any](tweak, was, now *T) *T {
	if reflect.DeepEqual(was, now) {
		return tweak
	}
	return nil
}

func (t tweaks) apply(r *course.Recipe) {
	r.Seed = int64(*cmp.Or(t.Seed, new(seed(r.Seed))))
	r.Theme = *cmp.Or(t.Theme, &r.Theme)
	r.Holes.Count = *cmp.Or(t.Holes, &r.Holes.Count)
	r.Terrain.Relief = cmp.Or(t.Relief, r.Terrain.Relief)
	for stage, s := range t.Stages {
		(*recipe.Seeds)(&r.Seeds).Set(stage, int64(s))
	}
}

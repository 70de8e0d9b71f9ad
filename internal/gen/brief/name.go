package brief

import (
	"cmp"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/holegen"
	"github.com/puttscape/puttscape/internal/site"
)

// name returns the recipe's name for the course, or else the one that its inputs gave, or else a made-up one.
func (r Reader) name(found string) string {
	letters := []rune(strings.TrimSpace(found))
	found = strings.TrimSpace(string(letters[:min(len(letters), site.MaxNameLength)]))
	words, random := r.Recipe.Theme.Words, rng.New(uint64(r.Recipe.Seed), "name")
	first := words.CourseFirst[random.IntN(len(words.CourseFirst))]
	last := words.CourseLast[random.IntN(len(words.CourseLast))]
	return cmp.Or(r.Recipe.Name, found, first+" "+last)
}

// TrueNames returns a course's holes with their families, and with new names for the generated ones that were named after a landmark
// which it lacks. A revision warns of each, since the old name may be in use.
func (r Reader) TrueNames(b *Brief, c site.Course) []site.Hole {
	holes, words := slices.Clone(c.Holes), r.Recipe.Theme.Words.Hole
	if b.Base != nil && b.Base.Theme != nil {
		words = b.Base.Theme.Words.Hole
	}
	for i := range holes {
		holes[i].Families = b.families[i]
	}
	for _, l := range b.namesakes {
		if hasLandmark(c, l) {
			continue
		}
		h := &holes[l.Hole-1]
		name := holegen.NameWithout(l.Entry(), h.Name, words, lists.Map(holes, func(h site.Hole) string { return h.Name }))
		if name != h.Name && b.Base != nil {
			r.warn("", "hole %d, %s, is now called %s, as it has lost %s", l.Hole, h.Name, name, l.Name())
		}
		if h.Name = name; h.Draft != nil {
			h.Draft = new(*h.Draft)
			h.Draft.Name = name
		}
	}
	return holes
}

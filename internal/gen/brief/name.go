package brief

import (
	"cmp"
	"strings"

	"github.com/puttscape/puttscape/internal/base/rng"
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

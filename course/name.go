package course

import (
	"cmp"
	"strings"

	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// madeUpName names a course that neither its recipe nor its hole file does.
func madeUpName(words theme.Words, seed int64) string {
	first, last := words.CourseFirst, words.CourseLast
	random := rng.New(uint64(seed), "name")
	return first[random.IntN(len(first))] + " " + last[random.IntN(len(last))]
}

// name returns the recipe's name for the course, or else the one that a stage found for it.
func (j *job) name() string {
	found := []rune(strings.TrimSpace(j.course.Name))
	return cmp.Or(j.recipe.Name, strings.TrimSpace(string(found[:min(len(found), maxNameLength)])), madeUpName(j.recipe.theme.Words, j.recipe.Seed))
}

package course

import (
	"cmp"
	"strings"

	"github.com/puttscape/puttscape/internal/base/rng"
)

// madeUpName names a course that neither its recipe nor its hole file does. The words suit every theme.
func madeUpName(seed int64) string {
	first := []string{
		"Amber", "Copper", "Kestrel", "Lantern", "Meridian", "Pebble", "Rambler's", "Saffron",
		"Skylark", "Sundial", "Swallow", "Tortoise", "Wayfarer's", "Whistling", "Winding", "Windmill",
	}
	second := []string{"Bend", "Corner", "Gardens", "Greens", "Hollow", "Knoll", "Links", "Ridge", "Rise", "Springs", "Trail", "Valley"}
	random := rng.New(uint64(seed), "name")
	return first[random.IntN(len(first))] + " " + second[random.IntN(len(second))]
}

// name returns the recipe's name for the course, or else the one that a stage found for it.
func (j *job) name() string {
	found := []rune(strings.TrimSpace(j.course.Name))
	return cmp.Or(j.recipe.Name, strings.TrimSpace(string(found[:min(len(found), maxNameLength)])), madeUpName(j.recipe.Seed))
}

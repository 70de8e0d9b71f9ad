package recipe

import (
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
)

// Landmarks mirrors course.LandmarksRecipe.
type Landmarks struct {
	Count *int
	Kinds []string
}

// LandmarkKinds returns the kinds that the recipe lists, as the catalogue and the theme spell them.
func (r Recipe) LandmarkKinds() []string { return lists.Map(r.Landmarks.Kinds, r.LandmarkName) }

func (l Landmarks) check(c *checker) {
	if l.Count != nil && (*l.Count < 0 || *l.Count > MaxHoles) {
		c.Fault("landmarks.count", "must be from 0 to %d, not %d", MaxHoles, *l.Count)
	}
	for i, kind := range l.Kinds {
		if spelled(kind, c.recipe.Theme.LandmarkNames()) == "" {
			faultUnknown(c, tomlbind.Item("landmarks.kinds", i), "landmark", kind, c.recipe.Theme.LandmarkNames())
		}
	}
}

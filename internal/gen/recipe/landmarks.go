package recipe

import (
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// Landmarks mirrors course.LandmarksRecipe.
type Landmarks struct {
	Count *int
	Kinds []string
}

// Names returns the kinds as the catalogue spells them.
func (l Landmarks) Names() []string { return lists.Map(l.Kinds, LandmarkName) }

func (l Landmarks) check(c *checker) {
	if l.Count != nil && (*l.Count < 0 || *l.Count > MaxHoles) {
		c.Fault("landmarks.count", "must be from 0 to %d, not %d", MaxHoles, *l.Count)
	}
	for i, kind := range l.Kinds {
		if spelled(kind, landmark.Names()) == "" {
			faultUnknown(c, tomlbind.Item("landmarks.kinds", i), "landmark", kind, landmark.Names())
		}
	}
}

package brief

import (
	"cmp"
	"reflect"

	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/site"
)

// A Scope says which stages of a revision start from what its base has, and change only what they must. The
// others are remade everywhere, as all are for a new course.
type Scope struct {
	// Ground is set if the frame, the gate, the finished ground and its water are kept. The others are set only with it.
	Ground                bool
	Props, Plants, Flight bool
}

// Kept returns the course that a stage starts from, given its field of the brief's scope, or nil if it is remade everywhere.
func (b *Brief) Kept(local bool) *site.Course {
	if !local {
		return nil
	}
	return b.Base
}

// Scope compares a revision's settings with those that its base was made by.
func (r Reader) Scope() (s Scope) {
	if r.Recipe.Revise.From == "" {
		return s
	}
	base, err := r.Inputs.Base()
	if err != nil {
		return s
	}
	was, now := r.Inputs.Settings()
	sameSeed := func(stage string) bool {
		return *cmp.Or(was.Seeds.Get(stage), &was.Seed) == *cmp.Or(now.Seeds.Get(stage), &now.Seed)
	}
	for _, t := range []*recipe.Terrain{&was.Terrain, &now.Terrain} {
		t.Landform = cmp.Or(t.Landform, base.Landform, formation.Rolling)
		t.Units = cmp.Or(t.Units, "m") // a recipe in feet has had its survey's filled in
	}
	was.Site.North, was.Site.Spacing = now.Site.North, now.Site.Spacing
	s.Ground = sameSeed("land") && alike(was.Terrain, now.Terrain) && alike(was.Site, now.Site) && alike(was.Existing, now.Existing) && r.restyle.gate == nil &&
		(now.Accessible > 0) == (base.Accessible > 0) // or the approach must be graded again
	sameTheme := r.Recipe.Theme == base.Theme
	s.Props = s.Ground && sameTheme && sameSeed("props")
	s.Plants = s.Ground && sameTheme && sameSeed("plants") && alike(was.Plants, now.Plants)
	s.Flight = s.Ground && sameSeed("camera") && alike(was.Camera, now.Camera)
	return s
}

func alike[T any](a, b T) bool { return reflect.DeepEqual(a, b) }

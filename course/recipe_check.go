package course

import (
	"cmp"
	"errors"
	"fmt"
)

// A recipeCheck gathers the faults of a recipe, so that all are reported at once.
type recipeCheck struct {
	recipe *Recipe // the whole, for checks that span sections
	faults []error
}

// fault reports a bad value. The key is spelled as in the file, with indices from 0, as in
// "terrain.relief" or "pin[2].tee". The message is printed after the key and a colon.
func (c *recipeCheck) fault(key, format string, args ...any) {
	c.faults = append(c.faults, c.recipe.fault(key, format, args...))
}

func (c *recipeCheck) err() error { return errors.Join(c.faults...) }

// fault returns an error about a key's value, which names its place in the file if it came from one.
func (r *Recipe) fault(key, format string, args ...any) error {
	return fmt.Errorf("%s: %w", key, fmt.Errorf(format, args...))
}

// resolved checks the recipe, and returns a copy with its defaults filled in.
func (r Recipe) resolved() (Recipe, error) {
	c := &recipeCheck{recipe: &r}
	for _, section := range []any{r.Holes, r.Site, r.Terrain, r.Plants, r.Camera, r.Revise} {
		if s, ok := section.(interface{ check(*recipeCheck) }); ok {
			s.check(c)
		}
	}
	r.Theme = cmp.Or(r.Theme, "parkland")
	r.Name = cmp.Or(r.Name, "Puttscape")
	r.inputs = &inputs{}
	return r, c.err()
}

package course

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxFaults     = 50  // reported of one recipe
	maxNameLength = 200 // characters
)

// A recipeCheck gathers the faults of a recipe, so that all are reported at once.
type recipeCheck struct {
	recipe *Recipe // the whole, for checks that span sections
	faults []recipeFault
	// unusable holds the keys whose values could not be read. Whatever else is said of them would
	// only be noise.
	unusable []string
}

type recipeFault struct {
	offset int // in the file; negative if it has no place there
	err    error
}

// fault reports a bad value. The key is spelled as in the file, with indices from 0, as in
// "terrain.relief" or "pin[2].tee". The message is printed after the key and a colon.
func (c *recipeCheck) fault(key, format string, args ...any) {
	related := func(other string) bool { return keyWithin(key, other) || keyWithin(other, key) }
	if !c.full() && !slices.ContainsFunc(c.unusable, related) {
		c.faults = append(c.faults, recipeFault{c.recipe.offset(key), c.recipe.fault(key, format, args...)})
	}
}

// add reports a value that is unusable. The key is empty if the fault is that it is unknown.
func (c *recipeCheck) add(key string, offset int, message string) {
	c.faults = append(c.faults, recipeFault{offset, c.recipe.origin.errorAt(offset, key, errors.New(message))})
	if key != "" {
		c.unusable = append(c.unusable, key)
	}
}

func (c *recipeCheck) full() bool { return len(c.faults) > maxFaults }

// keyWithin reports whether key is outer, or a part of it.
func keyWithin(key, outer string) bool {
	rest, ok := strings.CutPrefix(key, outer)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// err returns the faults in the order of the file, one a line.
func (c *recipeCheck) err() error {
	slices.SortStableFunc(c.faults, func(a, b recipeFault) int { return cmp.Compare(a.offset, b.offset) })
	var errs []error
	for _, f := range c.faults[:min(len(c.faults), maxFaults)] {
		errs = append(errs, f.err)
	}
	if c.full() {
		errs = append(errs, fmt.Errorf("there are more faults than these %d", maxFaults))
	}
	return errors.Join(errs...)
}

// fault returns an error about a key's value, which names its place in the file if it came from one.
func (r *Recipe) fault(key, format string, args ...any) error {
	return r.origin.errorAt(r.offset(key), key, fmt.Errorf(format, args...))
}

// offset returns where a key's value stands in the recipe's file. It is negative if the value is not
// from there, as when a flag has replaced it.
func (r *Recipe) offset(key string) int {
	if r.origin == nil {
		return -1
	}
	now, was := r.lookUp(key), r.origin.asRead.lookUp(key)
	// A table is the same table though one of its values has changed. NaN equals nothing, so values
	// are also compared as they print.
	if reflect.ValueOf(now).Kind() != reflect.Struct && !reflect.DeepEqual(now, was) && printed(now) != printed(was) {
		return -1
	}
	return r.origin.places.find(key).value
}

func printed(value any) string { return fmt.Sprint(reflect.Indirect(reflect.ValueOf(value))) }

// check reports every value that is wrong in itself.
func (r *Recipe) check(c *recipeCheck) {
	r.settings(func(s setting) {
		if problem := unusable(s); problem != "" && !c.full() {
			c.add(s.key, r.offset(s.key), problem)
		}
	})
	if n := utf8.RuneCountInString(r.Name); n > maxNameLength {
		c.fault("name", "has %d characters, and the limit is %d", n, maxNameLength)
	}
	var err error
	if r.theme, err = r.resolveTheme(); err != nil {
		c.fault("theme", "%w", err)
	}
	if r.StepFree < 0 {
		c.fault("step_free", "must be 0 or more, not %d", r.StepFree)
	}
	r.Holes.check(c)
	r.Site.check(c)
	checkPins(c)
	r.Terrain.check(c)
	checkPonds(c)
	r.Plants.check(c)
	r.Camera.check(c)
	r.Revise.check(c)
	if len(c.faults) == 0 {
		r.checkReach(c)
	}
}

// unusable says why a value could suit no key at all, or returns "".
func unusable(s setting) string {
	switch v := reflect.Indirect(s.value); {
	case v.Kind() == reflect.Float64 && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)):
		return fmt.Sprintf("must be a finite number, not %v", v.Float())
	case v.Kind() != reflect.String:
	case s.path == "" && !utf8.ValidString(v.String()):
		return fmt.Sprintf("%.60q is not UTF-8 text", v.String())
	case s.path != "" && strings.ContainsFunc(v.String(), unicode.IsControl):
		return fmt.Sprintf("%.60q holds a control character; %s", v.String(), backslashHint)
	}
	return ""
}

// resolved checks the recipe, and returns a copy with its defaults filled in. The name stays empty
// where a hole file may give one; j.name settles it.
func (r Recipe) resolved() (Recipe, error) {
	r = r.clone()
	r.inputs = &inputs{}
	c := &recipeCheck{recipe: &r}
	if r.check(c); len(c.faults) > 0 {
		return Recipe{}, c.err()
	}
	r.Theme = r.theme.Name
	if r.Revise.From != "" {
		return r, nil // the saved course gives the rest
	}
	if r.Name = strings.TrimSpace(r.Name); r.Name == "" && len(r.Holes.Files) == 0 {
		r.Name = madeUpName(r.theme.Words, r.Seed)
	}
	return r, nil
}

// Package recipe checks a recipe's values, and gives the generator their meaning: defaults, limits, and
// outlines in the layout frame.
//
// The public types are in package course, which documents each field, and which this package can't
// import. The types here have the same fields, and course converts to them. The compiler and a test of
// course hold the two sets equal. Each field that holds fractions is tagged `unit:"length"` or `unit:"none"`.
package recipe

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Recipe mirrors course.Recipe, with its theme resolved.
type Recipe struct {
	Name       string
	Seed       int64
	Units      frame.Unit   // of messages, and of files that state none; the lengths here are in metres
	EPSG       int          // the system of the coordinates, from site.crs or the files; 0 if none says
	Theme      *theme.Theme // nil if the recipe names an unknown one
	StepFree   int
	Accessible int

	Holes     Holes
	Landmarks Landmarks
	Site      Site
	Existing  Existing
	Pins      []Pin
	Terrain   Terrain
	Ponds     []Pond
	Streams   []Stream
	Plants    Plants
	Places    []Place
	Camera    Camera
	Seeds     Seeds
	Rates     map[string]float64 `unit:"none"`
	Revise    Revise
}

// StepFreeRun returns how many holes are reached with no stairs, which accessible holes are too.
func (r *Recipe) StepFreeRun() int { return max(r.StepFree, r.Accessible) }

// A checker gathers the faults of a recipe.
type checker struct {
	*tomlbind.Check
	recipe *Recipe // the whole, for checks that span sections
}

// Fault reports a bad value, with the measures of package frame in the recipe's unit.
func (c *checker) Fault(key, format string, args ...any) {
	c.Check.Fault(key, "%w", c.recipe.Units.Errorf(format, args...))
}

// Check reports every value that is wrong whatever the input files hold. It comes after CheckField.
func (r *Recipe) Check(faults *tomlbind.Check) {
	c := &checker{faults, r}
	if n := utf8.RuneCountInString(r.Name); n > site.MaxNameLength {
		c.Fault("name", "has %d characters, and the limit is %d", n, site.MaxNameLength)
	}
	if r.StepFree < 0 {
		c.Fault("step_free", "must be 0 or more, not %d", r.StepFree)
	}
	if r.Accessible < 0 {
		c.Fault("accessible", "must be 0 or more, not %d", r.Accessible)
	}
	r.Holes.check(c)
	r.Landmarks.check(c)
	r.Site.check(c)
	r.Existing.check(c)
	checkPins(c)
	r.Terrain.check(c)
	checkPonds(c)
	checkStreams(c)
	r.Plants.check(c)
	checkPlaces(c)
	r.Camera.check(c)
	r.Revise.check(c)
	r.Revise.checkThings(c)
	if c.Count() == 0 {
		r.checkReach(c)
	}
}

// CheckField rejects a value of a course.Recipe that no key could take.
func CheckField(c *tomlbind.Check, f tomlbind.Field) {
	isPath := f.Tag.Get("path") != ""
	switch v := reflect.Indirect(f.Value); {
	case v.Kind() == reflect.Float64 && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)):
		c.Reject(f.Key, fmt.Sprintf("must be a finite number, not %v", v.Float()))
	case v.Kind() != reflect.String:
	case !isPath && !utf8.ValidString(v.String()):
		c.Reject(f.Key, fmt.Sprintf("%.60q is not UTF-8 text", v.String()))
	case isPath && strings.ContainsFunc(v.String(), unicode.IsControl):
		c.Reject(f.Key, fmt.Sprintf("%.60q holds a control character; %s", v.String(), tomlbind.BackslashHint))
	}
}

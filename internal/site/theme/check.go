package theme

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/life"
)

const (
	maxSpecies    = 200
	maxWordLength = 40   // characters
	minTrunk      = 0.05 // of a tree's height
	minTreeHeight = 1.5  // m
)

// These names go into node names, file names and command lines.
var (
	themeName    = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,39}$`)
	wordOfAnID   = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)
	serialNumber = regexp.MustCompile(`_[0-9]`)
)

// isKindName reports whether a species or a landmark can have a name. Ids add _ and a number to it, so it
// can't have those itself.
func isKindName(name string) bool {
	return wordOfAnID.MatchString(name) && !serialNumber.MatchString(name)
}

// hazards returns the surfaces that a theme can ask for, as the hole format spells them.
func hazards() []string { return []string{"rough", "sand", "gravel", "ice", "water", "pit"} }

// An enum is a string type with a fixed set of values.
type enum interface{ choices() []string }

func spelled[T ~string](values ...T) (words []string) {
	for _, v := range values {
		words = append(words, string(v))
	}
	return words
}

// check reports every value that the generator or the scene could not use.
func (t *Theme) check(c *tomlbind.Check, file *tomlbind.File) {
	checkTable(c, "", t)
	for _, layer := range Layers() {
		if rule := t.Plants.Of(layer).Rule; rule != "" {
			if _, err := life.ParseRule(rule); err != nil {
				c.Fault("plants."+layer+".rule", "%w", err)
			}
		}
	}
	if !themeName.MatchString(t.Name) {
		c.Fault("name", "must be one word of up to 40 small letters, digits, - and _, not %.60q", t.Name)
	}
	for i, s := range t.Surfaces {
		checkChoice(c, tomlbind.Item("hazards", i)+".surface", s.Name, hazards())
	}
	checkLandmarks(c, "landmarks.own", t.Landmarks.Own, t.LandmarkNames())
	checkLandmarks(c, "landmarks.shared", t.Landmarks.Shared, t.LandmarkNames())
	checkWords(c, "names.hole", t.Words.Hole)
	checkWords(c, "names.course_first", t.Words.CourseFirst)
	checkWords(c, "names.course_last", t.Words.CourseLast)
	if len(t.Species) > maxSpecies {
		c.Fault("species", "there are %d, past the limit of %d", len(t.Species), maxSpecies)
		return
	}
	for i, s := range t.Species {
		key := tomlbind.Item("species", i)
		s.check(c, key)
		if s.Form.HasBark() && file.Value(key+".bark") == nil && t.Models(s.Name) == nil && t.Models(s.Layer) == nil {
			c.Fault(key, "the form %s needs a colour for bark", s.Form)
		}
		if slices.ContainsFunc(t.Species[:i], func(other Species) bool { return other.Name == s.Name }) {
			c.Fault(key+".name", "there is a species %.60q already", s.Name)
		}
	}
	for _, layer := range Layers() {
		if t.Layer(layer) == nil && c.Count() == 0 {
			key := "species"
			if file.Has("drop_species") {
				key = "drop_species"
			}
			c.Fault(key, "none has layer = %q, and every layer needs one; to plant none, set plants.%[1]s.density = 0 in a recipe", layer)
		}
	}
}

// checkTable checks each field of the struct that ptr points to, which is the table of a key.
func checkTable(c *tomlbind.Check, key string, ptr any) {
	tomlbind.Walk(ptr, func(f tomlbind.Field) {
		f.Key = tomlbind.Sub(key, f.Key)
		checkField(c, f)
	})
}

// checkField checks what a field's type and tag say of it.
func checkField(c *tomlbind.Check, f tomlbind.Field) {
	switch v := f.Value.Interface().(type) {
	case enum:
		if !f.Value.IsZero() || !tomlbind.IsOptional(f.Tag) {
			checkChoice(c, f.Key, f.Value.String(), v.choices())
		}
	case Range:
		if v.Min > v.Max {
			c.Fault(f.Key, "must give the lesser number first, not [%g, %g]", v.Min, v.Max)
		}
	case int, float32, float64:
		checkNumber(c, f, f.Value)
	case *float64:
		if v != nil {
			checkNumber(c, f, f.Value.Elem())
		}
	}
}

func checkNumber(c *tomlbind.Check, f tomlbind.Field, number reflect.Value) {
	least, most := limits(f.Tag)
	if x := number.Convert(reflect.TypeFor[float64]()).Float(); !(least <= x && x <= most) {
		hint := ""
		if x == 0 && lastName(f.Key) == "abundance" && strings.HasPrefix(f.Key, "species") {
			hint = "; to have none, name it in drop_species"
		}
		c.Fault(f.Key, "must be from %g to %g, not %v%s", least, most, number, hint)
	}
}

// limits reads a range tag. It panics if a number has none, which no built-in theme would survive.
func limits(tag reflect.StructTag) (least, most float64) {
	must(fmt.Sscanf(tag.Get("range"), "%g,%g", &least, &most))
	return least, most
}

func checkChoice(c *tomlbind.Check, key, word string, choices []string) {
	if slices.Contains(choices, word) {
		return
	}
	if nearest, likely := spelling.Nearest(word, choices); likely {
		c.Reject(key, fmt.Sprintf("can't be %.60q; did you mean %q?", word, nearest))
	} else {
		c.Reject(key, fmt.Sprintf("can't be %.60q; choose one of %s", word, strings.Join(choices, ", ")))
	}
}

func checkLandmarks(c *tomlbind.Check, key string, kinds, known []string) {
	for i, kind := range kinds {
		if _, likely := spelling.Nearest(kind, known); likely {
			checkChoice(c, tomlbind.Item(key, i), kind, known)
		} else {
			c.Reject(tomlbind.Item(key, i), fmt.Sprintf("can't be %.60q; give it a model in [models] to make it a new kind, or choose one of %s", kind, strings.Join(known, ", ")))
		}
	}
}

func checkWords(c *tomlbind.Check, key string, words []string) {
	if len(words) == 0 {
		c.Fault(key, "needs at least one word")
	}
	unprintable := func(r rune) bool { return !unicode.IsGraphic(r) }
	for i, word := range words {
		if word == "" || word != strings.TrimSpace(word) || utf8.RuneCountInString(word) > maxWordLength || strings.ContainsFunc(word, unprintable) {
			c.Fault(tomlbind.Item(key, i), "a word has from 1 to %d printable characters and no space at either end, not %.60q", maxWordLength, word)
		}
	}
}

func (s Species) check(c *tomlbind.Check, key string) {
	if !isKindName(s.Name) {
		c.Fault(key+".name", "must be one word of up to 40 small letters, digits and _, with no digit after a _, as in palm2; not %.60q", s.Name)
	}
	checkChoice(c, key+".layer", s.Layer, Layers())
	switch {
	case s.Layer == Trees && !s.Form.IsTree():
		c.Fault(key+".form", "a tree's form is one of %s, not %s", strings.Join(spelled(treeForms()...), ", "), s.Form)
	case s.Layer == Trees && s.Height.Min < minTreeHeight:
		c.Fault(key+".height", "a tree is %g m tall or more, not %g", minTreeHeight, s.Height.Min)
	case s.Layer == Trees && (s.Trunk < minTrunk || s.Stem == 0):
		c.Fault(key, "a tree needs a trunk of %g or more, and a stem", minTrunk)
	case s.Layer == Trees && s.Stem >= s.Radius:
		c.Fault(key+".stem", "must be less than the radius, %g, not %g", s.Radius, s.Stem)
	case s.Layer != Trees && s.Trunk+s.Stem != 0:
		c.Fault(key, "only trees have a trunk and a stem")
	}
}

package main

import (
	"fmt"
	"go/ast"
	"path"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/format/edit"
	"github.com/puttscape/puttscape/internal/gen/holegen"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A surface gathers the lines of a record.
type surface []string

func (s *surface) addf(format string, args ...any) { *s = append(*s, fmt.Sprintf(format, args...)) }

func TestAPIOfTheCommands(t *testing.T) {
	results := map[string]any{
		"batch": batchResult{}, "check": checkResult{}, "completion": completionResult{}, "export": exportResult{},
		"film": filmResult{}, "generate": generateResult{}, "init": initResult{}, "life": lifeResult{}, "play": playResult{},
		"playtest": playtestResult{}, "render": renderResult{}, "theme": themeResult{}, "view": viewResult{}, "worker": workerResult{},
	}
	var s surface
	for _, c := range commands() {
		s.addCommand(c)
		if results[c.name] == nil {
			t.Fatalf("add the type of %s's result to this test", c.name)
		}
		s.addKeys("result of "+c.name+": ", "json", reflect.TypeOf(results[c.name]))
	}
	s.addKeys("recipe: ", "toml", reflect.TypeFor[course.Recipe]())
	s.addKeys("theme file: ", "toml", theme.FileType())
	s.addKeys("shots file: ", "toml", reflect.TypeFor[edit.List]())
	s.addRecipeWords(t)
	s.addRoutes(t)
	holdToRecord(t, "commands.txt", s)
}

func (s *surface) addCommand(c command) {
	s.addf("command %s", c.name)
	for _, word := range c.choices[""] {
		s.addf("command %s takes %s", c.name, word)
	}
	for _, f := range c.allFlags() {
		kind := strings.ToLower(strings.TrimSuffix(reflect.TypeOf(f).Elem().Name(), "Flag"))
		if value := reflect.ValueOf(f).Elem().FieldByName("Value"); !value.IsZero() {
			kind += fmt.Sprint(" = ", value)
		}
		for _, name := range f.Names() {
			s.addf("command %s %s %s", c.name, dashed(name), kind)
		}
		for _, word := range c.choices[longName(f)] {
			s.addf("command %s %s takes %s", c.name, dashed(longName(f)), word)
		}
	}
}

// addKeys adds the path and the kind of each value of a type, by the names in its fields' tags.
func (s *surface) addKeys(key, tag string, t reflect.Type) {
	if t == reflect.TypeFor[theme.Colour]() {
		t = reflect.TypeFor[string]()
	}
	switch t.Kind() {
	case reflect.Pointer:
		s.addKeys(key, tag, t.Elem())
	case reflect.Slice, reflect.Array:
		s.addKeys(key+"[]", tag, t.Elem())
	case reflect.Map:
		s.addKeys(key+".*", tag, t.Elem())
	case reflect.Struct:
		if !strings.HasSuffix(key, " ") {
			key += "."
		}
		for f := range t.Fields() {
			if name, _, _ := strings.Cut(f.Tag.Get(tag), ","); name != "" && name != "-" {
				s.addKeys(key+name, tag, f.Type)
			} else if f.Anonymous && name == "" {
				s.addKeys(strings.TrimSuffix(key, "."), tag, f.Type)
			}
		}
	default:
		s.addf("%s %s", key, strings.TrimRight(t.Kind().String(), "0123456789"))
	}
}

// addRecipeWords adds the names that recipes and saved courses may hold.
func (s *surface) addRecipeWords(t *testing.T) {
	for _, name := range holegen.Families() {
		s.addf("family %s", name)
	}
	for _, name := range theme.Names() {
		found, err := theme.Named(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, species := range found.Species {
			s.addf("theme %s has %s among its %s", name, species.Name, species.Layer)
		}
	}
}

// addRoutes adds each pattern for a ServeMux that is spelled in the source.
func (s *surface) addRoutes(t *testing.T) {
	pattern := regexp.MustCompile(`^"((?:GET|POST|PUT|DELETE) /.+)"$`)
	for name, files := range moduleSource(t) {
		for _, file := range files {
			for node := range ast.Preorder(file) {
				if text, ok := node.(*ast.BasicLit); ok && pattern.MatchString(text.Value) {
					s.addf("route of %s: %s", path.Base(name), strings.Trim(text.Value, `"`))
				}
			}
		}
	}
}

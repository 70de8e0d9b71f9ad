package course

import (
	"fmt"
	"reflect"
	"strings"
)

// A path tag marks a field as naming an input: a "file", or the folder of a saved course.
const coursePath = "course"

// keyOf returns the name that a field has in a recipe file, or "" if it has none.
func keyOf(f reflect.StructField) string {
	name, _, _ := strings.Cut(f.Tag.Get("toml"), ",")
	if name == "-" {
		return ""
	}
	return name
}

func subKey(table, name string) string {
	if table == "" {
		return name
	}
	return table + "." + name
}

func itemKey(list string, i int) string { return fmt.Sprintf("%s[%d]", list, i) }

// A setting is one value of a recipe: a table, a list, or something in one.
type setting struct {
	key   string // such as "pin[2].tee"
	value reflect.Value
	path  string // its field's path tag
}

// settings calls visit with every value of the recipe, each before those inside it.
func (r *Recipe) settings(visit func(setting)) {
	setting{value: reflect.ValueOf(r).Elem()}.walk(visit)
}

func (s setting) walk(visit func(setting)) {
	visit(s)
	switch v := reflect.Indirect(s.value); v.Kind() {
	case reflect.Struct:
		for f, value := range v.Fields() {
			if name := keyOf(f); name != "" {
				setting{subKey(s.key, name), value, f.Tag.Get("path")}.walk(visit)
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			setting{itemKey(s.key, i), v.Index(i), s.path}.walk(visit)
		}
	}
}

// paths calls visit with each setting that names an input.
func (r *Recipe) paths(visit func(setting)) {
	r.settings(func(s setting) {
		if s.path != "" && s.value.Kind() == reflect.String && s.value.String() != "" {
			visit(s)
		}
	})
}

// lookUp returns the value of a key, or nil if there is no such key.
func (r *Recipe) lookUp(key string) any {
	v := reflect.ValueOf(r).Elem()
	for _, step := range keySteps(key) {
		list, next := reflect.Indirect(v), reflect.Value{}
		switch {
		case list.Kind() == reflect.Slice && step.name == "" && step.index < list.Len():
			next = list.Index(step.index)
		case list.Kind() == reflect.Struct && step.name != "":
			next = fieldNamed(list, step.name)
		}
		if v = next; !v.IsValid() {
			return nil
		}
	}
	return v.Interface()
}

func fieldNamed(table reflect.Value, name string) reflect.Value {
	for f, value := range table.Fields() {
		if name != "" && keyOf(f) == name {
			return value
		}
	}
	return reflect.Value{}
}

// clone returns a copy that shares no setting with r.
func (r Recipe) clone() Recipe {
	r.settings(func(s setting) {
		switch v := s.value; {
		case v.Kind() == reflect.Pointer && !v.IsNil():
			fresh := reflect.New(v.Type().Elem())
			fresh.Elem().Set(v.Elem())
			v.Set(fresh)
		case v.Kind() == reflect.Slice && !v.IsNil():
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		}
	})
	return r
}

// recipeKeys returns every key of a table, and of the tables inside it, without indices.
func recipeKeys(table reflect.Type, prefix string) (keys []string) {
	for table.Kind() == reflect.Pointer || table.Kind() == reflect.Slice {
		table = table.Elem()
	}
	if table.Kind() != reflect.Struct {
		return nil
	}
	for f := range table.Fields() {
		if name := keyOf(f); name != "" {
			keys = append(keys, subKey(prefix, name))
			keys = append(keys, recipeKeys(f.Type, subKey(prefix, name))...)
		}
	}
	return keys
}

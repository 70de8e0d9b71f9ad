package recipe

import (
	"reflect"
	"strings"

	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// CheckUnits reports a name that is no unit's. It is a part of Check, whose Recipe can hold no such name.
func CheckUnits(c *tomlbind.Check, name string) {
	if _, known := frame.ParseUnit(name); !known {
		c.Fault("units", `must be "m", "ft" or "us-ft" for US survey feet, not %.40q`, name)
	}
}

// UnitTags returns the unit tag of each key of course.Recipe that holds fractions, which it takes from the twin here.
func UnitTags(public reflect.Type) map[string]string {
	tags := map[string]string{}
	addUnitTags(tags, "", public, reflect.TypeFor[Recipe]())
	return tags
}

func addUnitTags(tags map[string]string, table string, public, twin reflect.Type) {
	for field := range public.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
		mirror, _ := twin.FieldByName(field.Name)
		switch key, t := tomlbind.Sub(table, name), innermost(field.Type); {
		case name == "":
		case t.Kind() == reflect.Struct:
			addUnitTags(tags, key, t, innermost(mirror.Type))
		case t.Kind() == reflect.Float64:
			tags[key] = mirror.Tag.Get("unit")
		}
	}
}

// innermost returns the type of the values in a list, a map or a pointer.
func innermost(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Slice || t.Kind() == reflect.Pointer || t.Kind() == reflect.Map {
		t = t.Elem()
	}
	return t
}

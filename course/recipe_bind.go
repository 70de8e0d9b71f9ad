package course

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/internal/base/spelling"
)

// bind puts a value of a recipe file into its field. The TOML library could, but it stops at the
// first value of the wrong type and words it in Go's terms.
func (c *recipeCheck) bind(key string, into reflect.Value, value any, at *textPlace) {
	if c.full() {
		return
	}
	var fits bool
	switch into.Kind() {
	case reflect.Pointer:
		if into.IsNil() {
			into.Set(reflect.New(into.Type().Elem()))
		}
		c.bind(key, into.Elem(), value, at)
		return
	case reflect.Struct:
		var table map[string]any
		if table, fits = value.(map[string]any); fits {
			c.bindTable(key, into, table, at)
		}
	case reflect.Slice:
		fits = c.bindList(key, into, value, at)
	case reflect.Int, reflect.Int64, reflect.Float64:
		fits = bindNumber(into, value)
		if fits && into.IsZero() && zeroMeansUnset(key) {
			c.add(key, at.value, "can't be 0; leave the key out for its default")
		}
	default:
		if fits = reflect.TypeOf(value).Kind() == into.Kind(); fits {
			into.Set(reflect.ValueOf(value).Convert(into.Type()))
		}
	}
	if !fits {
		c.add(key, at.value, "must be "+wantedValue(key, into.Type())+", not "+foundValue(key, value))
	}
}

// zeroMeansUnset reports whether a 0 in the file would silently be taken for the key's default.
func zeroMeansUnset(key string) bool {
	return slices.Contains([]string{"holes.count", "site.spacing", "terrain.feature_size", "camera.pace", "camera.lens"}, key)
}

func (c *recipeCheck) bindTable(key string, into reflect.Value, table map[string]any, at *textPlace) {
	inFileOrder := func(a, b string) int { return cmp.Or(at.field(a).key-at.field(b).key, cmp.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(table), inFileOrder) {
		if field := fieldNamed(into, name); field.IsValid() {
			c.bind(subKey(key, name), field, table[name], at.field(name))
		} else if !c.full() {
			c.add("", at.field(name).key, unknownKey(withoutIndices(key), name))
		}
	}
}

func (c *recipeCheck) bindList(key string, into reflect.Value, value any, at *textPlace) bool {
	items, ok := value.([]any)
	if _, isText := value.(string); isText && into.Type().Elem().Kind() == reflect.String {
		items, ok = []any{value}, true // one file needs no brackets
	}
	if ok && lacksBrackets(into.Type(), value) {
		c.add(key, at.value, "must be "+wantedValue(key, into.Type())+", and this has too few brackets")
	} else if ok {
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
		for i, item := range items {
			c.bind(itemKey(key, i), into.Index(i), item, at.item(i))
		}
	}
	return ok
}

// lacksBrackets reports whether a value's first number lies less deep in lists than a type wants. That
// is one slip, and not one for each number.
func lacksBrackets(t reflect.Type, value any) bool {
	if t.Kind() != reflect.Slice {
		return false
	}
	switch v := value.(type) {
	case []any:
		return len(v) > 0 && lacksBrackets(t.Elem(), v[0])
	case int64, float64:
		return true
	}
	return false
}

func bindNumber(into reflect.Value, value any) bool {
	const exact = 1 << 53 // past this a float64 may not be the number that was typed
	switch n := value.(type) {
	case int64:
		if into.CanFloat() {
			into.SetFloat(float64(n))
		} else {
			into.SetInt(n)
		}
		return true
	case float64:
		if into.CanFloat() {
			into.SetFloat(n)
			return true
		}
		return n == math.Trunc(n) && math.Abs(n) < exact && bindNumber(into, int64(n))
	}
	return false
}

// wantedValue describes the values that a field takes.
func wantedValue(key string, t reflect.Type) string {
	switch t.Kind() {
	case reflect.Struct:
		return "a table of keys, headed [" + withoutIndices(key) + "]"
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "text in quotes"
	case reflect.Float64:
		return "a number"
	case reflect.Slice:
		switch item := t.Elem(); {
		case item.Kind() == reflect.Struct:
			return "a list of tables, each headed [[" + withoutIndices(key) + "]]"
		case item.Kind() == reflect.String:
			return `a list such as ["a", "b"]`
		case item.Kind() != reflect.Slice:
			return "a list of numbers such as [30, 20]"
		case item.Elem().Kind() != reflect.Slice:
			return "a list of points such as [[0, 0], [30, 0], [30, 20]]"
		}
		return "a list of outlines such as [[[0, 0], [3, 0], [3, 2]]]"
	}
	return "a whole number"
}

// foundValue describes a value that its field does not take.
func foundValue(key string, value any) string {
	switch v := value.(type) {
	case map[string]any:
		return "a single table"
	case []any:
		return "a list"
	case string:
		if _, err := strconv.ParseFloat(v, 64); err == nil {
			return fmt.Sprintf("the text %.40q; take away the quotes", v)
		} else if key == "seed" && v == "random" {
			return `"random"; a recipe always makes the same course, so use --seed random`
		}
		return fmt.Sprintf("the text %.40q", v)
	case int64, float64, bool:
		return fmt.Sprint(v)
	}
	return "a date or a time"
}

// unknownKey says that a table has no such key, and names the known key that is nearest.
func unknownKey(table, name string) string {
	var here []string
	tableOf := map[string][]string{}
	for _, key := range recipeKeys(reflect.TypeFor[Recipe](), "") {
		dot := strings.LastIndexByte(key, '.')
		owner, last := key[:max(dot, 0)], key[dot+1:]
		tableOf[last] = append(tableOf[last], owner)
		if owner == table {
			here = append(here, last)
		}
	}
	message := fmt.Sprintf("unknown key %.60q", name)
	if table != "" {
		message += " in [" + table + "]"
	}
	nearest, likely := spelling.Nearest(name, here)
	elsewhere, likelyElsewhere := spelling.Nearest(name, slices.Sorted(maps.Keys(tableOf)))
	switch {
	case tableOf[name] != nil && likely && strings.HasPrefix(nearest, name) && len(nearest) == len(name)+1: // a plural
		return fmt.Sprintf("%s; did you mean %s? Otherwise it belongs %s", message, nearest, underTables(tableOf[name]))
	case tableOf[name] != nil:
		return message + "; it belongs " + underTables(tableOf[name])
	case likely:
		return fmt.Sprintf("%s; did you mean %s?", message, nearest)
	case likelyElsewhere:
		return fmt.Sprintf("%s; did you mean %s, %s?", message, elsewhere, underTables(tableOf[elsewhere]))
	}
	return fmt.Sprintf("%s; the nearest is %s, and the keys here are %s", message, nearest, strings.Join(here, ", "))
}

func underTables(tables []string) string {
	if slices.Contains(tables, "") {
		return "at the top, before any [table]"
	}
	return "under [" + strings.Join(tables, "] or [") + "]"
}

func withoutIndices(key string) (plain string) {
	for _, step := range keySteps(key) {
		if step.name != "" {
			plain = subKey(plain, step.name)
		}
	}
	return plain
}

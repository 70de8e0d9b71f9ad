package tomlbind

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/spelling"
)

// wantedValue describes the values that a field takes.
func wantedValue(key string, t reflect.Type) string {
	switch {
	case isText(t):
		return "text in quotes"
	case isTuple(t):
		items, _ := itemsOf(reflect.Zero(t))
		return fmt.Sprintf("a list of %d values, each %s", len(items), wantedValue(key, items[0].Type()))
	case mainKey(t) != "":
		return fmt.Sprintf(`text in quotes, or a table such as { %s = "…" }`, mainKey(t))
	case t.Kind() == reflect.Struct || t.Kind() == reflect.Map:
		return "a table of keys, headed [" + WithoutIndices(key) + "]"
	case t.Kind() == reflect.Slice:
		return wantedList(key, t.Elem())
	case t.Kind() == reflect.Bool:
		return "true or false"
	case reflect.Zero(t).CanFloat():
		return "a number"
	}
	return "a whole number"
}

func wantedList(key string, item reflect.Type) string {
	switch {
	case isText(item):
		return `a list such as ["a", "b"]`
	case mainKey(item) != "":
		return wantedValue(key, item) + ", or a list of those"
	case item.Kind() == reflect.Struct:
		return "a list of tables, each headed [[" + WithoutIndices(key) + "]]"
	case item.Kind() == reflect.Int:
		return "a list of whole numbers such as [4, 9]"
	case item.Kind() == reflect.Slice && item.Elem().Kind() == reflect.Int:
		return "a list of pairs such as [[4, 9]]"
	case item.Kind() != reflect.Slice:
		return "a list of numbers such as [30, 20]"
	case item.Elem().Kind() != reflect.Slice:
		return "a list of points such as [[0, 0], [30, 0], [30, 20]]"
	}
	return "a list of outlines such as [[[0, 0], [3, 0], [3, 2]]]"
}

// foundValue describes a value that its field does not take.
func (s Schema) foundValue(key string, value any) string {
	switch v := value.(type) {
	case map[string]any:
		return "a single table"
	case []any:
		return "a list"
	case string:
		if _, err := strconv.ParseFloat(v, 64); err == nil {
			return fmt.Sprintf("the text %.40q; take away the quotes", v)
		} else if hint := s.Hints[key+"="+v]; hint != "" {
			return fmt.Sprintf("%q; %s", v, hint)
		}
		return fmt.Sprintf("the text %.40q", v)
	case int64, float64, bool:
		return fmt.Sprint(v)
	}
	return "a date or a time"
}

// unknownKey says that a table has no such key, and names the known key that is nearest.
func unknownKey(root, tableType reflect.Type, table, name string) string {
	here := lists.Map(keyFields(tableType), nameOf)
	tableOf := map[string][]string{}
	for _, key := range Keys(root) {
		dot := strings.LastIndexByte(key, '.')
		owner, last := key[:max(dot, 0)], key[dot+1:]
		tableOf[last] = append(tableOf[last], owner)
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

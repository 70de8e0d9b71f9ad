package tomlbind

import (
	"cmp"
	"encoding"
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
)

// Bind puts the file's values into the struct that ptr points to, and leaves alone the fields that the
// file does not set. The Check holds the unknown keys and the values of the wrong type.
func (f *File) Bind(ptr any) *Check {
	c := NewCheck(f, ptr)
	c.bindTable("", reflect.ValueOf(ptr).Elem(), f.values, f.root)
	return c
}

func (c *Check) bind(key string, into reflect.Value, value any, at *position) {
	if c.full() {
		return
	}
	var fits bool
	switch t := into.Type(); {
	case t.Kind() == reflect.Pointer:
		if into.IsNil() {
			into.Set(reflect.New(t.Elem()))
		}
		c.bind(key, into.Elem(), value, at)
		return
	case isText(t):
		fits = c.bindText(key, into, value, at)
	case isTuple(t):
		fits = c.bindTuple(key, into, value, at)
	case t.Kind() == reflect.Struct:
		if text, ok := value.(string); ok && mainKey(t) != "" {
			value = map[string]any{mainKey(t): text}
		}
		var table map[string]any
		if table, fits = value.(map[string]any); fits {
			c.bindTable(key, into, table, at)
		}
	case t.Kind() == reflect.Map:
		var table map[string]any
		if table, fits = value.(map[string]any); fits {
			c.bindMap(key, into, table, at)
		}
	case t.Kind() == reflect.Slice:
		fits = c.bindList(key, into, value, at)
	case t.Kind() == reflect.Bool:
		var yes bool
		yes, fits = value.(bool)
		into.SetBool(yes)
	default:
		fits = bindNumber(into, value)
		if fits && into.IsZero() && slices.Contains(c.file.schema.NonZero, key) {
			c.reject(key, at.value, "can't be 0; leave the key out for its default")
		}
	}
	if !fits {
		c.reject(key, at.value, "must be "+wantedValue(key, into.Type())+", not "+c.file.schema.foundValue(key, value))
	}
}

// isText reports whether a type is written as a TOML string.
func isText(t reflect.Type) bool {
	return t.Kind() == reflect.String || reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// mainKey returns the key of a struct's field that has the tag main, or "". Such a table may be written
// as that key's text alone.
func mainKey(t reflect.Type) string {
	if t.Kind() == reflect.Struct {
		for _, f := range keyFields(t) {
			if f.Tag.Get("main") != "" {
				return nameOf(f)
			}
		}
	}
	return ""
}

func (c *Check) bindText(key string, into reflect.Value, value any, at *position) bool {
	text, ok := value.(string)
	if !ok {
		return false
	}
	if parser, ok := into.Addr().Interface().(encoding.TextUnmarshaler); !ok {
		into.SetString(text)
	} else if err := parser.UnmarshalText([]byte(text)); err != nil {
		c.reject(key, at.value, err.Error())
	}
	return true
}

func (c *Check) bindTable(key string, into reflect.Value, table map[string]any, at *position) {
	hasUnknown := false
	for _, name := range at.inFileOrder(table) {
		if field := fieldNamed(into, name); field.IsValid() {
			c.bind(Sub(key, name), field, table[name], at.field(name))
		} else if hasUnknown = true; !c.full() {
			c.reject("", at.field(name).key, unknownKey(c.value.Type(), into.Type(), WithoutIndices(key), name))
		}
	}
	if !c.file.schema.Required {
		return
	}
	for _, f := range keyFields(into.Type()) {
		name := nameOf(f)
		switch {
		case table[name] != nil || IsOptional(f.Tag) || c.file.waived[Sub(key, name)]:
		case hasUnknown: // the unknown key is probably this one misspelled, and has been reported
			c.unusable = append(c.unusable, Sub(key, name))
		default:
			c.reject(Sub(key, name), max(at.value, 0), "is missing; it must be "+wantedValue(Sub(key, name), f.Type))
		}
	}
}

// plainName matches the names that can be a part of a key.
var plainName = regexp.MustCompile(`^[A-Za-z_][\w-]{0,63}$`)

// bindMap binds a table whose keys the user chooses.
func (c *Check) bindMap(key string, into reflect.Value, table map[string]any, at *position) {
	into.Set(reflect.MakeMap(into.Type()))
	for _, name := range at.inFileOrder(table) {
		if plainName.MatchString(name) {
			item := reflect.New(into.Type().Elem()).Elem()
			c.bind(Sub(key, name), item, table[name], at.field(name))
			into.SetMapIndex(reflect.ValueOf(name), item)
		} else if !c.full() {
			c.reject("", at.field(name).key, fmt.Sprintf("a name in [%s] is one word of letters, digits and _, not %.60q", key, name))
		}
	}
}

// inFileOrder returns the names of the table at a position.
func (p *position) inFileOrder(table map[string]any) []string {
	return slices.SortedFunc(maps.Keys(table), func(a, b string) int { return cmp.Or(p.field(a).key-p.field(b).key, cmp.Compare(a, b)) })
}

func (c *Check) bindTuple(key string, into reflect.Value, value any, at *position) bool {
	values, ok := value.([]any)
	if _, table := value.(map[string]any); !ok && !table && c.file.schema.Repeats {
		items, _ := itemsOf(into)
		c.bind(key, items[0], value, at)
		for _, item := range items[1:] {
			item.Set(items[0])
		}
		return true
	}
	if items, _ := itemsOf(into); ok && len(values) != len(items) {
		c.reject(key, at.value, fmt.Sprintf("must be a list of %d values, not %d", len(items), len(values)))
	} else if ok {
		for i, item := range items {
			c.bind(Item(key, i), item, values[i], at.item(i))
		}
	}
	return ok
}

func (c *Check) bindList(key string, into reflect.Value, value any, at *position) bool {
	items, ok := value.([]any)
	if _, single := value.(string); single && isText(into.Type().Elem()) {
		items, ok = []any{value}, true // a list of one string needs no brackets
	} else if !ok && mainKey(into.Type().Elem()) != "" {
		items, ok = []any{value}, true
	}
	if ok && lacksBrackets(into.Type(), value) {
		c.reject(key, at.value, "must be "+wantedValue(key, into.Type())+", and this has too few brackets")
	} else if ok {
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
		for i, item := range items {
			c.bind(Item(key, i), into.Index(i), item, at.item(i))
		}
	}
	return ok
}

// lacksBrackets reports whether a value's first number is nested in fewer lists than a type wants.
// That is reported once, and not for each number.
func lacksBrackets(t reflect.Type, value any) bool {
	if t.Kind() != reflect.Slice || mainKey(t.Elem()) != "" {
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

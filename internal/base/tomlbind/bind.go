package tomlbind

import (
	"cmp"
	"encoding"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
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
		var table map[string]any
		if table, fits = value.(map[string]any); fits {
			c.bindTable(key, into, table, at)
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
	inFileOrder := func(a, b string) int { return cmp.Or(at.field(a).key-at.field(b).key, cmp.Compare(a, b)) }
	hasUnknown := false
	for _, name := range slices.SortedFunc(maps.Keys(table), inFileOrder) {
		if field := fieldNamed(into, name); field.IsValid() {
			c.bind(Sub(key, name), field, table[name], at.field(name))
		} else if hasUnknown = true; !c.full() {
			c.reject("", at.field(name).key, unknownKey(c.value.Type(), WithoutIndices(key), name))
		}
	}
	if !c.file.schema.Required {
		return
	}
	for f := range into.Type().Fields() {
		name := nameOf(f)
		switch {
		case name == "" || table[name] != nil || strings.HasSuffix(f.Tag.Get("toml"), ",omitempty"):
		case hasUnknown: // the unknown key is probably this one misspelled, and has been reported
			c.unusable = append(c.unusable, Sub(key, name))
		default:
			c.reject(Sub(key, name), max(at.value, 0), "is missing; it must be "+wantedValue(Sub(key, name), f.Type))
		}
	}
}

func (c *Check) bindTuple(key string, into reflect.Value, value any, at *position) bool {
	values, ok := value.([]any)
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

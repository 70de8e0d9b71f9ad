package tomlbind

import (
	"reflect"
	"strings"
)

// A Field is one value of a struct that is bound to a file: a table, a list, or something in one.
type Field struct {
	Key   string // such as "pin[2].tee"
	Value reflect.Value
	Tag   reflect.StructTag // of the struct field; the items of a list have the list's
}

// Walk calls visit with every value of the struct that ptr points to, each before those inside it.
func Walk(ptr any, visit func(Field)) { Field{Value: reflect.ValueOf(ptr).Elem()}.walk(visit) }

func (f Field) walk(visit func(Field)) {
	visit(f)
	v := reflect.Indirect(f.Value)
	if items, ok := itemsOf(v); ok {
		for i, item := range items {
			Field{Item(f.Key, i), item, f.Tag}.walk(visit)
		}
	} else if v.Kind() == reflect.Struct {
		for field, value := range v.Fields() {
			if name := nameOf(field); name != "" {
				Field{Sub(f.Key, name), value, field.Tag}.walk(visit)
			}
		}
	}
}

// nameOf returns the name that a struct field has in a file, or "" if it has none.
func nameOf(f reflect.StructField) string {
	name, _, _ := strings.Cut(f.Tag.Get("toml"), ",")
	if name == "-" {
		return ""
	}
	return name
}

// isTuple reports whether a type is written as a list of fixed length: an array, or a struct with no
// toml tags, whose fields are the items.
func isTuple(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return t.Kind() == reflect.Array
	}
	for f := range t.Fields() {
		if nameOf(f) != "" {
			return false
		}
	}
	return true
}

// itemsOf returns the items of a slice or a tuple.
func itemsOf(v reflect.Value) (items []reflect.Value, isList bool) {
	switch {
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		for i := range v.Len() {
			items = append(items, v.Index(i))
		}
	case v.Kind() == reflect.Struct && isTuple(v.Type()):
		for _, field := range v.Fields() {
			items = append(items, field)
		}
	default:
		return nil, false
	}
	return items, true
}

func fieldNamed(table reflect.Value, name string) reflect.Value {
	for f, value := range table.Fields() {
		if name != "" && nameOf(f) == name {
			return value
		}
	}
	return reflect.Value{}
}

// lookUp returns the value of a key in a struct, or nil if there is no such key.
func lookUp(v reflect.Value, key string) any {
	for _, step := range Steps(key) {
		outer, next := reflect.Indirect(v), reflect.Value{}
		switch {
		case outer.Kind() == reflect.Slice && step.Name == "" && step.Index < outer.Len():
			next = outer.Index(step.Index)
		case outer.Kind() == reflect.Struct && step.Name != "":
			next = fieldNamed(outer, step.Name)
		}
		if v = next; !v.IsValid() {
			return nil
		}
	}
	return v.Interface()
}

// Clone returns a copy of a struct that shares no exported pointer or slice with it.
func Clone[T any](value T) T {
	unshare(reflect.ValueOf(&value).Elem())
	return value
}

func unshare(v reflect.Value) {
	switch {
	case v.Kind() == reflect.Pointer && !v.IsNil():
		fresh := reflect.New(v.Type().Elem())
		fresh.Elem().Set(v.Elem())
		v.Set(fresh)
		unshare(fresh.Elem())
	case v.Kind() == reflect.Slice && !v.IsNil():
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			unshare(v.Index(i))
		}
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				unshare(field)
			}
		}
	}
}

// Keys returns every key of a struct type, and of the tables inside it, without indices.
func Keys(table reflect.Type) []string { return keysUnder("", table) }

func keysUnder(prefix string, table reflect.Type) (keys []string) {
	for table.Kind() == reflect.Pointer || table.Kind() == reflect.Slice {
		table = table.Elem()
	}
	if table.Kind() != reflect.Struct {
		return nil
	}
	for f := range table.Fields() {
		if name := nameOf(f); name != "" {
			keys = append(keys, Sub(prefix, name))
			keys = append(keys, keysUnder(Sub(prefix, name), f.Type)...)
		}
	}
	return keys
}

package tomlbind

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/lists"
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
		for _, field := range keyFields(v.Type()) {
			Field{Sub(f.Key, nameOf(field)), v.FieldByIndex(field.Index), field.Tag}.walk(visit)
		}
	} else if v.Kind() == reflect.Map {
		for _, name := range slices.SortedFunc(v.Seq(), func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) }) {
			Field{Sub(f.Key, name.String()), v.MapIndex(name), f.Tag}.walk(visit)
		}
	}
}

// keyFields returns the fields of a struct that have keys, with those of the structs that it embeds.
func keyFields(t reflect.Type) []reflect.StructField {
	return slices.DeleteFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return nameOf(f) == "" })
}

// IsOptional reports whether a field may be left out of a file whose schema has Required.
func IsOptional(tag reflect.StructTag) bool { return strings.HasSuffix(tag.Get("toml"), ",omitempty") }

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
	return len(keyFields(t)) == 0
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
	for _, f := range keyFields(table.Type()) {
		if nameOf(f) == name {
			return table.FieldByIndex(f.Index)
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

// AnyName stands in a key for a name that the user chooses, as in "materials.NAME.colour".
const AnyName = "NAME"

// Keys returns every key of a struct type, and of the tables inside it, without indices.
func Keys(table reflect.Type) []string {
	return lists.Map(Fields(table), func(f Field) string { return f.Key })
}

// Fields is Keys with each key's tag and zero value.
func Fields(table reflect.Type) []Field { return fieldsUnder("", table) }

func fieldsUnder(prefix string, table reflect.Type) (fields []Field) {
	switch table.Kind() {
	case reflect.Pointer, reflect.Slice:
		return fieldsUnder(prefix, table.Elem())
	case reflect.Map:
		return fieldsUnder(Sub(prefix, AnyName), table.Elem())
	case reflect.Struct:
		for _, f := range keyFields(table) {
			key := Sub(prefix, nameOf(f))
			fields = append(fields, Field{key, reflect.Zero(f.Type), f.Tag})
			fields = append(fields, fieldsUnder(key, f.Type)...)
		}
	}
	return fields
}

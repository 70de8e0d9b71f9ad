package main

import (
	"fmt"
	"math"
	"reflect"
	"slices"
)

// A variant is a value with one thing in it made wrong.
type variant struct {
	what  string
	build func() reflect.Value
}

// variantsOf returns each way to spoil a value that a caller has: by any exported field, and by the
// first item of any slice. Building a variant copies what it changes, so the value stays as it is.
func variantsOf(v reflect.Value) (all []variant) {
	replace := func(with ...any) {
		for _, x := range with {
			if wrong := reflect.ValueOf(x); wrong.CanConvert(v.Type()) {
				all = append(all, variant{fmt.Sprintf(" = %#v", x), func() reflect.Value { return wrong.Convert(v.Type()) }})
			}
		}
	}
	// within adds the variants of a part of v. spoil returns a copy of v that holds a wrong part.
	within := func(step string, part reflect.Value, spoil func(wrong reflect.Value) reflect.Value) {
		for _, inner := range variantsOf(part) {
			all = append(all, variant{step + inner.what, func() reflect.Value { return spoil(inner.build()) }})
		}
	}
	if !v.IsZero() {
		all = append(all, variant{" = its zero value", func() reflect.Value { return reflect.Zero(v.Type()) }})
	}
	switch v.Kind() {
	case reflect.Bool:
		replace(true)
	case reflect.Float32, reflect.Float64:
		replace(-1.0, 1e-300, 1e30, math.NaN(), math.Inf(1), math.Inf(-1))
	case reflect.Int, reflect.Int64:
		replace(-1, 1, 99, math.MaxInt, math.MinInt)
	case reflect.String:
		replace("odd", "\x00\xff")
	case reflect.Interface:
		if !v.IsNil() && v.Elem().Kind() == reflect.Pointer {
			empty := reflect.New(v.Elem().Type().Elem())
			all = append(all, variant{" = a new " + empty.Type().String(), func() reflect.Value { return empty }})
		}
	case reflect.Pointer:
		if v.IsNil() {
			v = reflect.New(v.Type().Elem())
			all = append(all, variant{" = a new one", func() reflect.Value { return v }})
		}
		within("*", v.Elem(), func(wrong reflect.Value) reflect.Value { return copyOf(wrong).Addr() })
	case reflect.Struct:
		for i := range v.NumField() {
			if f := v.Type().Field(i); f.IsExported() {
				within("."+f.Name, v.Field(i), func(wrong reflect.Value) reflect.Value {
					whole := copyOf(v)
					whole.Field(i).Set(wrong)
					return whole
				})
			}
		}
	case reflect.Array, reflect.Slice:
		if v.Kind() == reflect.Slice {
			all = append(all, lengthsOf(v)...)
		}
		if v.Len() > 0 {
			within("[0]", v.Index(0), func(wrong reflect.Value) reflect.Value {
				whole := copyOf(v)
				whole.Index(0).Set(wrong)
				return whole
			})
		}
	}
	return all
}

// lengthsOf returns the variants of a slice that are shorter or longer.
func lengthsOf(v reflect.Value) (all []variant) {
	for _, n := range slices.Compact([]int{0, 1, 2, v.Len() - 1}) {
		if n >= 0 && n < v.Len() {
			all = append(all, variant{fmt.Sprintf(" cut to %d", n), func() reflect.Value { return v.Slice3(0, n, n) }})
		}
	}
	return append(all, variant{" with a zero item added", func() reflect.Value { return reflect.Append(copyOf(v), reflect.Zero(v.Type().Elem())) }})
}

// copyOf returns a copy that can be set. That of a slice has items of its own.
func copyOf(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	if v.Kind() == reflect.Slice {
		v = reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v)
	}
	copied.Set(v)
	return copied
}

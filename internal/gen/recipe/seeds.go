package recipe

import (
	"reflect"
	"slices"
	"strings"
)

// Seeds mirrors course.SeedsRecipe.
type Seeds struct{ Holes, Land, Layout, Props, Plants, Camera *int64 }

// Stages returns the names of the stages that can have a seed of their own, in the order of Seeds.
func Stages() (names []string) {
	for field := range reflect.TypeFor[Seeds]().Fields() {
		names = append(names, strings.ToLower(field.Name))
	}
	return names
}

// Get returns the seed of one of the Stages, or nil if it has none of its own.
func (s *Seeds) Get(stage string) *int64 { return s.field(stage).Interface().(*int64) }

// Set gives one of the Stages a seed of its own.
func (s *Seeds) Set(stage string, seed int64) { s.field(stage).Set(reflect.ValueOf(&seed)) }

func (s *Seeds) field(stage string) reflect.Value {
	return reflect.ValueOf(s).Elem().Field(slices.Index(Stages(), stage))
}

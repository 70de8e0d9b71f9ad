// Package prop is the catalogue of the furniture and rocks that a course can have.
//
// A new kind takes a line in the catalogue, and a file with its model in internal/scene/props.
package prop

import (
	"fmt"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/site/dimension"
)

// The kinds that some code treats specially.
const (
	Sign  = "sign"
	Bench = "bench"
	Lamp  = "lamp"
	Bin   = "bin"
	Rock  = "rock"
)

// BenchDepth is the distance in metres from the front of our bench to its back.
const BenchDepth = 0.64

// A Kind is a sort of prop. Lengths are in metres.
type Kind struct {
	Name string
	// No part of one is higher than Height, or farther than Radius from its foot in plan. Both are 0 if
	// each has a size of its own.
	Height, Radius float64
	// Headroom is the height over its foot that trees leave free, if that is more than its own.
	Headroom float64
	// A kind with a Spacing stands that far apart along the walkways, SetBack from their edges.
	// The other kinds have rules of their own in internal/gen/props.
	Spacing, SetBack float64
	// Variants is how many models an artist has given the kind, or 0. Those are known only to keep within Radius.
	Variants int
}

var catalogue = []Kind{
	{Name: Sign, Height: 1.25, Radius: 0.32},
	{Name: Bench, Height: 0.86, Radius: 0.75, Headroom: dimension.Headroom},
	{Name: Lamp, Height: 2.5, Radius: 0.21, Spacing: 10, SetBack: 0.36},
	{Name: Bin, Height: 0.66, Radius: 0.2},
	{Name: Rock},
}

// Kinds returns the catalogue.
func Kinds() []Kind { return slices.Clone(catalogue) }

// Names returns the name of each kind in the catalogue.
func Names() (names []string) {
	for _, k := range catalogue {
		names = append(names, k.Name)
	}
	return names
}

// Named returns a kind, or an error that lists those there are.
func Named(name string) (Kind, error) {
	for _, k := range catalogue {
		if k.Name == name {
			return k, nil
		}
	}
	return Kind{}, fmt.Errorf("there is no kind of prop called %.40q; the kinds are %s", name, strings.Join(Names(), ", "))
}

// Must returns a kind that one of this package's constants names.
func Must(name string) Kind {
	k, err := Named(name)
	if err != nil {
		panic(err)
	}
	return k
}

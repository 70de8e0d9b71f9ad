// Package landmark is the catalogue of the buildings and set pieces that a course can have.
//
// A landmark is described about the middle of its floor, with its front along Z and its width along X.
// One that is played through has a passage along Z, and the ball enters at the front.
//
// A new kind takes an entry in the catalogue, and a file with its model in internal/scene/landmarks.
package landmark

import (
	"fmt"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
)

// The passage of a landmark that is played through, in metres. The lane in it is straight, level with the
// floor and on its middle line, and stays so for Threshold beyond each end.
const (
	PassageWidth  = 1.5
	PassageHeight = 2.3
	LaneWidth     = 1.0 // at most, between the rails
	Threshold     = 0.4
)

// The footprint of a landmark that is played through is at least this large, in metres.
const (
	LeastPassableWidth = 2.4
	LeastPassableDepth = 2.0
)

// HoldsPassage reports whether a hole can be drawn through a footprint of some width and depth, or through the least.
func HoldsPassage(size geom.Vec2) bool {
	const widest, deepest = 10, 7 // m
	return size.X <= widest && size.Z <= deepest
}

// MillFreeboard is the height in metres of a water mill's floor over the water at its wheel.
const MillFreeboard = 0.5

// A Kind is a sort of landmark. Lengths are in metres.
type Kind struct {
	Name  string
	Label string // in a sentence or on the plan, such as "ruined keep"
	// Width and Depth are those of its footprint, which holds all of it up to a visitor's headroom.
	Width, Depth float64
	// Overhang is how far what is higher than that, and what moves, may stand out from the footprint.
	Overhang float64
	Height   [2]float64 // the least and the greatest, from its floor
	Passable bool       // it can be played through; it can also stand alone
	Needs    Setting
	Grand    bool     // it is fit to end a round
	Nouns    []string // for the name of its hole
	// ModelHeights holds the height of each of an artist's models of the kind, if it has any.
	ModelHeights []float64
}

// Heights returns the least and the greatest height of one that is played through, or that stands alone.
func (k Kind) Heights(through bool) (least, most float64) {
	if through && k.Name == Windmill && k.ModelHeights == nil {
		return SweepingHeight, SweepingHeight
	}
	return k.Height[0], k.Height[1]
}

// A Setting is what a kind must stand beside.
type Setting int

// The settings.
const (
	Anywhere Setting = iota
	// Stream is a bank. The water runs along the landmark's Z, beside the face of its footprint towards +X.
	Stream
	// Sea is anywhere on an island.
	Sea
)

// Kinds returns the catalogue.
func Kinds() []Kind { return slices.Concat(stoneKinds(), timberKinds(), rockKinds()) }

// Names returns the name of each kind in the catalogue.
func Names() (names []string) {
	for _, k := range Kinds() {
		names = append(names, k.Name)
	}
	return names
}

// Named returns a kind, or an error that lists those there are.
func Named(name string) (Kind, error) {
	for _, k := range Kinds() {
		if k.Name == name {
			return k, nil
		}
	}
	return Kind{}, fmt.Errorf("there is no kind of landmark called %.40q; the kinds are %s", name, strings.Join(Names(), ", "))
}

// Like returns the kind of a name, or else a new kind that is called after it and has no size yet.
func Like(name string) Kind {
	if kind, err := Named(name); err == nil {
		return kind
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' })
	label := strings.Join(words, " ")
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return Kind{Name: name, Label: label, Grand: true, Nouns: []string{strings.Join(words, " ")}}
}

package course

import (
	"reflect"
	"slices"

	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/site"
)

// heldPins are the pins that a revision has inherited. Unlike its own, they go by the numbers of its base.
type heldPins struct {
	pins  []PinRecipe
	holes int // of the base
}

// renumberPins gives the inherited pins the new numbers of their holes. It lets go of each whose hole leaves its place, or
// has a pin of the revision's own.
func (r *Recipe) renumberPins() {
	if r.held == nil {
		return
	}
	revise := r.settings().Revise
	order, own := revise.Order(r.held.holes), r.Pins
	var held []PinRecipe
	r.Pins = nil
	for _, pin := range own {
		if slices.ContainsFunc(r.held.pins, func(old PinRecipe) bool { return reflect.DeepEqual(old, pin) }) {
			held = append(held, pin)
		} else {
			r.Pins = append(r.Pins, pin)
		}
	}
	for _, pin := range held {
		leaves := slices.Contains(slices.Concat(revise.Move, slices.Concat(revise.Swap...)), pin.Hole) ||
			slices.ContainsFunc(revise.Shifts, func(s recipe.Shift) bool { return s.ID == site.HoleID(pin.Hole) })
		pin.Hole = slices.Index(order, pin.Hole) + 1
		if !leaves && pin.Hole > 0 && !slices.ContainsFunc(r.Pins, func(other PinRecipe) bool { return other.Hole == pin.Hole }) {
			r.Pins = append(r.Pins, pin)
		}
	}
	r.held = nil
}

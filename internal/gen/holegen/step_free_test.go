package holegen

import (
	"slices"
	"testing"

	"github.com/puttscape/puttscape/internal/site/theme"
)

func TestTheStepFreeRunHasNoDecksUnlessTheyAreAskedFor(t *testing.T) {
	const run = 12
	decked := func(b brief) bool {
		return slices.ContainsFunc(b.familyNames(), func(f string) bool { return slices.Contains([]string{"spiral", "flyover", "pipe", "drop", "jump"}, f) })
	}
	plan := func(seed uint64, first string, families ...string) []brief {
		o := Options{Seed: seed, Theme: theme.All()[0], Slots: make([]Slot, 18), Difficulty: 0.5, Families: families}
		for i := range run {
			o.Slots[i].StepFree = true
		}
		o.Slots[0].Family = first
		return plan(t, o)
	}
	later := false
	for seed := range uint64(30) {
		list := plan(seed, "")
		if i := slices.IndexFunc(list[:run], decked); i >= 0 {
			t.Errorf("seed %d: hole %d is a %s", seed, i+1, list[i].main.name)
		}
		later = later || slices.ContainsFunc(list[run:], decked)
	}
	if !later {
		t.Error("no hole after the run has a deck")
	}
	if !decked(plan(1, "spiral")[0]) || !decked(plan(1, "", "spiral", "flyover")[1]) {
		t.Error("a family that was asked for is left out")
	}
}

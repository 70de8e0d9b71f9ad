package course

import (
	"errors"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/gen/audit"
	"github.com/puttscape/puttscape/internal/gen/layout"
)

func TestAHolePinnedOffTheLandIsBuiltWithAWarning(t *testing.T) {
	t.Parallel()
	recipe := Recipe{Seed: 1, Holes: HolesRecipe{Count: 2, Families: []string{"straight"}}}
	recipe.Terrain.Relief, recipe.Terrain.Ponds = new(0.0), new(0)
	recipe.Pins = []PinRecipe{{Hole: 1, Tee: []float64{10, 10}, Level: new(0.0)}, {Hole: 2, Tee: []float64{40, 18}, Heading: 180, Level: new(7.0)}}
	got := strings.Join(mustGenerate(t, recipe).Audit.Warnings, "\n")
	if !strings.Contains(got, "hole 2 stands") || !strings.Contains(got, "it is pinned at that level") {
		t.Errorf("the warnings are %q", got)
	}
}

func TestOnlyAMisfitThatNoChoiceForcesAsksForAnotherLayout(t *testing.T) {
	misfits := []audit.Misfit{{Hole: 1, Height: 2}, {Hole: 2, Sunken: true, Height: 3}, {Hole: 3, Height: 5}}
	sum, fault := avoidable(misfits, []layout.Slot{{LevelPinned: true}, {Drafted: true}, {Kept: true}})
	if sum != 3 || !errors.Is(fault, misfits[1]) {
		t.Errorf("got %v m, and %v", sum, fault)
	}
}

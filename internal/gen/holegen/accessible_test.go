package holegen

import (
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/access"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/packing"
)

// wantPlayable draws a hole to a brief, turns it, and measures it with its path and its worst two doors cut.
func wantPlayable(t *testing.T, name string, b brief) {
	t.Helper()
	s := search{brief: b, Options: options(b.main.variant, 1), size: 0.5, hard: 0.5}
	m, drawn := s.attempt(0)
	for n := 1; n < patience-1 && !drawn; n++ {
		m, drawn = s.attempt(n)
	}
	if !drawn {
		t.Errorf("%s, form %d, can't be drawn", name, b.main.variant)
		return
	}
	turn, a := geom.Motion{Turn: 0.7, Shift: geom.Vec2{X: 3.21}}, walkway.SurveyAs(m.Hole, nil, true)
	h := site.Hole{Hole: m.Moved(turn, 0)}
	var paths []site.Walkway
	for _, path := range a.Bypasses {
		paths = append(paths, path.Moved(turn, 0))
	}
	last := func(doors []packing.Door) site.Kerb {
		d := doors[len(doors)-1]
		return h.KerbAt(turn.Apply(d.At).At(a.Base+d.Height), d.Out.Rotate(turn.Turn), dimension.RouteWidth)
	}
	if faults := access.Measure(h.WithKerbs(paths), paths, last(a.Piece.Entrances[:1]), last(a.Piece.Exits)).Faults; faults != nil {
		t.Errorf("%s, form %d: %v", name, b.main.variant, faults)
	}
}

func accessibleBrief(f family) (b brief, ok bool) {
	b = plainBrief(f, 55)
	b.accessible = true
	b.main, ok = b.form(f)
	return b, ok
}

func TestEveryAccessibleFormCanBePlayedFromAWheelchair(t *testing.T) {
	forms := map[string]int{
		"straight": 3, "dog-leg": 3, "hill": 2, "bridge": 2, "pyramid": 2, "labyrinth": 2, "horseshoe": 2, "pinball": 2, "two-tiers": 2,
	}
	for _, f := range families() {
		for f.variant = range max(forms[f.name], 1) {
			if b, ok := accessibleBrief(f); ok {
				wantPlayable(t, f.name, b)
			}
		}
	}
	dogLeg, _ := familyNamed("dog-leg")
	for _, kind := range obstacle.Moving() {
		b, _ := accessibleBrief(dogLeg)
		b.obstacle, b.ownObstacle = kind, true
		wantPlayable(t, kind, b)
	}
}

func TestAccessibleHolesAreDealtManyFamiliesAndNoneThatCannotComply(t *testing.T) {
	const run, leastKinds = 12, 9
	stepped := []string{"spiral", "flyover", Pipe, "drop"}
	for seed := range 20 {
		o := options(seed, 18)
		o.Unbuildable = new(seed % 2)
		for i := range run {
			o.Slots[i] = Slot{StepFree: true, Accessible: true}
		}
		kinds, moving := map[string]bool{}, false
		for _, b := range plan(t, o)[:run] {
			kinds[b.main.name], moving = true, moving || b.moves()
			if slices.ContainsFunc(b.familyNames(), func(name string) bool { return slices.Contains(stepped, name) }) {
				t.Errorf("seed %d: hole %d is a %v", seed, b.slot+1, b.familyNames())
			}
		}
		if len(kinds) < leastKinds || !moving {
			t.Errorf("seed %d: %d holes are of %d families, and moving parts are %v", seed, run, len(kinds), moving)
		}
	}
	o := options(1, 1)
	o.Slots[0] = Slot{Family: "spiral", Accessible: true}
	if _, err := Generate(t.Context(), o); err == nil || !strings.Contains(err.Error(), "spiral can't be accessible") {
		t.Errorf("an accessible spiral gives %v", err)
	}
}

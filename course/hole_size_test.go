package course

import (
	"reflect"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/gen/holegen"
)

func TestLargerHolesGiveWayToTheSiteWithAWarning(t *testing.T) {
	const two = "holes.count = 2\nholes.families = [\"straight\", \"lightning\"]\n"
	ground := func(recipe string) (sum float64, warned bool) {
		r, warnings, err := holesReader(t, two+recipe)
		if err != nil {
			t.Fatal(err)
		}
		holes, _, err := choose(t, r, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, h := range holes {
			sum += holegen.Ground(h)
		}
		return sum, strings.Contains(strings.Join(*warnings, "\n"), "no room for holes of size 2")
	}
	const spare = 15*15 - 60 - 4*15
	if free, warned := ground("holes.size = 2"); free < 1.3*spare || warned {
		t.Errorf("with no site, the holes take %.0f m²; warned: %v", free, warned)
	}
	if fitted, warned := ground("holes.size = 2\nsite.size = [15, 15]"); fitted > 1.05*spare || !warned {
		t.Errorf("the holes take %.0f m² of a spare %d; warned: %v", fitted, spare, warned)
	}
	if !reflect.DeepEqual(chosenHoles(t, two+"holes.size = 2", 2), chosenHoles(t, two, 2)) {
		t.Error("at their tightest, holes that were asked larger differ from the usual")
	}
}

func TestAHoleSizeOutOfRangeIsRefused(t *testing.T) {
	for _, size := range []string{"-1", "0.5", "2.1", "nan", "inf"} {
		if _, _, err := holesReader(t, "holes.size = "+size); err == nil || !strings.Contains(err.Error(), "holes.size") {
			t.Errorf("size %s gives %v", size, err)
		}
	}
}

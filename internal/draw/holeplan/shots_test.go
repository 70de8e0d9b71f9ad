package holeplan

import (
	"reflect"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/sim/playtest"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

func TestShotsAreTraced(t *testing.T) {
	h := holetest.Grid(1, nil, "T.A", "", "CBw")
	reports, err := playtest.Run(t.Context(), []hole.Hole{h}, playtest.Options{Rounds: 4, Seed: playtest.UsualSeed})
	if err != nil {
		t.Fatal(err)
	}
	panel := Shots(h, reports[0], "Title")
	traced := panel.Draw(200)
	panel.Overlay = nil
	if reflect.DeepEqual(traced, panel.Draw(200)) {
		t.Error("the traces left no mark")
	}
}

package course

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
)

func TestASlotsChoicesAndTheLimitsAreChecked(t *testing.T) {
	for holes, want := range map[string]string{
		`slot = [{obstacle = "pendlum"}]`:                    `there is no obstacle "pendlum"; did you mean "pendulum"?`,
		`slot = [{obstacle = "dragon"}]`:                     "choose one of sails, bar, gate, pendulum, wheel, none",
		`slot = [{landmark = "windmil"}]`:                    `did you mean "windmill"?`,
		`slot = [{difficulty = 1.5}]`:                        "must be from 0 to 1, not 1.5",
		`slot = [{file = "z.golf", obstacle = "bar"}]`:       "obstacle: is only for a new hole",
		`slot = [{line = [[0, 0], [4, 0]], difficulty = 0}]`: "difficulty: is only for a new hole",
		`slot = [{file = "abc.golf", landmark = "keep"}]`:    "has 3 holes, and the slot gives one landmark",
		`moving = -1`: "holes.moving: must be 0 or more",
		`moving = 1, slot = [{obstacle = "bar"}, {obstacle = "Bar"}]`: "one more than holes.moving = 1 allows",
		`unbuildable = 0, slot = [{family = "Worm hole"}]`:            "one more than holes.unbuildable = 0 allows",
	} {
		r, _, err := holesReader(t, "holes = {"+holes+"}")
		if err == nil {
			_, _, err = r.RunningOrder()
		}
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", holes, err, want)
		}
	}
}

func TestASlotWithAnObstacleGetsANewHoleThatHasIt(t *testing.T) {
	holes := chosenHoles(t, `holes = {files = ["z.golf"], slot = [{obstacle = "Gate", difficulty = 0, landmark = "None"}]}`, 0)
	gate := func(o hole.Object) bool { return o.Kind == "gate" && o.Movement != nil }
	if len(holes) != 2 || !slices.ContainsFunc(holes[0].Objects, gate) || holes[1].Name != "Z" {
		t.Errorf("there are %d holes, and the first is %q", len(holes), holes[0].Name)
	}
}

package holegen

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/obstacle"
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

func TestNoKerbCrossesTheFootwayOfAStepFreeHole(t *testing.T) {
	const ballGauge = 2 * dimension.BallRadius
	family, _ := familyNamed("dog-leg")
	for _, kind := range []string{obstacle.Sails, obstacle.Gate, obstacle.Pendulum, obstacle.Wheel} {
		for stepFree, wantClosed := range map[bool]int{false: 2, true: 1} {
			s := search{brief: plainBrief(family, UsualGround), Options: options(1, 1), size: 0.5, hard: 0.5}
			s.obstacle, s.ownObstacle, s.stepFree = kind, true, stepFree
			m, ok := s.attempt(0)
			for n := 1; !ok && n < maxDrawings; n++ {
				m, ok = s.attempt(n)
			}
			closed := 0
			for _, o := range m.Objects {
				gap := math.Inf(1)
				tiling.Walls(m.Hole, func(a, b geom.Vec3) {
					for _, p := range geom.Plan(o.Outline) {
						gap = min(gap, geom.Segment{A: a.Plan(), B: b.Plan()}.Dist(p))
					}
				})
				if o.Kind == obstacle.Frame && gap < ballGauge {
					closed++
				}
			}
			if closed != wantClosed {
				t.Errorf("%s, step-free %v: kerbs meet %d sides of the bay", kind, stepFree, closed)
			}
		}
	}
}

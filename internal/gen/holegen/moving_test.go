package holegen

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// drawnFor returns the first drawing for a slot that suits a site, with no playtest.
func drawnFor(t *testing.T, seed int, slot Slot) Made {
	t.Helper()
	o := options(seed, 1)
	o.Slots[0] = slot
	s := search{brief: plan(t, o)[0], Options: o, size: 0.3, hard: float64(seed % 2)}
	for n := range patience {
		if m, ok := s.attempt(n); ok {
			return m
		}
	}
	t.Fatalf("%+v can't be drawn", slot)
	return Made{}
}

func lowestCorner(o hole.Object) float64 {
	lowest := math.Inf(1)
	for step := range 240 {
		m := holeshape.Pose(*o.Movement, o.Movement.Period*float64(step)/240)
		for _, f := range o.Faces {
			for _, v := range f.Vertices {
				lowest = min(lowest, m.Point(v).Y)
			}
		}
	}
	return lowest
}

func TestMovingPartsMeetTheBallAndCannotPinchIt(t *testing.T) {
	const across = 2 * dimension.BallRadius
	slots := []Slot{{Landmark: landmark.Windmill, Through: true}, {Landmark: "temple", Through: true, Obstacle: obstacle.Bar}}
	for _, kind := range obstacle.Moving() {
		slots = append(slots, Slot{Obstacle: kind})
	}
	for seed, slot := range slots {
		slot.Family, slot.Obstacle = "dog-leg", cmp.Or(slot.Obstacle, obstacle.Sails)
		h := drawnFor(t, seed, slot).Hole
		o := h.Objects[slices.IndexFunc(h.Objects, func(o hole.Object) bool { return o.Movement != nil })]
		felt, turns := o.Outline[0].Y, obstacle.Loop/o.Movement.Period
		if over := lowestCorner(o) - felt; o.Kind != slot.Obstacle || over < 0.004 || over > dimension.BallRadius || math.Abs(turns-math.Round(turns)) > 1e-9 {
			t.Errorf("%+v: the %s comes within %.3f m of the felt, %v times a loop", slot, o.Kind, over, turns)
		}
		low, byRails := o.Sweep(felt+across), o.Sweep(felt+dimension.RailHeight)
		if low.Dist(h.Tee.Plan()) < teeRoom || low.Dist(h.Cup.Plan()) < cupRoom {
			t.Errorf("%+v sweeps the tee or the cup", slot)
		}
		tiling.Walls(h, func(a, b geom.Vec3) {
			if wall := (geom.Polygon{a.Plan(), b.Plan()}); low.Gap(wall) < across || byRails.Gap(wall) == 0 {
				t.Errorf("%+v comes within %.3f m of the rail at %v", slot, low.Gap(wall), a)
			}
		})
		// A bar's mast is inside its drum, and a wheel's paddles run along its cheeks.
		for _, still := range h.Objects {
			if gap := low.Gap(geom.Plan(still.Outline)); still.Movement == nil && gap < across && o.Kind != obstacle.Bar && o.Kind != obstacle.Wheel {
				t.Errorf("%+v comes within %.3f m of a %q", slot, gap, still.Kind)
			}
		}
	}
}

func TestAHoleRunsStraightThroughItsLandmarkAndKeepsOffTheRest(t *testing.T) {
	all := Families()
	for seed, kind := range slices.DeleteFunc(landmark.Kinds(), func(k landmark.Kind) bool { return !k.Passable }) {
		m := drawnFor(t, seed, Slot{Landmark: kind.Name, Through: true, Family: all[(7*seed+1)%len(all)]})
		// In the landmark's own coordinates its front is towards +Z.
		local := func(p geom.Vec3) geom.Vec3 { return pose.Yaw(-m.Heading).Rotate(p.Sub(m.Passage)) }
		ground := tiling.Box(kind.Width, kind.Depth)
		if tee := local(m.Tee); tee.Z < kind.Depth/2+standOff || math.Abs(tee.X) > 0.01 || ground.Dist(local(m.Cup).Plan()) < standOff-0.01 {
			t.Errorf("%s: the tee is at %v, and the cup at %v", kind.Name, tee, local(m.Cup))
		}
		length := 0.0
		tiling.Walls(m.Hole, func(a, b geom.Vec3) {
			a, b = local(a), local(b)
			if ground.Gap(geom.Polygon{a.Plan(), b.Plan()}) > 0 {
				return
			}
			length += math.Abs(a.Z - b.Z)
			if math.Abs(a.X) > landmark.LaneWidth/2+0.002 || a.Y < -0.002 || a.Y > landmark.PassageHeight-dimension.Headroom {
				t.Errorf("%s: a wall is at %v", kind.Name, a)
			}
		})
		if length < 2*kind.Depth || len(standInOutlines(m.Hole)) != 2 {
			t.Errorf("%s has %.1f m of rail, and %d stand-ins", kind.Name, length, len(standInOutlines(m.Hole)))
		}
	}
}

func TestForbiddenSailsStandStillAndClearOfTheLane(t *testing.T) {
	h := drawnFor(t, 0, Slot{Landmark: landmark.Windmill, Through: true, Obstacle: obstacle.None})
	o := h.Objects[slices.IndexFunc(h.Objects, func(o hole.Object) bool { return o.Kind == obstacle.Sails })]
	if o.Movement != nil || len(o.Tiles) > 0 || o.Sweep(h.Passage.Y+0.5) != nil {
		t.Errorf("the sails move by %v, and stand on %v", o.Movement, o.Tiles)
	}
}

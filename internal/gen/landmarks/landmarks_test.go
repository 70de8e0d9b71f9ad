package landmarks

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

func usual(t *theme.Theme, seed uint64, holes int) Options {
	return Options{Seed: seed, Theme: t.Landmarks, Count: Usual(holes), Sails: holes, Slots: slices.Repeat([]Slot{{Passage: true, Sails: true}}, holes)}
}

func TestEachThemesCourseHasItsChapters(t *testing.T) {
	for _, th := range theme.All() {
		orders := map[string]bool{}
		for seed := range uint64(100) {
			o := usual(th, seed, 18)
			o.Stream = seed%2 == 0
			chosen := Choose(o)
			last, kinds, through, own, order, before := chosen[len(chosen)-1], map[string]bool{}, 0, false, "", 0
			for _, l := range chosen {
				kinds[l.Kind], own, order = true, own || slices.Contains(th.Landmarks.Own, l.Kind), order+l.Kind
				if l.Through {
					through++
				}
				mill := l.Entry().Needs == landmark.Stream
				if mill && !o.Stream || !mill && (l.Hole-before < 2 || l.Hole-before > 6 || l.Entry().Grandeur > last.Entry().Grandeur) {
					t.Fatalf("%s, seed %d: %s is out of place in %+v", th.Name, seed, l.Kind, chosen)
				}
				before = l.Hole
			}
			if len(chosen) < 4 || len(chosen) > 5 || len(kinds) != len(chosen) || through < 2 || !own || last.Hole != 18 {
				t.Fatalf("%s, seed %d: %+v", th.Name, seed, chosen)
			}
			orders[order] = true
		}
		if len(orders) < 6 {
			t.Errorf("%s has only %d orders of landmarks", th.Name, len(orders))
		}
	}
}

func TestSlotsAndLimitsAreObeyed(t *testing.T) {
	for seed := range uint64(50) {
		o := usual(theme.All()[0], seed, 18)
		o.Sails, o.Still, o.Kinds, o.Count = 0, true, []string{"windmill", "keep", "barn"}, 3
		o.Slots[17].Barred, o.Slots[4].Named, o.Slots[4].Passage = true, "temple", false
		chosen := Choose(o)
		for _, l := range chosen {
			if l.Hole == 18 || !l.Still || l.Through && (l.Kind == "windmill" || l.Hole == 5) || (l.Hole == 5) == slices.Contains(o.Kinds, l.Kind) {
				t.Fatalf("seed %d: %+v", seed, l)
			}
		}
		if o.Count = 0; len(chosen) != 3 || len(Choose(o)) != 1 {
			t.Fatalf("seed %d: there are %d of 3, and %d where only a slot's should be", seed, len(chosen), len(Choose(o)))
		}
	}
}

func TestTheCountFollowsTheHoles(t *testing.T) {
	for holes, want := range map[int]int{1: 0, 3: 1, 9: 3, 18: 5, 36: 10} {
		if got := len(Choose(usual(theme.All()[0], 1, holes))); got != want {
			t.Errorf("%d holes have %d landmarks, want %d", holes, got, want)
		}
	}
}

func TestABackdropFacesTheTeeFromBeyondTheHole(t *testing.T) {
	anywhere := func([]geom.Polygon) bool { return true }
	for _, plan := range [][]string{{"T....C"}, {"T...", "   .", "   C"}} {
		h := holetest.Grid(1, nil, plan...)
		for _, name := range []string{"windmill", "wreck"} {
			t.Run(fmt.Sprint(name, plan), func(t *testing.T) {
				kind, _ := landmark.Named(name)
				l, access, ok := Beside(h, site.Landmark{Kind: name, Height: kind.Height[0], Size: [2]float64{kind.Width, kind.Depth}}, anywhere)
				way := l.Position.Sub(h.Tee).Plan().Unit()
				front := geom.Vec2{X: math.Sin(l.Heading), Z: math.Cos(l.Heading)}
				if !ok || way.Dot(h.Cup.Sub(h.Tee).Plan().Unit()) < 0.8 || front.Dot(way) > -0.7 {
					t.Errorf("it stands at %v, facing %v", l.Position, front)
				}
				if gap := footprint.Gap([]geom.Polygon{l.Footprint(0)}, access.Piece.Outline, 9); gap < 0.9 || gap > 2.5 {
					t.Errorf("it is %.2f m from the hole", gap)
				}
				if _, _, ok := Beside(h, l, func([]geom.Polygon) bool { return false }); ok {
					t.Error("it stands where that is not allowed")
				}
			})
		}
	}
}

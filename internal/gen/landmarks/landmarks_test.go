package landmarks

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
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
		orders, finales := map[string]bool{}, map[string]int{}
		for seed := range uint64(100) {
			o := usual(th, seed, 18)
			o.Stream, o.Island = seed%2 == 0, seed%3 == 0
			chosen := Choose(o)
			last, kinds, through, own, order, before := chosen[len(chosen)-1], map[string]bool{}, 0, false, "", 0
			for _, l := range chosen {
				kinds[l.Kind], own, order = true, own || slices.Contains(th.Landmarks.Own, l.Kind), order+l.Kind
				if l.Through {
					through++
				}
				mill := l.Entry().Needs == landmark.Stream
				stranded := l.Kind == "lighthouse" && !o.Island && !slices.Contains(th.Landmarks.Own, l.Kind)
				if mill && !o.Stream || stranded || !mill && (l.Hole-before < 2 || l.Hole-before > 6) {
					t.Fatalf("%s, seed %d: %s is out of place in %+v", th.Name, seed, l.Kind, chosen)
				}
				if before = l.Hole; l.Kind == "windmill" && !l.Through {
					t.Fatalf("%s, seed %d: the windmill is not played through", th.Name, seed)
				}
			}
			if len(chosen) != 5 || len(kinds) != len(chosen) || through < 2 || !own || last.Hole != 18 {
				t.Fatalf("%s, seed %d: %+v", th.Name, seed, chosen)
			}
			if _, tallest := last.Entry().Heights(last.Through); !last.Entry().Grand || math.Abs(last.Height-tallest) > 0.001 {
				t.Fatalf("%s, seed %d: the round ends with %+v", th.Name, seed, last)
			}
			orders[order] = true
			finales[last.Kind]++
		}
		if slices.Max(slices.Collect(maps.Values(finales))) > 80 {
			t.Errorf("the rounds of %s end with %v", th.Name, finales)
		}
		if len(orders) < 6 {
			t.Errorf("%s has only %d orders of landmarks", th.Name, len(orders))
		}
	}
}

func TestALighthouseStandsInlandIfItIsAskedFor(t *testing.T) {
	listed, own := usual(theme.All()[0], 1, 3), usual(theme.All()[0], 1, 3)
	listed.Kinds, own.Theme = []string{"lighthouse"}, theme.Landmarks{Own: []string{"lighthouse"}}
	for _, o := range []Options{listed, own} {
		if chosen := Choose(o); len(chosen) != 1 || chosen[0].Kind != "lighthouse" {
			t.Errorf("got %+v", chosen)
		}
	}
}

func TestNoThemesWordClaimsALandmark(t *testing.T) {
	for _, th := range theme.All() {
		for _, word := range slices.Concat(th.Words.Hole, th.Words.CourseFirst, th.Words.CourseLast) {
			for _, kind := range landmark.Kinds() {
				if slices.Contains(kind.Nouns, word) || strings.EqualFold(kind.Label, word) {
					t.Errorf("%s may name a course or a hole %q, with no %s", th.Name, word, kind.Label)
				}
			}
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

func TestAShortCourseEndsGrandly(t *testing.T) {
	for seed := range uint64(200) {
		chosen := Choose(usual(theme.All()[seed%4], seed, 6+int(seed%7)))
		if last := chosen[len(chosen)-1]; !last.Entry().Grand {
			t.Fatalf("seed %d: %+v", seed, chosen)
		}
	}
}

func TestNoKindComesTwiceRunningOnALongCourse(t *testing.T) {
	for seed := range uint64(50) {
		chosen := Choose(usual(theme.All()[seed%4], seed, 36+int(seed)))
		for i, l := range chosen[1:] {
			if l.Kind == chosen[i].Kind {
				t.Fatalf("seed %d: holes %d and %d both have %s", seed, chosen[i].Hole, l.Hole, l.Name())
			}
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
				l, access, ok := Beside(h, false, site.Landmark{Kind: name, Height: kind.Height[0], Size: [2]float64{kind.Width, kind.Depth}}, anywhere)
				way := l.Position.Sub(h.Tee).Plan().Unit()
				front := geom.Vec2{X: math.Sin(l.Heading), Z: math.Cos(l.Heading)}
				if !ok || way.Dot(h.Cup.Sub(h.Tee).Plan().Unit()) < 0.8 || front.Dot(way) > -0.7 {
					t.Errorf("it stands at %v, facing %v", l.Position, front)
				}
				if gap := footprint.Gap([]geom.Polygon{l.Footprint(0)}, access.Piece.Outline, 9); gap < 0.9 || gap > 2.5 {
					t.Errorf("it is %.2f m from the hole", gap)
				}
				if _, _, ok := Beside(h, false, l, func([]geom.Polygon) bool { return false }); ok {
					t.Error("it stands where that is not allowed")
				}
			})
		}
	}
}

package holegen

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

func plan(t *testing.T, o Options) []brief {
	t.Helper()
	list, err := briefs(o, rng.New(o.Seed, "order"))
	if err != nil {
		t.Fatal(err)
	}
	return list
}

// withLandmarks plays the last hole and one in six of the others through a landmark, and stands one beside hole 3.
func withLandmarks(o Options) Options {
	passable := slices.DeleteFunc(landmark.Kinds(), func(k landmark.Kind) bool { return !k.Passable })
	for i, n := len(o.Slots)-1, int(o.Seed)*3; i > 2; i, n = i-6-int(o.Seed%2), n+1 {
		o.Slots[i].Landmark, o.Slots[i].Through = passable[n%len(passable)].Name, true
	}
	if len(o.Slots) > 2 {
		o.Slots[2].Landmark = "chapel"
	}
	return o
}

func TestAFullCourseHasMovingPartsAndFlightsAndNoTwoHolesAlike(t *testing.T) {
	for seed := range 200 {
		o := options(seed, 18)
		if seed%3 > 0 {
			o = withLandmarks(o)
		}
		list, kinds, airborne, seen := plan(t, o), map[string]int{}, map[string]bool{}, map[string]bool{}
		for i, b := range list {
			things := o.Slots[i].Landmark + b.obstacle
			if b.extraGround() == 0 {
				things += b.ornament.kind
			}
			if seen[b.main.name+things] {
				t.Errorf("seed %d: two holes are a %s with %s", seed, b.main.name, things)
			}
			seen[b.main.name+things] = true
			if b.main.airborne {
				airborne[b.main.name] = true
			}
			if !b.moves() {
				continue
			}
			kind := b.obstacle
			if kind == "" {
				kind = obstacle.Sails
			}
			if kinds[kind]++; i == 0 || list[i-1].moves() || kinds[kind] > 1 {
				t.Errorf("seed %d: hole %d has the %s first, next to another or again", seed, i+1, kind)
			}
		}
		if len(kinds) < 4 || len(kinds) > 5 || len(airborne) != 3 {
			t.Errorf("seed %d: the moving parts are %v, and the flights %v", seed, kinds, airborne)
		}
	}
}

func TestLimitsHoldAndSlotsGetWhatTheyAskFor(t *testing.T) {
	for seed := range 60 {
		o, limit := options(seed, 18), seed%3
		o.Moving, o.Unbuildable = &limit, &limit
		o.Slots[17] = Slot{Landmark: landmark.Windmill, Through: true}
		o.Slots[3].Obstacle, o.Slots[1].Difficulty = obstacle.None, new(0.1)
		if limit > 0 {
			o.Slots[0].Obstacle = obstacle.Gate
		}
		if seed%4 == 0 {
			o.Families = []string{Wormhole}
		}
		list, moving, unbuildable := plan(t, o), 0, 0
		for _, b := range list {
			if b.moves() {
				moving++
			}
			if b.icy || b.main.name == Wormhole {
				unbuildable++
			}
		}
		if moving != limit || unbuildable != limit {
			t.Errorf("seed %d: with limits of %d, %d holes move and %d may be unbuildable", seed, limit, moving, unbuildable)
		}
		if list[3].moves() || list[0].obstacle != o.Slots[0].Obstacle || list[1].role != easyRole || list[1].hardness() != 0.1 {
			t.Errorf("seed %d: a slot was not followed", seed)
		}
	}
}

func TestATightSiteGetsNothingThatNeedsMoreGround(t *testing.T) {
	for seed := range 30 {
		o := options(seed, 18)
		o.Ground = 18 * 19
		for _, b := range plan(t, o) {
			if b.moves() || b.main.airborne {
				t.Errorf("seed %d: hole %d is a %s with %q on %.0f m²", seed, b.slot+1, b.main.name, b.obstacle, b.ground)
			}
		}
	}
}

func TestUnknownKindsAreRefused(t *testing.T) {
	for _, s := range []Slot{{Family: "moon"}, {Obstacle: "moon"}, {Landmark: "moon", Through: true}} {
		o := options(1, 1)
		o.Slots[0] = s
		if _, err := Generate(t.Context(), o); !strings.Contains(fmt.Sprint(err), `"moon"`) {
			t.Errorf("%+v gives %v", s, err)
		}
	}
}

func TestHolesAreNamedForWhatIsOnThemWithNoNounTwice(t *testing.T) {
	for seed := range 100 {
		o := withLandmarks(options(seed, 18))
		o.Slots[0] = Slot{Given: true, Name: "The  HAMMER"}
		list := plan(t, o)
		nouns := map[string]bool{"Hammer": true}
		for i, name := range nameAll(list, o, rng.New(o.Seed, "names")) {
			b, fitting := list[i], list[i].main.names
			if kind, err := landmark.Named(o.Slots[b.slot].Landmark); err == nil {
				fitting = kind.Nouns
			} else if m, ok := moverOf(b.obstacle); ok {
				fitting = m.names
			}
			_, noun, _ := strings.Cut(name, " ")
			if nouns[noun] || !slices.Contains(fitting, noun) {
				t.Errorf("seed %d: hole %d is %q, which is used already or not from %v", seed, b.slot+1, name, fitting)
			}
			nouns[noun] = true
		}
	}
}

func TestNoNewHoleTakesAGivenName(t *testing.T) {
	o := options(1, 1)
	o.Slots[0].Family = "hill"
	hill, _ := familyNamed("hill")
	for _, first := range o.Theme.Words.Hole {
		for _, noun := range hill.names {
			o.Slots = append(o.Slots, Slot{Given: true, Name: strings.ToUpper(first + " " + noun)})
		}
	}
	name := nameAll(plan(t, o), o, rng.New(1, "names"))[0]
	if slices.ContainsFunc(o.Slots, func(s Slot) bool { return strings.EqualFold(s.Name, name) }) {
		t.Errorf("%q is taken", name)
	}
}

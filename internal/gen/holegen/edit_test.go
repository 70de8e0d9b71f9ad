package holegen

import (
	"errors"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/sim/playtest"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/samples"
)

// lane returns a designer's level hole of some width, with a bend near its end.
func lane(t *testing.T, width float64) Subject {
	t.Helper()
	station := func(x, z float64) tiling.Station { return tiling.Station{Vec3: geom.Vec3{X: x, Z: z}, Width: width} }
	h, err := tiling.CentreLine([]tiling.Station{station(0, 0), station(7.5, 0), station(9, 1.5)})
	if err != nil {
		t.Fatal(err)
	}
	parkland, err := theme.Resolve(theme.Default, nil)
	if err != nil {
		t.Fatal(err)
	}
	h.Par = 3
	return Subject{Hole: site.Hole{Hole: h, Draft: new(h)}, Theme: parkland, Seed: 1}
}

func wallsOf(h hole.Hole) map[[2]geom.Vec3]bool {
	walls := map[[2]geom.Vec3]bool{}
	tiling.Walls(h, func(a, b geom.Vec3) { walls[[2]geom.Vec3{a, b}] = true })
	return walls
}

// keepsItsWalls holds a changed hole and its draft to being valid, alike from above, and within the old walls.
func keepsItsWalls(t *testing.T, was Subject, h site.Hole) {
	t.Helper()
	if err := errors.Join(h.Validate(), h.Draft.Validate()); err != nil {
		t.Fatal(err)
	}
	if !maps.Equal(wallsOf(was.Hole.Hole), wallsOf(h.Hole)) || !holeshape.SamePlan(h.Hole, *h.Draft) {
		t.Error("its walls have changed, or its draft has not")
	}
}

func TestARegradedHolePlaysSoInRoundsThatItWasNotChosenBy(t *testing.T) {
	const rounds, seed = 300, 99
	s := lane(t, 1.2)
	before := playtest.Mean(s.Hole.Hole, rounds, seed)
	for _, strokes := range []float64{-UsualChange, UsualChange} {
		h, ok := Regrade(t.Context(), s, strokes)
		if change := playtest.Mean(h.Hole, rounds, seed) - before; !ok || change/strokes < LeastChange/UsualChange || float64(h.Par-s.Par)*strokes < 0 {
			t.Errorf("asked for %+.1f strokes: %v, by %+.2f, and par %d", strokes, ok, change, h.Par)
		}
		keepsItsWalls(t, s, h)
	}
}

func TestEveryEditOfASampleHoleLeavesItValidAndWithinItsWalls(t *testing.T) {
	file, err := hole.Parse("sample", samples.Course())
	if err != nil {
		t.Fatal(err)
	}
	s, made := lane(t, 1), 0
	for _, h := range file.Holes {
		s.Hole = site.Hole{Hole: h, Draft: new(h)}
		for _, o := range slices.Concat(s.easing(), s.hardening()) {
			if next, ok := s.edited(o.edit); ok {
				keepsItsWalls(t, s, next.Hole)
				made++
			}
		}
	}
	if made < 4*len(file.Holes) {
		t.Errorf("only %d edits could be made", made)
	}
}

func TestAnObstacleIsSetIntoALaneThatIsWideEnough(t *testing.T) {
	if _, ok := Obstructed(t.Context(), lane(t, 0.8), obstacle.Gate); ok {
		t.Error("a gate fits a lane that is narrower than it")
	}
	s := lane(t, 2.4)
	h, ok := Obstructed(t.Context(), s, obstacle.Gate)
	if !ok || h.Objects[0].Kind != obstacle.Gate || h.Objects[0].Movement == nil {
		t.Fatalf("a wide lane has no gate: %v", ok)
	}
	keepsItsWalls(t, s, h)
	with := s
	with.Hole = h
	if left := Stilled(with).Objects; len(left) > 0 {
		t.Errorf("%d parts of the gate are left", len(left))
	}
}

func TestAStraightLaneIsLedThroughALandmark(t *testing.T) {
	kind, err := landmark.Named("barn")
	if err != nil {
		t.Fatal(err)
	}
	if _, _, ok := Housed(lane(t, 1.6), site.NewLandmark(kind, true)); ok {
		t.Error("a lane passes that is wider than the passage")
	}
	s := lane(t, 1)
	h, l, ok := Housed(s, site.NewLandmark(kind, true))
	if !ok || !l.LevelWith(h.Hole) || len(standInOutlines(h.Hole)) != 2 || math.Abs(l.Position.Z) > 0.01 {
		t.Fatalf("the barn is %+v: %v", l, ok)
	}
	keepsItsWalls(t, s, h)
}

func TestANameChangesOnlyIfItHasBecomeUntrue(t *testing.T) {
	words := []string{"Oak", "Fox"}
	for name, kept := range map[string]bool{"Oak Elbow": true, "Oak Pendulum": false, "Fox Goblet": false, "Fox Castle": false, "Aunt Mary's Pendulum": true} {
		h := site.Hole{Hole: hole.Hole{Name: name}, Families: []string{"dog-leg"}}
		got := TrueName(h, nil, words, []string{name})
		if (got == name) != kept || !kept && (got[:4] != name[:4] || FamilyByName(got, words) != "dog-leg") {
			t.Errorf("%s becomes %s", name, got)
		}
	}
}

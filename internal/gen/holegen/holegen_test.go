package holegen

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/sim/golfer"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const usualCount = 36

var holeCount = flag.Int("holes", usualCount, "how many holes to generate and check")

func options(seed, holes int) Options {
	const wholeThemes = 4 // the rest extend these
	return Options{Seed: uint64(seed), Theme: theme.All()[seed%wholeThemes], Slots: make([]Slot, holes), Difficulty: 0.5}
}

func plainBrief(f family, ground float64) brief {
	return brief{main: f, ground: ground, ornament: sundial(cream())}
}

func generate(t testing.TB, o Options) []Made {
	t.Helper()
	made, err := Generate(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return made
}

// count adds a hole to the tallies of its first family and of each kind of object on it.
func count(tallies map[string]int, m Made) {
	things := []string{m.Families[0]}
	for _, o := range m.Objects {
		things = append(things, cmp.Or(o.Kind, "other object"))
	}
	for _, thing := range slices.Compact(slices.Sorted(slices.Values(things))) {
		tallies[thing]++
	}
}

// TestHolesAreValidFinishedAndReadBackEqual makes courses of 18 in every theme, at several
// difficulties and sizes. Its rounds are not those that accepted the holes.
func TestHolesAreValidFinishedAndReadBackEqual(t *testing.T) {
	const rounds = 5
	seen := map[string]int{}
	defer func() {
		t.Log(seen)
		for _, thing := range append(obstacle.Moving(), obstacle.StandIn, obstacle.Ornament, Pipe, "drop", "jump") {
			if seen[thing] == 0 && *holeCount >= usualCount {
				t.Errorf("no hole has a %s", thing)
			}
		}
	}()
	for seed, left := 0, *holeCount; left > 0; seed, left = seed+1, left-18 {
		o := options(seed, min(left, 18))
		if seed%2 == 0 {
			o = withLandmarks(o)
		}
		o.Difficulty = [...]float64{0.5, 1, 0}[seed%3]
		o.Size = [...]float64{1, 1, 2, 0.7, 1, 1.4, 1}[seed%7]
		o.Ground = float64(len(o.Slots)) * [...]float64{1, 0.65, 1, 0.8, 0.45}[seed%5] * GroundFor(max(o.Size, 1))
		var file hole.File
		for _, m := range generate(t, o) {
			if err := m.Validate(); err != nil || m.Name == "" || m.Par < 2 {
				t.Fatalf("seed %d, hole %d (%q, par %d): %v", seed, m.Slot+1, m.Name, m.Par, err)
			}
			expert := golfer.New(m.Hole, ball.NewGreen(m.Hole), golfer.Expert)
			for n := range rounds {
				if !expert.Play(rng.New(99, "test", n)).Holed {
					t.Errorf("seed %d, hole %d %v: the expert gave up round %d", seed, m.Slot+1, m.Families, n)
				}
			}
			file.Holes = append(file.Holes, m.Hole)
			count(seen, m)
		}
		var text bytes.Buffer
		if err := hole.Write(&text, file); err != nil {
			t.Fatal(err)
		}
		if back, err := hole.Parse("made", text.Bytes()); err != nil || !reflect.DeepEqual(file, back) {
			t.Errorf("seed %d: the holes don't read back equal: %v %v", seed, err, back.Warnings)
		}
	}
}

func TestACourseOpensEasilyAlternatesAndEndsOnAShowpiece(t *testing.T) {
	made := generate(t, options(1, 18))
	turns := 0
	for i := 1; i < len(made); i++ {
		if harder := made[i].Strokes > made[i-1].Strokes; harder == (i%2 == 1) {
			turns++
		}
	}
	last, _ := familyNamed(made[17].Families[0])
	if made[0].Par != 2 || turns < 16 || !slices.Contains(last.suits, showpiece) {
		t.Errorf("the opener is par %d, %d of 17 steps alternate, and the last is %v", made[0].Par, turns, made[17].Families)
	}
}

func TestPlansRepeatNoFamilyBackToBackAndNoName(t *testing.T) {
	for seed := range 60 {
		o := options(seed, []int{2, 18, 36, 360 / (1 + seed/12)}[seed%4])
		o.Ground = float64(len(o.Slots) * (10 + seed))
		if seed%5 == 0 {
			o.Families = Families()[seed%7:][:3]
		}
		if seed%3 == 0 {
			o.Slots[1].Family = "volcano"
		} else if seed%7 == 0 {
			o.Families = []string{"hill", "spiral"}
		}
		list, err := briefs(o, rng.New(o.Seed, "order"))
		if err != nil {
			t.Fatal(err)
		}
		names, named := map[string]bool{}, nameAll(list, o, rng.New(o.Seed, "names"))
		for i, b := range list {
			for _, f := range b.familyNames() {
				if i > 0 && slices.Contains(list[i-1].familyNames(), f) {
					t.Errorf("seed %d: holes %d and %d are both %s", seed, i, i+1, f)
				}
				if o.Families != nil && !slices.Contains(o.Families, f) && f != o.Slots[i].Family {
					t.Errorf("seed %d: hole %d is %s, which was not asked for", seed, i+1, f)
				}
			}
			if asked := o.Slots[i].Family; names[named[i]] || asked != "" && asked != b.main.name {
				t.Errorf("seed %d: hole %d is %q, a %s", seed, i+1, named[i], b.main.name)
			}
			names[named[i]] = true
		}
	}
}

func TestEveryFormOfEveryFamilyCanBeDrawnSmallAndLarge(t *testing.T) {
	// The rest have two forms at most.
	forms := map[string]int{"straight": 3, "dog-leg": 3, "horseshoe": 3, "pyramid": 4, "two-tiers": 4}
	for i, f := range families() {
		for f.variant = range cmp.Or(forms[f.name], 2) {
			for _, size := range []float64{0, 1} {
				if testing.Short() && (f.variant != i%2 || size != float64(i/2%2)) {
					continue
				}
				s := search{brief: plainBrief(f, 60), Options: options(f.variant, 1), size: size, hard: size}
				drawn := false
				for n := 0; n < patience-1 && !drawn; n++ {
					_, drawn = s.attempt(n)
				}
				if !drawn {
					t.Errorf("%s, form %d, can't be drawn at size %v", f.name, f.variant, size)
				}
			}
		}
	}
}

// A spiral that ends on an island is the likeliest hole to leave no room for steps round it.
func TestEveryHoleCanBeWalkedOrWalkedRound(t *testing.T) {
	spiral, _ := familyNamed("spiral")
	island, _ := familyNamed("island-green")
	for seed := range 6 {
		b := brief{slot: 1, main: spiral, partner: &island, role: showpiece, difficulty: 0.5, ornament: sundial(cream()), ground: float64(40 + 10*(seed%3))}
		if m := (search{brief: b, Options: options(seed, 2)}).run(t.Context()); m.Tiles == nil || walkway.Survey(m.Hole).Stranded {
			t.Errorf("seed %d gives no hole, or one that strands its players", seed)
		}
	}
}

func TestDifficultyAndGroundHaveTheirEffect(t *testing.T) {
	totals := func(difficulty, ground float64) (strokes, taken float64) {
		o := options(2, 8)
		o.Difficulty, o.Ground = difficulty, ground
		for _, m := range generate(t, o) {
			strokes, taken = strokes+m.Strokes, taken+Ground(m.Hole)
		}
		return strokes, taken
	}
	easy, _ := totals(0, 0)
	hard, roomy := totals(1, 0)
	if _, tight := totals(0.5, 8*24); hard < easy+3 || tight > 1.03*8*24 || roomy < 8*30 {
		t.Errorf("8 holes take %.1f strokes when easy and %.1f when hard; %.0f m² freely and %.0f of 192", easy, hard, roomy, tight)
	}
}

func TestHolesDoNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := generate(t, options(3, 4))
	runtime.GOMAXPROCS(8)
	if !reflect.DeepEqual(one, generate(t, options(3, 4))) {
		t.Error("the holes differ")
	}
}

func TestGenerateStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Generate(ctx, options(1, 360)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// The divergence theorem gives a positive volume only if the faces are turned outwards.
func TestSolidsFaceOutwards(t *testing.T) {
	volume := func(faces []hole.Face) (sum float64) {
		for _, f := range faces {
			for i := 2; i < len(f.Vertices); i++ {
				sum += f.Vertices[0].Dot(f.Vertices[i-1].Cross(f.Vertices[i])) / 6
			}
		}
		return sum
	}
	if got := volume(overhead(solid(tiling.Box(2, 3), 5, band{0, 4, cream()}))); got < 7.999 || got > 8.001 {
		t.Errorf("a pyramid of 8 m³ has %v", got)
	}
	if got := volume(plate(tiling.Box(2, 3), geom.Vec3{Y: 1}, 4, cream())) + volume(roller(tiling.Box(1, 2), geom.Vec3{X: 1}, 3, cream())); math.Abs(got-30) > 1e-9 {
		t.Errorf("a plate of 24 m³ and a roller of 6 have %v", got)
	}
}

func BenchmarkCourseOf18(b *testing.B) {
	for seed := 0; b.Loop(); seed++ {
		generate(b, options(seed, 18))
	}
}

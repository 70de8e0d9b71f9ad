package life

import (
	"context"
	"errors"
	"image"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
)

// plain is the reference: a set of live cells, whose neighbours are counted one by one.
type plain map[image.Point]bool

// step returns the next turn of the cells in an area. at gives the state of any cell.
func plainStep(area image.Rectangle, birth, survival uint16, at func(image.Point) bool) plain {
	next := plain{}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			count, counts := 0, birth
			for i := range 9 {
				if i != 4 && at(image.Pt(x+i%3-1, y+i/3-1)) {
					count++
				}
			}
			if at(image.Pt(x, y)) {
				counts = survival
			}
			if counts>>count&1 == 1 {
				next[image.Pt(x, y)] = true
			}
		}
	}
	return next
}

func setOf(w World) plain {
	cells := plain{}
	for c := range w.Cells() {
		cells[c] = true
	}
	return cells
}

func sow(w World, area image.Rectangle, share float64, rng *rand.Rand) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			w.Set(x, y, rng.Float64() < share)
		}
	}
}

func randomCounts(rng *rand.Rand) (birth, survival uint16) {
	if rng.IntN(3) == 0 {
		return 0b1000, 0b1100
	}
	return uint16(rng.IntN(512)), uint16(rng.IntN(512))
}

func mustStep(t testing.TB, w World, turns int) {
	t.Helper()
	for range turns {
		if err := w.Step(); err != nil {
			t.Fatal(err)
		}
	}
}

func mustWorld(t testing.TB, text string) World {
	t.Helper()
	p, err := Parse("test", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	w, err := p.World()
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestGridMatchesCountingCellByCell(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	widths := []int{1, 2, 3, 10, 63, 64, 65, 127, 128, 129, 200, 384, 700}
	for trial := range 400 {
		width, height := widths[rng.IntN(len(widths))], 1+rng.IntN(12)
		if trial < 3 {
			width, height = 2, 2*bandWords+5 // several bands
		}
		edges := []Edges{Dead, Border, Wrap}[trial%3]
		birth, survival := randomCounts(rng)
		g, err := NewGrid(width, height, edges, newRule(birth, survival))
		if err != nil {
			t.Fatal(err)
		}
		sow(g, g.Bounds().Inset(-1), rng.Float64(), rng)
		area, want := g.Bounds(), setOf(g)
		if edges == Border {
			area = image.Rectangle{image.Pt(1, 1), image.Pt(width-1, height-1)}
		}
		for turn := 1; turn <= 4; turn++ {
			want = plainStep(area, birth, survival, func(c image.Point) bool {
				if edges == Wrap {
					c = c.Mod(area)
				}
				return want[c]
			})
			mustStep(t, g, 1)
			if !maps.Equal(setOf(g), want) || g.Population() != len(want) || g.Generation() != turn {
				t.Fatalf("%d×%d, %s edges, %v: turn %d differs", width, height, edges, g.Rule(), turn)
			}
		}
	}
}

func TestPlaneMatchesCountingCellByCell(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 120 {
		birth, survival := randomCounts(rng)
		p := NewPlane(newRule(birth, survival))
		area := image.Rect(0, 0, 9, 9).Sub(image.Pt(rng.IntN(12), rng.IntN(12))) // about the corner of four tiles
		sow(p, area, rng.Float64(), rng)
		want := setOf(p)
		background := birth&1 == 1 && survival>>8 == 1
		for turn := 1; turn <= 14; turn++ {
			if rng.IntN(4) == 0 {
				c := image.Pt(rng.IntN(4)-2, rng.IntN(4)-2)
				p.Set(c.X, c.Y, !want[c])
				want[c], area = !want[c], area.Union(image.Rect(-2, -2, 2, 2))
			}
			area = area.Inset(-1)
			at := func(c image.Point) bool { return want[c] != background }
			if birth&1 == 1 && (!background || survival>>8 == 1) { // the next background is alive
				want, background = plainStep(area, ^birth, ^survival, at), true
			} else {
				want, background = plainStep(area, birth, survival, at), false
			}
			mustStep(t, p, 1)
			if !maps.Equal(setOf(p), want) || p.Population() != len(want) {
				t.Fatalf("%v: turn %d differs", p.Rule(), turn)
			}
		}
	}
}

// A long run lets tiles fall asleep, vanish and be woken, and a wide soup is stepped in several pieces.
func TestPlaneMatchesARoomyGrid(t *testing.T) {
	const side, turns = 1600, 300
	g, _ := NewGrid(side, side, Dead, Rule{})
	p := NewPlane(Rule{})
	for _, w := range []World{g, p} {
		rng := rand.New(rand.NewPCG(3, 3))
		for range 150 {
			sow(w, image.Rect(0, 0, 14, 14).Add(image.Pt(turns+rng.IntN(980), turns+rng.IntN(980))), 0.4, rng)
		}
		mustStep(t, w, turns)
	}
	if !slices.Equal(slices.Collect(g.Cells()), slices.Collect(p.Cells())) || liveBounds(g) != p.Bounds() {
		t.Error("the plane and the grid differ")
	}
}

func TestGliderFliesAMillionTurnsInConstantMemory(t *testing.T) {
	p := mustWorld(t, "bo$2bo$3o!").(*Plane)
	most := 0
	fate, err := Advance(t.Context(), p, 1_000_000, func(int) { most = max(most, len(p.tiles)) })
	if err != nil || fate != (Fate{}) {
		t.Fatal(fate, err)
	}
	if want := image.Rect(0, 0, 3, 3).Add(image.Pt(250_000, 250_000)); p.Bounds() != want || p.Population() != 5 || most > 4 {
		t.Errorf("%d cells in %v, with up to %d tiles; want 5 in %v, with up to 4", p.Population(), p.Bounds(), most, want)
	}
}

func TestResultIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var results [][]uint64
	for _, cores := range []int{1, 8} {
		runtime.GOMAXPROCS(cores)
		g, _ := NewGrid(1500, 1100, Wrap, Rule{})
		sow(g, g.Bounds(), 0.4, rand.New(rand.NewPCG(4, 4)))
		mustStep(t, g, 20)
		results = append(results, g.cells)
	}
	if !slices.Equal(results[0], results[1]) {
		t.Error("1 core and 8 differ")
	}
}

func TestFates(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       Fate
	}{
		{"nothing", "x=0,y=0\n!", Fate{1, 0, true}},
		{"a diagonal", "o$bo$2bo!", Fate{1, 2, true}},
		{"diehard", "6bo$2o$bo3b3o!", Fate{1, 130, true}},
		{"three of a block", "2o$o!", Fate{1, 1, false}},
		{"blinker", "3o!", Fate{2, 0, false}},
		{"a row of ten, which becomes a pentadecathlon", "10o!", Fate{15, 2, false}},
		{"a glider on a torus", "x=3,y=3,rule=B3/S23:T8,9\nbo$2bo$3o!", Fate{4 * 8 * 9, 0, false}},
		{"an empty grid that flashes", "x=0,y=0,rule=B0/S:T4,4\n!", Fate{2, 0, false}},
		{"a glider", "bo$2bo$3o!", Fate{}},
	} {
		if got, err := Advance(t.Context(), mustWorld(t, c.text), 500, nil); got != c.want || err != nil {
			t.Errorf("%s: got %+v, %v; want %+v", c.name, got, err, c.want)
		}
	}
}

func TestAdvanceSkipsOnlyWholePeriods(t *testing.T) {
	const period = 4 * 8 * 9
	const glider = "x=3,y=3,rule=B3/S23:T8,9\nbo$2bo$3o!"
	far, near := mustWorld(t, glider), mustWorld(t, glider)
	if _, err := Advance(t.Context(), far, 1e12*period+17, nil); err != nil {
		t.Fatal(err)
	}
	mustStep(t, near, 17)
	if !maps.Equal(setOf(far), setOf(near)) || far.Generation() != 1e12*period+17 {
		t.Errorf("turn %d differs from turn 17", far.Generation())
	}
}

func TestAdvanceStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	w := mustWorld(t, "bo$2bo$3o!")
	_, err := Advance(ctx, w, 1e15, func(int) { cancel() })
	if !errors.Is(err, context.Canceled) || w.Generation() != 1 {
		t.Errorf("got %v at turn %d", err, w.Generation())
	}
}

func TestGridLimits(t *testing.T) {
	for size, ok := range map[image.Point]bool{{MaxSide, 1}: true, {1, MaxSide}: true, {MaxSide + 1, 1}: false, {1, 1 << 50}: false, {0, 5}: false} {
		if _, err := NewGrid(size.X, size.Y, Dead, Rule{}); (err == nil) != ok {
			t.Errorf("%v: %v", size, err)
		}
	}
	if _, err := NewGrid(3, 3, "mirror", Rule{}); err == nil {
		t.Error("unknown edges were accepted")
	}
}

package packing

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/puttscape/puttscape/geom"
)

func box(x0, z0, x1, z1 float64) geom.Polygon {
	return geom.Bounds(geom.Vec2{X: x0, Z: z0}, geom.Vec2{X: x1, Z: z1}).Polygon()
}

// pieces makes straight, L-shaped and U-shaped pieces of random sizes.
func pieces(seed uint64, n int) (all []Piece) {
	r := rand.New(rand.NewPCG(seed, 0))
	for range n {
		long, wide := 3+3*r.Float64(), 3+r.Float64()
		p := Piece{Outline: []geom.Polygon{box(0, 0, 1, long)}, Entry: geom.Vec2{X: 0.5, Z: 0.4}, Exit: geom.Vec2{X: 0.5, Z: long - 0.4}}
		if kind := r.IntN(3); kind > 0 {
			p.Outline, p.Exit.X = append(p.Outline, box(1, long-1, wide, long)), wide-0.5
			if kind == 2 {
				p.Outline, p.Exit.Z = append(p.Outline, box(wide-1, 0, wide, long-1)), 0.4
			}
		}
		all = append(all, p)
	}
	return all
}

// gapBetween is the plain version of the packer's maps: every part against every other.
func gapBetween(a, b []geom.Polygon) float64 {
	gap := math.Inf(1)
	for _, p := range a {
		for _, q := range b {
			gap = min(gap, p.Gap(q))
		}
	}
	return gap
}

func legs(corners []geom.Vec2) (all []geom.Polygon) {
	for i := 1; i < len(corners); i++ {
		all = append(all, geom.Polygon{corners[i-1], corners[i]})
	}
	return all
}

// pack packs, and holds the layout to every rule with exact geometry.
func pack(t *testing.T, all []Piece, o Options) *Layout {
	t.Helper()
	l, err := Pack(t.Context(), all, o)
	if err != nil {
		t.Fatal(err)
	}
	placed := make([][]geom.Polygon, len(all))
	edge := legs(append(slices.Clone(l.Boundary), l.Boundary[0]))
	for i, p := range all {
		for _, part := range p.Outline {
			placed[i] = append(placed[i], part.Moved(l.Places[i]))
		}
		if !l.Boundary.Contains(placed[i][0][0]) || gapBetween(placed[i], slices.Concat(edge, o.KeepClear, o.Water)) < 0.9 {
			t.Errorf("piece %d strays", i)
		}
		for k := range i {
			if gap := gapBetween(placed[i], placed[k]); gap < max(o.Gap, 1.5) {
				t.Errorf("pieces %d and %d are %v m apart", k, i, gap)
			}
		}
	}
	if off := math.Abs(l.Boundary.Dist(l.Gate.Shift)); off > 0.61 {
		t.Errorf("the gate is %v m off the boundary", off)
	}
	for i, link := range l.Links {
		last := len(link.Corners) - 1
		if i > 0 && gapBetween(placed[i-1], []geom.Polygon{{link.Corners[0]}}) > 1e-9 ||
			i < len(all) && gapBetween(placed[i], []geom.Polygon{{link.Corners[last]}}) > 1e-9 {
			t.Errorf("link %d doesn't meet its pieces", i)
		}
		if gap := gapBetween(legs(link.Corners[1:last]), slices.Concat(slices.Concat(placed...), edge, o.KeepClear)); gap < 0.62 {
			t.Errorf("link %d passes %v m from something", i, gap)
		}
		for k, other := range l.Links[:i] {
			if gap := gapBetween(legs(link.Corners), legs(other.Corners)); gap < 1.3 {
				t.Errorf("links %d and %d are %v m apart", k, i, gap)
			}
		}
	}
	return l
}

func TestOwnSiteIsCompactAndTheCircuitCloses(t *testing.T) {
	for _, n := range []int{1, 2, 3, 9, 30} {
		all := pieces(uint64(n), n)
		l := pack(t, all, Options{Seed: uint64(n)})
		site := geom.Bounds(l.Boundary...)
		if size := site.Size(); max(size.X, size.Z) > 2*min(size.X, size.Z) || site.Min.X != 0 || site.Max.Z != 0 {
			t.Errorf("%d pieces get the site %v", n, site)
		}
		for i := range all {
			next := (i + 1) % n
			if span := l.Places[i].Apply(all[i].Exit).Dist(l.Places[next].Apply(all[next].Entry)); span > 6 && n > 3 { // fewer may be too long to close up
				t.Errorf("of %d pieces, %d ends %v m from the next", n, i, span)
			}
		}
	}
}

func TestSiteWithEverythingGiven(t *testing.T) {
	all := pieces(4, 10)
	all[4].Pin = &geom.Motion{Turn: 1, Shift: geom.Vec2{X: 6, Z: 22}}
	l := pack(t, all, Options{
		Gap:       2,
		Boundary:  geom.Polygon{{}, {X: 36}, {X: 36, Z: 17}, {X: 19, Z: 17}, {X: 19, Z: 32}, {Z: 32}},
		KeepClear: []geom.Polygon{box(0, 0, 5, 5)},
		Water:     []geom.Polygon{box(11, 9, 14, 12)},
		GateAt:    &geom.Vec2{X: 24, Z: -1},
	})
	if l.Places[4] != *all[4].Pin || l.Gate.Shift.Dist(geom.Vec2{X: 24}) > 1e-9 {
		t.Errorf("the pin is at %v and the gate at %v", l.Places[4], l.Gate.Shift)
	}
}

func TestLinksReserveRoomToClimb(t *testing.T) {
	all := pieces(5, 5)
	all[2].Entrances = []Door{{At: geom.Vec2{X: 0.5}, Out: geom.Vec2{Z: -1}, Height: 2}}
	link := pack(t, all, Options{Reserve: func(_ int, rise float64) float64 { return 2 * math.Abs(rise) }}).Links[2]
	longest := 0.0
	for _, leg := range legs(link.Corners) {
		longest = max(longest, leg[0].Dist(leg[1]))
	}
	if link.ToHeight-link.FromHeight != 2 || longest < 4+1.1 {
		t.Errorf("a climb of %v m has a straight of %v m", link.ToHeight-link.FromHeight, longest)
	}
}

func TestCostSteersThePieces(t *testing.T) {
	l := pack(t, pieces(6, 5), Options{Cost: func(_ int, m geom.Motion) float64 { return 20 * math.Abs(math.Sin(2*m.Turn)) }})
	for i, m := range l.Places {
		if math.Abs(math.Sin(2*m.Turn)) > 0.1 {
			t.Errorf("piece %d is turned by %v, though square is cheapest", i, m.Turn)
		}
	}
}

func TestSeedAloneDecides(t *testing.T) {
	all := pieces(7, 6)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	first := pack(t, all, Options{Seed: 1})
	runtime.GOMAXPROCS(8)
	if diff := cmp.Diff(first, pack(t, all, Options{Seed: 1})); diff != "" {
		t.Errorf("more cores change the layout:\n%s", diff)
	}
	moved := 0.0
	for i, m := range pack(t, all, Options{Seed: 2}).Places {
		moved += m.Shift.Dist(first.Places[i].Shift) / float64(len(all))
	}
	if moved < 2 {
		t.Errorf("another seed moves the pieces by only %v m", moved)
	}
}

func TestMisfitsAreNamed(t *testing.T) {
	pinned := func(shifts ...geom.Vec2) []Piece {
		all := pieces(8, 4)
		for i, shift := range shifts {
			all[i+1].Pin = &geom.Motion{Shift: shift}
		}
		return all
	}
	site := box(0, 0, 30, 30)
	for _, c := range []struct {
		pieces  []Piece
		options Options
		want    string
		certain bool
	}{
		{pinned(geom.Vec2{X: 40}), Options{Boundary: site}, "piece 1 is not 0.5 m inside", true},
		{pinned(geom.Vec2{X: 9, Z: 9}, geom.Vec2{X: 9, Z: 9}), Options{}, "piece 2 is 0.00 m from another", true},
		{pinned(geom.Vec2{X: 9, Z: 9}), Options{Water: []geom.Polygon{box(8, 8, 10, 10)}}, "piece 1 is in the water", true},
		{pinned(geom.Vec2{X: math.NaN()}), Options{}, "piece 1 is empty or not finite", true},
		{pinned(), Options{Boundary: site, GateAt: &geom.Vec2{X: 0.2}}, "the gate is too near a corner", true},
		{pinned(), Options{Boundary: box(0, 0, 8, 7)}, "piece ", false},
	} {
		_, err := Pack(t.Context(), c.pieces, c.options)
		if misfit := new(FitError); !errors.As(err, &misfit) || !strings.HasPrefix(misfit.Error(), c.want) || misfit.Certain != c.certain {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Pack(ctx, pieces(9, 20), Options{Cost: func(int, geom.Motion) float64 { cancel(); return 0 }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

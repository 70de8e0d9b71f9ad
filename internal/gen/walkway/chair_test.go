package walkway

import (
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/access"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/tools/holetest"
	"github.com/puttscape/puttscape/packing"
)

// playedBy measures a hole with its path and two of its doors cut, as they will be built.
func playedBy(h hole.Hole, a Access, in, out packing.Door) []access.Fault {
	built := site.Hole{Hole: h}
	paths := a.Bypasses
	kerb := func(d packing.Door) site.Kerb {
		return built.KerbAt(d.At.At(a.Base+d.Height), d.Out, dimension.RouteWidth)
	}
	return access.Measure(built.WithKerbs(paths), paths, kerb(in), kerb(out)).Faults
}

func TestAHoleGetsWhatAWheelchairNeedsAndNoMore(t *testing.T) {
	const none, bay, path, both = "nothing", "a bay", "a path", "paving on both sides"
	for name, c := range map[string]struct {
		hole.Hole
		want string
	}{
		"a broad lane":           {holetest.Grid(1.6, nil, "T..C"), none},
		"a lane of a metre":      {holetest.Grid(1.05, nil, "T....C"), bay},
		"a narrow lane":          {holetest.Grid(0.6, nil, ".T......C."), path},
		"a lane of 0.9 m":        {holetest.Grid(0.9, nil, "T......C"), both},
		"a dog-leg of 0.9 m":     {holetest.Grid(0.9, nil, "T.....", "     .", "     .", "     .", "     .", "     C"), both},
		"sand from side to side": {holetest.Grid(1.6, nil, "T.s.C"), path},
	} {
		h := c.Moved(geom.Motion{Turn: 0.4}, 0.3)
		a, got := SurveyAs(h, nil, true), none
		if a.Fault != nil {
			t.Errorf("%s: %v at %v", name, a.Fault, a.Fault.At)
			continue
		}
		if len(a.Bypasses) > 1 {
			got = both
		} else if a.Bypasses != nil {
			got = map[bool]string{true: bay, false: path}[a.Bypasses[0].IsBay()]
		}
		if got != c.want {
			t.Errorf("%s gets %s, want %s", name, got, c.want)
		}
		ins, outs := a.Piece.Entrances, a.Piece.Exits
		for i := range max(len(ins), len(outs)) {
			in, out := ins[i%len(ins)], outs[i%len(outs)]
			if faults := playedBy(h, a, in, out); faults != nil && in.At.Dist(out.At) > dimension.RouteWidth {
				t.Errorf("%s, from %v to %v: %v", name, in.At, out.At, faults)
			}
		}
	}
}

func TestAChairCrossesANarrowLaneByKerbsThatFaceEachOther(t *testing.T) {
	h := holetest.Grid(0.9, nil, "T......C")
	a := SurveyAs(h, nil, true)
	if len(a.Bypasses) != 2 {
		t.Fatalf("it has %d paths, and the fault %v", len(a.Bypasses), a.Fault)
	}
	kerbs, first := site.Hole{Hole: h}.WithKerbs(a.Bypasses).LoweredRails(), a.Bypasses[0].Outline()
	onFirst := slices.DeleteFunc(kerbs, func(k site.Kerb) bool { return !first.Contains(k.Sill().A.Lerp(k.Sill().B, 0.5)) })
	if len(onFirst) <= 2 {
		t.Errorf("only %d kerbs lead to the first path, which has two ends", len(onFirst))
	}
	// A drawing is never given so much, or the search would slow every one that is rejected.
	if f := SurveyWithPath(h).Fault; f == nil || f.Clause != access.ReachClause {
		t.Errorf("with one path the fault is %v", f)
	}
}

func TestAHoleThatNoPathMendsHasAClauseAndAPlace(t *testing.T) {
	cliff := func(p geom.Vec2) float64 { return min(max(p.X-3.2, 0), 1.6) * 0.9 }
	for name, c := range map[string]struct {
		hole.Hole
		clause access.Clause
		near   geom.Vec2
	}{
		"a broad bunker": {holetest.Grid(1.1, nil, "T.sss", "..sss", ".Csss"), access.ReachClause, geom.Vec2{X: 3.9, Z: 1.65}},
		"a steep climb":  {holetest.Grid(1.6, cliff, "T...C"), access.GreenRouteClause, geom.Vec2{X: 3.2, Z: 0.8}},
	} {
		if f := SurveyAs(c.Hole, nil, true).Fault; f == nil || f.Clause != c.clause || f.At.Dist(c.near) > 1 {
			t.Errorf("%s: the fault is %+v, want clause %s near %v", name, f, c.clause, c.near)
		}
	}
}

package packing

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

// forecourt is a gate that three wide links can meet.
func forecourt() Piece {
	p := Piece{Outline: []geom.Polygon{box(-2.4, 0, 2.4, 2.8)}, Entry: geom.Vec2{Z: 2.8}, Exit: geom.Vec2{Z: 2.8}}
	for _, x := range []float64{-1.7, 0, 1.7} {
		p.Exits = append(p.Exits, Door{At: geom.Vec2{X: x, Z: 2.8}, Out: geom.Vec2{Z: 1}})
	}
	p.Entrances = p.Exits
	return p
}

// checkWayBack holds the last link to the room that a walkway 1.3 m wide needs, with exact geometry.
func checkWayBack(t *testing.T, all []Piece, l *Layout, accessible int) {
	t.Helper()
	if want := len(all) + 2 - accessible/len(all); len(l.Links) != want {
		t.Fatalf("there are %d links, not %d", len(l.Links), want)
	}
	back := l.Links[len(l.Links)-1].Corners
	for i, p := range all {
		var placed []geom.Polygon
		for _, part := range p.Outline {
			placed = append(placed, part.Moved(l.Places[i]))
		}
		if leaves := gapBetween(placed, []geom.Polygon{back[:1]}) < 1e-6; leaves != (i+1 == accessible) {
			t.Errorf("the way back leaves piece %d: %v", i, leaves)
		}
		if gap := gapBetween(placed, legs(back[1:])); gap < 0.73 {
			t.Errorf("the way back passes %v m from piece %d", gap, i)
		}
	}
	if end := l.Gate.Inverse().Apply(back[len(back)-1]); math.Abs(end.Z-2.8) > 1e-6 {
		t.Errorf("the way back ends at %v from the gate", end)
	}
	for i, other := range l.Links[:len(l.Links)-1] {
		if gap := gapBetween(legs(other.Corners), legs(back)); gap < 1.32 { // or their paving would touch
			t.Errorf("the way back passes %v m from link %d", gap, i)
		}
	}
}

func TestWayBackCrossesNothing(t *testing.T) {
	for _, accessible := range []int{1, 3, 6} {
		all := pieces(uint64(accessible), 6)
		l, err := Pack(t.Context(), all, Options{Seed: 1, Gap: 2, Gate: forecourt(), Accessible: accessible})
		if err != nil {
			t.Fatal(err)
		}
		checkWayBack(t, all, l, accessible)
		if length := lengthOf(l.Links[len(l.Links)-1].Corners); length > 16 {
			t.Errorf("the way back from piece %d is %v m long", accessible-1, length)
		}
	}
}

func TestWayBackIsMendedAlone(t *testing.T) {
	all, o := pieces(2, 5), Options{Seed: 2, Gap: 2.4, Gate: forecourt(), Accessible: 2}
	first, err := Pack(t.Context(), all, o)
	if err != nil {
		t.Fatal(err)
	}
	o.Boundary, o.Gate.Pin, o.Gate.Onward, o.Starts = first.Boundary, &first.Gate, first.Links[0].Corners, make([]Start, len(all))
	for i := range all {
		all[i].Pin, all[i].Onward = &first.Places[i], first.Links[i+1].Corners
	}
	mended, err := Pack(t.Context(), all, o)
	if err != nil {
		t.Fatal(err)
	}
	mended.Links = slices.Concat(first.Links[:len(all)+1], mended.Links[len(all)+1:])
	checkWayBack(t, all, mended, 2)

	o.WayBack = first.Links[len(all)+1].Corners
	if kept, err := Pack(t.Context(), all, o); err != nil || kept.Links[len(all)+1].Corners != nil {
		t.Errorf("a way back that exists is laid again: %v", err)
	}
}

func TestImpossibleAccessibleOptionsAreRefused(t *testing.T) {
	for _, o := range []Options{{Accessible: -1}, {Accessible: 3}, {Accessible: 1, WayBack: []geom.Vec2{{}, {X: 1}}}} {
		if _, err := Pack(t.Context(), pieces(1, 2), o); err == nil {
			t.Errorf("%d accessible pieces, with the way back %v, are accepted", o.Accessible, o.WayBack)
		}
	}
}

func TestANarrowPieceIsLeftByOppositeWalls(t *testing.T) {
	all := pieces(1, 2)
	all[0] = Piece{
		Outline: []geom.Polygon{box(-0.6, 0, 0.6, 5)}, Exit: geom.Vec2{Z: 4.3},
		Entrances: []Door{{Out: geom.Vec2{Z: -1}}},
		Exits:     []Door{{At: geom.Vec2{X: -0.6, Z: 4.3}, Out: geom.Vec2{X: -1}}, {At: geom.Vec2{X: 0.6, Z: 4.3}, Out: geom.Vec2{X: 1}}},
	}
	l, err := Pack(t.Context(), all, Options{Seed: 1, Gap: 2.4, Gate: forecourt(), Accessible: 1})
	if err != nil {
		t.Fatal(err)
	}
	if gap := gapBetween(legs(l.Links[1].Corners[1:]), legs(l.Links[3].Corners[1:])); gap < 1.32 {
		t.Errorf("past their stubs the two ways out are %v m apart", gap)
	}
}

package packing

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func TestCircuitPassesItsPlacesInOrderAndBridgesSquarely(t *testing.T) {
	river, via := box(-5, 16, 45, 19), []geom.Vec2{{X: 8, Z: 27}, {X: 28, Z: 27}}
	all := pieces(4, 11)
	l := pack(t, all, Options{Seed: 4, Boundary: box(0, 0, 36, 34), GateAt: &geom.Vec2{X: 18}, Water: []geom.Polygon{river}, Via: via})
	var nearest []int
	for _, p := range via {
		var gaps []float64
		for i, piece := range all {
			gaps = append(gaps, piece.Outline[0].Moved(l.Places[i]).Dist(p))
		}
		if nearest = append(nearest, slices.Index(gaps, slices.Min(gaps))); slices.Min(gaps) > 5 {
			t.Errorf("the circuit passes %.1f m from %v", slices.Min(gaps), p)
		}
	}
	if nearest[0] >= nearest[1] {
		t.Errorf("the places are passed by pieces %v", nearest)
	}
	bridges := 0
	for i, link := range l.Links {
		for _, leg := range legs(link.Corners) {
			if leg.Gap(river) > 0 {
				continue
			}
			bridges++
			if way := leg[1].Sub(leg[0]).Unit(); math.Abs(way.Z) < 0.85 || river.Contains(leg[0]) || river.Contains(leg[1]) {
				t.Errorf("link %d crosses the river by %v", i, leg)
			}
		}
	}
	if bridges != 2 {
		t.Errorf("%d links cross the river", bridges)
	}
}

func TestPlacesOutOfReachDoNotStretchTheCircuit(t *testing.T) {
	o := Options{Seed: 1, Boundary: box(0, 0, 40, 90), GateAt: &geom.Vec2{X: 20}}
	plain := pack(t, pieces(4, 3), o)
	o.Via = []geom.Vec2{{X: 20, Z: 85}}
	if l := pack(t, pieces(4, 3), o); !slices.Equal(l.Places, plain.Places) {
		t.Errorf("the pieces are at %v, and were at %v", l.Places, plain.Places)
	}
}

func TestAHastySearchGivesUpSooner(t *testing.T) {
	rounds := map[bool]int{}
	for _, hasty := range []bool{false, true} {
		// The piece is a little longer than the site allows.
		o := Options{Boundary: box(0, 0, 7, 7), Hasty: hasty, Progress: func(float64) { rounds[hasty]++ }}
		long := Piece{Outline: []geom.Polygon{box(0, 0, 8.5, 0.9)}, Entry: geom.Vec2{X: 0.5, Z: 0.5}, Exit: geom.Vec2{X: 8, Z: 0.5}}
		if _, err := Pack(t.Context(), []Piece{long}, o); err == nil {
			t.Fatal("the piece fits")
		}
	}
	if rounds[true] == 0 || rounds[true] >= rounds[false] {
		t.Errorf("it made %d rounds in haste, and %d otherwise", rounds[true], rounds[false])
	}
}

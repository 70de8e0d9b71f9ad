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

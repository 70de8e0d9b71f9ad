package site

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

// gateAt returns a gate that looks along -Z, with its kiosk towards +X.
func gateAt(at geom.Vec2) Gate {
	box := func(from, to float64) geom.Polygon {
		return geom.Bounds(at.Add(geom.Vec2{X: from}), at.Add(geom.Vec2{X: to, Z: -2.4})).Polygon()
	}
	return Gate{Position: at.At(0), Inward: geom.Vec2{Z: -1}, Forecourt: box(-1.9, 1.9), Kiosk: box(1.9, 4.1)}
}

func TestTheFenceOfASquareLacksOnlyTheGatesFront(t *testing.T) {
	square := geom.Rect{}.Grow(10).Polygon()
	for x, open := range map[float64]float64{0: 6.24, -8.1: 6.24 + 2.4, 5.9: 6.24 + 2.4} {
		runs := gateAt(geom.Vec2{X: x, Z: 10}).Fence(square)
		if len(runs) != 1 || math.Abs(runs[0].Length()-(80-open)) > 0.05 {
			t.Errorf("a gate at %v leaves %v", x, runs)
		}
	}
}

func TestTheFenceOfACurveMeetsTheGateAndLeavesItOpen(t *testing.T) {
	for _, radius := range []float64{8, 12, 15, 40} {
		for _, corners := range []int{7, 12, 200} {
			var boundary geom.Polygon
			for i := range corners {
				boundary = append(boundary, geom.Vec2{X: radius}.Rotate(2*math.Pi*float64(i)/float64(corners)))
			}
			at := geom.Vec2{X: -1.1, Z: radius}
			for !boundary.Contains(at.Add(geom.Vec2{X: -1.9})) || !boundary.Contains(at.Add(geom.Vec2{X: 4.1})) {
				at.Z -= 0.05
			}
			runs := gateAt(at).Fence(boundary)
			if len(runs) != 1 {
				t.Fatalf("radius %v, %d corners: %d runs", radius, corners, len(runs))
			}
			for _, panel := range runs[0].Panels() {
				if gap := panel.Gap(geom.Segment{A: at, B: at.Add(geom.Vec2{Z: 5})}); gap < 1.9 {
					t.Errorf("radius %v, %d corners: the fence is %v m from the way in", radius, corners, gap)
				}
			}
			gate := geom.Bounds(at.Add(geom.Vec2{X: -1.9}), at.Add(geom.Vec2{X: 4.1, Z: -2.4})).Polygon()
			if gap := max(gate.Dist(runs[0][0]), gate.Dist(runs[0][len(runs[0])-1])); gap > 0.2 {
				t.Errorf("radius %v, %d corners: the fence stops %v m short of the gate", radius, corners, gap)
			}
		}
	}
}

package footprint

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func TestOffsetAndWidthOfAnL(t *testing.T) {
	l := geom.Polygon{{}, {X: 30}, {X: 30, Z: 6}, {X: 6, Z: 6}, {X: 6, Z: 30}, {Z: 30}}
	if l.Area() < 0 {
		slices.Reverse(l)
	}
	if got, want := Offset(l, 2).Area(), 34.0*10+24*10; math.Abs(got-want) > 1e-9 {
		t.Errorf("the offset covers %v m², want %v", got, want)
	}
	// The largest circle sits in the elbow, and touches both outer sides and the inner corner.
	if got, want := Width(l), 2*6*math.Sqrt2/(1+math.Sqrt2); math.Abs(got-want) > 2*finestCell {
		t.Errorf("the width is %v m, want %v", got, want)
	}
}

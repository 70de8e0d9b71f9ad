package site

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

// cascade runs along X through a pool, a run and a fall.
func cascade() Stream {
	return Stream{Points: []geom.Vec3{{Y: 3}, {X: 2, Y: 3}, {X: 4, Y: 2.8}, {X: 4.1, Y: 1}}, Widths: []float64{1, 1, 2, 2}}
}

func TestReachesAreClassedByTheirSlope(t *testing.T) {
	for i, want := range []Reach{Pool, Riffle, Fall} {
		if got := cascade().Reach(i); got != want {
			t.Errorf("reach %d is %v, want %v", i, got, want)
		}
	}
}

func TestAStreamsFeaturesCoverItsWater(t *testing.T) {
	features, area := (&Course{Streams: []Stream{cascade()}}).Waters(), 0.0
	for f := range features.All(Water) {
		if area += math.Abs(f.Outline.Area()); f.Flow.Dist(geom.Vec2{X: 1}) > 1e-9 {
			t.Errorf("it flows along %v", f.Flow)
		}
	}
	if want := 2*1 + 2*1.5 + 0.1*2; math.Abs(area-want) > 1e-9 {
		t.Errorf("they cover %v m², want %v", area, want)
	}
	if level, wet := features.WaterAt(geom.Vec2{X: 1, Z: 0.4}); !wet || level != 3 {
		t.Errorf("in the pool: %v, %v", level, wet)
	}
	if _, wet := features.WaterAt(geom.Vec2{X: 1, Z: 0.6}); wet {
		t.Error("the bank is wet")
	}
	if got := cascade().Nearest(geom.Vec2{X: 2.9, Z: 5}); got != 1 {
		t.Errorf("point %d is the nearest", got)
	}
}

func TestAFoundStreamStaysOneWhenRenumbered(t *testing.T) {
	streams := Course{Streams: []Stream{{}, {ID: FoundStream}}}.WithIDs().Renumbered().Streams
	if streams[0].ID != "stream_01" || streams[0].Found() || streams[1].ID != "brook_01" || !streams[1].Found() {
		t.Error(streams)
	}
}

func TestTheSeaWashesOnlyLowGround(t *testing.T) {
	if sea := (&Sea{Level: 2}); !sea.Washes(1) || !sea.Washes(2.1) || sea.Washes(3) || (*Sea)(nil).Washes(-9) {
		t.Error("the wrong ground is washed")
	}
}

package ways

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

func TestAHighDeckStandsOnAFewPiersAndNoneInTheStream(t *testing.T) {
	const ground, length, streamAt = -5.0, 14.0, 7.0
	s := scenetest.Hillside(t, ground, 0)
	s.Course.Streams = []site.Stream{{Points: []geom.Vec3{{X: streamAt, Y: ground, Z: -5}, {X: streamAt, Y: ground, Z: 5}}, Widths: []float64{2, 2}}}
	all := scenetest.SoupOf(slices.Concat(Build(s, ribbonOf(leg{"path", "bridge", 70, length / 70, 0, 0}), "w"))...)
	var piers []float64
	for x, on := 0.0, false; x < length; x += 0.02 {
		hit, _ := all.Cast(shape.At(x, ground+0.1, -2), shape.At(x, ground+0.1, 2))
		if hit != nil && math.Abs(x-streamAt) < 1 {
			t.Fatalf("%v stands in the stream", hit)
		}
		if hit != nil && !on {
			piers = append(piers, x)
		}
		on = hit != nil
	}
	if len(piers) != 3 || piers[0] > 0.5 || piers[2] < length-1 {
		t.Errorf("there are piers at %.1f", piers)
	}
	for x := 0.52; x < length-0.5; x += 0.25 { // clear of the joints
		if hit, _ := all.Cast(shape.At(x, -3, 0.45), shape.At(x, -stringDepth-0.02, 0.45)); hit == nil && !slices.ContainsFunc(piers, func(p float64) bool { return math.Abs(p-x) < 1 }) {
			t.Errorf("no rib carries the deck at %v", x)
		}
	}
	scenetest.WantNone(t, all.ZFights(all, s.Terrain.HeightAt))
	scenetest.WantNone(t, all.BackFaces(all, s.Terrain.HeightAt, 1500))
}

func TestTheForecourtIsGuardedOnlyOverADropAndNeverAcrossAWay(t *testing.T) {
	for ground, guarded := range map[float64]bool{-0.1: false, -1.5: true} {
		s := scenetest.Hillside(t, ground, 0)
		s.Course.Gate = site.Gate{Inward: geom.Vec2{Z: 1}, Forecourt: geom.Bounds(geom.Vec2{X: -2}, geom.Vec2{X: 2, Z: 3}).Polygon()}
		way := ribbonOf(leg{"path", "ground", 10, 0.2, 0, 0}).Moved(geom.Motion{Turn: geom.Vec2{Z: 1}.Angle(), Shift: geom.Vec2{Z: 3}}, 0)
		s.Course.Walkways = []site.Walkway{way}
		rails, from := scenetest.SoupOf(Guards(s)...), shape.At(0, dimension.HandrailHeight-0.015, 1.5)
		for to, open := range map[geom.Vec2]bool{{X: 3, Z: 1.5}: false, {X: -3, Z: 2}: false, {X: 2, Z: 4}: false, {X: 0.3, Z: 4}: true, {X: 1, Z: 5}: false, {Z: -1}: true} {
			if hit, _ := rails.Cast(from, to.At(from.Y)); (hit != nil) != (guarded && !open) {
				t.Errorf("with the ground at %v, the way to %v meets %v", ground, to, hit)
			}
		}
	}
}

package holeshape

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

// The sweep is found from the movement's extremes, and the poses from its track, so each checks the other.
func TestTheSweepHoldsEveryPoseAndNoMore(t *testing.T) {
	const moments, tolerance = 480, 0.01 // m
	for _, h := range holetest.Features() {
		for _, o := range h.Moved(geom.Motion{Turn: 0.7, Shift: geom.Vec2{X: 5}}, 0).Objects {
			sweep := o.Sweep(math.Inf(1))
			var seen []geom.Vec2
			for i := range moments {
				m := Pose(*o.Movement, o.Movement.Period*float64(i)/moments)
				for _, f := range o.Faces {
					for _, v := range f.Vertices {
						p := m.Point(v).Plan()
						if seen = append(seen, p); sweep.Dist(p) > tolerance {
							t.Fatalf("%s: %v is %v m outside its sweep", h.Name, p, sweep.Dist(p))
						}
					}
				}
			}
			if got, want := geom.Bounds(sweep...), geom.Bounds(seen...); got.Min.Dist(want.Min)+got.Max.Dist(want.Max) > tolerance {
				t.Errorf("%s sweeps %v, but reaches only %v", h.Name, got, want)
			}
		}
	}
}

package grading

import (
	"reflect"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/gen/revision"
)

func TestALowHoleDrawsDownNoWaterFarFromIt(t *testing.T) {
	p, base := brookside(t)
	bed, stream := box(4, 2.2, 10, 3.4), base.Streams[0]
	level := stream.Points[stream.Nearest(geom.Vec2{X: 4, Z: 1})].Y
	near, refused, kept := revision.Around(revision.Reach, bed), 0, 0
	for _, below := range []float64{-0.4, 0.3, 2.5} {
		built := circuitOf(base)
		built.Holes = append(built.Holes, lane(7, bed, level-below))
		c, _, err := p.revise(t, base, built, WaterEdits{})
		if err != nil {
			if refused++; !refusal.BlamesLayout(err) || !strings.Contains(err.Error(), "hole 7 would lie too far below") {
				t.Errorf("%g m below the stream: %v", below, err)
			}
			continue
		}
		if holdsItsWater(t, c); below > 0 {
			kept++
		}
		for i, at := range c.Streams[0].Points {
			if at != stream.Points[i] && !near.Contains(at.Plan()) {
				t.Fatalf("%g m below the stream, that was at %v and is at %v", below, stream.Points[i], at)
			}
		}
		for i, h := range c.Ground.Heights {
			if at := pointOf(c.Ground, i); h != base.Ground.Heights[i] && !near.Contains(at) {
				t.Fatalf("%g m below the stream, the ground at %v has moved", below, at)
			}
		}
		if !reflect.DeepEqual(c.Ponds, base.Ponds) {
			t.Errorf("%g m below the stream, its pond has changed", below)
		}
	}
	if refused != 1 || kept != 1 {
		t.Errorf("of the two holes below the stream, %d were refused and %d built", refused, kept)
	}
}

package grading

import (
	"reflect"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/gen/revision"
	"github.com/puttscape/puttscape/internal/site"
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

func TestALongPondKeepsItsFarEndWhenAHoleIsPutInTheOther(t *testing.T) {
	p := incline(t, 0.02)
	dry := p.course(t)
	base := p.revised(t, dry, circuitOf(dry), WaterEdits{Ponds: []PondEdit{{Shore: box(-12, -2, 6, 2)}}})
	built, bed := circuitOf(base), box(-12.5, -3, -11.3, 3)
	built.Holes = append(built.Holes, lane(7, bed, base.Ponds[0].Level+0.4))
	c, near := p.revised(t, base, built, WaterEdits{}), revision.Around(revision.Reach, bed)
	for i, h := range c.Ground.Heights {
		if at := pointOf(c.Ground, i); h != base.Ground.Heights[i] && !near.Contains(at) {
			t.Fatalf("the ground at %v has moved by %.3f m", at, h-base.Ground.Heights[i])
		}
	}
}

func TestStreamsThatShareAPointAreBothKept(t *testing.T) {
	streams := []site.Stream{
		{Points: []geom.Vec3{{}, {X: 1}, {X: 2}}, Widths: []float64{1, 1, 1}},
		{Points: []geom.Vec3{{X: 1, Z: 1}, {X: 1}}, Widths: []float64{0.5, 0.5}},
	}
	if dried := waterNotIn(nil, streams, nil, streams); len(dried) > 0 {
		t.Errorf("%d stretches count as dried up", len(dried))
	}
}

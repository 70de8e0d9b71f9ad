package export

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

func TestViewsFromTheGroundHoldTheirSubjectAndTheHorizon(t *testing.T) {
	s := staged(t).studio(t)
	for i, aspect := range []float64{16.0 / 9, 0.7, 3} {
		h, gate := &s.course.Holes[i], s.course.Gate.Position
		tee, entrance := s.tee(t.Context(), h, aspect), s.gate(t.Context(), aspect)
		if math.Abs(tee.Eye.Y-h.Tee.Y-1.6) > 1e-9 || tee.Eye.Sub(h.Tee).Plan().Len() > 4 {
			t.Errorf("the eye is at %v for the tee at %v", tee.Eye, h.Tee)
		}
		horizon := tee.Eye.Add(tee.Target.Sub(tee.Eye).Plan().At(0))
		if x, y := onScreen(tee, aspect, h.Tee); max(math.Abs(x), math.Abs(y)) > 1 {
			t.Errorf("at %.2f the tee is at (%.2f, %.2f)", aspect, x, y)
		}
		if _, y := onScreen(tee, aspect, horizon); y > 0.9 || y < -0.3 {
			t.Errorf("at %.2f the horizon is at %.2f", aspect, y)
		}
		for _, p := range []geom.Vec3{gate, raised(gate, dimension.ArchHeight)} {
			if x, y := onScreen(entrance, aspect, p); max(math.Abs(x), math.Abs(y)) > 0.9 || entrance.Eye.Sub(gate).Plan().Dot(s.course.Gate.Inward) > -2 {
				t.Errorf("at %.2f the gate is at (%.2f, %.2f), from %v", aspect, x, y, entrance.Eye)
			}
		}
	}
}

func TestAPlayerStepsRoundWhatHidesTheTee(t *testing.T) {
	const aspect = 16.0 / 9
	h := &staged(t).course.Holes[0]
	eye, tee := staged(t).studio(t).tee(t.Context(), h, aspect).Eye, []geom.Vec3{raised(h.Tee, sightHeight)}
	s := staged(t).studio(t, board("board", eye.Lerp(h.Tee, 0.2), eye.Sub(h.Tee).Plan().Unit(), 0.3))
	if before, after := s.renderer.Hidden(eye, tee), s.renderer.Hidden(s.tee(t.Context(), h, aspect).Eye, tee); before != 1 || after != 0 {
		t.Errorf("the tee is hidden %d times from the first place, and %d from the new", before, after)
	}
}

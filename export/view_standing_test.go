package export

import (
	"math"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// shares returns the share of a picture that each node takes up. The sky has no name.
func shares(t *testing.T, s *studio, camera render.Camera, aspect float64) map[string]float64 {
	t.Helper()
	const height = 200
	width := int(height * aspect)
	hits := make([]render.Hit, width*height)
	err := s.renderer.Passes(t.Context(), render.Shot{Camera: camera, Width: width, Height: height}, false,
		func(x, y int, hit render.Hit) { hits[y*width+x] = hit })
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]float64{}
	for _, hit := range hits {
		if hit.Depth == 0 {
			seen[""] += 1 / float64(len(hits))
		} else if hit.Node != nil {
			name, _, _ := strings.Cut(hit.Node.Name, "_cloth")
			seen[name] += 1 / float64(len(hits))
		}
	}
	return seen
}

func wantLaneFlagAndSky(t *testing.T, seen map[string]float64, h *course.Hole) {
	t.Helper()
	id := site.HoleID(h.Number)
	if green, flag, sky := seen[id+"_green"], seen[id+"_flag"], seen[""]; green < 0.04 || flag == 0 || sky < 0.04 {
		t.Errorf("%s: the green is %.3f of the picture, the flag %.4f and the sky %.3f", id, green, flag, sky)
	}
}

func TestAViewFromATeeShowsTheLaneTheFlagAndTheSky(t *testing.T) {
	s := staged(t).studio(t)
	const aspect = 0.7
	h := &s.course.Holes[1]
	camera := s.tee(t.Context(), h, aspect)
	if over := camera.Eye.Y - max(h.Tee.Y, s.course.Ground.At(camera.Eye.Plan())); math.Abs(over-1.6) > 1e-9 {
		t.Errorf("the eye is %.2f m up", over)
	}
	wantLaneFlagAndSky(t, shares(t, s, camera, aspect), h)
}

func TestAViewOfTheGateHoldsAllOfIt(t *testing.T) {
	const aspect = 2.4
	s := staged(t).studio(t)
	gate, camera := s.course.Gate, s.gate(t.Context(), aspect)
	for _, p := range []geom.Vec3{gate.Position, raised(gate.Position, dimension.ArchHeight)} {
		if x, y := onScreen(camera, aspect, p); max(math.Abs(x), math.Abs(y)) > 0.93 || camera.Eye.Sub(gate.Position).Plan().Dot(gate.Inward) > -2 {
			t.Errorf("the gate is at (%.2f, %.2f), from %v", x, y, camera.Eye)
		}
	}
}

func TestAPlayerStepsInsideARailingRoundTheTee(t *testing.T) {
	const aspect, bars, radius = 16.0 / 9, 24, 0.75
	h := &staged(t).course.Holes[0]
	var b mesh.Builder
	pen := b.Pen(&mesh.Material{Name: "iron", Colour: [4]float32{0, 0, 0, 1}, Roughness: 1})
	back := h.Tee.Sub(h.Line[1]).Plan().Unit()
	for i := range bars {
		foot := h.Tee.Add(back.Rotate(math.Pi * 1.3 * (float64(i)/(bars-1) - 0.5)).Scale(radius).At(0))
		pen.Beam(foot, raised(foot, dimension.HandrailHeight), 0.02, 0.02)
	}
	s := staged(t).studio(t, &mesh.Node{Name: "railing", Mesh: b.Mesh("railing")})
	camera := s.tee(t.Context(), h, aspect)
	seen := shares(t, s, camera, aspect)
	if seen["railing"] > 0.002 {
		t.Errorf("the railing is %.3f of the picture from %.2f", seen["railing"], camera.Eye)
	}
	wantLaneFlagAndSky(t, seen, h)
}

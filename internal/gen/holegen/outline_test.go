package holegen

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
)

// drawing returns the first drawing of a family that suits a site, with no playtest.
func drawing(t *testing.T, f family, size float64) hole.Hole {
	t.Helper()
	s := search{brief: plainBrief(f, 48), Options: options(f.variant, 1), size: 0.8, hard: 0.5}
	s.Size = size
	for n := range patience - 1 {
		if m, ok := s.attempt(n); ok {
			return m.Hole
		}
	}
	t.Fatalf("%s, form %d, can't be drawn at size %v", f.name, f.variant, size)
	return hole.Hole{}
}

func turf(h hole.Hole) (area float64) {
	for _, tile := range h.Tiles {
		area += geom.Plan(tile.Vertices).Area()
	}
	return area
}

func TestEveryFamilyFollowsTheSize(t *testing.T) {
	var small, usual, large float64
	for i, f := range families() {
		f.variant = i
		small, usual, large = small+turf(drawing(t, f, 0.7)), usual+turf(drawing(t, f, 1)), large+turf(drawing(t, f, 2))
	}
	// Areas go as the square of the size, but for what keeps its true size.
	if small < 0.45*usual || small > 0.75*usual || large < 2.8*usual || large > 4.2*usual {
		t.Errorf("the families have %.0f m² of turf at size 0.7, %.0f at 1 and %.0f at 2", small, usual, large)
	}
}

func TestFlowingFamiliesShowNoFacets(t *testing.T) {
	// A corner stands this far off a smooth curve through the middles of its walls, in metres.
	const most = 0.012
	for _, name := range []string{"straight", "hill", "double-wave", "serpentine", "funnel", "volcano", "two-tiers", "pinball", "spiral"} {
		f, _ := familyNamed(name)
		for f.variant = range 2 {
			h, leaving := drawing(t, f, 1), map[geom.Vec3]geom.Vec2{}
			tiling.Walls(h, func(a, b geom.Vec3) { leaving[a] = b.Sub(a).Plan() })
			tiling.Walls(h, func(a, b geom.Vec3) {
				in, out := b.Sub(a).Plan(), leaving[b]
				if turn := math.Abs(math.Atan2(in.Cross(out), in.Dot(out))); turn*min(in.Len(), out.Len())/8 > most {
					t.Errorf("%s, form %d, has a corner of %.0f° at %v", name, f.variant, turn/degree, b)
				}
			})
		}
	}
}

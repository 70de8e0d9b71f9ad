package buildings

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/flora"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func TestEdgeFollowsTheBoundaryAndLeavesTheGateOpen(t *testing.T) {
	for _, name := range theme.Names() {
		s := scenetest.Meadow(t, name)
		c, triangles := s.Course, scenetest.SoupOf(Boundary(s, new(flora.Nursery))...).Triangles
		for _, triangle := range triangles {
			corners, slack := triangle.Corners, 0.0
			if triangle.Material.Cutoff > 0 {
				slack = 0.1 // m; the corners of a sprig's card are empty
			}
			for _, p := range append(corners[:], corners[0].Lerp(corners[1], 0.5)) {
				if off, over := math.Abs(c.Site.Boundary.Dist(p.Plan())), p.Y-s.Terrain.HeightAt(p.Plan()); off > 0.45+slack || over > dimension.FenceHeight+0.05+slack {
					t.Fatalf("%s: %v is %.2f m off the line and %.2f m over the ground", name, p, off, over)
				}
				if c.Gate.Forecourt.Dist(p.Plan()) < -0.15-slack {
					t.Fatalf("%s: %v is in the forecourt", name, p)
				}
			}
		}
		for i := range 10 * len(c.Site.Boundary) {
			side := c.Site.Boundary.Edge(i / 10)
			p := side.A.Lerp(side.B, float64(i%10)/10)
			closed := slices.ContainsFunc(triangles, func(t scenetest.Triangle) bool { return geom.Plan(t.Corners[:]).Dist(p) < 0.05 })
			if !closed && min(c.Gate.Forecourt.Dist(p), c.Gate.Kiosk.Dist(p)) > 0.3 {
				t.Errorf("%s: the boundary is open at %v", name, p)
			}
		}
	}
}

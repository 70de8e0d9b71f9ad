package buildings

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// inEachStyle runs a test on a gate in each of the built-in themes, which between them have every style, snow and trim.
func inEachStyle(t *testing.T, test func(*testing.T, *kit.Builder)) {
	s := gatedSite(t)
	for _, th := range theme.All() {
		s.Theme = th
		t.Run(th.Name, func(t *testing.T) { test(t, s) })
	}
}

func gatedSite(t *testing.T) *kit.Builder {
	s, place := scenetest.Hillside(t, 1.2, 0.1), geom.Motion{Turn: 2, Shift: geom.Vec2{X: 1}}
	s.Course.Gate = site.Gate{
		Position: place.Shift.At(0), Inward: geom.Vec2{Z: 1}.Rotate(place.Turn),
		Forecourt: geom.Bounds(geom.Vec2{X: -1.9}, geom.Vec2{X: 1.9, Z: 2.4}).Polygon().Moved(place),
		Kiosk:     geom.Bounds(geom.Vec2{X: 1.9}, geom.Vec2{X: 4.1, Z: 2.4}).Polygon().Moved(place),
	}
	return s
}

func TestGateKeepsToItsPlanAndLetsPeopleIn(t *testing.T) { inEachStyle(t, keepsToItsPlan) }

func keepsToItsPlan(t *testing.T, s *kit.Builder) {
	gate, all := s.Course.Gate, scenetest.SoupOf(slices.Concat(Entrance(s))...)
	const deepestSnow = 0.075 // m, which lies on top of the roofs
	for _, triangle := range all.Triangles {
		for _, p := range triangle.Corners {
			if triangle.Material.Name == "snow" {
				p.Y -= deepestSnow
			}
			// The arch's little roof may overhang its piers.
			if triangle.Node == "arch" && (p.Y > dimension.ArchHeight+1e-3 || gate.Forecourt.Dist(p.Plan()) > 0.1) ||
				triangle.Node == "kiosk" && (p.Y > dimension.KioskHeight+1e-3 || gate.Kiosk.Dist(p.Plan()) > 1e-3) {
				t.Fatalf("%v reaches %.3f", triangle, p)
			}
		}
	}
	for _, aside := range []float64{-0.7, 0, 0.7} {
		for in := 0.05; in < 2.3; in += 0.05 {
			p := gate.Position.Plan().Add(gate.Inward.Scale(in)).Add(gate.Inward.Left().Scale(aside))
			if hit, y := all.Under(p.At(dimension.Headroom)); hit == nil || hit.Node != "forecourt" || math.Abs(y) > 1e-6 {
				t.Fatalf("%.2f m in, a visitor meets %v at %.2f", in, hit, y)
			}
		}
	}
	scenetest.WantNone(t, all.ZFights(all, s.Terrain.HeightAt))
	scenetest.WantNone(t, all.BackFaces(all, s.Terrain.HeightAt, 2000))
}

func TestAnyNameFitsBothSidesOfTheArch(t *testing.T) { inEachStyle(t, fitsAnyName) }

func fitsAnyName(t *testing.T, s *kit.Builder) {
	for name, letters := range map[string]int{
		"I": 1, "Λόφος Зелёное": 12, strings.Repeat("W", 500): 60, "a\tb\n<c>\x00": 5, "": 8, "高尔夫": 8, strings.Repeat("Long name ", 5): 40,
	} {
		s.Course.Name = name
		gate, sides := s.Course.Gate, map[bool]int{}
		all := scenetest.SoupOf(slices.Concat(Entrance(s))...)
		for _, triangle := range all.Triangles {
			if triangle.Material.Name != "gate_letters" {
				continue
			}
			sides[triangle.Normal.Plan().Dot(gate.Inward) > 0]++
			for _, p := range triangle.Corners {
				if behind, _ := all.Cast(p.Sub(triangle.Normal.Scale(1e-3)), p.Sub(triangle.Normal.Scale(0.01))); behind == nil || behind.Material.Name != "sign_board" {
					t.Fatalf("%.20q: a letter at %.2f is on %v", name, p, behind)
				}
			}
		}
		if sides[true] != 2*letters || sides[false] != 2*letters {
			t.Errorf("%.20q: %v triangles of lettering, want %d a side", name, sides, 2*letters)
		}
	}
}

func TestStylesDifferInFormAndNoStyleIsACottage(t *testing.T) {
	const mostTriangles = 7000 // as for a landmark
	s := gatedSite(t)
	styled := *s.Theme
	s.Theme = &styled
	triangles := func(style theme.Style) int {
		styled.Built.Style = style
		_, structures := Entrance(s)
		return len(scenetest.SoupOf(structures...).Triangles)
	}
	seen := map[int]theme.Style{}
	for _, style := range []theme.Style{theme.Cottage, theme.Chalet, theme.Pueblo, theme.Tiki} {
		n := triangles(style)
		if n > mostTriangles || seen[n] != "" {
			t.Errorf("%s has %d triangles; the styles before it have %v", style, n, seen)
		}
		seen[n] = style
	}
	if got := seen[triangles("")]; got != theme.Cottage {
		t.Errorf("no style is built as %q", got)
	}
}

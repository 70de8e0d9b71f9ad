package skyline

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
)

func TestEachLandformHasItsOwnSkylineClearOfTheWoods(t *testing.T) {
	b := scenetest.Hillside(t, 0, 0)
	b.Draft = true
	b.Theme = scenetest.Theme(t, "desert") // it has no groves, whose cards would count as cliff
	// measure returns the steepest angle up to the skyline, in degrees, and the share of it that is cliff.
	measure := func(landform string) (angle, cliff float64) {
		b.Course.Landform = landform
		nodes, _ := Hills(b, 5, texture.Grey(0.2))
		all := 0.0
		for _, c := range scenetest.Corners(nodes...) {
			normal := c[1].Sub(c[0]).Cross(c[2].Sub(c[0]))
			if c[0].Plan().Len() < 520 || c[0].Y < 5-1e-3 {
				t.Fatalf("%s: a hill reaches to %v", landform, c[0])
			}
			if all += normal.Len(); normal.Unit().Y < 0.35 {
				cliff += normal.Len()
			}
			angle = max(angle, math.Atan2(c[0].Y-5, c[0].Plan().Len())*180/math.Pi)
		}
		return angle, cliff / all
	}
	soft, softCliff := measure("")
	peaks, _ := measure("mountain")
	_, mesaCliff := measure("canyon")
	steps, _ := measure("terraces")
	if peaks < 2*soft || softCliff > 0 || mesaCliff < 0.1 || steps <= soft {
		t.Errorf("hills rise %.1f°, terraces %.1f° and peaks %.1f°; cliff is %.2f of hills and %.2f of mesas", soft, steps, peaks, softCliff, mesaCliff)
	}
	b.Course.Seed++
	if other, _ := measure("mountain"); other == peaks {
		t.Error("another seed has the same peaks")
	}
}

func TestHillsAreWoodedUnlessTheThemeIsOfSand(t *testing.T) {
	b := scenetest.Hillside(t, 0, 0)
	b.Draft = true
	for name, wooded := range map[string]bool{"parkland": true, "alpine": true, "desert": false} {
		b.Theme = scenetest.Theme(t, name)
		for _, b.Course.Landform = range []string{"rolling", "mountain", "canyon", "terraces"} {
			nodes, _ := Hills(b, 0, texture.Grey(0.2))
			cards := 0
			for _, c := range scenetest.Corners(nodes...) {
				// Only a grove's card stands upright. It has one face, which must be the one that the course sees.
				if normal := c[1].Sub(c[0]).Cross(c[2].Sub(c[0])).Unit(); math.Abs(normal.Y) < 1e-4 {
					cards++
					if wooded && normal.Dot(c[0]) >= 0 {
						t.Fatalf("%s, %s: the grove at %v faces away", name, b.Course.Landform, c[0])
					}
				}
			}
			if wooded != (cards > 1000) {
				t.Errorf("%s, %s: %d triangles of groves", name, b.Course.Landform, cards)
			}
		}
	}
}

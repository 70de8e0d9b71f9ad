package land

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func TestTerrainIsAClosedBlockThatFollowsTheGround(t *testing.T) {
	s := New(scenetest.Meadow(t, "parkland"))
	nodes := slices.DeleteFunc(s.Ground(), func(n *mesh.Node) bool { return n.Name == "ground_decals" })
	var sum geom.Vec3
	for _, c := range scenetest.Corners(nodes...) {
		sum = sum.Add(c[1].Sub(c[0]).Cross(c[2].Sub(c[0])))
	}
	if sum.Len() > 0.01 {
		t.Errorf("the block's faces add up to %v, so it is open", sum)
	}
	surface, random := scenetest.Corners(nodes[0]), rng.New(1, "points")
	for range 300 {
		beside := geom.Vec2{X: -6.5 + 3*random.Float64(), Z: -8 + 17*random.Float64()}
		if miss := scenetest.HeightOver(surface, beside) - s.Course.Ground.At(beside); !(math.Abs(miss) <= 0.02) {
			t.Fatalf("beside the path at %v the mesh is %v m out", beside, miss)
		}
	}
}

func TestGroundMeetsThePlainWithoutASeam(t *testing.T) {
	for _, name := range theme.Names() {
		b := scenetest.Meadow(t, name)
		b.Draft = true
		s := New(b)
		_, horizon := s.Light()
		checked := 0
		for _, part := range s.Ground()[0].Mesh.Parts {
			for i, p := range part.Positions {
				if max(p[0], -p[0], p[2], -p[2]) < 32 {
					continue
				}
				checked++
				img := part.Material.Texture.Image
				colour := texture.Linear(img.At(int(part.UVs[i][0]*float32(img.Rect.Dx())), int(part.UVs[i][1]*float32(img.Rect.Dy()))))
				if !part.Material.Texture.Clamp { // the track runs to the edge
					colour = s.ColourAt(mesh.Widen(p).Plan())
				}
				for k := range colour {
					if math.Abs(float64(colour[k]-horizon.Ground[k])) > 0.005 || float64(p[1]) != horizon.Level || part.Normals[i][1] != 1 {
						t.Fatalf("%s: the edge at %v is %v, and the plain %+v", name, p, colour, horizon)
					}
				}
			}
		}
		if checked < 4 {
			t.Errorf("%s: only %d vertices lie on the edge", name, checked)
		}
	}
}

func TestGroundChangesWithWetnessAndWear(t *testing.T) {
	s := New(scenetest.Meadow(t, "parkland"))
	s.Course.Plants = nil
	greenness := func(x, z float64) float32 {
		c := s.ColourAt(geom.Vec2{X: x, Z: z})
		return c[1] / c[0]
	}
	lawn, verge, track, margin := greenness(-9, 0), greenness(-5.58, 0), greenness(-5.3, 14), greenness(8, -2.2)
	if !(max(track, verge) < 1 && 1.5 < lawn && lawn < margin) {
		t.Errorf("green over red: track %v, verge %v, lawn %v, pond's margin %v", track, verge, lawn, margin)
	}
}

func TestSunStandsWhereTheCompassSays(t *testing.T) {
	s := New(scenetest.Meadow(t, "parkland"))
	s.Theme.Light.Bearing, s.Theme.Light.Elevation = 90, 30
	for north, want := range map[float64]geom.Vec2{0: {X: 1}, 90: {Z: 1}, -90: {Z: -1}} {
		s.Course.Site.North = north
		if sun, _ := s.Light(); sun.Towards.Dist(want.Scale(math.Sqrt(0.75)).At(0.5)) > 1e-9 {
			t.Errorf("with north at %v° an eastern sun is towards %v", north, sun.Towards)
		}
	}
}

func TestWaterFillsThePondToItsShore(t *testing.T) {
	s := New(scenetest.Meadow(t, "tropical"))
	area := 0.0
	for _, c := range scenetest.Corners(s.Water()...) {
		area += geom.Plan(c[:]).Area()
		for _, p := range c {
			if math.Abs(p.Y-scenetest.MeadowWater) > 1e-6 || s.Terrain.Mesh.At(p.Plan()) > p.Y+1e-4 {
				t.Fatalf("there is water at %v", p)
			}
		}
	}
	if want := math.Pi * 9; math.Abs(area/want-1) > 0.03 {
		t.Errorf("the water covers %v m², not %v", area, want)
	}
}

package land

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/site"
)

// sketched returns some land that lies well within a wider one, so that its colours do not fade at its edge.
func sketched(t *testing.T, themeName string, relief scenetest.Relief, c site.Course) *Land {
	t.Helper()
	c.Theme = scenetest.Theme(t, themeName)
	b := scenetest.OnLand(t, relief, c, kit.Options{Draft: true})
	b.Bounds = b.Bounds.Grow(fadeWidth)
	return New(b)
}

func TestNoSteepGroundHasAStretchedTexture(t *testing.T) {
	l := sketched(t, "desert", func(x, z float64) float64 { return scenetest.Scarp(7-math.Hypot(x, z), z) }, site.Course{})
	steep := 0
	for _, part := range l.Ground()[0].Mesh.Parts {
		if strings.HasPrefix(part.Material.Name, "steep_ground") {
			steep = len(part.Indices)
			if got := scenetest.Stretch(part, l.Materials.Crag().Span); got > 1.15 {
				t.Errorf("a face is stretched %.2f times", got)
			}
			continue
		}
		for v := range slices.Chunk(part.Indices, 3) {
			c := []geom.Vec3{mesh.Widen(part.Positions[v[0]]), mesh.Widen(part.Positions[v[1]]), mesh.Widen(part.Positions[v[2]])}
			if mesh.Normal(c).Y < math.Cos(41*math.Pi/180) && max(c[0].Y, c[1].Y, c[2].Y)-min(c[0].Y, c[1].Y, c[2].Y) > 0.13 {
				t.Fatalf("the colour map is stretched over %v", c)
			}
		}
	}
	if steep == 0 {
		t.Error("no ground is steep")
	}
}

func brightness(c texture.RGB) float32 { return c[0] + c[1] + c[2] }

func TestACoastRunsFromGrassOverSandToTheDeep(t *testing.T) {
	l := sketched(t, "tropical", func(x, _ float64) float64 { return x / 4 }, site.Course{Sea: &site.Sea{Level: 0.2}})
	at := func(x float64) texture.RGB { return l.ColourAt(geom.Vec2{X: x}) }
	grass, sand, wet, shallow, deep := at(9), at(2.1), at(0.9), at(-2), at(-11)
	if grass[1] < 1.3*grass[0] || sand[0] < sand[1] || brightness(wet) > 0.85*brightness(sand) || brightness(deep) > 0.5*brightness(shallow) {
		t.Errorf("grass %v, sand %v, wet sand %v, shallows %v, deep %v", grass, sand, wet, shallow, deep)
	}
	block := l.earthBlock()[0].Mesh.Parts[0].Material.Texture.Image
	if side := texture.Linear(block.At(5, 5)); math.Abs(float64(brightness(side)-brightness(deep))) > 0.05 {
		t.Errorf("the block's side is %v beside a bed of %v", side, deep)
	}
}

func TestAStreamHasAStonyBedAndLushBanks(t *testing.T) {
	stream := site.Stream{Points: []geom.Vec3{{Z: -10}, {Z: 10}}, Widths: []float64{1.5, 1.5}}
	l := sketched(t, "desert", func(_, _ float64) float64 { return 0 }, site.Course{Streams: []site.Stream{stream}})
	bed, bank, open := l.ColourAt(geom.Vec2{}), l.ColourAt(geom.Vec2{X: 1.45}), l.ColourAt(geom.Vec2{X: 7})
	if bed[1] > bed[0] || brightness(bed) > 0.7*brightness(open) || bank[1] < bank[0] || open[1] > open[0] {
		t.Errorf("bed %v, bank %v, open ground %v", bed, bank, open)
	}
}

func TestSnowLiesOnlyOnAHighMountainInAColdTheme(t *testing.T) {
	for _, c := range []struct {
		theme, landform string
		height          float64
		snowy           bool
	}{{"alpine", "mountain", 14, true}, {"alpine", "mountain", 5, false}, {"tropical", "mountain", 14, false}, {"alpine", "rolling", 14, false}} {
		l := sketched(t, c.theme, func(x, z float64) float64 { return c.height * texture.Step(12, 2, math.Hypot(x, z)) }, site.Course{Landform: c.landform})
		top, foot := l.ColourAt(geom.Vec2{}), l.ColourAt(geom.Vec2{X: 11.5})
		if brightness(top) > 1.7 != c.snowy || l.Snow(c.height) > 0 != c.snowy || brightness(foot) > 1.7 {
			t.Errorf("%+v: the summit is %v, and the foot %v", c, top, foot)
		}
	}
}

package gltf

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

func TestAPaletteKeepsWithinItsToleranceOrIsGivenUp(t *testing.T) {
	for _, c := range []struct {
		channels, levels int
		within           tolerance
		found            bool
	}{
		{2, 16, tolerance{}, true}, {2, 17, tolerance{}, false}, {1, 1, reliefTolerance, true},
		{2, 160, reliefTolerance, true}, {4, 256, colourTolerance, false},
	} {
		random, img := rand.New(rand.NewPCG(1, 2)), image.NewNRGBA(image.Rect(0, 0, 128, 64))
		for i := range img.Pix {
			if i%4 < c.channels {
				img.Pix[i] = byte(random.IntN(c.levels))
			}
		}
		few := paletted(img, c.within)
		if (few != nil) != c.found {
			t.Fatalf("%+v: a palette was found: %v", c, few != nil)
		} else if few == nil {
			continue
		}
		squares := 0.0
		for i, entry := range few.Pix {
			got, _ := few.Palette[entry].(color.NRGBA)
			for k, x := range [4]byte{got.R, got.G, got.B, got.A} {
				miss := float64(x) - float64(img.Pix[4*i+k])
				squares += miss * miss
			}
		}
		if miss := math.Sqrt(squares / float64(len(few.Pix))); miss > c.within.most || len(few.Palette) > 256 {
			t.Errorf("%+v: %d colours miss by %g levels", c, len(few.Palette), miss)
		}
	}
}

func TestACompactFileHasUVsOnlyForTextures(t *testing.T) {
	f := encode(t, sceneOf(tile(&mesh.Material{}), tile(embossed("deep", 9))), Options{Compact: true})
	for i, want := range []bool{false, true} {
		f.want("UVs", f.get("meshes.0.primitives.%d.attributes.TEXCOORD_0", i) != nil, want)
	}
}

func TestPartsShareWhatIsTheSameInThem(t *testing.T) {
	first, moved := tile(&mesh.Material{}), tile(&mesh.Material{})
	moved.Positions[0][0] = -1
	f := encode(t, sceneOf(first, moved), Options{})
	for path, shared := range map[string]bool{"indices": true, "attributes.NORMAL": true, "attributes.POSITION": false} {
		f.want(path, f.get("meshes.0.primitives.0.%s", path) == f.get("meshes.0.primitives.1.%s", path), shared)
	}
	f.want("positions", f.values("meshes.0.primitives.1.attributes.POSITION"), []float64{-1, 1, 0, 2, 1, 0, 0, 1, -3})
}

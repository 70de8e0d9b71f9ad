package kit

import (
	"image"
	"math"
	"sync"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

const (
	roughnessPixels = 64   // a side; gloss changes slowly, so the maps can be small
	roughnessSwing  = 0.16 // how far a surface's roughness strays each way
	wearSpan        = 0.5  // m that the wear on plain materials repeats over
)

// vary gives a material a roughness map about the roughness that it has. grit runs from -1, where
// it is smoothest, to 1.
func vary(m *mesh.Material, grit func(x, y int) float64) {
	const step = 8 // levels; finer ones don't show, and would double the file
	usual := float64(m.Roughness)
	most := min(usual+roughnessSwing, 1)
	img := image.NewNRGBA(image.Rect(0, 0, roughnessPixels, roughnessPixels))
	for i := range roughnessPixels * roughnessPixels {
		share := texture.Clamp((usual + roughnessSwing*max(grit(i%roughnessPixels, i/roughnessPixels), -1)) / most)
		green := math.MaxUint8 - step*math.Round((1-share)*math.MaxUint8/step)
		copy(img.Pix[4*i:], []uint8{math.MaxUint8, uint8(max(green, 0)), math.MaxUint8, math.MaxUint8})
	}
	m.Roughness, m.RoughnessMap = float32(most), &mesh.Texture{Name: m.Name + "_roughness", Image: img}
}

// blotches is the uneven wear of any surface, from about -1 to 1.
func blotches(x, y int) float64 {
	return 3 * (texture.Fractal(60, float64(x)/roughnessPixels, float64(y)/roughnessPixels, 4, 4, 2) - 0.5)
}

// gritOf returns the grit of a square of relief: what stands proud is worn smooth, and hollows hold dirt.
func gritOf(relief []float64, side int) func(x, y int) float64 {
	mean, variance := 0.0, 0.0
	for _, h := range relief {
		mean += h / float64(len(relief))
	}
	for _, h := range relief {
		variance += (h - mean) * (h - mean) / float64(len(relief))
	}
	const flat = 1e-6 // m
	block, deviation := max(side/roughnessPixels, 1), max(math.Sqrt(variance), flat)
	return func(x, y int) float64 {
		sum := 0.0
		for i := range block * block {
			sum += relief[(y*side/roughnessPixels+i/block)*side+x*side/roughnessPixels+i%block]
		}
		return 0.5*(mean-sum/float64(block*block))/deviation + 0.7*blotches(x, y)
	}
}

// worn gives a plain material, such as paint or metal, patches that are duller and glossier.
func worn(plain LazyMaterial) LazyMaterial {
	return sync.OnceValue(func() mesh.TiledMaterial {
		m := plain()
		vary(m.Material, blotches)
		m.Span = wearSpan
		return m
	})
}

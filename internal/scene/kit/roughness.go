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

// roughest returns the greatest roughness of a surface, which its map is a share of.
func roughest(usual float32) float64 { return min(float64(usual)+roughnessSwing, 1) }

// vary gives a material a map that was painted about the roughness that it has.
func vary(m *mesh.Material, img *image.NRGBA) {
	m.Roughness, m.RoughnessMap = float32(roughest(m.Roughness)), &mesh.Texture{Name: m.Name + "_roughness", Image: img}
}

// paintRoughness returns a map about a roughness. grit runs from -1, where it is smoothest, to 1.
func paintRoughness(roughness float32, grit func(x, y int) float64) *image.NRGBA {
	const step = 8 // levels; finer ones don't show, and would double the file
	usual, most := float64(roughness), roughest(roughness)
	img := image.NewNRGBA(image.Rect(0, 0, roughnessPixels, roughnessPixels))
	for i := range roughnessPixels * roughnessPixels {
		share := texture.Clamp((usual + roughnessSwing*max(grit(i%roughnessPixels, i/roughnessPixels), -1)) / most)
		green := math.MaxUint8 - step*math.Round((1-share)*math.MaxUint8/step)
		copy(img.Pix[4*i:], []uint8{math.MaxUint8, uint8(max(green, 0)), math.MaxUint8, math.MaxUint8})
	}
	return img
}

// blotches is the uneven wear of any surface, from about -1 to 1.
func blotches(x, y int) float64 { return blotchTable()[y][x] }

var blotchTable = sync.OnceValue(func() *[roughnessPixels][roughnessPixels]float64 {
	var table [roughnessPixels][roughnessPixels]float64
	for y := range table {
		for x := range table[y] {
			table[y][x] = 3 * (texture.Fractal(60, float64(x)/roughnessPixels, float64(y)/roughnessPixels, 4, 4, 2) - 0.5)
		}
	}
	return &table
})

// gritOf returns the grit of a square of relief: what stands proud is worn smooth, and hollows hold dirt.
func gritOf(relief []float64, side int) func(x, y int) float64 {
	mean, variance := 0.0, 0.0
	for _, h := range relief {
		mean += h
	}
	mean /= float64(len(relief))
	for _, h := range relief {
		variance += (h - mean) * (h - mean)
	}
	variance /= float64(len(relief))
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
		vary(m.Material, paintRoughness(m.Material.Roughness, blotches))
		m.Span = wearSpan
		return m
	})
}

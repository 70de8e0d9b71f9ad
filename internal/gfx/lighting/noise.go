package lighting

import (
	"image"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/noise"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

const noiseSide = 256

// Noise returns the linear image, which repeats, that clouds, the moon and the far plain are patterned with.
// Its red is broad patches, and its green is billows.
func Noise() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, noiseSide, noiseSide))
	patches, row := noise.NewFractalTile(1, 5, 5, 5, 0.52), make([]float64, noiseSide)
	large, small := newBillows(8), newBillows(19)
	for y := range noiseSide {
		patches.Row(row, 0, 1.0/noiseSide, float64(y)/noiseSide)
		for x, patch := range row {
			at := geom.Vec2{X: float64(x), Z: float64(y)}.Scale(1.0 / noiseSide)
			pixel := img.Pix[img.PixOffset(x, y):]
			pixel[0] = uint8(255 * texture.Clamp(0.5+0.7*patch))
			pixel[1] = uint8(255 * texture.Clamp(0.65*large.at(at)+0.35*small.at(at)))
			pixel[3] = math.MaxUint8
		}
	}
	return img
}

// billows is cellular noise (Worley, "A cellular texture basis function", 1996), with a dome round each point.
type billows struct {
	side   int
	points []geom.Vec2 // within each cell
}

func newBillows(side int) billows {
	b, random := billows{side: side}, rng.New(1, "billows")
	for range side * side {
		b.points = append(b.points, geom.Vec2{X: random.Float64(), Z: random.Float64()})
	}
	return b
}

func (b billows) at(p geom.Vec2) float64 {
	p = p.Scale(float64(b.side))
	nearest := 1.0
	for i := range 9 {
		x, z := int(p.X)+i%3-1, int(p.Z)+i/3-1
		away := b.points[(z+b.side)%b.side*b.side+(x+b.side)%b.side].Add(geom.Vec2{X: float64(x), Z: float64(z)}).Sub(p)
		nearest = min(nearest, away.Dot(away))
	}
	return 1 - 1.8*nearest
}

package flora

import (
	"image"
	"math"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// A detailMap is a grey procedural texture with its normal map. Species share it, and tint it.
type detailMap string

const (
	leafy    detailMap = "leaves"
	furrowed detailMap = "bark"
	banded   detailMap = "banded_bark"
	ringed   detailMap = "ringed_bark"
	ribbed   detailMap = "ribs"
	spined   detailMap = "spines"
	smooth   detailMap = "" // no texture
)

// The sides of the textures, in pixels.
const leafSide, barkSide = 256, 128

// detailMap returns a detail map's colours and normals, painting them on first use.
func (n *Nursery) detailMap(s detailMap) [2]*mesh.Texture {
	return cached(&n.detailMaps, s, func() [2]*mesh.Texture {
		type key struct {
			detailMap
			draft bool
		}
		images := texture.Cached(key{s, n.Draft}, func() []*image.NRGBA {
			side, surface := s.paint()
			side = n.textureSide(side)
			colours, normals := texture.PaintRelief(side, side, surface)
			return []*image.NRGBA{colours, normals}
		})
		return [2]*mesh.Texture{{Name: string(s), Image: images[0], Lossy: true}, {Name: string(s) + "_normal", Image: images[1]}}
	})
}

// paint returns the side of a detail map's textures, and its colour and height at each place.
func (s detailMap) paint() (int, func(u, v float64) (texture.RGB, float64)) {
	switch s {
	case leafy:
		return leafSide, strokes(texture.Scatter{Seed: 1, Count: 420, Length: 0.13, Width: 0.076, Spread: 1.1}, 0.011)
	case spined:
		return barkSide, func(u, v float64) (texture.RGB, float64) {
			areole := texture.Cells(8, u+0.5*math.Floor(6*v)/6, v, 6, 6, 0.25).Dist
			return texture.Grey(0.72+0.2*texture.Step(0.1, 0.45, areole)).Mix(texture.RGB{1, 0.62, 0.7}, texture.Step(0.13, 0.08, areole)), -0.004 * areole
		}
	case banded:
		return barkSide, func(u, v float64) (texture.RGB, float64) {
			scar := texture.Step(0.66, 0.74, texture.Fractal(3, u, v, 3, 12, 3))
			return texture.Grey(0.95 - 0.88*scar), -0.004 * scar
		}
	case ringed:
		return barkSide, func(u, v float64) (texture.RGB, float64) {
			_, ring := math.Modf(5*v + 0.3*texture.Noise(4, u, v, 3, 5))
			lip := texture.Step(0, 0.15, ring) * (1 - ring)
			return texture.Grey(0.5 + 0.45*lip + 0.15*texture.Noise(5, u, v, 24, 4)), 0.02 * lip
		}
	case ribbed:
		return barkSide, func(u, v float64) (texture.RGB, float64) {
			rib := math.Abs(math.Sin(12 * math.Pi * u))
			spine := texture.Step(0.93, 1, rib) * texture.Step(0.2, 0.9, math.Sin(32*math.Pi*v))
			return texture.Grey(0.42+0.43*rib).Mix(texture.Grey(1), spine), 0.022 * rib
		}
	default: // furrowed
		return 2 * barkSide, func(u, v float64) (texture.RGB, float64) {
			// Long plates of bark, with furrows that wander between them.
			plate := texture.Cells(6, u+0.04*texture.Noise(7, u, v, 6, 6), v, 14, 2, 0.9)
			ridge, grain := texture.Step(0, 0.3, plate.Edge), texture.Noise(8, u, v, 48, 8)
			return texture.Grey(0.5 + ridge*(0.25+0.15*plate.Value) + 0.2*grain), 0.009 * ridge
		}
	}
}

// strokes paints overlapping leaves, each a little domed and tilted, and darker the deeper it lies.
func strokes(s texture.Scatter, relief float64) func(u, v float64) (texture.RGB, float64) {
	at := s.Draw(leafSide)
	return func(u, v float64) (texture.RGB, float64) {
		leaf := at(u, v)
		light := 0.3 + 0.36*leaf.Depth + 0.22*leaf.Value + 0.24*leaf.Along
		height := 0.9*leaf.Along + leaf.Across*(leaf.Value-0.5) - 0.3*math.Abs(leaf.Across)
		return texture.RGB{float32(light), float32(0.1 + 0.9*light), float32(light)}, relief * height
	}
}

package flora

import (
	"math"

	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// A detailMap is a grey procedural texture with its normal map. Species share it, and tint it.
type detailMap string

const (
	leafy    detailMap = "leaves"
	needled  detailMap = "needles"
	furrowed detailMap = "bark"
	banded   detailMap = "banded_bark"
	ringed   detailMap = "ringed_bark"
	ribbed   detailMap = "ribs"
	smooth   detailMap = "" // no texture
)

// detailMapMean is about the mean grey of the detail maps. Smooth parts are dimmed to match them.
const detailMapMean = 0.8

// The sides of the textures, in pixels.
const leafSide, barkSide = 256, 128

// paint returns the side of a detail map's textures, and its colour and height at each place.
func (s detailMap) paint() (int, func(u, v float64) (texture.RGB, float64)) {
	switch s {
	case leafy:
		return leafSide, strokes(texture.Scatter{Seed: 1, Count: 420, Length: 0.13, Width: 0.076, Spread: 1.1}, 0.011)
	case needled:
		return leafSide, strokes(texture.Scatter{Seed: 2, Count: 900, Length: 0.17, Width: 0.026, Spread: 0.3}, 0.005)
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
		return barkSide, func(u, v float64) (texture.RGB, float64) {
			ridge := texture.Step(0.2, 0.7, texture.Fractal(6, u, v, 12, 2, 3))
			return texture.Grey(0.55 + 0.45*ridge), 0.014 * ridge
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

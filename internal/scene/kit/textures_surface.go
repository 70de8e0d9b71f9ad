package kit

import (
	"math"
	"sync"

	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const stripeWidth = 0.36 // m

// felt holds one dark mowing stripe and one light, side by side along u. Its pile is tufted, and
// crushed in patches, which is what shows from a player's height.
func felt(t theme.Built) ProceduralTexture {
	const pixels = 256
	dark, light := texture.Linear(t.Felt[0]), texture.Linear(t.Felt[1])
	return ProceduralTexture{pixels, 2 * stripeWidth, 0.95, func(u, v float64) (texture.RGB, float64) {
		tuft, clump := texture.Noise(20, u, v, 84, 84)-0.5, texture.Noise(31, u, v, 37, 37)-0.5
		crush, speck := texture.Fractal(32, u, v, 7, 7, 2)-0.5, texture.Hash(21, int(u*pixels), int(v*pixels))-0.5
		colour := dark.Mix(light, texture.Step(-0.16, 0.16, math.Sin(2*math.Pi*u)+0.35*clump+0.3*tuft))
		// The tips of the fibres are paler, and not just brighter.
		tips := texture.Grey(colour.Luminance()).Mul(texture.RGB{1.5, 1.7, 0.9})
		colour = colour.Mix(tips, 0.08+0.45*tuft+0.2*speck)
		return colour.Scale(0.95 + 0.62*tuft + 0.36*clump + 0.16*crush + 0.3*speck), 0.0009*tuft + 0.0008*clump
	}}
}

// turfColour is that of a bank of grass round a green: the lawn's, where it is well watered.
func turfColour(t *theme.Theme) texture.RGB {
	return texture.Linear(t.Ground.Lawn[0]).Mix(texture.Linear(t.Ground.Lush), 0.3)
}

// longGrass is fine blades that lie over one another.
func longGrass(t *theme.Theme) ProceduralTexture {
	const pixels = 128
	colour := turfColour(t)
	blades := sync.OnceValue(func() func(u, v float64) texture.Stroke {
		return texture.Scatter{Seed: 33, Count: 2600, Length: 0.07, Width: 0.014, Spread: 1.4}.Draw(pixels)
	})
	return ProceduralTexture{pixels, 0.5, 1, func(u, v float64) (texture.RGB, float64) {
		blade, clump := blades()(u, v), texture.Noise(34, u, v, 5, 5)
		tip := colour.Mul(texture.RGB{1.3 + 0.6*float32(blade.Value), 1.4, 1.2})
		return colour.Scale(0.6).Mix(tip, blade.Depth*(0.4+0.6*blade.Along)).Scale(0.8 + 0.4*clump), 0.02 * clump
	}}
}

// mattedTurf is matted ground, such as lies between the blades of the rough. Its contrast runs up to 1.
func mattedTurf(colour texture.RGB, contrast float64) ProceduralTexture {
	return ProceduralTexture{128, 0.5, 1, func(u, v float64) (texture.RGB, float64) {
		n := texture.Fractal(22, u, v, 20, 20, 2)
		return colour.Scale(1 + contrast*(n-0.5)), 0.005 * contrast * n
	}}
}

func rakedSand(colour texture.RGB) ProceduralTexture {
	const pixels, furrows = 256, 16
	return ProceduralTexture{pixels, 0.8, 0.95, func(u, v float64) (texture.RGB, float64) {
		ridge := math.Sin(2 * math.Pi * furrows * (v + 0.07*texture.Noise(23, u, v, 2, 2)))
		ridge *= 0.5 + 0.7*texture.Noise(24, u, v, 4, 4)
		speck := texture.Hash(25, int(u*pixels), int(v*pixels))
		return colour.Scale(0.78 + 0.05*ridge + 0.18*speck), 0.0028*ridge + 0.0005*speck
	}}
}

// PebbleColour returns one of the greys and buffs of gravel, for a value from 0 to 1.
func PebbleColour(value float64) texture.RGB {
	return texture.Ramp(value, texture.RGB{0.17, 0.16, 0.16}, texture.RGB{0.36, 0.33, 0.3}, texture.RGB{0.45, 0.34, 0.23}, texture.RGB{0.62, 0.59, 0.53})
}

func pebbles() ProceduralTexture {
	return ProceduralTexture{256, 0.6, 0.85, func(u, v float64) (texture.RGB, float64) {
		cell := texture.Cells(26, u, v, 26, 26, 0.9)
		dome := texture.Step(0, 0.3, cell.Edge) * texture.Step(0.95, 0.3, cell.Dist)
		return PebbleColour(cell.Value).Scale(0.4 + 0.7*texture.Step(0, 0.5, dome)), 0.004 * dome
	}}
}

// icePlates tilts each plate of the ice its own way, so that some always catch the sun.
func icePlates() ProceduralTexture {
	return ProceduralTexture{Pixels: 256, Span: 1, At: func(u, v float64) (texture.RGB, float64) {
		cell := texture.Cells(27, u, v, 11, 11, 1)
		sin, cos := math.Sincos(40 * cell.Value)
		return texture.RGB{}, 0.014 * (cell.DX*cos + cell.DY*sin) * texture.Step(0, 0.2, cell.Edge)
	}}
}

// cracks are what shows through the ice.
func cracks() ProceduralTexture {
	return ProceduralTexture{256, 1.4, 0.5, func(u, v float64) (texture.RGB, float64) {
		cell, cloud := texture.Cells(28, u, v, 5, 5, 1), texture.Fractal(29, u, v, 4, 4, 2)
		colour := texture.RGB{0.1, 0.4, 0.66}.Mix(texture.RGB{0.45, 0.74, 0.9}, cloud+0.4*cell.Value-0.2)
		return colour.Mix(texture.Grey(0.95), texture.Step(0.03, 0, cell.Edge)), 0
	}}
}

func ripples() ProceduralTexture {
	return ProceduralTexture{Pixels: 128, Span: 0.9, At: func(u, v float64) (texture.RGB, float64) {
		return texture.RGB{}, 0.011 * texture.Fractal(30, u, v, 6, 9, 2)
	}}
}

func ribbedRubber() ProceduralTexture {
	return ProceduralTexture{64, 0.1, 0.8, func(u, _ float64) (texture.RGB, float64) {
		rib := math.Sin(2 * math.Pi * 4 * u)
		return texture.RGB{0.02, 0.075, 0.05}.Scale(1 + 0.25*rib), 0.001 * rib
	}}
}

// markColours tell one transporter's pair of marks from the next.
func markColours() []texture.RGB {
	return []texture.RGB{{1, 0.45, 0.02}, {0.05, 0.6, 1}, {0.9, 0.08, 0.55}, {0.95, 0.85, 0.05}, {0.45, 0.2, 1}}
}

package water

import (
	"math"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
)

// white is the colour of foam. It is short of pure white, so that in the sun it keeps some shape.
func white() texture.RGB { return texture.RGB{0.84, 0.9, 0.92} }

// pixels returns the side of a texture, which is less in a draft.
func pixels(b *kit.Builder, full int) int {
	if b.Draft {
		return full / 4
	}
	return full
}

// ripples returns a normal map of small waves. A height of 1 suits a pond.
func ripples(name string, side int, height float64) *mesh.Texture {
	return &mesh.Texture{Name: name, Image: texture.NormalMap(side, side, func(u, v float64) float64 {
		bend := 0.08 * texture.Noise(31, u, v, 3, 3)
		return height * (0.008*texture.Noise(32, u+bend, v+bend, 5, 9) + 0.0026*texture.Noise(33, u-bend, v+bend, 17, 21))
	})}
}

// foamMaterial returns white water that covers as much as a pattern says, and moves along V.
func foamMaterial(name string, pattern *mesh.Texture, speed float32) *mesh.Material {
	return &mesh.Material{
		Name: name, Colour: white().Alpha(1), Texture: pattern, Roughness: 1, Blend: true, DoubleSided: true, Flow: [2]float32{0, speed},
	}
}

// coverage returns a white texture with a pattern in its alpha.
func coverage(name string, side int, alpha func(u, v float64) float64) *mesh.Texture {
	return &mesh.Texture{Name: name, Image: texture.PaintTranslucent(side, side, func(u, v float64) (texture.RGB, float64) {
		return texture.Grey(1), alpha(u, v)
	})}
}

// lace is the net of bubbles that broken water leaves, from 0 in its holes to 1 on its threads.
func lace(u, v float64, cols, rows int) float64 {
	u, v = u+0.9*texture.Noise(41, u, v, cols, rows)/float64(cols), v+0.9*texture.Noise(42, u, v, cols, rows)/float64(rows)
	return texture.Step(0.28, 0.72, texture.Cells(43, u, v, cols, rows, 1).Dist)
}

// streaks is the foam of a stream, drawn out along V.
func streaks(u, v float64) float64 {
	sway := 0.05 * texture.Noise(44, u, v, 4, 3)
	return texture.Step(0.45, 0.76, 0.78*texture.Fractal(45, u+sway, v, 11, 4, 3)+0.3*lace(u, v, 22, 16))
}

// droplets is spray: drops in a thin mist.
func droplets(u, v float64) float64 {
	drop, mist := texture.Cells(46, u, v, 20, 14, 1), texture.Step(0.35, 0.85, texture.Fractal(47, u, v, 6, 3, 2))
	return min(0.15+0.75*mist+texture.Step(0.26*drop.Value, 0.12*drop.Value-0.01, drop.Dist), 1)
}

// breaker is one wave of surf, with its front towards greater V and a wake of lace.
func breaker(u, v float64) float64 {
	const front = 0.9 // V
	_, behind := math.Modf(2 + front - v + 0.06*texture.Fractal(48, u, v, 9, 2, 2))
	wake := texture.Step(0.85, 0.05, behind) * (0.6 + 0.5*texture.Noise(49, u, v, 4, 2))
	return texture.Step(0, 0.025, behind) * texture.Step(0.8, 1.2, 1.75*wake*wake+0.8*lace(u, v, 18, 11))
}

// churn is the foam under a fall, which is thick and breaks into lace.
func churn(u, v float64) float64 {
	return texture.Step(0.2, 0.75, 0.75*texture.Fractal(50, u, v, 9, 7, 3)+0.35*lace(u, v, 13, 11))
}

package water

import (
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
)

const iceSpan = 6.0 // m that one repeat of the ice covers

// ice returns the material of a frozen pond: the water's colour, clouded with frost and crossed by cracks.
func ice(b *kit.Builder) *mesh.Material {
	const opacity = 0.92
	side, frost := pixels(b, 512), kit.SnowColour()
	dark := colourOf(b).Mix(texture.RGB{0.2, 0.42, 0.62}, 0.6)
	img := texture.Paint(side, side, func(u, v float64) texture.RGB {
		cloud, kink := texture.Fractal(53, u, v, 4, 7, 4), 0.012*texture.Fractal(54, u, v, 14, 14, 2)
		plate, craze := texture.Cells(55, u+kink, v-kink, 4, 4, 1), texture.Cells(56, u-kink, v+kink, 13, 13, 1)
		crack := max(texture.Step(0.012, 0.002, plate.Edge), 0.5*texture.Step(0.03, 0.005, craze.Edge)*texture.Step(0.55, 0.4, cloud))
		return dark.Mix(frost, 0.08+0.16*plate.Value+0.6*texture.Step(0.48, 0.8, cloud)).Mix(frost, 0.8*crack)
	})
	return &mesh.Material{
		Name: "pond_ice", Colour: texture.Grey(1).Alpha(opacity), Roughness: 0.22, Blend: true,
		Texture: &mesh.Texture{Name: "pond_ice", Image: img, Lossy: true},
	}
}

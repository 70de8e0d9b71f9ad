package kit

import (
	"image"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// The ground and the water take an artist's colour and texture as they are modelled, and not from
// [Builder.Restyle], since what lies round them is blended with them.

// Refinish gives a material an artist's relief, roughness and glow.
func Refinish(m *mesh.Material, change theme.Material) {
	setFinish(m, change)
	setGlow(m, change)
}

// OwnColour returns the mean colour of a named material, if the artist has given it a texture or a colour.
func OwnColour(t *theme.Theme, name string) (mean texture.RGB, own bool) {
	m, _ := t.Material(name)
	return meanColourOf(m), m.Texture != nil || m.Colour != nil
}

// meanColourOf returns the mean colour that an artist gives a material, or white if there is none.
func meanColourOf(m theme.Material) texture.RGB {
	mean := texture.Grey(1)
	if m.Texture != nil {
		mean = meanOf(m.Texture.Image)
	}
	if m.Colour != nil {
		mean = mean.Mul(texture.Linear(*m.Colour))
	}
	return mean
}

// meanOf returns about the mean colour of an image.
func meanOf(img *image.NRGBA) (mean texture.RGB) {
	const samples = 61 // a side; a prime, so that they fall in with no pattern
	size := img.Rect.Size()
	for i := range samples * samples {
		at := img.Rect.Min.Add(image.Pt(i%samples*size.X/samples, i/samples*size.Y/samples))
		mean = mean.Mix(texture.Linear(img.NRGBAAt(at.X, at.Y)), 1/float64(i+1))
	}
	return mean
}

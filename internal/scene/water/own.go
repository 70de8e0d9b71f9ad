package water

import (
	"cmp"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
)

// ownName is the name by which a theme changes the materials of ponds, streams and the sea.
const ownName = "water"

// colourOf returns the mean colour of a scene's water.
func colourOf(b *kit.Builder) texture.RGB {
	if mean, own := kit.OwnColour(b.Theme, ownName); own {
		return mean
	}
	return texture.Linear(b.Theme.Water.Colour)
}

// restyled gives a material of water the artist's changes, and returns the metres that a unit of its UVs is
// then to cover. It was made for a usual span, and flows as fast at the new one.
func restyled(b *kit.Builder, m *mesh.Material, usual float64) (span float64) {
	own, _ := b.Theme.Material(ownName)
	span = usual
	if hasOwnMaps(b) {
		span, m.NormalRepeat = cmp.Or(own.Size, rippleSpan), 0
	}
	if own.Texture != nil {
		tint := texture.Grey(1)
		if own.Colour != nil {
			tint = texture.Linear(*own.Colour)
		}
		m.Texture, m.Colour = own.Texture, tint.Alpha(m.Colour[3])
	}
	for i := range m.Flow {
		m.Flow[i] *= float32(usual / span)
	}
	kit.Refinish(m, own)
	return span
}

// hasOwnMaps reports whether the artist has given the water any image.
func hasOwnMaps(b *kit.Builder) bool {
	own, _ := b.Theme.Material(ownName)
	return cmp.Or(own.Texture, own.NormalMap, own.RoughnessMap, own.GlowMap) != nil
}

// streamTint returns the vertex colour of clear running water, which is white if a texture colours it.
func streamTint(b *kit.Builder) texture.RGB {
	if own, _ := b.Theme.Material(ownName); own.Texture != nil {
		return texture.Grey(1)
	}
	// A stream is shallow, so it has much of its bed's colour, which warms with the light as pure blue cannot.
	const shallow = 0.3
	return colourOf(b).Mix(texture.Linear(b.Theme.Water.Bed).Mix(texture.Linear(b.Theme.Ground.Shore), 0.5), shallow)
}

package water

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func TestAPondTakesAnArtistsTextureOrFreezes(t *testing.T) {
	const size = 2
	b := scenetest.Meadow(t, "alpine")
	usual := ponds(b)[0].Mesh.Parts[0].Material
	lava := &mesh.Texture{Image: texture.Paint(4, 4, func(_, _ float64) texture.RGB { return texture.RGB{1, 0.2, 0} })}
	b.Theme = b.Theme.WithMaterial("water", theme.Material{Texture: lava, Size: size, Glow: 0xff0000, GlowStrength: 2})
	part := ponds(b)[0].Mesh.Parts[0]
	m, speedUp := part.Material, part.Material.Flow[0]*size/(usual.Flow[0]*rippleSpan)
	if m.Texture != lava || m.Emissive != [3]float32{2, 0, 0} || scenetest.Stretch(part, size) > 1.01 || math.Abs(float64(speedUp)-1) > 1e-3 {
		t.Errorf("the water is %+v", m)
	}
	b.Theme.Water.Frozen = true
	if ice := ponds(b)[0].Mesh.Parts[0].Material; ice.Flow != [2]float32{} || ice.Colour[3] <= usual.Colour[3] || ice.Texture == lava {
		t.Errorf("the ice is %+v", ice)
	}
}

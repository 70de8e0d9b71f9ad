package water

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/site"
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

func TestAGlowingSeaShinesOnlyInItsShallows(t *testing.T) {
	b := scenetest.Meadow(t, "tropical")
	b.Theme, b.Draft = b.Theme.WithMaterial("water", theme.Material{Glow: 0x0000ff}), true
	b.Course.Sea = &site.Sea{Level: float64(b.Course.Ground.Heights[0]) + 0.5}
	open, _ := OpenSea(b)
	if m := open[0].Mesh.Parts[0].Material; m.Emissive != [3]float32{} {
		t.Errorf("the open sea glows %v", m.Emissive)
	}
	parts := sea(b)[0].Mesh.Parts
	i := slices.IndexFunc(parts, func(p *mesh.Part) bool { return p.Material.Name == "sea_shallows" })
	if i < 0 || parts[i].Material.Emissive != [3]float32{0, 0, 1} {
		t.Fatal("no shallows glow")
	}
	mask := parts[i].Material.EmissiveMap.Image
	if edge, middle := mask.NRGBAAt(0, 0), mask.NRGBAAt(mask.Rect.Dx()/2, mask.Rect.Dy()/2); edge.B != 0 || middle.B < 100 {
		t.Errorf("the glow is %v at the edge, and %v in the middle", edge, middle)
	}
}

package kit

import (
	"cmp"
	"sync"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// LampColour returns the colour of a theme's lamplight.
func LampColour(t *theme.Theme) texture.RGB {
	const tungsten = 0xffc27a
	return texture.Linear(cmp.Or(t.Light.Lamps, tungsten))
}

// lampGlass is frosted, and faintly lit by day.
func lampGlass(t *theme.Theme) LazyMaterial {
	const byDay, byNight = 0.3, 5
	colour := LampColour(t)
	glass := mesh.Material{Name: "lamp_glass", Roughness: 0.25, Emissive: colour.Scale(byDay), NightGlow: colour.Scale(byNight)}
	return Plain(glass, colour.Mix(texture.Grey(1), 0.45).Scale(0.88))
}

// flame gives its own light by day too, and reflects none.
func flame() LazyMaterial {
	const pixels, byDay, byNight = 16, 1.3, 3
	return sync.OnceValue(func() mesh.TiledMaterial {
		heat := texture.Paint(pixels, pixels, func(_, v float64) texture.RGB {
			return texture.Ramp(v, texture.RGB{0.7, 0.04, 0.005}, texture.RGB{1, 0.2, 0.01}, texture.RGB{1, 0.5, 0.04}, texture.RGB{1, 0.85, 0.35})
		})
		return mesh.TiledMaterial{Span: 1, Material: &mesh.Material{
			Name: "flame", Colour: [4]float32{0.02, 0, 0, 1}, Roughness: 1, Emissive: texture.Grey(byDay), NightGlow: texture.Grey(byNight),
			EmissiveMap: &mesh.Texture{Name: "flame_glow", Image: heat, Clamp: true},
		}}
	})
}

// windowGlass is dark by day. The light behind it at night is uneven, so that no two windows are alike.
func windowGlass() LazyMaterial {
	const pixels, span = 32, 2.3 // a side; m
	return sync.OnceValue(func() mesh.TiledMaterial {
		room := texture.Paint(pixels, pixels, func(u, v float64) texture.RGB {
			return texture.RGB{0.5, 0.33, 0.2}.Mix(texture.Grey(1), texture.Step(0.25, 0.7, texture.Noise(61, u, v, 4, 3)))
		})
		return mesh.TiledMaterial{Span: span, Material: &mesh.Material{
			Name: "window", Colour: [4]float32{0.02, 0.04, 0.06, 1}, Roughness: 0.15,
			NightGlow: [3]float32{1.7, 1, 0.36}, EmissiveMap: &mesh.Texture{Name: "window_glow", Image: room},
		}}
	})
}

// trims returns a material for each trim that a theme sets. [Builder.Restyle] finishes them.
func trims(t *theme.Theme) (all []LazyMaterial) {
	for i := range trimColours {
		if change, set := t.Material(trimName(i)); set {
			unlit := texture.Linear(cmp.Or(change.Glow, t.Built.Accent))
			all = append(all, Plain(mesh.Material{Name: trimName(i), Roughness: 0.3}, unlit))
		}
	}
	return all
}

// Trim returns the material of the strips of a hole, or of the gate for 0, and whether the theme has
// any. The holes take its colours in turn.
func (m *Materials) Trim(hole int) (LazyMaterial, bool) {
	if len(m.trims) == 0 {
		return nil, false
	}
	return m.trims[max(hole-1, 0)%len(m.trims)], true
}

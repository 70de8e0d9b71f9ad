package theme

import (
	"maps"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A Material is what an artist changes in one of the scene's materials. What is zero stays as it was.
type Material struct {
	Colour                                    *Colour // it multiplies Texture, if that is set, and otherwise recolours the material
	Texture, NormalMap, RoughnessMap, GlowMap *mesh.Texture
	Size                                      float64 // m that one repeat of the textures covers
	Roughness, Metallic                       *float64
	Glow                                      Colour
	GlowStrength                              float64 // it multiplies Glow; 0 means 1
}

// Material returns the artist's changes to the material of a name, if there are any.
func (t *Theme) Material(name string) (Material, bool) {
	m, changed := t.materials[name]
	return m, changed
}

// WithMaterial returns a copy of the theme that changes one more material.
func (t *Theme) WithMaterial(name string, m Material) *Theme {
	changed := *t
	changed.materials = map[string]Material{}
	maps.Copy(changed.materials, t.materials)
	changed.materials[name] = m
	return &changed
}

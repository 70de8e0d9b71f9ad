package preset

import (
	"image"
	"slices"

	"golang.org/x/image/draw"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene"
)

// fitMaterials suits the scene's own materials to the engine and the level of detail.
func (j *job) fitMaterials() {
	seen := map[*mesh.Texture]bool{nil: true}
	for n := range mesh.All(j.set.Roots) {
		for _, part := range slices.Concat(n.Mesh.Levels()...) {
			m := part.Material
			if m.Authored != nil {
				continue // a user's model, which keeps its own
			}
			if j.engine.noTransforms && m.NormalRepeat != 0 && m.NormalRepeat != 1 {
				m.NormalMap, m.Occlusion = nil, nil // or one repeat would be stretched over the whole ground
			}
			for _, t := range []*mesh.Texture{m.Texture, m.NormalMap, m.Occlusion, m.RoughnessMap, m.EmissiveMap} {
				if !seen[t] {
					seen[t] = true
					j.fitTexture(t, t == m.NormalMap)
				}
			}
		}
	}
}

func (j *job) fitTexture(t *mesh.Texture, normals bool) {
	const leastHalved = 256 // pixels a side
	if size := t.Image.Rect.Size(); j.detail == scene.Low && min(size.X, size.Y) >= leastHalved {
		half := image.NewNRGBA(image.Rectangle{Max: size.Div(2)})
		draw.ApproxBiLinear.Scale(half, half.Rect, t.Image, t.Image.Rect, draw.Src, nil)
		t.Image = half
	}
	// Normal maps kept whole are a third of a compact file.
	t.Lossy = t.Lossy || normals && j.engine.compact
}

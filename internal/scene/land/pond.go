package land

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
)

const (
	rippleSpan = 3.0  // m that one repeat of the ripples covers
	shoreSlack = 0.25 // m by which the meshed shore may lie outside a pond's own
)

// Water returns a sheet of water for each pond.
func (l *Land) Water() []*mesh.Node {
	if len(l.Course.Ponds) == 0 {
		return nil
	}
	material := &mesh.Material{
		Name: "pond_water", Colour: texture.Linear(l.Theme.Water.Colour).Alpha(l.Theme.Water.Opacity),
		Roughness: 0.1, Blend: true, Flow: [2]float32{0.022, 0.012},
		NormalMap: &mesh.Texture{Name: "pond_ripples", Image: texture.NormalMap(256, 256, func(u, v float64) float64 {
			bend := 0.08 * texture.Noise(31, u, v, 3, 3)
			return 0.008*texture.Noise(32, u+bend, v+bend, 5, 9) + 0.0026*texture.Noise(33, u-bend, v+bend, 17, 21)
		})},
	}
	var nodes []*mesh.Node
	for _, pond := range l.Course.Ponds {
		var b mesh.Builder
		l.flood(b.Pen(material).Span(rippleSpan), pond)
		nodes = append(nodes, kit.NodeOf(pond.ID, &b)...)
	}
	return nodes
}

// flood covers just those parts of the terrain's triangles that lie under a pond, so that the water
// meets the meshed ground exactly.
func (l *Land) flood(pen mesh.Pen, pond site.Pond) {
	m := l.Terrain.Mesh
	near := geom.Bounds(pond.Shore...).Grow(shoreSlack)
	drowned := make([]bool, len(m.Vertices))
	for i, v := range m.Vertices {
		drowned[i] = v.Y < pond.Level && near.Contains(v.Plan()) && pond.Shore.Dist(v.Plan()) < shoreSlack
	}
	for t := range slices.Chunk(m.Indices, 3) {
		if !drowned[t[0]] && !drowned[t[1]] && !drowned[t[2]] {
			continue
		}
		var wet []geom.Vec3
		for k, v := range t {
			a, b := m.Vertices[v], m.Vertices[t[(k+1)%3]]
			if a.Y < pond.Level {
				wet = append(wet, a.Plan().At(pond.Level))
			}
			if (a.Y < pond.Level) != (b.Y < pond.Level) {
				wet = append(wet, a.Lerp(b, (pond.Level-a.Y)/(b.Y-a.Y)).Plan().At(pond.Level))
			}
		}
		pen.Mapped(func(p geom.Vec3) mesh.UV { return mesh.UV{U: p.X, V: p.Z} }, wet...)
	}
}

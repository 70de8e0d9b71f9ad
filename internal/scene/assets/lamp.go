package assets

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/mesh/measure"
	"github.com/puttscape/puttscape/internal/scene/lights"
)

// lamp returns a model's mesh with lights that come on at dusk: its own, or else that of our lamp, in its lantern.
func (f *fitter) lamp(c choice, scale float64, ours *mesh.Mesh) *mesh.Mesh {
	if f.lamps[c.Mesh] != nil {
		return f.lamps[c.Mesh]
	}
	lit := *c.Mesh
	lit.Lights = slices.Clone(lit.Lights)
	if len(lit.Lights) == 0 {
		alone := []*mesh.Node{{Mesh: ours}}
		f.scene.Restyle(alone)
		lights.Kindle(alone)
		lit.Lights = slices.Clone(ours.Lights[:min(len(ours.Lights), 1)])
		lantern := lanternOf(c)
		for i := range lit.Lights {
			const frame = 0.7 // takes the lantern's diagonal to a radius that holds it
			l := &lit.Lights[i]
			l.Position, l.Radius = lantern.Centre(), max(l.Radius, frame*scale*lantern.Size().Len())
		}
	}
	for i := range lit.Lights {
		lit.Lights[i].AfterDark = true
	}
	f.lamps[c.Mesh] = &lit
	return &lit
}

// lanternOf returns the box round what glows in a model, or else round its head.
func lanternOf(c choice) measure.Box {
	const neck = 0.8 // a share of its height
	glowing := slices.DeleteFunc(slices.Clone(c.Mesh.Parts), func(p *mesh.Part) bool {
		return p.Material.Emissive == [3]float32{} || p.Material.EmissiveMap != nil // a map may leave most of it dark
	})
	if len(glowing) > 0 {
		return measure.Bounds(&mesh.Mesh{Parts: glowing})
	}
	var head []geom.Vec3
	for t := range measure.Triangles(c.Mesh.Parts...) {
		for _, p := range t {
			if p.Y >= neck*c.Height {
				head = append(head, p, p.Plan().At(neck*c.Height))
			}
		}
	}
	return measure.BoxOf(slices.Values(head))
}

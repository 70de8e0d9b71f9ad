package assets

import (
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/mesh/measure"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// lamp returns a model's mesh with lights that come on at dusk: its own, made together as strong as that of
// our lamp if they are weaker, or else that of ours, in its lantern.
func lamp(c choice, scale float64, ours *mesh.Mesh) *mesh.Mesh {
	lit, usual := *c.Mesh, ours.Lights[:min(len(ours.Lights), 1)]
	lit.Lights = slices.Clone(lit.Lights)
	if len(lit.Lights) == 0 {
		lit.Lights = slices.Clone(usual)
		lantern := lanternOf(c)
		for i := range lit.Lights {
			const frame = 0.7 // takes the lantern's diagonal to a radius that holds it
			l := &lit.Lights[i]
			l.Position, l.Radius = lantern.Centre(), max(l.Radius, frame*scale*lantern.Size().Len())
		}
	}
	gain := strengthOf(usual) / strengthOf(lit.Lights)
	for i := range lit.Lights {
		l := &lit.Lights[i]
		if l.AfterDark = true; gain > 1 {
			l.Strength, l.Range = gain*l.Strength, usual[0].Range
		}
	}
	return &lit
}

func strengthOf(lights []mesh.Light) (sum float64) {
	for _, l := range lights {
		sum += l.Strength
	}
	return sum
}

// Bollards replaces the small lights that stand by the holes under some node, once they are lit. Those that hang
// on brackets have no ground to stand on, and stay ours.
func (l *Library) Bollards(b *kit.Builder, root *mesh.Node) {
	lit, count := map[*mesh.Mesh]*mesh.Mesh{}, 0
	for n := range mesh.All(root.Children) {
		if n.Mesh == nil || !strings.HasPrefix(n.Mesh.Name, "hole_light_post_") {
			continue
		}
		c, ok := l.pick(count, theme.BollardModel)
		if count++; !ok {
			return
		}
		p := kit.Placed{Node: n, Foot: n.Position.Plan().At(b.Terrain.HeightAt(n.Position.Plan()))}
		scale := c.scale(n.Position.Y+measure.Bounds(n.Mesh).Max.Y-p.Foot.Y, 1)
		if lit[c.Mesh] == nil {
			lit[c.Mesh] = lamp(c, scale, n.Mesh)
		}
		c.stand(&p, scale)
		c.bed(&p, b.Terrain)
		n.Mesh, n.Position = lit[c.Mesh], p.Foot
	}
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

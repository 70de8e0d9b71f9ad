package flora

import (
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const leafRoughness = 0.85

// material returns the material of a name, making it on first use.
func (n *Nursery) material(name string, colour theme.Colour, s detailMap) *mesh.Material {
	if m := n.materials[name]; m != nil {
		return m
	}
	m := &mesh.Material{Name: name, Colour: texture.Linear(colour).Alpha(1), Roughness: leafRoughness}
	n.keep(m)
	// Single leaves and the boughs of conifers are open sheets.
	m.DoubleSided = s == smooth || s == needled
	if s != smooth {
		if _, ok := n.detailMaps[s]; !ok {
			side, surface := s.paint()
			side = n.textureSide(side)
			colours, normals := texture.PaintRelief(side, side, surface)
			n.detailMaps[s] = [2]*mesh.Texture{{Name: string(s), Image: colours, Lossy: true}, {Name: string(s) + "_normal", Image: normals}}
		}
		m.Texture, m.NormalMap = n.detailMaps[s][0], n.relief(n.detailMaps[s][1])
	}
	return m
}

// relief returns a normal map, unless the plants go without.
func (n *Nursery) relief(normals *mesh.Texture) *mesh.Texture {
	if n.Compact {
		return nil
	}
	return normals
}

func (n *Nursery) textureSide(full int) int {
	if n.Draft {
		return full / 4
	}
	return full
}

func (n *Nursery) keep(m *mesh.Material) {
	if n.materials == nil {
		n.materials, n.detailMaps = map[string]*mesh.Material{}, map[detailMap][2]*mesh.Texture{}
	}
	n.materials[m.Name] = m
}

// Foliage returns the materials of a mass of leaves, such as a clipped hedge, and of a single leaf.
func (n *Nursery) Foliage(name string, colour theme.Colour) (mass, leaf *mesh.Material) {
	return n.material(name+"_foliage", colour, leafy), n.material(name+"_leaf", colour, smooth)
}

// mass returns a pen for the body of the foliage.
func (p *plant) mass(s detailMap) mesh.Pen {
	return p.builder.Pen(p.nursery.material(p.species.Name+"_foliage", p.species.Leaf[1], s))
}

// leaves returns a pen for single leaves, which are seen from both sides.
func (p *plant) leaves() mesh.Pen {
	return p.builder.Pen(p.nursery.material(p.species.Name+"_leaf", p.species.Leaf[1], smooth))
}

func (p *plant) bark(s detailMap) mesh.Pen {
	return p.builder.Pen(p.nursery.material(p.species.Name+"_bark", p.species.Bark, s))
}

// blooms returns a pen for the variant's flowers or fruit, if it has any.
func (p *plant) blooms() (mesh.Pen, bool) {
	if !p.flowers() {
		return mesh.Pen{}, false
	}
	colour, name := p.bloom("bloom")
	return p.builder.Pen(p.nursery.material(name, colour, smooth)), true
}

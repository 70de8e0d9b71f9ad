package flora

import (
	"cmp"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	leafRoughness = 0.85
	// spriteCutoff is under a half, so that leaves don't thin out where an engine's mipmaps blur them.
	spriteCutoff = 0.4
	// stemColour is for the wood of a species that names no bark.
	stemColour theme.Colour = 0x6b533c
)

// cached returns the value of a key in a map, making either on first use.
func cached[K comparable, V any](m *map[K]V, key K, build func() V) V {
	value, known := (*m)[key]
	if !known {
		value = build()
		if *m == nil {
			*m = map[K]V{}
		}
		(*m)[key] = value
	}
	return value
}

// material returns the opaque material of a name.
func (n *Nursery) material(name string, colour theme.Colour, s detailMap) *mesh.Material {
	return cached(&n.materials, name, func() *mesh.Material {
		// Only single leaves have no texture, and they are open sheets.
		m := &mesh.Material{Name: name, Colour: texture.Linear(colour).Alpha(1), Roughness: leafRoughness, DoubleSided: s == smooth}
		if s != smooth {
			maps := n.detailMap(s)
			if m.Texture = maps[0]; !n.Compact {
				m.NormalMap = maps[1]
			}
		}
		return m
	})
}

// cutOut returns the material of a name that shows a sprite from both sides.
func (n *Nursery) cutOut(name string, colour texture.RGB, s sprite) *mesh.Material {
	return cached(&n.materials, name, func() *mesh.Material {
		return &mesh.Material{
			Name: name, Colour: colour.Alpha(1), Roughness: leafRoughness, Texture: n.sprite(s), Cutoff: spriteCutoff, DoubleSided: true,
		}
	})
}

func (n *Nursery) textureSide(full int) int {
	const least = 32 // pixels
	if n.Draft {
		return max(full/4, least)
	}
	return full
}

// snowPatches returns the material of snow that lies on leaves.
func (n *Nursery) snowPatches() *mesh.Material {
	return n.cutOut("leaf_snow", kit.SnowColour(), snowPatch)
}

// boughSnow returns the material of snow that lies on wood.
func (n *Nursery) boughSnow() *mesh.Material {
	return cached(&n.materials, "bough_snow", func() *mesh.Material {
		return &mesh.Material{Name: "bough_snow", Colour: kit.SnowColour().Alpha(1), Roughness: leafRoughness}
	})
}

// glowing returns a pen for a material, which it makes shine after dark as brightly as the species does.
func (p *plant) glowing(m *mesh.Material) mesh.Pen {
	if p.species.Glow > 0 {
		m.NightGlow, m.EmissiveMap = texture.RGB(m.Colour[:3]).Scale(p.species.Glow), m.Texture
	}
	return p.builder.Pen(m)
}

// green returns a pen for a material of the plant's leaves, which glow if it shows no blooms.
func (p *plant) green(m *mesh.Material) mesh.Pen {
	if p.flowers() {
		return p.builder.Pen(m)
	}
	return p.glowing(m)
}

// flesh returns a pen for the body of a cactus.
func (p *plant) flesh(s detailMap) mesh.Pen {
	m := p.nursery.material(p.species.Name+"_foliage", p.species.Leaf[1], s)
	if p.species.Layer != theme.Trees {
		m.NormalMap = nil // on so small a plant, it isn't worth a tangent at every vertex
	}
	return p.green(m)
}

// foliage returns a pen for cards of leaves.
func (p *plant) foliage(s sprite) mesh.Pen {
	return p.green(p.nursery.cutOut(p.species.Name+"_foliage", texture.Linear(p.species.Leaf[1]), s))
}

// leaves returns a pen for single leaves and stalks, which are seen from both sides.
func (p *plant) leaves() mesh.Pen {
	return p.green(p.nursery.material(p.species.Name+"_leaf", p.species.Leaf[1], smooth))
}

func (p *plant) barkColour() theme.Colour {
	if p.species.Form.HasBark() {
		return p.species.Bark
	}
	return cmp.Or(p.species.Bark, stemColour)
}

func (p *plant) bark(s detailMap) mesh.Pen {
	m := p.nursery.material(p.species.Name+"_bark", p.barkColour(), s)
	if p.species.Layer != theme.Trees {
		m.NormalMap = nil // it would not show on stems so thin
	}
	return p.builder.Pen(m)
}

// twigs returns a pen for cards of bare twigs. They are darker than old bark, and never as white as a birch's.
func (p *plant) twigs(s sprite) mesh.Pen {
	colour := texture.Linear(p.barkColour()).Mix(texture.Linear(stemColour), 0.8)
	colour = colour.Mix(kit.SnowColour(), 0.22*p.nursery.Snow) // hoar frost
	return p.green(p.nursery.cutOut(p.species.Name+"_twigs", colour, s))
}

// petals returns a pen for the variant's flowers, which it must have.
func (p *plant) petals(s sprite) mesh.Pen {
	colour, name := p.bloom()
	return p.glowing(p.nursery.cutOut(name, texture.Linear(colour), s))
}

// fruit returns a pen for the variant's blooms, which it must have, where they are solid.
func (p *plant) fruit() mesh.Pen {
	colour, name := p.bloom()
	return p.glowing(p.nursery.material(name, colour, smooth))
}

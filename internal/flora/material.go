package flora

import (
	"fmt"
	"math"

	"github.com/puttscape/puttscape/internal/mesh"
	"github.com/puttscape/puttscape/internal/texture"
	"github.com/puttscape/puttscape/internal/theme"
)

// A skin is a grey texture with its normal map, which species share and colour for themselves.
type skin string

const (
	leafy    skin = "leaves"
	needled  skin = "needles"
	furrowed skin = "bark"
	banded   skin = "banded_bark"
	ringed   skin = "ringed_bark"
	ribbed   skin = "ribs"
	smooth   skin = "" // no texture
)

// skinLevel is about the mean of the skins that are grey. Smooth parts are dimmed to match them.
const skinLevel = 0.8

const leafRoughness = 0.85

// paint returns the side of a skin's textures, and its colour and height at each place.
func (s skin) paint() (int, func(u, v float64) (texture.RGB, float64)) {
	switch s {
	case leafy:
		return 256, strokes(texture.Scatter{Seed: 1, Count: 420, Length: 0.13, Width: 0.076, Spread: 1.1}, 0.011)
	case needled:
		return 256, strokes(texture.Scatter{Seed: 2, Count: 900, Length: 0.17, Width: 0.026, Spread: 0.3}, 0.005)
	case banded:
		return 128, func(u, v float64) (texture.RGB, float64) {
			scar := texture.Step(0.66, 0.74, texture.Fractal(3, u, v, 3, 12, 3))
			return texture.Grey(0.95 - 0.88*scar), -0.004 * scar
		}
	case ringed:
		return 128, func(u, v float64) (texture.RGB, float64) {
			_, ring := math.Modf(5*v + 0.3*texture.Noise(4, u, v, 3, 5))
			lip := texture.Step(0, 0.15, ring) * (1 - ring)
			return texture.Grey(0.5 + 0.45*lip + 0.15*texture.Noise(5, u, v, 24, 4)), 0.02 * lip
		}
	case ribbed:
		return 128, func(u, v float64) (texture.RGB, float64) {
			rib := math.Abs(math.Sin(12 * math.Pi * u))
			spine := texture.Step(0.93, 1, rib) * texture.Step(0.2, 0.9, math.Sin(32*math.Pi*v))
			return texture.Grey(0.42+0.43*rib).Mix(texture.Grey(1), spine), 0.022 * rib
		}
	default:
		return 128, func(u, v float64) (texture.RGB, float64) {
			ridge := texture.Step(0.2, 0.7, texture.Fractal(6, u, v, 12, 2, 3))
			return texture.Grey(0.55 + 0.45*ridge), 0.014 * ridge
		}
	}
}

// strokes paints overlapping leaves, each a little domed and tilted, and darker the deeper it lies.
func strokes(s texture.Scatter, relief float64) func(u, v float64) (texture.RGB, float64) {
	at := s.Draw(256)
	return func(u, v float64) (texture.RGB, float64) {
		leaf := at(u, v)
		light := 0.3 + 0.36*leaf.Depth + 0.22*leaf.Value + 0.24*leaf.Along
		height := 0.9*leaf.Along + leaf.Across*(leaf.Value-0.5) - 0.3*math.Abs(leaf.Across)
		return texture.RGB{float32(light), float32(0.1 + 0.9*light), float32(light)}, relief * height
	}
}

// material returns the material of a name, making it on first use.
func (n *Nursery) material(name string, colour theme.Colour, s skin) *mesh.Material {
	if m := n.materials[name]; m != nil {
		return m
	}
	m := &mesh.Material{Name: name, Colour: texture.Linear(colour).Alpha(1), Roughness: leafRoughness}
	n.keep(m)
	// Single leaves and the boughs of conifers are open sheets.
	m.DoubleSided = s == smooth || s == needled
	if s != smooth {
		if _, ok := n.skins[s]; !ok {
			side, surface := s.paint()
			side = n.textureSide(side)
			colours, normals := texture.PaintRelief(side, side, surface)
			n.skins[s] = [2]*mesh.Texture{{Name: string(s), Image: colours, Lossy: true}, {Name: string(s) + "_normal", Image: normals}}
		}
		m.Texture, m.NormalMap = n.skins[s][0], n.skins[s][1]
	}
	return m
}

func (n *Nursery) textureSide(full int) int {
	if n.Draft {
		return full / 4
	}
	return full
}

func (n *Nursery) keep(m *mesh.Material) {
	if n.materials == nil {
		n.materials, n.skins = map[string]*mesh.Material{}, map[skin][2]*mesh.Texture{}
	}
	n.materials[m.Name] = m
}

// Foliage returns the materials of a mass of leaves, such as a clipped hedge, and of a single leaf.
func (n *Nursery) Foliage(name string, colour theme.Colour) (mass, leaf *mesh.Material) {
	return n.material(name+"_foliage", colour, leafy), n.material(name+"_leaf", colour, smooth)
}

// mass returns a pen for the body of the foliage.
func (p *plant) mass(s skin) mesh.Pen {
	return p.builder.Pen(p.nursery.material(p.species.Name+"_foliage", p.species.Leaf[1], s))
}

// leaves returns a pen for single leaves, which are seen from both sides.
func (p *plant) leaves() mesh.Pen {
	return p.builder.Pen(p.nursery.material(p.species.Name+"_leaf", p.species.Leaf[1], smooth))
}

func (p *plant) bark(s skin) mesh.Pen {
	return p.builder.Pen(p.nursery.material(p.species.Name+"_bark", p.species.Bark, s))
}

// blooms returns a pen for the variant's flowers or fruit, if it has any.
func (p *plant) blooms() (mesh.Pen, bool) {
	if len(p.species.Blooms) == 0 {
		return mesh.Pen{}, false
	}
	i := p.variant % len(p.species.Blooms)
	return p.builder.Pen(p.nursery.material(fmt.Sprintf("%s_bloom_%d", p.species.Name, i+1), p.species.Blooms[i], smooth)), true
}

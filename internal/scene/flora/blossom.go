package flora

import (
	"math"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// A bloomPainter gives the colour at a place on a flower, from the colours of its petals and leaves.
type bloomPainter func(u, v float64, bloom, leaf texture.RGB) texture.RGB

// paintedBlooms returns a pen for the variant's flowers with a small texture, if it has any.
func (p *plant) paintedBlooms(paint bloomPainter) (mesh.Pen, bool) {
	if !p.flowers() {
		return mesh.Pen{}, false
	}
	colour, name := p.bloom("bloom")
	if p.nursery.materials[name] == nil {
		bloom, leaf := texture.Linear(colour), texture.Linear(p.species.Leaf[0])
		colours := texture.Paint(64, 64, func(u, v float64) texture.RGB { return paint(u, v, bloom, leaf) })
		p.nursery.keep(&mesh.Material{
			Name: name, Colour: texture.Grey(1).Alpha(1), Roughness: leafRoughness, DoubleSided: true,
			Texture: &mesh.Texture{Name: name, Image: colours},
		})
	}
	return p.builder.Pen(p.nursery.materials[name]), true
}

// petals paints one open flower with a golden eye.
func petals(u, v float64, bloom, leaf texture.RGB) texture.RGB {
	const count = 7
	out := 2 * math.Hypot(u-0.5, v-0.5)
	lobe := math.Sqrt(math.Abs(math.Cos(count * math.Atan2(v-0.5, u-0.5) / 2)))
	c := bloom.Scale(0.66+0.22*lobe+0.14*out).Mix(leaf, texture.Step(0, 0.08, out-0.5-0.55*lobe))
	return c.Mix(golden(), texture.Step(0.3, 0.24, out))
}

// florets paints the small, crowded flowers of a spike.
func florets(u, v float64, bloom, _ texture.RGB) texture.RGB {
	c := texture.Cells(10, u, v, 5, 5, 0.7)
	return texture.Ramp(1.15-1.25*c.Dist+0.2*c.Value-0.3*c.DY, bloom.Mul(bloom).Scale(0.6), bloom, bloom.Mix(texture.Grey(1), 0.1))
}

func golden() texture.RGB { return texture.RGB{0.95, 0.62, 0.06} }

// blossom returns a pen for foliage that is in flower. The flowers are painted among the leaves, so
// that a bush has as many when it is far away and coarse as it has close by.
func (p *plant) blossom() mesh.Pen {
	colour, name := p.bloom("blossom")
	n := p.nursery
	if n.materials[name] == nil {
		side := n.textureSide(leafSide)
		leaf, bloom := texture.Linear(p.species.Leaf[1]), texture.Linear(colour)
		if n.flowering == nil {
			n.flowering = newFlowering(side)
		}
		colours := texture.Paint(side, side, func(u, v float64) texture.RGB {
			at := n.flowering.pixels[int(v*float64(side))*side+int(u*float64(side))]
			return at.leaf.Mul(leaf).Mix(bloom.Scale(at.light), at.petal).Mix(golden(), at.eye)
		})
		n.keep(&mesh.Material{
			Name: name, Colour: texture.Grey(1).Alpha(1), Roughness: leafRoughness,
			Texture: &mesh.Texture{Name: name, Image: colours, Lossy: true}, NormalMap: n.relief(n.flowering.normals),
		})
	}
	return p.builder.Pen(n.materials[name])
}

// flowering is a pattern of flowers among leaves, as yet uncoloured.
type flowering struct {
	pixels  []floweringPixel
	normals *mesh.Texture
}

type floweringPixel struct {
	leaf       texture.RGB
	petal, eye float64 // how much of the pixel each covers
	light      float64 // on the petal
}

func newFlowering(side int) *flowering {
	_, leaves := leafy.paint()
	f := &flowering{pixels: make([]floweringPixel, side*side)}
	normals := texture.NormalMap(side, side, func(u, v float64) float64 {
		leaf, height := leaves(u, v)
		pixel := floweringPixel{leaf: leaf.Scale(0.9)}
		for layer := range uint64(2) {
			height = pixel.bloom(layer, u, v, height)
		}
		f.pixels[int(v*float64(side))*side+int(u*float64(side))] = pixel
		return height
	})
	f.normals = &mesh.Texture{Name: "blossom_normal", Image: normals}
	return f
}

// bloom lays one layer of flowers over a pixel, and returns its new height. Flowers crowd into broad
// clusters: were they spread evenly, from afar they would blend with the leaves into brown.
func (p *floweringPixel) bloom(layer uint64, u, v, height float64) float64 {
	const across, lobes = 11, 5 // flowers across the texture; petals on each
	shift := 0.5 * float64(layer) / across
	c := texture.Cells(7+layer, u+shift, v+shift, across, across, 0.35)
	if texture.Noise(9, u-c.DX/across, v-c.DY/across, 4, 4)+0.16*c.Value < 0.57 {
		return height
	}
	lobe := math.Abs(math.Cos(lobes * (math.Atan2(c.DY, c.DX)/2 + 7*c.Value)))
	out := c.Dist / ((0.42 + 0.08*c.Value) * (0.62 + 0.38*math.Sqrt(lobe)))
	cover, shadow := texture.Step(1.05, 0.93, out), 0.78+0.22*texture.Step(1, 1.3, out)
	p.leaf, p.light = p.leaf.Scale(shadow), p.light*shadow
	if cover > 0 {
		p.light = 0.68 + 0.2*min(out, 1) + 0.12*lobe
		p.petal, p.eye = max(p.petal, cover), texture.Step(0.1, 0.05, c.Dist)
	}
	return height + (0.008+0.003*lobe*out-height)*cover
}

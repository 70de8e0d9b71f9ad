package flora

import (
	"fmt"
	"math"

	"github.com/puttscape/puttscape/internal/mesh"
	"github.com/puttscape/puttscape/internal/texture"
)

// blossom returns a pen for foliage that is in flower. The flowers are painted among the leaves, so
// that a bush has as many when it is far away and coarse as it has close by.
func (p *plant) blossom() mesh.Pen {
	i := p.variant % len(p.species.Blooms)
	name := fmt.Sprintf("%s_blossom_%d", p.species.Name, i+1)
	n := p.nursery
	if n.materials[name] == nil {
		const side = 256
		leaf, bloom := texture.Linear(p.species.Leaf[1]), texture.Linear(p.species.Blooms[i])
		if n.flowering == nil {
			n.flowering = newFlowering(side)
		}
		colours := texture.Paint(side, side, func(u, v float64) texture.RGB {
			at := n.flowering.pixels[int(v*side)*side+int(u*side)]
			return at.leaf.Mul(leaf).Mix(bloom.Scale(at.light), at.petal).Mix(texture.RGB{0.95, 0.7, 0.12}, at.eye)
		})
		n.keep(&mesh.Material{
			Name: name, Colour: texture.Grey(1).Alpha(1), Roughness: leafRoughness,
			Texture: &mesh.Texture{Name: name, Image: colours, Lossy: true}, NormalMap: n.flowering.normals,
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
	const across, petals = 9, 5
	_, leaves := leafy.paint()
	f := &flowering{pixels: make([]floweringPixel, side*side)}
	normals := texture.NormalMap(side, side, func(u, v float64) float64 {
		leaf, height := leaves(u, v)
		pixel := floweringPixel{leaf: leaf.Scale(0.8)}
		// Flowers come in clusters, so each is judged by the noise at its middle.
		c := texture.Cells(7, u, v, across, across, 0.45)
		if texture.Noise(8, u-c.DX/across, v-c.DY/across, 3, 3)+0.3*c.Value > 0.57 {
			lobe := math.Abs(math.Cos(petals * (math.Atan2(c.DY, c.DX)/2 + 7*c.Value)))
			out := c.Dist / ((0.36 + 0.12*c.Value) * (0.6 + 0.4*math.Sqrt(lobe)))
			pixel.petal, pixel.eye = texture.Step(1.04, 0.94, out), texture.Step(0.09, 0.05, c.Dist)
			pixel.light = 0.6 + 0.25*min(out, 1) + 0.15*lobe
			pixel.leaf = pixel.leaf.Scale(0.65 + 0.35*texture.Step(1, 1.3, out))
			height += (0.008 + 0.004*lobe*out - height) * pixel.petal
		}
		f.pixels[int(v*float64(side))*side+int(u*float64(side))] = pixel
		return height
	})
	f.normals = &mesh.Texture{Name: "blossom_normal", Image: normals}
	return f
}

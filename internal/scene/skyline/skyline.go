// Package skyline models what stands on the horizon: ranges of hills in the manner of the course's
// landform, in the colours of its theme. They are ordinary meshes, so every renderer shows the same ones.
package skyline

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
)

// A chain is a ring of hills of one form round the course.
type chain struct {
	form           form
	count          int
	distance       float64 // m from the edge of the ground to the nearest foot
	radius, height float64 // m, of a middling hill
	blue           float64 // how far the air has turned it to the colour of the sky, from 0 to 1
}

// Hills returns the skyline of a course that stands on a plain of a level and a colour, and the
// clearness of the air that shows it best.
func Hills(b *kit.Builder, level float64, plain texture.RGB) (nodes []*mesh.Node, clearness float32) {
	clearness = 0.3
	p := newPalette(b.Theme, plain)
	downs := p.downs(b.Theme.Land.Ridges)
	chains := []chain{{downs, 13, 560, 420, 42, 0.05}, {downs, 15, 1200, 800, 125, 0.3}}
	switch b.Course.Landform {
	case "mountain":
		chains = []chain{{p.downs(1), 13, 520, 380, 85, 0.06}, {p.peak(), 15, 900, 640, 310, 0.12}, {p.peak(), 14, 1800, 950, 520, 0.3}}
	case "canyon":
		chains = []chain{{p.butte(), 12, 600, 130, 125, 0.03}, {p.mesa(), 8, 700, 380, 135, 0.08}, {p.mesa(), 12, 1500, 700, 210, 0.25}}
	case "terraces":
		chains = []chain{{p.stepped(), 12, 520, 330, 105, 0.03}, {p.stepped(), 12, 1100, 560, 220, 0.22}}
	default:
		clearness = 0.1
	}
	return raise(b, level, p, chains), clearness
}

// Islets returns up to three far islands, for a course that stands in a sea of a level.
func Islets(b *kit.Builder, level float64, plain texture.RGB) []*mesh.Node {
	const awash = 2 // m of each that are under water
	p, random := newPalette(b.Theme, plain), rng.New(uint64(b.Course.Seed), "islets")
	return raise(b, level-awash, p, []chain{{p.islet(), random.IntN(2), 450, 70, 30, 0.03}, {p.islet(), 1 + random.IntN(2), 1100, 300, 105, 0.2}})
}

// raise places each chain's hills, as turned and scaled copies of a few models.
func raise(b *kit.Builder, level float64, p *palette, chains []chain) (nodes []*mesh.Node) {
	const variants, largest = 3, 1.3 // models to a chain; times the middling size
	random, edge := rng.New(uint64(b.Course.Seed), "skyline"), b.Bounds.Size().Len()/2
	for _, c := range chains {
		c.form = p.snowed(c.form)
		material := c.material(p.sky)
		models := make([]*mesh.Mesh, min(variants, c.count))
		for i := range models {
			models[i] = c.model(material, random.Uint64(), b.Draft)
		}
		start, highSide := 2*math.Pi*random.Float64(), 2*math.Pi*random.Float64()
		for i := range c.count {
			bearing := start + 2*math.Pi*(float64(i)+0.7*random.Float64())/float64(c.count)
			size := largest - 0.55*random.Float64()
			// A chain is higher on one side, so that the view differs round the compass.
			rise := size * (0.85 + 0.2*math.Cos(bearing-highSide))
			out := edge + c.distance*(1+0.3*random.Float64()) + c.radius*size
			nodes = append(nodes, &mesh.Node{
				Mesh: models[i%len(models)], Position: b.Bounds.Centre().Add(geom.Vec2{X: out}.Rotate(bearing)).At(level),
				Rotation: pose.Yaw(2 * math.Pi * random.Float64()), Scale: geom.Vec3{X: size, Y: rise, Z: size},
			})
		}
	}
	return nodes
}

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
	groves         int     // how many places on each hill are tried for a grove, if the theme has trees
}

// Hills returns the skyline of a course that stands on a plain of a level and a colour, and the
// clearness of the air that shows it best.
func Hills(b *kit.Builder, level float64, plain texture.RGB) (nodes []*mesh.Node, clearness float32) {
	p := newPalette(b.Theme, plain)
	return raise(b, level, p, p.chains(b.Course.Landform, b.Theme.Land.Ridges)), 0.5
}

// chains returns the ranges of a landform, from near to far. They are wooded if the theme has trees, and desert if not.
func (p *palette) chains(landform string, ridges float64) []chain {
	downs, bare := p.downs(ridges), len(p.trees) == 0
	far := chain{p.downs(0), 11, 1900, 1300, 340, 0.45, 0}
	switch {
	case landform == "mountain":
		return []chain{{p.downs(0.6), 11, 520, 380, 90, 0.04, 560}, {p.peak(), 15, 900, 640, 310, 0.12, 260}, {p.peak(), 14, 1800, 950, 520, 0.3, 0}}
	case landform == "canyon" && bare:
		return []chain{{p.butte(), 12, 600, 130, 125, 0.03, 0}, {p.mesa(), 8, 700, 380, 135, 0.08, 0}, {p.mesa(), 12, 1500, 700, 210, 0.25, 0}}
	case landform == "canyon":
		return []chain{{p.bluff(), 10, 540, 290, 105, 0.03, 520}, {p.bluff(), 11, 1100, 540, 200, 0.22, 420}, far}
	case landform == "terraces" && bare:
		return []chain{{p.badland(), 9, 520, 270, 90, 0.03, 0}, {p.badland(), 10, 1100, 560, 210, 0.2, 0}, far}
	case landform == "terraces":
		return []chain{{p.farmed(), 9, 520, 330, 72, 0.02, 700}, {p.farmed(), 10, 1000, 560, 185, 0.2, 520}, far}
	}
	far.height = 230
	return []chain{{downs, 13, 560, 420, 52, 0.03, 320}, {downs, 13, 1100, 750, 130, 0.22, 320}, far}
}

// Islets returns up to three far islands, for a course that stands in a sea of a level.
func Islets(b *kit.Builder, level float64, plain texture.RGB) []*mesh.Node {
	const awash = 2 // m of each that are under water
	p, random := newPalette(b.Theme, plain), rng.New(uint64(b.Course.Seed), "islets")
	return raise(b, level-awash, p, []chain{{p.islet(), random.IntN(2), 450, 70, 30, 0.03, 110}, {p.islet(), 1 + random.IntN(2), 1100, 300, 105, 0.2, 320}})
}

// raise places each chain's hills, as scaled copies of a few models, with their groves towards the course.
func raise(b *kit.Builder, level float64, p *palette, chains []chain) (nodes []*mesh.Node) {
	const variants, largest = 4, 1.3 // models to a chain; times the middling size
	random, edge := rng.New(uint64(b.Course.Seed), "skyline"), b.Bounds.Size().Len()/2
	groves := groveMaterial()
	for _, c := range chains {
		if len(p.trees) == 0 {
			c.groves = 0
		}
		c.form = p.snowed(c.form)
		material := c.material(p)
		models := make([]*mesh.Mesh, min(variants, c.count))
		for i := range models {
			var model mesh.Builder
			seed := random.Uint64()
			h := c.hill(seed, b.Draft)
			h.draw(model.Pen(material))
			if h.groves > 0 {
				h.plant(model.Pen(groves), p, rng.New(seed, "groves"))
			}
			models[i] = model.Mesh("skyline")
		}
		start, highSide := 2*math.Pi*random.Float64(), 2*math.Pi*random.Float64()
		for i := range c.count {
			bearing := start + 2*math.Pi*(float64(i)+0.7*random.Float64())/float64(c.count)
			size := largest - 0.55*random.Float64()
			// A chain is higher on one side, so that the view differs round the compass.
			rise := size * (0.65 + 0.4*random.Float64() + 0.2*math.Cos(bearing-highSide))
			out := edge + c.distance*(1+0.3*random.Float64()) + c.radius*size
			nodes = append(nodes, &mesh.Node{
				Mesh: models[i%len(models)], Position: b.Bounds.Centre().Add(geom.Vec2{X: out}.Rotate(bearing)).At(level),
				Rotation: pose.Yaw(bearing + 0.5*(random.Float64()-0.5)), Scale: geom.Vec3{X: size, Y: rise, Z: size},
			})
		}
	}
	return nodes
}

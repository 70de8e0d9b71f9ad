package skyline

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	groveRows   = 4    // of the texture: two of round crowns, then two of spires
	groveAspect = 4    // how many times as wide as it is high a grove is
	groveSlope  = 1.05 // the steepest on which one stands
)

// A tree is how one of the theme's species looks from afar.
type tree struct {
	leaf  texture.RGB
	spire bool
}

// treesOf returns those of a theme's species that make woods. None grow on sand.
func treesOf(t *theme.Theme) (trees []tree) {
	for _, s := range t.Species {
		if s.Layer != theme.Trees || t.Ground.Cover == theme.Sand || slices.Contains([]theme.Form{theme.Saguaro, theme.Yucca}, s.Form) {
			continue
		}
		leaf := s.In(t.Season).Leaf
		colour := texture.Linear(leaf[0]).Mix(texture.Linear(leaf[1]), 0.3)
		if leaf == [2]theme.Colour{} { // an artist's model needs no colours
			colour = texture.Linear(t.Ground.Lush)
		}
		if s.Dormant(t.Season) {
			colour = texture.Linear(s.Bark).Mix(colour, 0.5).Scale(0.5)
		}
		trees = append(trees, tree{colour.Scale(0.7).Mix(kit.SnowColour(), 0.1*t.Ground.Snow), s.Form == theme.Conifer})
	}
	return trees
}

// groveMaterial returns a grey cut-out of groves, as seen from the side.
func groveMaterial() *mesh.Material {
	const name, side = "skyline_groves", 256
	type key struct{}
	img := texture.CachedOne(key{}, func() *image.NRGBA { return texture.PaintTranslucent(side, side, groves) })
	return &mesh.Material{Name: name, Colour: texture.Grey(1).Alpha(1), Roughness: 1, Cutoff: 0.45, Texture: &mesh.Texture{Name: name, Image: img}}
}

// groves paints each grove as two ranks of trees, which are lower towards its ends and lit from above.
func groves(u, v float64) (texture.RGB, float64) {
	row, down := math.Modf(groveRows * v)
	spires, x, y := row >= groveRows/2, groveAspect*u, 1-down
	count := 7
	if spires {
		count = 11
	}
	rough := texture.Noise(73, u, v, 56, 56) - 0.5
	for i := range 2 * count {
		own := func(k int) float64 { return texture.Hash(74+uint64(row), i, k) }
		place, rank := (float64(i%count)+own(0))/float64(count), float64(i/count)
		top := (0.5 + 0.28*rank + 0.16*own(1)) * (0.55 + 0.45*math.Sin(math.Pi*place))
		across, up := (x-0.35-(groveAspect-0.7)*place)/top, y/top
		out := math.Hypot(across/0.55, (up-0.5)/0.5) + 0.35*rough
		if spires {
			out = up + math.Abs(across)/0.3 + 0.25*rough
		}
		if out < 1 && y > 0.03 {
			const shades = 12 // which keep the file small
			return texture.Grey(math.Round(shades*(0.3+0.7*up*up+0.3*rough)*(0.75+0.25*own(2))) / shades), 1
		}
	}
	return texture.Grey(0.65), 0
}

// plant stands groves on the side of a hill that faces the course, which lies towards -X, and just over its crest.
// Each is one card.
func (h hill) plant(pen mesh.Pen, p *palette, random *rand.Rand) {
	const sunk = 0.22 // of a grove's height
	for range h.groves {
		at := geom.Vec2{X: math.Sqrt(random.Float64())}.Rotate(2 * math.Pi * random.Float64())
		if at.X > 0.25 {
			at.X = -at.X
		}
		foot, normal := h.surface(at.Unit(), at.Len())
		if normal.Plan().Len() > groveSlope*normal.Y || h.wooded(foot) < 0.15+0.7*random.Float64() {
			continue
		}
		kind, tall := p.trees[random.IntN(len(p.trees))], h.treeHeight()*(0.75+0.5*random.Float64())
		row := float64(random.IntN(groveRows / 2))
		if kind.spire {
			row += groveRows / 2
		}
		// It is narrower across a slope, and deeper in it, so that its lower end doesn't hang in the air.
		fall := -normal.Z / normal.Y
		half := geom.Vec3{Y: 0.6 * fall, Z: 1}.Scale(tall * groveAspect / 2 / (1 + math.Abs(fall)))
		foot.Y -= 0.5 * math.Abs(half.Y)
		tinted := pen.Tinted(h.hazed(kind.leaf.Mix(p.forest, 0.35).Scale(0.8+0.5*random.Float64()), p))
		corner := func(u, up float64) uint32 {
			place := foot.Add(half.Scale(2*u - 1)).Add(geom.Vec3{Y: tall * (up - sunk)})
			return tinted.Vertex(place, normal.Add(geom.Vec3{X: -0.3}), mesh.UV{U: u, V: (row + 1 - up) / groveRows})
		}
		pen.Quad(corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1))
	}
}

// treeHeight returns that of a middling grove, in metres. Far ones are larger than life, so that they still show.
func (c chain) treeHeight() float64 { return min(9+c.distance/90, 0.2*c.height+3) }

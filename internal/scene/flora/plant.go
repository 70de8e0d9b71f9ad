package flora

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// goldenAngle is the turn from each leaf or branch to the next, so that none lies over another.
const goldenAngle = 2.399963229728653 // radians

// A plant builds one model of a species.
type plant struct {
	species        theme.Species
	variant        int
	detail         Detail
	height, radius float64
	clear          float64     // the height below which there is only stem
	dormant        bool        // it is bare, or has died back
	shaded         texture.RGB // the tint of leaves in deep shade
	// body, if set, is the extent of its crown without the corners of the cards. It is what is fitted to the
	// species, so that every level of detail has the same size.
	body    extent
	random  *rand.Rand
	nursery *Nursery
	builder mesh.Builder
}

// count picks a number by the level of detail.
func (p *plant) count(coarse, medium, fine int) int { return [...]int{coarse, medium, fine}[p.detail] }

// measure picks a size by the level of detail. A coarse model has fewer parts, so most are larger.
func (p *plant) measure(coarse, medium, fine float64) float64 {
	return [...]float64{coarse, medium, fine}[p.detail]
}

// flowers reports whether the species has flowers or fruit.
func (p *plant) flowers() bool { return len(p.species.Blooms) > 0 }

// bloom returns the colour of the variant's flowers, which it must have, and a name for a material of
// that colour.
func (p *plant) bloom() (colour theme.Colour, name string) {
	i := p.variant % len(p.species.Blooms)
	return p.species.Blooms[i], fmt.Sprintf("%s_bloom_%d", p.species.Name, i+1)
}

// between returns a random number in a range.
func (p *plant) between(least, most float64) float64 { return least + (most-least)*p.random.Float64() }

// randomDirection returns a random unit vector.
func (p *plant) randomDirection() geom.Vec3 {
	return heading(p.between(0, 2*math.Pi), math.Asin(p.between(-1, 1)))
}

// around returns the bearing of the i-th of a spiral of leaves or branches.
func (p *plant) around(i int) float64 { return float64(i)*goldenAngle + p.between(-0.3, 0.3) }

// root returns the bottom of the stem, deep enough to stay buried on a bank.
func (p *plant) root() geom.Vec3 { return geom.Vec3{Y: -min(0.12*p.height, 0.35)} }

// shade returns the tint that takes the sunlit colour of the leaves towards their colour in shade,
// from 0 for deep inside the plant to 1 for full light.
func (p *plant) shade(light float64) texture.RGB {
	return p.shaded.Mix(texture.Grey(1), light)
}

// petalShade is shade for flowers, which deepen in colour where leaves would only darken.
func (p *plant) petalShade(light float64) texture.RGB {
	colour, _ := p.bloom()
	c := texture.Linear(colour)
	deep := c.Scale(0.85/float64(max(c[0], c[1], c[2], 0.01))).Mix(texture.Grey(0.8), 0.35)
	return deep.Mix(texture.Grey(1), light)
}

// floor returns the level that no leaf may go under.
func (p *plant) floor() float64 {
	if p.clear > 0 {
		return p.clear
	}
	return p.root().Y
}

// heading returns the unit vector at a bearing and an angle above the level.
func heading(bearing, pitch float64) geom.Vec3 {
	sin, cos := math.Sincos(pitch)
	return geom.Vec2{X: cos}.Rotate(bearing).At(sin)
}

// rise returns the vector that goes up by y.
func rise(y float64) geom.Vec3 { return geom.Vec3{Y: y} }

// fraction returns how far the i-th of n things is from the first, at 0, to the last, at 1.
func fraction(i, n int) float64 { return float64(i) / float64(max(n-1, 1)) }

// arch returns a path of equal steps that sets out at a pitch and bends down by an angle in all.
func arch(from geom.Vec3, bearing, pitch, bend, length float64, steps int) []geom.Vec3 {
	path := []geom.Vec3{from}
	for i := range steps {
		t := (float64(i) + 0.5) / float64(steps)
		path = append(path, path[i].Add(heading(bearing, pitch-bend*t*(0.4+0.6*t)).Scale(length/float64(steps))))
	}
	return path
}

// curve returns a path along the quadratic Bézier curve of three points.
func curve(from, via, to geom.Vec3, steps int) []geom.Vec3 {
	path := make([]geom.Vec3, steps+1)
	for i := range path {
		t := fraction(i, len(path))
		path[i] = from.Lerp(via, t).Lerp(via.Lerp(to, t), t)
	}
	return path
}

// tangent returns the direction of a path at one of its points.
func tangent(path []geom.Vec3, i int) geom.Vec3 {
	return path[i].Sub(path[max(i-1, 0)]).Unit().Add(path[min(i+1, len(path)-1)].Sub(path[i]).Unit()).Unit()
}

// basis returns two unit vectors that make a right-handed orthonormal basis with a unit axis.
func basis(axis geom.Vec3) (geom.Vec3, geom.Vec3) {
	side := axis.Cross(geom.Vec3{Z: 1})
	if side.Len() < 0.3 {
		side = axis.Cross(geom.Vec3{X: 1})
	}
	side = side.Unit()
	return side, axis.Cross(side)
}

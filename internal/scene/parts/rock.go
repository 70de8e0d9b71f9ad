package parts

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/flora"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/rock"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// abyss is farther down than any landmark's ground.
const abyss = 100.0 // m

// A Rock is the natural rock of a landmark, in the theme's stone. Masses and stones are added to it, and
// then it is drawn once.
type Rock struct {
	*rock.Outcrop
	name    string
	theme   *theme.Theme
	random  *rand.Rand
	nursery *flora.Nursery
	detail  flora.Detail
}

// NewRock returns rock that keeps to a landmark's footprint and height, and out of its passage if it is
// played through. ground gives the height of the land over the landmark's floor.
func NewRock(b *kit.Builder, l site.Landmark, random *rand.Rand, ground func(geom.Vec2) float64) *Rock {
	bounds := shape.Cuboid(shape.At(-l.Size[0]/2, -abyss, -l.Size[1]/2), shape.At(l.Size[0]/2, l.Height, l.Size[1]/2))
	r := &Rock{
		Outcrop: rock.NewOutcrop(b, l.ID+"_rock", random, bounds, ground), name: l.ID, theme: b.Theme, random: random,
		nursery: flora.NewNursery(b), detail: flora.Medium,
	}
	r.nursery.Compact = true
	if b.Draft || b.Compact || b.Detail == kit.Low {
		r.detail = flora.Coarse
	}
	if l.Through {
		r.Tunnel(0, landmark.PassageWidth, landmark.PassageHeight, -l.Size[1], l.Size[1])
	}
	return r
}

// Tunnel keeps the rock that is added from now on out of a way along Z, from the ground up to a height.
func (r *Rock) Tunnel(x, width, height, back, front float64) {
	r.KeepClear(shape.Cuboid(shape.At(x-width/2, -abyss, back), shape.At(x+width/2, height, front)))
}

// RockSection is shorthand for a section of a mass, at a height and between two values of X and two of Z.
func RockSection(y, x0, x1, z0, z1 float64) rock.Section {
	return rock.Section{Centre: shape.At((x0+x1)/2, y, (z0+z1)/2), Reach: geom.Vec2{X: math.Abs(x1-x0) / 2, Z: math.Abs(z1-z0) / 2}}
}

// Plant roots one of the theme's small plants on the rock or the ground under a point, unless that is too
// steep. It takes the first of some forms that the theme has, and is no more than some radius wide or tall.
// It reports whether there is a plant.
func (r *Rock) Plant(m *kit.Model, over geom.Vec3, radius float64, forms ...theme.Form) bool {
	const crown, steepest = 0.35, 1.0 // the share of its radius that it roots in, and the gradient there
	foot, _ := r.Under(over)
	lowest := foot.Y
	for _, p := range shape.Regular(over.Plan(), crown*radius, 6, 0) {
		beside, _ := r.Under(p.At(over.Y))
		lowest = min(lowest, beside.Y)
	}
	if foot.Y > over.Y-crown*radius || foot.Y-lowest > steepest*crown*radius {
		return false
	}
	foot.Y = lowest
	for _, form := range forms {
		if i := slices.IndexFunc(r.theme.Species, func(s theme.Species) bool { return s.Form == form }); i >= 0 {
			species := r.theme.Species[i]
			species.Name, species.Blooms = r.name+"_"+species.Name, nil
			model := r.nursery.Plant(species, 0, r.detail)
			m.Add(model.Mesh, foot, 2*math.Pi*r.random.Float64(), radius/max(model.Radius, model.Height))
			return true
		}
	}
	return false
}

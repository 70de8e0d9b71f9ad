package flora

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	woodsReach   = 520.0 // m past the terrain, by which the haze has all but taken them
	distantPast  = 40.0  // m past the terrain, from where trees have fewer cards
	mostGroves   = 220
	groveSpacing = 1.5 // crown radii, between neighbours
	// woodsClearance is how far the flight, which was planned without them, stays from any crown.
	woodsClearance = 8.0 // m
)

// Woods carries the trees that stand round the site on across the plain, in groves that thin out with
// distance, so that no picture shows where the terrain ends. None stand in the sea.
func Woods(b *kit.Builder, level float64) (trees []kit.Placed) {
	if sea := b.Course.Sea; sea != nil && level <= sea.Level {
		return nil
	}
	pl := &planter{b}
	var kin []site.Plant
	for _, p := range pl.Course.Plants {
		if p.Layer == theme.Trees && p.Height > 0 && p.Radius > 0 && !pl.Course.Site.Boundary.Contains(p.Position.Plan()) {
			kin = append(kin, p)
		}
	}
	near, distant := SharedNursery(b, "woods"), SharedNursery(b, "distant woods")
	distant.distant = true
	ground := pl.Course.Ground.Bounds()
	inFlight := pl.flightOverPlain()
	for grove := range min(len(kin)*3/2, mostGroves) {
		random := rng.New(uint64(pl.Course.Seed), "woods", grove)
		far := portable.Pow(random.Float64(), 1.9)
		nursery := near
		if far*woodsReach > distantPast {
			nursery = distant
		}
		ring := ground.Grow(far * woodsReach).Polygon().Edge(random.IntN(4))
		centre := ring.A.Lerp(ring.B, random.Float64())
		parents, stretch, heading := nearest(kin, firstDrawn(kin, random.Uint64())), 1+random.Float64(), 2*math.Pi*random.Float64()
		for i := range 2 + random.IntN(12+int(24*far)) {
			p := parents[random.IntN(len(parents))]
			const golden = 2.399963 // radians; a sunflower's spiral keeps the trees apart
			offset := geom.Vec2{X: groveSpacing * max(p.Radius, 1.8) * math.Sqrt(float64(i))}.Rotate(golden*float64(i) + 0.5*random.Float64())
			at := centre.Add(geom.Vec2{X: offset.X * stretch, Z: offset.Z}.Rotate(heading))
			size := 0.8 + 0.35*random.Float64()
			species, _ := pl.Theme.Plant(p.Species) // Plants has refused any that is unknown
			inTheWay := slices.ContainsFunc(inFlight, func(eye geom.Vec3) bool {
				return eye.Y < level+size*p.Height+woodsClearance && eye.Plan().Dist(at) < size*p.Radius+woodsClearance
			})
			if !inTheWay && !ground.Contains(at) {
				tree := kit.Placed{
					Kind: p.Species, Species: species, Variant: p.Variant, Foot: at.At(level), Heading: float64(i), Height: size * p.Height, Radius: size * p.Radius,
				}
				model := nursery.Plant(species, p.Variant, Coarse)
				tree.Mesh, tree.Scale = model.Mesh, model.ScaleTo(tree.Height, tree.Radius)
				tree.Node = &mesh.Node{Mesh: tree.Mesh, Position: tree.Foot, Rotation: pose.Yaw(tree.Heading), Scale: tree.Scale}
				trees = append(trees, tree)
			}
		}
	}
	return trees
}

// firstDrawn returns the place of the plant that draws the lowest lot. Each one's lot goes by its own place, so to
// add or remove another plant seldom changes the choice.
func firstDrawn(plants []site.Plant, seed uint64) (at geom.Vec2) {
	const perMetre = 100
	lowest := math.Inf(1)
	for i := range plants {
		p := plants[i].Position.Plan()
		if lot := rng.At(seed, int(perMetre*p.X), int(perMetre*p.Z)); lot < lowest {
			at, lowest = p, lot
		}
	}
	return at
}

// nearest returns the few plants that are nearest to a point, so that a grove keeps to a few species.
func nearest(plants []site.Plant, to geom.Vec2) (few [4]*site.Plant) {
	away := [len(few)]float64{math.Inf(1), math.Inf(1), math.Inf(1), math.Inf(1)}
	for i := range plants {
		p, off := &plants[i], plants[i].Position.Plan().Sub(to)
		d := off.Dot(off)
		for k := range few {
			if d < away[k] {
				few[k], away[k], p, d = p, d, few[k], away[k]
			}
		}
	}
	for k := range few {
		few[k] = cmp.Or(few[k], few[0])
	}
	return few
}

// flightOverPlain returns the flight's control points that lie near the terrain's edge or past it.
func (pl *planter) flightOverPlain() []geom.Vec3 {
	if pl.Course.Flight == nil {
		return nil
	}
	inner := pl.Course.Ground.Bounds().Grow(-2 * woodsClearance)
	return slices.DeleteFunc(slices.Clone(pl.Course.Flight.Positions), func(p geom.Vec3) bool { return inner.Contains(p.Plan()) })
}

package flora

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	lilyLift   = 0.012 // m over the water
	mostLilies = 160   // on one pond
)

// lilies returns rafts of floating leaves, a few of them in flower.
func (pl *planter) lilies() []*mesh.Node {
	const perRaft, raftRadius = 9, 0.55 // m
	if pl.Theme.Water.Frozen {
		return nil
	}
	// Lilies flower from spring to summer.
	inFlower := pl.Theme.Season != theme.Autumn && pl.Theme.Season != theme.Winter
	var b mesh.Builder
	leaf := b.Pen(&mesh.Material{Name: "lily_pad", Colour: [4]float32{0.16, 0.38, 0.07, 1}, Roughness: 0.55})
	petal := b.Pen(&mesh.Material{Name: "lily_flower", Colour: [4]float32{0.95, 0.66, 0.74, 1}, Roughness: 0.8, DoubleSided: true})
	for _, pond := range pl.Course.Ponds {
		random := rng.New(uint64(pl.Course.Seed), "lilies "+pond.ID)
		var pads []geom.Vec3 // Y holds the radius
		for range min(int(pl.Theme.Water.Lilies*math.Abs(pond.Shore.Area())), mostLilies) / perRaft {
			side := pond.Shore.Edge(random.IntN(len(pond.Shore)))
			raft := side.A.Add(side.B.Sub(side.A).Unit().Left().Scale(0.8 + 0.6*random.Float64()))
			for range 2 * perRaft {
				at := raft.Add(geom.Vec2{X: raftRadius * math.Sqrt(random.Float64())}.Rotate(2 * math.Pi * random.Float64()))
				radius := 0.08 + 0.09*random.Float64()
				crowded := slices.ContainsFunc(pads, func(p geom.Vec3) bool { return p.Plan().Dist(at) < p.Y+radius })
				if crowded || !pl.Course.Ground.Bounds().Contains(at) || pond.Shore.Dist(at) > -0.3 || pl.Terrain.HeightAt(at) > pond.Level-0.05 || pl.Terrain.FromPlay.At(at) < 0.5 {
					continue
				}
				pads = append(pads, at.At(radius))
				foot, heading := at.At(pond.Level+lilyLift), 2*math.Pi*random.Float64()
				lilyPad(leaf.Placed(foot, heading).Shaded(0.65+0.35*random.Float64()), radius)
				if random.IntN(6) == 0 && inFlower {
					lilyFlower(petal.Placed(foot, heading))
				}
			}
		}
	}
	return kit.NodeOf("lilies", &b)
}

func lilyPad(pen mesh.Pen, radius float64) {
	const sides, notch = 11, 0.45 // radians
	rim := func(i int) geom.Vec3 {
		return geom.Vec2{X: radius}.Rotate((2*math.Pi - notch) * float64(i) / sides).At(0)
	}
	for i := range sides {
		pen.Polygon(geom.Vec3{}, rim(i), rim(i+1))
	}
}

func lilyFlower(pen mesh.Pen) {
	const petals, length = 11, 0.085 // m
	for i := range petals {
		sin, cos := math.Sincos(0.45 + 0.6*float64(i%2))
		out := geom.Vec2{X: length}.Rotate(2 * math.Pi * float64(i) / petals)
		tip, side := out.Scale(cos).At(length*sin), out.Left().Scale(0.24).At(0)
		pen.Polygon(geom.Vec3{}, tip.Scale(0.6).Sub(side), tip, tip.Scale(0.6).Add(side))
	}
}

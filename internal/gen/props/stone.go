package props

import (
	"math/rand/v2"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A streambed is a stream that is being strewn with stones.
type streambed struct {
	*furnisher
	site.Stream
	kind   theme.Rocks
	random *rand.Rand
	bare   *zones // where the designer removed a rock
}

// stones lays rocks round each spring, at the lips and feet of the falls, and along the beds.
func (f *furnisher) stones(streams []site.Stream, kind theme.Rocks) {
	const mostPoints = 250.0 // of stream; along more than this the loose stones thin out
	if kind.Variants == 0 {
		return
	}
	points := 0.0
	for _, s := range streams {
		points += float64(len(s.Points))
	}
	for i, s := range streams {
		bed := streambed{f, s, kind, rng.New(f.seed, "stones", i), f.removed(prop.Rock, 0)}
		bed.spring()
		for k := range len(s.Points) - 1 {
			if s.Reach(k) == site.Fall {
				bed.fall(k)
			}
		}
		for k := range len(s.Points) - 1 {
			bed.loose(k, min(mostPoints/points, 1))
		}
	}
}

// spring heaps boulders behind the source, unless the stream flows out of other water.
func (b streambed) spring() {
	source := b.Points[0]
	back := source.Sub(b.Points[1]).Plan().Unit()
	if _, wet := b.features.WaterAt(source.Plan().Add(back.Scale(0.1))); wet {
		return
	}
	half := b.Widths[0] / 2
	for i, turn := range []float64{0, 0.95, -0.95, 1.7, -1.7} {
		radius := (0.25 + 0.4*min(half, 1)) * (1 - 0.11*float64(i)) * b.between(0.9, 1.15)
		b.lay(source.Plan().Add(back.Rotate(turn).Scale(0.6*radius+half*min(turn*turn, 1))), radius, source.Y+radius)
	}
}

// fall frames the fall after point i with a boulder on each side of its lip, and fallen stone at its foot.
func (b streambed) fall(i int) {
	const tall = 0.7 // m
	lip, foot := b.Points[i], b.Points[i+1]
	drop, ahead := lip.Y-foot.Y, foot.Sub(lip).Plan().Unit()
	for _, side := range []float64{1, -1} {
		out, radius := ahead.Left().Scale(side), (0.17+0.16*min(drop, 1.5))*b.between(0.8, 1.25)
		b.lay(lip.Plan().Add(out.Scale(b.Widths[i]/2+0.3*radius)).Sub(ahead.Scale(0.3+0.5*radius)), radius, lip.Y+0.6*radius)
		if radius *= b.between(0.8, 1.2); drop > tall || b.random.Float64() < 0.5 {
			b.lay(foot.Plan().Add(out.Scale(b.Widths[i]/2+0.2*radius)).Add(ahead.Scale(0.3+radius)), radius, foot.Y+radius)
		}
	}
}

// loose may lay a stone beside point i: at the edge of a pool, or anywhere across a run.
func (b streambed) loose(i int, share float64) {
	chance, across := 0.2, b.between(0.85, 1.15)
	if b.Reach(i) != site.Pool {
		chance, across = 0.4, b.between(0.1, 1.15)
	}
	if b.random.Float64() > chance*share {
		return
	}
	left, right := b.Banks(i)
	bank := []geom.Vec3{left, right}[b.random.IntN(2)]
	radius := b.between(0.15, 0.22) + 0.18*b.random.Float64()*b.random.Float64()*min(b.Widths[i], 2)
	b.lay(b.Points[i].Lerp(bank, across).Plan(), radius, bank.Y+radius/2)
}

func (b streambed) between(least, most float64) float64 {
	return least + (most-least)*b.random.Float64()
}

// lay puts down a stone if there is room, tall enough to reach a level as far as its shape allows.
func (b streambed) lay(p geom.Vec2, radius, top float64) {
	const nestling, tallest, brink = 0.6, 1.7, 2.2 // shares of its radius
	if !b.clearOf(p, radius+rockClearance, site.Taken&^site.Water) || !b.placed.clear(p, nestling*radius) || !b.sights.clear(p, 0) ||
		b.unevenness(p, radius/2) > brink*radius/2 || b.inSea(p) || !b.may(p, radius) || !b.bare.clear(p, radius) {
		return
	}
	height := min(max(radius*b.kind.Height.At(b.random.Float64()), top-b.Ground(p)), tallest*radius)
	b.put(site.Prop{Kind: prop.Rock, Variant: b.random.IntN(b.kind.Variants), Radius: radius, Height: height}, p, anyWay(b.random))
}

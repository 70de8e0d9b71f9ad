package planting

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// settle turns a layer's surviving cells into plants, oldest first. Leaving out each that has no room
// is Poisson-disc thinning, with a disc that grows with the plant.
func (g *garden) settle(ctx context.Context, l layer, seedlings []seedling, density float64, seed uint64) error {
	type entry struct {
		seedling
		order float64
	}
	queue := make([]entry, len(seedlings))
	for i, s := range seedlings {
		queue[i] = entry{s, -float64(s.age) - s.chance(chanceOrder)}
	}
	slices.SortFunc(queue, func(a, b entry) int { return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.seed, b.seed)) })

	before, stands := len(g.crowd.plants), stands{g.theme.Layer(l.name), l.patch, rng.Derive(seed, "stands")}
	const spacingPerDrought = 2.5
	packing := l.packing * (1 - spacingPerDrought*min(g.theme.Plants.Of(l.name).Lushness, 0)) / portable.Pow(max(density, 1), 0.25)
	for _, e := range queue {
		if err := ctx.Err(); err != nil {
			return err
		}
		// Most cells lie well inside a plant that came before, which is the cheapest thing to find out.
		if !g.crowd.admits(&sapling{Plant: site.Plant{Layer: l.name, Position: e.at.At(g.Ground.At(e.at))}}, packing) {
			continue
		}
		stand := stands.at(e.seedling, l.name == theme.Trees)
		for _, species := range stands.choices(stand, g.traits(e.at)) {
			if s, ok := g.fit(l, species, e.seedling, stand); ok {
				if g.stamped.dist(e.at) > s.Radius && g.crowd.admits(&s, packing) {
					s.rank = g.rank(e.at, stand)
					g.crowd.add(s)
				}
				break
			}
		}
	}
	g.keep(before, g.allowance(l, density, len(g.crowd.plants)-before))
	return nil
}

// rank puts whole stands in order, so that thinning leaves groves and drifts rather than a sprinkle.
func (g *garden) rank(p geom.Vec2, stand uint64) float64 {
	const asBadAsTheWorstLuck = 12    // m from the holes
	const distant, woodSize = 30, 110 // m
	away := footprint.Beyond(g.play, p) + g.greens.dist(p)
	// In the distance nearness no longer counts, and what is kept gathers into woods.
	woods := 3 * ramp(away, distant/2, distant) * (1 + g.beds.Eval2(p.X/woodSize, p.Z/woodSize))
	return rng.At(stand, -1, 0) + min(away, distant)/asBadAsTheWorstLuck + woods
}

// allowance returns how many to keep of the plants that a layer has grown.
func (g *garden) allowance(l layer, density float64, grown int) int {
	const usualHoles, usualGround = 18, 12000 // m²
	scale := max(float64(g.Holes)/usualHoles, 1)
	if size := g.Ground.Bounds().Size(); l.name == theme.Trees {
		scale = max(scale, size.X*size.Z/usualGround)
	}
	most := min(l.quota*scale*max(density, 1), float64(grown))
	if l.nodes > 0 {
		most = min(most, l.nodes*float64(maxNodes-g.nodes()))
	}
	return int(math.Ceil(most * min(density, 1)))
}

// nodes counts the trees and shrubs of the result.
func (g *garden) nodes() (n int) {
	for _, p := range g.result.Plants {
		if p.Layer == theme.Trees || p.Layer == theme.Shrubs {
			n++
		}
	}
	return n
}

// keep adds to the result the best n of the crowd's plants from one on, and takes the rest out.
func (g *garden) keep(from, n int) {
	plants := g.crowd.plants
	if from+n < len(plants) {
		slices.SortStableFunc(plants[from:], func(a, b sapling) int { return cmp.Compare(a.rank, b.rank) })
		plants = plants[:from+n]
		g.crowd = newCrowd(g.Ground.Bounds())
		for _, s := range plants {
			g.crowd.add(s)
		}
	}
	for _, s := range plants[from:] {
		g.result.Plants = append(g.result.Plants, s.Plant)
	}
}

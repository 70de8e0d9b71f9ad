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

// settle adds to the crowd the plants of a layer's surviving cells, oldest first. Leaving out each that has no room
// is Poisson-disc thinning, with a disc that grows with the plant.
func (g *garden) settle(ctx context.Context, l layer, seedlings []seedling, stands stands) error {
	type entry struct {
		seedling
		order float64
	}
	queue := make([]entry, len(seedlings))
	for i, s := range seedlings {
		queue[i] = entry{s, -float64(s.age) - s.chance(chanceOrder)}
	}
	slices.SortFunc(queue, func(a, b entry) int { return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.seed, b.seed)) })

	for _, e := range queue {
		if err := ctx.Err(); err != nil {
			return err
		}
		// Most cells lie well inside a plant that came before, which is the cheapest thing to find out.
		if !g.crowd.admits(&sapling{Plant: site.Plant{Layer: l.name, Position: e.at.At(g.Ground.At(e.at))}}, stands.packing) {
			continue
		}
		stand := stands.at(e.seedling, l.name == theme.Trees)
		for _, species := range stands.choices(stand, g.traits(e.at)) {
			if s, ok := g.fit(l, species, e.seedling, stand); ok {
				if g.stamped.dist(e.at) > s.Radius && g.welcomes(&s, stands.packing) && (stands.allows == nil || stands.allows(&s)) {
					s.rank = g.rank(e.at, g.greens.dist(e.at), stand)
					g.crowd.add(s)
				}
				break
			}
		}
	}
	return nil
}

// welcomes reports whether a new plant keeps its distance from the others, and from the spots of those that were removed.
func (g *garden) welcomes(s *sapling, packing float64) bool {
	return g.crowd.admits(s, packing) && (g.later == nil || g.later.admits(s, packing)) && !g.isSpared(s)
}

// usualStands returns those of a layer at some density.
func (g *garden) usualStands(l layer, density float64, seed uint64) stands {
	const spacingPerDrought = 2.5
	packing := l.packing * (1 - spacingPerDrought*min(g.theme.Plants.Of(l.name).Lushness, 0)) / portable.Pow(max(density, 1), 0.25)
	return stands{species: g.theme.Layer(l.name), size: l.patch, seed: rng.Derive(seed, "stands"), packing: packing}
}

// rank puts whole stands in order, so that thinning leaves groves and drifts rather than a sprinkle. The point lies
// at some distance from the nearest green.
func (g *garden) rank(p geom.Vec2, green float64, stand uint64) float64 {
	const asBadAsTheWorstLuck = 12    // m from the holes
	const distant, woodSize = 30, 110 // m
	away := footprint.Beyond(g.play, p) + green
	// In the distance nearness no longer counts, and what is kept gathers into woods.
	woods := 3 * ramp(away, distant/2, distant) * (1 + g.beds.Eval2(p.X/woodSize, p.Z/woodSize))
	return rng.At(stand, -1, 0) + min(away, distant)/asBadAsTheWorstLuck + woods
}

// quota returns the most plants that a layer has on the whole site.
func (g *garden) quota(l layer, density float64) float64 {
	const usualHoles, usualGround = 18, 12000 // m²
	scale := max(float64(g.Holes)/usualHoles, 1)
	if size := g.Ground.Bounds().Size(); l.name == theme.Trees {
		scale = max(scale, size.X*size.Z/usualGround)
	}
	return l.quota * scale * max(density, 1)
}

// allowance returns how many to keep of the plants that a layer has grown.
func (g *garden) allowance(l layer, density float64, grown int) int {
	most := min(g.quota(l, density), float64(grown))
	if l.nodes > 0 {
		most = min(most, l.nodes*float64(max(maxNodes-g.nodes(), 0)))
	}
	return int(math.Ceil(most * min(density, 1)))
}

// nodes counts the trees and shrubs of the result, and those that are sure to join it.
func (g *garden) nodes() (n int) {
	for _, p := range g.result.Plants {
		if p.Layer == theme.Trees || p.Layer == theme.Shrubs {
			n++
		}
	}
	return n + g.awaited
}

// keep adds to the result the best n of the crowd's plants from one on, and takes the rest out. It returns
// the rank of the best of those, which is infinite if all are kept.
func (g *garden) keep(from, n int) (cutoff float64) {
	plants, cutoff := g.crowd.plants, math.Inf(1)
	if from+n < len(plants) {
		slices.SortStableFunc(plants[from:], func(a, b sapling) int { return cmp.Compare(a.rank, b.rank) })
		plants, cutoff = plants[:from+n], plants[from+n].rank
		g.crowd = newCrowd(g.Ground.Bounds())
		for _, s := range plants {
			g.crowd.add(s)
		}
	}
	for _, s := range plants[from:] {
		g.result.Plants = append(g.result.Plants, s.Plant)
	}
	return cutoff
}

// keepBelow keeps those of the crowd's plants from one on whose ranks are under a cutoff, up to some number and as far as
// a course may have so many. It returns how many those are.
func (g *garden) keepBelow(l layer, from int, cutoff float64, most int) (n int) {
	for _, s := range g.crowd.plants[from:] {
		if s.rank < cutoff {
			n++
		}
	}
	if n = min(n, most, int(site.MaxDensity*l.quota)); l.nodes > 0 {
		n = min(n, max(maxNodes-g.nodes(), 0))
	}
	g.keep(from, n)
	return n
}

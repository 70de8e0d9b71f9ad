package planting

import (
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// noBed stands for the ground that is in none of the designer's beds.
const noBed = -1

// sowingMargin is how many cells round the ground that is to be planted are sown too, since a rule thins out along
// the edge of its habitat.
const sowingMargin = 5

// bedAt returns the index of the bed that decides what a layer has at a point.
func (s *Site) bedAt(layer string, p geom.Vec2) int {
	for i, b := range slices.Backward(s.Beds) {
		if b.Has(layer) && b.Outline.Contains(p) {
			return i
		}
	}
	return noBed
}

// inBed leaves out the seedlings that are not one bed's.
func (g *garden) inBed(l layer, bed int, seedlings []seedling) []seedling {
	return slices.DeleteFunc(seedlings, func(s seedling) bool { return g.bedAt(l.name, s.at) != bed })
}

// sparedSpots returns the ground that each layer leaves bare where the designer removed a plant. Nothing as tall
// comes back under its crown, and nothing at all at its foot.
func sparedSpots(removed []site.Removal, area geom.Rect) map[string]*index {
	const foot = 0.5 // m
	spared := map[string]*index{}
	for _, layer := range theme.Layers() {
		var spots []Obstacle
		for _, r := range removed {
			if !slices.Contains(theme.Layers(), r.Kind) {
				continue
			}
			spot := Obstacle{Outline: geom.Polygon{r.At}, Margin: min(r.Radius, foot)}
			if layer == r.Kind || layer == theme.Trees && r.Kind == theme.Shrubs {
				spot.Margin = max(r.Radius, layerNamed(r.Kind).cell*2)
			}
			spots = append(spots, spot)
		}
		if spots != nil {
			spared[layer] = newIndex(area, foot, spots, 0)
		}
	}
	return spared
}

func (g *garden) isSpared(s *sapling) bool {
	spots := g.spared[s.Layer]
	return spots != nil && spots.dist(s.Position.Plan()) < 0
}

// growBeds plants a layer in the designer's beds, from one on.
func (g *garden) growBeds(ctx context.Context, l layer, first int) error {
	for i := first; i < len(g.Beds); i++ {
		n, err := g.growBed(ctx, l, i, nil)
		if err != nil {
			return err
		}
		g.planted[i] += n
	}
	return nil
}

// growBed plants a layer in one bed, which has random numbers of its own, and returns how many plants it got. Only
// those are added that a mend allows, if there is one.
func (g *garden) growBed(ctx context.Context, l layer, i int, m *mend) (int, error) {
	own, settings, seed := g.Beds[i], g.settings(l), rng.Derive(g.seed, l.name+" bed", i)
	area := g.onGround(geom.Bounds(own.Outline...).Grow(sowingMargin * l.cell))
	b := newBed(area, area, l.cell)
	if b == nil || !own.Has(l.name) || own.Density == 0 || settings.Density == 0 && !own.Filled {
		return 0, nil
	}
	habitat, stands := g.habitat(l, max(own.Density, settings.Density), seed), g.usualStands(l, 1, seed)
	cutoff, limited := g.cutoff[l.name]
	if own.Filled {
		habitat = g.habitat(l, site.MaxDensity, seed)
		if l.fullSowing > 0 {
			habitat = func(geom.Vec2) float64 { return l.fullSowing }
		}
	}
	if own.Filled || !limited || own.Density > 1 {
		cutoff = math.Inf(1)
	}
	stands.packing /= math.Sqrt(own.Density)
	// Species that went with an earlier theme leave the choice to this one.
	if chosen := slices.DeleteFunc(slices.Clone(stands.species), func(s theme.Species) bool { return !slices.Contains(own.Species, s.Name) }); len(chosen) > 0 {
		stands.species = chosen
	}
	seedlings, err := b.sow(ctx, habitat, settings, seed, nil)
	if m != nil {
		seedlings, stands.allows = m.freed(l, seedlings), m.allows
	}
	before := len(g.crowd.plants)
	if err == nil {
		err = g.settle(ctx, l, g.inBed(l, i, seedlings), stands)
	}
	return g.keepBelow(l, before, cutoff, math.MaxInt), err
}

// bareBeds returns the beds from one on that were to be planted, and got nothing.
func (g *garden) bareBeds(first int) (bare []int) {
	for i := first; i < len(g.Beds); i++ {
		if g.Beds[i].Density > 0 && g.planted[i] == 0 {
			bare = append(bare, i)
		}
	}
	return bare
}

package planting

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// stands divide the land into patches, each with its own liking among a layer's species. They are the
// Voronoi cells of one point in each square of a grid.
type stands struct {
	species []theme.Species
	size    float64 // m
	seed    uint64
	packing float64             // the least distance between two plants, as a share of the sum of their radii
	allows  func(*sapling) bool // if set, it picks the plants that may be added
}

// at returns the seed of the stand that a seedling belongs to. If they mingle, a few belong to none
// but their own.
func (s stands) at(seedling seedling, mingle bool) uint64 {
	const strays = 0.2
	if mingle && seedling.chance(chanceStray) < strays {
		return seedling.seed
	}
	p := seedling.at.Scale(1 / s.size)
	nearest, bestX, bestZ := math.Inf(1), 0, 0
	for i := range 9 {
		x, z := int(math.Floor(p.X))+i%3-1, int(math.Floor(p.Z))+i/3-1
		heart := geom.Vec2{X: float64(x) + rng.At(s.seed, x, z), Z: float64(z) + rng.At(^s.seed, x, z)}
		if d := heart.Dist(p); d < nearest {
			nearest, bestX, bestZ = d, x, z
		}
	}
	return rng.Derive(s.seed, "stand", bestX, bestZ)
}

// choices returns the few species that a stand would most like in a place, best first. Over many
// stands each comes first in proportion to its abundance and its fitness (the Gumbel-max trick).
func (s stands) choices(stand uint64, place theme.Habitat) []*theme.Species {
	const most, fussiness = 3, 1.3
	type choice struct {
		species *theme.Species
		score   float64
	}
	scored := make([]choice, len(s.species))
	for i := range s.species {
		likes := s.species[i].Habitat
		fitness := likes.Wet*place.Wet + likes.High*place.High + likes.Steep*place.Steep + likes.Shade*place.Shade + likes.Tended*place.Tended
		luck := -math.Log(rng.At(stand, i, 0))
		scored[i] = choice{&s.species[i], math.Log(s.species[i].Abundance/luck) + fussiness*fitness}
	}
	slices.SortStableFunc(scored, func(a, b choice) int { return cmp.Compare(b.score, a.score) })
	best := make([]*theme.Species, min(most, len(scored)))
	for i := range best {
		best[i] = scored[i].species
	}
	return best
}

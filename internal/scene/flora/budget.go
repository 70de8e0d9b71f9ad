package flora

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/site/focus"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	// plantTriangles is what the plants of up to 18 holes may spend. Longer courses have more.
	plantTriangles     = 330_000
	mostPlantTriangles = 2_500_000
	// mostPlantNodes is as many as importers open quickly. The least prominent of any more are merged.
	mostPlantNodes = 5000
)

// A class is the plants of one model that are about as prominent as each other. They all get the same detail. The budget
// is shared by how many of each the focus has, so no plant's detail depends on what a revision does elsewhere.
type class struct {
	classKey
	species theme.Species
	count   int // in the focus
	detail  Detail
	merged  bool
}

type classKey struct {
	name           string // of the species
	variant, level int
}

func (k classKey) compare(other classKey) int {
	return cmp.Or(cmp.Compare(other.level, k.level), cmp.Compare(k.name, other.name), cmp.Compare(k.variant, other.variant))
}

// classOf returns a class, which is added if it is new, or nil if the theme has no such species.
func (pl *Planting) classOf(key classKey) *class {
	if c := pl.byKey[key]; c != nil {
		return c
	}
	species, known := pl.Theme.Plant(key.name)
	if !known {
		return nil
	}
	c := &class{classKey: key, species: species, merged: species.Layer != theme.Trees && species.Layer != theme.Shrubs}
	pl.byKey[key], pl.classes = c, append(pl.classes, c)
	return c
}

// countClasses takes their counts from the focus, and merges the trees and shrubs that are too many to have nodes.
func (pl *Planting) countClasses() {
	for _, census := range pl.Terrain.Plants {
		for i, count := range census.Counts {
			if count == 0 {
				continue
			}
			if c := pl.classOf(classKey{census.Species, census.Variant, census.Least + i}); c != nil {
				c.count += count
			}
		}
	}
	slices.SortFunc(pl.classes, func(a, b *class) int { return a.compare(b.classKey) })
	left := mostPlantNodes
	for _, c := range pl.classes {
		if c.merged = c.merged || max(c.count, 1) > left; !c.merged {
			left -= c.count
		}
	}
}

// An upgrade is a step from one of a class's models to the next.
type upgrade struct {
	class *class
	to    Detail
	cost  int // for one plant
	worth float64
}

// upgradesOf lists every upgrade, from the one that would show most.
func upgradesOf(all []*class, nursery *Nursery) []upgrade {
	upgrades := make([]upgrade, 0, 2*len(all))
	for _, c := range all {
		spent := nursery.Plant(c.species, c.variant, Coarse).Triangles
		for _, detail := range []Detail{Medium, Fine} {
			triangles := nursery.Plant(c.species, c.variant, detail).Triangles
			// A model serves until its triangles look large, and their size goes as the root of their number.
			upgrades = append(upgrades, upgrade{c, detail, triangles - spent, focus.Prominence(c.level) / math.Sqrt(float64(spent))})
			spent = triangles
		}
	}
	slices.SortStableFunc(upgrades, func(a, b upgrade) int { return cmp.Compare(b.worth, a.worth) })
	return upgrades
}

// budget returns how many triangles the plants may have.
func (pl *Planting) budget() int {
	return int(float64(min(plantTriangles*max(pl.Terrain.Holes, 18)/18, mostPlantTriangles)) * pl.Detail.Pick(0.1, 1, 4))
}

// shareDetail spends a budget of triangles where they will show most. Half of it goes on detail even if that
// breaks it, so that a wide wood does not coarsen the plants beside the holes. The plants also keep to the
// scene's room, unless that would leave them next to no detail.
func (pl *Planting) shareDetail(budget, room int) {
	// A merged plant is stored whole, where the others share a mesh, so its detail is what makes a file large.
	const mergedShare, leastShare = 46, 8 // one part in so many
	coarse := 0
	for _, c := range pl.classes {
		c.detail = Coarse
		coarse += c.count * pl.nursery.Plant(c.species, c.variant, Coarse).Triangles
	}
	left, forMerged := max(budget-coarse, budget/2), budget/mergedShare
	if room-coarse >= budget/leastShare {
		left = min(left, room-coarse)
	}
	for _, u := range pl.upgrades {
		// A class that the focus lacks is judged as one plant, and takes nothing from the others.
		c, needed := u.class, u.cost*max(u.class.count, 1)
		if needed > left || u.to != c.detail+1 || c.merged && needed > forMerged {
			continue
		}
		if c.detail, left = u.to, left-u.cost*c.count; c.merged {
			forMerged -= u.cost * c.count
		}
	}
}

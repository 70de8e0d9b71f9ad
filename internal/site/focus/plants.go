package focus

import (
	"cmp"
	"maps"
	"slices"

	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/site"
)

// The levels of prominence.
const leastProminence, levelGrowth, levels = 0.001, 1.25, 48 // that of the first; how many times more each has than the last; a count

// Prominence returns about how large a plant of some level looks from the nearest place that a player goes.
func Prominence(level int) float64 {
	prominence := leastProminence
	for range level {
		prominence *= levelGrowth
	}
	return prominence
}

// Level returns a plant's level of prominence.
func (g *Gauge) Level(p *site.Plant) (level int) {
	const viewingDistance = 2.5 // m, from an eye to a plant at the edge of a path
	own := portable.Pow(p.Height, 0.85) / (g.FromPlay.At(p.Position.Plan()) + viewingDistance)
	for next := leastProminence * levelGrowth; own >= next && level < levels-1; next *= levelGrowth {
		level++
	}
	return level
}

// outgrownBy reports whether there are so many more plants than were counted that their budget would not hold.
func (g *Gauge) outgrownBy(plants []site.Plant) bool {
	const slack, few = 1.2, 100
	counted := 0
	for _, c := range g.Plants {
		for _, n := range c.Counts {
			counted += n
		}
	}
	return g.Plants == nil || float64(len(plants)) > slack*float64(counted)+few
}

func (g *Gauge) census(plants []site.Plant) []site.Census {
	type model struct {
		species string
		variant int
	}
	counts := map[model]*[levels]int{}
	for i := range plants {
		if p := &plants[i]; p.Height > 0 && p.Radius > 0 {
			m := model{p.Species, p.Variant}
			if counts[m] == nil {
				counts[m] = new([levels]int)
			}
			counts[m][g.Level(p)]++
		}
	}
	all := []site.Census{}
	for _, m := range slices.SortedFunc(maps.Keys(counts), func(a, b model) int {
		return cmp.Or(cmp.Compare(a.species, b.species), cmp.Compare(a.variant, b.variant))
	}) {
		c := site.Census{Species: m.species, Variant: m.variant, Counts: counts[m][:]}
		for c.Counts[0] == 0 {
			c.Least, c.Counts = c.Least+1, c.Counts[1:]
		}
		for c.Counts[len(c.Counts)-1] == 0 {
			c.Counts = c.Counts[:len(c.Counts)-1]
		}
		all = append(all, c)
	}
	return all
}

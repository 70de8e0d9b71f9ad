package packing

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/base/rng"
)

// A Start is where the search begins for a piece that is not pinned.
type Start struct {
	Place   geom.Motion
	Scatter float64 // how far from there it also tries the piece, turned any way
}

var (
	mendSchedule = schedule{sweeps: 160, temperature: [2]float64{1.2, 0.03}, weight: [2]float64{1, 40}, size: [2]float64{0.9, 0.08}}
	// polishSchedule is too cold for a link to cut through what it was routed round.
	polishSchedule = schedule{sweeps: 80, temperature: [2]float64{0.3, 0.01}, weight: [2]float64{12, 150}, size: [2]float64{0.6, 0.05}}
)

// mend lays out a circuit from its starts, one patch at a time. With an error it returns the nearest miss, in
// which the patches that it did not come to have no links.
func (p *problem) mend(ctx context.Context) (*Layout, error) {
	c := p.newCircuit(nil)
	c.placeFixed(*p.stops[0].Pin)
	c.restart(c.active)
	patches := c.patches()
	for n, patch := range patches {
		var err error
		if c, err = c.mendPatch(ctx, patch); err != nil {
			return nil, err
		}
		if c.total.penalty > 0 {
			miss := c.layout()
			for _, i := range c.leaving(slices.Concat(patches[n+1:]...)...) {
				miss.Links[i] = Link{}
			}
			return miss, c.diagnose(patch)
		}
	}
	return c.layout(), nil
}

// restart puts some stops at their starts, with straight links.
func (c *circuit) restart(stops []int) {
	for _, i := range stops {
		if c.free(i) {
			c.setPlace(i, c.Starts[i-1].Place)
		}
	}
	for _, l := range c.leaving(stops...) {
		c.nearestDoors(l)
	}
}

// patches sorts the active stops into sets that can be mended apart, as they share no link and no ground.
func (c *circuit) patches() (all [][]int) {
	extent := func(i int) geom.Rect {
		bounds := geom.Bounds()
		if c.free(i) {
			bounds = c.extent(i).Grow(c.Gap / 2)
		}
		for _, l := range c.leaving(i) {
			if c.open(l) {
				bounds = bounds.Union(c.links[l].bounds.Grow(linkSpacing))
			}
		}
		return bounds
	}
	lays := func(i int) bool { return slices.ContainsFunc(c.leaving(i), c.open) }
	joined := func(i, k int) bool {
		return c.open(i) && c.next(i) == k || c.open(k) && c.next(k) == i || c.laysChordAt(i) && c.laysChordAt(k) ||
			lays(i) && lays(k) && extent(i).Overlaps(extent(k))
	}
	for _, i := range c.active {
		merged := []int{i}
		all = slices.DeleteFunc(all, func(patch []int) bool {
			meets := slices.ContainsFunc(patch, func(k int) bool { return joined(i, k) })
			if meets {
				merged = append(merged, patch...)
			}
			return meets
		})
		slices.Sort(merged)
		all = append(all, merged)
	}
	return all
}

func (c *circuit) fork(random *rand.Rand) *circuit {
	return &circuit{problem: c.problem, plot: c.plot, random: random, places: slices.Clone(c.places), links: slices.Clone(c.links), active: c.active}
}

// mendPatch returns the best of a few tries at some stops. Its total is their energy alone.
func (c *circuit) mendPatch(ctx context.Context, patch []int) (best *circuit, _ error) {
	const rounds = 2
	resumed := c.fork(nil)
	if !resumed.resume(patch) {
		resumed = nil
	} else if resumed.total = resumed.sum(patch); resumed.total.penalty == 0 {
		return resumed, nil
	}
	for round := 0; round < rounds && (best == nil || best.total.penalty > 0); round++ {
		tries := make([]*circuit, triesPerRound)
		err := parallel.For(ctx, len(tries), func(i int) {
			random := rng.New(c.Seed, "mend", patch[0], round, i)
			if resumed != nil && round+i == 0 {
				tries[i] = resumed.fork(random).tried(ctx, patch, false)
			} else {
				tries[i] = c.fork(random).tried(ctx, patch, true)
			}
		})
		if err != nil {
			return nil, err
		}
		if best != nil {
			tries = slices.Insert(tries, len(tries), best)
		}
		best = slices.MinFunc(tries, func(a, b *circuit) int { return a.total.compare(b.total) })
	}
	return best, ctx.Err()
}

// resume puts a patch as the earlier layout has it, and reports whether that has any of its links.
func (c *circuit) resume(patch []int) bool {
	if c.Earlier == nil || !slices.ContainsFunc(c.leaving(patch...), func(i int) bool { return c.Earlier.Links[i].Corners != nil }) {
		return false
	}
	for _, i := range patch {
		if c.free(i) {
			c.setPlace(i, c.Earlier.Places[i-1])
		}
	}
	nearest := func(doors []Door, g *gauge, p geom.Vec2) (best int) {
		for i := range doors {
			if doors[i].stub(g).Dist(p) < doors[best].stub(g).Dist(p) {
				best = i
			}
		}
		return best
	}
	for _, i := range c.leaving(patch...) {
		corners, l := c.Earlier.Links[i].Corners, &c.links[i]
		from, next := c.ends(i)
		if c.nearestDoors(i); c.open(i) && len(corners) >= 4 && len(corners) <= len(l.points) {
			l.bends = copy(l.points[:], corners) - 4
			l.exit = nearest(c.stops[from].Exits, c.gauge(i), c.places[from].local(corners[1]))
			l.entrance = nearest(c.stops[next].Entrances, c.gauge(i), c.places[next].local(corners[len(corners)-2]))
			c.relink(i)
		}
	}
	return true
}

// tried makes one try at a patch, and returns the best that it came by.
func (c *circuit) tried(ctx context.Context, patch []int, scatter bool) (best *circuit) {
	const passes, hopeless = 2, 4.0 // m of penalty, past which a second pass mends nothing
	free := slices.DeleteFunc(slices.Clone(patch), func(i int) bool { return !c.free(i) })
	for _, i := range free {
		if scatter {
			c.scatter(i, c.Starts[i-1])
		}
	}
	if len(free) > 0 {
		c.anneal(ctx, free, mendSchedule)
	}
	for pass := 0; pass < passes && (best == nil || best.total.penalty > 0 && best.total.penalty < hopeless); pass++ {
		c.reroute(c.leaving(patch...))
		c.anneal(ctx, patch, polishSchedule)
		c.anneal(ctx, patch, settleSchedule)
		if total := c.sum(patch); best == nil || total.compare(best.total) < 0 {
			best = c.fork(nil)
			best.total = total
		}
	}
	return best
}

// scatter puts a stop in the best of some places round its start.
func (c *circuit) scatter(i int, from Start) {
	const fewest, most, perArea = 200, 2000, 8 // samples, and those for each m² of the scatter's square
	// The annealing to come mends most penalties, but can't take a piece out of a nook that is too small.
	weight, samples := [...]float64{2, 12}[c.random.IntN(2)], int(min(fewest+perArea*from.Scatter*from.Scatter, most))
	if from.Scatter <= 0 {
		return
	}
	put := func(m geom.Motion, limit float64) float64 {
		c.setPlace(i, m)
		c.nearestDoors(c.prev(i))
		for _, l := range c.leaving(i) {
			c.nearestDoors(l)
		}
		c.visit(i)
		return c.local(weight, limit).weighted(weight)
	}
	centre, best, least := c.stops[i].centre, from.Place, put(from.Place, math.Inf(1))
	for range samples {
		turn := from.Place.Turn + c.spread()*math.Pi
		m := geom.Motion{Turn: turn, Shift: from.Place.Apply(centre).Add(c.jitter(from.Scatter)).Sub(centre.Rotate(turn))}
		if e := put(m, least); e < least {
			best, least = m, e
		}
	}
	put(best, 0)
}

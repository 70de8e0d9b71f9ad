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

// polishSchedule is too cold for a link to cut through what it was routed round.
var polishSchedule = schedule{sweeps: 120, temperature: [2]float64{0.3, 0.01}, weight: [2]float64{12, 150}, size: [2]float64{0.6, 0.05}}

// mend lays out a circuit from its starts. With an error it returns the nearest miss.
func (p *problem) mend(ctx context.Context) (*Layout, error) {
	const scatteredTries = 6
	tries := make([]*circuit, triesPerRound)
	if slices.ContainsFunc(p.Starts, func(s Start) bool { return s.Scatter > 0 }) {
		tries = make([]*circuit, scatteredTries)
	}
	if err := parallel.For(ctx, len(tries), func(i int) { tries[i] = p.mended(ctx, rng.New(p.Seed, "mend", i)) }); err != nil {
		return nil, err
	}
	best := slices.MinFunc(tries, func(a, b *circuit) int { return a.total.compare(b.total) })
	if best.total.penalty > 0 {
		return best.layout(), best.diagnose()
	}
	return best.layout(), ctx.Err()
}

// mended makes one try.
func (p *problem) mended(ctx context.Context, random *rand.Rand) *circuit {
	const passes = 3
	c := p.newCircuit(random)
	c.placeFixed(*p.stops[0].Pin)
	free := slices.DeleteFunc(slices.Clone(c.active), func(i int) bool { return !c.free(i) })
	for _, i := range free {
		c.setPlace(i, p.Starts[i-1].Place)
	}
	for l := range c.links {
		c.nearestDoors(l)
	}
	for _, i := range free {
		c.scatter(i, p.Starts[i-1])
	}
	if len(free) > 0 {
		c.anneal(ctx, c.active, repairSchedule)
	}
	var best *circuit
	for pass := 0; pass < passes && (best == nil || best.total.penalty > 0); pass++ {
		c.reroute()
		c.anneal(ctx, c.active, polishSchedule)
		c.anneal(ctx, c.active, settleSchedule)
		if c.total = c.sum(c.active); best == nil || c.total.compare(best.total) < 0 {
			best = new(*c)
			best.places, best.links = slices.Clone(c.places), slices.Clone(c.links)
		}
	}
	return best
}

// scatter puts a stop in the best of some places round its start.
func (c *circuit) scatter(i int, from Start) {
	const samples, weight = 250, 2 // the weight is low, since the annealing to come mends most penalties
	if from.Scatter <= 0 {
		return
	}
	put := func(m geom.Motion) float64 {
		c.setPlace(i, m)
		c.nearestDoors(c.prev(i))
		c.nearestDoors(i)
		return c.at(i).weighted(weight)
	}
	centre, best, least := c.stops[i].centre, from.Place, put(from.Place)
	for range samples {
		turn := from.Place.Turn + c.spread()*math.Pi
		m := geom.Motion{Turn: turn, Shift: from.Place.Apply(centre).Add(c.jitter(from.Scatter)).Sub(centre.Rotate(turn))}
		if e := put(m); e < least {
			best, least = m, e
		}
	}
	put(best)
}

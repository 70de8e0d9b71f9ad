package packing

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
)

// A schedule says how an annealing cools. Each value moves geometrically from first to last.
type schedule struct {
	sweeps      int
	temperature [2]float64 // m of link: the mean rise in energy that a move is allowed
	weight      [2]float64 // of penalties against costs
	size        [2]float64 // m, of a move
}

const movesPerVisit = 8 // they share the work of finding a stop's neighbourhood

var (
	wholeSchedule  = schedule{sweeps: 600, temperature: [2]float64{1.2, 0.015}, weight: [2]float64{0.7, 60}, size: [2]float64{0.8, 0.06}}
	raceSchedule   = schedule{sweeps: 70, temperature: [2]float64{1, 0.1}, weight: [2]float64{0.7, 4}, size: [2]float64{0.8, 0.3}}
	repairSchedule = schedule{sweeps: 300, temperature: [2]float64{1.5, 0.01}, weight: [2]float64{0.6, 100}, size: [2]float64{0.9, 0.05}}
	settleSchedule = schedule{sweeps: 40, temperature: [2]float64{0.01, 0.002}, weight: [2]float64{100, 3000}, size: [2]float64{0.08, 0.02}}
)

// solve makes one try. Its circuit may still be infeasible. Annealing can't undo a tour that winds the
// wrong way round something, and a brief one shows which tours do, so a confined circuit races several,
// as does one that has failed among water.
func (p *problem) solve(ctx context.Context, round int, random *rand.Rand) (best *circuit, err error) {
	const racers = 4
	starts := 1
	if p.pinned() || p.plot != nil && (p.plot.boundary.Area() < p.demand*roominess || round > 0 && len(p.Water) > 0) {
		starts = racers
	}
	for range starts {
		c, err := p.begin(round, random)
		if err != nil {
			return nil, err
		}
		if starts > 1 || c.plot.anchored {
			c.anneal(ctx, c.active, raceSchedule)
			c.closeUp()
			c.total = c.sum(c.active)
		}
		const weight = 3 // of penalties: low, since the annealing to come will mend most
		if best == nil || c.total.weighted(weight) < best.total.weighted(weight) {
			best = c
		}
	}
	best.anneal(ctx, best.active, wholeSchedule)
	best.anneal(ctx, best.active, settleSchedule)
	best.total = best.sum(best.active)
	return best, ctx.Err()
}

// begin makes a first guess at a circuit.
func (p *problem) begin(round int, random *rand.Rand) (*circuit, error) {
	c := p.newCircuit(random)
	if c.plot == nil {
		c.plot = p.ownPlot(round, random)
	}
	gate, err := c.placeGate()
	if err != nil {
		return nil, err
	}
	c.placeFixed(gate)
	c.start(round)
	for l := range c.links {
		c.nearestDoors(l)
	}
	return c, nil
}

func (p *problem) newCircuit(random *rand.Rand) *circuit {
	c := &circuit{problem: p, plot: p.plot, random: random, places: make([]place, len(p.stops)), links: make([]link, len(p.stops))}
	if p.hasChord() {
		c.links = append(c.links, link{})
	}
	return c
}

// placeFixed places the gate and the pinned stops, and lists the stops that the search has to visit.
func (c *circuit) placeFixed(gate geom.Motion) {
	c.setPlace(0, gate)
	for i, s := range c.stops {
		if s.Pin != nil {
			c.setPlace(i, *s.Pin)
		}
		if c.open(i) || c.open(c.prev(i)) || c.laysChordAt(i) {
			c.active = append(c.active, i)
		}
	}
}

// anneal works on some of the stops, and leaves the rest where they are.
func (c *circuit) anneal(ctx context.Context, stops []int, s schedule) {
	for sweep := 0; sweep < s.sweeps && ctx.Err() == nil; sweep++ {
		t := float64(sweep) / float64(s.sweeps-1)
		between := func(ends [2]float64) float64 { return ends[0] * portable.Pow(ends[1]/ends[0], t) }
		temperature, weight, size := between(s.temperature), between(s.weight), between(s.size)
		for _, i := range stops {
			c.visit(i)
			var links [mostLinks]link
			now := c.local(weight, math.Inf(1)).weighted(weight)
			for range movesPerVisit {
				was := c.places[i]
				for n, l := range c.near.own {
					links[n] = c.links[l]
				}
				c.perturb(size)
				// Drawing the Metropolis threshold first lets most bad moves be rejected before their energy is fully summed.
				limit := now + temperature*c.random.ExpFloat64()
				if c.inBounds() {
					if e := c.local(weight, limit).weighted(weight); e <= limit {
						now = e
						continue
					}
				}
				c.places[i] = was
				for n, l := range c.near.own {
					c.links[l] = links[n]
				}
			}
		}
	}
}

// at is the energy that stop i has a part in.
func (c *circuit) at(i int) energy {
	c.visit(i)
	return c.local(1, math.Inf(1))
}

// sum adds up the energy at some stops. What two of them share counts twice, which does no harm
// in comparing circuits.
func (c *circuit) sum(stops []int) (total energy) {
	for _, i := range stops {
		e := c.at(i)
		total.cost, total.penalty = total.cost+e.cost, total.penalty+e.penalty
	}
	return total
}

package packing

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// inReach returns the places to pass, or none if the circuit is too short to go round them all and back.
func (c *circuit) inReach() []geom.Vec2 {
	const slack = 1.1 // links can stretch, and a piece needs only to come near
	length, gate := 0.0, []geom.Vec2{c.places[0].centre}
	for _, s := range c.stops {
		length += s.pitch
	}
	if lengthOf(slices.Concat(gate, c.Via, gate)) > slack*length {
		return nil
	}
	return c.Via
}

// thread puts the places that the circuit should pass into the tour, in their order, each where it adds least.
func (t *tour) thread() {
	home, index := 0, 1
	for _, p := range t.via {
		least, first := math.Inf(1), index
		for k := home; k < len(t.runs); k, first = k+1, 1 {
			r := &t.runs[k]
			for i := first; i < len(r.points) && r.count > 0; i++ {
				if added := r.points[i-1].Dist(p) + p.Dist(r.points[i]) - r.points[i-1].Dist(r.points[i]); added < least {
					home, index, least = k, i, added
				}
			}
		}
		if math.IsInf(least, 1) {
			return
		}
		t.runs[home].points = slices.Insert(t.runs[home].points, index, p)
		index++
	}
}

// drawToVia pulls the nearest bead towards each place that the circuit should pass.
func (t *tour) drawToVia(beads []bead) {
	const strength = 0.3
	for _, p := range t.via {
		nearest := &beads[0]
		for i := range beads {
			if beads[i].at.Dist(p) < nearest.at.Dist(p) {
				nearest = &beads[i]
			}
		}
		nearest.push = nearest.push.Add(p.Sub(nearest.at).Scale(strength))
	}
}

// viaMissed adds up how far the tour passes from the places that it should.
func (t *tour) viaMissed() (sum float64) {
	for _, p := range t.via {
		nearest := math.Inf(1)
		for _, r := range t.runs {
			for _, q := range r.points {
				nearest = min(nearest, p.Dist(q))
			}
		}
		sum += nearest
	}
	return sum
}

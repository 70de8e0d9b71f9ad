package ball

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const (
	reliefRays  = 24
	reliefStep  = 0.025 // m between the nearest places that are tried; they are a tenth of their distance apart beyond
	reliefRange = 3.0   // m
	reliefTime  = 0.4   // s for which a ball is in the hand
)

// relieve ends a shot by lifting the ball to a free lie, with no penalty. If there is none in range, it goes
// back to where it was struck from.
func (r *roller) relieve() {
	lie, found := r.green.freeLie(r.Lie)
	if !found {
		lie = r.from
	}
	r.aloft, r.flying, r.speed = r.position(), true, 0
	r.note(Lifted)
	r.Lie, r.flying, r.time, r.relieved = lie, false, r.time+reliefTime, true
	r.finish(Rested)
}

// freeLie returns the nearest lie that is free and no nearer the cup by the links, or else the nearest that is
// free. It looks along rays over the green, so a ball is never lifted across a rail or a hazard.
func (g *Green) freeLie(from Lie) (_ Lie, found bool) {
	cup := g.unfoldedCup(from)
	away := from.At.Sub(cup)
	var rays [reliefRays]struct {
		Lie
		way     geom.Vec2
		stopped bool
	}
	for i := range rays {
		// The first leads straight away from the cup, and the rest fan out to either side of it.
		turn := float64((i+1)/2*(1-i%2*2)) * 2 * math.Pi / reliefRays
		rays[i].way = geom.Vec2{X: 1}.Rotate(away.Angle() + turn)
	}
	for _, nearer := range [...]bool{false, true} {
		for i := range rays {
			rays[i].Lie, rays[i].stopped = from, false
		}
		for reach := reliefStep; reach <= reliefRange; reach += max(reliefStep, reach/10) {
			for i := range rays {
				ray := &rays[i]
				to := from.At.Add(ray.way.Scale(reach))
				if ray.stopped || (to.Dist(cup) < away.Len()) != nearer {
					continue
				}
				end, arrived := g.Slide(ray.Lie, to, nil)
				if ray.Lie, ray.stopped = end, !arrived; arrived && g.free(end) {
					return end, true
				}
			}
		}
	}
	return from, false
}

// free reports whether a ball can be put down on a lie, and will stay there.
func (g *Green) free(l Lie) bool {
	t := &g.tiles[l.Tile]
	for _, get := range t.sweeps {
		if get().at(l.At) != 0 {
			return false
		}
	}
	overCup := t.underCup && l.At.Dist(g.cup.At) < dimension.CupRadius+radius
	return g.Holds(l.Tile) && !t.hazard && t.target == none && !overCup && g.Fits(l) && !g.Swept(l)
}

package ball

import "github.com/puttscape/puttscape/geom"

// A Leap is a way from a ledge to a tile through the air.
type Leap struct {
	To    Lie     // where the ball first comes down
	Speed float64 // m/s at the ledge: a little more than the least that will do
}

// Ledge reports whether a ball can roll off one of a tile's edges.
func (g *Green) Ledge(tile, edge int) bool { return g.tiles[tile].edges[edge].ledge }

// Leaps returns a leap for each range of speeds that takes a ball cleanly to safety from a lie on a ledge. They
// go straight out if any can, and otherwise aslant. Moving objects are left out of account.
func (g *Green) Leaps(from Lie, edge int) []Leap {
	t := &g.tiles[from.Tile]
	for _, slant := range [...]float64{0, 25 * degree, 50 * degree} {
		leaps := g.leapsAlong(from, t.edges[edge].out.Rotate(slant))
		if slant > 0 {
			leaps = append(leaps, g.leapsAlong(from, t.edges[edge].out.Rotate(-slant))...)
		}
		if len(leaps) > 0 {
			return leaps
		}
	}
	return nil
}

func (g *Green) leapsAlong(from Lie, way geom.Vec2) (leaps []Leap) {
	const step, spare = 0.1, 3 // m/s; steps that are added to the least speed, if they land too
	t, landed := &g.tiles[from.Tile], 0
	at := from.At.Add(way.Scale(seam))
	for speed := tipSpeed; speed < MaxSpeed; speed += step {
		to, safe := g.touchdown(at.At(t.height(at)), t.along(way).Scale(speed))
		if !safe {
			landed = 0
			continue
		}
		if landed == 0 {
			leaps = append(leaps, Leap{})
		}
		if landed <= spare {
			leaps[len(leaps)-1] = Leap{to, speed}
		}
		landed++
	}
	return leaps
}

// touchdown returns where a flight first comes down, and whether it meets nothing on the way and is safe there.
func (g *Green) touchdown(from, velocity geom.Vec3) (_ Lie, safe bool) {
	lasts, onto := g.landing(from, velocity)
	if onto == none || g.Hazard(onto) {
		return Lie{}, false
	}
	r, path := roller{green: g, flying: true}, arc{centreOver(from), velocity, geom.Vec3{Y: -FreeFall}}
	_, met := r.firstImpact(g.bodies()[len(g.movers):], path, lasts)
	to := Lie{onto, path.at(lasts).Plan()}
	return to, !met && g.Fits(to)
}

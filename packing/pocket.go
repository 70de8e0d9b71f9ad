package packing

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A pocket is a disc that the circuit tries to leave open, for a pond or a grove.
type pocket struct {
	centre geom.Vec2
	radius float64
}

// passage is the width that the circuit needs to pass a pocket.
const passage = 5.5 // m

// choosePockets reserves some of the spare ground, low and away from the gate and the pins.
func (c *circuit) choosePockets(ground []geom.Vec2, area float64) {
	const (
		crowded   = 1.4  // ground over demand, below which there is none to spare
		share     = 0.32 // of the spare ground
		widest    = 4.6  // m of radius
		smallest  = 2.4  // m
		choices   = 16
		edgePrice = 0.5 // m of height, for each metre that the circuit lacks to pass behind a pocket
	)
	spare := (area - crowded*c.demand) * share
	for len(ground) > 0 && spare > math.Pi*smallest*smallest {
		radius := min(math.Sqrt(spare/math.Pi), widest*(0.75+0.25*c.random.Float64()))
		spare -= math.Pi * radius * radius
		best, lowest := geom.Vec2{}, math.Inf(1)
		for tried, found := 0, 0; tried < 20*choices && found < choices; tried++ {
			p := ground[c.random.IntN(len(ground))]
			if !c.suitsPocket(p, radius) {
				continue
			}
			found++
			if level := c.groundAt(p) + edgePrice*max(0, radius+passage-c.room(p)); level < lowest {
				best, lowest = p, level
			}
		}
		if !math.IsInf(lowest, 1) {
			c.pockets = append(c.pockets, pocket{best, radius})
		}
	}
}

func (c *circuit) suitsPocket(p geom.Vec2, radius float64) bool {
	const gateRoom = 7.0 // m
	for i, s := range c.stops {
		if i == 0 && p.Dist(c.places[0].centre) < radius+gateRoom ||
			s.Pin != nil && p.Dist(c.places[i].centre) < radius+s.radius+c.Gap {
			return false
		}
	}
	if slices.ContainsFunc(c.Via, func(q geom.Vec2) bool { return p.Dist(q) < radius+passage/2 }) {
		return false
	}
	return c.room(p) > radius*0.8 && !slices.ContainsFunc(c.pockets, func(k pocket) bool {
		return p.Dist(k.centre) < radius+k.radius+passage
	})
}

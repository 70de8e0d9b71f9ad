package golfer

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/sim/route"
)

// Way returns the farthest point of the golfer's route that can be reached from a lie in a straight
// line, or the cup if there is no route.
func (g *Golfer) Way(from ball.Lie) geom.Vec2 {
	way := g.green.Cup().At
	for i, leg := range g.routes.From(from) {
		if leg.By != route.Roll || i > 0 && !g.green.Clear(from, leg.To) {
			break
		}
		way = leg.To.At
	}
	return way
}

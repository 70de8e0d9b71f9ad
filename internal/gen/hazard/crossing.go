package hazard

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

// squareRun is how far a rill runs straight on from each side of a lane, in metres.
const squareRun = 1.2

// crossings lists the places where a rill could pass under a lane.
func (c *chooser) crossings() (all []candidate) {
	const stride = 0.25 // m
	for h := range c.suitable {
		walls, line := wallsOf(h), geom.Plan(h.Line)
		for i := 1; i < len(line); i++ {
			leg := line[i].Sub(line[i-1])
			for along := stride / 2; along < leg.Len(); along += stride {
				ford, ok := shortestWayOver(walls, line[i-1].Add(leg.Unit().Scale(along)), leg.Unit())
				if !ok {
					continue
				}
				const least, most = 0.6, 1.25 // m: the span of a bridge
				way := ford.B.Sub(ford.A).Unit()
				one, other := window{ford.A, way.Scale(-1), least, most}.openings(walls), window{ford.B, way, least, most}.openings(walls)
				if openings := slices.Concat(one, other); one != nil && other != nil && inPlay(h, openings) {
					all = append(all, c.eitherWay(h, openings)...)
				}
			}
		}
	}
	return all
}

// shortestWayOver returns the line from wall to wall through a point of a lane that has about some heading.
func shortestWayOver(walls []site.Opening, at, heading geom.Vec2) (ford geom.Segment, found bool) {
	widest := 1.9 // m
	for _, skew := range [...]float64{0, 0.25, -0.25, 0.5, -0.5} {
		way := heading.Left().Rotate(skew)
		before, beyond := wallAhead(walls, at, way.Scale(-1)), wallAhead(walls, at, way)
		if before+beyond < widest {
			ford, found, widest = geom.Segment{A: at.Sub(way.Scale(before)), B: at.Add(way.Scale(beyond))}, true, before+beyond
		}
	}
	return ford, found
}

// wallAhead returns how far a ray goes before it meets a wall.
func wallAhead(walls []site.Opening, from, way geom.Vec2) float64 {
	least := math.Inf(1)
	for _, o := range walls {
		a, b := o.From.Plan().Sub(from), o.To.Plan().Sub(from)
		if sideA, sideB := way.Cross(a), way.Cross(b); (sideA > 0) != (sideB > 0) {
			if ahead := a.Lerp(b, sideA/(sideA-sideB)).Dot(way); ahead > 0 {
				least = min(least, ahead)
			}
		}
	}
	return least
}

// fordOf returns the line between the middles of the two brinks of a crossing, or along the gap of a jump.
func fordOf(openings []site.Opening) (geom.Segment, bool) {
	brinks := site.Brinks(openings)
	if len(brinks) == 1 && leapt(openings) {
		return alongGap(brinks[0], openings[0].Across), true
	}
	if len(brinks) != 2 {
		return geom.Segment{}, false
	}
	middle := func(line []geom.Vec3) geom.Vec2 { return line[0].Lerp(line[len(line)-1], 0.5).Plan() }
	return geom.Segment{A: middle(brinks[0]), B: middle(brinks[1])}, true
}

// eitherWay returns a candidate for each way in which a rill could flow through a crossing.
func (c *chooser) eitherWay(h site.Hole, openings []site.Opening) (all []candidate) {
	const widthPrice, springPrice = 3.0, 1.2 // for each metre of the lane's width; of the course above it
	one, ok := fordOf(openings)
	if !ok {
		return nil
	}
	for _, ford := range []geom.Segment{one, {A: one.B, B: one.A}} {
		step := ford.B.Sub(ford.A).Unit().Scale(squareRun)
		tail, cost := c.drainage().from(ford.B.Add(step))
		if math.IsInf(cost, 1) {
			continue
		}
		head := c.headwater(ford.A, step.Scale(-1), lowestOf(openings)-bridgeDrop)
		if head == nil {
			continue
		}
		cost += widthPrice*ford.A.Dist(ford.B) - springPrice*drainCell*float64(len(head)) + openerCost(h)
		tail = slices.Concat([]geom.Vec2{ford.B, ford.B.Add(step)}, tail)
		all = append(all, candidate{h, openings, cost, func(openings []site.Opening) (Hazard, bool) {
			return c.rill(h, openings, c.course(head, tail, h.Number), 0)
		}})
	}
	return all
}

// headwater returns the best arc from a lane up to a spring, over free ground that can hold water at a level.
// It starts with a straight step, and is nil if none is long enough.
func (c *chooser) headwater(edge, step geom.Vec2, level float64) (best []geom.Vec2) {
	const (
		shortest, longest = 5, 13 // points
		fromWater         = 1.3   // m
		riseWorth         = 6.0   // points, for each metre that the spring is over the lane
		bestRise          = 0.8   // m
	)
	merit := math.Inf(-1)
	for _, bend := range [...]float64{0.07, -0.07, 0.16, -0.16, 0.3, -0.3} {
		line, way := []geom.Vec2{edge}, step.Unit().Scale(drainCell)
		for at := edge.Add(step); len(line) < longest; at = at.Add(way) {
			paths, others := c.room(at, rillRoom, 0)
			if _, wet := c.waterAt(at, fromWater); wet || min(paths, others) < rillRoom || c.Land.At(at) < level {
				break
			}
			if line = append(line, at); math.Abs(bend)*float64(len(line)) < math.Pi*0.6 {
				way = way.Rotate(bend)
			}
		}
		if m := float64(len(line)) + riseWorth*min(c.Land.At(line[len(line)-1])-level, bestRise); len(line) >= shortest && m > merit {
			best, merit = line, m
		}
	}
	return best
}

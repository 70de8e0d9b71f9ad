package route

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/polyline"
	"github.com/puttscape/puttscape/internal/sim/ball"
)

const (
	beadGap       = 0.15   // m between the points of a line while it is being smoothed
	wallClearance = 0.5    // m that a line keeps from a wall where the lane is wide enough
	easeLength    = 1.0    // m from each end, over which a line works its way to the middle
	passes        = 40     // of smoothing
	finishing     = 2      // more passes, which ignore the walls, to take out the kinks that their ends leave
	tension       = 0.7    // the share of the way to its neighbours' midpoint that a point moves in a pass
	repulsion     = 0.35   // the share of the way to the middle of the lane that it moves
	tolerance     = 0.008  // m by which leaving out points may move a line
	lastResort    = 1000.0 // strokes: the cost of leaving the green
)

// Line returns a hole's line of play: a smooth path on the green from the tee to the cup, down the middle
// of its lanes and round its objects and hazards. It passes what moves, which is only in the way at times.
// It takes a transporter, a pipe or a leap only if there is no other way, and then runs straight from one
// end of it to the other. If nothing leads to the cup, it goes as near as it can and then straight there.
// It has at least two points.
func Line(h hole.Hole) []geom.Vec3 {
	g := ball.NewGreen(h)
	m := New(h, g, Weights{Length: 0.12, Turn: 0.1, Climb: 0.1, Hazard: 0.03, Transporter: lastResort, Pipe: lastResort, Leap: lastResort})
	legs := m.From(g.Tee())
	if legs == nil {
		legs = append(m.towardsCup(), Leg{To: g.Cup(), By: Transporter})
	}
	var line []geom.Vec3
	beads := []ball.Lie{g.Tee()}
	for _, leg := range legs {
		if leg.By != Roll {
			line, beads = append(line, drape(g, smooth(g, beads))...), nil
		}
		beads = appendBeads(beads, leg.To)
	}
	line = append(line, drape(g, smooth(g, beads))...)
	if len(line) < 2 {
		return []geom.Vec3{h.Tee, h.Cup}
	}
	line[0], line[len(line)-1] = h.Tee, h.Cup
	return line
}

// towardsCup returns the way from the tee to the waypoint nearest the cup that a ball can reach.
// Afterwards the map's routes lead to that waypoint.
func (m *Map) towardsCup() []Leg {
	tee, cup := m.green.Tee(), m.points[cupPoint].at
	nearest := m.add(tee, tee.Tile)
	m.search(nearest) // Links work both ways, so this finds what can be reached from the tee.
	for i, p := range m.points {
		if m.ways[i].cost < lastResort && p.at.Dist(cup) < m.points[nearest].at.Dist(cup) {
			nearest = i
		}
	}
	m.search(nearest)
	return m.From(tee)
}

// appendBeads adds evenly spaced beads up to a lie, across its tile.
func appendBeads(beads []ball.Lie, to ball.Lie) []ball.Lie {
	if len(beads) == 0 {
		return append(beads, to)
	}
	from := beads[len(beads)-1].At
	count := math.Ceil(from.Dist(to.At) / beadGap)
	for i := 1.0; i <= count; i++ {
		beads = append(beads, ball.Lie{Tile: to.Tile, At: from.Lerp(to.At, i/count)})
	}
	return beads
}

// smooth treats the beads as an elastic band: each is drawn towards its neighbours and pushed from
// the walls beside it, but never moves out of their sight. The ends stay.
func smooth(g *ball.Green, beads []ball.Lie) []ball.Lie {
	if first, last := beads[0], beads[len(beads)-1]; len(beads) > 2 && g.Clear(first, last) {
		return []ball.Lie{first, last}
	}
	for pass := range passes + finishing {
		for i := 1; i < len(beads)-1; i++ {
			before, bead, after := beads[i-1], beads[i], beads[i+1]
			// A tee or a cup may be beside a wall, and the line should leave it without a hook.
			ease := min(1, float64(min(i, len(beads)-1-i))*beadGap/easeLength)
			if pass >= passes {
				ease = 0
			}
			push := offCentre(g, bead, after.At.Sub(before.At).Unit().Left()).Scale(repulsion * ease * ease)
			goal := bead.At.Lerp(before.At.Lerp(after.At, 0.5), tension).Add(push)
			if moved, _ := g.Slide(bead, goal, nil); g.Clear(before, moved) && g.Clear(moved, after) {
				beads[i] = moved
			}
		}
	}
	return beads
}

// offCentre returns the step, along a direction across the lane, from a bead to the lane's middle.
func offCentre(g *ball.Green, bead ball.Lie, across geom.Vec2) geom.Vec2 {
	ahead, behind := wallClearance, wallClearance
	g.Barriers(bead, wallClearance, func(p geom.Vec2) {
		// A wall counts as farther off the more it lies along the line rather than beside it.
		to := p.Sub(bead.At)
		if beside := to.Dot(across); beside > 0 {
			ahead = min(ahead, to.Dot(to)/beside)
		} else if beside < 0 {
			behind = min(behind, -to.Dot(to)/beside)
		}
	})
	return across.Scale((ahead - behind) / 2)
}

// drape lays the beads on the green, adds a point at each crease, and simplifies the line.
func drape(g *ball.Green, beads []ball.Lie) []geom.Vec3 {
	points := []geom.Vec3{g.Position(beads[0])}
	keep := func(l ball.Lie) { points = append(points, g.Position(l)) }
	for i, bead := range beads[1:] {
		g.Slide(beads[i], bead.At, keep)
		keep(bead)
	}
	return polyline.Simplify3(points, tolerance)
}

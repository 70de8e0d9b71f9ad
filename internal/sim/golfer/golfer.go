// Package golfer plays minigolf at three levels of skill. A golfer plans a route through the tile
// links, tries shots along it with the real ball, and then strikes the best of them imperfectly. Where
// something moves, it also waits for its moment, and misses that a little.
package golfer

import (
	"math/rand/v2"
	"sync"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/sim/route"
)

// A Golfer plays one hole at one level. It is safe to use from several goroutines.
type Golfer struct {
	skill
	green    *ball.Green
	routes   *route.Map
	limit    int
	rhythm   rhythm
	openings []func() ball.Shot
}

// usualLimit is the most strokes that a round may take on a hole up to usualLength long. Each
// further strokeLength allows one more.
const (
	usualLimit   = 10
	usualLength  = 40.0 // m
	strokeLength = 4.0  // m
)

// New returns a golfer for a hole and its green.
func New(h hole.Hole, green *ball.Green, level Level) *Golfer {
	g := &Golfer{skill: level.skill(), green: green}
	g.rhythm = newRhythm(green, g.timeError)
	g.routes = route.New(h, green, g.weights)
	length, at := 0.0, green.Tee().At
	for _, leg := range g.routes.From(green.Tee()) {
		if leg.By == route.Roll {
			length += at.Dist(leg.To.At)
		}
		at = leg.To.At
	}
	g.limit = usualLimit + int(max(length-usualLength, 0)/strokeLength)
	// Every round starts from the tee, so a few shots from there are worked out once, with more
	// care. With only one, the luck of that plan would sway every round.
	for i := range g.teeShots {
		g.openings = append(g.openings, sync.OnceValue(func() ball.Shot {
			p := planner{Golfer: g, from: green.Tee(), random: rng.New(0, "opening", i), effort: g.teeEffort, haste: 1}
			return p.plan()
		}))
	}
	return g
}

// Limit returns the most strokes that a round may take.
func (g *Golfer) Limit() int { return g.limit }

// Remaining returns a measure of how far a lie is from the cup, roughly in strokes. It is infinite
// if the golfer sees no way there.
func (g *Golfer) Remaining(l ball.Lie) float64 { return g.routes.Cost(l) }

// Climb returns how far above a lie, in metres, the golfer's route rises before it next crosses a
// tile on which a ball can stop.
func (g *Golfer) Climb(l ball.Lie) float64 {
	foot, climb := g.green.Position(l).Y, 0.0
	for _, leg := range g.routes.From(l) {
		if leg.By != route.Roll || climb > 0 && g.green.Holds(leg.To.Tile) {
			break
		}
		if !g.green.Holds(leg.To.Tile) {
			climb = max(climb, g.green.Position(leg.To).Y-foot)
		}
	}
	return climb
}

// Putt chooses a shot from a lie and strikes it. stuck is how many strokes in a row have brought the
// ball no nearer: a golfer who is stuck looks harder, and takes more risks. The shot's time is no
// earlier than ready, which is on the course's clock.
func (g *Golfer) Putt(from ball.Lie, stuck int, ready float64, random *rand.Rand) ball.Shot {
	var shot ball.Shot
	p := planner{Golfer: g, from: from, ready: ready, random: random, effort: 1 + min(stuck, 2), haste: 1 + float64(stuck)}
	if from == g.green.Tee() && stuck < 2 {
		shot = p.timed(g.openings[random.IntN(len(g.openings))]())
	} else {
		shot = p.plan()
	}
	if shot.Time > ready {
		shot.Time = max(shot.Time+g.timeError*random.NormFloat64(), ready)
	}
	shot = g.mishit(shot, random.NormFloat64(), random.NormFloat64())
	shot.Luck = random.Uint64()
	return shot
}

// mishit returns a shot with errors of aim and strength, given in standard deviations.
func (g *Golfer) mishit(s ball.Shot, aim, strength float64) ball.Shot {
	s.Angle += aim * g.aimError
	s.Speed = min(s.Speed*portable.Exp(strength*g.speedError), ball.MaxSpeed)
	return s
}

// A Round is one golfer's play of a hole.
type Round struct {
	// Score counts strokes and penalties. A round that is given up scores one more than the limit.
	Score   int
	Holed   bool
	Strokes []Stroke
}

// A Stroke is a shot and what came of it. The green can trace it again.
type Stroke struct {
	From   ball.Lie
	Shot   ball.Shot
	Result ball.Result
	Wait   float64 // s for which the golfer stood ready
}

// Headway is by how much less must remain from a lie, in strokes, for it to count as nearer.
const Headway = 0.05

// Play plays from the tee until the ball is holed or the limit is reached.
func (g *Golfer) Play(random *rand.Rand) Round {
	var round Round
	lie, stuck := g.green.Tee(), 0
	best := g.Remaining(lie)
	for round.Score < g.limit {
		ready := g.rhythm.anyMoment(random)
		shot := g.Putt(lie, stuck, ready, random)
		result := g.green.Roll(lie, shot)
		round.Strokes = append(round.Strokes, Stroke{lie, shot, result, shot.Time - ready})
		round.Score += 1 + result.Penalty()
		if result.End == ball.Holed {
			round.Holed = true
			return round
		}
		lie = result.Lie
		stuck++
		if left := g.Remaining(lie); left < best-Headway {
			best, stuck = left, 0
		}
	}
	round.Score = g.limit + 1
	return round
}

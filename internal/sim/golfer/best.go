package golfer

import (
	"cmp"
	"math/rand/v2"

	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/sim/ball"
)

// BestLine returns the golfer's best round when every shot is struck just as it is meant: the one with the fewest
// strokes, and then the quickest. Each stroke follows the last after a pause in seconds, and after any wait for what
// moves. It is not holed if it would take more than some strokes, or if the ball would have to be picked up.
func (g *Golfer) BestLine(strokes int, pause float64) (best Round) {
	var quickest float64
	for i, opening := range g.openings {
		round, seconds := g.flawless(opening(), strokes, pause, rng.New(0, "best line", i))
		if round.Holed && (!best.Holed || cmp.Or(cmp.Compare(round.Score, best.Score), cmp.Compare(seconds, quickest)) < 0) {
			best, quickest = round, seconds
		}
	}
	return best
}

// flawless plays on from a tee shot with no errors, and also returns how long that takes from the first stroke.
func (g *Golfer) flawless(shot ball.Shot, strokes int, pause float64, random *rand.Rand) (round Round, seconds float64) {
	p := planner{Golfer: g, from: g.green.Tee(), random: random, effort: 1, haste: 1}
	for {
		result, trace := g.green.Trace(p.from, shot)
		round.Strokes = append(round.Strokes, Stroke{p.from, shot, result, shot.Time - p.ready})
		round.Score, round.Holed = round.Score+1, result.End == ball.Holed
		end := shot.Time + trace.Duration()
		if result.End != ball.Rested || result.Relieved || round.Score == strokes {
			return round, end - round.Strokes[0].Shot.Time
		}
		p.from, p.ready = result.Lie, end+pause
		shot = p.plan()
	}
}

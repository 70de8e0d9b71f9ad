package playtest

import (
	"fmt"
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/sim/golfer"
)

// A Flag is something wrong with a hole.
type Flag struct {
	Kind    string `json:"kind"` // "unfinished" or "par"
	Message string `json:"message"`
}

const (
	// leastFinished is the share of its rounds that the expert should finish.
	leastFinished = 0.95
	// parSlack is how far a par may be from the advanced golfer's mean. It is well over a half, so
	// that chance alone flags no hole.
	parSlack = 0.8 // strokes
	// oftenLost is the share of shots lost from which hazards are blamed. Golfers learn to shun them.
	oftenLost = 0.1
)

func (r *Report) flags(h hole.Hole, expert *golfer.Golfer) []Flag {
	if finished := r.Levels[golfer.Expert].Finished; finished < leastFinished {
		what := fmt.Sprintf("the expert finished only %.0f%% of rounds within %d strokes", math.Floor(100*finished), r.Limit)
		if finished == 0 {
			what = "the expert never finished"
		}
		return []Flag{{"unfinished", what + ": " + r.obstacle(h, expert)}}
	}
	mean := r.Levels[golfer.Advanced].Strokes
	if h.Par != 0 && h.Par != r.Par && math.Abs(float64(h.Par)-mean) > parSlack {
		return []Flag{{"par", fmt.Sprintf("par is %d, but an advanced golfer takes %.1f strokes: make it %d", h.Par, mean, r.Par)}}
	}
	return nil
}

// obstacle says what keeps the expert from the cup.
func (r *Report) obstacle(h hole.Hole, expert *golfer.Golfer) string {
	g := r.green
	switch {
	case g.Hazard(g.Cup().Tile):
		return fmt.Sprintf("the cup is on tile %d, which is %s", h.CupTile, h.Tiles[g.Cup().Tile].Surface)
	case math.IsInf(expert.Remaining(g.Tee()), 1):
		return "no chain of linked tiles leads from the tee to the cup clear of hazards and wide enough for the ball"
	}
	best, strokes, lost := g.Tee(), 0, 0
	for _, level := range r.Levels {
		for _, round := range level.Sample {
			for _, s := range round.Strokes {
				strokes, lost = strokes+1, lost+s.Result.Penalty()
				if lie := s.Result.Lie; !round.Holed && g.Holds(lie.Tile) && expert.Remaining(lie) < expert.Remaining(best) {
					best = lie
				}
			}
		}
	}
	where := fmt.Sprintf("the ball comes to rest no nearer than tile %d", h.Tiles[best.Tile].ID)
	const mostClimb = ball.MaxSpeed * ball.MaxSpeed / (2 * ball.Gravity) // m, with no friction at all
	switch climb := expert.Climb(best); {
	case climb > mostClimb:
		return fmt.Sprintf("%s; the way on climbs %.2f m, and the hardest putt could climb only %.2f m without friction", where, climb, mostClimb)
	case float64(lost) > oftenLost*float64(strokes):
		return fmt.Sprintf("%d%% of shots end in water or a pit, and %s", 100*lost/strokes, where)
	case !g.Holds(g.Cup().Tile):
		return "the cup is on a slope that a missed putt rolls back down, and " + where
	}
	return where
}

package playtest

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/sim/golfer"
)

// A Flag is something wrong with a hole.
type Flag struct {
	Kind    string `json:"kind"` // "unfinished", "par" or "queue"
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
	// oftenHindered is the same for moving objects, and shots that they strike or that end in their way.
	oftenHindered = 0.25
	// A hole holds up a queue if beginners average queuePars times its par, if they give up mostGivenUp of
	// their rounds, or if they wait longestWait in a round for what moves.
	queuePars   = 2
	mostGivenUp = 0.25
	longestWait = 20.0 // s
)

func (r *Report) flags(h hole.Hole, expert *golfer.Golfer) (flags []Flag) {
	if finished := r.Levels[golfer.Expert].Finished; finished < leastFinished {
		what := fmt.Sprintf("the expert finished only %.0f%% of rounds within %d strokes", math.Floor(100*finished), r.Limit)
		if finished == 0 {
			what = "the expert never finished"
		}
		return []Flag{{"unfinished", what + ": " + r.obstacle(h, expert)}}
	}
	mean := r.Levels[golfer.Advanced].Strokes
	if h.Par != 0 && h.Par != r.Par && math.Abs(float64(h.Par)-mean) > parSlack {
		flags = append(flags, Flag{"par", fmt.Sprintf("par is %d, but an advanced golfer takes %.1f strokes: make it %d", h.Par, mean, r.Par)})
	}
	if why := r.Levels[golfer.Beginner].delay(cmp.Or(h.Par, r.Par)); why != "" {
		flags = append(flags, Flag{"queue", "it would hold up a queue: " + why})
	}
	return flags
}

// queueStrokes returns the beginners' mean score from which a hole of some par holds up a queue.
func queueStrokes(par int) float64 { return queuePars * float64(max(par, leastPar)) }

// delay says why the beginners of this tally are slow on a hole, or returns "" if they aren't.
func (t Tally) delay(par int) string {
	var reasons []string
	if t.Strokes >= queueStrokes(par) {
		reasons = append(reasons, fmt.Sprintf("average %.1f strokes on a par %d", t.Strokes, par))
	}
	if 1-t.Finished >= mostGivenUp {
		reasons = append(reasons, fmt.Sprintf("give up %.0f%% of rounds", 100*(1-t.Finished)))
	}
	if t.Wait >= longestWait {
		reasons = append(reasons, fmt.Sprintf("wait %.0f s a round for a moving object to pass", t.Wait))
	}
	if reasons == nil {
		return ""
	}
	why := "beginners " + strings.Join(reasons, ", and ")
	if t.Lost > oftenLost*t.Strokes {
		why += fmt.Sprintf("; balls lost in a round: %.1f", t.Lost)
	}
	if t.Hindered > oftenHindered*t.Strokes {
		why += fmt.Sprintf("; shots spoilt by a moving object in a round: %.1f", t.Hindered)
	}
	return why
}

// obstacle says what keeps the expert from the cup.
func (r *Report) obstacle(h hole.Hole, expert *golfer.Golfer) string {
	g := r.green
	switch {
	case g.Hazard(g.Cup().Tile):
		return fmt.Sprintf("the cup is on tile %d, which is %s", h.CupTile, h.Tiles[g.Cup().Tile].Surface)
	case math.IsInf(expert.Remaining(g.Tee()), 1):
		why := "no chain of linked tiles leads from the tee to the cup clear of hazards and wide enough for the ball"
		if len(h.Ledges) > 0 {
			why += ", and no putt over a ledge lands cleanly on one that does"
		}
		return why
	case g.Swept(g.Tee()):
		return "a moving object sweeps the tee, and all the green near it"
	}
	best, strokes, lost, hindered := g.Tee(), 0, 0, 0
	for _, level := range r.Levels {
		for _, round := range level.Sample {
			for _, s := range round.Strokes {
				strokes, lost = strokes+1, lost+s.Result.Penalty()
				if s.Result.Hindered {
					hindered++
				}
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
	case float64(lost) > oftenLost*float64(strokes) && len(h.Ledges) > 0:
		return fmt.Sprintf("%d%% of shots are lost in a hazard or off the green, and %s", 100*lost/strokes, where)
	case float64(lost) > oftenLost*float64(strokes):
		return fmt.Sprintf("%d%% of shots end in water or a pit, and %s", 100*lost/strokes, where)
	case float64(hindered) > oftenHindered*float64(strokes):
		return fmt.Sprintf("a moving object spoils %d%% of shots, and %s", 100*hindered/strokes, where)
	case !g.Holds(g.Cup().Tile):
		return "the cup is on a slope that a missed putt rolls back down, and " + where
	case g.Swept(g.Cup()):
		return "a moving object passes over the cup, and " + where
	}
	return where
}

package playtest

import (
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/ball"
	"github.com/puttscape/puttscape/internal/golfer"
	"github.com/puttscape/puttscape/internal/stream"
)

// An Assessment is the result of a short playtest.
type Assessment struct {
	// Playable says that the expert finished every round with strokes to spare.
	Playable bool
	Par      int     // as in a Report
	Advanced float64 // the mean score, which is a finer measure of difficulty than par
	Expert   float64 // the mean score
}

// Assess plays a few rounds on one core: enough to accept a new hole and give it a par. It depends
// on nothing but the hole.
func Assess(h hole.Hole) Assessment {
	const expertRounds, advancedRounds, spareStrokes = 12, 32, 3
	green := ball.NewGreen(h)
	mean := func(level golfer.Level, rounds int) (score float64, spare int) {
		g := golfer.New(h, green, level)
		spare = g.Limit()
		for n := range rounds {
			round := g.Play(stream.New(0, level.String(), n))
			score += float64(round.Score)
			spare = min(spare, g.Limit()-round.Score)
		}
		return score / float64(rounds), spare
	}
	expert, spare := mean(golfer.Expert, expertRounds)
	advanced, _ := mean(golfer.Advanced, advancedRounds)
	return Assessment{Playable: spare >= spareStrokes, Par: parFor(advanced), Advanced: advanced, Expert: expert}
}

package playtest

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/sim/golfer"
)

// An Assessment is the result of a short playtest.
type Assessment struct {
	// Playable says that the expert finished every round with strokes to spare.
	Playable bool
	Par      int     // as in a Report
	Advanced float64 // the mean score, which is a finer measure of difficulty than par
	// Steady says that even the advanced golfer finished every round with strokes to spare.
	Steady bool
}

// Assess plays a few rounds on one core: enough to accept a new hole and give it a par. It depends
// on nothing but the hole. Its rounds are the first of the usual playtest's, and it plays on for as
// long as the rest could well change the par, so the two seldom disagree.
func Assess(h hole.Hole) Assessment {
	green := ball.NewGreen(h)
	playable := finishes(h, green)
	a := rate(h, green, playable)
	a.Playable = playable
	return a
}

// Playable is the expert's half of Assess, which is the slower.
func Playable(h hole.Hole) bool { return finishes(h, ball.NewGreen(h)) }

// Rate is the other half, for a hole that is taken to be playable. It leaves Playable false.
func Rate(h hole.Hole) Assessment { return rate(h, ball.NewGreen(h), true) }

// Queues reports whether the usual playtest would say that a hole of some par holds up a queue. It plays
// only as many of that playtest's rounds as it needs to be fairly sure.
func Queues(h hole.Hole, par int) bool {
	// Where balls are lost, a few long rounds make much of the mean, and a short sample may have none.
	const leastRounds, riskyRounds = 12, 40
	beginner, slow := golfer.New(h, ball.NewGreen(h), golfer.Beginner), queueStrokes(par)
	played := playUntil(beginner, golfer.Beginner, leastRounds, func(c *count, low, high float64) bool {
		risky := c.lost > 0 || c.holed < c.rounds
		seldomGivenUp := 1-c.tally().Finished < mostGivenUp/2
		return low >= slow || high < slow && (!risky || c.rounds >= riskyRounds && seldomGivenUp)
	})
	return played.tally().delay(par) != ""
}

// spareStrokes is how far under the limit a round must end to show that a hole can be played.
const spareStrokes = 3

func finishes(h hole.Hole, green *ball.Green) bool {
	const rounds = 12
	expert := golfer.New(h, green, golfer.Expert)
	for n := range rounds {
		if expert.Play(rng.New(UsualSeed, golfer.Expert.String(), n)).Score > expert.Limit()-spareStrokes {
			return false
		}
	}
	return true
}

func rate(h hole.Hole, green *ball.Green, playable bool) Assessment {
	const leastRounds = 24
	advanced := golfer.New(h, green, golfer.Advanced)
	// The par of a hole that can't be played is only a guess, and its rounds are the longest.
	played := playUntil(advanced, golfer.Advanced, leastRounds, func(_ *count, low, high float64) bool {
		return !playable || ParFor(low) == ParFor(high)
	})
	mean := played.tally().Strokes
	return Assessment{Par: ParFor(mean), Advanced: mean, Steady: played.worst <= advanced.Limit()-spareStrokes}
}

// playUntil plays the usual playtest's rounds in order. After some least number, it stops as soon as the
// range in which the mean score of them all is likely to lie settles a question.
func playUntil(g *golfer.Golfer, level golfer.Level, leastRounds int, settles func(c *count, low, high float64) bool) *count {
	const sureness = 2.5 // standard errors
	played, squares := &count{}, 0.0
	for played.rounds < UsualRounds {
		round := g.Play(rng.New(UsualSeed, level.String(), played.rounds))
		played.add(round, false)
		squares += float64(round.Score * round.Score)
		n, mean := float64(played.rounds), played.tally().Strokes
		doubt := sureness * math.Sqrt(max(squares/n-mean*mean, 0)*(1/n-1.0/UsualRounds))
		if played.rounds >= leastRounds && settles(played, mean-doubt, mean+doubt) {
			break
		}
	}
	return played
}

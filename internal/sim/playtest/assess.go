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

// Rate is the other half, for a hole that is taken to be playable.
func Rate(h hole.Hole) (par int, advanced float64) {
	a := rate(h, ball.NewGreen(h), true)
	return a.Par, a.Advanced
}

func finishes(h hole.Hole, green *ball.Green) bool {
	const rounds, spareStrokes = 12, 3
	expert := golfer.New(h, green, golfer.Expert)
	for n := range rounds {
		if expert.Play(rng.New(UsualSeed, golfer.Expert.String(), n)).Score > expert.Limit()-spareStrokes {
			return false
		}
	}
	return true
}

func rate(h hole.Hole, green *ball.Green, playable bool) (a Assessment) {
	const leastRounds, sureness = 24, 2.5 // of the advanced golfer; standard errors
	advanced := golfer.New(h, green, golfer.Advanced)
	var sum, squares float64
	for n := 1.0; n <= UsualRounds; n++ {
		score := float64(advanced.Play(rng.New(UsualSeed, golfer.Advanced.String(), int(n)-1)).Score)
		sum, squares = sum+score, squares+score*score
		a.Advanced, a.Par = sum/n, parFor(sum/n)
		doubt := sureness * math.Sqrt(max(squares/n-a.Advanced*a.Advanced, 0)*(1/n-1.0/UsualRounds))
		// The par of a hole that can't be played is only a guess, and its rounds are the longest.
		if n >= leastRounds && (!playable || parFor(a.Advanced-doubt) == parFor(a.Advanced+doubt)) {
			break
		}
	}
	return a
}

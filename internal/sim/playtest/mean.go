package playtest

import (
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/sim/golfer"
)

// Mean returns the advanced golfer's mean score in some rounds, played on one core.
func Mean(h hole.Hole, rounds int, seed uint64) float64 {
	advanced, strokes := golfer.New(h, ball.NewGreen(h), golfer.Advanced), 0
	for n := range rounds {
		strokes += advanced.Play(rng.New(seed, golfer.Advanced.String(), n)).Score
	}
	return float64(strokes) / float64(rounds)
}

// UsualMean is the advanced golfer's mean score in the usual playtest.
func UsualMean(h hole.Hole) float64 { return Mean(h, UsualRounds, UsualSeed) }

package playtest

import (
	"context"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/sim/golfer"
)

// A Sample is the advanced golfer's score on a hole in some rounds, to which more can be added.
type Sample struct {
	advanced        *golfer.Golfer
	seed            uint64
	rounds, strokes int
}

// NewSample returns a sample that has no rounds yet.
func NewSample(h hole.Hole, seed uint64) *Sample {
	return &Sample{advanced: golfer.New(h, ball.NewGreen(h), golfer.Advanced), seed: seed}
}

// Mean plays on, on all cores, until the sample has some rounds, and returns its mean score.
func (s *Sample) Mean(rounds int) float64 {
	scores := make([]int, max(rounds-s.rounds, 0))
	_ = parallel.For(context.Background(), len(scores), func(n int) { // it fails only if it is cancelled
		scores[n] = s.advanced.Play(rng.New(s.seed, golfer.Advanced.String(), s.rounds+n)).Score
	})
	for _, score := range scores {
		s.rounds, s.strokes = s.rounds+1, s.strokes+score
	}
	return float64(s.strokes) / float64(s.rounds)
}

// Mean returns the advanced golfer's mean score in some rounds.
func Mean(h hole.Hole, rounds int, seed uint64) float64 { return NewSample(h, seed).Mean(rounds) }

// UsualMean is the advanced golfer's mean score in the usual playtest.
func UsualMean(h hole.Hole) float64 { return Mean(h, UsualRounds, UsualSeed) }

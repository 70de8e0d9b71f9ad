package course

import (
	"context"

	"github.com/puttscape/puttscape/internal/base/rng"
)

// Options are the callbacks of Generate. Any may be nil.
type Options struct {
	// Progress is told the name of each stage as it starts, and the share of all the work that is done.
	Progress func(stage string, done float64)
	// Warn is told of what was mended or overlooked in the inputs.
	Warn func(message string)
	// Growth is given the turns of the planting's automata, layer by layer. If the course is planted
	// more than once, the last call belongs to the result.
	Growth func(frames []GrowthFrame)
}

// A job is one run of the generator. Each stage is a method that fills in its part of the course.
type job struct {
	ctx     context.Context
	recipe  Recipe
	options Options
	course  *Course

	warnings warningLog
}

// seed returns the seed of a stage's random streams. own is the stage's entry in the recipe's seeds.
func (j *job) seed(stage string, own *int64) uint64 {
	if own == nil {
		own = &j.recipe.Seed
	}
	return rng.Derive(uint64(*own), stage)
}

func (j *job) progress(stage string, done float64) {
	if j.options.Progress != nil {
		j.options.Progress(stage, done)
	}
}

package holegen

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/sim/playtest"
	"github.com/puttscape/puttscape/internal/site"
)

// The effect of a revision on how hard a hole is, in strokes of the advanced golfer's mean.
const (
	UsualChange = 0.5
	LeastChange = 0.15
)

// An option is an edit that may make a hole easier or harder. The higher its price, the more it takes from the hole's character.
type option struct {
	edit
	price float64
}

// Regrade makes a hole harder by about some strokes, or easier if they are negative, with as few edits as will do.
// It reports false if the usual playtest finds less than LeastChange. The edits are chosen on other rounds than those, so
// that luck does not pass for a change. The hole's par moves as the playtest's does.
func Regrade(ctx context.Context, s Subject, strokes float64) (site.Hole, bool) {
	const (
		seed, mostTrials  = playtest.UsualSeed + 1, 9
		leastStep         = 0.05    // strokes
		enough            = 0.6     // the share of what is wanted, past which nothing drastic is done
		firstRounds, luck = 40, 0.1 // after which an edit is given up, if it is that many strokes short
		overshoot         = 0.8     // strokes by which it may be too hard
	)
	way, wanted := math.Copysign(1, strokes), math.Abs(strokes)
	options := s.easing()
	if way > 0 {
		options = s.hardening()
	}
	access, start, before := walkway.Survey(s.Closed().Hole), playtest.Mean(s.Hole.Hole, playtest.UsualRounds, seed), playtest.UsualMean(s.Hole.Hole)
	options = s.ranked(ctx, options, way, start)
	queued := way > 0 && playtest.Queues(s.Hole.Hole, playtest.ParFor(before))
	gained, after := 0.0, before
	for trials := 0; len(options) > 0 && trials < mostTrials && ctx.Err() == nil && min(gained, way*(after-before)) < wanted; options = options[1:] {
		if options[0].price == drastic && min(gained, way*(after-before)) >= enough*wanted {
			continue
		}
		next, ok := s.edited(options[0].edit)
		if !ok || !next.walks(access) {
			continue
		}
		trials++
		sample := playtest.NewSample(next.Hole.Hole, seed)
		if way*(sample.Mean(firstRounds)-start) < gained+leastStep-luck {
			continue
		}
		gain := way * (sample.Mean(playtest.UsualRounds) - start)
		if gain < gained+leastStep || way > 0 && gain > wanted+overshoot {
			continue
		}
		mean := playtest.UsualMean(next.Hole.Hole)
		if way < 0 || playtest.Playable(next.Hole.Hole) && (queued || !playtest.Queues(next.Hole.Hole, playtest.ParFor(mean))) {
			s, gained, after = next, gain, mean
		}
	}
	return s.reparred(before, after), way*(after-before) >= LeastChange && gained >= LeastChange
}

// Hopeless reports whether golfers so seldom finish a hole that its score says nothing of how hard it is.
func Hopeless(h hole.Hole) bool {
	const rounds, hopeless = 4, 7 // a count; strokes
	return playtest.Mean(h, rounds, playtest.UsualSeed) > hopeless && !playtest.Playable(h)
}

// reparred returns the subject's hole, with a par that has moved as the playtest's has between two mean scores. One that a recipe set stays.
func (s Subject) reparred(before, after float64) site.Hole {
	if step := playtest.ParFor(after) - playtest.ParFor(before); s.Draft == nil || s.Draft.Par != 0 {
		if s.Par = max(s.Par+step, min(s.Par, playtest.ParFor(0))); s.Draft != nil {
			s.Draft = new(*s.Draft)
			s.Draft.Par = s.Par
		}
	}
	return s.finished()
}

// ranked returns the options that can be made, with those first that a short playtest finds to do most for their price.
// After each heat only the better half plays on (successive halving; Karnin, Koren and Somekh 2013).
func (s Subject) ranked(ctx context.Context, options []option, way, start float64) []option {
	const seed, doubt = playtest.UsualSeed + 2, 0.15 // strokes that so few rounds may hide
	type trial struct {
		option
		sample *playtest.Sample
		merit  float64
	}
	trials := make([]trial, len(options))
	_ = parallel.For(ctx, len(options), func(i int) { // the caller sees that it was cancelled
		if h, ok := options[i].edit(s.Hole.Hole); ok {
			trials[i] = trial{option: options[i], sample: playtest.NewSample(h, seed)}
		}
	})
	trials = slices.DeleteFunc(trials, func(t trial) bool { return t.edit == nil })
	field := trials
	for _, rounds := range []int{10, 30} {
		_ = parallel.For(ctx, len(field), func(i int) {
			field[i].merit = (way*(field[i].sample.Mean(rounds)-start) + doubt) / field[i].price
		})
		slices.SortStableFunc(field, func(a, b trial) int { return cmp.Compare(b.merit, a.merit) })
		field = field[:(len(field)+1)/2]
	}
	return lists.Map(trials, func(t trial) option { return t.option })
}

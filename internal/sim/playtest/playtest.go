// Package playtest has computer golfers play holes many times, and says how each one plays.
package playtest

import (
	"context"
	"fmt"
	"math"
	"sync"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/sim/golfer"
)

// The options of a playtest for which none are given.
const (
	UsualRounds = 100
	UsualSeed   = 1
)

// maxRounds is the limit of Options.Rounds.
const maxRounds = 100_000

// Options set a playtest.
type Options struct {
	Rounds int // for each hole and level; at least 1
	Seed   uint64
	// Progress, if set, is told the share of the work that is done, by one goroutine at a time.
	Progress func(done float64)
}

// A Report says how one hole plays.
type Report struct {
	Levels [golfer.Levels]Tally
	Limit  int // the most strokes that a round may take
	// Par is the suggested par: the advanced golfer's mean, rounded, and at least 2.
	Par int
	// Flags say what a designer should look at, if anything.
	Flags []Flag

	green *ball.Green
}

// A Tally sums up one level's rounds of a hole.
type Tally struct {
	Strokes  float64 // the mean score
	Aces     float64 // the share of rounds holed in one
	Finished float64 // the share holed within the limit
	// These are means for a round.
	Lost     float64 // balls
	Hindered float64 // shots that a moving object struck, or that ended in its way
	Wait     float64 // s spent waiting for the moment to putt
	// Sample holds the first rounds, for drawing.
	Sample []golfer.Round
}

const (
	sampleRounds = 12
	// batchRounds is how many rounds make one piece of parallel work.
	batchRounds = 16
	leastPar    = 2
)

// Run plays every hole at every level, on all cores. The reports don't depend on how many there
// are, nor on a hole's place in the list.
func Run(ctx context.Context, holes []hole.Hole, o Options) ([]Report, error) {
	if o.Rounds < 1 || o.Rounds > maxRounds {
		return nil, fmt.Errorf("a playtest takes from 1 to %d rounds, not %d", maxRounds, o.Rounds)
	}
	var lock sync.Mutex
	played, all := 0, len(holes)*int(golfer.Levels)*o.Rounds
	tell := func(rounds int) {
		lock.Lock()
		defer lock.Unlock()
		if played += rounds; o.Progress != nil {
			o.Progress(float64(played) / float64(all))
		}
	}
	reports := make([]Report, len(holes))
	for i, h := range holes {
		var err error
		if reports[i], err = play(ctx, h, o, tell); err != nil {
			return nil, err
		}
	}
	return reports, nil
}

func play(ctx context.Context, h hole.Hole, o Options, tell func(rounds int)) (Report, error) {
	r := Report{green: ball.NewGreen(h)}
	var golfers [golfer.Levels]*golfer.Golfer
	if err := parallel.For(ctx, len(golfers), func(i int) { golfers[i] = golfer.New(h, r.green, golfer.Level(i)) }); err != nil {
		return r, err
	}
	batches := (o.Rounds + batchRounds - 1) / batchRounds
	counts := make([]count, len(golfers)*batches)
	err := parallel.For(ctx, len(counts), func(i int) {
		level, first := golfer.Level(i%len(golfers)), i/len(golfers)*batchRounds
		last := min(first+batchRounds, o.Rounds)
		for n := first; n < last && ctx.Err() == nil; n++ {
			counts[i].add(golfers[level].Play(rng.New(o.Seed, level.String(), n)), n < sampleRounds)
		}
		tell(last - first)
	})
	if err != nil {
		return r, err
	}
	for level := range golfers {
		var sum count
		for i := level; i < len(counts); i += len(golfers) {
			sum.merge(counts[i])
		}
		r.Levels[level] = sum.tally()
	}
	r.Limit, r.Par = golfers[golfer.Expert].Limit(), ParFor(r.Levels[golfer.Advanced].Strokes)
	r.Flags = r.flags(h, golfers[golfer.Expert])
	return r, nil
}

// ParFor returns the par that suits a mean score of the advanced golfer.
func ParFor(advancedMean float64) int { return max(int(math.Round(advancedMean)), leastPar) }

// A count holds the sums from which a tally is worked out.
type count struct {
	rounds, strokes, aces, holed int
	lost, hindered               int
	worst                        int     // score
	wait                         float64 // s
	sample                       []golfer.Round
}

func (c *count) add(r golfer.Round, keep bool) {
	c.rounds++
	c.strokes += r.Score
	c.worst = max(c.worst, r.Score)
	if r.Holed {
		c.holed++
	}
	if r.Score == 1 {
		c.aces++
	}
	for _, s := range r.Strokes {
		c.lost, c.wait = c.lost+s.Result.Penalty(), c.wait+s.Wait
		if s.Result.Hindered {
			c.hindered++
		}
	}
	if keep {
		c.sample = append(c.sample, r)
	}
}

func (c *count) merge(d count) {
	*c = count{
		c.rounds + d.rounds, c.strokes + d.strokes, c.aces + d.aces, c.holed + d.holed,
		c.lost + d.lost, c.hindered + d.hindered, max(c.worst, d.worst), c.wait + d.wait, append(c.sample, d.sample...),
	}
}

func (c *count) tally() Tally {
	n := float64(c.rounds)
	return Tally{
		Strokes: float64(c.strokes) / n, Aces: float64(c.aces) / n, Finished: float64(c.holed) / n,
		Lost: float64(c.lost) / n, Hindered: float64(c.hindered) / n, Wait: c.wait / n, Sample: c.sample,
	}
}

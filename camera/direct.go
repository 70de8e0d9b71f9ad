package camera

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/base/rng"
)

// errNoWay says that a directed flight can't be completed.
var errNoWay = errors.New("there is no way between two shots")

// The director chooses, refines and joins takes in so many rounds at most. In the first few, it retakes what is merely poor.
const rounds, retakes = 12, 3

// A beat is one thing that a directed flight shows, and the ways in which it might.
type beat struct {
	kind     Kind // Transition for a sight on the way to a hole
	hole     int
	sketches func() []sketch
	optional bool // it is left out if it can't be shot well
	options  []*option
	chosen   *option
	// join leads to it from the beat before. kept says that it comes from an earlier flight.
	join *take
	kept bool
	// slip is the share of a step by which the shot's ends miss the stations, in a flight that was timed otherwise.
	slip [2]float64
}

// An option is a take, and the sketch by which it may yet be refined.
type option struct {
	*take
	sketch *sketch // nil once it is final
}

// A director plans a directed flight.
type director struct {
	*crew
	sky     *skyline
	options Options
	high    bool // it keeps to the manner of a high flight
	beats   []*beat
	joins   map[[2]*option]*take
}

func newDirector(sky *skyline, o Options, step float64) *director {
	return &director{crew: newCrew(newVolume(sky.site, sky.shapes), o, step), sky: sky, options: o, joins: map[[2]*option]*take{}}
}

// random returns the random numbers for one piece of work on a beat.
func (d *director) random(work string, b *beat, more int) *rand.Rand {
	return rng.New(d.options.Seed, work+string(b.kind), b.hole, more)
}

// direct plans a whole flight.
func (d *director) direct(ctx context.Context) (*Flight, error) {
	d.beats = []*beat{d.opening()}
	for i := range d.site.Lines {
		d.beats = append(d.beats, d.holeBeat(i+1))
	}
	d.beats = append(d.beats, d.closing())
	const ballShare = 1.0 / 3 // of the holes
	return d.complete(ctx, int(math.Round(ballShare*float64(len(d.site.Lines)))))
}

// complete shoots the beats that have no take yet, with so many balls at most, and joins them all up.
func (d *director) complete(ctx context.Context, balls int) (*Flight, error) {
	const poor = 9.0 // the cost of a shot that is worth another try
	if err := parallel.For(ctx, len(d.beats), func(i int) { d.audition(d.beats[i]) }); err != nil {
		return nil, err
	}
	d.castBalls(balls)
	asides := d.addAsides()
	if err := parallel.For(ctx, len(asides), func(i int) { d.audition(asides[i]) }); err != nil {
		return nil, err
	}
	for round := range rounds {
		d.options.Progress(1 - 0.6/float64(round+1))
		if err := d.addFallbacks(ctx, round); err != nil {
			return nil, err
		}
		d.choose()
		if err := cmp.Or(d.refineChosen(ctx), d.joinChosen(ctx)); err != nil {
			return nil, err
		}
		faulty := func(t *take) bool {
			return t != nil && (!t.sound || round < retakes && t.cost > poor && t.move != highMove)
		}
		done := true
		for i, b := range d.beats {
			done = done && !faulty(b.chosen.take) && !faulty(b.join)
			if b.optional && (faulty(b.chosen.take) || faulty(b.join) || faulty(d.beats[i+1].join)) && round >= retakes {
				b.options = nil
			}
		}
		if done {
			return d.assemble()
		}
	}
	return nil, errNoWay
}

// audition glances at each of a beat's sketches, and keeps the best of each move from each direction.
func (d *director) audition(b *beat) {
	const whim, most, sector = 0.5, 36, 30 * deg
	const fair, mended = 5.0, 0.55 // a cost; the share of any more that is still there after refining, as a rule
	if b.sketches == nil {
		return
	}
	random, sketches := d.random("whim", b, 0), b.sketches()
	for i := range sketches {
		s := &sketches[i]
		s.bias += whim * random.Float64()
		t := d.shoot(s, nudge{}, glance, math.Inf(1))
		if !t.sound {
			t.cost -= unsoundCost - 2 // refining mends most of those that only graze something
		}
		if t.cost -= (1 - mended) * max(t.cost-s.bias-fair, 0); !math.IsNaN(t.cost) {
			b.options = append(b.options, &option{t, s})
		}
	}
	slices.SortStableFunc(b.options, func(a, b *option) int { return cmp.Compare(a.cost, b.cost) })
	type family struct {
		move     string
		sector   int
		leftward bool
	}
	seen := map[family]bool{}
	b.options = slices.DeleteFunc(b.options, func(o *option) bool {
		first, last := o.stations[0].yaw, o.stations[len(o.stations)-1].yaw
		f := family{o.move, int(math.Floor(first / sector)), last > first}
		spare := seen[f] || len(seen) >= most && o.roll == nil
		seen[f] = true
		return spare
	})
}

// castBalls picks the holes on which the camera follows a ball: those where it is best seen and has most to do, but never two in a row.
func (d *director) castBalls(count int) {
	const moverGain, leapGain, waitCost, worst = 2.5, 2, 0.15, 14
	type audition struct {
		*beat
		cost float64
	}
	var all []audition
	rolling := map[int]bool{}
	for _, b := range d.beats {
		i := slices.IndexFunc(b.options, func(o *option) bool { return o.roll != nil })
		switch {
		case i < 0:
		case b.sketches == nil:
			rolling[b.hole] = true
		case b.options[0].move != throughMove && b.options[0].move != circleMove && b.options[i].cost < worst:
			r := b.options[i].roll
			all = append(all, audition{b, b.options[i].cost + waitCost*r.Period - moverGain*min(r.Period, 1) - leapGain*r.leap()})
		}
	}
	slices.SortStableFunc(all, func(a, b audition) int { return cmp.Compare(a.cost, b.cost) })
	for _, a := range all {
		if count > 0 && !rolling[a.hole-1] && !rolling[a.hole+1] {
			rolling[a.hole], count = true, count-1
		}
	}
	for _, b := range d.beats {
		if b.kind != Hole || b.sketches == nil {
			continue
		}
		b.options = slices.DeleteFunc(b.options, func(o *option) bool { return o.roll != nil && !rolling[b.hole] })
		b.favour(followMove)
	}
}

// addFallbacks leaves out the optional beats that have no good take. After the first rounds it offers a high
// take of each hole that has none, and later of each whose shot or joins are still unsound.
func (d *director) addFallbacks(ctx context.Context, round int) error {
	const passable = 12.0
	good := func(o *option) bool { return o.cost < passable }
	d.beats = slices.DeleteFunc(d.beats, func(b *beat) bool { return b.optional && !slices.ContainsFunc(b.options, good) })
	for i, b := range d.beats {
		if b.kind == Hole && b.sketches != nil && !slices.ContainsFunc(b.options, func(o *option) bool { return o.move == highMove }) {
			stuck := round > rounds/2 && (!b.chosen.sound || !b.join.sound || !d.beats[i+1].join.sound)
			if stuck || len(b.options) == 0 || round >= retakes && !slices.ContainsFunc(b.options, good) {
				t, err := d.highTake(ctx, b)
				if err != nil {
					return err
				}
				b.options = append(b.options, &option{take: t})
			}
		}
		if len(b.options) == 0 {
			return errNoWay
		}
	}
	return nil
}

// choose picks an option for each beat, by Viterbi's algorithm. A move costs more the more lately it was used.
func (d *director) choose() {
	type path struct {
		option *option
		isHole bool
		cost   float64
		before *path
	}
	staleness := func(p *path, move string) (cost float64) {
		// The first is for the hole before, whose move may not be used again.
		for _, repeat := range [...]float64{1000, 1.6, 1.1, 0.8, 0.55, 0.4, 0.3, 0.2} {
			for p != nil && !p.isHole {
				p = p.before
			}
			if p == nil {
				break
			}
			if p.option.move == move && (move != throughMove && move != followMove && move != circleMove || repeat > unsoundCost) {
				cost += repeat
			}
			p = p.before
		}
		return cost
	}
	paths := []*path{nil}
	for _, b := range d.beats {
		next := make([]*path, len(b.options))
		for i, o := range b.options {
			for _, p := range paths {
				cost := o.cost
				if p != nil {
					cost += p.cost + d.joinCost(p.option, o)
				}
				if b.kind == Hole && !d.high {
					cost += staleness(p, o.move)
				}
				if next[i] == nil || cost < next[i].cost {
					next[i] = &path{o, b.kind == Hole, cost, p}
				}
			}
		}
		paths = next
	}
	p := slices.MinFunc(paths, func(a, b *path) int { return cmp.Compare(a.cost, b.cost) })
	for i := len(d.beats) - 1; i >= 0; i-- {
		d.beats[i].chosen, p = p.option, p.before
	}
}

// joinCost is a guess, to which is added whatever a join that has been tried costs over the usual.
func (d *director) joinCost(from, to *option) float64 {
	const usual = 7.5
	cost := d.joinGuess(from.take, to.take)
	if t := d.joins[[2]*option{from, to}]; t != nil {
		cost += max(t.cost-usual, 0)
	}
	return cost
}

// refineChosen makes the chosen takes final, with an eye to their neighbours.
func (d *director) refineChosen(ctx context.Context) error {
	const tries, untriedGain = 50, 1.0 // a count; about what refining takes off a cost
	refined := make([]*take, len(d.beats))
	err := parallel.For(ctx, len(d.beats), func(i int) {
		b := d.beats[i]
		if b.chosen.sketch == nil {
			return
		}
		refined[i] = d.refine(b.chosen.sketch, d.random("refine", b, slices.Index(b.options, b.chosen)), tries, func(t *take) (cost float64) {
			if i > 0 {
				cost += d.joinGuess(d.beats[i-1].chosen.take, t)
			}
			if i+1 < len(d.beats) {
				cost += d.joinGuess(t, d.beats[i+1].chosen.take)
			}
			return cost
		})
		refined[i].cost -= untriedGain // so that the work is not thrown away for a take that is barely better
	})
	for i, t := range refined {
		if t != nil {
			*d.beats[i].chosen = option{take: t}
		}
	}
	return err
}

// joinChosen gives each beat its join from the one before.
func (d *director) joinChosen(ctx context.Context) error {
	leastLift := math.Inf(-1)
	if d.high {
		leastLift = 1.5 // m
	}
	err := parallel.For(ctx, len(d.beats)-1, func(i int) {
		from, b := d.beats[i].chosen, d.beats[i+1]
		if b.kept {
			return
		}
		if b.join = d.joins[[2]*option{from, b.chosen}]; b.join == nil {
			b.join = d.join(from.take, b.chosen.take, leastLift, d.random("join", b, 0))
		}
	})
	for i, b := range d.beats[1:] {
		d.joins[[2]*option{d.beats[i].chosen, b.chosen}] = b.join
	}
	return err
}

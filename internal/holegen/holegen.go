// Package holegen makes new minigolf holes.
//
// A course is planned first: each hole gets a role, one or two families and a share of the ground.
// Each is then drawn at random to that brief, again and again, until a drawing fits its ground, can
// be reached by walkways, and plays as hard as it should for the computer's golfers.
package holegen

import (
	"context"
	"fmt"
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/parallel"
	"github.com/puttscape/puttscape/internal/playtest"
	"github.com/puttscape/puttscape/internal/stream"
	"github.com/puttscape/puttscape/internal/theme"
)

// Options describe the course that holes are wanted for.
type Options struct {
	Seed       uint64
	Theme      *theme.Theme
	Slots      []Slot   // the running order
	Difficulty float64  // from 0 to 1
	Families   []string // those to choose from; all, if it is empty
	// Ground is how much the new holes should take between them, as Ground measures it. With 0 each
	// gets about UsualGround. They take more if they can't be made smaller.
	Ground float64
}

// A Slot is a place in the running order.
type Slot struct {
	Given  bool   // it has a hole already
	Family string // of the hole to be made for it, or "" for any
}

// A Made is a new hole.
type Made struct {
	hole.Hole
	Slot     int
	Families []string // the one that it is named for, then any that is combined with it
	Strokes  float64  // the advanced golfer's mean
}

// Generate makes a hole for each slot that has none, on all cores.
func Generate(ctx context.Context, o Options) ([]Made, error) {
	list, err := briefs(o, stream.New(o.Seed, "order"))
	if err != nil {
		return nil, err
	}
	made := make([]Made, len(list))
	if err := parallel.For(ctx, len(list), func(i int) { made[i] = list[i].search(ctx, o) }); err != nil {
		return nil, err
	}
	for i, m := range made {
		if m.Tiles == nil {
			return nil, fmt.Errorf("hole %d: no playable hole of the family %s was found; try another seed", list[i].slot+1, list[i].main.name)
		}
	}
	return made, nil
}

// The effort that one hole may take.
const (
	maxDrawings  = 400
	maxPlaytests = 4 // of playable holes: the one nearest to its role is then taken
	// patience is how many drawings may fail before a hole gives up its second family.
	patience = 24
)

// hardness returns how hard a hole should be made, from 0 to 1.
func (b brief) hardness(difficulty float64) float64 {
	offset := [...]float64{-0.25, 0.2, 0.25}[b.role]
	if b.slot == 0 {
		offset = -0.45
	}
	return min(max(difficulty+offset, 0), 1)
}

// miss returns how far an advanced golfer's mean score is from those that suit the role.
func (b brief) miss(strokes, difficulty float64) float64 {
	const leastFun, hardSpread = 1.4, 1.1
	divide := 2.1 + 0.7*difficulty // between easy holes and hard ones
	if b.role == easyRole {
		return max(leastFun-strokes, strokes-divide, 0)
	}
	return max(divide-strokes, strokes-divide-hardSpread, 0)
}

// search draws holes to the brief, and returns the first that meets it or else the best.
func (b brief) search(ctx context.Context, o Options) (best Made) {
	const shrink, relax, steer = 0.9, 1.02, 0.2
	size, hard, limit := min(max((b.ground-b.main.least)/16, 0), 1), b.hardness(o.Difficulty), b.ground
	least, playtests := math.Inf(1), 0
	for n, failed := 0, 0; n < maxDrawings && least > 0 && playtests < maxPlaytests && ctx.Err() == nil; n++ {
		if failed++; failed > patience && b.partner != nil {
			b.partner, failed, size = nil, 0, min(size+0.3, 1)
		}
		d := design{random: stream.New(o.Seed, "hole", b.slot, n), theme: o.Theme, size: size, hard: hard}
		if !d.draw(b.parts(&d)) {
			continue
		}
		if plan := d.sketch.Plan(); !compact(plan) || ground(plan) > limit {
			if size *= shrink; size < 0.1 && b.partner == nil {
				limit *= relax
			}
			continue
		}
		d.dress()
		h, err := d.sketch.Hole()
		if err != nil || !sitable(h) {
			continue
		}
		play := playtest.Assess(h)
		if !play.Playable {
			hard = max(hard-steer, 0)
			continue
		}
		playtests, failed = playtests+1, 0
		if miss := b.miss(play.Advanced, o.Difficulty); miss < least {
			h.Name, h.Par = b.name, play.Par
			least, best = miss, Made{Hole: h, Slot: b.slot, Families: b.familyNames(), Strokes: play.Advanced}
		}
		if tooHard := b.miss(play.Advanced-0.01, o.Difficulty) < b.miss(play.Advanced, o.Difficulty); tooHard {
			hard, b.partner = max(hard-steer, 0), nil
		} else {
			hard = min(hard+steer, 1)
		}
	}
	return best
}

// parts returns the brief's families in the order that they are played.
func (b brief) parts(d *design) []family {
	switch {
	case b.partner == nil:
		return []family{b.main}
	case b.main.ends || !b.partner.ends && d.chance(0.5):
		return []family{*b.partner, b.main}
	}
	return []family{b.main, *b.partner}
}

func (b brief) familyNames() []string {
	if b.partner == nil {
		return []string{b.main.name}
	}
	return []string{b.main.name, b.partner.name}
}

// EstimatePar playtests a designer's hole for its par, as new holes are. The par is a guess if an
// expert can hardly finish the hole.
func EstimatePar(h hole.Hole) (par int, guess bool) {
	// A hole that is never finished would otherwise get the limit on strokes for its par.
	const unfinishedPar = 6
	play := playtest.Assess(h)
	if !play.Playable {
		return min(play.Par, unfinishedPar), true
	}
	return play.Par, false
}

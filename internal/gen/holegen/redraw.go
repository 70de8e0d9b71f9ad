package holegen

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/sim/playtest"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// A Room is where a new hole must fit into a finished course. It returns the motion that takes a drawing to its best
// place and how ill that suits, in metres, or false if the drawing fits nowhere.
type Room func(Made) (place geom.Motion, cost float64, ok bool)

// A Request is for one new hole in a finished course.
type Request struct {
	// Options has a slot for each hole of the course, of which all but one are given. Its ground is that one's.
	Options
	Used [][]string // the families of each slot, as far as they are known
	Room Room       // nil if the hole's place does not matter
	// Strokes holds the least and the greatest mean score that the hole may have. If it is nil, the hole should suit its place in the round.
	Strokes *[2]float64
}

// A candidate is a drawing that has been placed and rated.
type candidate struct {
	Made
	place geom.Motion
	cost  float64 // m
}

// Redraw returns a hole that meets a request, with no name, and the motion to its place. It reports false if it finds none.
func Redraw(ctx context.Context, r Request) (Made, geom.Motion, bool) {
	const mostFamilies = 2
	slot := slices.IndexFunc(r.Slots, func(s Slot) bool { return !s.Given })
	families := []string{r.Slots[slot].Family}
	if r.Slots = slices.Clone(r.Slots); families[0] == "" {
		families = r.rarest(slot)
	}
	if s := &r.Slots[slot]; !s.Through { // it is dealt none, but a windmill's sails turn
		s.Obstacle = cmp.Or(s.Obstacle, obstacle.None)
	}
	for _, r.Slots[slot].Family = range families[:min(len(families), mostFamilies)] {
		list, err := briefs(r.Options, rng.New(r.Seed, "order", slot))
		if err != nil {
			break
		}
		s := search{brief: list[0], Options: r.Options}
		s.partner = nil
		if c, ok := best(s.candidates(ctx, r)); ok {
			return c.Made, c.place, true
		}
	}
	return Made{}, geom.Motion{}, false
}

// rarest returns the families that may be used for a slot, with those first that suit it and that the course has least of.
func (r Request) rarest(slot int) []string {
	d := dealer{random: rng.New(r.Seed, "family", slot), uses: map[string]float64{}, unbuildable: *cmp.Or(r.Unbuildable, new(1))}
	for _, f := range families() {
		if len(r.Families) == 0 || slices.Contains(r.Families, f.name) {
			d.allowed = append(d.allowed, f)
		}
	}
	for _, name := range slices.Concat(r.Used...) {
		d.uses[name]++
	}
	b, _ := briefFor(r.Options, slot, 0) // Redraw meets any fault again
	b.ground = cmp.Or(r.Ground, UsualGround)
	var names []string
	for len(d.allowed) > 0 {
		beside := slices.Concat(r.Used[max(slot-1, 0):min(slot+2, len(r.Used))]...)
		f, ok := d.main(b, beside, r.Slots[slot].StepFree)
		if !ok { // those that are left can't be accessible
			break
		}
		count := len(d.allowed)
		names, d.allowed = append(names, f.name), slices.DeleteFunc(d.allowed, func(g family) bool { return g.name == f.name })
		if len(d.allowed) == count { // it stands for one that can't be built
			break
		}
	}
	return names
}

// candidates draws holes until it has a few that fit the room and play as they must.
func (s search) candidates(ctx context.Context, r Request) (found []candidate) {
	const (
		enough, mostRated, mostPlaced = 3, 10, 14
		shrink                        = 0.65
		strokePrice                   = 3.0 // m
	)
	s.start()
	for n, rated, tried := 0, 0, 0; n < maxDrawings && len(found) < enough && rated < mostRated && tried < mostPlaced && ctx.Err() == nil; n++ {
		m, ok := s.attempt(n)
		if !ok {
			continue
		}
		c := candidate{Made: m}
		tried++
		s.failures, s.main.variant = 0, s.main.variant+1
		if r.Room != nil {
			if c.place, c.cost, ok = r.Room(m); !ok {
				s.size *= shrink
				continue
			}
		}
		rated++
		c.Strokes = playtest.UsualMean(m.Hole)
		miss := s.miss(c.Strokes)
		if r.Strokes != nil {
			miss = c.Strokes - min(max(c.Strokes, r.Strokes[0]), r.Strokes[1])
		}
		if c.Par, c.cost = playtest.ParFor(c.Strokes), c.cost+strokePrice*math.Abs(miss); miss == 0 || r.Strokes == nil {
			found = append(found, c)
		}
		if miss != 0 {
			s.hard = min(max(s.hard-math.Copysign(steer, miss), 0), 1)
		}
	}
	return found
}

// best returns the candidate of least cost that can be finished. One that holds up a queue is a last resort.
func best(found []candidate) (pick candidate, ok bool) {
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	for _, c := range found {
		if !playtest.Playable(c.Hole) {
			continue
		}
		if !playtest.Queues(c.Hole, c.Par) {
			return c, true
		}
		if !ok {
			pick, ok = c, true
		}
	}
	return pick, ok
}

// Miss returns by how many strokes a hole's mean score is above those that suit a slot's difficulty, or below them.
func Miss(h hole.Hole, difficulty, strokes float64) float64 {
	b, _ := briefFor(Options{Slots: []Slot{{Difficulty: &difficulty}}}, 0, 0) // such a slot has no fault
	if slices.ContainsFunc(h.Objects, isMoving) {
		b.obstacle = obstacle.Bar // any kind costs as much
	}
	return b.miss(strokes)
}

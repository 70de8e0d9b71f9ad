package changes

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/sim/playtest"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/holeshape"
)

// placeOf returns the number of the base's hole whose place in the round hole i has, or 0 if it is added.
func (c *comparison) placeOf(i int) int {
	if c.was[i] == 0 {
		return 0
	}
	added := func(number int) bool { return number == 0 }
	earlier := len(slices.DeleteFunc(slices.Clone(c.was[:i]), added))
	return slices.DeleteFunc(slices.Sorted(slices.Values(c.was)), added)[earlier]
}

// order tells of the holes that are dropped, swapped and renumbered.
func (c *comparison) order() {
	for _, h := range c.base.Holes {
		if !slices.Contains(c.was, h.Number) {
			c.say(fmt.Sprintf("hole %d dropped", h.Number), "the old hole %d, %s, is dropped", h.Number, h.Name)
			c.markOld(h.Outline()...)
		}
	}
	var old, now []int
	for i, was := range c.was {
		place := c.placeOf(i)
		if was < place {
			c.say(fmt.Sprintf("holes %d and %d swapped", was, place), "holes %d and %d have changed places: %s is now hole %d, and %s hole %d",
				was, place, c.base.Holes[was-1].Name, i+1, c.base.Holes[place-1].Name, slices.Index(c.was, place)+1)
		}
		if was != 0 && was == place && was != i+1 {
			old, now = append(old, was), append(now, i+1)
		}
	}
	if len(old) == 1 {
		c.say("", "the old hole %d is now hole %d", old[0], now[0])
	} else if len(old) > 1 {
		c.say("", "the old holes %s are now %s", numbered(old), numbered(now))
	}
}

// A holeChange is what is said of one hole.
type holeChange struct {
	word    string // for the summary
	clauses []string
	moved   bool // it differs on the ground
	settled bool // only its heights do
}

func (h *holeChange) add(word, format string, args ...any) {
	if h.clauses = append(h.clauses, fmt.Sprintf(format, args...)); h.word == "" {
		h.word = word
	}
}

// holes tells of each hole that is new or is not as it was.
func (c *comparison) holes(ctx context.Context) error {
	found := make([]holeChange, len(c.was))
	err := parallel.For(ctx, len(found), func(i int) { found[i] = c.hole(i) })
	var settled []int
	for i, change := range found {
		h := c.now.Holes[i]
		if words := ""; len(change.clauses) > 0 {
			if change.word != "" {
				words = fmt.Sprintf("hole %d %s", h.Number, change.word)
			}
			subject := fmt.Sprintf("hole %d", h.Number)
			if !hasPlainName(h) {
				subject += ", " + h.Name + ","
			}
			c.say(words, "%s %s", subject, strings.Join(change.clauses, "; "))
		} else if change.settled {
			settled = append(settled, h.Number)
		}
		if change.moved {
			c.mark(h.Outline()...)
		}
	}
	if len(settled) == 1 {
		c.say("", "hole %d has new levels", settled[0])
	} else if len(settled) > 1 {
		c.say("", "holes %s have new levels", numbered(settled))
	}
	return err
}

func (c *comparison) hole(i int) (change holeChange) {
	now := c.now.Holes[i]
	if c.was[i] == 0 {
		change.moved = true
		change.add("added", "is a new %s: par %d, and %.1f strokes in the playtest", sortOf(now), now.Par, playtest.UsualMean(now.Hole))
		return change
	}
	old := c.base.Holes[c.was[i]-1]
	_, congruent := holeshape.Congruent(old.Hole, now.Hole)
	switch {
	case congruent || holeshape.SamePlan(old.Closed().Hole, now.Closed().Hole) && !recontoured(old, now):
		if c.placeOf(i) == old.Number {
			c.displacement(old, now, &change)
		} else {
			change.moved = true
		}
		if len(old.StreamTiles) > 0 && len(now.StreamTiles) == 0 {
			change.add("", "has no stream in play now")
		} else if len(old.StreamTiles) == 0 && len(now.StreamTiles) > 0 {
			change.add("", "has a stream in play now")
		}
		change.settled = change.settled || !congruent && c.placeOf(i) == old.Number
		if old.Par != now.Par {
			change.add(fmt.Sprint("par ", now.Par), "is now par %d, not %d", now.Par, old.Par)
		}
	default:
		c.reshaping(old, now, &change)
	}
	if old.Name != now.Name && (!hasPlainName(old) || !hasPlainName(now)) {
		change.add("renamed", "was called %s", old.Name)
	}
	return change
}

// hasPlainName reports whether a hole is called only by its number.
func hasPlainName(h site.Hole) bool { return h.Name == fmt.Sprintf("Hole %d", h.Number) }

// displacement tells how a hole that keeps its shape has moved.
func (c *comparison) displacement(old, now site.Hole, change *holeChange) {
	const noticed, noticedTurn = 0.005, 0.5 // m; degrees
	motion := holeshape.Onto(old.Hole, now.Hole)
	middle := footprint.Bounds(old.Outline()).Centre()
	distance := motion.Apply(middle).Dist(middle.Add(c.shift.Plan()))
	turn := math.Abs(math.Remainder(motion.Turn, 2*math.Pi)) * 180 / math.Pi
	switch {
	case distance >= noticed && turn >= noticedTurn:
		change.add("moved", "has moved %s and turned %.0f°", c.distance(distance), turn)
	case distance >= noticed:
		change.add("moved", "has moved %s", c.distance(distance))
	case turn >= noticedTurn:
		change.add("turned", "has turned %.0f°", turn)
	}
	change.moved, change.settled = len(change.clauses) > 0, !c.same(old.Tee, now.Tee)
}

// distance spells a length, to the centimetre if it is short.
func (c *comparison) distance(metres float64) string {
	if metres < 0.1 {
		return c.unit.Length(metres, 2)
	}
	return c.unit.Length(metres, 1)
}

// reshaping tells how a hole plays that has another shape, or other things on it.
func (c *comparison) reshaping(old, now site.Hole, change *holeChange) {
	const noticed = 0.1 // strokes
	before, after := playtest.UsualMean(old.Hole), playtest.UsualMean(now.Hole)
	word, par := "altered", fmt.Sprintf("par %d", now.Par)
	if after < before-noticed {
		word = "easier"
	} else if after > before+noticed {
		word = "harder"
	}
	if old.Par != now.Par {
		par = fmt.Sprintf("par %d to %d", old.Par, now.Par)
	}
	figures := fmt.Sprintf("%s, and %.1f to %.1f strokes in the playtest", par, before, after)
	change.moved = true
	if !sameWalls(old.Closed(), now.Closed()) {
		change.add("redrawn", "is a new %s: %s", sortOf(now), figures)
		return
	}
	change.add(word, "is %s: %s", word, figures)
	for _, detail := range details(old, now) {
		change.add("", "%s", detail)
	}
}

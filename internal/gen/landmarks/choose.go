// Package landmarks chooses a course's buildings and set pieces and the holes that they go with, and
// stands those that are not played through beside their holes.
package landmarks

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Options say what may be chosen.
type Options struct {
	Seed  uint64
	Theme theme.Landmarks
	// Catalogue holds every kind, at the size that it has in the theme. If it is nil, they are the usual ones.
	Catalogue []landmark.Kind
	Kinds     []string // to choose from, in place of the theme's
	Count     int      // how many are wanted, with those that slots name
	// Sails is the most windmills that may be played through.
	Sails int
	Still bool // nothing turns

	Island bool
	Stream bool // the course is likely to have one
	Slots  []Slot
}

func (o Options) catalogue() []landmark.Kind {
	if o.Catalogue == nil {
		return landmark.Kinds()
	}
	return o.Catalogue
}

// named returns the kind of a name, if there is one.
func (o Options) named(name string) (landmark.Kind, bool) {
	kinds := o.catalogue()
	if i := slices.IndexFunc(kinds, func(k landmark.Kind) bool { return k.Name == name }); i >= 0 {
		return kinds[i], true
	}
	return landmark.Kind{}, false
}

// A Slot is a place in the running order.
type Slot struct {
	Named  string // the kind that it must have, if any
	Barred bool   // it is to have none
	Pinned bool   // it has a fixed place, where a landmark may find no room
	// Passage says that its hole can be drawn through a landmark, and Sails that it can be swept by a windmill's.
	Passage, Sails bool
	// Busy says that its hole has a feature already, so that a passage is made only for a kind that it names.
	Busy bool
	// Rebuilt is the landmark that it has whatever else is said, in its place over its hole's stand-ins.
	Rebuilt *site.Landmark
}

// The usual course, in proportion to which others have their landmarks.
const usualHoles, usualCount = 18.0, 5.0

// Usual returns how many landmarks a course of some holes has, where there is room.
func Usual(holes int) int { return int(math.Round(float64(holes) * usualCount / usualHoles)) }

// A chooser holds the state of Choose.
type chooser struct {
	Options
	random *rand.Rand
	chosen []site.Landmark
}

// Choose returns the landmarks in playing order. Only those that are rebuilt have places yet. A water mill that no slot
// names belongs to no hole, since the stream decides where it stands.
func Choose(o Options) []site.Landmark {
	c := &chooser{Options: o, random: rng.New(o.Seed, "landmarks")}
	for i, s := range o.Slots {
		if s.Rebuilt != nil {
			c.add(s.Rebuilt.Entry(), i+1, true)
			l := &c.chosen[len(c.chosen)-1]
			l.Position, l.Heading = s.Rebuilt.Position, s.Rebuilt.Heading
		} else if kind, ok := o.named(s.Named); ok {
			c.add(kind, i+1, c.passes(kind, s))
		}
	}
	var dry []landmark.Kind
	for _, kind := range c.pick(o.Count - len(c.chosen)) {
		if kind.Needs == landmark.Stream {
			c.add(kind, 0, false)
		} else {
			dry = append(dry, kind)
		}
	}
	c.spread(dry)
	slices.SortStableFunc(c.chosen, func(a, b site.Landmark) int { return a.Hole - b.Hole })
	return c.chosen
}

func (c *chooser) add(kind landmark.Kind, hole int, through bool) {
	least, most := kind.Heights(through)
	height := least + (most-least)*c.random.Float64()
	if hole == len(c.Slots) {
		height = most
	}
	l := site.NewLandmark(kind, through)
	l.Height, l.Variant, l.Hole, l.Still = site.Round(height), c.random.IntN(site.MostVariants), hole, c.Still
	if kind.ModelHeights != nil {
		l.Height = kind.ModelHeights[l.Variant%len(kind.ModelHeights)]
	}
	c.chosen = append(c.chosen, l)
}

// count returns how many of those chosen so far pass a test.
func (c *chooser) count(test func(site.Landmark) bool) (n int) {
	for _, l := range c.chosen {
		if test(l) {
			n++
		}
	}
	return n
}

// passes reports whether a slot's hole could be played through a kind.
func (c *chooser) passes(kind landmark.Kind, s Slot) bool {
	if kind.Name != landmark.Windmill {
		return kind.Passable && s.Passage
	}
	sweeping := c.count(func(l site.Landmark) bool {
		return l.Through && l.Kind == landmark.Windmill && c.Slots[l.Hole-1].Rebuilt == nil
	})
	return s.Passage && s.Sails && sweeping < c.Sails
}

// pick returns up to a count of kinds. It takes one of the theme's own first, then enough that can be played
// through, and a grand one last if it has none. It repeats a kind only on a course that is too long to be filled without.
func (c *chooser) pick(count int) (picked []landmark.Kind) {
	const holesEachRound, leastPassable = 24, 2
	passable := func(k landmark.Kind) bool { return k.Passable && (k.Name != landmark.Windmill || c.Sails > 0) }
	own := func(k landmark.Kind) bool { return slices.Contains(c.Theme.Own, k.Name) }
	grand := func(k landmark.Kind) bool { return k.Grand }
	owned := c.count(func(l site.Landmark) bool { return own(l.Entry()) }) > 0
	passages := c.count(func(l site.Landmark) bool { return l.Through })
	for round := 0; round*holesEachRound < len(c.Slots); round++ {
		pool := slices.DeleteFunc(c.shuffled(), func(k landmark.Kind) bool {
			return c.count(func(l site.Landmark) bool { return l.Kind == k.Name }) > round
		})
		for len(pool) > 0 && len(picked) < count {
			i := 0
			if !owned {
				i = max(slices.IndexFunc(pool, own), 0)
			} else if passages < leastPassable {
				i = max(slices.IndexFunc(pool, passable), 0)
			}
			if owned && len(picked) == count-1 && !slices.ContainsFunc(picked, grand) {
				if k := slices.IndexFunc(pool, func(k landmark.Kind) bool { return k.Grand && (passable(k) || passages >= leastPassable) }); k >= 0 {
					i = k
				}
			}
			if passable(pool[i]) {
				passages++
			}
			picked, owned = append(picked, pool[i]), true
			pool = slices.Delete(pool, i, i+1)
		}
	}
	return picked
}

// shuffled returns the kinds that suit the course, in a random order that favours those which suit it best
// (Efraimidis and Spirakis 2006).
func (c *chooser) shuffled() (kinds []landmark.Kind) {
	names, keys := c.Kinds, map[string]float64{}
	if len(names) == 0 {
		names = slices.Concat(c.Theme.Own, c.Theme.Shared)
	}
	for _, kind := range c.catalogue() {
		if slices.Contains(names, kind.Name) && (kind.Needs != landmark.Stream || c.Stream) && (c.Island || !c.OnlyBySea(kind)) {
			kinds, keys[kind.Name] = append(kinds, kind), c.random.ExpFloat64()/c.weight(kind)
		}
	}
	slices.SortStableFunc(kinds, func(a, b landmark.Kind) int { return cmp.Compare(keys[a.Name], keys[b.Name]) })
	return kinds
}

// OnlyBySea reports whether a kind is chosen for an island alone. One that the recipe lists, or that is the
// theme's own, stands anywhere.
func (o Options) OnlyBySea(kind landmark.Kind) bool {
	return kind.Needs == landmark.Sea && !slices.Contains(o.Kinds, kind.Name) && !slices.Contains(o.Theme.Own, kind.Name)
}

func (c *chooser) weight(kind landmark.Kind) float64 {
	const suited, own, unsuited = 12.0, 2.0, 0.15
	maritime := kind.Needs == landmark.Sea || kind.Name == "wreck"
	switch {
	case maritime && c.Island, kind.Needs == landmark.Stream:
		return suited
	case slices.Contains(c.Theme.Own, kind.Name):
		return own
	case maritime:
		return unsuited
	}
	return 1
}

// finale returns which of some kinds the last hole gets. It is drawn from the grand ones, and the theme's own
// are the likeliest.
func (c *chooser) finale(kinds []landmark.Kind) int {
	const ownLots = 2
	var lots []int
	for i, kind := range kinds {
		switch {
		case kind.Grand && slices.Contains(c.Theme.Own, kind.Name):
			lots = append(lots, slices.Repeat([]int{i}, ownLots)...)
		case kind.Grand:
			lots = append(lots, i)
		}
	}
	if len(lots) == 0 {
		return 0
	}
	return lots[c.random.IntN(len(lots))]
}

// spread gives kinds their holes: a grand one the last, and the others at even intervals before it. Of
// every five, three are played through if they can be.
func (c *chooser) spread(kinds []landmark.Kind) {
	const throughShare, leastThrough = 0.6, 2
	if len(kinds) == 0 {
		return
	}
	finale := c.finale(kinds)
	kinds[0], kinds[finale] = kinds[finale], kinds[0]
	c.random.Shuffle(len(kinds)-1, func(i, k int) { kinds[i+1], kinds[k+1] = kinds[k+1], kinds[i+1] })
	partTwins(kinds)
	wanted := max(int(throughShare*float64(len(kinds)+len(c.chosen))), leastThrough)
	aims := c.chapters(len(kinds))
	for _, i := range passageOrder(kinds) {
		through := c.count(func(l site.Landmark) bool { return l.Through }) < wanted
		if hole, passes := c.holeNear(aims[i], kinds[i], through); hole > 0 {
			c.add(kinds[i], hole, passes)
		}
	}
}

// partTwins reorders all but the first of some kinds, so that on a long course none follows another of its own.
func partTwins(kinds []landmark.Kind) {
	twinned := func(i int) bool {
		return kinds[i].Name == kinds[i-1].Name || i+1 < len(kinds) && kinds[i].Name == kinds[i+1].Name
	}
	for i := 1; i < len(kinds); i++ {
		for k := 1; k < len(kinds) && twinned(i); k++ {
			if kinds[i], kinds[k] = kinds[k], kinds[i]; twinned(i) || twinned(k) {
				kinds[i], kinds[k] = kinds[k], kinds[i]
			}
		}
	}
}

// passageOrder returns the order in which chapters are offered a passage: the last hole's, a windmill's, whose
// sails are then in play, and every other one before the rest, so that passages are spread round the course too.
func passageOrder(kinds []landmark.Kind) (order []int) {
	rank := func(i int) int {
		if i == 0 || kinds[i].Name == landmark.Windmill {
			return -1
		}
		return i % 2
	}
	for i := range kinds {
		order = append(order, i)
	}
	slices.SortStableFunc(order, func(a, b int) int { return rank(a) - rank(b) })
	return order
}

// chapters returns the numbers of the holes that would best have a count of landmarks, from the last back.
// They lie evenly, but for those whose turn a slot's own landmark takes.
func (c *chooser) chapters(count int) (aims []float64) {
	holes := float64(len(c.Slots))
	total := count + c.count(func(l site.Landmark) bool { return l.Hole > 0 })
	for i := range total {
		aim := holes - holes*float64(i)/float64(total)
		if i > 0 {
			aim -= holes / float64(total) * c.random.Float64() / 3
		}
		aims = append(aims, aim)
	}
	for _, l := range c.chosen {
		if l.Hole == 0 {
			continue
		}
		nearest := 0
		for i, aim := range aims {
			// The last hole keeps its turn, unless it is the one that is named.
			if nearest == 0 && l.Hole < len(c.Slots) || math.Abs(aim-float64(l.Hole)) < math.Abs(aims[nearest]-float64(l.Hole)) {
				nearest = i
			}
		}
		aims = slices.Delete(aims, nearest, nearest+1)
	}
	return aims
}

// holeNear returns the free hole that is best for a kind, near a number, and whether it is played through.
// It returns 0 if none is free.
func (c *chooser) holeNear(aim float64, kind landmark.Kind, through bool) (best int, passes bool) {
	const pinnedCost, besideCost = 2.5, 1.2 // holes from the aim
	least := math.Inf(1)
	for i, s := range c.Slots {
		if s.Barred || c.count(func(l site.Landmark) bool { return l.Hole == i+1 }) > 0 {
			continue
		}
		cost, can := math.Abs(float64(i+1)-aim), through && !s.Pinned && !s.Busy && c.passes(kind, s)
		if s.Pinned {
			cost += pinnedCost
		}
		if through && !can {
			cost += besideCost
		}
		if aim == float64(len(c.Slots)) && i+1 == len(c.Slots) {
			cost = 0 // the last hole has the finale, however it must stand
		}
		if cost < least {
			best, passes, least = i+1, can, cost
		}
	}
	return best, passes
}

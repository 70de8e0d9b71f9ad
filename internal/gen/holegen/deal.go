package holegen

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// The dealing of what stands on the holes, and of what the recipe limits.

// What a thing adds to the least ground of its hole's family, in m² as Ground measures it.
const (
	obstacleGround = 9.0
	passageGround  = 16.0
)

// moves reports whether the hole is to have a moving part.
func (b brief) moves() bool { return b.obstacle != "" || b.through != nil && b.through.turning }

// extraGround returns what the hole needs beyond its families.
func (b brief) extraGround() (ground float64) {
	if b.through != nil {
		ground += passageGround
	}
	if b.ownBay() {
		ground += obstacleGround
	}
	return ground
}

// ownBay reports whether the hole has a moving obstacle that is no part of a landmark.
func (b brief) ownBay() bool {
	if b.through != nil && (b.through.bar || b.through.windmill() && b.obstacle == obstacle.Sails) {
		return false
	}
	return b.obstacle != ""
}

// spread returns the hole of least cost that is not next to one with some quality, and adds a cost for
// being near those. It is nil if all costs are infinite.
func (d *dealer) spread(list []brief, has func(brief) bool, cost func(brief) float64) (best *brief) {
	const crowding = 3.0 // over the distance in holes
	var others []int
	for _, b := range list {
		if has(b) {
			others = append(others, b.slot)
		}
	}
	least := math.Inf(1)
	for i, b := range list {
		c := cost(b) + d.random.Float64()
		for _, slot := range others {
			apart := math.Abs(float64(slot - b.slot))
			if apart <= 1 {
				c = math.Inf(1)
				break
			}
			c += crowding / apart
		}
		if c < least {
			best, least = &list[i], c
		}
	}
	return best
}

// dealMovers gives about one hole in four a moving part, as far as the limit and the ground allow. No
// two such holes are neighbours, and the kinds come round in turn.
func (d *dealer) dealMovers(list []brief, o Options) {
	const holesEach = 4
	want, limit := int(float64(len(list))/holesEach+d.random.Float64()), len(list)
	if len(list) > 2 {
		want = max(want, 1)
	}
	if o.Moving != nil {
		limit = *o.Moving
	}
	count, uses := askedMovers(list, o, limit)
	kinds := obstacle.Moving()
	d.random.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
	for ; count < min(want, limit); count++ {
		b := d.spread(list, brief.moves, func(b brief) float64 { return moverCost(b, o.Slots[b.slot], d.allowed) })
		if b == nil {
			return
		}
		b.obstacle = slices.MinFunc(kinds, func(a, b string) int { return uses[a] - uses[b] })
		uses[b.obstacle]++
	}
}

// askedMovers sets the windmills turning that the limit leaves room for. It returns how many holes then
// have moving parts, and how often each kind is used.
func askedMovers(list []brief, o Options, limit int) (count int, uses map[string]int) {
	uses = map[string]int{}
	for _, b := range list {
		if b.obstacle != "" {
			count++
			uses[b.obstacle]++
		}
	}
	for _, b := range list {
		if b.through == nil || !b.through.windmill() {
			continue
		}
		uses[obstacle.Sails]++
		switch {
		case b.obstacle != "": // it is counted already
			b.through.turning = true
		case count < limit && o.Slots[b.slot].Obstacle != obstacle.None:
			b.through.turning = true
			count++
		}
	}
	return count, uses
}

// moverCost says how ill a moving obstacle would suit a hole. Timing makes a hole harder, and a hole
// with a landmark is remembered already.
func moverCost(b brief, s Slot, allowed []family) (cost float64) {
	const onEasy, withLandmark, onShowpiece = 1.5, 2.5, 2.5
	if b.main.draw != nil {
		allowed = []family{b.main}
	}
	roomy := func(f family) bool {
		f, ok := b.form(f)
		return ok && !f.bulky && f.least+obstacleGround <= b.ground
	}
	if b.slot == 0 || s.Obstacle != "" || b.through != nil || !slices.ContainsFunc(allowed, roomy) {
		return math.Inf(1)
	}
	if s.Landmark != "" {
		cost += withLandmark
	}
	return cost + [...]float64{easyRole: onEasy, showpiece: onShowpiece}[b.role]
}

// dealAirborne gives one hole in six, or so, a family in which the ball leaves the ground, each sort in turn.
func (d *dealer) dealAirborne(list []brief, o Options) {
	const holesEach, withLandmark, onHard = 6, 2.5, 1.0
	sorts := slices.DeleteFunc(slices.Clone(d.allowed), func(f family) bool { return !f.airborne || d.uses[f.name] > 0 })
	d.random.Shuffle(len(sorts), func(i, j int) { sorts[i], sorts[j] = sorts[j], sorts[i] })
	for _, f := range sorts[:min((len(list)+holesEach/2)/holesEach, len(sorts))] {
		b := d.spread(list, func(b brief) bool { return b.main.airborne }, func(b brief) float64 {
			s := o.Slots[b.slot]
			if f, ok := b.form(f); !ok || b.slot == 0 || b.main.draw != nil || b.extraGround() > 0 || f.least > b.ground || f.stepped && s.StepFree || !slices.Contains(f.suits, b.role) {
				return math.Inf(1)
			}
			if s.Landmark != "" {
				return withLandmark
			}
			if b.role == hardRole { // alone, each plays as an easy hole
				return onHard
			}
			return 0
		})
		if b != nil {
			b.main, _ = b.form(f)
			d.uses[f.name]++
		}
	}
}

// dealIce lets as many holes have ice as the limit leaves over from the wormholes.
func (d *dealer) dealIce(list []brief) {
	for _, i := range d.random.Perm(len(list)) {
		if b := &list[i]; b.main.name == Wormhole {
			b.icy = true
		} else if d.unbuildable > 0 {
			b.icy = true
			d.unbuildable--
		}
	}
}

// dealOrnaments takes the theme's ornaments in turn, and gives holes of one family different ones.
// Those that follow the first of their family need theirs, to be told from it.
func (d *dealer) dealOrnaments(list []brief, o Options) {
	const sameFamily = 100 // uses of an ornament, which weigh as much as one on a hole of the family
	all, uses, seen := ornaments(o.Theme), map[string]int{}, map[string]bool{}
	d.random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	for i := range list {
		b := &list[i]
		cost := func(next ornament) int { return uses[next.kind] + sameFamily*uses[b.main.name+"+"+next.kind] }
		b.ornament = slices.MinFunc(all, func(x, y ornament) int { return cost(x) - cost(y) })
		if b.extraGround() == 0 {
			uses[b.ornament.kind]++
			uses[b.main.name+"+"+b.ornament.kind]++
			b.needsOrnament, seen[b.main.name] = seen[b.main.name], true
		}
	}
}

// buildingFor returns the landmark that a slot's hole is played through, or nil.
func buildingFor(t *theme.Theme, s Slot, variant int) (*building, error) {
	if !s.Through {
		return nil, nil
	}
	kind, err := t.Landmark(s.Landmark)
	b := &building{Kind: kind, variant: variant}
	b.bar = s.Obstacle == obstacle.Bar && !b.windmill() && !s.Accessible
	return b, err
}

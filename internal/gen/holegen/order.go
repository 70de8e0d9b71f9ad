package holegen

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// A role is the part that a hole plays in its course.
type role int

const (
	easyRole role = iota
	hardRole
	showpiece
)

// roleOf opens a course easily, alternates easy and hard holes, and ends on a showpiece.
func roleOf(slot, slots int) role {
	switch {
	case slot > 0 && slot == slots-1:
		return showpiece
	case slot%2 == 1:
		return hardRole
	}
	return easyRole
}

// A brief is what one hole is to be.
type brief struct {
	slot    int
	role    role
	main    family
	partner *family // the family that it is combined with, if any
	ground  float64 // m² that it should keep within, at size 1
	// difficulty is the course's, unless the slot has its own, which is then taken as it is.
	difficulty    float64
	ownDifficulty bool

	through       *building // the landmark that it is played through, if any
	obstacle      string    // the kind that moves on it, if any
	ownObstacle   bool      // the slot asks for that, so it can't give way
	ornament      ornament
	needsOrnament bool
	icy           bool // it may have ice
	stepFree      bool // as in its slot
	accessible    bool // likewise
}

// What a hole is given to grow into, in m² as Ground measures it.
const (
	// UsualGround is the mean where the site sets no limit.
	UsualGround = 40.0
	// partnerGround is what a hole needs beyond its family's least, to have room for a second family.
	partnerGround = 11.0
)

// share returns how much of the mean ground the hole gets.
func (b brief) share() float64 {
	share := [...]float64{0.88, 1.08, 1.35}[b.role]
	if b.accessible {
		share *= AccessibleShare
	}
	return share
}

// A dealer hands out families so that each comes round as seldom as it can.
type dealer struct {
	random  *rand.Rand
	allowed []family
	uses    map[string]float64 // of each family, and of each pair of them
	// unbuildable is how many more holes may have what could not be built.
	unbuildable int
}

// briefFor returns what a slot itself says of its hole.
func briefFor(o Options, slot, variant int) (b brief, err error) {
	s := o.Slots[slot]
	b = brief{slot: slot, role: roleOf(slot, len(o.Slots)), difficulty: o.Difficulty, stepFree: s.StepFree, accessible: s.Accessible}
	if s.Difficulty != nil {
		const leastHard = 0.5
		if b.difficulty, b.ownDifficulty = *s.Difficulty, true; b.difficulty < leastHard {
			b.role = easyRole
		} else {
			b.role = max(b.role, hardRole)
		}
	}
	var known bool
	if b.main, known = familyNamed(s.Family); !known && s.Family != "" {
		return b, fmt.Errorf("there is no family of holes called %q", s.Family)
	}
	if known && s.Accessible {
		if b.main, known = b.form(b.main); !known {
			return b, CheckAccessible(s.Family)
		}
	}
	if _, b.ownObstacle = moverOf(s.Obstacle); b.ownObstacle {
		b.obstacle = s.Obstacle
	} else if s.Obstacle != "" && s.Obstacle != obstacle.None {
		return b, fmt.Errorf("there is no moving obstacle called %q", s.Obstacle)
	}
	b.through, err = buildingFor(o.Theme, s, variant)
	return b, err
}

// briefs plans the holes that are to be made, in playing order.
func briefs(o Options, random *rand.Rand) ([]brief, error) {
	d := dealer{random: random, uses: map[string]float64{}, unbuildable: *cmp.Or(o.Unbuildable, new(len(o.Slots)))}
	for _, f := range families() {
		if len(o.Families) == 0 || slices.Contains(o.Families, f.name) {
			d.allowed = append(d.allowed, f)
		}
	}
	var list []brief
	shares, variant := 0.0, random.IntN(variants)
	for i, s := range o.Slots {
		if s.Given {
			continue
		}
		b, err := briefFor(o, i, variant)
		if err != nil {
			return nil, fmt.Errorf("hole %d: %w", i+1, err)
		}
		if b.through != nil {
			variant++
		}
		if s.Family == Wormhole {
			d.unbuildable--
		}
		list, shares = append(list, b), shares+b.share()
		d.uses[s.Family]++
	}
	mean := UsualGround
	if o.Ground > 0 {
		mean = o.Ground / o.growth() / shares
	}
	for i := range list {
		list[i].ground = mean * list[i].share()
	}
	d.dealMovers(list, o)
	d.dealAirborne(list, o)
	if err := d.dealFamilies(list, o); err != nil {
		return nil, err
	}
	d.dealIce(list)
	d.dealOrnaments(list, o)
	dealVariants(list, random)
	return list, nil
}

// dealFamilies gives a family to each hole that has none, and then a second to some.
func (d *dealer) dealFamilies(list []brief, o Options) error {
	taken := make([][]string, len(o.Slots)+2) // the families of each slot, from 1
	for _, b := range list {
		taken[b.slot+1] = []string{b.main.name}
	}
	// Dealing from the end gives the showpiece first pick.
	for i := range slices.Backward(list) {
		b := &list[i]
		if b.main.draw == nil {
			var ok bool
			if b.main, ok = d.main(*b, slices.Concat(taken[b.slot], taken[b.slot+2]), o.Slots[b.slot].StepFree); !ok {
				return fmt.Errorf("hole %d: there is no such family of holes", b.slot+1)
			}
			taken[b.slot+1] = []string{b.main.name}
		}
		// What a slot asks for is made even if the hole then takes more than its share.
		if b.through != nil {
			b.ground *= throughPlot
		}
		if b.through != nil || b.ownObstacle {
			b.ground = max(b.ground, b.main.least+b.extraGround())
		}
	}
	for i := range list {
		b := &list[i]
		if b.partner = d.partner(*b, slices.Concat(taken[b.slot:b.slot+3]...)); b.partner != nil {
			taken[b.slot+1] = append(taken[b.slot+1], b.partner.name)
		}
	}
	return nil
}

// dealVariants takes each family through its forms in turn, from one picked at random.
func dealVariants(list []brief, random *rand.Rand) {
	next := map[string]int{}
	deal := func(f *family) {
		if next[f.name] == 0 {
			next[f.name] = 1 + random.IntN(variants)
		}
		f.variant = next[f.name]
		next[f.name]++
	}
	// Holes of one family alone are the likeliest to look alike, so they get forms that follow each other.
	for i := range list {
		if list[i].partner == nil {
			deal(&list[i].main)
		}
	}
	for i := range list {
		if list[i].partner != nil {
			deal(&list[i].main)
			deal(list[i].partner)
		}
	}
}

// variants is a multiple of every family's count of forms.
const variants = 12

// best returns the allowed family of least cost for a hole, with chance to break ties, unless all costs are infinite.
func (d *dealer) best(b brief, cost func(family) float64) (pick family, ok bool) {
	least := math.Inf(1)
	for _, f := range d.allowed {
		f, possible := b.form(f)
		if !possible {
			continue
		}
		if c := cost(f) + 0.9*d.random.Float64(); c < least {
			pick, least, ok = f, c, true
		}
	}
	return pick, ok
}

// main picks a hole's family. In order of weight: it needs no stairs where there may be none, differs
// from its neighbours', can be built if it must, fits, and suits the role. A wormhole that is past the
// limit becomes a pipe.
func (d *dealer) main(b brief, beside []string, stepFree bool) (family, bool) {
	const (
		stairs, repeated, unbuilt, cramped, unsuited = 1e7, 1e6, 1e5, 1e3, 1e2
		// versatile keeps the families that suit either role for the easy holes, which have fewer of their own.
		versatile   = 0.5
		again, akin = 2.0, 0.6 // for each use of the family in the hole's own count, and in the other
		punishing   = 1.5      // a hard family behind a moving obstacle, at which a queue would form
	)
	// Holes with an obstacle or a landmark are known by that, so their families are counted apart.
	extra, mine, others := b.extraGround(), "", "*"
	if extra > 0 {
		mine, others = others, mine
	}
	room := max(b.ground-extra, leastChoice)
	if b.accessible {
		room = max(room, leastAccessibleChoice)
	}
	f, ok := d.best(b, func(f family) float64 {
		if b.accessible && f.name == Wormhole && d.unbuildable <= 0 && len(d.allowed) > 1 {
			return math.Inf(1) // no pipe can take its place
		}
		cost := again*d.uses[f.name+mine] + akin*d.uses[f.name+others] + cramped*max(f.least-room, 0)
		if stepFree && f.stepped {
			cost += stairs
		}
		if slices.Contains(beside, f.name) {
			cost += repeated
		}
		if f.name == Wormhole && d.unbuildable <= 0 {
			cost += unbuilt
		}
		if extra > 0 && f.bulky {
			cost += cramped
		}
		switch {
		case b.moves(): // that makes it hard enough
			if !slices.Contains(f.suits, easyRole) {
				cost += punishing
			}
		case !slices.Contains(f.suits, b.role):
			cost += unsuited
		case b.role != easyRole && slices.Contains(f.suits, easyRole):
			cost += versatile
		}
		return cost
	})
	d.uses[f.name+mine]++
	if f.name == Wormhole {
		if d.unbuildable--; d.unbuildable < 0 && !b.accessible {
			return familyNamed(Pipe)
		}
	}
	return f, ok
}

// leastChoice is the ground, in m², below which a smaller family is no longer preferred: it keeps
// several families in play on the tightest site.
const leastChoice, leastAccessibleChoice = 20.0, 30.0

// partner picks a second family for a hole that has room for one, or returns nil.
func (d *dealer) partner(b brief, beside []string) *family {
	odds := [...]float64{0.15 + 0.6*b.difficulty, 0.45 + 0.6*b.difficulty, 1}[b.role]
	if b.slot == 0 || b.extraGround() > 0 || d.random.Float64() >= odds {
		return nil
	}
	f, ok := d.best(b, func(f family) float64 {
		tooHard := b.role == easyRole && !slices.Contains(f.suits, easyRole)
		if f.bulky || f.ends && b.main.ends || tooHard || slices.Contains(beside, f.name) ||
			max(b.main.least, f.least)+partnerGround > b.ground {
			return math.Inf(1)
		}
		return d.uses[f.name+"+"] + 3*(d.uses[b.main.name+"+"+f.name]+d.uses[f.name+"+"+b.main.name])
	})
	if !ok {
		return nil
	}
	d.uses[f.name+"+"]++
	d.uses[b.main.name+"+"+f.name]++
	return &f
}

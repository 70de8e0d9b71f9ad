package holegen

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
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
	name    string
}

// What a hole is given to grow into, in m² as Ground measures it.
const (
	// UsualGround is the mean where the site sets no limit.
	UsualGround = 40.0
	// partnerGround is what a hole needs beyond its family's least, to have room for a second family.
	partnerGround = 11.0
)

// share returns how much of the mean ground a role gets.
func (r role) share() float64 { return [...]float64{0.88, 1.08, 1.35}[r] }

// A dealer hands out families so that each comes round as seldom as it can.
type dealer struct {
	random  *rand.Rand
	allowed []family
	uses    map[string]float64 // of each family, and of each pair of them
}

// briefs plans the holes that are to be made, in playing order.
func briefs(o Options, random *rand.Rand) ([]brief, error) {
	d := dealer{random: random, uses: map[string]float64{}}
	for _, f := range families() {
		if len(o.Families) == 0 || slices.Contains(o.Families, f.name) {
			d.allowed = append(d.allowed, f)
		}
	}
	var list []brief
	shares, taken := 0.0, make([][]string, len(o.Slots)+2) // the families of each slot, from 1
	for i, s := range o.Slots {
		if !s.Given {
			list, taken[i+1] = append(list, brief{slot: i, role: roleOf(i, len(o.Slots))}), []string{s.Family}
			shares, d.uses[s.Family] = shares+roleOf(i, len(o.Slots)).share(), d.uses[s.Family]+1
		}
	}
	mean := UsualGround
	if o.Ground > 0 {
		mean = o.Ground / o.growth() / shares
	}
	// Dealing from the end gives the showpiece first pick.
	for i := range slices.Backward(list) {
		b := &list[i]
		b.ground = mean * b.role.share()
		beside := slices.Concat(taken[b.slot], taken[b.slot+2])
		var ok bool
		if name := o.Slots[b.slot].Family; name == "" {
			b.main, ok = d.main(*b, beside, o.Slots[b.slot].StepFree)
		} else {
			b.main, ok = familyNamed(name)
		}
		if !ok {
			return nil, fmt.Errorf("hole %d: there is no such family of holes", b.slot+1)
		}
		taken[b.slot+1] = []string{b.main.name}
	}
	for i := range list {
		b := &list[i]
		if b.partner = d.partner(*b, slices.Concat(taken[b.slot:b.slot+3]...), o.Difficulty); b.partner != nil {
			taken[b.slot+1] = append(taken[b.slot+1], b.partner.name)
		}
	}
	dealVariants(list, random)
	nameAll(list, o, random)
	return list, nil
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

// best returns the allowed family of least cost, with chance to break ties, unless all costs are infinite.
func (d *dealer) best(cost func(family) float64) (pick family, ok bool) {
	least := math.Inf(1)
	for _, f := range d.allowed {
		if c := cost(f) + 0.9*d.random.Float64(); c < least {
			pick, least, ok = f, c, true
		}
	}
	return pick, ok
}

// main picks a hole's family. In order of weight: it needs no stairs where there may be none, differs from its neighbours', fits, and suits the role.
func (d *dealer) main(b brief, beside []string, stepFree bool) (family, bool) {
	const stepped, repeated, cramped, unsuited = 1e7, 1e6, 1e3, 1e2
	f, ok := d.best(func(f family) float64 {
		cost := d.uses[f.name] + cramped*max(f.least-max(b.ground, leastChoice), 0)
		if stepFree && f.decked {
			cost += stepped
		}
		if slices.Contains(beside, f.name) {
			cost += repeated
		}
		if !slices.Contains(f.suits, b.role) {
			cost += unsuited
		}
		return cost
	})
	d.uses[f.name]++
	return f, ok
}

// leastChoice is the ground, in m², below which a smaller family is no longer preferred: it keeps
// several families in play on the tightest site.
const leastChoice = 20.0

// partner picks a second family for a hole that has room for one, or returns nil.
func (d *dealer) partner(b brief, beside []string, difficulty float64) *family {
	odds := [...]float64{0.15 + 0.6*difficulty, 0.45 + 0.6*difficulty, 1}[b.role]
	if b.slot == 0 || d.random.Float64() >= odds {
		return nil
	}
	f, ok := d.best(func(f family) float64 {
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

package recipe

import (
	"slices"

	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/site"
)

// Order returns, for each hole of a revised course, its number in a base of some holes, or 0 if it is added. Pairs
// change places first, then holes are dropped, and then new ones take their numbers. A number that is out of range is passed over.
func (r Revise) Order(holes int) []int {
	order := make([]int, holes)
	for i := range order {
		order[i] = i + 1
	}
	for _, pair := range r.Swap {
		if len(pair) == 2 && min(pair[0], pair[1]) >= 1 && max(pair[0], pair[1]) <= holes {
			order[pair[0]-1], order[pair[1]-1] = order[pair[1]-1], order[pair[0]-1]
		}
	}
	order = slices.DeleteFunc(order, func(number int) bool { return slices.Contains(r.Drop, number) })
	for _, number := range slices.Sorted(slices.Values(r.Add)) {
		if number >= 1 && number <= len(order)+1 {
			order = slices.Insert(order, number-1, 0)
		}
	}
	return order
}

// A Mention is a key that names a hole of a revision's base.
type Mention struct {
	List, Key string // such as "swap", and "revise.swap[0][1]"
	Hole      int
}

// Mentions returns each use of a number of the base by swap, easier, harder and drop.
func (r Revise) Mentions() (all []Mention) {
	add := func(list, key string, numbers []int) {
		for i, number := range numbers {
			all = append(all, Mention{list, tomlbind.Item(key, i), number})
		}
	}
	for i, pair := range r.Swap {
		add("swap", tomlbind.Item("revise.swap", i), pair)
	}
	add("easier", "revise.easier", r.Easier)
	add("harder", "revise.harder", r.Harder)
	add("drop", "revise.drop", r.Drop)
	return all
}

const notAHole = "must be the number of a hole, from 1, not %d"

// checkHoles checks the keys that reorder and remake holes, as far as can be done without the base.
func (r Revise) checkHoles(c *checker) {
	if r.From == "" && len(r.Move)+len(r.Replace) == 0 && len(r.Mentions())+len(r.Add)+len(r.Letter) > 0 {
		c.Fault("revise", "needs revise.from, the course folder to start from")
	}
	if r.Letter != "" && !site.IsRevisionLetter(r.Letter) {
		c.Fault("revise.letter", `must be up to %d capital letters and digits, such as "B" or "P2", not %.20q`, site.MaxLetterLength, r.Letter)
	}
	for i, pair := range r.Swap {
		if len(pair) != 2 {
			c.Fault(tomlbind.Item("revise.swap", i), "must be a pair of holes, as in swap = [[4, 9]]")
		}
	}
	for i, number := range r.Add {
		if key := tomlbind.Item("revise.add", i); number < 1 {
			c.Fault(key, notAHole, number)
		} else if slices.Contains(r.Add[:i], number) {
			c.Fault(key, "two new holes can't both be hole %d; give each the number that it is to have", number)
		}
	}
	seen := map[Mention]bool{}
	for _, m := range r.Mentions() {
		replaced := slices.ContainsFunc(r.Replace, func(swap Replace) bool { return swap.Hole == m.Hole })
		shifted := slices.ContainsFunc(r.Shifts, func(s Shift) bool { return s.ID == site.HoleID(m.Hole) })
		switch {
		case m.Hole < 1:
			c.Fault(m.Key, notAHole, m.Hole)
		case seen[Mention{List: m.List, Hole: m.Hole}]:
			c.Fault(m.Key, "hole %d is in revise.%s twice", m.Hole, m.List)
		case m.List == "harder" && slices.Contains(r.Easier, m.Hole):
			c.Fault(m.Key, "hole %d can't be both easier and harder", m.Hole)
		case m.List != "drop" && slices.Contains(r.Drop, m.Hole):
			c.Fault(m.Key, "hole %d is dropped, so it can't be in revise.%s too; both use the numbers of the course that is revised", m.Hole, m.List)
		case m.List == "drop" && (replaced || shifted || slices.Contains(r.Move, m.Hole)):
			c.Fault(m.Key, "hole %d is also moved or replaced, so it can't be dropped; all use the numbers of the course that is revised", m.Hole)
		}
		seen[Mention{List: m.List, Hole: m.Hole}] = true
	}
}

package recipe

import "github.com/puttscape/puttscape/internal/base/tomlbind"

// Revise mirrors course.ReviseRecipe.
type Revise struct {
	From    string
	Letter  string
	Move    []int
	Swap    [][]int
	Easier  []int
	Harder  []int
	Drop    []int
	Add     []int
	Remove  []string
	Replace []Replace
	Shifts  []Shift
	Shapes  []Reshape
	Ground  []Ground
	Clear   []Clear
	Replant []Replant
}

// Replace mirrors course.ReplaceRecipe.
type Replace struct {
	Hole int
	File string
	Pick int
}

func (r Revise) check(c *checker) {
	if r.From == "" && len(r.Move)+len(r.Replace) > 0 {
		c.Fault("revise", "needs revise.from, the course folder to start from")
	}
	for i, number := range r.Move {
		if number < 1 {
			c.Fault(tomlbind.Item("revise.move", i), "must be the number of a hole, from 1, not %d", number)
		}
	}
	r.checkHoles(c)
	r.checkShifts(c)
	r.checkLand(c)
	replaced := map[int]bool{}
	for i, swap := range r.Replace {
		key := tomlbind.Item("revise.replace", i)
		switch {
		case swap.Hole < 1:
			c.Fault(key+".hole", "must be the number of a hole, from 1")
		case replaced[swap.Hole]:
			c.Fault(key+".hole", "hole %d is replaced twice", swap.Hole)
		case swap.File == "":
			c.Fault(key, "needs a file, with the hole to put in")
		case swap.Pick < 0:
			c.Fault(key+".pick", "must be the number of a hole in the file, from 1, not %d", swap.Pick)
		}
		replaced[swap.Hole] = true
	}
}

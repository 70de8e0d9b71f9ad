package course

// A ReviseRecipe starts from a saved course. Its site and gate are kept, and each hole keeps its
// shape, place and height unless it is moved, replaced or pinned elsewhere. If the land is changed
// and no hole is, the holes keep their places and settle on the new land.
type ReviseRecipe struct {
	From    string          `toml:"from,omitempty" path:"course"` // a course folder
	Move    []int           `toml:"move,omitempty"`               // holes to place afresh
	Replace []ReplaceRecipe `toml:"replace,omitempty"`
}

// A ReplaceRecipe puts another hole in the place of one of a saved course.
type ReplaceRecipe struct {
	Hole int    `toml:"hole"`
	File string `toml:"file" path:"file"`
	Pick int    `toml:"pick,omitempty"` // which hole of the file, from 1
}

func (r ReviseRecipe) check(c *recipeCheck) {
	if r.From == "" && len(r.Move)+len(r.Replace) > 0 {
		c.fault("revise", "needs revise.from, the course folder to start from")
	}
	for i, number := range r.Move {
		if number < 1 {
			c.fault(itemKey("revise.move", i), "must be the number of a hole, from 1, not %d", number)
		}
	}
	replaced := map[int]bool{}
	for i, swap := range r.Replace {
		key := itemKey("revise.replace", i)
		switch {
		case swap.Hole < 1:
			c.fault(key+".hole", "must be the number of a hole, from 1")
		case replaced[swap.Hole]:
			c.fault(key+".hole", "hole %d is replaced twice", swap.Hole)
		case swap.File == "":
			c.fault(key, "needs a file, with the hole to put in")
		case swap.Pick < 0:
			c.fault(key+".pick", "must be the number of a hole in the file, from 1, not %d", swap.Pick)
		}
		replaced[swap.Hole] = true
	}
}

package recipe

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
)

// Shift mirrors course.ShiftRecipe.
type Shift struct {
	ID   string
	By   []float64 `unit:"length"`
	To   []float64 `unit:"length"`
	Turn float64   `unit:"none"`
}

// Motion returns what the shift does to a thing with some middle, both in the layout's coordinates.
func (s Shift) Motion(middle geom.Vec2) geom.Motion {
	to := middle
	if s.To != nil {
		to = InLayout(s.To)
	} else if s.By != nil {
		to = middle.Add(InLayout(s.By))
	}
	turn := geom.Motion{Turn: -s.Turn * math.Pi / 180}
	return geom.Motion{Turn: turn.Turn, Shift: to.Sub(turn.Apply(middle))}
}

func (r Revise) checkShifts(c *checker) {
	shifted := map[string]bool{}
	for i, s := range r.Shifts {
		key := tomlbind.Item("revise.shift", i)
		switch {
		case s.ID == "":
			c.Fault(key, `needs an id, such as "hole_07" or "oak_0012"`)
		case shifted[s.ID]:
			c.Fault(key+".id", "%.40q is shifted twice", s.ID)
		case s.By != nil && s.To != nil:
			c.Fault(key, "has both by and to; give one")
		case s.By == nil && s.To == nil && s.Turn == 0:
			c.Fault(key, "needs by, to or turn")
		case s.By != nil && len(s.By) != 2:
			c.Fault(key+".by", "must be [x, y]")
		case s.To != nil && len(s.To) != 2:
			c.Fault(key+".to", "must be [x, y]")
		}
		shifted[s.ID] = true
	}
}

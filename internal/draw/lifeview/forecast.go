package lifeview

import (
	"fmt"
	"image"
	"strings"

	"github.com/puttscape/puttscape/life"
)

// An outcome is what a turn does to a cell. Its value is the mark beside the cell's count.
type outcome byte

const (
	staysEmpty outcome = ' '
	born       outcome = 'B'
	livesOn    outcome = 'S'
	lonely     outcome = 'L'
	crowded    outcome = 'C'
)

// forecast returns a table of each cell's neighbours and outcome, and a tally of the outcomes.
func forecast(w life.World, r image.Rectangle) string {
	const mostListed = 12
	cells := map[outcome][]image.Point{}
	text := "Neighbours, and what the next turn does:\n" + table(r, 3, func(c image.Point) string {
		count, o := foresee(w, c)
		if o != staysEmpty {
			cells[o] = append(cells[o], c)
		}
		return fmt.Sprintf("%d%c ", count, o)
	})
	for _, key := range []struct {
		outcome
		means string
	}{{born, "born"}, {livesOn, "lives on"}, {lonely, "dies of loneliness"}, {crowded, "dies of crowding"}} {
		all := cells[key.outcome]
		text += fmt.Sprintf("%c %s: %d", key.outcome, key.means, len(all))
		if len(all) > 0 && len(all) <= mostListed {
			text += ", at (x,y) " + strings.Trim(fmt.Sprint(all), "[]")
		}
		text += "\n"
	}
	return text
}

// foresee counts a cell's live neighbours, and says what the next turn does to it.
func foresee(w life.World, c image.Point) (count int, _ outcome) {
	edges := life.Dead
	if grid, bounded := w.(*life.Grid); bounded {
		edges = grid.Edges()
	}
	for i := range 9 {
		near := c.Add(image.Pt(i%3-1, i/3-1))
		if edges == life.Wrap {
			near = near.Mod(w.Bounds())
		}
		if i != 4 && w.Alive(near.X, near.Y) {
			count++
		}
	}
	alive := w.Alive(c.X, c.Y)
	switch next := w.Rule().Next(alive, count); {
	case !alive && (!next || edges == life.Border && !c.In(w.Bounds().Inset(1))):
		return count, staysEmpty
	case !alive:
		return count, born
	case next:
		return count, livesOn
	}
	// It is crowded if it would have lived with fewer.
	for fewer := range count {
		if w.Rule().Next(true, fewer) {
			return count, crowded
		}
	}
	return count, lonely
}

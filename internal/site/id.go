package site

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/internal/site/prop"
)

// A thing's id is the name of its node in the scene. Holes and walkways have theirs from their
// numbers. Any other is a stem and a serial number, and is saved with the course.

// WithIDs returns the course with an id for each landmark, wall, pond, stream, prop and plant. One that has a fit id
// keeps it. Any other, such as a copy or a thing whose kind was changed, gets the next free one.
func (c Course) WithIDs() Course { return c.identified(true) }

// Renumbered returns the course with new ids, in the order of its lists.
func (c Course) Renumbered() Course { return c.identified(false) }

func (c Course) identified(keep bool) Course {
	taken := map[string]bool{}
	c.Walls = withIDs(c.Walls, keep, taken, func(w *Wall) naming { return naming{&w.ID, WallKind, 3} })
	c.Ponds = withIDs(c.Ponds, keep, taken, func(p *Pond) naming { return naming{&p.ID, PondKind, 2} })
	c.Streams = withIDs(c.Streams, keep, taken, func(s *Stream) naming {
		switch {
		case s.Found():
			return naming{&s.ID, FoundStream, 2}
		case s.Rill():
			return naming{&s.ID, RillStream, 2}
		}
		return naming{&s.ID, StreamKind, 2}
	})
	c.Props = withIDs(c.Props, keep, taken, func(p *Prop) naming {
		if p.Kind == prop.Rock {
			return naming{&p.ID, "boulder", 4}
		}
		return naming{&p.ID, p.Kind, 2}
	})
	c.Landmarks = withIDs(c.Landmarks, keep, taken, func(l *Landmark) naming { return naming{&l.ID, l.Kind, 2} })
	c.Plants = withIDs(c.Plants, keep, taken, func(p *Plant) naming { return naming{&p.ID, p.Species, 4} })
	return c
}

// A naming is where a thing keeps its id, and the form that a new one takes.
type naming struct {
	id     *string
	stem   string
	digits int
}

// serial returns the number in the thing's id, and whether the id is its stem and a number.
func (n naming) serial() (int, bool) {
	const mostBits = 30
	digits, stemmed := strings.CutPrefix(*n.id, n.stem+"_")
	serial, err := strconv.ParseUint(digits, 10, mostBits)
	return int(serial), stemmed && err == nil && len(digits) <= 10
}

func withIDs[T any](things []T, keep bool, taken map[string]bool, namingOf func(*T) naming) []T {
	things = slices.Clone(things)
	var unnamed []naming
	highest := map[string]int{}
	for i := range things {
		n := namingOf(&things[i])
		if serial, fit := n.serial(); keep && fit && !taken[*n.id] {
			taken[*n.id], highest[n.stem] = true, max(highest[n.stem], serial)
		} else {
			unnamed = append(unnamed, n)
		}
	}
	for _, n := range unnamed {
		for *n.id = ""; *n.id == "" || taken[*n.id]; {
			highest[n.stem]++
			*n.id = fmt.Sprintf("%s_%0*d", n.stem, n.digits, highest[n.stem])
		}
		taken[*n.id] = true
	}
	return things
}

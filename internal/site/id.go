package site

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/internal/site/prop"
)

// A thing's id is the name of its node in the scene. Holes and walkways have theirs from their
// numbers. Any other is a stem and a serial number, and is saved with the course.

const (
	serialBits = 30
	mostSerial = 1 << serialBits
)

// RockStem starts the id of a rock.
const RockStem = "boulder"

// WithIDs returns the course with an id for each landmark, wall, pond, stream, prop and plant. One that has a fit id
// keeps it. Any other, such as a copy or a thing whose kind was changed, gets the next that was never used.
func (c Course) WithIDs() Course { return c.identified(true, c.Ledger.Serials) }

// Renumbered returns the course with new ids, in the order of its lists.
func (c Course) Renumbered() Course { return c.identified(false, nil) }

// After is WithIDs for a revision of a base, which may be nil. No new thing gets an id that the base or any course
// before it has had, and the ledger records those that are now spent.
func (c Course) After(base *Course) Course {
	if base == nil {
		return c.WithIDs()
	}
	spent := base.highestSerials()
	for stem, serial := range base.Ledger.Serials {
		spent[stem] = max(spent[stem], serial)
	}
	c = c.identified(true, spent)
	living := c.highestSerials()
	maps.DeleteFunc(spent, func(stem string, serial int) bool { return serial <= living[stem] })
	if c.Ledger.Serials = spent; len(spent) == 0 {
		c.Ledger.Serials = nil
	}
	return c
}

// IDs returns those of the course's landmarks, walls, ponds, streams, props and plants.
func (c *Course) IDs() (ids []string) {
	for _, n := range slices.Concat(c.namings()...) {
		ids = append(ids, *n.id)
	}
	return ids
}

// OnceHad reports whether an id that no thing has now was given out before.
func (c *Course) OnceHad(id string) bool {
	stem := id[:max(strings.LastIndex(id, "_"), 0)]
	serial, fit := naming{id: &id, stem: stem}.serial()
	const leastDigits = 2
	return fit && serial > 0 && len(id) > len(stem)+leastDigits && serial <= max(c.highestSerials()[stem], c.Ledger.Serials[stem]) &&
		!slices.ContainsFunc(slices.Concat(c.namings()...), func(n naming) bool {
			own, _ := n.serial()
			return n.stem == stem && own == serial
		})
}

func (c *Course) highestSerials() map[string]int {
	highest := map[string]int{}
	for _, list := range c.namings() {
		for _, n := range list {
			if serial, fit := n.serial(); fit {
				highest[n.stem] = max(highest[n.stem], serial)
			}
		}
	}
	return highest
}

func (c Course) identified(keep bool, spent map[string]int) Course {
	c.Walls, c.Ponds, c.Streams = slices.Clone(c.Walls), slices.Clone(c.Ponds), slices.Clone(c.Streams)
	c.Props, c.Landmarks, c.Plants = slices.Clone(c.Props), slices.Clone(c.Landmarks), slices.Clone(c.Plants)
	c.Retained.Trees, c.Retained.Buildings = slices.Clone(c.Retained.Trees), slices.Clone(c.Retained.Buildings)
	taken := map[string]bool{}
	for _, list := range c.namings() {
		name(list, keep, taken, spent)
	}
	return c
}

// A naming is where a thing keeps its id, and the form that a new one takes.
type naming struct {
	id     *string
	stem   string
	digits int
}

// namings returns one for each thing, list by list.
func (c *Course) namings() [][]naming {
	return [][]naming{
		namingsOf(c.Walls, func(w *Wall) naming { return naming{&w.ID, WallKind, 3} }),
		namingsOf(c.Ponds, func(p *Pond) naming { return naming{&p.ID, PondKind, 2} }),
		namingsOf(c.Streams, func(s *Stream) naming {
			switch {
			case s.Found():
				return naming{&s.ID, FoundStream, 2}
			case s.Rill():
				return naming{&s.ID, RillStream, 2}
			}
			return naming{&s.ID, StreamKind, 2}
		}),
		namingsOf(c.Props, func(p *Prop) naming {
			if p.Kind == prop.Rock {
				return naming{&p.ID, RockStem, 4}
			}
			return naming{&p.ID, p.Kind, 2}
		}),
		namingsOf(c.Retained.Trees, func(t *ExistingTree) naming { return naming{&t.ID, ExistingTreeKind, 2} }),
		namingsOf(c.Retained.Buildings, func(b *ExistingBuilding) naming { return naming{&b.ID, ExistingBuildingKind, 2} }),
		namingsOf(c.Landmarks, func(l *Landmark) naming { return naming{&l.ID, l.Kind, 2} }),
		namingsOf(c.Plants, func(p *Plant) naming { return naming{&p.ID, p.Species, 4} }),
	}
}

func namingsOf[T any](things []T, namingOf func(*T) naming) []naming {
	all := make([]naming, len(things))
	for i := range things {
		all[i] = namingOf(&things[i])
	}
	return all
}

// serial returns the number in the thing's id, and whether the id is its stem and a number.
func (n naming) serial() (int, bool) {
	digits, stemmed := strings.CutPrefix(*n.id, n.stem+"_")
	serial, err := strconv.ParseUint(digits, 10, serialBits)
	return int(serial), stemmed && err == nil && len(digits) <= 10
}

// name gives an id to each thing of a list that needs one, past the serials that are spent.
func name(list []naming, keep bool, taken map[string]bool, spent map[string]int) {
	var unnamed []naming
	highest := map[string]int{}
	maps.Copy(highest, spent)
	for _, n := range list {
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
}

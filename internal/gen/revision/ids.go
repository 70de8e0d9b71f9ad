package revision

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
)

// Recognised returns a course in which each prop and plant that has no id yet takes that of the same thing in a base: one
// of its kind at its very spot, or the sign of its hole. was holds the number that each hole had there. The ids
// of things that were lifted are never taken.
func Recognised(c site.Course, base *site.Course, was []int, lifted []string) site.Course {
	type identity struct {
		kind string
		hole int
		at   geom.Vec2
	}
	shift := c.Site.Frame().OriginInLayout().Sub(base.Site.Frame().OriginInLayout()).Plan()
	busy, ids := map[string]bool{}, map[identity]string{}
	for _, id := range slices.Concat(c.IDs(), lifted) {
		busy[id] = true
	}
	offer := func(id string, who identity) {
		if !busy[id] {
			ids[who] = id
		}
	}
	claim := func(id *string, who identity) {
		if *id == "" {
			*id = ids[who]
			delete(ids, who)
		}
	}
	for _, p := range base.Props {
		if p.Kind == prop.Sign {
			offer(p.ID, identity{kind: p.Kind, hole: p.Hole})
		} else {
			offer(p.ID, identity{kind: p.Kind, at: site.Round2(p.Position.Plan())})
		}
	}
	for _, p := range base.Plants {
		offer(p.ID, identity{kind: p.Species, at: site.Round2(p.Position.Plan())})
	}
	c.Props, c.Plants = slices.Clone(c.Props), slices.Clone(c.Plants)
	for i, p := range c.Props {
		if p.Kind == prop.Sign {
			claim(&c.Props[i].ID, identity{kind: p.Kind, hole: was[p.Hole-1]})
		} else {
			claim(&c.Props[i].ID, identity{kind: p.Kind, at: site.Round2(p.Position.Plan().Add(shift))})
		}
	}
	for i, p := range c.Plants {
		claim(&c.Plants[i].ID, identity{kind: p.Species, at: site.Round2(p.Position.Plan().Add(shift))})
	}
	return c
}

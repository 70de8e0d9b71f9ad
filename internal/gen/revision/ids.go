package revision

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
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

// WithWaterRecognised returns a course whose land was made again, in which each pond and stream that has no id yet takes that of
// one in a base that lies in much the same place.
func WithWaterRecognised(c site.Course, base *site.Course) site.Course {
	move := geom.Motion{Shift: base.Site.Frame().OriginInLayout().Sub(c.Site.Frame().OriginInLayout()).Plan()}
	c.Ponds, c.Streams = slices.Clone(c.Ponds), slices.Clone(c.Streams)
	for _, old := range base.Ponds {
		_, taken := c.Pond(old.ID)
		i := slices.IndexFunc(c.Ponds, func(p site.Pond) bool { return p.ID == "" && sameLine(p.Shore, old.Shore.Moved(move)) })
		if i >= 0 && !taken {
			c.Ponds[i].ID = old.ID
		}
	}
	for _, old := range base.Streams {
		_, taken := c.Stream(old.ID)
		i := slices.IndexFunc(c.Streams, func(s site.Stream) bool {
			unnamed := s.ID == "" || s.ID == site.FoundStream || s.ID == site.RillStream
			return unnamed && s.Found() == old.Found() && s.Rill() == old.Rill() && sameLine(geom.Plan(s.Points), geom.Plan(old.Points).Moved(move))
		})
		if i >= 0 && !taken {
			c.Streams[i].ID = old.ID
		}
	}
	return c
}

// sameLine reports whether most of each of two lines runs along the other.
func sameLine(a, b geom.Polygon) bool {
	const stray = 0.5 // m
	along := func(points, other geom.Polygon) bool {
		line := footprint.Line(other)
		far := slices.DeleteFunc(slices.Clone(points), func(p geom.Vec2) bool { return footprint.Gap(line, []geom.Polygon{{p}}, stray) < stray })
		return 2*len(far) < len(points)
	}
	return along(a, b) && along(b, a)
}

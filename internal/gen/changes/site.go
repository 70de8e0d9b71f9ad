package changes

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
)

// A pairing sorts the things of two courses by their ids.
type pairing[T any] struct {
	gone, added []T
	changed     [][2]T // as each was, and as it is
}

func paired[T any](old, now []T, id func(T) string, same func(old, now T) bool) (p pairing[T]) {
	left := make(map[string]T, len(old))
	for _, thing := range old {
		left[id(thing)] = thing
	}
	for _, thing := range now {
		if was, known := left[id(thing)]; !known {
			p.added = append(p.added, thing)
		} else if !same(was, thing) {
			p.changed = append(p.changed, [2]T{was, thing})
		}
		delete(left, id(thing))
	}
	for _, thing := range old {
		if _, gone := left[id(thing)]; gone {
			p.gone = append(p.gone, thing)
		}
	}
	return p
}

func (c *comparison) landmarks() {
	p := paired(c.base.Landmarks, c.now.Landmarks, func(l site.Landmark) string { return l.ID }, func(a, b site.Landmark) bool {
		return c.sameInPlan(a.Position.Plan(), b.Position.Plan()) && sameHeading(a.Heading, b.Heading) &&
			a.Size == b.Size && a.Height == b.Height && a.Through == b.Through && a.Still == b.Still
	})
	for _, l := range p.gone {
		c.say(l.Entry().Label+" removed", "%s, %s, is gone", l.Name(), l.ID)
		c.markOld(l.Footprint(0))
	}
	for _, l := range p.added {
		switch label := l.Entry().Label; {
		case l.Through:
			c.say(fmt.Sprintf("%s on %d", label, l.Hole), "hole %d is played through a new %s, %s", l.Hole, label, l.ID)
		case l.Hole > 0:
			c.say(fmt.Sprintf("%s by %d", label, l.Hole), "a new %s, %s, stands by hole %d", label, l.ID, l.Hole)
		default:
			c.say(label+" added", "there is a new %s, %s", label, l.ID)
		}
		c.mark(l.Footprint(0))
	}
	for _, pair := range p.changed {
		old, l := pair[0], pair[1]
		switch label := l.Entry().Label; {
		case old.Through && !l.Through:
			c.say(label+" moved", "%s, %s, now stands beside its hole", l.Name(), l.ID)
		case !c.sameInPlan(old.Position.Plan(), l.Position.Plan()):
			c.say(label+" moved", "%s, %s, has moved %s", l.Name(), l.ID, c.distance(old.Position.Add(c.shift).Plan().Dist(l.Position.Plan())))
		case !sameHeading(old.Heading, l.Heading):
			c.say(label+" turned", "%s, %s, has turned", l.Name(), l.ID)
		case old.Still != l.Still:
			c.say("", "%s, %s, %s", l.Name(), l.ID, map[bool]string{true: "stands still", false: "may turn again"}[l.Still])
			continue
		default:
			c.say(label+" resized", "%s, %s, has another size", l.Name(), l.ID)
		}
		c.mark(l.Footprint(0))
	}
}

func sameHeading(a, b float64) bool { return math.Abs(math.Remainder(a-b, 2*math.Pi)) < 1e-3 }

func (c *comparison) walkways() {
	const mostNamed = 8
	var relaid []string
	length, old := 0.0, c.base.Ways()
	for _, w := range c.now.Ways() {
		if slices.ContainsFunc(old, func(was site.Walkway) bool {
			return slices.EqualFunc(was.Points, w.Points, c.same) && slices.Equal(was.Spans, w.Spans)
		}) {
			continue
		}
		if relaid = append(relaid, stop(w.From)+" to "+stop(w.To)); w.From == w.To {
			relaid[len(relaid)-1] = "round " + stop(w.From)
		}
		for i := 1; i < len(w.Points); i++ {
			length += w.Points[i].Plan().Dist(w.Points[i-1].Plan())
		}
		c.mark(w.Outline())
	}
	if len(relaid) == 0 {
		return
	}
	sentence := fmt.Sprintf("%s laid again, %s in all", spelling.Counted(len(relaid), "walkway"), c.unit.Length(length, 0))
	if len(relaid) <= mostNamed {
		sentence += ": " + strings.Join(slices.Compact(relaid), ", ") // a hole may have several paths round it
	}
	c.say(c.unlessTold("walkways relaid"), "%s", sentence)
}

func stop(number int) string {
	if number == 0 {
		return "gate"
	}
	return fmt.Sprint(number)
}

// unlessTold returns some words for the summary, unless that has the cause of the change already.
func (c *comparison) unlessTold(words string) string {
	if len(c.summary) > 0 {
		return ""
	}
	return words
}

func (c *comparison) water() {
	ponds := paired(c.base.Ponds, c.now.Ponds, func(p site.Pond) string { return p.ID }, func(a, b site.Pond) bool {
		return c.sameOutline(a.Shore, b.Shore) && math.Abs(a.Level+c.shift.Y-b.Level) < sameSpot
	})
	for _, p := range ponds.gone {
		c.say("pond removed", "the pond %s is gone", p.ID)
		c.markOld(p.Shore)
	}
	for _, p := range ponds.added {
		c.say("pond added", "there is a new pond of %s, %s", c.unit.Area(p.Shore.Area(), 0), p.ID)
		c.mark(p.Shore)
	}
	for _, pair := range ponds.changed {
		c.pond(pair[0], pair[1])
	}
	streams := paired(c.base.Streams, c.now.Streams, func(s site.Stream) string { return s.ID }, func(a, b site.Stream) bool {
		return slices.EqualFunc(a.Points, b.Points, c.same) && slices.Equal(a.Widths, b.Widths)
	})
	for _, s := range streams.gone {
		c.say("stream removed", "the stream %s is gone", s.ID)
		c.markOld(geom.Plan(s.Points))
	}
	for _, s := range streams.added {
		c.say("stream added", "there is a new stream, %s", s.ID)
		c.mark(geom.Plan(s.Points))
	}
	for _, pair := range streams.changed {
		c.stream(pair[0], pair[1])
	}
}

func (c *comparison) pond(old, now site.Pond) {
	const noticed = 0.3 // m
	area, rise := c.unit.Area(now.Shore.Area(), 0), now.Level-old.Level-c.shift.Y
	switch distance := geom.Bounds(old.Shore...).Centre().Add(c.shift.Plan()).Dist(geom.Bounds(now.Shore...).Centre()); {
	case distance > noticed:
		c.say("pond moved", "the pond %s has moved %s, and covers %s", now.ID, c.distance(distance), area)
	case math.Abs(rise) > sameSpot:
		c.say("pond changed", "the pond %s covers %s, at a level of %s", now.ID, area, c.unit.Length(c.now.Site.Frame().Metric().Level(now.Level), 2))
	default:
		c.say("pond reshaped", "the pond %s has another shore, and covers %s", now.ID, area)
	}
	c.mark(now.Shore)
}

func (c *comparison) stream(old, now site.Stream) {
	const noticed = 0.3 // m
	course := footprint.Line(geom.Plan(old.Points).Moved(geom.Motion{Shift: c.shift.Plan()}))
	strayed := slices.DeleteFunc(geom.Plan(now.Points), func(p geom.Vec2) bool { return footprint.Gap([]geom.Polygon{{p, p}}, course, noticed) < noticed })
	if len(strayed) == 0 {
		c.say(c.unlessTold("stream changed"), "the stream %s has another length, width or level", now.ID)
		return
	}
	c.say("stream moved", "the stream %s takes another course", now.ID)
	c.places = append(c.places, lists.Map(strayed, func(p geom.Vec2) geom.Polygon { return geom.Polygon{p} })...)
}

// ground compares the finished ground, and the walls that hold it.
func (c *comparison) ground() {
	const unchanged, noticed = 0.001, 0.1 // m
	old, now := c.base.Ground, c.now.Ground
	sameGrid := c.shift == geom.Vec3{} && old.Min == now.Min && old.Cell == now.Cell && old.Cols == now.Cols && old.Rows == now.Rows
	var cut, fill float64
	var works []geom.Vec2
	for i, height := range now.Heights {
		if sameGrid && height == old.Heights[i] {
			continue
		}
		p := now.Point(i%now.Cols, i/now.Cols)
		if !sameGrid && !c.now.Site.Boundary.Contains(p) {
			continue
		}
		rise := float64(height) - old.At(p.Sub(c.shift.Plan())) - c.shift.Y
		if math.Abs(rise) > unchanged {
			cut, fill = cut+max(-rise, 0)*now.Cell*now.Cell, fill+max(rise, 0)*now.Cell*now.Cell
		}
		if math.Abs(rise) > noticed {
			works = append(works, p)
		}
	}
	if cut+fill > 0 {
		words := "ground reshaped"
		if len(c.now.Ledger.Mounds) == len(c.base.Ledger.Mounds) { // it only follows something else
			words = c.unlessTold(words)
		}
		c.say(words, "ground: %s cut and %s filled", c.unit.Volume(cut, 1), c.unit.Volume(fill, 1))
		c.markApart(works)
	}
	walls := paired(c.base.Walls, c.now.Walls, func(w site.Wall) string { return w.ID }, func(a, b site.Wall) bool {
		return slices.EqualFunc(a.Top, b.Top, c.same)
	})
	if counts := walls.counts("changed"); counts != "" {
		c.say(c.unlessTold("walls changed"), "retaining walls: %s", counts)
	}
}

// counts says how many things are removed, added and changed, or nothing if none are.
func (p pairing[T]) counts(changed string) string {
	var words []string
	for i, n := range []int{len(p.gone), len(p.added), len(p.changed)} {
		if n > 0 {
			words = append(words, fmt.Sprint(n, " ", [...]string{"removed", "added", changed}[i]))
		}
	}
	return strings.Join(words, ", ")
}

// A thing is a prop or a plant.
type thing struct {
	id              string
	at              geom.Vec2
	heading, height float64
}

// things compares the props and the plants. One that only rises or falls with the ground has not moved.
func (c *comparison) things() {
	prop := func(p site.Prop) thing { return thing{p.ID, p.Position.Plan(), p.Heading, p.Height} }
	plant := func(p site.Plant) thing { return thing{p.ID, p.Position.Plan(), p.Heading, p.Height} }
	quiet := len(c.summary) > 0
	c.thingsOf("props", lists.Map(c.base.Props, prop), lists.Map(c.now.Props, prop), quiet)
	c.thingsOf("plants", lists.Map(c.base.Plants, plant), lists.Map(c.now.Plants, plant), quiet)
}

// thingsOf tells of one sort of thing. If it is quiet, the summary has the likely cause already.
func (c *comparison) thingsOf(sort string, old, now []thing, quiet bool) {
	const mostNamed = 3
	p := paired(old, now, func(t thing) string { return t.id }, func(a, b thing) bool {
		return c.sameInPlan(a.at, b.at) && sameHeading(a.heading, b.heading) && math.Abs(a.height-b.height) < sameSpot
	})
	all := slices.Concat(p.added, lists.Map(p.changed, func(pair [2]thing) thing { return pair[1] }))
	for _, t := range p.gone {
		t.at = t.at.Add(c.shift.Plan())
		all = append(all, t)
	}
	if len(all) == 0 {
		return
	}
	words, sentence := sort+" changed", fmt.Sprintf("%s: %s", sort, p.counts("moved"))
	if len(all) <= mostNamed {
		sentence += " (" + strings.Join(lists.Map(all, func(t thing) string { return t.id }), ", ") + ")"
	}
	if len(all) == 1 {
		words = all[0].id + strings.TrimPrefix(p.counts("moved"), "1")
	}
	if apart := c.markApart(lists.Map(all, func(t thing) geom.Vec2 { return t.at })); quiet && !apart {
		words = ""
	}
	c.say(words, "%s; %d as they were", sentence, len(now)-len(p.added)-len(p.changed))
}

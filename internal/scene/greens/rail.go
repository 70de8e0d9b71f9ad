package greens

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const (
	// thinnestRail is what a rail keeps of its width where there is no room behind it, by standing on
	// the edge of its own lane. It is less than the ball's radius.
	thinnestRail = 0.02  // m
	wallOverlap  = 0.005 // m by which walls meant to coincide may have been drawn through each other
	longestMitre = 2.2 * dimension.RailWidth
	cornerCosine = 0.84 // a rail that turns by more, about 33°, has a corner and not a curve
)

// A railLength is a straight length of rail along all or part of a wall.
type railLength struct {
	tile       *hole.Tile
	along      geom.Vec2
	start, end railSection
	ledge      bool // it is the lip of a ledge, which stands for the rail that is left out
	lowered    bool // a kerb takes its place
}

// A railSection is a cut across a rail.
type railSection struct {
	foot         geom.Vec3 // on the wall
	reach        float64   // m that the rail may extend behind the wall
	inner, outer geom.Vec2
}

func newSection(foot geom.Vec3, along geom.Vec2, reach float64) railSection {
	in := along.Left()
	return railSection{foot, reach, foot.Plan().Add(in.Scale(max(thinnestRail-reach, 0))), foot.Plan().Sub(in.Scale(reach))}
}

func (s railSection) lerp(t railSection, share float64) railSection {
	return railSection{s.foot.Lerp(t.foot, share), s.reach + (t.reach-s.reach)*share, s.inner.Lerp(t.inner, share), s.outer.Lerp(t.outer, share)}
}

// meets reports whether two sections are one, so that neither needs an end.
func (s railSection) meets(t railSection) bool {
	const near = 1e-5 // m
	return s.inner.Dist(t.inner) < near && s.outer.Dist(t.outer) < near && math.Abs(s.foot.Y-t.foot.Y)+math.Abs(s.reach-t.reach) < near
}

// part returns the rail between two shares of its length.
func (r railLength) part(from, to float64) railLength {
	r.start, r.end = r.start.lerp(r.end, from), r.start.lerp(r.end, to)
	return r
}

func (r railLength) outline() geom.Polygon {
	return geom.Polygon{r.start.outer, r.end.outer, r.end.inner, r.start.inner}
}

// planRails lays a rail along every wall. Walls that stand back to back share the gap between them,
// so that no rail overlaps another or covers another lane.
func planRails(walls [][]tileEdge, isLedge func(a, b geom.Vec3) bool) [][]railLength {
	var all []neighbourWall
	for _, loop := range walls {
		for i, e := range loop {
			before, after := loop[(i+len(loop)-1)%len(loop)], loop[(i+1)%len(loop)]
			all = append(all, neighbourWall{e.plan(), e, cornerOverrun(before, e), cornerOverrun(e, after)})
		}
	}
	var rails [][]railLength
	for _, loop := range walls {
		var lengths []railLength
		for _, e := range loop {
			if isLedge(e.ends()) {
				lengths = append(lengths, lipAlong(e))
			} else {
				lengths = append(lengths, lengthsAlong(e, all)...)
			}
		}
		for i := range lengths {
			mitre(&lengths[i], &lengths[(i+1)%len(lengths)])
		}
		untangle(lengths)
		rails = append(rails, lengths)
	}
	return rails
}

// A neighbourWall is a wall that may stand close behind another, with how far its rail runs on past each end.
type neighbourWall struct {
	geom.Segment
	edge         tileEdge
	pastA, pastB float64
}

// cornerOverrun returns how far a rail runs on past the corner between two walls.
func cornerOverrun(e, next tileEdge) float64 {
	const straight = 1e-3 // a sine
	sin, cos := e.direction().Cross(next.direction()), e.direction().Dot(next.direction())
	if sin < straight {
		return 0
	}
	return dimension.RailWidth * min(sin/(1+cos), 1)
}

// A narrowing is a stretch of a wall that another backs on to, with the rail's reach at each end of it.
type narrowing struct {
	shape.Interval
	first, last float64
}

func (s narrowing) reachAt(share float64) float64 {
	return min(max(s.first+(s.last-s.first)*(share-s.From)/(s.To-s.From), -wallOverlap), dimension.RailWidth)
}

// narrowingOf returns where another wall leaves a wall's rail less than its width.
func narrowingOf(wall geom.Segment, other neighbourWall) (narrowing, bool) {
	const backToBack = 0.45 // the least cosine between them; a mitre serves in a wider notch
	length, along := wall.A.Dist(wall.B), wall.B.Sub(wall.A).Unit()
	cos := other.A.Sub(other.B).Unit().Dot(along)
	if cos < backToBack {
		return narrowing{}, false
	}
	// Each end of the other wall, as a share of the way along this one and the reach to their bisector.
	place := func(p geom.Vec2) geom.Vec2 {
		return geom.Vec2{X: p.Sub(wall.A).Dot(along) / length, Z: -along.Cross(p.Sub(wall.A)) * cos / (1 + cos)}
	}
	beside := func(a, b geom.Vec2) (geom.Vec2, geom.Vec2, bool) {
		part := shape.Interval{From: 0, To: 1}.NonNegative(a.X, b.X).NonNegative(1-a.X, 1-b.X)
		return a.Lerp(b, part.From), a.Lerp(b, part.To), part.From < part.To
	}
	way := other.B.Sub(other.A).Unit()
	a, b, ok := beside(place(other.B.Add(way.Scale(other.pastB))), place(other.A.Sub(way.Scale(other.pastA))))
	// A wall that comes in front of this one is the far side of its own lane, or on another level.
	if !ok || min(a.Z, b.Z) < -wallOverlap {
		return narrowing{}, false
	}
	part := shape.Interval{From: 0, To: 1}.NonNegative(dimension.RailWidth-a.Z, dimension.RailWidth-b.Z)
	a, b = a.Lerp(b, part.From), a.Lerp(b, part.To)
	return narrowing{shape.Interval{From: a.X, To: b.X}, a.Z, b.Z}, a.X < b.X
}

// passes reports whether two walls near a point merely pass over and under each other at an angle.
func passes(e, other tileEdge, p geom.Vec2) bool {
	const alongside = 0.97 // the least cosine between walls that run together
	return -e.direction().Dot(other.direction()) < alongside && math.Abs(e.nearest(p).Y-other.nearest(p).Y) > dimension.RailHeight
}

// lengthsAlong returns a wall's rail with square ends, in as many lengths as it has widths.
func lengthsAlong(e tileEdge, walls []neighbourWall) []railLength {
	wall := e.plan()
	if wall.A == wall.B {
		return nil
	}
	near := geom.Bounds(wall.A, wall.B).Grow(4 * dimension.RailWidth)
	var narrowings []narrowing
	var marks []float64
	for _, other := range walls {
		if min(other.A.X, other.B.X) > near.Max.X || max(other.A.X, other.B.X) < near.Min.X ||
			min(other.A.Z, other.B.Z) > near.Max.Z || max(other.A.Z, other.B.Z) < near.Min.Z {
			continue
		}
		if s, ok := narrowingOf(wall, other); ok && !passes(e, other.edge, wall.A.Lerp(wall.B, (s.From+s.To)/2)) {
			narrowings, marks = append(narrowings, s), append(marks, s.From, s.To)
		}
	}
	a, b := e.ends()
	along := e.direction()
	var lengths []railLength
	for _, part := range shape.IntervalsBetween(marks, wall.A.Dist(wall.B)) {
		middle := (part.From + part.To) / 2
		tightest := narrowing{shape.Interval{From: 0, To: 1}, dimension.RailWidth, dimension.RailWidth}
		for _, s := range narrowings {
			if s.From < middle && middle < s.To && s.reachAt(middle) < tightest.reachAt(middle) {
				tightest = s
			}
		}
		lengths = append(lengths, railLength{tile: e.tile, along: along,
			start: newSection(a.Lerp(b, part.From), along, tightest.reachAt(part.From)),
			end:   newSection(a.Lerp(b, part.To), along, tightest.reachAt(part.To))})
	}
	return lengths
}

// mitre joins the end of one length to the start of the next, where their faces can be made to meet.
func mitre(r, next *railLength) {
	const apart, straight = 0.02, 1e-6 // m, and a sine
	sin := r.along.Cross(next.along)
	if r.ledge != next.ledge || r.end.foot.Dist(next.start.foot) > apart || math.Abs(sin) < straight {
		return
	}
	corner := r.end.foot.Plan()
	meeting := func(p, q geom.Vec2) geom.Vec2 { return p.Add(r.along.Scale(q.Sub(p).Cross(next.along) / sin)) }
	inner, outer := meeting(r.end.inner, next.start.inner), meeting(r.end.outer, next.start.outer)
	if sharp := sin > 0 && r.along.Dot(next.along) < 0; sharp && outer.Dist(corner) > longestMitre {
		outer = corner.Add(outer.Sub(corner).Unit().Scale(longestMitre))
	} else if outer.Dist(corner) > longestMitre {
		return
	}
	if inner.Dist(corner) > 3*thinnestRail {
		return
	}
	r.end.inner, r.end.outer = inner, outer
	next.start.inner, next.start.outer, next.start.foot = inner, outer, r.end.foot
}

// untangle draws together the outer corners of a length too short for its mitres, which would
// otherwise be inside out, as on a bend tighter than the rail is wide.
func untangle(loop []railLength) {
	const passes = 8
	for range passes {
		for i := range loop {
			r := &loop[i]
			if r.end.outer.Sub(r.start.outer).Dot(r.along) >= 0 {
				continue
			}
			first, last, middle := r.start.outer, r.end.outer, r.start.outer.Lerp(r.end.outer, 0.5)
			for k := range loop {
				for _, p := range []*geom.Vec2{&loop[k].start.outer, &loop[k].end.outer} {
					if (*p == first || *p == last) && loop[k].start.foot.Dist(r.start.foot) < 1+loop[k].start.foot.Dist(loop[k].end.foot) {
						*p = middle
					}
				}
			}
		}
	}
}

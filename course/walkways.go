package course

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/levels"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A way is a walkway in the making, in world space.
type way struct {
	line     []geom.Vec2 // the line that is kept free for it, and then the one that it takes
	curve    *walkway.Curve
	from, to float64 // the heights of its ends over the levels of what they meet
	stepFree bool
	old      *site.Walkway // as it stood before a revision
	near     walkway.Obstacles
}

// routeWays gives each walkway its curve in plan. Each keeps clear of the curves before it and of
// the lines reserved for those after it, so none can take another's room.
func (j *job) routeWays(l *layout) ([]way, error) {
	c := j.course
	ways := make([]way, len(l.Links))
	for i, link := range l.Links {
		w := &ways[i]
		*w = way{line: geom.Polygon(link.Corners).Moved(c.Site.toWorld()), from: link.FromHeight, to: link.ToHeight, stepFree: j.stepFree(i, len(l.slots))}
		if old := l.ways[i]; old != nil {
			w.old = new(old.Moved(c.Site.toWorld(), -c.Site.Origin[2]))
			w.line, w.curve = geom.Plan(w.old.Points), walkway.Retrace(*w.old)
			w.from, w.to = old.Points[0].Y-l.oldLevel(i), old.Points[len(old.Points)-1].Y-l.oldLevel((i+1)%len(ways))
		}
	}
	fixed := l.obstacles(c)
	for i := range ways {
		w := &ways[i]
		reach := geom.Bounds(w.line...)
		reach = reach.Grow(reach.Size().Len()/3 + 2*dimension.WalkwaySpacing)
		w.near = fixed.Within(reach)
		for k, other := range ways {
			if k != i && geom.Bounds(other.line...).Overlaps(reach) {
				w.near = w.near.With(footprint.Line(other.line), dimension.WalkwaySpacing/2)
			}
		}
		if w.old != nil {
			continue
		}
		// Room is kept both for the climb that was reserved and for the one that the land suggests.
		rise := w.to - w.from + l.planned[(i+1)%len(ways)] - l.planned[i]
		lie := c.Ground.At(w.line[len(w.line)-1]) - c.Ground.At(w.line[0])
		need := max(walkway.Need(rise, w.stepFree), walkway.Need(math.Abs(rise+lie)+dimension.MaxRiser, w.stepFree))
		var err error
		if w.curve, err = walkway.Route(walkway.Brief{Corners: w.line, Need: need, Obstacles: w.near, Ground: c.Ground.At}); err != nil {
			return nil, ruleError{fmt.Errorf("%s can't be built: %w", wayName(i, len(l.slots)), err)}
		}
		w.line = w.curve.Line(dimension.Tread)
	}
	return ways, j.ctx.Err()
}

// oldLevel is the level that the gate or a hole had before a revision.
func (b *brief) oldLevel(stop int) float64 {
	if stop == 0 {
		return b.gate.Position.Y
	}
	return b.slots[stop-1].access.Base
}

// obstacles lists all that walkways keep clear of, but for each other.
func (l *layout) obstacles(c *Course) (o walkway.Obstacles) {
	const (
		margin  = 0.02 // m
		hedging = 0.36 // m inside the boundary
	)
	o = o.With(c.Gate.outline(), margin).With([]geom.Polygon{c.Site.Boundary}, hedging).With(c.Site.KeepClear, dimension.RailWidth)
	for i, s := range l.slots {
		place := l.placeOf(i, c.Site)
		o = o.With(footprint.Moved(s.access.Piece.Outline, place), dimension.RailWidth+margin)
		o = o.With(footprint.Moved(s.access.Piece.Annex, place), 2*margin)
	}
	return o
}

// stands reports whether a walkway from before a revision can stay as it is.
func (w way) stands(endsFixed bool) bool {
	return w.old != nil && endsFixed &&
		(!w.stepFree || !slices.ContainsFunc(w.old.Spans, func(s site.Span) bool { return s.Kind == site.Stairs }))
}

// link gives the cost of each difference in level between the way's ends.
func (w way) link(endsFixed bool, weight float64) levels.Link {
	room := w.curve.Room()
	reach := room.Reach(w.stepFree) + levels.Step
	if w.stands(endsFixed) {
		reach = math.Abs(w.old.Points[0].Y-w.old.Points[len(w.old.Points)-1].Y) + levels.Step
	}
	return levels.Link{Least: w.from - w.to - reach, Most: w.from - w.to + reach, Cost: func(difference float64) float64 {
		if climb, ok := room.Climb(difference+w.to-w.from, w.stepFree); ok || w.stands(endsFixed) {
			return weight * climb.Cost
		}
		return math.Inf(1)
	}}
}

// buildWays makes the course's walkways, between the solved levels of the gate and the holes.
func (j *job) buildWays(ways []way, stops []levels.Stop, solved []float64) error {
	c := j.course
	end := func(stop int, height float64) walkway.End {
		if stop == 0 {
			return walkway.End{Level: solved[0], Pad: solved[0] - dimension.PavingDepth}
		}
		return walkway.End{Level: solved[stop] + height, Pad: solved[stop] - dimension.PadDepth}
	}
	for i, w := range ways {
		next := (i + 1) % len(ways)
		if w.stands(stops[i].Fixed && stops[next].Fixed) {
			c.Walkways = append(c.Walkways, newWalkway(i, next, *w.old))
			continue
		}
		r, err := w.curve.Build(walkway.Setting{From: end(i, w.from), To: end(next, w.to), StepFree: w.stepFree, Ground: c.Ground.At, Obstacles: w.near})
		if err != nil {
			return j.tooSteep(i, len(c.Holes))
		}
		c.Walkways = append(c.Walkways, newWalkway(i, next, r))
	}
	return nil
}

// bridgePonds makes a bridge of each part of a walkway that passes over water.
func (j *job) bridgePonds() {
	const abutment = 0.35 // m of bridge beyond the shore
	c := j.course
	for i, w := range c.Walkways {
		r := w.ribbon()
		bounds := geom.Bounds(r.Outline()...).Grow(abutment)
		near := slices.DeleteFunc(slices.Clone(c.Ponds), func(p Pond) bool { return !geom.Bounds(p.Shore...).Overlaps(bounds) })
		r = walkway.Bridged(r, func(quad geom.Polygon) bool {
			return slices.ContainsFunc(near, func(p Pond) bool { return quad.Gap(p.Shore) < abutment })
		})
		c.Walkways[i] = newWalkway(w.From, w.To, r)
	}
}

// guardWalkways adds handrails and posts where the graded land falls away beside a walkway.
func (j *job) guardWalkways() error {
	for i, w := range j.course.Walkways {
		j.course.Walkways[i] = newWalkway(w.From, w.To, walkway.Guarded(w.ribbon(), j.course.Ground.At))
	}
	return j.ctx.Err()
}

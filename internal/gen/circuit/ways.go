package circuit

import (
	"context"
	"fmt"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/levels"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A way is a walkway in the making, in world space.
type way struct {
	line       []geom.Vec2 // the line that is kept free for it, and then the one that it takes
	curve      *walkway.Curve
	from, to   float64 // the heights of its ends over the levels of what they meet
	stepFree   bool
	accessible bool
	old        *site.Walkway // as it stood before a revision
	near       walkway.Obstacles
	water      walkway.Water
}

// routeWays gives each walkway its curve in plan. Each keeps clear of the curves before it and of
// the lines reserved for those after it, so none can take another's room.
func (b builder) routeWays(ctx context.Context) ([]way, error) {
	ways := make([]way, len(b.Packed.Links))
	for i, link := range b.Packed.Links {
		w := &ways[i]
		*w = way{line: geom.Polygon(link.Corners).Moved(b.toWorld), from: link.FromHeight, to: link.ToHeight, stepFree: b.LinkStepFree(i), accessible: b.LinkAccessible(i)}
		if old := b.Ways[i]; old != nil {
			w.old = new(old.Moved(b.toWorld, -b.datum))
			w.line, w.curve = geom.Plan(w.old.Points), walkway.Retrace(*w.old)
			from, to := b.Ends(i)
			w.from, w.to = old.Points[0].Y-b.oldLevel(from), old.Points[len(old.Points)-1].Y-b.oldLevel(to)
		}
	}
	fixed, waters := b.obstacles(), footprint.Moved(b.Waters(), b.toWorld)
	for i := range ways {
		w := &ways[i]
		reach := geom.Bounds(w.line...)
		reach = reach.Grow(reach.Size().Len()/3 + 2*dimension.WalkwaySpacing)
		w.near, w.water = fixed.Within(reach), walkway.Water(waters).Within(reach)
		for k, other := range ways {
			if k != i && geom.Bounds(other.line...).Overlaps(reach) {
				w.near = w.near.With(footprint.Line(other.line), dimension.WalkwaySpacing/2+b.Spread(k))
			}
		}
		if w.old != nil {
			continue
		}
		// Room is kept both for the climb that was reserved and for the one that the land suggests.
		rise := w.to - w.from + b.Planned[i]
		lie := b.ground.At(w.line[len(w.line)-1]) - b.ground.At(w.line[0])
		need := max(walkway.Need(rise, w.stepFree), walkway.Need(math.Abs(rise+lie)+dimension.MaxRiser, w.stepFree))
		if w.accessible {
			need = max(math.Abs(rise), math.Abs(rise+lie)) + 2*levels.Step
		}
		var err error
		if w.curve, err = walkway.Route(walkway.Brief{Corners: w.line, Need: need, Accessible: w.accessible, Obstacles: w.near, Water: w.water, Ground: b.ground.At}); err != nil {
			return nil, refusal.OfLayout(fmt.Errorf("%s can't be built: %w", b.LinkName(i), err))
		}
		w.line = w.curve.Line(dimension.Tread)
	}
	broaden(ways, fixed)
	return ways, ctx.Err()
}

// broaden lets each accessible way have broad ramps wherever the others, which may have them too, leave room.
func broaden(ways []way, fixed walkway.Obstacles) {
	const berth = 0.9 // m from the centre line of another
	for i, w := range ways {
		if !w.accessible {
			continue
		}
		reach := geom.Bounds(w.line...).Grow(3 * berth)
		near := fixed.Within(reach)
		for k, other := range ways {
			if k != i && geom.Bounds(other.line...).Overlaps(reach) {
				near = near.With(footprint.Line(other.line), berth)
			}
		}
		w.curve.Broaden(near)
	}
}

// oldLevel is the level that the gate or a hole had before a revision.
func (b builder) oldLevel(stop int) float64 {
	if stop == 0 {
		return b.Gate.Position.Y
	}
	return b.Slots[stop-1].Access.Base
}

// obstacles lists all that walkways keep clear of, but for each other.
func (b builder) obstacles() (o walkway.Obstacles) {
	const (
		margin  = 0.02 // m
		hedging = 0.36 // m inside the boundary
	)
	o = o.With(b.stakes.Gate.Outline(), margin).With([]geom.Polygon{b.stakes.Plot.Boundary}, hedging)
	o = o.With(b.stakes.Spared(), dimension.RailWidth).With(footprint.Moved(b.Unbuildable, b.toWorld), margin)
	o = o.With(footprint.Moved(b.StandingGround(), b.toWorld), dimension.RailWidth)
	for i, s := range b.Slots {
		place := b.placeOf(i)
		o = o.With(footprint.Moved(s.Access.Piece.Outline, place), dimension.RailWidth+margin)
		o = o.With(footprint.Moved(s.Access.Piece.Annex, place), 2*margin)
	}
	return o
}

// stands reports whether a walkway from before a revision can stay as it is.
func (w way) stands(endsFixed bool) bool {
	return w.old != nil && endsFixed && (!w.stepFree || !w.old.HasStairs())
}

// link gives the cost of each difference in level between the way's ends. Where holes are fitted, a way
// pays for going down, so that the fall is left to them.
func (w way) link(endsFixed bool, weight float64, fitted bool) levels.Link {
	const descentPrice = 18.0 // for each metre
	room := w.curve.Room()
	reach := room.Reach(w.stepFree) + levels.Step
	if w.stands(endsFixed) {
		reach = math.Abs(w.old.Points[0].Y-w.old.Points[len(w.old.Points)-1].Y) + levels.Step
	}
	return levels.Link{Least: w.from - w.to - reach, Most: w.from - w.to + reach, Cost: func(difference float64) float64 {
		rise := difference + w.to - w.from
		climb, ok := room.Climb(rise, w.stepFree)
		switch {
		case !ok && !w.stands(endsFixed):
			return math.Inf(1)
		case fitted && rise < 0:
			return weight*climb.Cost - descentPrice*rise
		}
		return weight * climb.Cost
	}}
}

// buildWays makes the course's walkways, between the solved levels of the gate and the holes.
func (b builder) buildWays(ways []way, stands []stand, solved []float64) (built []site.Walkway, _ error) {
	end := func(stop int, height float64) walkway.End {
		if stop == 0 {
			return walkway.End{Level: solved[0], Pad: solved[0] - dimension.PavingDepth}
		}
		return walkway.End{Level: solved[stop] + height, Pad: solved[stop] + height - dimension.BedDepth}
	}
	for i, w := range ways {
		from, next := b.Ends(i)
		if b.Local && w.stands(true) {
			built = append(built, b.keptWay(i))
			continue
		} else if w.stands(b.unmoved(stands, i)) {
			built = append(built, w.old.Joining(from, next))
			continue
		}
		r, err := w.curve.Build(walkway.Setting{From: end(from, w.from), To: end(next, w.to), StepFree: w.stepFree, Ground: b.ground.At, Obstacles: w.near, Water: w.water})
		if err != nil {
			return nil, b.tooSteep(i)
		}
		built = append(built, r.Joining(from, next))
	}
	return built, nil
}

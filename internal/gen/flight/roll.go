package flight

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/sim/golfer"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const (
	rollStep     = 1.0 / 60 // s between the points of a roll
	mostStrokes  = 3
	strokePause  = 0.5  // s for which the ball lies between strokes
	longestRoll  = 12.0 // s
	longestCycle = 12.0 // s; the camera may have to wait this long for what moves
	dropTime     = 0.2  // s from the cup's rim to its floor
)

// rolls returns the expert's best line on those holes where it is most worth watching: about half of them.
func rolls(ctx context.Context, c site.Course) ([]camera.Roll, error) {
	holes := slices.Clone(c.Holes)
	slices.SortStableFunc(holes, func(a, b site.Hole) int { return cmp.Compare(spectacle(b), spectacle(a)) })
	holes = holes[:(len(holes)+1)/2]
	slices.SortFunc(holes, func(a, b site.Hole) int { return cmp.Compare(a.Number, b.Number) })
	found := make([]camera.Roll, len(holes))
	err := parallel.For(ctx, len(holes), func(i int) { found[i], _ = bestRoll(holes[i]) })
	return slices.DeleteFunc(found, func(r camera.Roll) bool { return r.Path == nil }), err
}

// spectacle rates what a ball meets on a hole. Among plain holes it prefers every other one, so that rolls are spread out.
func spectacle(h site.Hole) (points int) {
	for _, has := range []bool{
		slices.ContainsFunc(h.Objects, func(o hole.Object) bool { return o.Movement != nil }),
		slices.ContainsFunc(h.Tiles, func(t hole.Tile) bool { return len(t.Pipe) > 0 }),
		len(h.Ledges) > 0,
	} {
		if has {
			points += 2
		}
	}
	return points + h.Number%2
}

// bestRoll returns the expert's best line on a hole, if a camera could follow it.
func bestRoll(h site.Hole) (camera.Roll, bool) {
	const mostTiles = 2000 // past which the search would hold up the course
	if len(h.Tiles) > mostTiles {
		return camera.Roll{}, false
	}
	green := ball.NewGreen(h.Hole)
	round := golfer.New(h.Hole, green, golfer.Expert).BestLine(mostStrokes, strokePause)
	if !round.Holed {
		return camera.Roll{}, false
	}
	roll := camera.Roll{Hole: h.Number, Start: round.Strokes[0].Shot.Time, Step: rollStep}
	var whole ball.Trace
	for _, s := range round.Strokes {
		_, trace := green.Trace(s.From, s.Shot)
		for _, m := range trace {
			m.Time += s.Shot.Time - roll.Start
			whole = append(whole, m)
		}
		if s.Result.Timed {
			roll.Period = commonPeriod(h.Objects)
		}
	}
	teleports := slices.ContainsFunc(whole, func(m ball.Moment) bool { return m.Event == ball.Vanished })
	if teleports || whole.Duration() > longestRoll || roll.Period > longestCycle {
		return camera.Roll{}, false
	}
	roll.Path = sampled(whole)
	return roll, true
}

// commonPeriod returns the time after which all that moves is as it was, or one over longestCycle if that is longer.
func commonPeriod(objects []hole.Object) float64 {
	const rounding = 1e-6 // cycles
	moving := slices.DeleteFunc(slices.Clone(objects), func(o hole.Object) bool { return o.Movement == nil })
	for cycles := 1.0; ; cycles++ {
		period := cycles * moving[0].Movement.Period
		off := func(o hole.Object) bool { return math.Abs(math.Remainder(period/o.Movement.Period, 1)) > rounding }
		if period > longestCycle || !slices.ContainsFunc(moving, off) {
			return period
		}
	}
}

// sampled returns the places of the ball's centre along a trace that ends in the cup, and as it drops to the cup's floor.
func sampled(trace ball.Trace) []geom.Vec3 {
	rim, cup, holed := trace[len(trace)-2].Position, trace[len(trace)-1].Position, trace.Duration()
	path := make([]geom.Vec3, int(math.Ceil((holed+dropTime)/rollStep))+1)
	for i := range path {
		time := float64(i) * rollStep
		if path[i] = trace.At(time); time >= holed {
			share := min((time-holed)/dropTime, 1)
			path[i] = rim.Lerp(cup, ease.InOut(min(2*share, 1)))
			path[i].Y -= dimension.CupDepth * share * share
		}
		path[i].Y += dimension.BallRadius
	}
	return site.RoundLine(path)
}

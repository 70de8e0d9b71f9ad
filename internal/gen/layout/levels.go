package layout

import (
	"context"
	"errors"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/gen/levels"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/packing"
)

// A levelPlan says what the links must be able to climb, wherever the holes are put.
type levelPlan struct {
	rises []float64 // as in Layout.Planned
	// counted holds the levels of each stop's two ends that the rises allow for already.
	counted [][2]float64
}

// planLevels gives the gate and each hole a provisional level, from which the packer learns how much
// each link must climb. Mostly they are all 0. But a step-free run can't follow raised tees and
// cups, and must sink or raise its holes instead, and some holes have their levels fixed.
func (b *Brief) planLevels(ctx context.Context, seats []seat) (levelPlan, error) {
	count := len(b.Slots) + 1
	plan := levelPlan{make([]float64, b.Links()), make([][2]float64, count)}
	if b.StepFree == 0 && !b.Local && !slices.ContainsFunc(b.Slots, func(s Slot) bool { return s.Level != nil }) {
		return plan, nil
	}
	ground := b.provisionalGround(seats)
	stops, links := make([]levels.Stop, count), make([]levels.Link, count)
	for i, natural := range ground {
		stops[i], links[i] = b.provisionalStop(i, natural, seats), b.provisionalLink(i)
	}
	if back, apart := b.WayBack(); apart {
		stops[b.Accessible].Home = new(b.provisionalLink(back))
	}
	entries, exits, err := levels.SolveSplit(ctx, stops, links)
	if out, ok := errors.AsType[*levels.Error](err); ok {
		return plan, b.Blame("pin", "the levels are more than %g apart, too far for %s", frame.AtMost(mostRise), b.LinkName(out.Link))
	} else if err != nil {
		return plan, err
	}
	for link := range plan.rises {
		from, to := b.Ends(link)
		plan.rises[link] = entries[to] - exits[from]
	}
	for i := range count {
		plan.counted[i] = [2]float64{ground[i], ground[i]}
		if b.Base != nil || stops[i].Fixed {
			plan.counted[i] = [2]float64{entries[i], exits[i]}
		}
	}
	return plan, nil
}

// mostRise is the most that a link is planned to climb, in metres.
const mostRise = 15

// provisionalStop prices the levels of the gate, which is 0, or of a hole. A draft that a revision moves is
// counted on to take some of the height between its neighbours, as it did before.
func (b *Brief) provisionalStop(i int, natural float64, seats []seat) levels.Stop {
	const guessed = 0.05 // the weight of the ground under a hole that a revision moves
	weight := 1.0
	if i > 0 && b.Base != nil && b.strains == nil {
		weight = guessed
	}
	free := levels.Stop{Natural: natural, Cost: func(level float64) float64 { return weight * (level - natural) * (level - natural) }}
	if i == 0 {
		free.Fixed = b.Local
		return free
	}
	stop, s := free, seats[i-1]
	if level := b.Slots[i-1].Level; level != nil {
		stop = levels.Stop{Natural: *level, Fixed: true}
	}
	if b.Base != nil && s.fall+s.rise > levels.Step {
		exit := natural + s.sit(b.Slots[i-1].Place, b.level).change
		free = levels.Stop{Natural: exit, Cost: func(level float64) float64 { return weight * (level - exit) * (level - exit) }}
		stop.Split = &levels.Split{Exit: free, Link: levels.Within(-s.fall, s.rise, func(float64) float64 { return 0 })}
	}
	return stop
}

func (b *Brief) provisionalLink(i int) levels.Link {
	const (
		easyRamp  = 2.0 // m long
		rampPrice = 0.12
		risePrice = 0.02 // times the square of a rise that may take stairs
		// A link of a revision has room to climb in all but some of its span.
		flatLength, shortest = 2.5, 0.5 // m
		strainPrice          = 5        // multiplies its price each time that it lacks room
	)
	rise, stepFree, price := 0.0, b.LinkStepFree(i), risePrice
	from, to := b.Ends(i)
	if from > 0 {
		rise -= firstHeight(b.Slots[from-1].Access.Piece.Exits)
	}
	if to > 0 {
		rise += firstHeight(b.Slots[to-1].Access.Piece.Entrances)
	}
	if b.Base != nil {
		price = 1 / max(b.span(i)-flatLength, shortest) // the holes that stay leave little room for more stairs
	}
	if b.strains != nil {
		price *= portable.Pow(strainPrice, b.strains[i])
	}
	return levels.Link{Least: -mostRise, Most: mostRise, Cost: func(difference float64) float64 {
		if !stepFree {
			return price * (rise + difference) * (rise + difference)
		}
		length := b.need(i, rise+difference)
		over := max(length-easyRamp, 0)
		return rampPrice * (length + 3*over*over)
	}}
}

// span returns the distance between the ends of a revision's link, with its holes at their starts.
func (b *Brief) span(link int) float64 {
	gate := b.Base.Gate.Position.Add(b.Base.Site.Frame().OriginInLayout()).Plan()
	from, to := gate, gate
	first, last := b.Ends(link)
	if first > 0 {
		from = b.Slots[first-1].Place.Apply(b.Slots[first-1].Hole.Cup.Plan())
	}
	if last > 0 {
		to = b.Slots[last-1].Place.Apply(b.Slots[last-1].Hole.Tee.Plan())
	}
	return from.Dist(to)
}

func (b *Brief) level(p geom.Vec2) float64 { return b.Land.Eval2(p.X, p.Z) }

func firstHeight(doors []packing.Door) float64 {
	if len(doors) == 0 {
		return 0
	}
	return doors[0].Height
}

// provisionalGround guesses the ground under the gate and each hole before they are packed.
func (b *Brief) provisionalGround(seats []seat) []float64 {
	ground := make([]float64, len(b.Slots)+1)
	if b.Base != nil {
		datum := b.Base.Site.Frame().OriginInLayout().Y
		ground[0] = b.Base.Gate.Position.Y + datum
		for i, s := range b.Slots {
			ground[i+1] = seats[i].sit(s.Place, b.level).level
		}
		return ground
	}
	// The rest of the circuit is taken to be level with the pinned holes.
	sum, count := 0.0, 0.0
	for _, s := range b.Slots {
		if s.Level != nil {
			p := s.Access.Piece.Pin.Apply(footprint.Bounds(s.Access.Piece.Outline).Centre())
			sum, count = sum+b.Land.Eval2(p.X, p.Z), count+1
		}
	}
	return slices.Repeat([]float64{sum / max(count, 1)}, len(ground))
}

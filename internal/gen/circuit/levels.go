package circuit

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/fit"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/levels"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// solveLevels returns the levels at which the gate and each hole are entered and left.
func (b builder) solveLevels(ctx context.Context, stands []stand, ways []way) (entries, exits []float64, err error) {
	gate := b.stakes.Gate
	stops := []levels.Stop{b.approached(b.earthworks(fit.Rigid(gate.Outline()).Samples, gate.Outline(), 0, 1))}
	if b.Gate != nil && !b.resettled {
		stops[0] = levels.Stop{Natural: gate.Position.Y, Fixed: true}
	}
	for i, s := range stands {
		stops = append(stops, b.overWater(b.holeStop(b.Slots[i], s), s, ways[i], ways[i+1]))
	}
	links, fitted := make([]levels.Link, len(ways)), slices.ContainsFunc(stands, func(s stand) bool { return s.plan != nil })
	for i, w := range ways {
		// Stairs early in the round shut a wheelchair out of all the holes after them.
		links[i] = w.link(b.unmoved(stands, i), 1+3/float64(1+i*i), fitted)
	}
	if back, apart := b.WayBack(); apart {
		stops[b.Accessible].Home = &links[back]
	}
	entries, exits, err = levels.SolveSplit(ctx, stops, links[:len(stops)])
	if steep, ok := errors.AsType[*levels.Error](err); ok {
		err = b.tooSteep(steep.Link)
	}
	return entries, exits, err
}

// approached returns the gate's stop with a price on any level that an accessible approach could not bring to the land.
func (b builder) approached(gate levels.Stop) levels.Stop {
	const price, reach = 40.0, 0.9 * (dimension.ApproachLength - 2*dimension.ApproachLanding) * dimension.PathSlope // m
	if b.Accessible == 0 || b.stakes.Sea != nil {
		return gate
	}
	cost, land := gate.Cost, b.ground.At(b.stakes.Gate.Outside(dimension.ApproachLength))+dimension.PavingDepth
	gate.Cost = func(level float64) float64 {
		if math.Abs(level-land) > reach {
			return cost(level) + price
		}
		return cost(level)
	}
	return gate
}

func (b builder) levelFixed(s layout.Slot) bool {
	return s.Level != nil && (!b.resettled || s.LevelPinned)
}

// unmoved reports whether both ends of a way are bound to be where a revision found them.
func (b builder) unmoved(stands []stand, way int) bool {
	still := func(stop int) bool {
		if stop == 0 {
			return b.Gate != nil && !b.resettled
		}
		return b.levelFixed(b.Slots[stop-1]) && stands[stop-1].plan == nil
	}
	from, to := b.Ends(way)
	return still(from) && still(to)
}

// holeStop gives a hole the level that the ground suggests, and the price of any other. One that can
// still be fitted has a level at each end.
func (b builder) holeStop(slot layout.Slot, s stand) levels.Stop {
	const uphillPrice = 3.0 // for each metre that a ball must climb
	outline := slot.Access.Piece.Outline
	stop := b.earthworks(s.Samples, outline, 0, 1)
	if s.Fall+s.Rise > levels.Step {
		const end = 0.25 // the share of the change within which a sample belongs to one end
		stop = b.earthworks(s.Samples, outline, 0, end)
		stop.Split = &levels.Split{
			Exit: b.earthworks(s.Samples, outline, 1-end, 1),
			Link: levels.Within(-s.Fall, s.Rise, func(change float64) float64 { return uphillPrice * max(change, 0) }),
		}
	}
	if b.levelFixed(slot) {
		stop.Natural, stop.Fixed = *slot.Level+s.base-slot.Access.Base-b.datum, true
	}
	return stop
}

// earthworks prices the levels of something that is set in the ground, or of the end of it whose
// samples have a share in some range.
func (b builder) earthworks(samples []fit.Sample, outline []geom.Polygon, leastShare, mostShare float64) levels.Stop {
	const (
		verge       = 8.0  // m² of pad round the outline
		price       = 0.4  // for each m³, against the costs of climbing
		bankShare   = 1.5  // the banks' volume over the pad's, at a depth of a metre
		hidden      = 0.6  // m of cut or fill that banks can hide
		trenchPrice = 60.0 // for each squared metre past that
		slack       = 1e-6
	)
	var heights []float64
	area, sum := verge, 0.0
	for _, s := range samples {
		if s.Share > leastShare-slack && s.Share < mostShare+slack {
			heights = append(heights, b.ground.At(s.At)+dimension.BedDepth-s.Height)
			sum += heights[len(heights)-1]
		}
	}
	for _, part := range outline {
		area += math.Abs(part.Area())
	}
	if mostShare-leastShare < 1 {
		area /= 2
	}
	natural := math.Round(sum/float64(len(heights))/levels.Step) * levels.Step
	return levels.Stop{Natural: natural, Cost: func(level float64) (cost float64) {
		over := 0.0
		for _, y := range heights {
			d := math.Abs(level - y)
			cost, over = cost+d*(1+bankShare*d), max(over, d-hidden)
		}
		return price*area*cost/float64(len(heights)) + trenchPrice*over*over
	}}
}

// resettles reports whether a revision's holes should find new heights: the land has changed under
// them, and nothing else has. It compares the land beyond the site and its knolls, where only the
// approach is graded.
func (b builder) resettles() bool {
	if b.Base == nil || b.Local || slices.ContainsFunc(b.Slots, func(s layout.Slot) bool { return !s.Kept }) {
		return false
	}
	const (
		samples = 64
		same    = 0.02 // m, at the median
	)
	shift := b.stakes.Plot.Frame().OriginInLayout().Sub(b.Base.Site.Frame().OriginInLayout())
	radius := b.stakes.Bounds().Max.Len() + dimension.KnollOverrun
	var gaps []float64
	for i := 0.0; i < samples; i++ {
		p := geom.Vec2{X: radius}.Rotate(2 * math.Pi * i / samples)
		gaps = append(gaps, math.Abs(b.ground.At(p)+shift.Y-b.Base.Ground.At(p.Add(shift.Plan()))))
	}
	slices.Sort(gaps)
	return gaps[samples/2] > same
}

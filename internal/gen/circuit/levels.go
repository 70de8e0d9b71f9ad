package circuit

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/levels"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// levelStops gives the gate and each hole the level that the ground suggests, and the price of
// the earthworks at any other.
func (b builder) levelStops() []levels.Stop {
	keep, gate := !b.resettles(), b.stakes.Gate
	stops := []levels.Stop{b.earthworks(gate.Outline(), dimension.PavingDepth)}
	if b.Gate != nil && keep {
		stops[0] = levels.Stop{Natural: gate.Position.Y, Fixed: true}
	}
	for i, s := range b.Slots {
		if s.Level != nil && (keep || s.LevelPinned) {
			stops = append(stops, levels.Stop{Natural: *s.Level - b.datum, Fixed: true})
		} else {
			stops = append(stops, b.earthworks(footprint.Moved(s.Access.Piece.Outline, b.placeOf(i)), dimension.PadDepth))
		}
	}
	return stops
}

// earthworks prices the levels of something that stands a depth above its pad.
func (b builder) earthworks(outline []geom.Polygon, depth float64) levels.Stop {
	const (
		mostSamples = 48
		verge       = 8.0 // m² of pad round the outline
		price       = 0.4 // for each m³, against the costs of climbing
		bankShare   = 1.5 // the banks' volume over the pad's, at a depth of a metre
	)
	var heights []float64
	area, sum := verge, 0.0
	corners := slices.Concat(outline...)
	for i := 0; i < len(corners); i += 1 + len(corners)/mostSamples {
		heights = append(heights, b.ground.At(corners[i])+depth)
		sum += heights[len(heights)-1]
	}
	for _, part := range outline {
		area += math.Abs(part.Area())
	}
	natural := math.Round(sum/float64(len(heights))/levels.Step) * levels.Step
	return levels.Stop{Natural: natural, Cost: func(level float64) (cost float64) {
		for _, y := range heights {
			d := math.Abs(level - y)
			cost += d * (1 + bankShare*d)
		}
		return price * area * cost / float64(len(heights))
	}}
}

// resettles reports whether a revision's holes should find new heights: the land has changed under
// them, and nothing else has. It compares the land beyond the site and its knolls, where only the
// approach is graded.
func (b builder) resettles() bool {
	if b.Base == nil || slices.ContainsFunc(b.Slots, func(s layout.Slot) bool { return !s.Kept }) {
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

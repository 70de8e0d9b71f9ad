package layout

import (
	"context"
	"errors"
	"slices"

	"github.com/puttscape/puttscape/internal/gen/levels"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/packing"
)

// planLevels gives the gate and each hole a provisional level, from which the packer learns how much
// each link must climb. Mostly they are all 0. But a step-free run can't follow raised tees and
// cups, and must sink or raise its holes instead, and some holes have their levels fixed.
func (b *Brief) planLevels(ctx context.Context) ([]float64, error) {
	if b.StepFree == 0 && !slices.ContainsFunc(b.Slots, func(s Slot) bool { return s.Level != nil }) {
		return make([]float64, len(b.Slots)+1), nil
	}
	const (
		mostRise  = 15  // m
		easyRamp  = 2.0 // m long
		rampPrice = 0.12
		risePrice = 0.02 // times the square of a rise that may take stairs
	)
	stops := make([]levels.Stop, len(b.Slots)+1)
	links := make([]levels.Link, len(stops))
	for i, natural := range b.provisionalGround() {
		stops[i] = levels.Stop{Natural: natural, Cost: func(level float64) float64 { return (level - natural) * (level - natural) }}
		rise := 0.0
		if i > 0 {
			s := b.Slots[i-1]
			if rise -= firstHeight(s.Access.Piece.Exits); s.Level != nil {
				stops[i] = levels.Stop{Natural: *s.Level, Fixed: true}
			}
		}
		if i < len(b.Slots) {
			rise += firstHeight(b.Slots[i].Access.Piece.Entrances)
		}
		stepFree := b.LinkStepFree(i)
		links[i] = levels.Link{Least: -mostRise, Most: mostRise, Cost: func(difference float64) float64 {
			if !stepFree {
				return risePrice * (rise + difference) * (rise + difference)
			}
			length := walkway.Need(rise+difference, true)
			over := max(length-easyRamp, 0)
			return rampPrice * (length + 3*over*over)
		}}
	}
	planned, err := levels.Solve(ctx, stops, links)
	if out := new(levels.Error); errors.As(err, &out) {
		return nil, b.Blame("pin", "the levels are more than %d m apart, too far for %s", mostRise, site.WayName(out.Link, len(b.Slots)))
	}
	return planned, err
}

func firstHeight(doors []packing.Door) float64 {
	if len(doors) == 0 {
		return 0
	}
	return doors[0].Height
}

// provisionalGround guesses the ground under the gate and each hole before they are packed.
func (b *Brief) provisionalGround() []float64 {
	ground := make([]float64, len(b.Slots)+1)
	if b.Base != nil {
		datum := b.Base.Site.Frame().OriginInLayout().Y
		ground[0] = b.Base.Gate.Position.Y + datum
		for i, h := range b.Base.Holes {
			ground[i+1] = holeshape.Lowest(h.Hole) + datum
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

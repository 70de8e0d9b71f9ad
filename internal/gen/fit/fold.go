package fit

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A fold lifts a hole by a profile across a band: by nothing before it, and by its last height beyond.
// The profile is straight between its knots, so a tile that is cut along them gives flat pieces.
type fold struct {
	*band
	knots, heights []float64 // depths into the band, in order, and the lift at each
}

// knotPlay is how far a knot may move to keep off a tile's corner, in metres.
const knotPlay = 0.03

// newFold samples a profile, whose argument runs from 0 to 1, at about some depths.
func (d *draft) newFold(b *band, depths []float64, profile func(t float64) float64) fold {
	f := fold{band: b}
	for _, depth := range depths {
		f.knots = append(f.knots, d.clearKnot(b, depth))
	}
	first, last := f.knots[0], f.knots[len(f.knots)-1]
	for _, knot := range f.knots {
		f.heights = append(f.heights, profile((knot-first)/(last-first)))
	}
	return f
}

// clearKnot moves a knot to where it cuts off the least of a sliver.
func (d *draft) clearKnot(b *band, depth float64) (best float64) {
	const enough = 0.015 // m from a corner
	widest := -1.0
	for _, share := range [...]float64{0, 0.33, -0.33, 0.67, -0.67, 1, -1} {
		knot, clearance := min(max(depth+share*knotPlay, 0), b.width), enough
		for i, plan := range d.plans {
			for k := 0; k < len(plan) && b.sides[i] == within; k++ {
				clearance = min(clearance, math.Abs(b.offset(plan[k])-knot))
			}
		}
		if clearance > widest {
			best, widest = knot, clearance
		}
	}
	return best
}

// interval returns the index of the first knot past a depth.
func (f fold) interval(depth float64) int {
	i, _ := slices.BinarySearch(f.knots, depth)
	return i
}

func (f fold) lift(s spot) float64 {
	depth := f.depth(s)
	switch i := f.interval(depth); i {
	case 0:
		return f.heights[0]
	case len(f.knots):
		return f.heights[i-1]
	default:
		return f.heights[i] - (f.heights[i]-f.heights[i-1])*(f.knots[i]-depth)/(f.knots[i]-f.knots[i-1])
	}
}

func (f fold) gradient(s spot) geom.Vec2 {
	i := f.interval(f.depth(s))
	if !f.covers(s, 0) || i == 0 || i == len(f.knots) {
		return geom.Vec2{}
	}
	return f.normal.Scale((f.heights[i] - f.heights[i-1]) / (f.knots[i] - f.knots[i-1]))
}

func lift(folds []fold, s spot) (sum float64) {
	for _, f := range folds {
		sum += f.lift(s)
	}
	return sum
}

// slope is a fold that changes the height at an even rate, but for its eased ends.
func (d *draft) slope(b *band, change float64) fold {
	const softKink = 0.1 // a gradient that needs only one facet to ease into
	e, w := easing(b.width), b.width
	depths := []float64{0, e / 2, e, w - e, w - e/2, w}
	if math.Abs(change) < softKink*run(w) {
		depths = []float64{0, e, w - e, w}
	}
	return d.newFold(b, depths, func(t float64) float64 { return change * ease(t, e/w) })
}

// ease runs from 0 to 1 at an even rate, but for a share at each end in which it starts and stops.
func ease(t, end float64) float64 {
	switch {
	case t > 0.5:
		return 1 - ease(1-t, end)
	case t < end:
		return t * t / (2 * end * (1 - end))
	}
	return (t - end/2) / (1 - end)
}

// swell is a fold that rolls up and down again, or down and up, while it changes the height.
func (d *draft) swell(b *band, change, height float64) fold {
	const facets = 8
	var depths []float64
	for i := range facets + 1 {
		depths = append(depths, b.width*float64(i)/facets)
	}
	return d.newFold(b, depths, func(t float64) float64 {
		bump := 4 * t * (1 - t)
		return change*t*t*(3-2*t) + height*bump*bump
	})
}

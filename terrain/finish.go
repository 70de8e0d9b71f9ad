package terrain

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

const (
	creaseWidth = 0.45 // m: the standard deviation of the blur that rounds a crease
	padSag      = 0.02 // m that rounding may take off the edge of a pad
	trace       = 0.01 // m: a sample that has moved less than this is neither cut nor fill
)

// roundOff softens the creases where banks meet pads, each other and the land. It is a diffusion
// that skips any move that would leave a cell too steep, a pad covered or a shore flooded, so the
// walls' steps and steep natural land stay as they are.
func (g *grader) roundOff(ponds []Pond) {
	const rate = 0.8
	weight := g.layer(0)
	for i, h := range g.Heights {
		if h != g.natural[i] {
			weight[i] = 1
		}
	}
	blur(weight, g.Cols, int(math.Ceil(2*creaseWidth/g.Cell)))
	var samples []int
	lowest := g.layer(-infinity)
	for i, w := range weight {
		if w > 0.01 && g.room[i] > 0 && !g.hidden[i] {
			samples = append(samples, i)
		}
		if g.ceiling[i] < infinity {
			lowest[i] = g.Heights[i] - padSag
		}
		if g.least != nil {
			lowest[i] = max(lowest[i], min(g.least[i], g.Heights[i]))
		}
	}
	h := g.Heights
	for _, pond := range ponds {
		g.near(pond.Shore, pondRim+g.Cell, func(i int, d float32) {
			if d > 0 {
				lowest[i] = max(lowest[i], min(h[i], float32(pond.Level)+min(g.slope*d, freeboard)/2))
			}
		})
	}
	for range int(math.Ceil(2 * creaseWidth * creaseWidth / (g.Cell * g.Cell))) {
		for _, i := range samples {
			if !g.gentleAt(i) {
				continue
			}
			was := h[i]
			mean := (h[i-1] + h[i+1] + h[i-g.Cols] + h[i+g.Cols]) / 4
			if h[i] = clamp(was+(mean-was)*rate*clamp(3*weight[i], 0, 1), lowest[i], g.ceiling[i]); !g.gentleAt(i) {
				h[i] = was
			}
		}
	}
	for i := range h {
		if h[i] != g.natural[i] {
			h[i] = float32(math.Round(float64(h[i])/millimetre) * millimetre)
		}
	}
}

// gentleAt reports whether the four cells round a sample are all within the limit.
func (g *grader) gentleAt(i int) bool {
	return g.cellSlope(i) <= g.limit && g.cellSlope(i-1) <= g.limit &&
		g.cellSlope(i-g.Cols) <= g.limit && g.cellSlope(i-g.Cols-1) <= g.limit
}

// measure fills in the volumes and the steepest bank.
func (g *grader) measure(result *Grading) {
	middles := *g.Field
	middles.Min = g.Min.Add(geom.Vec2{X: g.Cell / 2, Z: g.Cell / 2})
	walled := make([]bool, len(g.Heights))
	for _, wall := range result.Walls {
		line := geom.Plan(wall.Top)
		for k := 1; k < len(line); k++ {
			middles.near(line[k-1:k+1], wall.Thickness/2, func(i int, _ float32) { walled[i] = true })
		}
	}
	for i, h := range g.Heights {
		moved := float64(h-g.natural[i]) * g.Cell * g.Cell
		if moved == 0 {
			continue
		}
		result.Fill += max(moved, 0)
		result.Cut += max(-moved, 0)
		if !walled[i] && !g.onRim(i, 1) && g.isBank(i) {
			result.SteepestBank = max(result.SteepestBank, g.cellSlope(i))
		}
	}
}

// isBank reports whether a cell lies in the open, is all cut or all fill, and is no face of rock.
func (g *grader) isBank(cell int) bool {
	if slope := g.cellSlope(cell); slope > 2*g.limit && slope <= g.with(g.natural).cellSlope(cell) {
		return false // a cliff that was only trimmed
	}
	allCut, allFill := true, true
	for _, i := range [4]int{cell, cell + 1, cell + g.Cols, cell + g.Cols + 1} {
		moved, earth := g.Heights[i]-g.natural[i], !g.hidden[i] && !g.rock[i]
		allCut = allCut && moved < -trace && earth
		allFill = allFill && moved > trace && earth
	}
	return allCut || allFill
}

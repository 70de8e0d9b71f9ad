package terrain

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// markKept draws the limits of a grading that adds to an earlier one. It tells built of each sample within
// a reach of a kept pad: how far it is from the pad, and the pad's ceiling there.
func (g *grader) markKept(works Earthworks, reach float32, built func(i int, d, ceiling float32)) {
	if len(works.Kept) == 0 && works.Only == nil {
		return
	}
	g.least, g.most = g.layer(-infinity), g.layer(infinity)
	for _, pad := range works.Kept {
		if !geom.Bounds(pad.Outline...).Grow(float64(reach) + pad.Margin).Overlaps(g.Bounds()) {
			continue
		}
		levels, spared := pad.levels(float64(g.diagonal)), math.IsInf(pad.Ceiling, 0)
		g.near(pad.Outline, float64(reach)+pad.Margin, func(i int, d float32) {
			floor, ceiling := levels(g.point(i))
			if d -= float32(pad.Margin); !spared {
				built(i, d, ceiling)
			}
			if pad.Solid && d <= 0 {
				g.masonry[i] = max(g.masonry[i], g.natural[i])
			}
			if d >= g.diagonal {
				return
			}
			g.most[i] = min(g.most[i], max(ceiling, g.natural[i]))
			if !pad.Solid && floor > -infinity {
				g.least[i] = max(g.least[i], min(floor-padSag, g.natural[i]))
			}
		})
	}
	for i, h := range g.natural {
		if works.Only != nil && !works.Only(g.point(i)) {
			g.least[i], g.most[i], g.ceiling[i] = h, h, h
		}
		g.ceiling[i] = min(g.ceiling[i], g.most[i])
	}
}

// passesKept reports whether a cut to a height would take a sample past its limit, or a fill to the negative of that height.
func (g *grader) passesKept(i int, height float32, cutting bool) bool {
	switch {
	case g.least == nil:
		return false
	case cutting:
		return height < g.least[i]
	}
	return -height > g.most[i]
}

// restoreKept puts back what the cut took from kept ground inside the walls' line, where no bank gives way,
// unless a new pad needs it gone. The step that is left is no bank.
func (g *grader) restoreKept() {
	for i, least := range g.least {
		if h := clamp(g.Heights[i], min(least, g.ceiling[i]), g.ceiling[i]); h != g.Heights[i] {
			g.Heights[i], g.rock[i] = h, true
		}
	}
}

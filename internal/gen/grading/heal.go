package grading

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/terrain"
)

const (
	healedFully = 1.6 // m from what has gone
	healReach   = 3.2 // m from it, where the ground is as it was
	waterScar   = 0.8 // m by which the banks of water reach farther than those of a pad
)

// A scar is ground that was shaped for something that has gone.
type scar struct {
	works, water []geom.Polygon
	// limits returns the heights between which each sample must stay, given how far it is from the works.
	limits func(part *terrain.Field, apart []float32) (least, most []float32)
	survey terrain.Source // the natural land, if it is known
}

// heal spans a scar with the smoothest ground that meets the land round it, by gradient-domain editing (Pérez
// and others, "Poisson Image Editing", 2003). The slopes that guide it are the survey's, or else those of the cliffs.
func (s scar) heal(ground *terrain.Field) {
	if len(s.works)+len(s.water) == 0 {
		return
	}
	const reach = healReach + waterScar
	alter(ground, footprint.Bounds(s.works).Union(footprint.Bounds(s.water)).Grow(reach+2*ground.Cell), func(part *terrain.Field) {
		apart := part.Distances(s.works, healReach).Heights
		least, most := s.limits(part, apart)
		for i, d := range part.Distances(s.water, reach+part.Cell).Heights {
			apart[i] = min(apart[i], d-waterScar)
		}
		guide := s.guide(part, apart)
		var free []int
		var pull []float64
		deepest := float32(0)
		for i, d := range apart {
			if col, row := i%part.Cols, i/part.Cols; d < healReach && least[i] < most[i] && min(col, row, part.Cols-1-col, part.Rows-1-row) > 0 {
				free, deepest = append(free, i), min(deepest, d)
				pull = append(pull, guide(i, i-1)+guide(i, i+1)+guide(i, i-part.Cols)+guide(i, i+part.Cols))
			}
		}
		healed := solvePoisson(part, free, pull, least, most, 2*(healReach-float64(deepest))/part.Cell)
		for _, i := range free {
			was := float64(part.Heights[i])
			part.Heights[i] = moved(part.Heights[i], (healed[i]-was)*(1-ease.Between(float64(apart[i]), healedFully, healReach)))
		}
	})
}

// guide returns the rise that healed ground should have from one sample to its neighbour, given each one's distance from the scar.
func (s scar) guide(part *terrain.Field, apart []float32) func(from, to int) float64 {
	if s.survey != nil {
		natural := make([]float64, len(apart))
		for i, d := range apart {
			if p := pointOf(part, i); d < healReach+2*float32(part.Cell) {
				natural[i] = s.survey.Eval2(p.X, p.Z)
			}
		}
		return func(from, to int) float64 { return natural[to] - natural[from] }
	}
	const (
		bank, cliff  = 0.45, 0.8 // slopes
		masonry, cut = 0.3, 1.2  // m from a pad, within which a step down is its base, and a step up is its wall or face
		fade         = 0.5       // m
	)
	return func(from, to int) float64 {
		rise, core := float64(part.Heights[to]-part.Heights[from]), masonry
		if rise*float64(apart[to]-apart[from]) > 0 {
			core = cut
		}
		slope := part.Slope(pointOf(part, from).Lerp(pointOf(part, to), 0.5)).Len()
		return rise * ease.Between(slope, bank, cliff) * ease.Between(float64(apart[from]+apart[to])/2, core, core+fade)
	}
}

// solvePoisson returns heights whose Laplacian at each free sample is its pull as far as its limits allow, and that are the field's elsewhere.
// It uses projected successive over-relaxation, tuned to the width of the free ground in cells.
func solvePoisson(f *terrain.Field, free []int, pull []float64, least, most []float32, width float64) []float64 {
	const sweepsPerCell, mostSweeps = 3, 600
	h := make([]float64, len(f.Heights))
	for i, height := range f.Heights {
		h[i] = float64(height)
	}
	relaxation := 2 / (1 + math.Pi/width)
	for range min(int(sweepsPerCell*width), mostSweeps) {
		for k, i := range free {
			h[i] += relaxation * ((h[i-1]+h[i+1]+h[i-f.Cols]+h[i+f.Cols]-pull[k])/4 - h[i])
			if h[i] < float64(least[i]) {
				h[i] = float64(least[i])
			} else if h[i] > float64(most[i]) {
				h[i] = float64(most[i])
			}
		}
	}
	return h
}

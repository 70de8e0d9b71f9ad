package fit

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// banks raises the outer side of each turn, unless the land falls away there and the ball arrives slowly.
func (p *Plan) banks(folds []fold, ground func(geom.Vec2) float64) (banks []fold) {
	const (
		window    = 4    // waypoints to each side of a turn's middle
		leastTurn = 0.55 // the distance between the headings at the window's ends: about 32°
		fast      = 0.1  // m of fall since the tee
	)
	turn := func(i int) geom.Vec2 {
		return p.line[max(i-window, 0)].heading.Sub(p.line[min(i+window, len(p.line)-1)].heading)
	}
	for i := window; i < len(p.line)-window; i++ {
		w, outward := p.line[i], turn(i)
		if outward.Len() < leastTurn || outward.Len() < turn(i+1).Len() {
			continue
		}
		if outward = outward.Unit(); ground(w.at.Add(outward)) < ground(w.at) && lift(folds, w.spot) > -fast {
			continue
		}
		if f, ok := p.bank(w.spot, outward, slices.Concat(folds, banks)); ok {
			banks = append(banks, f)
			i += window
		}
	}
	return banks
}

// bank curves the green up to the wall that lies outward of a spot, in a crescent.
func (p *Plan) bank(from spot, outward geom.Vec2, others []fold) (fold, bool) {
	const (
		stride    = 0.05 // m
		overshoot = 0.25 // m that the wall may bulge past the point where it is met
		curvature = 0.42 // 1/m
	)
	edge := from
	for s, ok := from, true; ok; s, ok = p.locate(s.at.Add(outward.Scale(stride)).At(p.height(s)), 0) {
		edge = s
	}
	for _, depth := range [...]float64{0.65, 0.5, 0.35} {
		width := depth + overshoot
		b := p.bandAt(spot{edge.tile, edge.at.Add(outward.Scale(width/2 - depth))}, outward, width)
		if !p.isCrescent(b) {
			continue
		}
		f := p.newFold(b, []float64{0, depth / 3, 2 * depth / 3, width}, func(t float64) float64 {
			u := min(t*width, 2*depth/3) // the outermost facet is straight
			return curvature * (u*u/2 + (u+depth/6)*(t*width-u))
		})
		if p.walkable(append(slices.Clone(others), f), b) {
			return f, true
		}
	}
	return fold{}, false
}

// isCrescent reports whether a band holds only a level and empty bay of the wall, with nothing beyond.
func (p *Plan) isCrescent(b *band) bool {
	for i, s := range b.sides {
		if _, most := b.span(p.corners(i)); most >= b.width || s == within && p.gradients[i].Len() > level {
			return false
		}
	}
	return p.spares(b) && !slices.ContainsFunc(p.footings, b.touches)
}

// walkable reports whether folds leave the green within a band gentle enough to walk on.
func (p *Plan) walkable(folds []fold, b *band) bool {
	most := 0.0
	for _, s := range p.covered(b) {
		g := p.gradients[s.tile]
		for _, f := range folds {
			g = g.Add(f.gradient(s))
		}
		most = math.Max(most, g.Len())
	}
	return most <= steepest
}

package site

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

const (
	fenceStride   = 0.25 // m between the places at which the ground under the fence is tried
	fenceSag      = 0.12 // m by which the ground may stray from the foot of a panel
	shortestFence = 3.0  // m; a scrap between two breaks is left out
	fenceToWater  = 0.5  // m
	beachHeight   = 0.7  // m over the sea
	shoreReach    = 6.0  // m beyond the boundary, within which a beach or a sea cliff does a fence's work
	cliffReach    = 4.0  // m, likewise for a cliff that rises there
	gateWing      = 8.0  // m from the gate, within which the fence stands even so
	cliffSlope    = 0.85
	cliffHeight   = 1.5 // m within a metre; the fence steps over less
)

// Fence returns the fence as it stands on the graded ground. It has a corner wherever the ground bends,
// and stops at a cliff, a beach, water or an existing building.
func (c *Course) Fence() (runs []Run) {
	water := c.Waters()
	for _, whole := range c.Gate.Fence(c.Site.Boundary) {
		points := whole.Divided(fenceStride)
		var current Run
		for i, p := range points {
			open := c.onCliff(p) || c.Retained.stopsFence(p) || c.onShore(p, water) || c.boundedByLand(p, points[min(i+1, len(points)-1)].Sub(points[max(i-1, 0)]))
			if !open {
				current = append(current, p)
			}
			if open || i == len(points)-1 {
				if current.Length() >= shortestFence || len(current) > 1 && c.Retained.stopsFence(p) || len(current) == len(points) {
					runs = append(runs, c.draped(current))
				}
				current = nil
			}
		}
	}
	return runs
}

// Waters returns the features of the ponds and the streams alone.
func (c *Course) Waters() *Features {
	return (&Course{Ponds: c.Ponds, Streams: c.Streams}).Features()
}

func (c *Course) onCliff(p geom.Vec2) bool {
	slope := c.Ground.Slope(p)
	uphill := slope.Unit()
	return slope.Len() > cliffSlope && c.Ground.At(p.Add(uphill))-c.Ground.At(p.Sub(uphill)) > cliffHeight
}

// boundedByLand reports whether the sea or a rising cliff lies just outside the boundary, where that runs in a direction.
func (c *Course) boundedByLand(p, along geom.Vec2) bool {
	const step = 0.5 // m
	if p.Dist(c.Gate.Position.Plan()) < gateWing {
		return false
	}
	out := along.Unit().Left()
	if c.Site.Boundary.Contains(p.Add(out.Scale(fenceSag))) {
		out = out.Scale(-1)
	}
	for d := step; d <= shoreReach; d += step {
		q := p.Add(out.Scale(d))
		if c.onBeach(q) || d <= cliffReach && c.Ground.At(q) > c.Ground.At(p)+cliffHeight/2 && c.onCliff(q) {
			return true
		}
	}
	return false
}

func (c *Course) onBeach(p geom.Vec2) bool {
	return c.Sea != nil && c.Ground.At(p) < c.Sea.Level+beachHeight
}

func (c *Course) onShore(p geom.Vec2, water *Features) bool {
	if c.onBeach(p) {
		return true
	}
	for f := range water.Near(geom.Bounds(p).Grow(fenceToWater), Water) {
		// A pond may be dug right up to the fence.
		if d := f.Outline.Dist(p); d < 0 || d < fenceToWater && f.Kind == StreamKind {
			return true
		}
	}
	return false
}

// Divided returns the run's corners, and points between them that are at most a stride apart.
func (r Run) Divided(stride float64) Run {
	points := r[:1:1]
	for i, p := range r[1:] {
		for k, n := 1.0, math.Ceil(p.Dist(r[i])/stride); k < n; k++ {
			points = append(points, r[i].Lerp(p, k/n))
		}
		points = append(points, p)
	}
	return points
}

// draped keeps those of some points at which a fence must turn, in plan or to follow the ground.
func (c *Course) draped(points Run) Run {
	const aside = 0.002 // m
	line := make([]geom.Vec3, len(points))
	for i, p := range points {
		line[i] = p.At(c.Ground.At(p))
	}
	return Run(geom.Plan(simplified(line, aside, fenceSag)))
}

// simplified drops the points of a line that lie near enough to its chords, in plan and in height
// (Douglas and Peucker 1973).
func simplified(line []geom.Vec3, aside, above float64) []geom.Vec3 {
	last := len(line) - 1
	chord := geom.Segment{A: line[0].Plan(), B: line[last].Plan()}
	worst, most := 0, 1.0
	for i := 1; i < last; i++ {
		near := line[0].Lerp(line[last], chord.Along(line[i].Plan()))
		if off := max(near.Plan().Dist(line[i].Plan())/aside, math.Abs(near.Y-line[i].Y)/above); off > most {
			worst, most = i, off
		}
	}
	if worst == 0 {
		return []geom.Vec3{line[0], line[last]}
	}
	return append(simplified(line[:worst+1], aside, above), simplified(line[worst:], aside, above)[1:]...)
}

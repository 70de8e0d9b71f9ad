package bill

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
)

// water measures the beds of the ponds, and of the streams on the site, up to the waterline.
func (t *takeoff) water() {
	onPlan := 0.0
	for _, p := range t.Ponds {
		area := math.Abs(p.Shore.Area())
		onPlan += area
		t.amounts[liners] += area * t.stretch(p.Shore)
	}
	t.note(liners, len(t.Ponds), "pond", Area, onPlan)
	for _, s := range t.Streams {
		for i, next := range s.Points[1:] {
			if t.runsOnSite(s.Points[i].Plan().Lerp(next.Plan(), 0.5)) {
				t.amounts[streamLiners] += s.Points[i].Dist(next) * (t.girth(s, i) + t.girth(s, i+1)) / 2
			}
		}
	}
}

// stretch returns the true area of the ground inside an outline, for each unit of its area on plan.
func (t *takeoff) stretch(outline geom.Polygon) float64 {
	const mostRows = 500
	bounds := geom.Bounds(outline...)
	step := max(stride, bounds.Size().Len()/mostRows)
	rise := func(p, across geom.Vec2) float64 {
		return (t.Ground.At(p.Add(across)) - t.Ground.At(p.Sub(across))) / step
	}
	sum, samples := 0.0, 0.0
	var crossings []float64
	for z := bounds.Min.Z + step/2; z < bounds.Max.Z; z += step {
		crossings = footprint.Crossings(crossings, outline, z)
		for ends := range slices.Chunk(crossings, 2) {
			for x := ends[0] + step/2; x < ends[1]; x += step {
				p := geom.Vec2{X: x, Z: z}
				sum += geom.Vec3{X: rise(p, geom.Vec2{X: step / 2}), Y: 1, Z: rise(p, geom.Vec2{Z: step / 2})}.Len()
				samples++
			}
		}
	}
	return max(sum/max(samples, 1), 1)
}

// runsOnSite reports whether a point of a stream is inside the boundary, and neither in a pond nor at sea.
func (t *takeoff) runsOnSite(p geom.Vec2) bool {
	return t.Site.Boundary.Contains(p) && (t.Sea == nil || t.Ground.At(p) >= t.Sea.Level) &&
		!slices.ContainsFunc(t.Ponds, func(pond site.Pond) bool { return pond.Shore.Contains(p) })
}

// girth returns the length across a stream's bed at one of its points, from bank to bank.
func (t *takeoff) girth(s site.Stream, i int) float64 {
	left, right := s.Banks(i)
	var bed []geom.Vec3
	for k, steps := 0.0, math.Ceil(s.Widths[i]/stride); k <= steps; k++ {
		p := left.Lerp(right, k/steps)
		bed = append(bed, p.Plan().At(min(t.Ground.At(p.Plan()), p.Y)))
	}
	return lengthOf(bed)
}

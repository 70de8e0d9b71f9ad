package camera

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// frameTime is the interval at which a finished flight is measured.
const frameTime = 1.0 / 30 // s

// Clearance returns the least distance, in metres, from a flight to the site's ground and
// obstacles, or 2 if it comes no nearer than that. It is negative if the flight goes under the ground,
// and NaN if the flight or the site is not valid.
func (s *Site) Clearance(f *Flight) float64 {
	if s.validate() != nil || f.Validate() != nil {
		return math.NaN()
	}
	shapes := newSkyline(s).shapes
	least := 2.0 // m
	for frame := range int(f.Duration()/frameTime) + 1 {
		p := f.At(float64(frame) * frameTime).Position
		least = s.groundDistance(p, least)
		for o := range shapes.Overlapping(geom.Bounds(p.Plan()).Grow(max(least, 0))) {
			if p.Y-o.peak < least {
				least = min(least, o.distance(p))
			}
		}
	}
	return least
}

// groundDistance returns the distance from p to the ground below and round it, or limit if that is less.
func (s *Site) groundDistance(p geom.Vec3, limit float64) float64 {
	const directions, rings = 8, 4
	limit = min(limit, p.Y-s.ground(p.Plan()))
	for i, reach := 0, limit; i < directions && reach > 0; i++ {
		out := geom.Vec2{X: reach / rings}.Rotate(2 * math.Pi * float64(i) / directions)
		for ring := 1.0; ring < rings; ring++ {
			q := p.Plan().Add(out.Scale(ring))
			limit = min(limit, p.Dist(q.At(s.ground(q))))
		}
	}
	return limit
}

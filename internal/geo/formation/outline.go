package formation

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/rng"
)

// A bay is a dent in an outline. Angles are in radians from the gate.
type bay struct{ at, halfWidth, depth float64 }

// Outline draws a site of some area in m² that suits a landform, and a place on it for the gate. It lies about the origin.
func Outline(name string, seed uint32, area float64) (outline geom.Polygon, gate geom.Vec2) {
	const (
		corners   = 72
		gateFront = 4.5 // m of straight boundary on each side of the gate
	)
	d := dice{rng.New(uint64(seed), "outline")}
	// The land rises from the gate, so with that to the south or the west its cliffs face the afternoon sun.
	radius, facing := drawRadius(name, seed, d, min(area/fullArea, 1)), geom.Vec2{X: -1, Z: 1}.Angle()+d.sign()*d.between(0.3, 1.2)
	trace := func(radius func(angle float64) float64) (traced geom.Polygon) {
		for i := range corners {
			angle := math.Remainder(2*math.Pi*float64(i)/corners, 2*math.Pi)
			traced = append(traced, geom.Vec2{X: radius(angle)}.Rotate(facing+angle))
		}
		return traced
	}
	scale := math.Sqrt(area / math.Abs(trace(radius).Area()))
	front := min(math.Atan(gateFront/(scale*radius(0))), 0.5)
	outline = trace(func(angle float64) float64 {
		straight := radius(0) / math.Cos(clamp(angle, -2*front, 2*front))
		return scale * lerp(straight, radius(angle), ease.Between(math.Abs(angle), front, 2.5*front))
	})
	return outline, outline[0]
}

// drawRadius returns an outline's distance from its middle at each angle from the gate. Boldness, up to 1, deepens its bays.
func drawRadius(name string, seed uint32, d dice, boldness float64) func(angle float64) float64 {
	stretch, long := d.between(0.06, 0.24), d.between(-0.6, 0.6)
	var bays []bay
	switch name {
	case Island:
		long = d.between(0, math.Pi)
		count := 1 + d.IntN(3)
		for i := range count {
			at := 2 * math.Pi * (float64(i) + d.between(0.75, 1.25)) / float64(count+1)
			bays = append(bays, bay{at, d.between(0.7, 0.95), d.between(0.28, 0.38) + 0.28/float64(count)})
		}
	case Mountain:
		stretch, long = d.between(0.12, 0.24), d.between(-0.3, 0.3) // the longer the way up, the higher it climbs
		bays = []bay{{d.sign() * d.between(1.3, 2.3), d.between(0.6, 0.9), d.between(0.15, 0.38)}}
	case Terraces:
		stretch, long = d.between(0.1, 0.24), d.between(-0.4, 0.4)
	case Canyon:
		long = long/2 + math.Pi/2 + gorgeSkew(seed)
	}
	var phases, heights [4]float64
	for i := range phases {
		phases[i], heights[i] = d.between(0, 2*math.Pi), boldness*d.between(0.1, 0.32)/float64(3+i*i)
	}
	return func(angle float64) float64 {
		r := 1 + stretch*math.Cos(2*(angle-long))
		for i, phase := range phases {
			r += heights[i] * math.Cos(float64(3+i*(i+1)/2)*angle+phase)
		}
		for _, b := range bays {
			r *= 1 - boldness*b.depth*(1-ease.InOut(math.Abs(math.Remainder(angle-b.at, 2*math.Pi))/b.halfWidth))
		}
		return r
	}
}

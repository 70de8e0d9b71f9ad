package lighting

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// Harmonics is the light on a surface by its normal, in spherical harmonics of the second order
// (Ramamoorthi and Hanrahan, "An efficient representation for irradiance environment maps", 2001).
// The sky's symmetry leaves six terms. They are the factors of 1, s, y, s·y, s² and y², where y is
// the normal's height and s is its part along the sun's bearing.
type Harmonics [6]texture.RGB

// At returns the light on a surface.
func (h *Harmonics) At(s, y float64) (light texture.RGB) {
	for i, k := range [...]float64{1, s, y, s * y, s * s, y * y} {
		light = sum(light, h[i].Scale(k))
	}
	return light
}

// project integrates the light of the sky above the horizon, which is symmetrical about a bearing.
func project(radiance func(geom.Vec3) texture.RGB, bearing geom.Vec3) (h Harmonics) {
	const rings, spokes = 24, 24 // cells of equal area, over one side of the sky
	for ring := range rings {
		y := (float64(ring) + 0.5) / rings
		for spoke := range spokes {
			sin, cos := math.Sincos((float64(spoke) + 0.5) * math.Pi / spokes)
			level := math.Sqrt(1 - y*y)
			s, t := level*cos, level*sin
			light := radiance(bearing.Plan().Scale(s).Add(bearing.Plan().Left().Scale(t)).At(y)).Scale(2.0 / (rings * spokes))
			// To this order the clamped cosine is 3/32 + c/2 + 15c²/32. Terms that are odd across the
			// bearing cancel, and the square of that part of the normal is 1 - s² - y².
			const square = 15.0 / 32
			for i, k := range [...]float64{3.0/32 + square*t*t, s / 2, y / 2, 2 * square * s * y, square * (s*s - t*t), square * (y*y - t*t)} {
				h[i] = sum(h[i], light.Scale(k))
			}
		}
	}
	return h
}

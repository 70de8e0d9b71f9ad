package recipe

import (
	"cmp"
	"math"
)

// Camera mirrors course.CameraRecipe.
type Camera struct {
	Pace  float64
	Lens  float64
	Style string
	Ball  *bool
}

const (
	minPace, maxPace              = 0.25, 2.0
	minLens, defaultLens, maxLens = 14.0, 24.0, 50.0 // mm
)

func (r Camera) check(c *checker) {
	if r.Pace != 0 && (r.Pace < minPace || r.Pace > maxPace) {
		c.Fault("camera.pace", "must be from %g to %g, where 1 is the usual speed, not %g", minPace, maxPace, r.Pace)
	}
	if r.Lens != 0 && (r.Lens < minLens || r.Lens > maxLens) {
		c.Fault("camera.lens", "must be a focal length from %g to %g mm, not %g", minLens, maxLens, r.Lens)
	}
}

// FieldOfView returns the lens's vertical angle of view, in radians.
func (r Camera) FieldOfView() float64 {
	const frameHeight = 36.0 * 9 / 16 // mm
	return 2 * math.Atan(frameHeight/2/cmp.Or(r.Lens, defaultLens))
}

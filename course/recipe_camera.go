package course

import (
	"cmp"
	"math"
)

// A CameraRecipe sets the flythrough.
type CameraRecipe struct {
	Pace float64 `toml:"pace,omitempty"` // multiplies the speed, from 0.25 to 2; the default is 1
	Lens float64 `toml:"lens,omitempty"` // focal length in mm, on a frame 36 mm wide, from 14 to 50; the default is 24
}

const (
	leastPace, mostPace            = 0.25, 2.0
	leastLens, usualLens, mostLens = 14.0, 24.0, 50.0 // mm
)

func (r CameraRecipe) check(c *recipeCheck) {
	if r.Pace != 0 && (r.Pace < leastPace || r.Pace > mostPace) {
		c.fault("camera.pace", "must be from %g to %g, where 1 is the usual speed, not %g", leastPace, mostPace, r.Pace)
	}
	if r.Lens != 0 && (r.Lens < leastLens || r.Lens > mostLens) {
		c.fault("camera.lens", "must be a focal length from %g to %g mm, not %g", leastLens, mostLens, r.Lens)
	}
}

// fieldOfView returns the lens's vertical angle of view, in radians.
func (r CameraRecipe) fieldOfView() float64 {
	const frameHeight = 36.0 * 9 / 16 // mm
	return 2 * math.Atan(frameHeight/2/cmp.Or(r.Lens, usualLens))
}

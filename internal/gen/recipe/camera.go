package recipe

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/base/spelling"
)

// Camera mirrors course.CameraRecipe.
type Camera struct {
	Pace  float64 `unit:"none"`
	Lens  float64 `unit:"none"`
	Style string
	Ball  *bool
}

const (
	minPace, maxPace              = 0.25, 2.0
	minLens, defaultLens, maxLens = 14.0, 24.0, 50.0 // mm
	directedStyle, highStyle      = "directed", "high"
)

func (r Camera) check(c *checker) {
	if r.Pace != 0 && (r.Pace < minPace || r.Pace > maxPace) {
		c.Fault("camera.pace", "must be from %g to %g, where 1 is the usual speed, not %g", minPace, maxPace, r.Pace)
	}
	if r.Lens != 0 && (r.Lens < minLens || r.Lens > maxLens) {
		c.Fault("camera.lens", "must be a focal length from %g to %g mm, not %g", minLens, maxLens, r.Lens)
	}
	if styles := []string{directedStyle, highStyle}; r.Style != "" && !slices.Contains(styles, r.Style) {
		if nearest, likely := spelling.Nearest(r.Style, styles); likely {
			c.Fault("camera.style", "there is no style %.60q; did you mean %q?", r.Style, nearest)
		} else {
			c.Fault("camera.style", "must be %q or %q, not %.60q", directedStyle, highStyle, r.Style)
		}
	}
	if r.Style == highStyle && r.Ball != nil && *r.Ball {
		c.Fault("camera.ball", "can't be true with the style %q, which is too far off to follow a ball", highStyle)
	}
}

// Directed reports whether the flight comes down among things.
func (r Camera) Directed() bool { return r.Style != highStyle }

// FieldOfView returns the lens's vertical angle of view, in radians.
func (r Camera) FieldOfView() float64 {
	const frameHeight = 36.0 * 9 / 16 // mm
	return 2 * math.Atan(frameHeight/2/cmp.Or(r.Lens, defaultLens))
}

package plan

import (
	"fmt"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

const inchesInFoot = 12

// scales returns those on the designer's rule, as the n of 1:n, from the largest down.
func (a *album) scales() []int {
	if a.frame.Unit == frame.Metre {
		return []int{20, 25, 30, 40, 50, 75, 100, 125, 150, 200, 250, 300, 400, 500, 750, 1000, 1250, 1500, 2000, 2500, 5000, 7500, 10000}
	}
	// An engineer's, with the architect's eighth and sixteenth of an inch in their widest gaps.
	scales := []int{2, 3, 4, 5, 6, 8, 10, 16, 20, 30, 40, 50, 60, 100, 200, 300, 400, 500, 600, 1000}
	for i := range scales {
		scales[i] *= inchesInFoot
	}
	return scales
}

// scaleName writes a scale as the designer would.
func (a *album) scaleName(n int) string {
	if a.frame.Unit == frame.Metre {
		return fmt.Sprint("1:", n)
	}
	return fmt.Sprintf(`1" = %s' (1:%d)`, trimmed(float64(n)/inchesInFoot), n)
}

// scaleFor returns the largest scale at which some metres fit in some millimetres.
func (a *album) scaleFor(size, space geom.Vec2) int {
	scales := a.scales()
	for _, n := range scales {
		if size.X*1000 <= space.X*float64(n) && size.Z*1000 <= space.Z*float64(n) {
			return n
		}
	}
	return scales[len(scales)-1]
}

// fitted returns the view in which some ground fills a sheet.
func (a *album) fitted(ground geom.Rect) drawing.Viewport {
	return drawing.Viewport{Area: viewArea(), Centre: ground.Centre(), Scale: a.scaleFor(ground.Size(), viewArea().Grow(-siteMargin).Size())}
}

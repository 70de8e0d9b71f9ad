package camera

import (
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A Roll is a ball's way from a hole's tee into its cup, in real time.
type Roll struct {
	Hole  int     `json:"hole"`  // from 1
	Start float64 `json:"start"` // seconds into the flight, at which the ball is first struck
	// Period is that of whatever moves on the hole, in seconds. The roll stays true if Start changes by a whole
	// number of them. With 0 it is true at any time.
	Period float64     `json:"period,omitempty"`
	Step   float64     `json:"step"` // seconds between points
	Path   []geom.Vec3 `json:"path"` // of the ball's centre
}

// duration returns how long the ball moves, in seconds.
func (r Roll) duration() float64 { return float64(len(r.Path)-1) * r.Step }

// validateRolls reports what is wrong with any of some rolls.
func validateRolls(rolls []Roll) error {
	const leastStep = 0.001 // s
	rolled := map[int]bool{}
	for _, r := range rolls {
		switch {
		case r.Hole < 1 || rolled[r.Hole]:
			return fmt.Errorf("a ball rolls on hole %d, but holes are numbered from 1 and have one roll at most", r.Hole)
		case len(r.Path) < 2 || slices.ContainsFunc(r.Path, func(p geom.Vec3) bool { return !(p.Len() <= maxReach) }):
			return fmt.Errorf("the ball's path on hole %d needs at least 2 points, all within %d m of the origin", r.Hole, maxReach)
		case !(r.Step >= leastStep && r.Start >= 0 && r.Period >= 0 && r.Start+r.Period+r.duration() <= maxDuration):
			return fmt.Errorf("the ball's roll on hole %d needs a step of %g s or more, and times from 0 to %d s", r.Hole, leastStep, maxDuration)
		}
		rolled[r.Hole] = true
	}
	return nil
}

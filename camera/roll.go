package camera

import "github.com/puttscape/puttscape/geom"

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

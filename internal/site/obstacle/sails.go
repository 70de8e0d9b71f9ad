package obstacle

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// HubShare is the distance from the middle of sails to each side of their hub, as a share of a blade's width.
const HubShare = 0.44

// Blade returns the outline of a sail that points along X, from a hub at the origin. No part is farther
// from that than the radius.
func Blade(radius, width float64) geom.Polygon {
	const rootShare, startShare = 0.38, 0.4 // of its width: half that at its root, and how far out that is
	root, start, corner := rootShare*width, startShare*width, math.Sqrt(radius*radius-width*width/4)
	return geom.Polygon{{X: start, Z: root}, {X: corner, Z: width / 2}, {X: radius}, {X: corner, Z: -width / 2}, {X: start, Z: -root}}
}

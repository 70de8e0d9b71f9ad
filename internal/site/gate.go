// Package site models a course and what stands on it, for the stages that make it and the code that draws it.
package site

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// A Gate is the entrance: an arch, and behind it a level forecourt with a kiosk.
type Gate struct {
	Position  geom.Vec3    `json:"position"`
	Inward    geom.Vec2    `json:"inward"`
	Forecourt geom.Polygon `json:"forecourt"`
	Kiosk     geom.Polygon `json:"kiosk"`
}

// Place returns the motion from the gate's own coordinates, and the kiosk's side: 1 for +X, -1 for -X.
func (g Gate) Place() (place geom.Motion, side float64) {
	place = geom.Motion{Turn: g.Inward.Angle() - geom.Vec2{Z: 1}.Angle(), Shift: g.Position.Plan()}
	return place, math.Copysign(1, place.Inverse().Apply(geom.Bounds(g.Kiosk...).Centre()).X)
}

package hole

import "github.com/puttscape/puttscape/geom"

// A Movement is how an object moves, over and over. The object's points are where they stand before it.
type Movement struct {
	Kind   MovementKind `json:"kind"`
	Period float64      `json:"period"`          // s
	Phase  float64      `json:"phase,omitempty"` // the share of a period that has passed at time 0
	Pivot  geom.Vec3    `json:"pivot"`           // a point of the axis
	Axis   geom.Vec3    `json:"axis"`            // a unit vector
	// Amplitude is how far it goes each way: in metres for a slide, and in degrees for a swing.
	Amplitude float64 `json:"amplitude,omitempty"`
}

// A MovementKind is a way of moving.
type MovementKind string

// The ways of moving, as the hole format spells them.
const (
	Turn  MovementKind = "turn"  // once round the axis in a period, counter-clockwise when it points at the viewer
	Slide MovementKind = "slide" // to and fro along the axis, as a sine
	Swing MovementKind = "swing" // to and fro about the axis, as a sine
)

// mapped returns the movement after a rigid motion f.
func (m Movement) mapped(f func(geom.Vec3) geom.Vec3) *Movement {
	m.Pivot, m.Axis = f(m.Pivot), f(m.Axis).Sub(f(geom.Vec3{}))
	return &m
}

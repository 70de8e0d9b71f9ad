package camera

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
)

// An orbit places the camera round a subject.
type orbit struct {
	yaw       float64 // the direction of the gaze in plan; it is not wrapped, so that it can be blended
	elevation float64 // of the camera, seen from the subject
	span      float64 // the logarithm of the distance, so that a blend zooms evenly
}

// eye returns where the camera is.
func (o orbit) eye(subject geom.Vec3) geom.Vec3 {
	return subject.Add(o.outward().Scale(portable.Exp(o.span)))
}

// outward returns the direction from the subject to the camera.
func (o orbit) outward() geom.Vec3 {
	sin, cos := math.Sincos(o.elevation)
	return geom.Vec2{X: -cos}.Rotate(o.yaw).At(sin)
}

// A key is one moment of the script: how it would be shot if nothing were in the way.
type key struct {
	subject geom.Vec3
	orbit
	// drop is how far below the middle of the picture the subject sits, as a share of the way to the edge.
	drop float64
	// focus is how much it matters that the subject is unhidden: 1 on a tee or a cup.
	focus float64
	// calm is how much it matters that the camera is still.
	calm float64
	// composed is how much it matters to keep the scripted orbit. A wide shot frames the course tightly.
	composed float64
}

func (k key) lerp(to key, t float64) key {
	return key{
		k.subject.Lerp(to.subject, t),
		orbit{mix(k.yaw, to.yaw, t), mix(k.elevation, to.elevation, t), mix(k.span, to.span, t)},
		mix(k.drop, to.drop, t), mix(k.focus, to.focus, t), mix(k.calm, to.calm, t), mix(k.composed, to.composed, t),
	}
}

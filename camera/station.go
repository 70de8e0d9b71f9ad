package camera

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
)

// third is how far the lines of the rule of thirds are from the middle of a picture, as a share of the way to its edge.
const third = 1.0 / 3

// A station is one control point of a directed flight.
type station struct {
	eye, target geom.Vec3
	yaw, pitch  float64 // of the gaze
}

func stationOf(eye, target geom.Vec3) station {
	to := target.Sub(eye)
	return station{eye, target, to.Plan().Angle(), math.Atan2(to.Y, to.Plan().Len())}
}

// gazing returns the station whose target is at some distance in plan.
func gazing(eye geom.Vec3, yaw, pitch, reach float64) station {
	const leastReach, steepest = 1.0, 75 * deg // m
	reach, pitch = max(reach, leastReach), min(max(pitch, -steepest), steepest)
	return station{eye, eye.Add(heading(yaw).At(math.Tan(pitch)).Scale(reach)), yaw, pitch}
}

func (s station) reach() float64 { return s.target.Sub(s.eye).Plan().Len() }

func heading(yaw float64) geom.Vec2 { return geom.Vec2{X: 1}.Rotate(yaw) }

// A lens is the tangent of half the vertical field of view.
type lens float64

// horizonPitch is the steepest downward gaze that leaves a quarter of the picture above the horizon.
func (l lens) horizonPitch() float64 { return -math.Atan(float64(l) / 2) }

// aim returns the gaze that puts a subject at a place across the picture, and on its lower third. The
// subject sinks lower where that lets the horizon in.
func (l lens) aim(eye, subject geom.Vec3, across float64) (yaw, pitch float64) {
	const lowest, spare = 0.66, 1.5 * deg // a share of the way to the bottom edge; sky beyond the quarter
	to := subject.Sub(eye)
	down := math.Atan2(to.Y, to.Plan().Len())
	usual, most := down+math.Atan(third*float64(l)), down+math.Atan(lowest*float64(l))
	wanted := l.horizonPitch() + spare
	// From too high to see the horizon anyway, the subject goes back towards the third.
	most -= (most - usual) * 0.6 * ease.Between(wanted-most, 4*deg, 14*deg)
	return to.Plan().Angle() + math.Atan(across*aspect*float64(l)), max(usual, min(wanted, most))
}

// A view is the picture from a station.
type view struct {
	eye                geom.Vec3
	forward, right, up geom.Vec3 // right and up reach the picture's edges at a depth of 1
}

func (l lens) view(s station) view {
	forward := s.target.Sub(s.eye).Unit()
	right := forward.Cross(geom.Vec3{Y: 1}).Unit()
	return view{s.eye, forward, right.Scale(aspect * float64(l)), right.Cross(forward).Scale(float64(l))}
}

// ray returns the way through a place in the picture, whose edges are at -1 and 1.
func (v *view) ray(x, y float64) geom.Vec3 {
	return v.forward.Add(v.right.Scale(x)).Add(v.up.Scale(y))
}

// project returns the place of a point in the picture, and its depth. One behind the camera is far off the picture.
func (v *view) project(p geom.Vec3) (x, y, depth float64) {
	const nearest, far = 0.1, 99
	to := p.Sub(v.eye)
	if depth = to.Dot(v.forward); depth < nearest {
		return far, far, nearest
	}
	return to.Dot(v.right) / v.right.Dot(v.right) / depth, to.Dot(v.up) / v.up.Dot(v.up) / depth, depth
}

// holds returns how well a point is within the picture: 1 if well inside, and 0 at the edge or beyond.
func (v *view) holds(p geom.Vec3) float64 {
	const safe, edge = 0.74, 0.96
	x, y, _ := v.project(p)
	return 1 - ease.Between(max(math.Abs(x), math.Abs(y)), safe, edge)
}

package export

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// takeInLandmark makes a hole's landmark a part of the subject, best seen from low down and from its front.
func (sub *subject) takeInLandmark(l course.Landmark) {
	const (
		frontWeight = 0.25
		lowest      = 21 * degree
		steepest    = 45 * degree // from higher, it is all roof
		doorstep    = 0.5         // m before its front
	)
	sub.outline, sub.bulk = append(sub.outline, landmarkOutline(l)...), append(sub.bulk, landmarkBulk(l)...)
	sub.front = sub.front.Scale(0.5).Add(geom.Vec2{Z: frontWeight}.Rotate(l.Heading))
	if l.Through || l.Kind == landmark.Windmill {
		sub.facade = geom.Vec2{Z: 1}.Rotate(l.Heading)
	}
	sub.pitches = slices.DeleteFunc(sub.pitches, func(pitch float64) bool { return pitch > steepest })
	if sub.pitches[0] > lowest {
		sub.pitches, sub.margin = slices.Insert(sub.pitches, 0, lowest), 0.9
	}
	for _, y := range []float64{0.5, dimension.Headroom, l.Height / 2} {
		sub.extras = append(sub.extras, onLandmark(l, geom.Vec3{Y: y, Z: l.Size[1]/2 + doorstep}))
	}
}

// facadeMerit counts against a view from the side or the back, which would miss a doorway or see sails edge on.
func (sub *subject) facadeMerit(from geom.Vec2) float64 {
	const widest, weight = 52 * degree, 2.5
	if sub.facade == (geom.Vec2{}) {
		return 0
	}
	return weight * min(from.Dot(sub.facade)-math.Cos(widest), 0)
}

// onLandmark returns where a point of a landmark's own coordinates lies in the world.
func onLandmark(l course.Landmark, p geom.Vec3) geom.Vec3 {
	return pose.Yaw(l.Heading).Rotate(p).Add(l.Position)
}

// landmarkOutline returns points round a landmark, which is taken to narrow towards its top.
func landmarkOutline(l course.Landmark) (points []geom.Vec3) {
	for _, tier := range []struct{ height, width float64 }{{0, 1}, {0.6, 1}, {1, 0.4}} {
		half := geom.Vec2{X: l.Size[0], Z: l.Size[1]}.Scale(tier.width / 2)
		for _, corner := range geom.Bounds(half, half.Scale(-1)).Polygon() {
			points = append(points, onLandmark(l, corner.At(tier.height*l.Height)))
		}
	}
	if site.Landmark(l).HasSails() {
		const rim = 12 // points round the sails
		for i := range rim {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / rim)
			tip := geom.Vec3{X: landmark.SailRadius * cos, Y: l.Height + landmark.SailRadius*(sin-1), Z: l.Size[1]/2 + landmark.SailStandOff}
			points = append(points, onLandmark(l, tip))
		}
	}
	return points
}

// landmarkBulk returns a grid of points that fills a landmark.
func landmarkBulk(l course.Landmark) (points []geom.Vec3) {
	const step = 0.6 // m
	for y := 0.0; y < l.Height; y += step {
		for x := -l.Size[0] / 2; x < (l.Size[0]+step)/2; x += step {
			for z := -l.Size[1] / 2; z < (l.Size[1]+step)/2; z += step {
				points = append(points, onLandmark(l, geom.Vec3{X: x, Y: y, Z: z}))
			}
		}
	}
	return points
}

// inTheOpen returns the sights that are not inside a landmark, where no view could show them. If all are, it
// returns them all.
func inTheOpen(sights []geom.Vec3, landmarks []course.Landmark) []geom.Vec3 {
	open := slices.Clone(sights)
	for _, l := range landmarks {
		open = slices.DeleteFunc(open, func(p geom.Vec3) bool {
			local := p.Sub(l.Position).Plan().Rotate(-l.Heading)
			return math.Abs(local.X) < l.Size[0]/2 && math.Abs(local.Z) < l.Size[1]/2
		})
	}
	if len(open) == 0 {
		return sights
	}
	return open
}

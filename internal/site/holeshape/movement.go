package holeshape

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
)

// keysPerPeriod keeps keys so near that importers which blend quaternions linearly agree with Slerp.
const keysPerPeriod = 24

// Track returns the pose at rest and the keys of a node at a movement's pivot. They are the one
// definition of where a moving object is, for the ball and for all that draws it. The node's mesh is
// the object, less the pivot.
func Track(m hole.Movement) (rest pose.Transform, track *pose.Track) {
	rest, track = pose.Identity(), &pose.Track{Period: m.Period}
	rest.Position = m.Pivot
	for i := range keysPerPeriod {
		share := float64(i) / keysPerPeriod
		time, angle := share*m.Period, 2*math.Pi*(share+m.Phase)
		switch m.Kind {
		case hole.Slide:
			track.Positions = append(track.Positions, pose.Key[geom.Vec3]{Time: time, Value: m.Pivot.Add(m.Axis.Scale(m.Amplitude * math.Sin(angle)))})
		case hole.Swing:
			angle = m.Amplitude * math.Pi / 180 * math.Sin(angle)
			fallthrough
		case hole.Turn:
			track.Rotations = append(track.Rotations, pose.Key[pose.Quat]{Time: time, Value: pose.AxisAngle(m.Axis, angle)})
		}
	}
	return rest, track
}

// Pose returns the map that takes an object's points to where its movement has them at a time. It makes
// the track anew, so a caller that needs many poses should keep that of Track.
func Pose(m hole.Movement, time float64) pose.Matrix {
	rest, track := Track(m)
	placed := track.At(rest, time).Matrix()
	placed.Origin = placed.Point(m.Pivot.Scale(-1))
	return placed
}

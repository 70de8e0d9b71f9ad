package scene

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/landmarks"
	"github.com/puttscape/puttscape/internal/site"
)

// buildLandmark returns the node of a landmark, with extras that say what it is and how its parts move.
// One that has an artist's model is left empty for that.
func (s *Set) buildLandmark(l site.Landmark) (node *mesh.Node, err error) {
	if s.library.Has(l.Kind) {
		node = &mesh.Node{Name: l.ID, Position: l.Position, Rotation: pose.Yaw(l.Heading)}
	} else if node, err = landmarks.Build(s.builder, l); err != nil {
		return nil, err
	}
	node.Extras = map[string]any{"kind": l.Kind, "height": l.Height}
	if l.Hole != 0 {
		node.Extras["hole"], node.Extras["through"] = l.Hole, l.Through
	}
	for part := range mesh.All(node.Children) {
		if part.Track != nil {
			part.Extras = trackExtras(part.Track)
		}
	}
	return node, nil
}

// trackExtras gives a track's period, and its axis if it is one whole turn about that.
func trackExtras(track *pose.Track) map[string]any {
	const rounding = 1e-6 // radians
	var turned geom.Vec3  // the sum of each step's axis times its angle
	for i, from := range track.Rotations {
		q, next := from.Value, track.Rotations[(i+1)%len(track.Rotations)].Value
		step := next.Near(q).Mul(pose.Quat{X: -q.X, Y: -q.Y, Z: -q.Z, W: q.W})
		turned = turned.Add(geom.Vec3{X: step.X, Y: step.Y, Z: step.Z}.Unit().Scale(q.AngleTo(next)))
	}
	extras := map[string]any{"period": track.Period}
	if axis := turned.Unit(); math.Abs(turned.Len()-2*math.Pi) < rounding {
		extras["movement"], extras["axis"] = hole.Turn, [3]float64{axis.X, axis.Y, axis.Z}
	}
	return extras
}

// placedLandmarks returns where each landmark stands.
func (s *Set) placedLandmarks(nodes []*mesh.Node) (placed []Placed) {
	for i, l := range s.Course.Landmarks {
		placed = append(placed, Placed{
			Name: l.ID, Kind: l.Kind, Variant: l.Variant, Foot: l.Position, Heading: l.Heading, Height: l.Height, Mesh: nodes[i].Mesh, Node: nodes[i],
		})
	}
	return placed
}

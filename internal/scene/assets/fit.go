package assets

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/mesh/measure"
	"github.com/puttscape/puttscape/internal/scene/obstacles"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// A target is the objects that a model is fitted to. Its own coordinates are the world's, with a turn undone.
type target struct {
	turn    pose.Quat
	objects []hole.Object
}

func (t target) local(p geom.Vec3) geom.Vec3 { return pose.Quat{Y: -t.turn.Y, W: t.turn.W}.Rotate(p) }

func (t target) boxOf(points []geom.Vec3) measure.Box {
	return measure.BoxOf(slices.Values(lists.Map(points, t.local)))
}

func (t target) box() measure.Box { return t.boxOf(cornersOf(t.objects...)) }

// ratio returns the factor from one length to another. A flat thing stays as it is, and nothing is made flat.
func ratio(from, to float64) float64 {
	const thinnest = 1e-4 // m
	if from < thinnest {
		return 1
	}
	return max(to, thinnest) / from
}

// about returns the map that scales about one point, and takes it to another.
func about(from, to, scale geom.Vec3) pose.Matrix {
	m := pose.Matrix{X: geom.Vec3{X: scale.X}, Y: geom.Vec3{Y: scale.Y}, Z: geom.Vec3{Z: scale.Z}}
	m.Origin = to.Sub(m.Direction(from))
	return m
}

// stretch returns the map from one box to another.
func stretch(from, to measure.Box) pose.Matrix {
	a, b := from.Size(), to.Size()
	return about(from.Centre(), to.Centre(), geom.Vec3{X: ratio(a.X, b.X), Y: ratio(a.Y, b.Y), Z: ratio(a.Z, b.Z)})
}

// byFoot fits a model's foot to the outline that the ball meets. Its height keeps its proportion, up to the object's own.
func (t target) byFoot(c choice) pose.Matrix {
	const ankle, mostFlare = 0.2, 2.5 // a share of its height; how much wider than the outline its top may be
	whole, low := c.Box.Scaled(1/c.Scale).Size(), measure.BoxOf(measure.Below(c.Mesh, ankle*c.Height))
	foot := t.boxOf(footOf(t.objects[0]))
	x := ratio(max(low.Size().X, whole.X/mostFlare), foot.Size().X)
	z := ratio(max(low.Size().Z, whole.Z/mostFlare), foot.Size().Z)
	y := min(math.Sqrt(x*z), ratio(c.Height, t.box().Max.Y-foot.Min.Y))
	return about(low.Centre().Plan().At(0), foot.Centre().Plan().At(foot.Min.Y), geom.Vec3{X: x, Y: y, Z: z})
}

// byRadius fits a model of something that turns: its hub to the pivot, its tips to the object's, and its arms, by
// a turn about its axis, to the object's arms.
func (t target) byRadius(c choice) pose.Matrix {
	const steps, better = 48, 1e-4 // in a whole turn; m
	o, box, own := t.objects[0], t.box(), c.Box.Scaled(1/c.Scale)
	axis := map[string]geom.Vec3{obstacle.Sails: {Z: 1}, obstacle.Wheel: {X: 1}, obstacle.Bar: {Y: 1}}[o.Kind]
	onAxis := func(p, level geom.Vec3) geom.Vec3 { return p.Add(axis.Scale(level.Sub(p).Dot(axis))) }
	hub, ownHub := box.Centre(), onAxis(centroidOf(c.Mesh), own.Centre())
	if o.Movement != nil {
		hub = onAxis(t.local(o.Movement.Pivot), hub)
	}
	radius, ownRadius := 0.0, 0.0
	for _, p := range cornersOf(o) {
		radius = max(radius, onAxis(t.local(p), hub).Dist(hub))
	}
	for p := range measure.Below(c.Mesh, math.Inf(1)) {
		ownRadius = max(ownRadius, onAxis(p, ownHub).Dist(ownHub))
	}
	scale := onAxis(even(ratio(ownRadius, radius)), even(ratio(own.Size().Dot(axis), box.Size().Dot(axis))))
	samples, toWorld := samplesOf(c.Mesh), pose.Transform{Rotation: t.turn, Scale: even(1)}.Matrix()
	var best pose.Matrix
	least := math.Inf(1)
	for i := range steps {
		spin := pose.Transform{Position: hub, Rotation: pose.AxisAngle(axis, 2*math.Pi*float64(i)/steps), Scale: even(1)}
		fit := spin.Matrix().Mul(about(ownHub, geom.Vec3{}, scale))
		if stray := t.stray(samples, toWorld.Mul(fit)); stray < least-better {
			best, least = fit, stray
		}
	}
	return best
}

// stray returns how far some points lie outside the first object in the mean, once they are placed in the world. It
// is 0 if that is not made of convex solids.
func (t target) stray(points []geom.Vec3, place pose.Matrix) (mean float64) {
	solids := obstacles.Solids(t.objects[0])
	for i := 0; solids != nil && i < len(points); i++ {
		depth := math.Inf(-1)
		for _, solid := range solids {
			depth = max(depth, solid.Depth(place.Point(points[i])))
		}
		mean += max(-depth, 0) / float64(len(points))
	}
	return mean
}

func middleAndArea(t [3]geom.Vec3) (geom.Vec3, float64) {
	return t[0].Add(t[1]).Add(t[2]).Scale(1.0 / 3), t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Len() / 2
}

// centroidOf returns the centre of a mesh's surface, which is the hub of anything with evenly spaced arms.
func centroidOf(m *mesh.Mesh) (sum geom.Vec3) {
	total := 0.0
	for t := range measure.Triangles(m.Parts...) {
		middle, area := middleAndArea(t)
		sum, total = sum.Add(middle.Scale(area)), total+area
	}
	return sum.Scale(ratio(total, 1))
}

// samplesOf returns the middles of some triangles of a mesh, spread evenly over its surface.
func samplesOf(m *mesh.Mesh) (points []geom.Vec3) {
	const count = 64
	total, passed := 0.0, 0.0
	for t := range measure.Triangles(m.Parts...) {
		_, area := middleAndArea(t)
		total += area
	}
	for t := range measure.Triangles(m.Parts...) {
		middle, area := middleAndArea(t)
		for passed += area; passed > total*(float64(len(points))+0.5)/count; {
			points = append(points, middle)
		}
	}
	return points
}

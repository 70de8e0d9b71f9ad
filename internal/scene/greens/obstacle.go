package greens

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/earclip"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// drawObjects draws the obstacles that stand still.
func (g *green) drawObjects(b *mesh.Builder) {
	for _, o := range g.stillObjects() {
		g.drawObject(b, o)
	}
}

// stillObjects returns the obstacles that stand still, but for the stand-ins of a landmark that is built.
func (g *green) stillObjects() []hole.Object {
	built := slices.ContainsFunc(g.Course.Landmarks, func(l site.Landmark) bool { return l.Hole == g.Number && l.Through })
	return slices.DeleteFunc(slices.Clone(g.Objects), func(o hole.Object) bool {
		return o.Movement != nil || built && o.Kind == obstacle.StandIn
	})
}

// drawObject draws an obstacle's faces, or a block on its outline if it has none.
func (g *green) drawObject(b *mesh.Builder, o hole.Object) {
	for _, f := range o.Faces {
		drawFace(g.Materials.ObstaclePen(b, f.Colour), f.Vertices)
	}
	if len(o.Faces) == 0 && len(o.Outline) >= 3 {
		low, high := math.Inf(1), math.Inf(-1)
		for _, v := range o.Outline {
			low, high = min(low, v.Y), max(high, v.Y)
		}
		b.With(g.Materials.Rail()).Prism(geom.Plan(o.Outline), low-deckDepth/2, high+dimension.RailHeight)
	}
}

// drawFace draws a flat face that may be concave.
func drawFace(pen mesh.Pen, corners []geom.Vec3) {
	normal := mesh.Normal(corners)
	if normal == (geom.Vec3{}) {
		return
	}
	x := normal.Cross(shape.At(0, 0, 1))
	if math.Abs(normal.Z) > 0.5 {
		x = normal.Cross(shape.At(1, 0, 0))
	}
	flat := make(geom.Polygon, len(corners))
	for i, c := range corners {
		flat[i] = geom.Vec2{X: c.Dot(x), Z: c.Dot(x.Cross(normal))}
	}
	for _, t := range earclip.Triangulate(flat) {
		pen.Polygon(corners[t[0]], corners[t[1]], corners[t[2]])
	}
}

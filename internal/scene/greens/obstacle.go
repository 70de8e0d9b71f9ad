package greens

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/earclip"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/obstacles"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// objectsNode returns one node of all the obstacles that stand still, if there are any.
func (g *green) objectsNode(name string) []*mesh.Node {
	m := g.NewModel()
	const overBall = 0.3    // m from which snow lies on an obstacle
	var carried hole.Object // a frame follows what it carries
	for _, o := range g.Objects {
		if slices.Contains(obstacle.Moving(), o.Kind) {
			carried = o
		}
		if g.standsStill(o) {
			if drawn := g.modelOf(o, carried).Mesh(name); drawn != nil {
				g.LaySnow(drawn, footOf(o)+overBall)
				m.Add(drawn, geom.Vec3{}, 0, 1)
			}
		}
	}
	return kit.NodeOf(name, &m.Builder)
}

// footOf returns the height of the lowest corner of an object's faces, which is infinite if it has none.
func footOf(o hole.Object) float64 {
	foot := math.Inf(1)
	for _, f := range o.Faces {
		for _, v := range f.Vertices {
			foot = min(foot, v.Y)
		}
	}
	return foot
}

// standsStill reports whether an object is there, and doesn't move. A stand-in gives way to its landmark.
func (g *green) standsStill(o hole.Object) bool {
	return o.Movement == nil && (o.Kind != obstacle.StandIn || !g.Course.PlayedThrough(g.Number))
}

func (g *green) modelOf(o, carried hole.Object) *kit.Model {
	m := g.NewModel()
	g.drawObject(m, o, carried)
	m.Smooth(obstacles.Crease(o))
	return m
}

// drawObject draws the model of an obstacle's kind, or else its faces, or a block on its outline if it has none.
func (g *green) drawObject(m *kit.Model, o, carried hole.Object) {
	if obstacles.Draw(m, g.Theme, o, carried) {
		return
	}
	b := &m.Builder
	for _, f := range o.Faces {
		drawFace(g.Materials.ObstaclePen(b, f.Colour), f.Vertices)
	}
	if len(o.Faces) == 0 && len(o.Outline) >= 3 {
		low, high := math.Inf(1), math.Inf(-1)
		for _, v := range o.Outline {
			low, high = min(low, v.Y), max(high, v.Y)
		}
		b.With(g.Materials.RailTimber()).Prism(geom.Plan(o.Outline), low-deckDepth/2, high+dimension.RailHeight)
	}
}

// drawFace draws a flat face that may be concave.
func drawFace(pen mesh.Pen, corners []geom.Vec3) {
	for _, t := range triangulate(corners) {
		pen.Polygon(t...)
	}
}

func triangulate(corners []geom.Vec3) (triangles []shape.Facet) {
	normal := mesh.Normal(corners)
	if normal == (geom.Vec3{}) {
		return nil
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
		triangles = append(triangles, shape.Facet{corners[t[0]], corners[t[1]], corners[t[2]]})
	}
	return triangles
}

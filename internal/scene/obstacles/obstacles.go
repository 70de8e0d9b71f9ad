// Package obstacles models what stands and moves on holes, in a theme's materials. The mills among the
// landmarks have its sails and its wheel too.
//
// The ball meets a moving object's faces, which are a few convex solids. Each board, lath and band of a model
// is cut out of one of those solids, so what is seen is what is hit. Only trim that is overhead is added.
package obstacles

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A model is an obstacle being drawn, with the pens that all kinds share.
type model struct {
	*kit.Model
	theme                              *theme.Theme
	timber, pale, painted, iron, brass mesh.Pen
}

func newModel(into *kit.Model, t *theme.Theme, paint theme.Colour) *model {
	const boardSpan = 0.7 // m; boards are narrower than those of a building
	return &model{
		Model: into, theme: t, timber: into.In(into.Timber), iron: into.In(into.Metal), brass: into.In(into.Brass),
		pale: into.Coloured(into.Boards, t.Built.Plaster).Span(boardSpan), painted: into.Coloured(into.Boards, paint).Span(boardSpan),
	}
}

// Draw models an object by its kind. A frame is modelled to suit the object that it carries. It draws
// nothing, and reports false, if the kind has no model or the faces are not the solids that it needs.
func Draw(into *kit.Model, t *theme.Theme, o, carried hole.Object) bool {
	switch o.Kind {
	case obstacle.Ornament:
		return ornament(into, t, o)
	case obstacle.Boulder:
		return boulder(into, t.Rocks, o)
	}
	solids := Solids(o)
	if solids == nil || !slices.Contains(obstacle.Kinds(), o.Kind) {
		return false
	}
	m := newModel(into, t, t.Built.Accent)
	switch o.Kind {
	case obstacle.Sails:
		m.sails(solids)
	case obstacle.Bar:
		m.bar(solids)
	case obstacle.Gate:
		m.gate(solids)
	case obstacle.Pendulum:
		m.pendulum(solids)
	case obstacle.Wheel:
		m.wheel(solids)
	case obstacle.Frame:
		m.frame(solids, carried)
	case obstacle.StandIn:
		draw(m.In(m.Masonry), geom.Vec3{}, solids...)
	}
	return true
}

// Crease returns the least angle between two faces of an object that shows as an edge.
func Crease(o hole.Object) float64 {
	const turned = 48 * math.Pi / 180 // so that eight sides look round
	if o.Kind == obstacle.Ornament {
		return turned
	}
	return shape.GentleBend
}

// Plate returns a solid of some thickness along Z, about the origin. In its profile, which is convex and
// counter-clockwise, -Z is up.
func Plate(profile geom.Polygon, thickness float64) shape.Polyhedron {
	front := lists.Map(profile, func(p geom.Vec2) geom.Vec3 { return shape.At(p.X, -p.Z, thickness/2) })
	back := lists.Map(profile, func(p geom.Vec2) geom.Vec3 { return shape.At(p.X, -p.Z, -thickness/2) })
	solid := shape.Polyhedron{{Normal: geom.Vec3{Z: 1}, Corners: front}, {Normal: geom.Vec3{Z: -1}, Corners: shape.Facet(back).Reversed()}}
	for i := range profile {
		k := (i + 1) % len(profile)
		side := []geom.Vec3{back[i], back[k], front[k], front[i]}
		solid = append(solid, shape.Face{Normal: mesh.Normal(side), Corners: side})
	}
	return solid
}

// Solids parts an object's faces into closed, convex prisms and frusta: n+2 faces each, the first of which has
// n corners. It returns nil if they are anything else.
func Solids(o hole.Object) (solids []shape.Polyhedron) {
	for faces := o.Faces; len(faces) > 0; {
		count := len(faces[0].Vertices) + 2
		if count > len(faces) {
			return nil
		}
		var solid shape.Polyhedron
		for _, f := range faces[:count] {
			solid = append(solid, shape.Face{Normal: mesh.Normal(f.Vertices), Corners: f.Vertices})
		}
		if !closed(solid) || !convex(solid) {
			return nil
		}
		solids, faces = append(solids, solid), faces[count:]
	}
	return solids
}

// closed reports whether each edge of a solid is met by one that runs the other way.
func closed(p shape.Polyhedron) bool {
	unmatched := map[[2]geom.Vec3]int{}
	for _, f := range p {
		for i, a := range f.Corners {
			b := f.Corners[(i+1)%len(f.Corners)]
			unmatched[[2]geom.Vec3{a, b}]++
			unmatched[[2]geom.Vec3{b, a}]--
		}
	}
	for _, count := range unmatched {
		if count != 0 {
			return false
		}
	}
	return true
}

// convex reports whether no corner is in front of a face, but for the tilt that rounding gives a narrow one.
func convex(p shape.Polyhedron) bool {
	const rounding = 0.002 // m
	corners := p.Corners()
	for _, f := range p {
		narrowest := math.Inf(1)
		for i, a := range f.Corners {
			narrowest = min(narrowest, a.Dist(f.Corners[(i+1)%len(f.Corners)]))
		}
		const steepest = 0.2
		tilt := min(rounding/narrowest, steepest)
		ahead := func(c geom.Vec3) bool { return c.Sub(f.Corners[0]).Dot(f.Normal) > rounding+tilt*c.Dist(f.Corners[0]) }
		if slices.ContainsFunc(corners, ahead) {
			return false
		}
	}
	return true
}

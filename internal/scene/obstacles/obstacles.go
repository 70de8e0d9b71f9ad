// Package obstacles models the moving obstacles of holes, and their frames, in a theme's materials.
//
// The ball meets an object's faces, which are a few convex solids. Each board, lath and band of a model is
// cut out of one of those solids, so what is seen is what is hit. Only trim that is overhead is added.
package obstacles

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A model is an obstacle being drawn, with the pens that all kinds share.
type model struct {
	*kit.Model
	timber, pale, painted, iron, brass mesh.Pen
}

// Draw models an object by its kind. A frame is modelled to suit the object that it carries. It draws
// nothing, and reports false, if the kind has no model or the faces are not convex solids.
func Draw(into *kit.Model, built theme.Built, o, carried hole.Object) bool {
	solids := Solids(o)
	if solids == nil || !slices.Contains(append(obstacle.Moving(), obstacle.Frame, obstacle.StandIn), o.Kind) {
		return false
	}
	const boardSpan = 0.7 // m; boards are narrower than those of a building
	m := &model{
		Model: into, timber: into.In(into.Timber), iron: into.In(into.Metal), brass: into.In(into.Brass),
		pale: into.Coloured(into.Boards, built.Plaster).Span(boardSpan), painted: into.Coloured(into.Boards, built.Accent).Span(boardSpan),
	}
	switch o.Kind {
	case obstacle.Sails:
		m.sails(solids, into.Coloured(into.Cloth, built.Plaster))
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

package greens

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// lipWidth is how far a ledge's lip is let into its green. Nothing stands out past the edge, where the ball falls.
const lipWidth = 0.04 // m

// lipAlong returns the lip of a wall that is a ledge.
func lipAlong(e tileEdge) railLength {
	along := e.direction()
	section := func(foot geom.Vec3) railSection {
		return railSection{foot: foot, inner: foot.Plan().Add(along.Left().Scale(lipWidth)), outer: foot.Plan()}
	}
	a, b := e.ends()
	return railLength{tile: e.tile, along: along, start: section(a), end: section(b), ledge: true}
}

// drawLips finishes each ledge with a kerb of stone, all but flush with the felt, which closes the side of the deck.
func (g *green) drawLips(b *mesh.Builder) {
	const proud, arris = 0.003, 0.008 // m
	for _, loop := range g.rails {
		for _, lip := range sidesOf(slices.DeleteFunc(slices.Clone(loop), func(r railLength) bool { return !r.ledge })) {
			var profiles []shape.Facet
			for _, s := range lip.sections {
				// On a ramp, the green at the back of the lip is higher or lower than its edge.
				edge, back := s.foot.Y, g.heightNear(s.foot, s.inner)
				profiles = append(profiles, shape.Facet{
					s.outer.At(edge - deckDepth), s.inner.At(edge - deckDepth), s.inner.At(back + proud),
					s.outer.Lerp(s.inner, arris/lipWidth).At(edge + proud), s.outer.At(edge + proud - arris),
				})
			}
			shape.Sweep(b.With(g.Materials.Stone()), profiles)
		}
	}
}

// heightNear returns the height at p of the green that a point close by lies on.
func (g *green) heightNear(on geom.Vec3, p geom.Vec2) float64 {
	height, nearest := on.Y, lipWidth
	for _, t := range g.tilesNear(on, lipWidth) {
		if d := geom.Plan(t.Vertices).Dist(p); d < nearest {
			height, nearest = t.HeightAt(p), d
		}
	}
	return height
}

package obstacles

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Wheel draws a water wheel within some solids, as [Draw] does, with its paddles in some paint.
func Wheel(into *kit.Model, t *theme.Theme, paint theme.Colour, solids []shape.Polyhedron) {
	newModel(into, t, paint).wheel(solids)
}

// wheel draws two spoked rims and a sole from each round solid, and an iron-shod paddle from each box.
func (m *model) wheel(solids []piece) {
	var centres []geom.Vec3
	for _, p := range solids {
		centres = append(centres, centre(p))
	}
	for _, p := range solids {
		if len(p) > boxFaces {
			m.drum(p)
			continue
		}
		const shoe = 0.025 // m
		out := centre(p).Sub(shape.Mean(centres)).Unit()
		edge := p.Support(out) - shoe
		draw(m.iron, out, p.Cut(out.Scale(-1), -edge))
		draw(m.painted, out.Cross(thinWay(p)), p.Cut(out, edge))
	}
}

func (m *model) drum(p piece) {
	const rimShare = 0.14 // of the drum's width
	axis, hub := p[0].Normal, centre(p)
	radius := size(p, across(axis)) / 2
	for _, side := range []piece{portion(p, axis, 0, rimShare), portion(p, axis, 1-rimShare, 1)} {
		felloes, within := bordered(side, axis, radius/6)
		drawTimbers(m.timber, felloes...)
		// Each spoke runs right across, from the middle of one side to that of the opposite one.
		sides := p[2:]
		for i := 0; i < len(sides)/2; i += 2 {
			way := sides[i].Normal
			draw(m.timber.Shaded(0.8), way, strip(thinned(within, axis, 0.7), axis.Cross(way), hub, radius/10))
		}
		draw(m.iron, geom.Vec3{}, slimmed(thinned(side, axis, 0.85), axis, 0.8*radius))
		draw(m.timber, geom.Vec3{}, slimmed(side, axis, 0.9*radius))
	}
	between := thinned(p, axis, 1-2*rimShare)
	sole, _ := bordered(slimmed(between, axis, radius/9), axis, radius/30)
	draw(m.In(m.Planks).Shaded(0.7), axis, sole...)
	draw(m.timber, axis, slimmed(between, axis, 0.86*radius))
}

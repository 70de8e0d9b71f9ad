package greens

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A brink is an edge of a lane that is open to a stream: its rail's sections, with the lane on the left.
type brink struct{ side }

// isOpen reports whether a length of rail is left out, since a stream is in play beyond it.
func (g *green) isOpen(r railLength) bool {
	const near = 0.002 // m
	middle := r.start.foot.Lerp(r.end.foot, 0.5).Plan()
	return slices.ContainsFunc(g.openings, func(o site.Opening) bool { return o.Plan().Dist(middle) < near })
}

// brinks returns one for a hole that skirts a stream, and two for one that crosses it.
func (g *green) brinks() (all []brink) {
	for _, loop := range g.rails {
		start := max(slices.IndexFunc(loop, func(r railLength) bool { return !g.isOpen(r) }), 0)
		within := false
		for _, r := range slices.Concat(loop[start:], loop[:start]) {
			open := g.isOpen(r)
			if open && !within {
				all = append(all, brink{side{sections: []railSection{r.start}, along: []float64{0}}})
			}
			if within = open; open {
				s := &all[len(all)-1]
				s.sections, s.along = append(s.sections, r.end), append(s.along, s.length()+r.start.foot.Dist(r.end.foot))
			}
		}
	}
	return all
}

// bridged reports whether a stream passes under the lane.
func (g *green) bridged() bool { return len(g.brinks()) == 2 }

// drawBrinks finishes each open edge with a lip of stone that sheds the ball, between two piers at which the rail stops.
func (g *green) drawBrinks(b *mesh.Builder) {
	const shed = 0.016 // m by which the lip falls
	for _, edge := range g.brinks() {
		var profiles []shape.Facet
		for _, s := range edge.sections {
			y := s.foot.Y
			profiles = append(profiles, shape.Facet{s.outer.At(y - deckDepth), s.inner.At(y - deckDepth), s.inner.At(y), s.outer.At(y - shed)})
		}
		shape.Sweep(b.With(g.Materials.Stone()), profiles)
		last := len(edge.sections) - 1
		g.drawPier(b, edge.sections[0], edge.sections[1])
		g.drawPier(b, edge.sections[last], edge.sections[last-1])
	}
}

// drawPier stands a pier with a cap just past one end of a brink, behind the wall that the ball meets.
func (g *green) drawPier(b *mesh.Builder, end, before railSection) {
	const width, height, capDepth, capReach = 0.2, 0.17, 0.04, 0.015 // m
	on := end.foot.Sub(before.foot).Plan().Unit()
	out := on.Left()
	if out.Dot(end.outer.Sub(end.inner)) < 0 {
		out = out.Scale(-1)
	}
	centre, top := end.foot.Plan().Add(on.Scale(width/2)).Add(out.Scale(width/2+capReach)), end.foot.Y+height
	shaft := shape.Rectangle(centre, on, width, width)
	b.With(g.Materials.Masonry()).Prism(shaft, g.Terrain.LowestAlong(shaft...)-kit.Footing, top)
	b.With(g.Materials.Stone()).Prism(shape.Rectangle(centre, on, width+2*capReach, width+2*capReach), top, top+capDepth)
}

// drawArch carries a lane over a stream on a vault of masonry, which springs from an abutment on each bank.
func (g *green) drawArch(b *mesh.Builder) {
	const segments, rise, crown = 8, 0.18, 0.015 // a count; m from the springing to the crown; m of masonry over that
	brinks := g.brinks()
	if len(brinks) != 2 {
		return
	}
	pen := b.With(g.Materials.Masonry())
	var soffits [2][]geom.Vec3
	for k, edge := range brinks {
		var tops []geom.Vec3
		for i := range segments + 1 {
			sin, cos := math.Sincos(math.Pi * float64(i) / segments)
			s := edge.at(edge.length() * (1 - cos) / 2)
			top := s.outer.Lerp(s.inner, baseReveal).At(s.foot.Y - deckDepth)
			tops, soffits[k] = append(tops, top), append(soffits[k], top.Sub(geom.Vec3{Y: crown + rise*(1-sin)}))
		}
		for i := range segments {
			pen.Wall(tops[i], tops[i+1], soffits[k][i].Y, soffits[k][i+1].Y, tops[i].Dist(tops[0]))
		}
	}
	// The two brinks run opposite ways.
	slices.Reverse(soffits[1])
	near, far, shaded := soffits[0], soffits[1], pen.Shaded(0.7)
	for i := range segments {
		shaded.Polygon(near[i], far[i], far[i+1])
		shaded.Polygon(near[i], far[i+1], near[i+1])
	}
	for _, face := range [...][2]geom.Vec3{{near[0], far[0]}, {far[segments], near[segments]}} {
		bottom := g.Terrain.LowestAlong(face[0].Plan(), face[1].Plan()) - kit.Footing - dimension.PadDepth
		shaded.Wall(face[1], face[0], bottom, bottom, 0)
	}
}

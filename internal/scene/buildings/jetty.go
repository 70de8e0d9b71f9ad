package buildings

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// jettyLine returns transects across the approach, from the gate out, if that ends in the sea.
func (en *entrance) jettyLine() (line []shape.Transect) {
	const stride, overhang = 0.5, 0.06 // m
	c, overWalls := en.Course, 0.03
	if c.Accessible > 0 { // a wheelchair crosses that step
		overWalls /= 2
	}
	if !c.HasJetty() {
		return nil
	}
	for d := stride; ; d += stride {
		left, out, ok := c.ApproachEdge(d, -1)
		if !ok {
			return line
		}
		right, _, _ := c.ApproachEdge(d, 1)
		aside := out.Scale(overhang)
		line = append(line, shape.Transect{Edges: [2]geom.Vec2{left.Plan().Add(aside), right.Plan().Sub(aside)}, Y: left.Y + overWalls})
	}
}

// drawJetty decks the causeway to an island with planks, and drives mooring piles along it.
func (en *entrance) drawJetty(b *mesh.Builder) {
	const fascia, head, pileEvery = 0.16, 0.35, 6 // m deep; m past the middle of the end wall; transects
	line := en.jettyLine()
	if len(line) < 2 {
		return
	}
	end, ahead := line[len(line)-1], en.Course.Gate.Inward.Scale(-1)
	rest := en.Course.Gate.Outside(dimension.JettyLength + head).Sub(end.Middle().Plan())
	line = append(line, shape.Transect{Edges: [2]geom.Vec2{end.Edges[0].Add(rest), end.Edges[1].Add(rest)}, Y: end.Y})
	planks, timber := b.With(en.Materials.Planks()), b.With(en.Materials.Timber())
	shape.SweepAlong(timber, line, func(s shape.Transect) shape.Facet {
		return s.Section(shape.Right, 0, s.Edges[0].Dist(s.Edges[1]), -fascia, -fascia/8)
	})
	for i, to := range line[1:] {
		planks.Mapped(func(p geom.Vec3) mesh.UV { return mesh.UV{U: p.Plan().Dot(ahead.Left()), V: p.Plan().Dot(ahead)} }, shape.Strip(line[i], to, 0, 0)...)
	}
	for i := len(line) - 1; i >= 0; i -= pileEvery {
		en.drawPile(timber, line[i], shape.Left)
		en.drawPile(timber, line[i], shape.Right)
	}
}

// drawPile drives a pile beside the jetty, if there is water there.
func (en *entrance) drawPile(pen mesh.Pen, s shape.Transect, side shape.Side) {
	const radius, proud, sides = 0.11, 0.55, 8 // m, and a count
	top := s.In(side, -radius/2, proud)
	if bed := en.Terrain.HeightAt(top.Plan()); bed < en.Course.Sea.Level {
		pen.Shaded(0.7).Tube([]geom.Vec3{top.Plan().At(bed - kit.Footing), top.Sub(geom.Vec3{Y: radius / 2}), top}, sides, radius, radius, radius/2)
	}
}

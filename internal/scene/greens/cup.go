package greens

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const (
	cupSides = 20
	cupLip   = dimension.CupRadius + 0.01 // m to the outside of its white rim
)

func (g *green) cupOutline(radius float64) geom.Polygon {
	return shape.Regular(g.Cup.Plan(), radius, cupSides, 0)
}

// cutOut returns the patches with a round hole in them, for the cup or the mouth of a pipe.
func (g *green) cutOut(patches []patch, centre geom.Vec3, radius float64) []patch {
	near, outline := g.tilesNear(centre, radius), shape.Regular(centre.Plan(), radius, cupSides, 0)
	var left []patch
	var cuts []geom.Vec3
	for _, p := range patches {
		if !slices.Contains(near, p.tile) {
			left = append(left, p)
			continue
		}
		_, parts := p.Clip(outline)
		for _, part := range parts {
			left, cuts = append(left, patch{Facet: part, tile: p.tile, stripes: p.stripes}), append(cuts, part...)
		}
	}
	reach := geom.Bounds(geom.Plan(cuts)...).Grow(radius)
	for i, p := range left {
		if geom.Bounds(geom.Plan(p.Facet)...).Overlaps(reach) {
			left[i].Facet = p.Stitched(cuts)
			left[i].stitched = p.stitched || len(left[i].Facet) > len(p.Facet)
		}
	}
	return left
}

// drawCup draws the rim and the liner, which follow each tile that the cup is cut from.
func (g *green) drawCup(b *mesh.Builder) {
	outer, inner := g.cupOutline(cupLip), g.cupOutline(dimension.CupRadius)
	rim := b.With(g.Materials.Ivory())
	for _, t := range g.tilesNear(g.Cup, cupLip) {
		disc, _ := shape.Facet(t.Vertices).Clip(outer)
		if disc == nil {
			continue
		}
		mouth, lips := disc.Clip(inner)
		for _, lip := range lips {
			b.With(g.marking()).Polygon(lip...)
		}
		b.With(g.Materials.Dark()).Polygon(mouth.Raised(-basinDepth)...)
		for i := range cupSides {
			if edge, ok := edgeOver(outer.Edge(i), t.Vertices); ok && floorOffset(t.Surface) < 0 {
				from, to := edge.A.At(t.HeightAt(edge.A)), edge.B.At(t.HeightAt(edge.B))
				rim.Wall(from, to, from.Y+floorOffset(t.Surface), to.Y+floorOffset(t.Surface), 0)
			}
			if edge, ok := edgeOver(inner.Edge(i), t.Vertices); ok {
				g.drawLiner(rim, edge.A.At(t.HeightAt(edge.A)), edge.B.At(t.HeightAt(edge.B)))
			}
		}
	}
}

// marking returns the material of the cup's rim and the tee's border: the theme's trim, or else white paint.
func (g *green) marking() mesh.TiledMaterial {
	if trim, set := g.Materials.Trim(g.first); set {
		return trim()
	}
	return g.Materials.Ivory()
}

// edgeOver returns the part of a segment that lies over a facet.
func edgeOver(s geom.Segment, f shape.Facet) (geom.Segment, bool) {
	in := shape.ClipSegment(s, geom.Plan(f))
	return geom.Segment{A: s.A.Lerp(s.B, in.From), B: s.A.Lerp(s.B, in.To)}, in.From < in.To
}

// drawLiner draws one side of the cup. It darkens downwards, so that the cup reads as a hole in any light.
func (g *green) drawLiner(pen mesh.Pen, from, to geom.Vec3) {
	corner := func(p geom.Vec3, depth, shade float64) uint32 {
		return pen.Shaded(shade).Vertex(p.Sub(shape.At(0, depth, 0)), g.Cup.Sub(p).Plan().At(0), mesh.UV{})
	}
	pen.Quad(corner(to, 0, 0.16), corner(to, basinDepth, 0.01), corner(from, basinDepth, 0.01), corner(from, 0, 0.16))
}

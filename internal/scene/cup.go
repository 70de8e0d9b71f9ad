package scene

import (
	"math"
	"slices"
	"strconv"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/dimension"
	"github.com/puttscape/puttscape/internal/mesh"
	"github.com/puttscape/puttscape/internal/stream"
)

const (
	cupSides = 20
	cupLip   = dimension.CupRadius + 0.01 // m to the outside of its white rim
)

func (g *green) cupOutline(radius float64) geom.Polygon {
	return regular(g.Cup.Plan(), radius, cupSides, 0)
}

// cutCup returns the patches with the cup and its rim cut out of them.
func (g *green) cutCup(patches []patch) []patch {
	near, outline := g.tilesNear(g.Cup, cupLip), g.cupOutline(cupLip)
	var left []patch
	var cuts []geom.Vec3
	for _, p := range patches {
		if !slices.Contains(near, p.tile) {
			left = append(left, p)
			continue
		}
		_, parts := p.punched(outline)
		for _, part := range parts {
			left, cuts = append(left, patch{facet: part, tile: p.tile, stripes: p.stripes}), append(cuts, part...)
		}
	}
	reach := geom.Bounds(geom.Plan(cuts)...).Grow(cupLip)
	for i, p := range left {
		if geom.Bounds(geom.Plan(p.facet)...).Overlaps(reach) {
			left[i].facet = p.facet.stitched(cuts)
			left[i].stitched = len(left[i].facet) > len(p.facet)
		}
	}
	return left
}

// drawCup draws the rim and the liner, which follow each tile that the cup is cut from.
func (g *green) drawCup(b *mesh.Builder) {
	outer, inner := g.cupOutline(cupLip), g.cupOutline(dimension.CupRadius)
	rim := b.With(g.kit.ivory())
	for _, t := range g.tilesNear(g.Cup, cupLip) {
		disc, _ := facet(t.Vertices).punched(outer)
		if disc == nil {
			continue
		}
		mouth, lips := disc.punched(inner)
		for _, lip := range lips {
			rim.Polygon(lip...)
		}
		b.With(g.kit.dark()).Polygon(mouth.raised(-basinDepth)...)
		for i := range cupSides {
			if edge, ok := edgeOver(outer.Edge(i), t.Vertices); ok && sinking(t.Surface) < 0 {
				from, to := edge.A.At(t.HeightAt(edge.A)), edge.B.At(t.HeightAt(edge.B))
				rim.Wall(from, to, from.Y+sinking(t.Surface), to.Y+sinking(t.Surface), 0)
			}
			if edge, ok := edgeOver(inner.Edge(i), t.Vertices); ok {
				g.drawLiner(rim, edge.A.At(t.HeightAt(edge.A)), edge.B.At(t.HeightAt(edge.B)))
			}
		}
	}
}

// edgeOver returns the part of a segment that lies over a facet.
func edgeOver(s geom.Segment, f facet) (geom.Segment, bool) {
	in := crossing(s, geom.Plan(f))
	return geom.Segment{A: s.A.Lerp(s.B, in.from), B: s.A.Lerp(s.B, in.to)}, in.from < in.to
}

// drawLiner draws one side of the cup. It darkens downwards, so that the cup reads as a hole in any light.
func (g *green) drawLiner(pen mesh.Pen, from, to geom.Vec3) {
	corner := func(p geom.Vec3, depth, shade float64) uint32 {
		return pen.Shaded(shade).Vertex(p.Sub(at(0, depth, 0)), g.Cup.Sub(p).Plan().At(0), mesh.UV{})
	}
	pen.Quad(corner(to, 0, 0.16), corner(to, basinDepth, 0.01), corner(from, basinDepth, 0.01), corner(from, 0, 0.16))
}

// flag returns the pin that stands in the cup, with the hole's number turned towards the player.
func (g *green) flag(name string) []*mesh.Node {
	const (
		pole         = 0.008      // m in radius
		fly, hoist   = 0.36, 0.23 // m
		leastForFlag = 0.55       // m of pole
	)
	var b mesh.Builder
	height := g.headroomAt(g.Cup, fly) - 2*pole
	b.With(g.kit.ivory()).Lathe(geom.Vec3{}, 8, ring(pole, -basinDepth), ring(pole, height))
	b.With(g.kit.brass()).Lathe(at(0, height, 0), 8, ring(0, -2.2*pole), ring(1.6*pole, -pole), ring(1.6*pole, 0.6*pole), ring(0, 2*pole))
	if height > leastForFlag {
		g.drawPennant(&b, at(0, height-3*pole-hoist/2, 0), fly, hoist)
	}
	nodes := nodeOf(name, &b)
	from := g.Tee
	if len(g.Line) >= 2 {
		from = g.Line[len(g.Line)-2]
	}
	nodes[0].Position = g.Cup
	nodes[0].Heading = facing(from.Sub(g.Cup).Plan()) + 0.7*(stream.At(uint64(g.course.Seed), g.Number, 0)-0.5)
	return nodes
}

// headroomAt returns the height of a flag at a point: less than usual beneath another lane.
func (g *green) headroomAt(p geom.Vec3, radius float64) float64 {
	const overhead = 0.2 // m
	height := dimension.FlagHeight
	for _, t := range g.Tiles {
		if over := t.HeightAt(p.Plan()) - p.Y; over > overhead && geom.Plan(t.Vertices).Dist(p.Plan()) < min(radius, 1.5*dimension.RailWidth) {
			height = min(height, over-deckDepth-0.02)
		}
	}
	return height
}

// drawPennant draws a swallow-tailed flag. It is flat where it bears the number, and waves beyond.
func (g *green) drawPennant(b *mesh.Builder, hoisted geom.Vec3, fly, hoist float64) {
	const flat, folds, cloth = 0.56, 4, 0.0015 // a share of the fly; a count; m
	point := func(share, up float64) geom.Vec3 {
		free := max(share-flat, 0) / (1 - flat)
		notch := 0.3 * fly * free * (1 - math.Abs(up)) / 2
		return hoisted.Add(at(share*fly-notch, up*hoist/2*(1-0.12*share)-0.012*free*free, 0.03*free*math.Sin(4.4*free)))
	}
	pen := b.With(g.kit.accent())
	for i := range folds + 1 {
		from, to := flat+(1-flat)*float64(i-1)/folds, flat+(1-flat)*float64(i)/folds
		if i == 0 {
			from = 0
		}
		for _, up := range []float64{-1, 0} {
			facet{point(from, up), point(to, up), point(to, up+1)}.bothSides(pen)
			facet{point(from, up), point(to, up+1), point(from, up+1)}.bothSides(pen)
		}
	}
	numerals := g.kit.flagLetters()
	for _, heading := range []float64{0, math.Pi} {
		face := b.With(numerals.finish).Placed(hoisted.Add(at(0.53*flat*fly, 0, 0)), heading)
		numerals.write(face, strconv.Itoa(g.Number), at(0, 0, cloth), 0.86*flat*fly, 0.88*hoist)
	}
}

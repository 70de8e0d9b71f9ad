package greens

import (
	"math"
	"strconv"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// flag returns the pin that stands in the cup, with the hole's number turned towards the player.
func (g *green) flag(name string) []*mesh.Node {
	const (
		pole         = 0.008      // m in radius
		fly, hoist   = 0.36, 0.23 // m
		leastForFlag = 0.55       // m of pole
	)
	var b mesh.Builder
	height := g.headroomAt(g.Cup, fly) - 2*pole
	b.With(g.Materials.Ivory()).Lathe(geom.Vec3{}, 8, shape.Ring(pole, -basinDepth), shape.Ring(pole, height))
	b.With(g.Materials.Brass()).Lathe(shape.At(0, height, 0), 8, shape.Ring(0, -2.2*pole), shape.Ring(1.6*pole, -pole), shape.Ring(1.6*pole, 0.6*pole), shape.Ring(0, 2*pole))
	if height > leastForFlag {
		g.drawPennant(&b, shape.At(0, height-3*pole-hoist/2, 0), fly, hoist)
	}
	nodes := kit.NodeOf(name, &b)
	from := g.Tee
	if len(g.Line) >= 2 {
		from = g.Line[len(g.Line)-2]
	}
	nodes[0].Position = g.Cup
	nodes[0].Rotation = pose.Yaw(shape.Heading(from.Sub(g.Cup).Plan()) + 0.7*(rng.At(uint64(g.Course.Seed), g.Number, 0)-0.5))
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
		return hoisted.Add(shape.At(share*fly-notch, up*hoist/2*(1-0.12*share)-0.012*free*free, 0.03*free*math.Sin(4.4*free)))
	}
	pen := b.With(g.Materials.Accent())
	for i := range folds + 1 {
		from, to := flat+(1-flat)*float64(i-1)/folds, flat+(1-flat)*float64(i)/folds
		if i == 0 {
			from = 0
		}
		for _, up := range []float64{-1, 0} {
			shape.Facet{point(from, up), point(to, up), point(to, up+1)}.DrawBothSides(pen)
			shape.Facet{point(from, up), point(to, up+1), point(from, up+1)}.DrawBothSides(pen)
		}
	}
	numerals := g.Materials.Numerals()
	for _, heading := range []float64{0, math.Pi} {
		face := b.With(numerals.Material).Placed(hoisted.Add(shape.At(0.53*flat*fly, 0, 0)), heading)
		numerals.Write(face, strconv.Itoa(g.Number), shape.At(0, 0, cloth), 0.86*flat*fly, 0.88*hoist)
	}
}

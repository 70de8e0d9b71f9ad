package access

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// restStride is the distance, in metres, between the resting places that are tried. Along a wall they are twice as close.
const restStride = 0.1

// restingPlaces returns places where a ball can come to rest: all over a tile whose friction holds it, and on a
// steeper one against a wall, an obstacle or a crease. The walls come first, as the farthest place is most often there.
func restingPlaces(h hole.Hole) []geom.Vec3 {
	tiles := map[int]hole.Tile{}
	for _, t := range h.Tiles {
		tiles[t.ID] = t
	}
	var rims, inner []geom.Vec3
	for _, t := range h.Tiles {
		holding, stays := ball.HoldingSlope(t.Surface)
		if !stays {
			continue
		}
		g := slope{t, geom.Plan(t.Vertices), gradientOf(t), holding}
		var solids []geom.Polygon
		for _, o := range h.Objects {
			if o.Movement == nil && slices.Contains(o.Tiles, t.ID) {
				solids = append(solids, geom.Plan(o.Outline))
			}
		}
		var places []geom.Vec3
		for i, a := range t.Vertices {
			b := t.Vertices[(i+1)%len(t.Vertices)]
			side := g.outline.Edge(i)
			next, linked := tiles[t.Neighbours[i]]
			if linked && g.risesTo(next, side) && !g.holds() || !linked && (g.holds() || !h.IsLedge(a, b)) {
				places = g.appendAgainst(places, side)
			}
		}
		for _, solid := range solids {
			for i := range solid {
				places = g.appendAgainst(places, geom.Segment{A: solid.Edge(i).B, B: solid[i]})
			}
		}
		buried := func(p geom.Vec3) bool {
			return slices.ContainsFunc(solids, func(solid geom.Polygon) bool { return solid.Dist(p.Plan()) < -seam })
		}
		rims = append(rims, slices.DeleteFunc(places, buried)...)
		inner = append(inner, slices.DeleteFunc(g.lattice(), buried)...)
	}
	return append(rims, inner...)
}

// A slope is a tile as a ball finds it.
type slope struct {
	hole.Tile
	outline  geom.Polygon
	gradient geom.Vec2
	holding  float64 // the steepest that a ball stays on
}

func (g slope) holds() bool { return g.gradient.Len() <= g.holding }

func (g slope) at(p geom.Vec2) geom.Vec3 {
	return p.At(g.Vertices[0].Y + g.gradient.Dot(p.Sub(g.outline[0])))
}

// risesTo reports whether the next tile rises from a side, so that a ball can lie in the crease.
func (g slope) risesTo(next hole.Tile, side geom.Segment) bool {
	return gradientOf(next).Dot(side.B.Sub(side.A).Left()) < 0
}

// lattice returns places all over the tile, if it holds a ball.
func (g slope) lattice() (places []geom.Vec3) {
	if !g.holds() {
		return nil
	}
	bounds := geom.Bounds(g.outline...)
	for z := math.Ceil(bounds.Min.Z / restStride); z*restStride <= bounds.Max.Z; z++ {
		for x := math.Ceil(bounds.Min.X / restStride); x*restStride <= bounds.Max.X; x++ {
			if p := (geom.Vec2{X: x * restStride, Z: z * restStride}); g.outline.Contains(p) {
				places = append(places, g.at(p))
			}
		}
	}
	return places
}

// appendAgainst adds the places on the tile where a ball can lie against a side, which has the ball on its left.
// If the ball runs on along it, the lower end stands for the corner that may stop it.
func (g slope) appendAgainst(places []geom.Vec3, side geom.Segment) []geom.Vec3 {
	along := side.B.Sub(side.A).Unit()
	in := along.Left()
	add := func(p geom.Vec2) {
		if g.outline.Dist(p) < seam {
			places = append(places, g.at(p.Add(in.Scale(dimension.BallRadius))))
		}
	}
	switch fall := g.gradient.Dot(along); {
	case !g.holds() && g.gradient.Dot(in) <= 0:
	case math.Abs(fall) <= g.holding:
		for k, n := 0.0, max(math.Ceil(2*side.A.Dist(side.B)/restStride), 1); k <= n; k++ {
			add(side.A.Lerp(side.B, k/n))
		}
	case fall > 0:
		add(side.A)
	default:
		add(side.B)
	}
	return places
}

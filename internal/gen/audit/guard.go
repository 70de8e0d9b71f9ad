package audit

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// An edge is a straight side of where people stand, with the outside on its right.
type edge struct {
	from, to geom.Vec3
	setOut   float64 // m from it to where a guard would stand
}

// guardRule wants a guard or a handrail along every drop beside the greens, the ways and the entrance.
func (c *judged) guardRule() {
	for _, h := range c.Holes {
		c.guarded(site.HoleID(h.Number), site.StopName(h.Number), wallsOf(h))
	}
	for id, w := range c.NamedWays() {
		var sides []edge
		for i, p := range w.Points[1:] {
			y := w.Points[i].Y
			sides = append(sides, edge{w.Right[i].At(y), w.Right[i+1].At(p.Y), -kerb}, edge{w.Left[i+1].At(p.Y), w.Left[i].At(y), -kerb})
		}
		c.guarded(id, w.Name(), sides)
	}
	c.guarded(site.ForecourtKind, "the forecourt", c.forecourtEdges())
	c.guarded(site.ApproachKind, "the approach", c.approachEdges())
}

const kerb = 0.045 // m from the edge of paving to a guard

// wallsOf returns the walls of the tiles that people can stand on, but for ledges.
func wallsOf(h site.Hole) (walls []edge) {
	for _, t := range h.Closed().Tiles {
		for i, neighbour := range t.Neighbours {
			if from, to := t.Vertices[i], t.Vertices[(i+1)%len(t.Vertices)]; neighbour == 0 && site.Standable(t) && !h.IsLedge(from, to) {
				walls = append(walls, edge{from, to, dimension.RailWidth / 2})
			}
		}
	}
	return walls
}

// forecourtEdges leaves out the front, which is the way in.
func (c *judged) forecourtEdges() (edges []edge) {
	outline := slices.Clone(c.Gate.Forecourt)
	if outline.Area() < 0 {
		slices.Reverse(outline)
	}
	for i := range outline {
		side := outline.Edge(i)
		if e := (edge{side.A.At(c.Gate.Position.Y), side.B.At(c.Gate.Position.Y), -kerb}); e.out().Dot(c.Gate.Inward) > -0.5 {
			edges = append(edges, e)
		}
	}
	return edges
}

func (c *judged) approachEdges() (edges []edge) {
	const stride = 0.25 // m
	for _, side := range []float64{1, -1} {
		for d := 0.0; ; d += stride {
			near, out, _ := c.ApproachEdge(d, side)
			far, _, open := c.ApproachEdge(d+stride, side)
			if !open {
				break
			}
			e := edge{near, far, -kerb}
			if e.out().Dot(out) < 0 {
				e.from, e.to = far, near
			}
			edges = append(edges, e)
		}
	}
	return edges
}

func (e edge) out() geom.Vec2 { return e.from.Sub(e.to).Plan().Unit().Left() }

// places yields evenly spaced points of the edge, and the length that each stands for.
func (e edge) places(yield func(geom.Vec3, float64) bool) {
	const stride = 0.15 // m
	length := e.from.Plan().Dist(e.to.Plan())
	for k, n := 0.5, math.Ceil(length/stride); k < n; k++ {
		if !yield(e.from.Lerp(e.to, k/n), length/n) {
			return
		}
	}
}

// guarded reports a thing whose edges have more than a trifling length of open drop.
func (c *judged) guarded(id, name string, edges []edge) {
	const trifling = 0.45 // m in all, such as the slots beside its doors
	open := 0.0
	for _, e := range edges {
		for p, length := range e.places {
			drop := c.features.DropBeside(c.Ground, p, e.out())
			if drop <= dimension.GuardedDrop || c.railed(p) || c.features.InTheWay(p.Add(e.out().Scale(e.setOut).At(0)), id) {
				continue
			}
			if open += length; open > trifling {
				c.reportAt(p.Plan(), "%s has no guard beside a drop of %.2f", name, frame.Length(drop))
			}
		}
	}
}

// railed reports whether a guard or a handrail stands at a point, at a height to hold someone there.
func (c *judged) railed(p geom.Vec3) bool {
	const near, lowest = 0.3, 0.7 // m
	for f := range c.features.Near(geom.Bounds(p.Plan()).Grow(near), site.Overhead) {
		if (f.Kind == site.GuardKind || f.Kind == site.HandrailKind) && f.Top > p.Y+lowest && f.Outline.Dist(p.Plan()) < near {
			return true
		}
	}
	return false
}

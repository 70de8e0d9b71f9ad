package site

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A wallOfHole is a stretch of a hole's wall, with its tile on the left.
type wallOfHole struct{ from, to geom.Vec3 }

// rims returns the walls of the hole that people can stand by, joined end to end. A ledge must stay open.
func (h Hole) rims() (all []rim) {
	var walls []wallOfHole
	for _, t := range h.Closed().Tiles {
		for i, neighbour := range t.Neighbours {
			if neighbour != 0 || i >= len(t.Vertices) || !Standable(t) {
				continue
			}
			if w := (wallOfHole{t.Vertices[i], t.Vertices[(i+1)%len(t.Vertices)]}); !h.IsLedge(w.from, w.to) {
				walls = append(walls, w)
			}
		}
	}
	for _, chain := range chained(walls) {
		r := rim{of: HoleID(h.Number), setOut: dimension.RailWidth / 2}
		for _, w := range chain {
			r.add(w.from, w.to)
		}
		all = append(all, r)
	}
	return all
}

// chained sorts walls into rows in which each starts where the last ended.
func chained(walls []wallOfHole) (chains [][]wallOfHole) {
	starting := map[geom.Vec3][]int{}
	for i, w := range walls {
		starting[Round3(w.from)] = append(starting[Round3(w.from)], i)
	}
	taken := make([]bool, len(walls))
	for first := range walls {
		var chain []wallOfHole
		for next := []int{first}; ; next = starting[Round3(chain[len(chain)-1].to)] {
			k := slices.IndexFunc(next, func(i int) bool { return !taken[i] })
			if k < 0 {
				break
			}
			taken[next[k]], chain = true, append(chain, walls[next[k]])
		}
		if chain != nil {
			chains = append(chains, chain)
		}
	}
	return chains
}

// rims returns both edges of each stretch of the walkway that has no handrail.
func (w Walkway) rims(id string) (all []rim) {
	for k := 0; k < len(w.Spans); k++ {
		span := w.Spans[k]
		if span.Handrail {
			continue
		}
		stones := span.Kind == Stones
		for ; k+1 < len(w.Spans) && !w.Spans[k+1].Handrail && (w.Spans[k+1].Kind == Stones) == stones; k++ {
			span.Last = w.Spans[k+1].Last
		}
		right := rim{of: id, setOut: -guardSetIn, planted: stones}
		left := right
		for i := span.First; i < span.Last; i++ {
			right.add(w.Right[i].At(w.Points[i].Y), w.Right[i+1].At(w.Points[i+1].Y))
			back := span.Last - (i - span.First)
			left.add(w.Left[back].At(w.Points[back].Y), w.Left[back-1].At(w.Points[back-1].Y))
		}
		all = append(all, left, right)
	}
	return all
}

// entranceRims returns the sides and the back of the forecourt, and the two sides of the approach.
func (c *Course) entranceRims() []rim {
	g := c.Gate
	if len(g.Forecourt) == 0 {
		return nil
	}
	outline := slices.Clone(g.Forecourt)
	if outline.Area() < 0 {
		slices.Reverse(outline)
	}
	isFront := func(i int) bool { return outline.Edge(i).B.Sub(outline[i]).Unit().Left().Dot(g.Inward) > 0.9 }
	front := 0
	for front < len(outline)-1 && !isFront(front) {
		front++
	}
	court := rim{of: ForecourtKind, setOut: -guardSetIn}
	for i := 1; i < len(outline); i++ {
		e := outline.Edge((front + i) % len(outline))
		court.add(e.A.At(g.Position.Y), e.B.At(g.Position.Y))
	}
	all := []rim{court}
	for _, side := range []float64{1, -1} {
		r := rim{of: ApproachKind, setOut: -3 * guardSetIn, planted: true}
		for d := guardStride / 2; ; d += guardStride {
			edge, out, ok := c.ApproachEdge(d, side)
			if !ok {
				break
			}
			r.brinks = append(r.brinks, brink{edge, out})
		}
		all = append(all, r)
	}
	return all
}

// ApproachEdge returns the left (1) or the right (-1) edge of the approach, some way out from the gate.
// It reports false past the way's end, which on a jetty is left open for boats.
func (c *Course) ApproachEdge(distance, side float64) (edge geom.Vec3, out geom.Vec2, ok bool) {
	g := c.Gate
	middle, out := g.Outside(distance), g.Inward.Left().Scale(side)
	level, ok := c.Ground.At(middle), distance < dimension.ApproachLength
	if c.Sea != nil {
		ok = distance < dimension.JettyLength && c.Ground.At(g.Outside(distance+2*c.Ground.Cell)) > c.Sea.Level
	}
	return middle.Add(out.Scale(g.halfWidth() - g.Narrowing(c.Sea))).At(level + dimension.PavingDepth), out, ok
}

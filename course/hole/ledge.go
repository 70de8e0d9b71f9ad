package hole

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A Ledge is a straight stretch of a hole's walls that has no rail. A ball that rolls over it flies, and
// lands on a tile or is lost. Each end is at a corner of a tile, so a wall is wholly a ledge or not at all.
type Ledge struct {
	From geom.Vec3 `json:"from"`
	To   geom.Vec3 `json:"to"`
}

// IsLedge reports whether the wall from a to b has no rail.
func (h Hole) IsLedge(a, b geom.Vec3) bool {
	return slices.ContainsFunc(h.Ledges, func(l Ledge) bool { return l.holds(a, b, slack) })
}

// nearest returns the point of the ledge that is nearest to p.
func (l Ledge) nearest(p geom.Vec3) geom.Vec3 {
	way := l.To.Sub(l.From)
	return l.From.Lerp(l.To, min(max(p.Sub(l.From).Dot(way)/way.Dot(way), 0), 1))
}

// holds reports whether all of the edge from a to b is within a margin of the ledge.
func (l Ledge) holds(a, b geom.Vec3, margin float64) bool {
	return l.nearest(a).Dist(a) <= margin && l.nearest(b).Dist(b) <= margin
}

// meets reports whether the ledge runs along any of the edge from a to b, as nearly as people type.
func (l Ledge) meets(a, b geom.Vec3) bool {
	from, to := l.nearest(a), l.nearest(b)
	edge := Ledge{a, b}
	return from.Dist(to) > minEdge && edge.holds(from, to, weldDistance) && from.Dist(to) > min(a.Dist(b)/2, 2*weldDistance)
}

// check returns what is wrong with a ledge, as the rest of a sentence.
func (l Ledge) check(tiles []Tile) error {
	length := l.From.Dist(l.To)
	if length < minLedge {
		return fmt.Errorf("is %.3f m long; its ends must be %v m or more apart", length, minLedge)
	}
	var spans [][2]float64 // of the walls that it holds, as distances along it
	for _, t := range tiles {
		for i, neighbour := range t.Neighbours {
			if a, b := t.Vertices[i], t.Vertices[(i+1)%len(t.Vertices)]; neighbour == 0 && l.holds(a, b, slack) {
				spans = append(spans, [2]float64{min(a.Dist(l.From), b.Dist(l.From)), max(a.Dist(l.From), b.Dist(l.From))})
			}
		}
	}
	slices.SortFunc(spans, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
	reached := 0.0
	for _, s := range spans {
		if s[0] <= reached+slack {
			reached = max(reached, s[1])
		}
	}
	if reached < length-slack {
		at := l.From.Lerp(l.To, reached/length)
		return fmt.Errorf("lies on no wall from %.3f %.3f %.3f; it must run straight along edges whose neighbour is 0, at their height, from corner to corner", at.X, at.Y, at.Z)
	}
	return nil
}

func ledgeOf(r record) Ledge { return Ledge{vec3(r.numbers), vec3(r.numbers[3:])} }

// partAtLedges makes a wall of each link that crosses a ledge, so that the two levels are not welded.
func (d *draft) partAtLedges() {
	flat := func(p geom.Vec3) geom.Vec3 { return p.Plan().At(0) }
	for _, r := range d.ledges {
		l, owners := ledgeOf(r), map[int]bool{}
		for _, t := range d.tiles {
			for i := range t.corners {
				if l.meets(t.edge(i)) {
					owners[t.id] = true
				}
			}
		}
		plan := Ledge{flat(l.From), flat(l.To)}
		d.eachLink(func(t *draftTile, i int) {
			c := &t.corners[i]
			if a, b := t.edge(i); (owners[t.id] || owners[c.neighbour]) && plan.holds(flat(a), flat(b), weldDistance) && plan.meets(flat(a), flat(b)) {
				d.warn(c.at, t.id, "tile %d names tile %d across the ledge on line %d; they are not joined", t.id, c.neighbour, r.at.line)
				c.neighbour = 0
			}
		})
	}
}

// cutAtLedges gives the walls a corner at each end of each ledge, and returns the ledges.
func (d *draft) cutAtLedges() (ledges []Ledge) {
	for _, r := range d.ledges {
		typed := ledgeOf(r)
		l := Ledge{d.endOnWall(typed, typed.From), d.endOnWall(typed, typed.To)}
		if moved := max(l.From.Dist(typed.From), l.To.Dist(typed.To)); moved > 2*exact {
			d.warn(r.at, 0, "an end of the ledge is %.3f m from its place on the wall; it is moved there", moved)
		}
		ledges = append(ledges, l)
	}
	return ledges
}

// endOnWall returns where an end of a ledge belongs, and adds a corner there if the wall has none.
func (d *draft) endOnWall(l Ledge, end geom.Vec3) geom.Vec3 {
	var (
		tile  *draftTile
		edge  int
		best  geom.Vec3
		least = math.Inf(1)
	)
	for _, t := range d.tiles {
		for i, c := range t.corners {
			a, b := t.edge(i)
			if c.neighbour != 0 || !l.meets(a, b) {
				continue
			}
			on, vertex := Ledge{a, b}.nearest(end), a
			if b.Dist(on) < a.Dist(on) {
				vertex = b
			}
			if vertex.Dist(on) <= weldDistance {
				on = vertex
			}
			if on.Dist(end) < least {
				tile, edge, best, least = t, i, on, on.Dist(end)
			}
		}
	}
	if least > 2*weldDistance {
		return end
	}
	if a, b := tile.edge(edge); best != a && best != b {
		tile.corners = slices.Insert(tile.corners, edge+1, corner{Vec3: best, at: tile.corners[edge].at})
	}
	if least <= exact {
		return end
	}
	return best
}

func (d *draft) checkLedges(h Hole) {
	for i, l := range h.Ledges {
		if err := l.check(h.Tiles); err != nil {
			d.fail(d.ledges[i].at, 0, "the ledge %v", err)
		}
	}
}

// landings returns the IDs of the tiles that a ball might land on when it leaves by the wall from a to b.
func (h Hole) landings(a, b geom.Vec3) (ids []int) {
	const farthest, highest = 5, 0.5 // m from the ledge, and over it
	edge, out := geom.Polygon{a.Plan(), b.Plan()}, a.Sub(b).Plan().Left().Unit()
	open := func(v geom.Vec3) bool { return v.Sub(a).Plan().Dot(out) > slack && v.Y < max(a.Y, b.Y)+highest }
	for _, t := range h.Tiles {
		if slices.ContainsFunc(t.Vertices, open) && geom.Plan(t.Vertices).Gap(edge) < farthest {
			ids = append(ids, t.ID)
		}
	}
	return ids
}

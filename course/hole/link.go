package hole

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

const (
	weldDistance = 0.02   // m between corners that are meant to be one
	samePoint    = 0.0002 // m between corners that are left as they are
)

// meets reports whether the edge from c to d is the edge from a to b, seen from its other side.
func meets(a, b, c, d geom.Vec3) bool {
	near := min(weldDistance, a.Dist(b)/4, c.Dist(d)/4)
	return a.Dist(d) <= near && b.Dist(c) <= near
}

// facing returns which of the tile's edges meets the edge from a to b, or -1.
func (t *draftTile) facing(a, b geom.Vec3) int {
	for j := range t.corners {
		if c, d := t.edge(j); a.Dist(d) <= weldDistance && meets(a, b, c, d) {
			return j
		}
	}
	return -1
}

// across returns the tile that edge i names, and which of its edges meets it, or -1.
func (d *draft) across(t *draftTile, i int) (*draftTile, int) {
	other := d.byID[t.corners[i].neighbour]
	if other == nil || other == t {
		return other, -1
	}
	return other, other.facing(t.edge(i))
}

// eachLink calls f for every edge that names a neighbour.
func (d *draft) eachLink(f func(t *draftTile, i int)) {
	for _, t := range d.tiles {
		for i := range t.corners {
			if t.corners[i].neighbour != 0 {
				f(t, i)
			}
		}
	}
}

// mendLinks makes every link mutual, between two edges with the same ends. Tiles that only touch stay apart.
func (d *draft) mendLinks() {
	d.cutEdges()
	d.partAtLedges()
	d.eachLink(d.moveLink)
	d.eachLink(d.answerLink)
	var edges edgeIndex
	var dropped []*corner
	d.eachLink(func(t *draftTile, i int) {
		if _, j := d.across(t, i); j < 0 {
			d.judgeLooseLink(t, i, &edges)
			dropped = append(dropped, &t.corners[i])
		}
	})
	for _, c := range dropped {
		c.neighbour = 0
	}
	d.weld()
}

// reach returns how far along the line from a to b the point p lies, and how far off it.
func reach(a, b, p geom.Vec3) (along, off float64) {
	unit := b.Sub(a).Unit()
	return p.Sub(a).Dot(unit), p.Sub(a).Cross(unit).Len()
}

// overlaps reports whether two edges run against each other along part of one line.
func overlaps(a, b, c, d geom.Vec3) bool {
	if c.Dist(d) > a.Dist(b) {
		a, b, c, d = c, d, a, b
	}
	end, offEnd := reach(a, b, c)
	start, offStart := reach(a, b, d)
	return max(offStart, offEnd) <= weldDistance/4 && min(end, a.Dist(b))-max(start, 0) > 2*weldDistance
}

// cutEdges adds corners where linked tiles share only part of an edge.
func (d *draft) cutEdges() {
	cuts := map[*corner][]float64{}
	cut := func(t *draftTile, i int, ends ...geom.Vec3) {
		a, b := t.edge(i)
		for _, p := range ends {
			if along, _ := reach(a, b, p); along > weldDistance && along < a.Dist(b)-weldDistance {
				cuts[&t.corners[i]] = append(cuts[&t.corners[i]], along)
			}
		}
	}
	d.eachLink(func(t *draftTile, i int) {
		other, j := d.across(t, i)
		if other == nil || other == t || j >= 0 {
			return
		}
		a, b := t.edge(i)
		for j := range other.corners {
			if p, q := other.edge(j); overlaps(a, b, p, q) {
				cut(t, i, p, q)
				cut(other, j, a, b)
			}
		}
	})
	for _, t := range d.tiles {
		var corners []corner
		for i, c := range t.corners {
			at := cuts[&t.corners[i]]
			if c.cut = len(at) > 0; c.cut {
				d.warn(c.at, t.id, "tile %d shares only part of edge %d with a neighbour; the edge is cut there, and any part with no neighbour is a wall", t.id, i+1)
			}
			corners = append(corners, c)
			a, b := t.edge(i)
			slices.Sort(at)
			for _, along := range at {
				if c.Vec3 = a.Lerp(b, along/a.Dist(b)); c.Dist(corners[len(corners)-1].Vec3) > weldDistance/2 {
					corners = append(corners, c)
				}
			}
		}
		t.corners = corners
	}
}

// moveLink takes a neighbour that is listed against the wrong edge to the one edge that it shares.
func (d *draft) moveLink(t *draftTile, i int) {
	other, j := d.across(t, i)
	if other == nil || other == t || j >= 0 || t.corners[i].cut {
		return
	}
	var shared []int
	for k := range t.corners {
		if other.facing(t.edge(k)) >= 0 {
			shared = append(shared, k)
		}
	}
	if len(shared) != 1 || t.corners[shared[0]].neighbour == other.id {
		return
	}
	k := shared[0]
	if _, taken := d.across(t, k); taken < 0 {
		d.warn(t.corners[i].at, t.id, "tile %d lists tile %d against edge %d, but shares edge %d with it; the link is moved there", t.id, other.id, i+1, k+1)
		t.corners[i].neighbour, t.corners[k].neighbour = t.corners[k].neighbour, other.id
		d.moveLink(t, i)
	}
}

// answerLink makes the tile across a shared edge name this one in return.
func (d *draft) answerLink(t *draftTile, i int) {
	other, j := d.across(t, i)
	if j < 0 || other.corners[j].neighbour == t.id {
		return
	}
	back := &other.corners[j]
	switch _, rival := d.across(other, j); {
	case rival >= 0:
		d.fail(t.corners[i].at, t.id, "tile %d names tile %d across an edge where tile %d names tile %d; an edge joins only two tiles", t.id, other.id, other.id, back.neighbour)
		t.corners[i].neighbour = 0
		return
	case back.cut:
	case back.neighbour == 0:
		d.warn(back.at, other.id, "tile %d has a wall where tile %d names it as a neighbour; they are joined", other.id, t.id)
	default:
		d.warn(back.at, other.id, "tile %d names tile %d where it meets tile %d, which names it; they are joined", other.id, back.neighbour, t.id)
	}
	back.neighbour = t.id
}

// judgeLooseLink reports an edge whose neighbour is not there. It is a wall if nothing else could be meant.
func (d *draft) judgeLooseLink(t *draftTile, i int, edges *edgeIndex) {
	c := t.corners[i]
	if c.cut || d.unusable[c.neighbour] {
		return
	}
	other, why := d.byID[c.neighbour], "which the hole doesn't have"
	if other != nil {
		why = "which is not there"
		joined := false
		for k := range t.corners {
			o, j := d.across(t, k)
			joined = joined || o == other && j >= 0
		}
		if !joined && other != t {
			if step, ok := stepTo(t, i, other); ok {
				d.failOnce(t, other, c.at, "tiles %d and %d are linked, but their edges differ by %.3f m in height; level them, or put 0 for a wall", t.id, other.id, step)
				return
			}
			if other.names(t.id) {
				d.failOnce(t, other, c.at, "tiles %d and %d name each other, but share no edge; give them two corners in common, or put 0 for a wall", t.id, other.id)
				return
			}
		}
	}
	if toucher := edges.facing(d.tiles, t, i); toucher != nil {
		d.fail(c.at, t.id, "across edge %d tile %d names tile %d, %s; put %d to join the tile that is, or 0 for a wall", i+1, t.id, c.neighbour, why, toucher.id)
		return
	}
	d.warn(c.at, t.id, "across edge %d tile %d names tile %d, %s; the edge is a wall", i+1, t.id, c.neighbour, why)
}

// failOnce reports a fault of two tiles for only one of them, if each names the other.
func (d *draft) failOnce(t, other *draftTile, at place, format string, args ...any) {
	if t.id < other.id || !other.names(t.id) {
		d.fail(at, t.id, format, args...)
	}
}

// stepTo returns the difference in height to an edge of another tile that meets edge i in plan.
func stepTo(t *draftTile, i int, other *draftTile) (float64, bool) {
	a, b := t.edge(i)
	for j := range other.corners {
		if c, d := other.edge(j); meets(a, b, c.Plan().At(b.Y), d.Plan().At(a.Y)) {
			return max(math.Abs(a.Y-d.Y), math.Abs(b.Y-c.Y)), true
		}
	}
	return 0, false
}

// An edgeIndex finds edges by their middles. It fills itself when first asked.
type edgeIndex map[[3]int][]*draftTile

func edgeCell(a, b geom.Vec3) [3]int {
	m := a.Add(b).Scale(0.5 / weldDistance)
	return [3]int{int(math.Floor(m.X)), int(math.Floor(m.Y)), int(math.Floor(m.Z))}
}

// facing returns another tile that has an edge against edge i of t, or nil.
func (x *edgeIndex) facing(tiles []*draftTile, t *draftTile, i int) *draftTile {
	const mostInCell = 16 // more edges in one spot than any real hole has
	if *x == nil {
		*x = edgeIndex{}
		for _, t := range tiles {
			for j := range t.corners {
				if cell := edgeCell(t.edge(j)); len((*x)[cell]) < mostInCell {
					(*x)[cell] = append((*x)[cell], t)
				}
			}
		}
	}
	cell := edgeCell(t.edge(i))
	for k := range 27 {
		for _, other := range (*x)[[3]int{cell[0] + k%3 - 1, cell[1] + k/3%3 - 1, cell[2] + k/9 - 1}] {
			if other != t && other.facing(t.edge(i)) >= 0 {
				return other
			}
		}
	}
	return nil
}

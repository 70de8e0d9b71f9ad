package tin

// A node is a sample of a field, named by its column and row.
type node struct{ col, row int32 }

// orient is twice the area of a triangle, positive if it runs counter-clockwise from above.
func orient(a, b, c node) int64 {
	return int64(b.row-a.row)*int64(c.col-a.col) - int64(b.col-a.col)*int64(c.row-a.row)
}

// inCircle reports whether p is strictly inside the circle through a counter-clockwise triangle.
// Whole numbers make it exact.
func inCircle(a, b, c, p node) bool {
	square := func(n node) int64 {
		dx, dz := int64(n.col-p.col), int64(n.row-p.row)
		return dx*dx + dz*dz
	}
	return square(a)*orient(p, b, c)+square(b)*orient(p, c, a)+square(c)*orient(p, a, b) > 0
}

// A delaunay is a Delaunay triangulation of some of a field's samples, grown by Lawson's flips.
// Triangle t has the half-edges 3t, 3t+1 and 3t+2, counter-clockwise.
type delaunay struct {
	nodes   []node
	starts  []int32 // the node that each half-edge leaves
	twins   []int32 // the half-edge that runs the other way, or none on the field's edge
	isDirty []bool  // whether each triangle is listed in dirty
	dirty   []int32 // the triangles made or changed since the list was last taken
	vast    bool    // whether the nodes lie too far apart for inCircle
}

const none = -1

func newDelaunay(cols, rows int) *delaunay {
	right, bottom := int32(cols-1), int32(rows-1)
	return &delaunay{
		nodes:   []node{{0, 0}, {0, bottom}, {right, bottom}, {right, 0}},
		starts:  []int32{0, 1, 2, 0, 2, 3},
		twins:   []int32{none, none, 3, 2, none, none},
		isDirty: []bool{true, true},
		dirty:   []int32{0, 1},
	}
}

func nextEdge(e int32) int32 {
	if e%3 == 2 {
		return e - 2
	}
	return e + 1
}

func (d *delaunay) start(e int32) node { return d.nodes[d.starts[e]] }

func (d *delaunay) corners(t int32) (a, b, c node) {
	return d.start(3 * t), d.start(3*t + 1), d.start(3*t + 2)
}

// takeDirty hands over the list of changed triangles and starts a new one.
func (d *delaunay) takeDirty() []int32 {
	taken := d.dirty
	d.dirty = nil
	for _, t := range taken {
		d.isDirty[t] = false
	}
	return taken
}

// locate walks from triangle t to one that holds a point of the field, given in cells.
func (d *delaunay) locate(t int32, col, row float64) int32 {
	const slack = 1e-7 // so that rounding can't put a point on the far side of an edge from both sides
	for e := 3 * t; e < 3*t+3; e++ {
		a, b := d.start(e), d.start(nextEdge(e))
		side := float64(b.row-a.row)*(col-float64(a.col)) - float64(b.col-a.col)*(row-float64(a.row))
		if side < -slack && d.twins[e] != none {
			t = d.twins[e] / 3
			e = 3*t - 1
		}
	}
	return t
}

// A cavityEdge is an edge of the polygon that a new node is joined to.
type cavityEdge struct{ from, to, twin int32 }

func (d *delaunay) cavityEdge(e int32) cavityEdge {
	return cavityEdge{d.starts[e], d.starts[nextEdge(e)], d.twins[e]}
}

// insert adds a node that lies in triangle t or on its edge, and is not one of its corners.
func (d *delaunay) insert(t int32, p node) {
	d.nodes = append(d.nodes, p)
	for e := 3 * t; e < 3*t+3; e++ {
		if orient(d.start(e), d.start(nextEdge(e)), p) != 0 {
			continue
		}
		next, twin := nextEdge(e), d.twins[e]
		if twin == none {
			d.fan([]int32{t, d.grow()}, []cavityEdge{d.cavityEdge(next), d.cavityEdge(nextEdge(next))})
			return
		}
		across := nextEdge(twin)
		d.fan([]int32{t, d.grow(), twin / 3, d.grow()},
			[]cavityEdge{d.cavityEdge(next), d.cavityEdge(nextEdge(next)), d.cavityEdge(across), d.cavityEdge(nextEdge(across))})
		return
	}
	d.fan([]int32{t, d.grow(), d.grow()}, []cavityEdge{d.cavityEdge(3 * t), d.cavityEdge(3*t + 1), d.cavityEdge(3*t + 2)})
}

func (d *delaunay) grow() int32 {
	d.starts, d.twins = append(d.starts, 0, 0, 0), append(d.twins, none, none, none)
	d.isDirty = append(d.isDirty, false)
	return int32(len(d.isDirty) - 1)
}

// fan joins the newest node to each edge of a cavity, in the given triangles.
func (d *delaunay) fan(triangles []int32, cavity []cavityEdge) {
	for i, t := range triangles {
		d.set(t, cavity[i])
	}
	for i, t := range triangles {
		if next := (i + 1) % len(cavity); cavity[i].to == cavity[next].from {
			d.link(3*t+1, 3*triangles[next]+2)
		}
	}
	for _, t := range triangles {
		d.legalize(t)
	}
}

// set makes t the triangle from a cavityEdge to the newest node.
func (d *delaunay) set(t int32, r cavityEdge) {
	e := 3 * t
	d.starts[e], d.starts[e+1], d.starts[e+2] = r.from, r.to, int32(len(d.nodes)-1)
	d.twins[e+1], d.twins[e+2] = none, none
	d.link(e, r.twin)
	d.touch(t)
}

func (d *delaunay) touch(t int32) {
	if !d.isDirty[t] {
		d.isDirty[t], d.dirty = true, append(d.dirty, t)
	}
}

func (d *delaunay) link(e, twin int32) {
	d.twins[e] = twin
	if twin != none {
		d.twins[twin] = e
	}
}

// legalize flips the edge opposite the newest node if it fails the in-circle test, and recurses.
func (d *delaunay) legalize(t int32) {
	twin := d.twins[3*t]
	if twin == none {
		return
	}
	first := nextEdge(twin)
	second := nextEdge(first)
	if a, b, p := d.corners(t); d.vast && !inVastCircle(a, b, p, d.start(second)) || !d.vast && !inCircle(a, b, p, d.start(second)) {
		return
	}
	u, after, before := twin/3, d.twins[3*t+1], d.twins[3*t+2]
	firstRim, secondRim := d.cavityEdge(first), d.cavityEdge(second)
	d.set(t, firstRim)
	d.set(u, secondRim)
	d.link(3*t+1, 3*u+2)
	d.link(3*t+2, before)
	d.link(3*u+1, after)
	d.legalize(t)
	d.legalize(u)
}

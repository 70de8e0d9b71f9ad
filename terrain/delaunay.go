package terrain

// A node is a sample of a field, named by its column and row.
type node struct{ col, row int32 }

// turn is twice the area of a triangle, positive if it runs counter-clockwise from above.
func turn(a, b, c node) int64 {
	return int64(b.row-a.row)*int64(c.col-a.col) - int64(b.col-a.col)*int64(c.row-a.row)
}

// inCircle reports whether p is strictly inside the circle through a counter-clockwise triangle.
// Whole numbers make it exact.
func inCircle(a, b, c, p node) bool {
	square := func(n node) int64 {
		dx, dz := int64(n.col-p.col), int64(n.row-p.row)
		return dx*dx + dz*dz
	}
	return square(a)*turn(p, b, c)+square(b)*turn(p, c, a)+square(c)*turn(p, a, b) > 0
}

// A delaunay is a Delaunay triangulation of some of a field's samples, grown by Lawson's flips.
// Triangle t has the half-edges 3t, 3t+1 and 3t+2, counter-clockwise.
type delaunay struct {
	nodes   []node
	starts  []int32 // the node that each half-edge leaves
	twins   []int32 // the half-edge that runs the other way, or none on the field's edge
	isFresh []bool  // whether each triangle is listed in fresh
	fresh   []int32 // the triangles made or changed since the list was last taken
}

const none = -1

func newDelaunay(cols, rows int) *delaunay {
	right, bottom := int32(cols-1), int32(rows-1)
	return &delaunay{
		nodes:   []node{{0, 0}, {0, bottom}, {right, bottom}, {right, 0}},
		starts:  []int32{0, 1, 2, 0, 2, 3},
		twins:   []int32{none, none, 3, 2, none, none},
		isFresh: []bool{true, true},
		fresh:   []int32{0, 1},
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

// takeFresh hands over the list of changed triangles and starts a new one.
func (d *delaunay) takeFresh() []int32 {
	taken := d.fresh
	d.fresh = nil
	for _, t := range taken {
		d.isFresh[t] = false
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

// A rim is an edge round the gap that a new node will fill.
type rim struct{ from, to, twin int32 }

func (d *delaunay) rim(e int32) rim { return rim{d.starts[e], d.starts[nextEdge(e)], d.twins[e]} }

// insert adds a node that lies in triangle t or on its edge, and is not one of its corners.
func (d *delaunay) insert(t int32, p node) {
	d.nodes = append(d.nodes, p)
	for e := 3 * t; e < 3*t+3; e++ {
		if turn(d.start(e), d.start(nextEdge(e)), p) != 0 {
			continue
		}
		next, twin := nextEdge(e), d.twins[e]
		if twin == none {
			d.fan([]int32{t, d.grow()}, []rim{d.rim(next), d.rim(nextEdge(next))})
			return
		}
		across := nextEdge(twin)
		d.fan([]int32{t, d.grow(), twin / 3, d.grow()},
			[]rim{d.rim(next), d.rim(nextEdge(next)), d.rim(across), d.rim(nextEdge(across))})
		return
	}
	d.fan([]int32{t, d.grow(), d.grow()}, []rim{d.rim(3 * t), d.rim(3*t + 1), d.rim(3*t + 2)})
}

func (d *delaunay) grow() int32 {
	d.starts, d.twins = append(d.starts, 0, 0, 0), append(d.twins, none, none, none)
	d.isFresh = append(d.isFresh, false)
	return int32(len(d.isFresh) - 1)
}

// fan joins the newest node to each of a chain of rims, in the given triangles.
func (d *delaunay) fan(triangles []int32, rims []rim) {
	for i, t := range triangles {
		d.set(t, rims[i])
	}
	for i, t := range triangles {
		if next := (i + 1) % len(rims); rims[i].to == rims[next].from {
			d.link(3*t+1, 3*triangles[next]+2)
		}
	}
	for _, t := range triangles {
		d.mend(t)
	}
}

// set makes t the triangle from a rim to the newest node.
func (d *delaunay) set(t int32, r rim) {
	e := 3 * t
	d.starts[e], d.starts[e+1], d.starts[e+2] = r.from, r.to, int32(len(d.nodes)-1)
	d.twins[e+1], d.twins[e+2] = none, none
	d.link(e, r.twin)
	d.touch(t)
}

func (d *delaunay) touch(t int32) {
	if !d.isFresh[t] {
		d.isFresh[t], d.fresh = true, append(d.fresh, t)
	}
}

func (d *delaunay) link(e, twin int32) {
	d.twins[e] = twin
	if twin != none {
		d.twins[twin] = e
	}
}

// mend flips the rim of a triangle of the newest node, and so on outwards, until all is Delaunay.
func (d *delaunay) mend(t int32) {
	twin := d.twins[3*t]
	if twin == none {
		return
	}
	first := nextEdge(twin)
	second := nextEdge(first)
	if a, b, p := d.corners(t); !inCircle(a, b, p, d.start(second)) {
		return
	}
	u, after, before := twin/3, d.twins[3*t+1], d.twins[3*t+2]
	firstRim, secondRim := d.rim(first), d.rim(second)
	d.set(t, firstRim)
	d.set(u, secondRim)
	d.link(3*t+1, 3*u+2)
	d.link(3*t+2, before)
	d.link(3*u+1, after)
	d.mend(t)
	d.mend(u)
}

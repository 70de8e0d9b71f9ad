package tin

// Greedy insertion, after Garland and Heckbert, "Fast Polygonal Approximation of Terrains and Height
// Fields" (1995). In place of their heap it works in rounds: every changed triangle names its worst
// sample, and each that is still whole when its turn comes takes it in. A triangle that is made and
// destroyed within a round is never scanned, and a round's scans run in parallel.

import (
	"context"
	"math"

	"github.com/puttscape/puttscape/internal/base/parallel"
)

const (
	leastTolerance = 1e-5 // m
	scanBatch      = 256  // triangles in one piece of parallel work
	coarseSamples  = 24   // about how many samples of a large triangle are tried before all are
	// edgeShare is how much of its tolerance a tile's edge may use. The triangles beside it can't mend it.
	edgeShare = 0.8
)

type refiner struct {
	field Grid
	net   *delaunay
	// weights holds 1/tolerance for each sample, or 0 once it is a node.
	weights []float32
}

// A candidate is the worst sample found so far, with its error in tolerances.
type candidate struct {
	at    node
	error float64
}

// run inserts samples until none is missed by more than its tolerance.
func (r *refiner) run(ctx context.Context) (err error) {
	for _, n := range r.net.nodes {
		r.weights[r.field.index(n)] = 0
	}
	for err == nil && len(r.net.dirty) > 0 {
		err = r.round(ctx)
	}
	return err
}

// settleEdge inserts the samples that a straight line of them needs (Douglas and Peucker 1973), and rules out
// the others. What it chooses depends on that line alone.
func (r *refiner) settleEdge(from, to node) {
	steps := to.col - from.col + to.row - from.row
	at := func(i int32) node {
		return node{from.col + i*(to.col-from.col)/steps, from.row + i*(to.row-from.row)/steps}
	}
	worst, rise := candidate{error: edgeShare}, (r.height(to)-r.height(from))/float64(steps)
	for i := int32(1); i < steps; i++ {
		if e := math.Abs(r.height(from)+float64(i)*rise-r.height(at(i))) * float64(r.weights[r.field.index(at(i))]); e > worst.error {
			worst = candidate{at(i), e}
		}
	}
	if p := worst.at; worst.error > edgeShare {
		r.net.insert(r.net.locate(0, float64(p.col), float64(p.row)), p)
		r.settleEdge(from, p)
		r.settleEdge(p, to)
		return
	}
	for i := int32(1); i < steps; i++ {
		r.weights[r.field.index(at(i))] = 0
	}
}

func (r *refiner) round(ctx context.Context) error {
	triangles := r.net.takeDirty()
	candidates := make([]candidate, len(triangles))
	err := parallel.For(ctx, (len(triangles)+scanBatch-1)/scanBatch, func(batch int) {
		for i := batch * scanBatch; i < min((batch+1)*scanBatch, len(triangles)); i++ {
			candidates[i] = r.worst(triangles[i])
		}
	})
	if err != nil {
		return err
	}
	for i, t := range triangles {
		if candidates[i].error <= 1 || r.net.isDirty[t] {
			continue
		}
		// A candidate found along an edge may lie in another triangle, and may be a node by now.
		if p := candidates[i].at; r.weights[r.field.index(p)] != 0 {
			r.weights[r.field.index(p)] = 0
			r.net.insert(r.net.locate(t, float64(p.col), float64(p.row)), p)
		}
		r.net.touch(t)
	}
	return nil
}

// worst returns a sample that triangle t misses by more than its tolerance, if there is one.
func (r *refiner) worst(t int32) candidate {
	a, b, c := r.net.corners(t)
	surface := planeThrough(a, b, c, r.height(a), r.height(b), r.height(c))
	worst := candidate{error: 1}
	if stride := int32(math.Sqrt(float64(orient(a, b, c)) / 2 / coarseSamples)); stride > 1 {
		if r.scan(a, b, c, surface, stride, &worst); worst.error > 1 {
			return worst
		}
	}
	if r.scan(a, b, c, surface, 1, &worst); worst.error > 1 {
		return worst
	}
	for _, e := range [3][2]node{{a, b}, {b, c}, {c, a}} {
		// An edge that runs up the rows is left to the triangle on its other side.
		if from, to := e[0], e[1]; from.row < to.row && from.col != to.col {
			r.cross(from, to, &worst)
		}
	}
	return worst
}

func (r *refiner) height(n node) float64 { return float64(r.field.Heights[r.field.index(n)]) }

// scan tries every stride'th sample of every stride'th row of a triangle.
func (r *refiner) scan(a, b, c node, surface plane, stride int32, worst *candidate) {
	if a.row > b.row {
		a, b = b, a
	}
	if b.row > c.row {
		b, c = c, b
	}
	if a.row > b.row {
		a, b = b, a
	}
	const slack = 1e-6 // takes in the samples that lie exactly on an edge
	long, upper, lower := inverseSlope(a, c), inverseSlope(a, b), inverseSlope(b, c)
	for row := a.row + stride/2; row <= c.row; row += stride {
		left := float64(a.col) + long*float64(row-a.row)
		right := float64(b.col) + lower*float64(row-b.row)
		if row < b.row {
			right = float64(a.col) + upper*float64(row-a.row)
		}
		if left > right {
			left, right = right, left
		}
		first, last := int(left+1-slack)+int(stride/2), int(right+slack)
		start := int(row) * r.field.Cols
		heights := r.field.Heights[start : start+last+1]
		weights := r.weights[start:][:len(heights)]
		h, rise := surface.at(float64(first), float64(row)), surface.perCol*float64(stride)
		for col := first; col < len(heights); col += int(stride) {
			if e := math.Abs(h-float64(heights[col])) * float64(weights[col]); e > worst.error {
				*worst = candidate{node{int32(col), row}, e}
			}
			h += rise
		}
	}
}

// inverseSlope returns the columns that an edge moves for each row.
func inverseSlope(from, to node) float64 {
	if from.row == to.row {
		return 0
	}
	return float64(to.col-from.col) / float64(to.row-from.row)
}

// cross tries the places where an edge crosses the grid's lines. Between two samples the mesh is
// furthest from the field at its creases, so these complete the bound.
func (r *refiner) cross(from, to node, worst *candidate) {
	h, rise := r.height(from), r.height(to)-r.height(from)
	cols, rows := to.col-from.col, to.row-from.row
	step := 1 / float64(rows)
	for i := int32(1); i < rows; i++ {
		t := float64(i) * step
		col := float64(from.col) + t*float64(cols)
		n := node{int32(col), from.row + i}
		r.between(n, node{n.col + 1, n.row}, col-float64(n.col), h+t*rise, worst)
	}
	sign := int32(1)
	if cols < 0 {
		sign, cols = -1, -cols
	}
	step = 1 / float64(cols)
	for i := int32(1); i < cols; i++ {
		t := float64(i) * step
		row := float64(from.row) + t*float64(rows)
		n := node{from.col + sign*i, int32(row)}
		r.between(n, node{n.col, n.row + 1}, row-float64(n.row), h+t*rise, worst)
	}
}

// between compares a height with the field's, a share t of the way between two neighbouring samples.
// They can't both be nodes, since then no Delaunay edge would pass between them.
func (r *refiner) between(a, b node, t, height float64, worst *candidate) {
	i, k := r.field.index(a), r.field.index(b)
	miss := math.Abs(float64(r.field.Heights[i])*(1-t) + float64(r.field.Heights[k])*t - height)
	if r.weights[i] == 0 || t > 0.5 && r.weights[k] != 0 {
		a, i = b, k
	}
	if e := miss * float64(r.weights[i]); e > worst.error {
		*worst = candidate{a, e}
	}
}

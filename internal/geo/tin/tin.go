// Package tin makes triangulated irregular networks: few triangles that follow a grid of heights closely,
// or those that join scattered points.
package tin

import (
	"context"

	"github.com/puttscape/puttscape/geom"
)

// blockCells is the side of the blocks by which a net finds its triangles.
const blockCells = 8

// A Grid is heights, row by row, with at least two each way.
type Grid struct {
	Cols, Rows int
	Heights    []float32
}

func (g Grid) index(n node) int { return int(n.row)*g.Cols + int(n.col) }

// A Net is one sheet of triangles between some of a grid's samples, which are its nodes.
type Net struct {
	triangles *delaunay
	blocks    int     // in a row
	nearest   []int32 // a triangle in each block, from which At walks
}

// Weight returns that of a sample which may be missed by some metres.
func Weight(tolerance float64) float32 { return 1 / float32(max(tolerance, leastTolerance)) }

// New returns the net of a grid. It is given the [Weight] of each sample, and overwrites those.
func New(ctx context.Context, g Grid, weights []float32) (*Net, error) {
	return finish(ctx, refiner{g, newDelaunay(g.Cols, g.Rows), weights})
}

// NewTile is [New] for a part of a larger grid. Two tiles that share a line of samples, and their weights, meet
// along it with no crack.
func NewTile(ctx context.Context, g Grid, weights []float32) (*Net, error) {
	r, right, bottom := refiner{g, newDelaunay(g.Cols, g.Rows), weights}, int32(g.Cols-1), int32(g.Rows-1)
	r.settleEdge(node{0, 0}, node{right, 0})
	r.settleEdge(node{0, bottom}, node{right, bottom})
	r.settleEdge(node{0, 0}, node{0, bottom})
	r.settleEdge(node{right, 0}, node{right, bottom})
	return finish(ctx, r)
}

func finish(ctx context.Context, r refiner) (*Net, error) {
	if err := r.run(ctx); err != nil {
		return nil, err
	}
	n := &Net{triangles: r.net, blocks: (r.field.Cols + blockCells - 1) / blockCells}
	var rowStart int32
	for row := 0; row < r.field.Rows; row += blockCells {
		rowStart = r.net.locate(rowStart, 0, float64(row))
		t := rowStart
		for col := 0; col < r.field.Cols; col += blockCells {
			t = r.net.locate(t, float64(col), float64(row))
			n.nearest = append(n.nearest, t)
		}
	}
	return n, nil
}

// Nodes returns how many nodes there are.
func (n *Net) Nodes() int { return len(n.triangles.nodes) }

// Node returns the place of a node in the grid.
func (n *Net) Node(i int) (col, row int) {
	return int(n.triangles.nodes[i].col), int(n.triangles.nodes[i].row)
}

// Indices returns three nodes for each triangle, counter-clockwise from above.
func (n *Net) Indices() []uint32 {
	indices := make([]uint32, len(n.triangles.starts))
	for i, start := range n.triangles.starts {
		indices[i] = uint32(start)
	}
	return indices
}

// At returns the height at a place within the grid, given a vertex for each node.
func (n *Net) At(col, row float64, vertices []geom.Vec3) float64 {
	t := n.triangles.locate(n.nearest[int(row)/blockCells*n.blocks+int(col)/blockCells], col, row)
	a, b, c := n.triangles.corners(t)
	corner := n.triangles.starts[3*t:]
	return planeThrough(a, b, c, vertices[corner[0]].Y, vertices[corner[1]].Y, vertices[corner[2]].Y).at(col, row)
}

// A plane gives a height for each column and row.
type plane struct{ base, perCol, perRow float64 }

func planeThrough(a, b, c node, ha, hb, hc float64) plane {
	scale := 1 / float64(orient(a, b, c))
	perCol := (float64(b.row-a.row)*(hc-ha) - float64(c.row-a.row)*(hb-ha)) * scale
	perRow := (float64(c.col-a.col)*(hb-ha) - float64(b.col-a.col)*(hc-ha)) * scale
	return plane{ha - perCol*float64(a.col) - perRow*float64(a.row), perCol, perRow}
}

func (p plane) at(col, row float64) float64 { return p.base + p.perCol*col + p.perRow*row }

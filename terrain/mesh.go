package terrain

import (
	"context"
	"errors"
	"math"

	"github.com/puttscape/puttscape/geom"
)

// A Mesh is one sheet of triangles over the whole of a field, with no cracks or T-junctions.
// Make one with Field.Mesh.
type Mesh struct {
	Vertices []geom.Vec3 // each is a sample of the field
	Indices  []uint32    // three a triangle, counter-clockwise from above

	grid    Field // without its heights
	net     *delaunay
	nearest []int32 // a triangle in each block of the field, from which At walks
}

// blockCells is the side of the blocks by which a mesh finds its triangles.
const blockCells = 8

// Mesh returns few triangles that follow the field closely. tolerance gives the greatest error in
// height, in metres, that is allowed at a place; it is called from several goroutines.
//
// The bound holds at every sample and all along the grid's lines between them. Within a cell whose
// corners are not in one plane, the error may be greater by a quarter of their twist.
func (f *Field) Mesh(ctx context.Context, tolerance func(p geom.Vec2) float64) (*Mesh, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	if tolerance == nil {
		return nil, errors.New("a mesh needs a tolerance")
	}
	net, err := refine(ctx, f, tolerance)
	if err != nil {
		return nil, err
	}
	m := &Mesh{Vertices: make([]geom.Vec3, len(net.nodes)), Indices: make([]uint32, len(net.starts)), grid: *f, net: net}
	m.grid.Heights = nil
	for i, n := range net.nodes {
		m.Vertices[i] = f.Point(int(n.col), int(n.row)).At(float64(f.Heights[f.index(n)]))
	}
	for i, start := range net.starts {
		m.Indices[i] = uint32(start)
	}
	var rowStart int32
	for row := 0; row < f.Rows; row += blockCells {
		rowStart = net.locate(rowStart, 0, float64(row))
		t := rowStart
		for col := 0; col < f.Cols; col += blockCells {
			t = net.locate(t, float64(col), float64(row))
			m.nearest = append(m.nearest, t)
		}
	}
	return m, nil
}

// At returns the height of the triangles at p. Beyond them it is that of the nearest edge. It is NaN
// unless the mesh has the vertices that Field.Mesh gave it.
func (m *Mesh) At(p geom.Vec2) float64 {
	if m == nil || m.net == nil || len(m.Vertices) < len(m.net.nodes) {
		return math.NaN()
	}
	col, row := m.grid.cells(p)
	blocks := (m.grid.Cols + blockCells - 1) / blockCells
	t := m.net.locate(m.nearest[int(row)/blockCells*blocks+int(col)/blockCells], col, row)
	a, b, c := m.net.corners(t)
	corner := m.net.starts[3*t:]
	plane := planeThrough(a, b, c, m.Vertices[corner[0]].Y, m.Vertices[corner[1]].Y, m.Vertices[corner[2]].Y)
	return plane.at(col, row)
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

package terrain

import (
	"context"
	"errors"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/geo/tin"
)

// A Mesh is one sheet of triangles over the whole of a field, with no cracks or T-junctions.
// Make one with Field.Mesh.
type Mesh struct {
	Vertices []geom.Vec3 // each is a sample of the field
	Indices  []uint32    // three a triangle, counter-clockwise from above

	grid Field // without its heights
	net  *tin.Net
}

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
	weights := make([]float32, len(f.Heights))
	err := parallel.For(ctx, f.Rows, func(row int) {
		for col := range f.Cols {
			weights[row*f.Cols+col] = tin.Weight(tolerance(f.Point(col, row)))
		}
	})
	if err != nil {
		return nil, err
	}
	net, err := tin.New(ctx, tin.Grid{Cols: f.Cols, Rows: f.Rows, Heights: f.Heights}, weights)
	if err != nil {
		return nil, err
	}
	m := &Mesh{Vertices: make([]geom.Vec3, net.Nodes()), Indices: net.Indices(), grid: *f, net: net}
	m.grid.Heights = nil
	for i := range m.Vertices {
		col, row := net.Node(i)
		m.Vertices[i] = f.Point(col, row).At(float64(f.Heights[row*f.Cols+col]))
	}
	return m, nil
}

// At returns the height of the triangles at p. Beyond them it is that of the nearest edge. It is NaN
// unless the mesh has the vertices that Field.Mesh gave it.
func (m *Mesh) At(p geom.Vec2) float64 {
	if m == nil || m.net == nil || len(m.Vertices) < m.net.Nodes() {
		return math.NaN()
	}
	col, row := m.grid.cells(p)
	return m.net.At(col, row, m.Vertices)
}

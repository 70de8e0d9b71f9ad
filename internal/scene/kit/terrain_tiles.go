package kit

import (
	"context"
	"math"
	"reflect"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/geo/tin"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/raster"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/terrain"
)

// tileCells is the side of the tiles in which the ground is meshed. A change remeshes only the tiles that it touches.
const tileCells = 32

// A Mesh is one sheet of triangles over all the ground, with no cracks or T-junctions.
type Mesh struct {
	Vertices []geom.Vec3
	Indices  []uint32 // three a triangle, counter-clockwise from above

	ground     *terrain.Field
	cols, rows int     // of tiles
	tiles      []*tile // row by row
	starts     []int   // of each tile's indices, and their end
}

// A tile is the mesh of one square of the ground.
type tile struct {
	net      *tin.Net
	vertices []geom.Vec3
	indices  []uint32
}

type tileKey int

// samples returns the first of a tile's samples, and how many it has each way.
func (m *Mesh) samples(i int) (col, row, cols, rows int) {
	col, row = i%m.cols*tileCells, i/m.cols*tileCells
	return col, row, min(tileCells+1, m.ground.Cols-col), min(tileCells+1, m.ground.Rows-row)
}

func (m *Mesh) area(i int) geom.Rect {
	col, row, cols, rows := m.samples(i)
	return geom.Rect{Min: m.ground.Point(col, row), Max: m.ground.Point(col+cols-1, row+rows-1)}
}

// meshGround meshes the ground, given the distance from what it must meet exactly.
func (b *Builder) meshGround(ctx context.Context, fromDetail *raster.Field) (*Mesh, error) {
	g := b.Course.Ground
	m := &Mesh{ground: g, cols: (g.Cols + tileCells - 2) / tileCells, rows: (g.Rows + tileCells - 2) / tileCells}
	m.tiles = make([]*tile, m.cols*m.rows)
	feet := m.feet(b.Course, b.Terrain.Features)
	err := parallel.For(ctx, len(m.tiles), func(i int) {
		m.tiles[i] = Reuse(b, tileKey(i), feet[i], Ground|detailed, func() (*tile, geom.Rect) {
			return b.meshTile(m, i, fromDetail, feet[i]), m.area(i).Grow(max(cliffEdge, g.Cell))
		})
	})
	if err == nil {
		m.join()
	}
	return m, err
}

// feet returns for each tile the samples that something stands among, as indices within it.
func (m *Mesh) feet(c *site.Course, features *site.Features) [][]int32 {
	g, feet := m.ground, make([][]int32, len(m.tiles))
	add := func(p geom.Vec2) {
		if !g.Bounds().Contains(p) {
			return
		}
		firstCol, firstRow := min(int((p.X-g.Min.X)/g.Cell), g.Cols-2), min(int((p.Z-g.Min.Z)/g.Cell), g.Rows-2)
		for k := range 4 {
			col, row := firstCol+k%2, firstRow+k/2
			// A sample on a tile's edge belongs to its neighbour too.
			for down := max(row-1, 0) / tileCells; down <= min(row/tileCells, m.rows-1); down++ {
				for across := max(col-1, 0) / tileCells; across <= min(col/tileCells, m.cols-1); across++ {
					i := down*m.cols + across
					left, top, cols, _ := m.samples(i)
					feet[i] = append(feet[i], int32((row-top)*cols+col-left))
				}
			}
		}
	}
	for _, p := range c.Plants {
		if p.Layer == theme.Trees || p.Layer == theme.Shrubs {
			add(p.Position.Plan())
		}
	}
	for _, p := range c.Props {
		add(p.Position.Plan())
	}
	for f := range features.All(site.Solid) {
		if f.Kind == site.FenceKind {
			side := f.Outline.Edge(0)
			for k, n := 0.0, min(math.Ceil(side.A.Dist(side.B)/(2*g.Cell)), float64(g.Cols+g.Rows)); k < n; k++ {
				add(side.A.Lerp(side.B, k/n))
			}
		}
	}
	for _, list := range feet {
		slices.Sort(list)
	}
	return feet
}

func (b *Builder) meshTile(m *Mesh, i int, fromDetail *raster.Field, feet []int32) *tile {
	g := m.ground
	left, top, cols, rows := m.samples(i)
	grid, weights := tin.Grid{Cols: cols, Rows: rows, Heights: make([]float32, 0, cols*rows)}, make([]float32, 0, cols*rows)
	for row := top; row < top+rows; row++ {
		grid.Heights = append(grid.Heights, g.Heights[row*g.Cols+left:][:cols]...)
		for col := left; col < left+cols; col++ {
			p := g.Point(col, row)
			weights = append(weights, tin.Weight(b.tolerance(b.Course, p, fromDetail.SamplerAt(p).Read(fromDetail)-fromDetail.Cell)))
		}
	}
	for _, k := range feet {
		weights[k] = max(weights[k], tin.Weight(b.FootTolerance()))
	}
	// The only error is that of a cancelled context, and one tile is too quick to need cancelling.
	net, _ := tin.NewTile(context.Background(), grid, weights)
	t := &tile{net: net, vertices: make([]geom.Vec3, net.Nodes()), indices: net.Indices()}
	for k := range t.vertices {
		col, row := net.Node(k)
		t.vertices[k] = g.Point(left+col, top+row).At(float64(grid.Heights[row*cols+col]))
	}
	return t
}

// join lists the tiles' triangles, with each vertex once.
func (m *Mesh) join() {
	onEdges := map[geom.Vec2]uint32{}
	var renumbered []uint32
	for _, t := range m.tiles {
		renumbered = renumbered[:0]
		for k, v := range t.vertices {
			index := uint32(len(m.Vertices))
			if col, row := t.net.Node(k); col%tileCells == 0 || row%tileCells == 0 {
				if known, shared := onEdges[v.Plan()]; shared {
					renumbered = append(renumbered, known)
					continue
				}
				onEdges[v.Plan()] = index
			}
			renumbered, m.Vertices = append(renumbered, index), append(m.Vertices, v)
		}
		m.starts = append(m.starts, len(m.Indices))
		for _, k := range t.indices {
			m.Indices = append(m.Indices, renumbered[k])
		}
	}
	m.starts = append(m.starts, len(m.Indices))
}

// differences returns the tiles in which another mesh of the same grid has other triangles.
func (m *Mesh) differences(other *Mesh) (areas Areas) {
	for i, t := range m.tiles {
		if !reflect.DeepEqual(t, other.tiles[i]) {
			// A tile's edge is its neighbour's too, so if that has changed, both have.
			areas = append(areas, m.area(i).Grow(-m.ground.Cell/4))
		}
	}
	return areas
}

// At returns the height of the triangles at a point. Beyond them it is that of the nearest edge.
func (m *Mesh) At(p geom.Vec2) float64 {
	g := m.ground
	col, row := within((p.X-g.Min.X)/g.Cell, g.Cols-1), within((p.Z-g.Min.Z)/g.Cell, g.Rows-1)
	across, down := min(int(col)/tileCells, m.cols-1), min(int(row)/tileCells, m.rows-1)
	t := m.tiles[down*m.cols+across]
	return t.net.At(col-float64(across*tileCells), row-float64(down*tileCells), t.vertices)
}

// within clamps a number to the span from 0 to a limit. It takes NaN to 0, so that no index is out of range.
func within(x float64, limit int) float64 {
	if !(x > 0) {
		return 0
	}
	if x > float64(limit) {
		return float64(limit)
	}
	return x
}

// Squares divide the land along the edges of the mesh's tiles, for things that are merged. They are numbered row by row.
type Squares struct {
	mesh       *Mesh
	tiles      int // along a side of one
	cols, rows int
}

// Squares returns squares of about some metres a side, or larger ones if there would be more than so many across the land.
func (m *Mesh) Squares(side float64, most int) Squares {
	tiles := max(int(side/(tileCells*m.ground.Cell)+0.5), (max(m.cols, m.rows)+most-1)/most)
	return Squares{m, tiles, (m.cols + tiles - 1) / tiles, (m.rows + tiles - 1) / tiles}
}

// Count returns how many squares there are.
func (s Squares) Count() int { return s.cols * s.rows }

// Place returns the row and the column of a square.
func (s Squares) Place(square int) (row, col int) { return square / s.cols, square % s.cols }

// Of returns the square that holds a point, or is nearest to it.
func (s Squares) Of(p geom.Vec2) int {
	at := p.Sub(s.mesh.ground.Min).Scale(1 / (float64(s.tiles*tileCells) * s.mesh.ground.Cell))
	return int(within(at.Z, s.rows-1))*s.cols + int(within(at.X, s.cols-1))
}

// Area returns the land of a square.
func (s Squares) Area(square int) geom.Rect {
	g, cells := s.mesh.ground, s.tiles*tileCells
	row, col := s.Place(square)
	return geom.Rect{Min: g.Point(col*cells, row*cells), Max: g.Point(min((col+1)*cells, g.Cols-1), min((row+1)*cells, g.Rows-1))}
}

// Triangles returns those of the mesh's indices that lie in a square.
func (s Squares) Triangles(square int) (indices []uint32) {
	m := s.mesh
	row, col := s.Place(square)
	for down := row * s.tiles; down < min((row+1)*s.tiles, m.rows); down++ {
		indices = append(indices, m.Indices[m.starts[down*m.cols+col*s.tiles]:m.starts[down*m.cols+min((col+1)*s.tiles, m.cols)]]...)
	}
	return indices
}

package footprint

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

const (
	finestCell = 0.12 // m
	mostCells  = 640  // along a side; a larger footprint gets larger cells
)

// A Map is the signed distance field of a footprint, negative inside it, on a bilinear grid. Each sample
// is the exact distance to an edge, and the edges are handed from sample to sample in sweeps
// (Danielsson 1980, with segments in place of pixels).
type Map struct {
	Edges  []Edge
	Bounds geom.Rect // of the footprint
	Cell   float64

	reach      float64
	origin     geom.Vec2
	perCell    float64
	cols, rows int
	dist       []float32
}

// NewMap maps the polygons, and the ground round them out to reach. Polygons of two corners are
// lines. With no polygons, everything is far away.
func NewMap(parts []geom.Polygon, reach float64) *Map {
	m := &Map{Edges: Edges(parts), Bounds: Bounds(parts), Cell: finestCell, reach: reach}
	if len(m.Edges) == 0 {
		m.reach = math.Inf(1)
		return m
	}
	area := m.Bounds.Grow(reach)
	size := area.Size()
	m.Cell = max(finestCell, size.X/mostCells, size.Z/mostCells)
	m.origin, m.perCell = area.Min, 1/m.Cell
	m.cols, m.rows = int(size.X/m.Cell)+2, int(size.Z/m.Cell)+2
	m.dist = make([]float32, m.cols*m.rows)
	m.measure()
	for _, part := range parts {
		m.fill(part)
	}
	return m
}

// At is the distance at p. Beyond the map it is the reach, which is no more than the truth.
func (m *Map) At(p geom.Vec2) float64 {
	x, z := (p.X-m.origin.X)*m.perCell, (p.Z-m.origin.Z)*m.perCell
	col, row := int(x), int(z)
	if x < 0 || z < 0 || col >= m.cols-1 || row >= m.rows-1 {
		return m.reach
	}
	u, v := float32(x-float64(col)), float32(z-float64(row))
	d := m.dist[row*m.cols+col:]
	near := d[0] + (d[1]-d[0])*u
	far := d[m.cols] + (d[m.cols+1]-d[m.cols])*u
	return float64(near + (far-near)*v)
}

// Area is the area of the ground within a margin of the footprint, which must not exceed the reach.
func (m *Map) Area(margin float64) float64 {
	count := 0
	for _, d := range m.dist {
		if float64(d) < margin {
			count++
		}
	}
	return float64(count) * m.Cell * m.Cell
}

func (m *Map) point(col, row int) geom.Vec2 {
	return m.origin.Add(geom.Vec2{X: float64(col), Z: float64(row)}.Scale(m.Cell))
}

// measure fills in the distance to the nearest edge.
func (m *Map) measure() {
	nearest := make([]int32, len(m.dist))
	for i := range nearest {
		nearest[i], m.dist[i] = -1, math.MaxFloat32
	}
	offer := func(col, row int, edge int32) {
		if i := row*m.cols + col; edge >= 0 && edge != nearest[i] {
			if d := float32(m.Edges[edge].Dist(m.point(col, row))); d < m.dist[i] {
				nearest[i], m.dist[i] = edge, d
			}
		}
	}
	for i, e := range m.Edges {
		steps := int(2*e.A.Dist(e.B)*m.perCell) + 1
		for step := 0; step <= steps; step++ {
			p := e.A.Lerp(e.B, float64(step)/float64(steps)).Sub(m.origin).Scale(m.perCell)
			for row := max(int(p.Z)-1, 0); row <= min(int(p.Z)+2, m.rows-1); row++ {
				for col := max(int(p.X)-1, 0); col <= min(int(p.X)+2, m.cols-1); col++ {
					offer(col, row, int32(i))
				}
			}
		}
	}
	sweep := func(row, from int) {
		for col := range m.cols {
			for c := max(col-1, 0); c <= min(col+1, m.cols-1); c++ {
				offer(col, row, nearest[from*m.cols+c])
			}
			offer(col, row, nearest[row*m.cols+max(col-1, 0)])
		}
		for col := m.cols - 2; col >= 0; col-- {
			offer(col, row, nearest[row*m.cols+col+1])
		}
	}
	for row := range m.rows {
		sweep(row, max(row-1, 0))
	}
	for row := m.rows - 2; row >= 0; row-- {
		sweep(row, row+1)
	}
}

// fill makes the samples inside a polygon negative.
func (m *Map) fill(part geom.Polygon) {
	if len(part) < 3 {
		return
	}
	bounds := geom.Bounds(part...)
	var crossings []float64
	for row := int((bounds.Min.Z - m.origin.Z) * m.perCell); row < m.rows; row++ {
		z := m.point(0, row).Z
		if z > bounds.Max.Z {
			return
		}
		crossings = Crossings(crossings, part, z)
		for i := 1; i < len(crossings); i += 2 {
			from, to := (crossings[i-1]-m.origin.X)*m.perCell, (crossings[i]-m.origin.X)*m.perCell
			for col := int(math.Ceil(from)); col <= int(to); col++ {
				d := &m.dist[row*m.cols+col]
				*d = min(*d, -*d)
			}
		}
	}
}

// Intrusion measures how far the line from a to b strays within a clearance of the footprint: the
// depth, summed along the line. It is 0 for a line that keeps clear. With inside set, the line is
// meant to stay within the footprint instead, and that far from its edge.
func (m *Map) Intrusion(a, b geom.Vec2, clearance float64, inside bool) float64 {
	const stride = 0.2 // m; a corner can hide 1 cm of intrusion between two samples
	length, sum := a.Dist(b), 0.0
	along := b.Sub(a).Unit()
	for s := 0.0; ; {
		d := m.At(a.Add(along.Scale(s)))
		if inside {
			d = -d
		}
		slack := d - clearance
		sum -= min(slack, 0) * stride
		if s >= length || slack > length-s {
			return sum
		}
		s = min(s+max(slack, stride), length)
	}
}

package kit

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/terrain"
)

// A ScalarField is a grid of some quantity over the plan, such as a distance.
type ScalarField struct{ terrain.Field }

// NewScalarField returns a chart that covers an area, with one value everywhere.
func NewScalarField(area geom.Rect, cell float64, value float32) *ScalarField {
	size := area.Size()
	cols, rows := int(math.Ceil(size.X/cell))+1, int(math.Ceil(size.Z/cell))+1
	return &ScalarField{terrain.Field{Min: area.Min, Cell: cell, Cols: cols, Rows: rows, Heights: slices.Repeat([]float32{value}, cols*rows)}}
}

// Each visits the samples within an area.
func (c *ScalarField) Each(area geom.Rect, visit func(p geom.Vec2, value *float32)) {
	firstCol, lastCol := sampleRange(area.Min.X-c.Min.X, area.Max.X-c.Min.X, c.Cell, c.Cols)
	firstRow, lastRow := sampleRange(area.Min.Z-c.Min.Z, area.Max.Z-c.Min.Z, c.Cell, c.Rows)
	for row := firstRow; row <= lastRow; row++ {
		for col := firstCol; col <= lastCol; col++ {
			visit(c.Point(col, row), &c.Heights[row*c.Cols+col])
		}
	}
}

// sampleRange returns the first and last of n samples, a cell apart, that lie between two distances.
func sampleRange(from, to, cell float64, n int) (first, last int) {
	return int(min(max(math.Ceil(from/cell), 0), float64(n))), int(max(min(math.Floor(to/cell), float64(n-1)), -1))
}

// AddSegment lowers each sample within reach of a segment to its distance from it.
func (c *ScalarField) AddSegment(s geom.Segment, reach float64) {
	// A long, slanting segment goes piece by piece, or its bounds would hold most of the chart.
	pieces := math.Ceil(s.A.Dist(s.B)/(4*reach+4*c.Cell) + 1e-9)
	for i := 0.0; i < pieces; i++ {
		c.Each(geom.Bounds(s.A.Lerp(s.B, i/pieces), s.A.Lerp(s.B, (i+1)/pieces)).Grow(reach), func(p geom.Vec2, value *float32) {
			if d := float32(s.Dist(p)); d < *value {
				*value = d
			}
		})
	}
}

// AddOutline approaches each side of a polygon.
func (c *ScalarField) AddOutline(p geom.Polygon, reach float64) {
	for i := range p {
		c.AddSegment(p.Edge(i), reach)
	}
}

// EachInside visits the samples within a polygon, row by row.
func (c *ScalarField) EachInside(p geom.Polygon, visit func(value *float32)) {
	bounds := geom.Bounds(p...)
	firstRow, lastRow := sampleRange(bounds.Min.Z-c.Min.Z, bounds.Max.Z-c.Min.Z, c.Cell, c.Rows)
	var crossings []float64
	for row := firstRow; row <= lastRow; row++ {
		crossings = footprint.Crossings(crossings, p, c.Point(0, row).Z)
		for i := 0; i+1 < len(crossings); i += 2 {
			first, last := sampleRange(crossings[i]-c.Min.X, crossings[i+1]-c.Min.X, c.Cell, c.Cols)
			for col := first; col <= last; col++ {
				visit(&c.Heights[row*c.Cols+col])
			}
		}
	}
}

// AddPolygon lowers the samples to their distance from a filled polygon.
func (c *ScalarField) AddPolygon(p geom.Polygon, reach float64) {
	c.AddOutline(p, reach)
	c.EachInside(p, func(value *float32) { *value = 0 })
}

// chamfer carries distances on to the whole chart in two sweeps (Rosenfeld and Pfaltz 1966). They come
// out at most 9% too long.
func (c *ScalarField) chamfer() {
	straight, slant := float32(c.Cell), float32(c.Cell*math.Sqrt2)
	for range 2 {
		for i := range c.Heights {
			d, col := c.Heights[i], i%c.Cols
			if col > 0 {
				d = min(d, c.Heights[i-1]+straight)
			}
			if above := i - c.Cols; above >= 0 {
				d = min(d, c.Heights[above]+straight)
				if col > 0 {
					d = min(d, c.Heights[above-1]+slant)
				}
				if col < c.Cols-1 {
					d = min(d, c.Heights[above+1]+slant)
				}
			}
			c.Heights[i] = d
		}
		slices.Reverse(c.Heights)
	}
}

// A Sampler is a place among the samples, from which to read several charts on the same grid.
type Sampler struct {
	index, cols int
	u, v        float32
}

func (c *ScalarField) SamplerAt(p geom.Vec2) Sampler {
	x, z := (p.X-c.Min.X)/c.Cell, (p.Z-c.Min.Z)/c.Cell
	col, row := min(max(int(x), 0), c.Cols-2), min(max(int(z), 0), c.Rows-2)
	return Sampler{row*c.Cols + col, c.Cols, float32(x) - float32(col), float32(z) - float32(row)}
}

func (p Sampler) Read(c *ScalarField) float64 {
	near, far := c.Heights[p.index:p.index+2], c.Heights[p.index+p.cols:p.index+p.cols+2]
	a, b := near[0]+(near[1]-near[0])*p.u, far[0]+(far[1]-far[0])*p.u
	return float64(a + (b-a)*p.v)
}

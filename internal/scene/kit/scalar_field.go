package kit

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/terrain"
)

// A ScalarField is a grid of some quantity over the plan. The Add methods make a distance field of one
// that starts at a large value.
type ScalarField struct{ terrain.Field }

// NewScalarField returns a field that covers an area, with one value everywhere.
func NewScalarField(area geom.Rect, cell float64, value float32) *ScalarField {
	size := area.Size()
	cols, rows := int(math.Ceil(size.X/cell))+1, int(math.Ceil(size.Z/cell))+1
	return &ScalarField{terrain.Field{Min: area.Min, Cell: cell, Cols: cols, Rows: rows, Heights: slices.Repeat([]float32{value}, cols*rows)}}
}

// Each visits the samples within an area.
func (f *ScalarField) Each(area geom.Rect, visit func(p geom.Vec2, value *float32)) {
	firstCol, lastCol := sampleRange(area.Min.X-f.Min.X, area.Max.X-f.Min.X, f.Cell, f.Cols)
	firstRow, lastRow := sampleRange(area.Min.Z-f.Min.Z, area.Max.Z-f.Min.Z, f.Cell, f.Rows)
	for row := firstRow; row <= lastRow; row++ {
		for col := firstCol; col <= lastCol; col++ {
			visit(f.Point(col, row), &f.Heights[row*f.Cols+col])
		}
	}
}

// sampleRange returns the first and last of n samples, a cell apart, that lie between two distances.
func sampleRange(from, to, cell float64, n int) (first, last int) {
	return int(min(max(math.Ceil(from/cell), 0), float64(n))), int(max(min(math.Floor(to/cell), float64(n-1)), -1))
}

// AddSegment lowers each sample within reach of a segment to its distance from it.
func (f *ScalarField) AddSegment(s geom.Segment, reach float64) {
	// A long, slanting segment goes piece by piece, or its bounds would hold most of the field.
	pieces := math.Ceil(s.A.Dist(s.B)/(4*reach+4*f.Cell) + 1e-9)
	for i := 0.0; i < pieces; i++ {
		f.Each(geom.Bounds(s.A.Lerp(s.B, i/pieces), s.A.Lerp(s.B, (i+1)/pieces)).Grow(reach), func(p geom.Vec2, value *float32) {
			if d := float32(s.Dist(p)); d < *value {
				*value = d
			}
		})
	}
}

// AddOutline adds each side of a polygon as a segment.
func (f *ScalarField) AddOutline(p geom.Polygon, reach float64) {
	for i := range p {
		f.AddSegment(p.Edge(i), reach)
	}
}

// EachInside visits the samples within a polygon, row by row.
func (f *ScalarField) EachInside(p geom.Polygon, visit func(value *float32)) {
	bounds := geom.Bounds(p...)
	firstRow, lastRow := sampleRange(bounds.Min.Z-f.Min.Z, bounds.Max.Z-f.Min.Z, f.Cell, f.Rows)
	var crossings []float64
	for row := firstRow; row <= lastRow; row++ {
		crossings = footprint.Crossings(crossings, p, f.Point(0, row).Z)
		for i := 0; i+1 < len(crossings); i += 2 {
			first, last := sampleRange(crossings[i]-f.Min.X, crossings[i+1]-f.Min.X, f.Cell, f.Cols)
			for col := first; col <= last; col++ {
				visit(&f.Heights[row*f.Cols+col])
			}
		}
	}
}

// AddPolygon lowers the samples to their distance from a filled polygon.
func (f *ScalarField) AddPolygon(p geom.Polygon, reach float64) {
	f.AddOutline(p, reach)
	f.EachInside(p, func(value *float32) { *value = 0 })
}

// chamfer extends the distances to the whole field by a chamfer distance transform (Rosenfeld and
// Pfaltz 1966). They come out at most 9% too long.
func (f *ScalarField) chamfer() {
	straight, slant := float32(f.Cell), float32(f.Cell*math.Sqrt2)
	for range 2 {
		for i := range f.Heights {
			d, col := f.Heights[i], i%f.Cols
			if col > 0 {
				d = min(d, f.Heights[i-1]+straight)
			}
			if above := i - f.Cols; above >= 0 {
				d = min(d, f.Heights[above]+straight)
				if col > 0 {
					d = min(d, f.Heights[above-1]+slant)
				}
				if col < f.Cols-1 {
					d = min(d, f.Heights[above+1]+slant)
				}
			}
			f.Heights[i] = d
		}
		slices.Reverse(f.Heights)
	}
}

// A Sampler is a place among the samples, from which to read several fields on the same grid.
type Sampler struct {
	index, cols int
	u, v        float32
}

// SamplerAt returns the sampler of a point.
func (f *ScalarField) SamplerAt(p geom.Vec2) Sampler {
	x, z := (p.X-f.Min.X)/f.Cell, (p.Z-f.Min.Z)/f.Cell
	col, row := min(max(int(x), 0), f.Cols-2), min(max(int(z), 0), f.Rows-2)
	return Sampler{row*f.Cols + col, f.Cols, float32(x) - float32(col), float32(z) - float32(row)}
}

// Read interpolates a field bilinearly.
func (p Sampler) Read(f *ScalarField) float64 {
	near, far := f.Heights[p.index:p.index+2], f.Heights[p.index+p.cols:p.index+p.cols+2]
	a, b := near[0]+(near[1]-near[0])*p.u, far[0]+(far[1]-far[0])*p.u
	return float64(a + (b-a)*p.v)
}

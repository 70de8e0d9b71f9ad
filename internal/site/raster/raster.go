// Package raster holds quantities that vary over the plan, and distance fields in particular.
package raster

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/terrain"
)

// A Field is a grid of some quantity over the plan. The Add methods make a distance field of one
// that starts at a large value.
type Field struct {
	terrain.Field
	window geom.Rect // outside which no sample is visited
}

// New returns a field that covers an area, with one value everywhere.
func New(area geom.Rect, cell float64, value float32) *Field {
	size := area.Size()
	cols, rows := int(math.Ceil(size.X/cell))+1, int(math.Ceil(size.Z/cell))+1
	grid := terrain.Field{Min: area.Min, Cell: cell, Cols: cols, Rows: rows, Heights: slices.Repeat([]float32{value}, cols*rows)}
	return &Field{grid, grid.Bounds().Grow(cell)}
}

// Cleared returns a copy of a field that has one value within a window. Whatever is then drawn on the copy changes
// only that, so drawing what made the field makes the window again. With no samples in the window, the two share theirs.
func (f *Field) Cleared(window geom.Rect, value float32) *Field {
	cleared := f.Within(window)
	if window.Overlaps(f.Bounds()) {
		cleared.Heights = slices.Clone(f.Heights)
		cleared.Each(window, func(_ geom.Vec2, v *float32) { *v = value })
	}
	return cleared
}

// Within returns the same samples, of which only those in a window are visited and drawn on.
func (f *Field) Within(window geom.Rect) *Field { return &Field{f.Field, window} }

// Window returns the area in which samples are visited.
func (f *Field) Window() geom.Rect { return f.window }

// Each visits the samples within an area.
func (f *Field) Each(area geom.Rect, visit func(p geom.Vec2, value *float32)) {
	firstCol, lastCol := f.colsBetween(area.Min.X, area.Max.X)
	firstRow, lastRow := f.rowsBetween(area.Min.Z, area.Max.Z)
	for row := firstRow; row <= lastRow; row++ {
		for col := firstCol; col <= lastCol; col++ {
			visit(f.Point(col, row), &f.Heights[row*f.Cols+col])
		}
	}
}

func (f *Field) colsBetween(from, to float64) (first, last int) {
	return sampleRange(max(from, f.window.Min.X)-f.Min.X, min(to, f.window.Max.X)-f.Min.X, f.Cell, f.Cols)
}

func (f *Field) rowsBetween(from, to float64) (first, last int) {
	return sampleRange(max(from, f.window.Min.Z)-f.Min.Z, min(to, f.window.Max.Z)-f.Min.Z, f.Cell, f.Rows)
}

// sampleRange returns the first and last of n samples, a cell apart, that lie between two distances.
func sampleRange(from, to, cell float64, n int) (first, last int) {
	return int(min(max(math.Ceil(from/cell), 0), float64(n))), int(max(min(math.Floor(to/cell), float64(n-1)), -1))
}

// AddSegment lowers each sample within reach of a segment to its distance from it.
func (f *Field) AddSegment(s geom.Segment, reach float64) { f.addCapsule(s, 0, reach) }

// addCapsule is AddSegment for one that has a radius. Painting a course is mostly this, so it is written out.
func (f *Field) addCapsule(s geom.Segment, radius, reach float64) {
	along, perSquared := s.B.Sub(s.A), 0.0
	if squared := along.Dot(along); squared > 0 {
		perSquared = 1 / squared
	}
	// A long, slanting segment goes piece by piece, or its bounds would hold most of the field.
	pieces := math.Ceil(along.Len()/(4*reach+4*f.Cell) + 1e-9)
	for i := 0.0; i < pieces; i++ {
		area := geom.Bounds(s.A.Lerp(s.B, i/pieces), s.A.Lerp(s.B, (i+1)/pieces)).Grow(radius + reach)
		firstCol, lastCol := f.colsBetween(area.Min.X, area.Max.X)
		firstRow, lastRow := f.rowsBetween(area.Min.Z, area.Max.Z)
		for row := firstRow; row <= lastRow; row++ {
			values, z := f.Heights[row*f.Cols:][:f.Cols], f.Min.Z+float64(row)*f.Cell-s.A.Z
			for col := firstCol; col <= lastCol; col++ {
				x := f.Min.X + float64(col)*f.Cell - s.A.X
				t := (x*along.X + z*along.Z) * perSquared
				if t < 0 {
					t = 0
				} else if t > 1 {
					t = 1
				}
				dx, dz := x-t*along.X, z-t*along.Z
				if d := float32(math.Sqrt(dx*dx+dz*dz) - radius); d < values[col] {
					values[col] = d
				}
			}
		}
	}
}

// AddOutline adds each side of a polygon as a segment.
func (f *Field) AddOutline(p geom.Polygon, reach float64) {
	for i := range p {
		f.AddSegment(p.Edge(i), reach)
	}
}

// EachInside visits the samples within a polygon, row by row.
func (f *Field) EachInside(p geom.Polygon, visit func(value *float32)) {
	bounds := geom.Bounds(p...)
	firstRow, lastRow := f.rowsBetween(bounds.Min.Z, bounds.Max.Z)
	var crossings []float64
	for row := firstRow; row <= lastRow; row++ {
		crossings = footprint.Crossings(crossings, p, f.Point(0, row).Z)
		for i := 0; i+1 < len(crossings); i += 2 {
			first, last := f.colsBetween(crossings[i], crossings[i+1])
			for col := first; col <= last; col++ {
				visit(&f.Heights[row*f.Cols+col])
			}
		}
	}
}

// AddPolygon lowers the samples to their distance from a filled polygon.
func (f *Field) AddPolygon(p geom.Polygon, reach float64) { f.AddWithMargin(p, 0, reach) }

// AddWithMargin is AddPolygon for an outline, which may be a point or a line, that has a margin all round it.
// Within that the distances are negative.
func (f *Field) AddWithMargin(p geom.Polygon, margin, reach float64) {
	if !geom.Bounds(p...).Grow(margin + reach).Overlaps(f.window) {
		return
	}
	for i := range p {
		f.addCapsule(p.Edge(i), margin, reach)
	}
	f.EachInside(p, func(value *float32) { *value = min(*value, float32(0-margin)) })
}

// LowerTo lowers the samples to those of another field on the same grid.
func (f *Field) LowerTo(other *Field) {
	firstCol, lastCol := f.colsBetween(f.window.Min.X, f.window.Max.X)
	firstRow, lastRow := f.rowsBetween(f.window.Min.Z, f.window.Max.Z)
	for row := firstRow; row <= lastRow; row++ {
		for i := row*f.Cols + firstCol; i <= row*f.Cols+lastCol; i++ {
			f.Heights[i] = min(f.Heights[i], other.Heights[i])
		}
	}
}

// Chamfer extends the distances to the whole field by a chamfer distance transform (Rosenfeld and
// Pfaltz 1966). They come out at most 9% too long.
func (f *Field) Chamfer() {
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
func (f *Field) SamplerAt(p geom.Vec2) Sampler {
	x, z := (p.X-f.Min.X)/f.Cell, (p.Z-f.Min.Z)/f.Cell
	col, row := min(max(int(x), 0), f.Cols-2), min(max(int(z), 0), f.Rows-2)
	return Sampler{row*f.Cols + col, f.Cols, float32(x) - float32(col), float32(z) - float32(row)}
}

// Read interpolates a field bilinearly.
func (p Sampler) Read(f *Field) float64 {
	near, far := f.Heights[p.index:p.index+2], f.Heights[p.index+p.cols:p.index+p.cols+2]
	a, b := near[0]+(near[1]-near[0])*p.u, far[0]+(far[1]-far[0])*p.u
	return float64(a + (b-a)*p.v)
}

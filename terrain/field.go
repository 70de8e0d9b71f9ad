// Package terrain makes and shapes the land: landforms from noise or a heightmap, height fields,
// erosion, grading, ponds and meshes.
package terrain

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// maxSide is the most samples along a side of a field or a heightmap.
const maxSide = dimension.MaxRasterSide

// A Source gives a value at any point of the plan, such as a height in metres. Its y is the plan's
// Z. It must be safe to call from several goroutines.
type Source interface {
	Eval2(x, y float64) float64
}

// A Field is a grid of heights in metres, with at least two samples each way. Of one whose counts and
// heights disagree, methods return an error, NaN or nothing.
type Field struct {
	Min        geom.Vec2 // where the first sample lies
	Cell       float64   // m between samples
	Cols, Rows int       // samples along X and along Z
	Heights    []float32 // row by row
}

// Bounds returns the rectangle that the samples span.
func (f *Field) Bounds() geom.Rect {
	span := geom.Vec2{X: float64(f.Cols - 1), Z: float64(f.Rows - 1)}.Scale(f.Cell)
	return geom.Rect{Min: f.Min, Max: f.Min.Add(span)}
}

// At returns the height at p, interpolated bilinearly. Beyond the field it is that of the nearest edge.
func (f *Field) At(p geom.Vec2) float64 {
	if !f.whole() {
		return math.NaN()
	}
	x, z := f.cells(p)
	col, row := min(int(x), f.Cols-2), min(int(z), f.Rows-2)
	u, v := x-float64(col), z-float64(row)
	h := f.Heights[row*f.Cols+col:]
	near := float64(h[0])*(1-u) + float64(h[1])*u
	far := float64(h[f.Cols])*(1-u) + float64(h[f.Cols+1])*u
	return near*(1-v) + far*v
}

// Eval2 returns the height at (x, z), which makes a Field a Source.
func (f *Field) Eval2(x, z float64) float64 { return f.At(geom.Vec2{X: x, Z: z}) }

// Slope returns the gradient at p: the rise per metre along X and along Z, taken over two cells.
func (f *Field) Slope(p geom.Vec2) geom.Vec2 {
	return geom.Vec2{
		X: f.Eval2(p.X+f.Cell, p.Z) - f.Eval2(p.X-f.Cell, p.Z),
		Z: f.Eval2(p.X, p.Z+f.Cell) - f.Eval2(p.X, p.Z-f.Cell),
	}.Scale(0.5 / f.Cell)
}

// Point returns where a sample lies. Its height is Heights[row*Cols+col].
func (f *Field) Point(col, row int) geom.Vec2 {
	return geom.Vec2{X: f.Min.X + float64(col)*f.Cell, Z: f.Min.Z + float64(row)*f.Cell}
}

// Sample returns a field that covers a rectangle with a source's heights, a cell apart. It starts
// at the rectangle's least corner, and may end up to a cell beyond the greatest.
func Sample(ctx context.Context, source Source, area geom.Rect, cell float64) (*Field, error) {
	const slack = 1e-9 // of a cell, so that rounding adds no row
	cols, rows := math.Ceil(area.Size().X/cell-slack)+1, math.Ceil(area.Size().Z/cell-slack)+1
	if source == nil {
		return nil, errors.New("there is no source to sample")
	}
	if !(cell > 0 && cols >= 2 && rows >= 2 && cols <= maxSide && rows <= maxSide) {
		return nil, fmt.Errorf("%g × %g m in cells of %g m is not a field of 2 to %d samples a side",
			area.Size().X, area.Size().Z, cell, maxSide)
	}
	f := &Field{Min: area.Min, Cell: cell, Cols: int(cols), Rows: int(rows), Heights: make([]float32, int(cols*rows))}
	err := parallel.For(ctx, f.Rows, func(row int) {
		for col := range f.Cols {
			p := f.Point(col, row)
			f.Heights[row*f.Cols+col] = float32(source.Eval2(p.X, p.Z))
		}
	})
	if err != nil {
		return nil, err
	}
	return f, nil
}

// A node is a sample of a field, named by its column and row.
type node struct{ col, row int32 }

// none stands for no sample, in place of an index.
const none = -1

func (f *Field) index(n node) int { return int(n.row)*f.Cols + int(n.col) }

// cells returns the column and row of the point of the field that is nearest to p.
func (f *Field) cells(p geom.Vec2) (col, row float64) {
	return within((p.X-f.Min.X)/f.Cell, f.Cols), within((p.Z-f.Min.Z)/f.Cell, f.Rows)
}

// within clamps x to the span of n samples. It takes NaN to 0, so that no index is out of range.
func within(x float64, n int) float64 {
	if !(x > 0) {
		return 0
	}
	if last := float64(n - 1); x > last {
		return last
	}
	return x
}

func (f *Field) point(i int) geom.Vec2 { return f.Point(i%f.Cols, i/f.Cols) }

// Crop returns a copy of the least part of the field that covers a rectangle, or as much of it as
// the field does.
func (f *Field) Crop(area geom.Rect) *Field {
	if !f.whole() {
		return &Field{}
	}
	first, last := f.span(area)
	part := &Field{Min: f.point(f.index(first)), Cell: f.Cell, Cols: int(last.col-first.col) + 1, Rows: int(last.row-first.row) + 1}
	part.Heights = make([]float32, 0, part.Cols*part.Rows)
	for row := first.row; row <= last.row; row++ {
		part.Heights = append(part.Heights, f.Heights[f.index(node{first.col, row}):][:part.Cols]...)
	}
	return part
}

// span returns the corners of the least block of cells that covers a rectangle.
func (f *Field) span(area geom.Rect) (first, last node) {
	left, top := f.cells(area.Min)
	right, bottom := f.cells(area.Max)
	first = node{int32(min(int(left), f.Cols-2)), int32(min(int(top), f.Rows-2))}
	return first, node{max(int32(math.Ceil(right)), first.col+1), max(int32(math.Ceil(bottom)), first.row+1)}
}

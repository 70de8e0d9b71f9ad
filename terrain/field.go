// Package terrain makes and shapes the land: landforms from noise or a heightmap, height fields,
// erosion, grading, ponds and meshes.
package terrain

import "github.com/puttscape/puttscape/geom"

// A Source gives a value at any point of the plan, such as a height in metres. Its y is the plan's
// Z. It must be safe to call from several goroutines.
type Source interface {
	Eval2(x, y float64) float64
}

// A Field is a grid of heights in metres, with at least two samples each way.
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
	x := min(max((p.X-f.Min.X)/f.Cell, 0), float64(f.Cols-1))
	z := min(max((p.Z-f.Min.Z)/f.Cell, 0), float64(f.Rows-1))
	col, row := min(int(x), f.Cols-2), min(int(z), f.Rows-2)
	u, v := x-float64(col), z-float64(row)
	h := f.Heights[row*f.Cols+col:]
	near := float64(h[0])*(1-u) + float64(h[1])*u
	far := float64(h[f.Cols])*(1-u) + float64(h[f.Cols+1])*u
	return near*(1-v) + far*v
}

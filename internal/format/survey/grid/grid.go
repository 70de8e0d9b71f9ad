// Package grid reads elevation models: GeoTIFF, and ESRI ASCII grids. It reads only the window of one that is
// asked for, and writes such a window as a GeoTIFF.
package grid

import (
	"fmt"
	"math"
)

// The limits of a grid.
const (
	MaxSide   = 1 << 20    // cells along a side of a file
	MaxWindow = 20_000_000 // cells that are held at once
	leastCell = 1e-9       // in any unit
)

// A Header says where a grid's cells lie, in the file's own unit. Its first row is the northernmost.
type Header struct {
	Cols, Rows   int
	West, North  float64 // the outer edges of the first cell
	CellX, CellY float64 // both 0 if the file doesn't say where it lies
	System       System
}

// Placed reports whether the file says where it lies.
func (h Header) Placed() bool { return h.CellX > 0 }

// Extent returns the outer edges of the cells: least x, least y, greatest x, greatest y.
func (h Header) Extent() [4]float64 {
	return [4]float64{h.West, h.North - float64(h.Rows)*h.CellY, h.West + float64(h.Cols)*h.CellX, h.North}
}

// A Window is a block of cells, of which every Step-th is taken each way.
type Window struct {
	Col, Row   int // the first
	Cols, Rows int // that are taken
	Step       int
}

// Whole returns the window of every cell.
func (h Header) Whole() Window { return Window{Cols: h.Cols, Rows: h.Rows, Step: 1} }

// Over returns the least window that covers as much of an extent as the grid does, and at least one cell.
func (h Header) Over(extent [4]float64) Window {
	span := func(from, to float64, cells int) (first, count int) {
		first = int(min(max(math.Floor(from), 0), float64(cells-1)))
		return first, int(min(max(math.Ceil(to), float64(first+1)), float64(cells))) - first
	}
	w := Window{Step: 1}
	w.Col, w.Cols = span((extent[0]-h.West)/h.CellX, (extent[2]-h.West)/h.CellX, h.Cols)
	w.Row, w.Rows = span((h.North-extent[3])/h.CellY, (h.North-extent[1])/h.CellY, h.Rows)
	return w
}

// Thinned returns a window that takes every step-th cell of this one, or as many fewer as keeps it to some number.
func (w Window) Thinned(step, mostCells int) Window {
	for step = max(step, 1); ; step++ {
		if cols, rows := (w.Cols+step-1)/step, (w.Rows+step-1)/step; int64(cols)*int64(rows) <= int64(mostCells) {
			return Window{w.Col, w.Row, cols, rows, w.Step * step}
		}
	}
}

// Within returns the header of a window, whose cells have the middles of those that it takes.
func (h Header) Within(w Window) Header {
	spread := float64(w.Step-1) / 2
	h.West, h.North = h.West+(float64(w.Col)-spread)*h.CellX, h.North-(float64(w.Row)-spread)*h.CellY
	h.Cols, h.Rows, h.CellX, h.CellY = w.Cols, w.Rows, h.CellX*float64(w.Step), h.CellY*float64(w.Step)
	return h
}

// A Raster is a grid in memory.
type Raster struct {
	Header
	Heights []float32 // row by row; NaN where there is no data
}

// Missing reports whether a height stands for no data.
func Missing(height float32) bool { return height != height }

// NoData returns the height of a cell that has none.
func NoData() float32 { return float32(math.NaN()) }

// checkSize refuses a grid with too few cells or too many.
func checkSize(cols, rows uint64) error {
	if min(cols, rows) < 2 || max(cols, rows) > MaxSide {
		return fmt.Errorf("it is %d × %d cells, and a grid has from 2 to %d a side", cols, rows, MaxSide)
	}
	return nil
}

package terrain

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// layer returns a value for each sample of the field, all alike.
func (f *Field) layer(value float32) []float32 {
	return slices.Repeat([]float32{value}, len(f.Heights))
}

// with returns the field's grid holding other values.
func (f *Field) with(values []float32) *Field {
	other := *f
	other.Heights = values
	return &other
}

// paste writes back a part that Crop made.
func (f *Field) paste(part *Field) {
	col, row := f.cells(part.Min)
	start := f.index(node{int32(math.Round(col)), int32(math.Round(row))})
	for row := range part.Rows {
		copy(f.Heights[start+row*f.Cols:], part.Heights[row*part.Cols:][:part.Cols])
	}
}

// inside visits the samples within a polygon, row by row.
func (f *Field) inside(outline geom.Polygon, visit func(i int)) {
	if len(outline) < 3 {
		return
	}
	first, last := f.span(geom.Bounds(outline...))
	var crossings []float64 // in cells
	for row := int(first.row); row <= int(last.row); row++ {
		z := f.Point(0, row).Z
		crossings = crossings[:0]
		for k := range outline {
			if e := outline.Edge(k); (e.A.Z > z) != (e.B.Z > z) {
				x := e.A.X + (z-e.A.Z)/(e.B.Z-e.A.Z)*(e.B.X-e.A.X)
				crossings = append(crossings, min(max((x-f.Min.X)/f.Cell, 0), float64(f.Cols)))
			}
		}
		slices.Sort(crossings)
		for k := 1; k < len(crossings); k += 2 {
			for col := int(math.Ceil(crossings[k-1])); float64(col) < crossings[k]; col++ {
				visit(row*f.Cols + col)
			}
		}
	}
}

// near visits the samples that are within reach of a polygon or inside it, with their distance from
// its outline, which is negative inside. A distance of more than the reach is given as the reach.
// The polygon may be a line or a point.
func (f *Field) near(outline geom.Polygon, reach float64, visit func(i int, distance float32)) {
	if len(outline) == 0 {
		return
	}
	first, last := f.span(geom.Bounds(outline...).Grow(reach))
	patch := &Field{Min: f.point(f.index(first)), Cell: f.Cell, Cols: int(last.col-first.col) + 1, Rows: int(last.row-first.row) + 1}
	distances := slices.Repeat([]float32{float32(reach)}, patch.Cols*patch.Rows)
	for k := range outline {
		edge := outline.Edge(k)
		from, to := patch.span(geom.Bounds(edge.A, edge.B).Grow(reach))
		for row := int(from.row); row <= int(to.row); row++ {
			for col := int(from.col); col <= int(to.col); col++ {
				if d := float32(edge.Dist(patch.Point(col, row))); d < distances[row*patch.Cols+col] {
					distances[row*patch.Cols+col] = d
				}
			}
		}
	}
	patch.inside(outline, func(i int) { distances[i] = -distances[i] })
	for row := range patch.Rows {
		start := f.index(first) + row*f.Cols
		for col, d := range distances[row*patch.Cols:][:patch.Cols] {
			if d < float32(reach) {
				visit(start+col, d)
			}
		}
	}
}

// onRim reports whether a sample is among the first or last few of its row or column.
func (f *Field) onRim(i, width int) bool {
	col, row := i%f.Cols, i/f.Cols
	return col < width || row < width || col >= f.Cols-width || row >= f.Rows-width
}

// A step leads from a sample to one of its eight neighbours.
type step struct {
	offset int
	length float32 // m
}

// steps are good from any sample that is not on the field's edge.
func (f *Field) steps() [8]step {
	side, across := float32(f.Cell), float32(f.Cell*math.Sqrt2)
	return [8]step{
		{-1, side}, {1, side}, {-f.Cols, side}, {f.Cols, side},
		{-f.Cols - 1, across}, {-f.Cols + 1, across}, {f.Cols - 1, across}, {f.Cols + 1, across},
	}
}

// cellSlope returns the slope at the middle of the cell whose first corner is sample i.
func (f *Field) cellSlope(i int) float64 {
	h := f.Heights[i:]
	rising, falling := float64(h[f.Cols+1]-h[0]), float64(h[f.Cols]-h[1])
	return math.Sqrt((rising*rising+falling*falling)/2) / f.Cell
}

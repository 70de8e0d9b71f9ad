package terrain

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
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
	inCells := func(x float64) float64 { return min(max((x-f.Min.X)/f.Cell, 0), float64(f.Cols)) }
	var crossings []float64
	for row := int(first.row); row <= int(last.row); row++ {
		crossings = footprint.Crossings(crossings, outline, f.Point(0, row).Z)
		for k := 1; k < len(crossings); k += 2 {
			from, to := inCells(crossings[k-1]), inCells(crossings[k])
			for col := int(math.Ceil(from)); float64(col) < to; col++ {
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
	distances := patch.distancesTo(outline, reach)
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

// Distances returns a field on the same grid, of how far each sample is from the nearest of some outlines,
// up to a reach. It is negative inside one. An outline may be a line or a point.
func (f *Field) Distances(outlines []geom.Polygon, reach float64) *Field {
	if f.checkGrid() != nil || checkOutlines(outlines...) != nil || !(reach > 0 && inRange(reach)) {
		return &Field{}
	}
	distances := f.layer(float32(reach))
	for _, outline := range outlines {
		if geom.Bounds(outline...).Grow(reach).Overlaps(f.Bounds()) {
			f.near(outline, reach, func(i int, d float32) { distances[i] = min(distances[i], d) })
		}
	}
	return f.with(distances)
}

// distancesTo returns how far each sample is from a polygon's outline, or the reach if that is less.
func (f *Field) distancesTo(outline geom.Polygon, reach float64) []float32 {
	far := float32(reach * reach)
	squares := slices.Repeat([]float32{far}, f.Cols*f.Rows)
	for k := range outline {
		edge := outline.Edge(k)
		along, length := edge.B.Sub(edge.A).Unit(), edge.A.Dist(edge.B)
		if length == 0 {
			along.X = 1
		}
		from, to := f.span(geom.Bounds(edge.A, edge.B).Grow(reach))
		stepAlong, stepAside := along.X*f.Cell, along.Z*f.Cell
		for row := int(from.row); row <= int(to.row); row++ {
			// These are measured from the middle of the edge, and change evenly along a row.
			p := f.Point(int(from.col), row).Sub(edge.A)
			on, aside := p.Dot(along)-length/2, along.Cross(p)
			cells := squares[row*f.Cols:][from.col : to.col+1]
			for i := range cells {
				beyond := math.Abs(on) - length/2
				beyond = (beyond + math.Abs(beyond)) / 2
				cells[i] = min(cells[i], float32(beyond*beyond+aside*aside))
				on, aside = on+stepAlong, aside+stepAside
			}
		}
	}
	for i, square := range squares {
		if squares[i] = float32(reach); square < far {
			squares[i] = float32(math.Sqrt(float64(square)))
		}
	}
	return squares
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

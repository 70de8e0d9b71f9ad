package grading

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/terrain"
)

// alter changes the part of a field that covers an area, as a field of its own.
func alter(ground *terrain.Field, area geom.Rect, change func(part *terrain.Field)) {
	part := ground.Crop(area)
	change(part)
	first := firstOf(part, ground)
	for row := range part.Rows {
		copy(ground.Heights[first+row*ground.Cols:], part.Heights[row*part.Cols:][:part.Cols])
	}
}

// firstOf returns the index in a field of the first sample of a part of it.
func firstOf(part, whole *terrain.Field) int {
	corner := part.Min.Sub(whole.Min).Scale(1 / whole.Cell)
	return int(math.Round(corner.Z))*whole.Cols + int(math.Round(corner.X))
}

// near visits the samples within a reach of an outline, with their distances from it.
func near(f *terrain.Field, outline geom.Polygon, reach float64, visit func(i int, distance float64)) {
	area := geom.Bounds(outline...).Grow(reach)
	if !area.Overlaps(f.Bounds()) {
		return
	}
	part := f.Crop(area).Distances([]geom.Polygon{outline}, reach)
	first := firstOf(part, f)
	for k, d := range part.Heights {
		if d < float32(reach) {
			visit(first+k/part.Cols*f.Cols+k%part.Cols, float64(d))
		}
	}
}

func pointOf(f *terrain.Field, i int) geom.Vec2 { return f.Point(i%f.Cols, i/f.Cols) }

func cloned(f *terrain.Field) *terrain.Field {
	own := *f
	own.Heights = slices.Clone(f.Heights)
	return &own
}

// moved returns a height that is raised by some metres, in whole millimetres. Less than half of one leaves it as it is.
func moved(height float32, by float64) float32 {
	if math.Abs(by) < 0.0005 {
		return height
	}
	return float32(math.Round((float64(height)+by)*1000)/1000 + 0)
}

// covering returns the ground, with as many rows and columns added as it needs to cover an area. Those repeat its
// edge, which is level.
func covering(ground *terrain.Field, area geom.Rect) *terrain.Field {
	has := ground.Bounds()
	if has.Union(area) == has {
		return ground
	}
	lacks := func(metres float64) int { return int(math.Ceil(max(metres, 0) / ground.Cell)) }
	left, top := lacks(has.Min.X-area.Min.X), lacks(has.Min.Z-area.Min.Z)
	grown := &terrain.Field{
		Min: ground.Point(-left, -top), Cell: ground.Cell,
		Cols: left + ground.Cols + lacks(area.Max.X-has.Max.X), Rows: top + ground.Rows + lacks(area.Max.Z-has.Max.Z),
	}
	for i := range grown.Cols * grown.Rows {
		col, row := min(max(i%grown.Cols-left, 0), ground.Cols-1), min(max(i/grown.Cols-top, 0), ground.Rows-1)
		grown.Heights = append(grown.Heights, ground.Heights[row*ground.Cols+col])
	}
	return grown
}

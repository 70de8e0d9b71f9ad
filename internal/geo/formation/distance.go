package formation

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
)

// A distanceField is the signed distance from some polygons, on a bilinear grid. It is far coarser
// than a footprint.Map, and so is quick to make for a whole landscape.
type distanceField struct {
	area       geom.Rect
	cell       float64
	cols, rows int
	values     []float64
}

func newDistanceField(parts []geom.Polygon, area geom.Rect) *distanceField {
	const finest, mostCells = 1.5, 400 // m, and along a side
	size := area.Size()
	f := &distanceField{area: area, cell: max(finest, max(size.X, size.Z)/mostCells)}
	f.cols, f.rows = int(size.X/f.cell)+2, int(size.Z/f.cell)+2
	f.values = make([]float64, f.cols*f.rows)
	parallel.Each(f.rows, func(row int) {
		for col := range f.cols {
			p, least := area.Min.Add(geom.Vec2{X: float64(col), Z: float64(row)}.Scale(f.cell)), math.Inf(1)
			for _, part := range parts {
				least = min(least, part.Dist(p))
			}
			f.values[row*f.cols+col] = least
		}
	})
	return f
}

// at returns the distance at p, which is negative inside. Beyond the grid, all is very far away.
func (f *distanceField) at(p geom.Vec2) float64 {
	if !f.area.Contains(p) {
		return math.MaxFloat32
	}
	x, z := (p.X-f.area.Min.X)/f.cell, (p.Z-f.area.Min.Z)/f.cell
	col, row := min(int(x), f.cols-2), min(int(z), f.rows-2)
	u, v, d := x-float64(col), z-float64(row), f.values[row*f.cols+col:]
	return lerp(lerp(d[0], d[1], u), lerp(d[f.cols], d[f.cols+1], u), v)
}

func lerp(a, b, t float64) float64 { return a + (b-a)*t }

func clamp(x, least, most float64) float64 { return min(max(x, least), most) }

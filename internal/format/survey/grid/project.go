package grid

import (
	"cmp"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/survey/crs"
	"github.com/puttscape/puttscape/terrain"
)

// finerBy is how many projected cells span one of the file's, so that sampling it twice loses next to nothing.
const finerBy = 3

// Projected returns a grid in degrees as it lies in a system in metres, or given 0, in the UTM zone of its middle. It returns
// the file itself if that is not in degrees, or either system is unknown.
func (f *File) Projected(epsg int) *File {
	if !f.System.Degrees || !f.Placed() || !crs.InDegrees(f.System.EPSG) {
		return f
	}
	e := f.Extent()
	lon, lat := (e[0]+e[2])/2, (e[1]+e[3])/2
	epsg = cmp.Or(epsg, crs.UTM(lon, lat))
	forward, err := crs.Between(f.System.EPSG, epsg)
	back, errBack := crs.Between(epsg, f.System.EPSG)
	if err != nil || errBack != nil || !crs.InMetres(epsg) {
		return f
	}
	to, fits := converted(e, forward)
	cell, _ := converted([4]float64{lon, lat, lon + f.CellX, lat + f.CellY}, forward)
	const perMetre = 1000
	size := math.Ceil(min(cell[2]-cell[0], cell[3]-cell[1])/finerBy*perMetre) / perMetre
	cols, rows := math.Ceil((to[2]-math.Floor(to[0]))/size), math.Ceil((math.Ceil(to[3])-to[1])/size)
	if !fits || !(min(cols, rows) >= 2 && max(cols, rows) <= finerBy*MaxSide) {
		return f
	}
	p := &File{Kind: f.Kind, Shades: f.Shades, Size: f.Size, MarksGaps: true, Header: Header{
		Cols: int(cols), Rows: int(rows), West: math.Floor(to[0]), North: math.Ceil(to[3]), CellX: size, CellY: size,
		System: System{EPSG: epsg, Unit: 1, LevelUnit: f.System.LevelUnit},
	}}
	p.scan = func(w Window, visit visitor) error { return f.resample(p.Within(w), w.Step/finerBy, back, visit) }
	return p
}

// converted returns the extent that holds another in a second system, and whether all of it could be converted.
func converted(e [4]float64, convert crs.Conversion) (to [4]float64, ok bool) {
	const steps = 8 // along each side, which may come out curved
	to, ok = [4]float64{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}, true
	for i := range (steps + 1) * (steps + 1) {
		x, y, fits := convert(e[0]+(e[2]-e[0])*float64(i%(steps+1))/steps, e[1]+(e[3]-e[1])*float64(i/(steps+1))/steps)
		to, ok = [4]float64{min(to[0], x), min(to[1], y), max(to[2], x), max(to[3], y)}, ok && fits
	}
	return to, ok
}

// resample visits the file's heights at the cells of another grid, taking every step-th of its own. Beside a gap, where
// the spline lacks some of its cells, it is bilinear.
func (f *File) resample(onto Header, step int, back crs.Conversion, visit visitor) error {
	e, ok := converted(onto.Extent(), back)
	if !ok {
		return nil // it is all off the file
	}
	spare := 3 * float64(max(step, 1)) * max(f.CellX, f.CellY)
	r, err := f.Read(f.Over([4]float64{e[0] - spare, e[1] - spare, e[2] + spare, e[3] + spare}).Thinned(step, MaxWindow))
	if err != nil {
		return err
	}
	field := &terrain.Field{Min: geom.Vec2{X: 0.5, Z: 0.5}, Cell: 1, Cols: r.Cols, Rows: r.Rows, Heights: r.Heights}
	smooth, heights := field.Smooth(), make([]float32, onto.Cols)
	for row := 0; row < onto.Rows && err == nil; row++ {
		for col := range heights {
			lon, lat, ok := back(onto.West+(float64(col)+0.5)*onto.CellX, onto.North-(float64(row)+0.5)*onto.CellY)
			p := geom.Vec2{X: (lon - r.West) / r.CellX, Z: (r.North - lat) / r.CellY}
			if heights[col] = float32(smooth.Eval2(p.X, p.Z)); !ok || !field.Bounds().Grow(0.5).Contains(p) {
				heights[col] = NoData()
			} else if Missing(heights[col]) {
				heights[col] = float32(field.At(p))
			}
		}
		err = visit(0, row, heights)
	}
	return err
}

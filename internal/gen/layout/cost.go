package layout

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/packing"
	"github.com/puttscape/puttscape/terrain"
)

func (l *Layout) packingOptions(seed uint64) packing.Options {
	ground := l.quickGround()
	samples := make([][]geom.Vec2, len(l.Slots))
	areas := make([]float64, len(l.Slots))
	for i, s := range l.Slots {
		samples[i], areas[i] = extremes(s.Access.Piece.Outline), s.Access.Area(0)
	}
	o := packing.Options{
		Seed: seed, Boundary: l.Boundary, KeepClear: l.barred(), Water: l.Waters(), Via: l.Via, GateAt: l.GateAt,
		Reserve: func(link int, rise float64) float64 {
			return walkway.Need(rise+l.Planned[(link+1)%len(l.Planned)]-l.Planned[link], l.LinkStepFree(link))
		},
		Cost: func(piece int, place geom.Motion) float64 {
			const earthPrice = 0.4 // m of link for each m³
			return earthPrice * areas[piece] * unevenness(samples[piece], place, ground)
		},
	}
	if l.Base == nil { // the planned levels of a revision take in the ground already
		o.Ground = ground
	}
	return o
}

// quickGround is the landform read from a coarse grid, which is several times faster than noise.
func (b *Brief) quickGround() func(geom.Vec2) float64 {
	const (
		cell      = 1.0 // m
		mostCells = 500 // along a side
	)
	direct := func(p geom.Vec2) float64 { return b.Land.Eval2(p.X, p.Z) }
	bounds := geom.Bounds(b.Boundary...)
	if b.Boundary == nil {
		side := 2.2 * math.Sqrt(b.Need(len(b.Slots), generousGap, 1))
		bounds = geom.Bounds(geom.Vec2{}, geom.Vec2{X: side, Z: -side})
	}
	size := bounds.Size()
	if max(size.X, size.Z) > mostCells*cell {
		return direct
	}
	f := &terrain.Field{Min: bounds.Min, Cell: cell, Cols: int(size.X/cell) + 2, Rows: int(size.Z/cell) + 2}
	for row := range f.Rows {
		for col := range f.Cols {
			f.Heights = append(f.Heights, float32(direct(f.Min.Add(geom.Vec2{X: float64(col), Z: float64(row)}.Scale(cell)))))
		}
	}
	return func(p geom.Vec2) float64 {
		if bounds.Contains(p) {
			return f.At(p)
		}
		return direct(p)
	}
}

// extremes picks a few corners of an outline that are far from each other.
func extremes(outline []geom.Polygon) (picked []geom.Vec2) {
	corners, centre := slices.Concat(outline...), footprint.Bounds(outline).Centre()
	for range extremeCount {
		best, farthest := centre, 0.0
		for _, p := range corners {
			d := 2 * p.Dist(centre)
			for _, q := range picked {
				d = min(d, p.Dist(q))
			}
			if d > farthest {
				best, farthest = p, d
			}
		}
		picked = append(picked, best)
	}
	return picked
}

const extremeCount = 5

// unevenness is the mean depth of earth to move to make the ground level under some points. It is
// least when a hole lies along the contours.
func unevenness(points []geom.Vec2, place geom.Motion, ground func(geom.Vec2) float64) (depth float64) {
	x := geom.Vec2{X: 1}.Rotate(place.Turn)
	var heights [extremeCount]float64
	mean := 0.0
	for i, p := range points {
		heights[i] = ground(place.Shift.Add(x.Scale(p.X)).Sub(x.Left().Scale(p.Z)))
		mean += heights[i] / extremeCount
	}
	for _, y := range heights {
		depth += math.Abs(y-mean) / extremeCount
	}
	return depth
}

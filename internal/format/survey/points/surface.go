package points

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/geo/tin"
)

// The limits of a surface.
const (
	maxSpan  = 100_000 // m
	maxLevel = 9000    // m above or below zero
)

// A Surface is the triangles between a survey's points. It is in metres.
type Surface struct {
	Min, Max  [2]float64 // easting and northing
	Low, High float64
	Warnings  []string // the survey's, and those of points that seem wrong

	planUnit, levelUnit frame.Unit // of the file, in which warnings quote it

	points []Point
	net    tin.Scatter
	beyond []bool // whether each triangle is outside the survey's limit
}

// Triangulate joins the points. The unit is the designer's, which serves for messages, and for a file that states none.
func (s *Survey) Triangulate(unit frame.Unit) (*Surface, error) {
	f := &Surface{planUnit: s.planUnit.or(unit), Warnings: slices.Clone(s.Warnings), points: slices.Clone(s.Points)}
	f.levelUnit = s.levelUnit.or(f.planUnit)
	for i, p := range f.points {
		f.points[i] = Point{f.planUnit.ToMetres(p.X), f.planUnit.ToMetres(p.Y), f.levelUnit.ToMetres(p.Z), p.Line}
	}
	if z := median(f.each(func(p Point) float64 { return p.Z })); math.Abs(z) > maxLevel {
		return nil, unit.Errorf("read as %s its levels are about %.0f, which no land has: check the order of the columns, and the unit", s.Columns, frame.Length(z))
	}
	f.dropOutlying()
	if err := f.join(unit); err != nil {
		return nil, err
	}
	if f.dropStrays() {
		if err := f.join(unit); err != nil {
			return nil, err
		}
	}
	f.findLimit()
	return f, nil
}

func (f *Surface) each(measure func(Point) float64) []float64 {
	values := make([]float64, len(f.points))
	for i, p := range f.points {
		values[i] = measure(p)
	}
	return values
}

var errNoArea = errors.New("its points lie in one line, or fewer than 3 of them can be used, so they cover no ground: check the order of the columns")

// join triangulates the points. Of those that share a place it keeps the first.
func (f *Surface) join(unit frame.Unit) error {
	const (
		leastStep = 0.001 // m
		sameLevel = 0.05  // m
	)
	if len(f.points) < 3 {
		return errNoArea
	}
	low, high := rangeOf(f.points)
	f.Min, f.Max, f.Low, f.High = [2]float64{low.X, low.Y}, [2]float64{high.X, high.Y}, low.Z, high.Z
	span := max(f.Max[0]-f.Min[0], f.Max[1]-f.Min[1])
	if span > maxSpan {
		return unit.Errorf("its points span %.0f, past the limit of %g: keep only those round the site, and check the order of the columns", frame.Length(span), frame.AtMost(maxSpan))
	}
	step, taken := max(span/tin.ScatterSide, leastStep), make(map[[2]int32]int32, len(f.points))
	var nodes [][2]int32
	var clashes []int
	var clash string
	kept := f.points[:0]
	for _, p := range f.points {
		node := [2]int32{int32(math.Round((p.X - f.Min[0]) / step)), int32(math.Round((p.Y - f.Min[1]) / step))}
		if i, repeated := taken[node]; !repeated {
			taken[node], nodes, kept = int32(len(kept)), append(nodes, node), append(kept, p)
		} else if first := kept[i]; math.Abs(first.Z-p.Z) > sameLevel {
			if clashes = append(clashes, p.Line); clash == "" {
				clash = fmt.Sprintf("the point is where that of line %d is, at another level, and is left out", first.Line)
			}
		}
	}
	f.Warnings = append(f.Warnings, onLines(clashes, clash)...)
	if f.points, f.net = kept, tin.NewScatter(nodes); f.net.Starts == nil {
		return errNoArea
	}
	return nil
}

// start returns the point that a half-edge leaves.
func (f *Surface) start(e int32) Point { return f.points[f.net.Starts[e]] }

func (f *Surface) length(e int32) float64 { return apart(f.start(e), f.start(tin.Next(e))) }

func apart(a, b Point) float64 { return math.Sqrt((a.X-b.X)*(a.X-b.X) + (a.Y-b.Y)*(a.Y-b.Y)) }

// Sample returns the levels at the nodes of a grid, row by row from (x0, y0), with y rising from row to row.
// They are NaN outside the survey's limit.
func (f *Surface) Sample(x0, y0, cell float64, cols, rows int) []float64 {
	levels := make([]float64, cols*rows)
	for i := range levels {
		levels[i] = math.NaN()
	}
	inCells := func(p Point) Point { return Point{X: (p.X - x0) / cell, Y: (p.Y - y0) / cell, Z: p.Z} }
	for t, beyond := range f.beyond {
		if e := int32(3 * t); !beyond {
			rasterise([3]Point{inCells(f.start(e)), inCells(f.start(e + 1)), inCells(f.start(e + 2))}, levels, cols, rows)
		}
	}
	return levels
}

// rasterise sets the levels of the nodes in a triangle or on its edge. It interpolates along the sides, and then
// along each row, which stays within the corners' levels however thin the triangle is.
func rasterise(corners [3]Point, levels []float64, cols, rows int) {
	const slack = 1e-6 // cells
	between := func(from, to float64, count int) (first, last int) {
		return int(math.Ceil(min(max(from-slack, 0), float64(count)))), int(math.Floor(max(min(to+slack, float64(count-1)), -1)))
	}
	share := func(at, from, to float64) float64 { return min(max((at-from)/max(to-from, slack), 0), 1) }
	a, b, c := corners[0], corners[1], corners[2]
	for row, lastRow := between(min(a.Y, b.Y, c.Y), max(a.Y, b.Y, c.Y), rows); row <= lastRow; row++ {
		y, left, right := float64(row), Point{X: math.Inf(1)}, Point{X: math.Inf(-1)}
		for i, p := range corners {
			q := corners[(i+1)%3]
			if p.Y > q.Y {
				p, q = q, p
			}
			if y < p.Y-2*slack || y > q.Y+2*slack {
				continue
			}
			t := share(y, p.Y, q.Y)
			at := Point{X: p.X + (q.X-p.X)*t, Z: p.Z + (q.Z-p.Z)*t}
			if at.X < left.X {
				left = at
			}
			if at.X > right.X {
				right = at
			}
		}
		for col, lastCol := between(left.X, right.X, cols); col <= lastCol; col++ {
			levels[row*cols+col] = left.Z + (right.Z-left.Z)*share(float64(col), left.X, right.X)
		}
	}
}

package surveyed

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/format/survey/grid"
	"github.com/puttscape/puttscape/internal/geo/polyline"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// A gap is small, and is filled, if all of it is within the fringe of the data, or if it is within both of these limits.
const (
	deepestSmallGap = 4  // m from a cell with data
	largestSmallGap = 64 // m²
)

// A gapMap has the cells of a raster that have no data, in groups that adjoin.
type gapMap struct {
	grid.Header
	depth []float32 // m from each cell to the nearest with data
	gapOf []int32   // 0 for a cell with data
	small []bool    // by gapOf, with true for 0
}

// fringe is how far from its data a survey can be trusted: a cell, even across its corner.
func (m *gapMap) fringe() float32 { return float32(max(1.5*max(m.CellX, m.CellY), overrun)) }

// covered reports whether a cell is within the survey's limit.
func (m *gapMap) covered(i int) bool { return m.small[m.gapOf[i]] }

// Gaps counts those of the whole survey that would be filled, and the others.
func (s *Survey) Gaps() (small, large int, err error) {
	r, err := s.raster(s.Whole())
	if err != nil {
		return 0, 0, err
	}
	for _, isSmall := range mapGaps(r).small[1:] {
		if isSmall {
			small++
		} else {
			large++
		}
	}
	return small, large, nil
}

func mapGaps(r *grid.Raster) *gapMap {
	m := &gapMap{Header: r.Header, depth: depths(r.Heights, r.Cols, r.CellX, r.CellY), gapOf: make([]int32, len(r.Heights)), small: []bool{true}}
	var queue []int32
	for first, depth := range m.depth {
		if depth == 0 || m.gapOf[first] != 0 {
			continue
		}
		gap := int32(len(m.small))
		queue, m.gapOf[first] = append(queue[:0], int32(first)), gap
		for k := 0; k < len(queue); k++ {
			i := int(queue[k])
			depth = max(depth, m.depth[i])
			for _, next := range neighbours(i, m.Cols, len(m.depth)) {
				if m.depth[next] > 0 && m.gapOf[next] == 0 {
					queue, m.gapOf[next] = append(queue, int32(next)), gap
				}
			}
		}
		m.small = append(m.small, depth <= m.fringe() || depth <= deepestSmallGap && float64(len(queue))*m.CellX*m.CellY <= largestSmallGap)
	}
	return m
}

// neighbours returns the cells to the west, east, north and south of one. It stands for any that is off the grid itself.
func neighbours(i, cols, count int) [4]int {
	all := [4]int{i - 1, i + 1, i - cols, i + cols}
	for k, off := range [4]bool{i%cols == 0, i%cols == cols-1, i < cols, i+cols >= count} {
		if off {
			all[k] = i
		}
	}
	return all
}

// depths returns the distance from each cell to the nearest with data, by a chamfer transform.
func depths(heights []float32, cols int, cellX, cellY float64) []float32 {
	d := make([]float32, len(heights))
	for i, h := range heights {
		if grid.Missing(h) {
			d[i] = math.MaxFloat32
		}
	}
	across, down, aslant := float32(cellX), float32(cellY), float32(geom.Vec2{X: cellX, Z: cellY}.Len())
	for range 2 { // the second pass is the first, with the grid turned about
		above := slices.Repeat([]float32{math.MaxFloat32}, cols)
		for row := range slices.Chunk(d, cols) {
			for col, depth := range row {
				if left, right := max(col-1, 0), min(col+1, cols-1); depth > 0 {
					row[col] = min(min(depth, above[col]+down), min(above[left], above[right])+aslant, row[left]+across)
				}
			}
			above = row
		}
		slices.Reverse(d)
	}
	return d
}

// coverage outlines what was measured of an area, in the layout frame.
func (m *gapMap) coverage(area geom.Rect) site.Survey {
	return site.Survey{
		Limit:  m.outlines(area, m.covered),
		Filled: m.outlines(area, func(i int) bool { return m.gapOf[i] != 0 && m.covered(i) }),
	}
}

// outlines traces the edges of some cells, as far as they lie in an area. If there are very many, it leaves out the smallest.
func (m *gapMap) outlines(area geom.Rect, among func(i int) bool) (all []geom.Polygon) {
	const (
		tolerance = 0.3 // m, which hides the steps of a fine grid
		most      = 1000
	)
	w := m.Over(extentOf(area))
	mask := &terrain.Field{Min: geom.Vec2{X: float64(w.Col - 1), Z: float64(w.Row - 1)}, Cell: 1, Cols: w.Cols + 2, Rows: w.Rows + 2}
	mask.Heights = make([]float32, mask.Cols*mask.Rows)
	for i := range w.Cols * w.Rows {
		if col, row := i%w.Cols, i/w.Cols; among((w.Row+row)*m.Cols + w.Col + col) {
			mask.Heights[(row+1)*mask.Cols+col+1] = 1
		}
	}
	for _, contour := range mask.Contours(0.5) {
		ring := lists.Map(cellCorners(contour), func(p geom.Vec2) geom.Vec2 { return clamped(middleAt(m.Header, p.X, p.Z), area) })
		// A ring keeps the corner that it starts from, so that is one of its outermost.
		start := slices.Index(ring, slices.MinFunc(ring, func(a, b geom.Vec2) int { return cmp.Compare(a.X+a.Z, b.X+b.Z) }))
		if outline := geom.Polygon(polyline.Simplify(slices.Concat(ring[start:], ring[:start+1]), tolerance)[1:]); outline.Area() != 0 {
			all = append(all, outline)
		}
	}
	slices.SortStableFunc(all, func(a, b geom.Polygon) int { return cmp.Compare(math.Abs(b.Area()), math.Abs(a.Area())) })
	return all[:min(len(all), most)]
}

// cellCorners returns the corners of cells that a contour of a mask passes. The contour itself joins the middles of their sides.
func cellCorners(contour []geom.Vec2) (corners []geom.Vec2) {
	for i, to := range contour[1:] {
		middle := contour[i].Lerp(to, 0.5)
		corners = append(corners, geom.Vec2{X: math.Floor(middle.X) + 0.5, Z: math.Floor(middle.Z) + 0.5})
	}
	return corners
}

func clamped(p geom.Vec2, r geom.Rect) geom.Vec2 {
	return geom.Vec2{X: min(max(p.X, r.Min.X), r.Max.X), Z: min(max(p.Z, r.Min.Z), r.Max.Z)}
}

// extentOf returns a rectangle of the layout as the designer's least x, least y, greatest x and greatest y.
func extentOf(r geom.Rect) [4]float64 { return [4]float64{r.Min.X, -r.Max.Z, r.Max.X, -r.Min.Z} }

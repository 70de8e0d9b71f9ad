package surveyed

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/survey/grid"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// The sides of a site that is taken from a survey. A longer one is more likely a map's tile than anybody's plot.
const leastSide, longestSide = 1, 500 // m

// Site returns the largest rectangle of the layout frame that the survey covers. If that is no sensible site, the error asks for one.
func (s *Survey) Site() (geom.Rect, error) {
	plot, err := s.covered()
	if size := plot.Size(); err == nil && (max(size.X, size.Z) > longestSide || min(size.X, size.Z) < leastSide) {
		all := boundsOf(s.Header)
		return plot, frame.Errorf("it runs %w, and the ground that it covers whole is %#.0f by %.0f, so say which part is the site: "+
			"give site.boundary or site.boundary_file, or site.size for one in its middle", span(all), frame.Length(size.X), frame.Length(size.Z))
	}
	return plot, err
}

// Centred returns where a site of a size lies: where it is, if that is on the survey, or else in the middle of that.
func (s *Survey) Centred(plot geom.Rect, unit frame.Unit) (geom.Rect, error) {
	if boundsOf(s.Header).Grow(-overrun).Overlaps(plot) {
		return plot, nil
	}
	whole, err := s.covered()
	shift := whole.Centre().Sub(plot.Centre())
	// Whole numbers are easier to set out from, where there is room for them.
	round := func(metres float64) float64 { return unit.ToMetres(math.Round(unit.FromMetres(metres))) }
	if tidy := (geom.Vec2{X: round(shift.X), Z: round(shift.Z)}); whole.Contains(plot.Min.Add(tidy)) && whole.Contains(plot.Max.Add(tidy)) {
		shift = tidy
	}
	return geom.Rect{Min: plot.Min.Add(shift), Max: plot.Max.Add(shift)}, err
}

// covered returns the largest rectangle that has no large gap. A survey that is larger than any site is not read, and is taken to have none.
func (s *Survey) covered() (geom.Rect, error) {
	const mostCells = 4_000_000
	all := boundsOf(s.Header)
	if max(all.Size().X, all.Size().Z) > dimension.MaxSiteSide {
		return all, nil
	}
	r, err := s.raster(s.Whole().Thinned(1, mostCells))
	if err != nil {
		return all, err
	} else if r.Summary().Measured == 0 {
		return all, ErrNoData
	}
	part := boundsOf(r.Within(largestBlock(r.Cols, r.Rows, mapGaps(r).covered)))
	return geom.Rect{Min: clamped(part.Min, all), Max: clamped(part.Max, all)}, nil
}

// largestBlock returns the largest rectangle of cells that are all good. It takes each row as the foot of a histogram.
func largestBlock(cols, rows int, good func(i int) bool) grid.Window {
	best, tall := grid.Window{Step: 1}, make([]int, cols+1)
	var rising []int // columns, each taller than the one before
	for row := range rows {
		for col := range cols {
			if tall[col]++; !good(row*cols + col) {
				tall[col] = 0
			}
		}
		rising = rising[:0]
		for col, height := range tall {
			for len(rising) > 0 && tall[rising[len(rising)-1]] >= height {
				top, first := tall[rising[len(rising)-1]], 0
				if rising = rising[:len(rising)-1]; len(rising) > 0 {
					first = rising[len(rising)-1] + 1
				}
				if (col-first)*top > best.Cols*best.Rows {
					best = grid.Window{Col: first, Row: row + 1 - top, Cols: col - first, Rows: top, Step: 1}
				}
			}
			rising = append(rising, col)
		}
	}
	return best
}

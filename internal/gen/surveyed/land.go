package surveyed

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/survey/grid"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// Land returns the land of a site, given in the layout frame, and tells warn of what it fills. A gap of any size may lie
// under the areas that are spared, since nothing is built there.
func (s *Survey) Land(boundary geom.Polygon, spared []geom.Polygon, warn func(error)) (landform.Land, error) {
	plot := geom.Bounds(boundary...)
	if err := s.CheckCovers(plot); err != nil {
		return landform.Land{}, err
	}
	r, err := s.raster(s.Window(plot))
	if err != nil {
		return landform.Land{}, err
	} else if r.Summary().Measured == 0 {
		return landform.Land{}, frame.Errorf("it has no levels anywhere near the site, which runs %w: move the boundary onto the survey", span(plot))
	}
	gaps := mapGaps(r)
	if err := gaps.review(boundary, spared, warn); err != nil {
		return landform.Land{}, err
	}
	const slack = 0.01 // m
	if own := boundsOf(s.Header).Grow(slack); own.Union(plot) != own {
		warn(frame.Errorf("the site runs less than %g off the survey, whose slopes are carried on there", frame.AtLeast(overrun)))
	}
	r = padded(r, landform.Needed(plot))
	fill(r.Heights, r.Cols)
	smooth := (&terrain.Field{Cell: 1, Cols: r.Cols, Rows: r.Rows, Heights: r.Heights}).Smooth()
	levels := landform.LevelFunc(func(p geom.Vec2) float64 { return smooth.Eval2(cellsTo(r.Header, p)) })
	land := Own(levels, gaps.coverage)
	land.Anchor = new(middleOf(r.Header, 0, 0))
	return land, nil
}

// Own returns the designer's own land, given its levels and what was measured of it.
func Own(levels terrain.Source, coverage func(geom.Rect) site.Survey) landform.Land {
	return landform.Land{Source: levels, Coverage: coverage, Surveyed: true, Form: formation.Rolling}
}

// Throughout returns the coverage of a survey that has levels all over a rectangle.
func Throughout(extent geom.Rect) func(geom.Rect) site.Survey {
	return func(area geom.Rect) site.Survey {
		return site.Survey{Limit: []geom.Polygon{geom.Bounds(clamped(extent.Min, area), clamped(extent.Max, area)).Polygon()}}
	}
}

// padded returns a raster with as many cells of no data round it as it needs to cover an area, and a few more.
func padded(r *grid.Raster, area geom.Rect) *grid.Raster {
	lacks := func(metres, cell float64) int { return int(math.Ceil(max(metres, 0)/cell)) + splineReach }
	has := boundsOf(r.Header)
	left, top := lacks(has.Min.X-area.Min.X, r.CellX), lacks(has.Min.Z-area.Min.Z, r.CellY)
	cols, rows := left+r.Cols+lacks(area.Max.X-has.Max.X, r.CellX), top+r.Rows+lacks(area.Max.Z-has.Max.Z, r.CellY)
	grown := &grid.Raster{Header: r.Within(grid.Window{Col: -left, Row: -top, Cols: cols, Rows: rows, Step: 1}), Heights: slices.Repeat([]float32{grid.NoData()}, cols*rows)}
	for row := range r.Rows {
		copy(grown.Heights[(top+row)*cols+left:], r.Heights[row*r.Cols:][:r.Cols])
	}
	return grown
}

// An overlap is the part of a gap that lies under a site.
type overlap struct {
	cells   int
	bounds  geom.Rect // of their middles
	deepest int       // the cell that is farthest from any data
}

// review refuses a site that lies over a large gap, and warns of the others under it.
func (m *gapMap) review(boundary geom.Polygon, spared []geom.Polygon, warn func(error)) error {
	overlaps := m.overlaps(boundary, spared)
	if len(overlaps) == 0 {
		return nil
	}
	cells, area := 0, func(cells int) frame.Area { return frame.Area(float64(cells) * m.CellX * m.CellY) }
	slices.SortStableFunc(overlaps, func(a, b *overlap) int { return b.cells - a.cells })
	for _, o := range overlaps {
		if cells += o.cells; !m.covered(o.deepest) && m.depth[o.deepest] > m.fringe() {
			half := geom.Vec2{X: m.CellX / 2, Z: m.CellY / 2}
			return frame.Errorf("it has no levels for %.0f of the site, %w; at %w the nearest is %.1f away. That is too much to fill: "+
				"draw the boundary round it, or cover it with site.keep_clear", area(o.cells),
				span(geom.Bounds(o.bounds.Min.Sub(half), o.bounds.Max.Add(half))), place(m.middle(o.deepest)), frame.Length(m.depth[o.deepest]))
		}
	}
	if at := place(m.middle(overlaps[0].deepest)); len(overlaps) == 1 {
		warn(frame.Errorf("a gap of %.1f with no data, at %w, is filled from the levels round it", area(cells), at))
	} else {
		warn(frame.Errorf("%d gaps with no data, %.1f in all, are filled from the levels round them; the largest is at %w", len(overlaps), area(cells), at))
	}
	return nil
}

func (m *gapMap) middle(i int) geom.Vec2 { return middleOf(m.Header, i%m.Cols, i/m.Cols) }

// overlaps returns the parts of gaps that lie under a site, and not in the areas that are spared.
func (m *gapMap) overlaps(boundary geom.Polygon, spared []geom.Polygon) (all []*overlap) {
	if len(m.small) == 1 {
		return nil
	}
	const (
		graze       = 0.15 // m of a cell that a site may cover unremarked
		mostSamples = 2000 // along a side
	)
	cell, plot := min(m.CellX, m.CellY), geom.Bounds(boundary...)
	apart := max(cell, max(plot.Size().X, plot.Size().Z)/mostSamples)
	samples := &terrain.Field{Min: plot.Grow(2 * apart).Min, Cell: apart, Cols: int(plot.Size().X/apart) + 6, Rows: int(plot.Size().Z/apart) + 6}
	samples.Heights = make([]float32, samples.Cols*samples.Rows)
	fromSite, fromSpared := samples.Distances([]geom.Polygon{boundary}, 2*apart), samples.Distances(spared, 2*apart)
	byGap := map[int32]*overlap{}
	for i, gap := range m.gapOf {
		if gap == 0 {
			continue
		}
		p := m.middle(i)
		if !plot.Grow(cell).Contains(p) || fromSite.At(p) >= cell/2-graze || !m.covered(i) && fromSpared.At(p) < 0 {
			continue
		}
		o := byGap[gap]
		if o == nil {
			o = &overlap{bounds: geom.Bounds(p), deepest: i}
			byGap[gap], all = o, append(all, o)
		}
		if o.cells, o.bounds = o.cells+1, o.bounds.Union(geom.Bounds(p)); m.depth[i] > m.depth[o.deepest] {
			o.deepest = i
		}
	}
	return all
}

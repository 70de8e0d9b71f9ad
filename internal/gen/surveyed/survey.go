// Package surveyed makes land of a survey: a grid of heights, or points. It finds a site on one, fills its small gaps,
// refuses a site over a large one, and carries the land on beyond its limit.
package surveyed

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/survey/crs"
	"github.com/puttscape/puttscape/internal/format/survey/grid"
	"github.com/puttscape/puttscape/internal/format/survey/points"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

const (
	finestCell = 0.1   // m; the ground is sampled no more finely than twice this, so a finer grid is thinned
	pointsCell = 0.2   // m between the samples that are taken of triangulated points
	spareCells = 3     // round a window, for the splines
	mostOblong = 20    // the ratio of a cell's sides
	farthest   = 5e7   // m from the origin
	highest    = 10000 // m above or below zero
)

// A Survey is a grid of levels that is read a window at a time. It is all in metres, in the designer's plane.
type Survey struct {
	grid.Header
	Warnings []string // of its points

	read func(grid.Window) ([]float32, error)
}

// ErrNoData is the error for a grid that is all gap.
var ErrNoData = errors.New("none of its cells has data")

// OfPoints returns the survey in a file of points, which it triangulates.
func OfPoints(data []byte, columns string, unit frame.Unit) (*Survey, error) {
	if grid.Resembles(data[:min(len(data), grid.HeadBytes)]) {
		return nil, errors.New("it is a grid, not a list of points: give it as terrain.heightmap")
	}
	list, err := points.Read(data, columns)
	if err != nil {
		return nil, err
	}
	surface, err := list.Triangulate(unit)
	if err != nil {
		return nil, err
	}
	count := func(axis int) int { return int(math.Ceil((surface.Max[axis]-surface.Min[axis])/pointsCell)) + 1 }
	s := &Survey{Warnings: surface.Warnings, Header: grid.Header{
		Cols: count(0), Rows: count(1), CellX: pointsCell, CellY: pointsCell, West: surface.Min[0] - pointsCell/2, North: surface.Max[1] + pointsCell/2,
	}}
	s.read = func(w grid.Window) ([]float32, error) {
		h := s.Within(w)
		corner := middleOf(h, 0, h.Rows-1)
		heights := make([]float32, w.Cols*w.Rows)
		for i, level := range surface.Sample(corner.X, -corner.Z, h.CellX, w.Cols, w.Rows) {
			heights[(w.Rows-1-i/w.Cols)*w.Cols+i%w.Cols] = float32(level)
		}
		return heights, nil
	}
	return s, nil
}

// Units returns the metres in a unit of a grid's x and y, and of its heights. What it doesn't state is in the designer's unit.
func Units(system grid.System, designers frame.Unit) (plan, level float64) {
	if system.Unit == 0 && crs.InMetres(system.EPSG) {
		system.Unit = 1
	}
	plan = cmp.Or(system.Unit, designers.ToMetres(1))
	return plan, cmp.Or(system.LevelUnit, plan)
}

// OfGrid returns the survey in a file. The recipe's extent and height range, if it has them, win over the file's own.
func OfGrid(f *grid.File, own recipe.Terrain, unit frame.Unit) (*Survey, error) {
	plan, level := Units(f.System, unit)
	s := &Survey{Header: f.Header}
	s.West, s.North, s.CellX, s.CellY = f.West*plan, f.North*plan, f.CellX*plan, f.CellY*plan
	switch e := own.Extent; {
	case e != nil && !Repeats(f, e, unit):
		s.CellX, s.CellY = (e[2]-e[0])/float64(f.Cols-1), (e[3]-e[1])/float64(f.Rows-1)
		s.West, s.North = e[0]-s.CellX/2, e[3]+s.CellY/2
	case !f.Placed():
		return nil, errors.New("it doesn't say where it lies, so it needs terrain.extent, the ground that it covers, such as [0, 0, 60, 40]")
	default:
		if err := checkSystem(f.System); err != nil {
			return nil, err
		}
	}
	if e := s.Extent(); max(-e[0], -e[1], e[2], e[3]) > farthest {
		return nil, frame.Errorf("it reaches more than %g from the origin", frame.AtMost(farthest))
	} else if max(s.CellX/s.CellY, s.CellY/s.CellX) > mostOblong {
		return nil, frame.Errorf("its cells are %#.3g by %.3g, and can be at most %d times as long as wide", frame.Length(s.CellX), frame.Length(s.CellY), mostOblong)
	} else if f.Kind == grid.Picture && f.Shades != nil && own.HeightRange == nil {
		return nil, errors.New("it is a picture, so it needs terrain.height_range, the levels of its black and its white, such as [0, 4]")
	}
	s.read = func(w grid.Window) ([]float32, error) {
		scale, offset, err := scaleOf(f, own.HeightRange, level)
		if err != nil {
			return nil, err
		}
		r, err := f.Read(w)
		if err != nil {
			return nil, err
		}
		for i, h := range r.Heights {
			r.Heights[i] = float32(float64(float64(h)*scale) + offset)
			if err := CheckHeight(float64(h), float64(r.Heights[i])); err != nil {
				return nil, err
			}
		}
		return r.Heights, nil
	}
	return s, nil
}

// CheckHeight refuses a height in a grid, given the metres that it comes to, if no land has that.
func CheckHeight(height, metres float64) error {
	if math.Abs(metres) > highest {
		return fmt.Errorf("it has a height of %.7g, which no land has. If that stands for no data, say so, as `gdal_edit.py -a_nodata` does; "+
			"if its numbers are shades, give terrain.height_range", height)
	}
	return nil
}

// checkSystem refuses a grid whose x and y are not lengths on the ground.
func checkSystem(system grid.System) error {
	const remedy = "project it onto a local system, as `gdalwarp -t_srs EPSG:32632 -r cubic IN OUT.tif` does for UTM zone 32N"
	switch name := system.String(); {
	case system.Degrees && name == "":
		return errors.New("it seems to be in degrees, but names no system: " + remedy)
	case system.Degrees:
		return fmt.Errorf("it is in degrees, of %s: %s", name, remedy)
	case !crs.TrueToScale(system.EPSG) || strings.Contains(name, "Web_Mercator"):
		return fmt.Errorf("it is in %s, whose metres are not metres on the ground: %s", name, remedy)
	}
	return nil
}

// Repeats reports whether a recipe's extent is only the file's own: that of its cells' outer edges, or of their middles.
func Repeats(f *grid.File, extent []float64, unit frame.Unit) bool {
	const slack = 0.01 // m
	plan, _ := Units(f.System, unit)
	own := f.Extent()
	return f.Placed() && slices.ContainsFunc([]float64{0, 0.5}, func(inset float64) bool {
		for i, step := range []float64{f.CellX, f.CellY, -f.CellX, -f.CellY} {
			if math.Abs((own[i]+inset*step)*plan-extent[i]) > slack {
				return false
			}
		}
		return true
	})
}

// scaleOf returns what turns a file's heights into levels. A range is that of black and white, or else of its lowest and highest cells.
func scaleOf(f *grid.File, heightRange []float64, unit float64) (scale, offset float64, err error) {
	if heightRange == nil {
		return unit, 0, nil
	}
	own := f.Shades
	if own == nil {
		all, err := f.Summarise(context.Background()) // the file is in memory, so this is brief
		if err != nil {
			return 0, 0, err
		}
		own = []float64{all.Low, all.High}
	}
	if own[0] != own[1] {
		scale = (heightRange[1] - heightRange[0]) / (own[1] - own[0])
	}
	return scale, heightRange[0] - scale*own[0], nil
}

// Window returns the cells that the land of a site is made from. The site is in the layout frame.
func (s *Survey) Window(plot geom.Rect) grid.Window {
	step := int(min(finestCell/min(s.CellX, s.CellY), grid.MaxSide))
	area := landform.Needed(plot).Grow(spareCells * max(s.CellX, s.CellY, finestCell))
	return s.Over(extentOf(area)).Thinned(step, grid.MaxWindow)
}

func (s *Survey) raster(w grid.Window) (*grid.Raster, error) {
	heights, err := s.read(w)
	return &grid.Raster{Header: s.Within(w), Heights: heights}, err
}

// overrun is how far a site may run off a survey, as when its boundary was surveyed a little inside.
const overrun = 1.0 // m

// CheckCovers refuses a site, given in the layout frame, that runs off the survey.
func (s *Survey) CheckCovers(plot geom.Rect) error {
	own := boundsOf(s.Header)
	if around := own.Grow(overrun); around.Union(plot) == around {
		return nil
	}
	if own.Overlaps(plot) {
		return frame.Errorf("it runs %w, and the site runs off it, %w: give a site.boundary inside it, or a larger survey", span(own), span(plot))
	}
	return frame.Errorf("it runs %w, and the site lies elsewhere, %w: give the boundary in the survey's system, in %v, with x to the east",
		span(own), span(plot), frame.UnitName{})
}

// span words a rectangle of the layout for a message.
func span(r geom.Rect) error {
	return frame.Errorf("from %w to %w", place(geom.Vec2{X: r.Min.X, Z: r.Max.Z}), place(geom.Vec2{X: r.Max.X, Z: r.Min.Z}))
}

func place(p geom.Vec2) error {
	return frame.Errorf("[%#.1f, %#.1f]", frame.Length(p.X), frame.Length(-p.Z+0))
}

// boundsOf returns the outer edges of a grid in the layout frame.
func boundsOf(h grid.Header) geom.Rect {
	return geom.Rect{Min: middleAt(h, -0.5, -0.5), Max: middleAt(h, float64(h.Cols)-0.5, float64(h.Rows)-0.5)}
}

func middleOf(h grid.Header, col, row int) geom.Vec2 { return middleAt(h, float64(col), float64(row)) }

// middleAt returns a place in the layout frame, given in cells from the middle of the first.
func middleAt(h grid.Header, col, row float64) geom.Vec2 {
	return geom.Vec2{X: h.West + (col+0.5)*h.CellX, Z: -h.North + (row+0.5)*h.CellY}
}

// cellsTo is the inverse of middleAt.
func cellsTo(h grid.Header, p geom.Vec2) (col, row float64) {
	return (p.X-h.West)/h.CellX - 0.5, (p.Z+h.North)/h.CellY - 0.5
}

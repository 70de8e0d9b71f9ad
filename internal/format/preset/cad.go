package preset

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/base/spreadsheet"
	"github.com/puttscape/puttscape/internal/draw/cadplan"
	"github.com/puttscape/puttscape/internal/draw/dxf"
	"github.com/puttscape/puttscape/internal/draw/pdf"
	"github.com/puttscape/puttscape/internal/draw/plan"
	"github.com/puttscape/puttscape/internal/format/survey/crs"
	geotiff "github.com/puttscape/puttscape/internal/format/survey/grid"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/bill"
	"github.com/puttscape/puttscape/internal/site/setout"
)

// CAD names the preset for a builder, which has drawings and tables in place of a scene.
const CAD = "cad"

// Targets returns the name of every preset.
func Targets() []string { return append(Engines(), CAD) }

func makeCAD(ctx context.Context, c *site.Course, o Options) (Output, error) {
	if c.Existing == nil {
		o.Warn("this course was saved without its existing ground, so the drawings have only the proposed contours; generate it again from its recipe.toml for both")
	}
	pegs := setout.Lines(c)
	files := []struct {
		name string
		make func() ([]byte, error)
	}{
		{"course.dxf", func() ([]byte, error) { return dxf.Encode(cadplan.Model(c, pegs)), nil }},
		{"setting-out.csv", func() ([]byte, error) { return spreadsheet.CSV(setout.Rows(pegs, c.Site.Frame())), nil }},
		{"quantities.csv", func() ([]byte, error) { return spreadsheet.CSV(bill.Of(c).Rows(len(c.Rates) > 0)), nil }},
		{"ground.tif", func() ([]byte, error) { return finishedGround(c).GeoTIFF(), nil }},
		{"drawings.pdf", func() ([]byte, error) { return pdf.Encode(plan.Set(c)...) }},
		{"README.md", func() ([]byte, error) { return note(CAD+".md", cadFactsOf(c)) }},
	}
	out := Output{Files: map[string][]byte{}}
	for i, f := range files {
		o.Progress("writing "+f.name, float64(i)/float64(len(files)-1))
		data, err := f.make()
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return Output{}, err
		}
		out.Files[f.name] = data
	}
	return out, nil
}

// cadFacts are what the builder's note is filled in from.
type cadFacts struct {
	Units, System, Interval   string
	Tolerance, RoughTolerance float64 // mm
	Existing                  bool
}

func cadFactsOf(c *site.Course) cadFacts {
	unit := c.Site.Frame().Unit
	f := cadFacts{
		Units: unit.Plural(), Interval: fmt.Sprint(cadplan.ContourInterval(c), " ", unit.Symbol()),
		Tolerance: 1000 * setout.Tolerance, RoughTolerance: 1000 * setout.RoughTolerance, Existing: c.Existing != nil,
	}
	if c.Site.EPSG != 0 {
		f.System = crs.Name(c.Site.EPSG)
	}
	return f
}

// finishedGround returns the ground with a cell centred on each of its samples, so that none is interpolated.
func finishedGround(c *site.Course) *geotiff.Raster {
	f, ground := c.Site.Frame(), c.Ground
	west, north, _ := f.ToDesigner(ground.Min.At(0))
	cell, metres := f.Unit.FromMetres(ground.Cell), f.Unit.ToMetres(1)
	r := &geotiff.Raster{Header: geotiff.Header{
		Cols: ground.Cols, Rows: ground.Rows, West: west - cell/2, North: north + cell/2, CellX: cell, CellY: cell,
		System: geotiff.System{EPSG: c.Site.EPSG, Unit: metres, LevelUnit: metres},
	}}
	for row := range ground.Rows {
		known := knownInRow(c, row)
		for col := range ground.Cols {
			level := math.NaN()
			if known(col) {
				level = f.Level(float64(ground.Heights[row*ground.Cols+col]))
			}
			r.Heights = append(r.Heights, float32(level))
		}
	}
	return r
}

// knownInRow returns a test of the samples in a row of the ground. Beyond a survey's limit the land is invented,
// so only what is on the site or was regraded is known there.
func knownInRow(c *site.Course, row int) func(col int) bool {
	if c.Survey == nil {
		return func(int) bool { return true }
	}
	z := c.Ground.Point(0, row).Z
	var limit []float64
	for _, outline := range c.Survey.Limit {
		limit = append(limit, footprint.Crossings(nil, outline, z)...)
	}
	slices.Sort(limit)
	boundary := footprint.Crossings(nil, c.Site.Boundary, z)
	return func(col int) bool {
		within := func(crossings []float64) bool {
			before, _ := slices.BinarySearch(crossings, c.Ground.Point(col, row).X)
			return before%2 == 1
		}
		i := row*c.Ground.Cols + col
		return within(limit) || within(boundary) || c.Existing != nil && c.Existing.Heights[i] != c.Ground.Heights[i]
	}
}

package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/format/survey/crs"
	"github.com/puttscape/puttscape/internal/format/survey/grid"
	"github.com/puttscape/puttscape/internal/format/survey/vector"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/surveyed"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// A checkedSurvey is one sound survey file in the result of check. Its figures are in the file's own units.
type checkedSurvey struct {
	File        string         `json:"file"`
	Kind        string         `json:"kind"`
	System      string         `json:"system,omitempty"`
	Units       string         `json:"units,omitempty"`        // of x and y, if the file says
	HeightUnits string         `json:"height_units,omitempty"` // likewise
	Extent      []float64      `json:"extent,omitempty"`       // least x, least y, greatest x, greatest y
	Heights     []float64      `json:"heights,omitempty"`      // the lowest and the highest
	Cells       []int          `json:"cells,omitempty"`        // columns and rows
	CellSize    []float64      `json:"cell_size,omitempty"`
	Gaps        *checkedGaps   `json:"gaps,omitempty"`
	Points      int            `json:"points,omitempty"`
	Columns     string         `json:"columns,omitempty"` // of a file of points
	Layers      []checkedLayer `json:"layers,omitempty"`

	title string   // follows the file's name
	lines []string // follow the figures
}

// checkedGaps are the parts of a grid that have no data.
type checkedGaps struct {
	Cells int64 `json:"cells"`
	// Small and Large count the gaps that would be filled, and the others. They are left out for a very large grid.
	Small *int `json:"small,omitempty"`
	Large *int `json:"large,omitempty"`
}

// A surveyReader checks one kind of survey file.
type surveyReader struct {
	resembles func(name string, head []byte) bool
	check     func(c *call, name string, warn func(string)) (checkedSurvey, error) // its errors and warnings leave out the name
}

// surveyReaders lists them in the order in which they are asked.
func surveyReaders() []surveyReader {
	return []surveyReader{
		{func(_ string, head []byte) bool { return grid.Resembles(head) }, checkGrid},
		{vector.Resembles, checkDrawing},
		{resemblesPoints, checkPoints},
		{endsAsGrid, checkGrid}, // for the reason why it is none
	}
}

func endsAsGrid(name string, _ []byte) bool {
	return slices.Contains([]string{".tif", ".tiff", ".asc", ".png"}, strings.ToLower(filepath.Ext(name)))
}

// surveyReaderOf returns the reader of a file, which goes by its content, or nil if it is no survey.
func surveyReaderOf(name string) *surveyReader {
	var head []byte
	if info, err := os.Stat(name); namesRecipe(name) || err != nil || !info.Mode().IsRegular() {
		return nil
	} else if f, err := os.Open(name); err == nil {
		defer f.Close()
		head, _ = io.ReadAll(io.LimitReader(f, grid.HeadBytes)) // a reader reports what is wrong
	}
	for _, reader := range surveyReaders() {
		if reader.resembles(name, head) {
			return &reader
		}
	}
	return nil
}

// addSurveys checks the survey files that a command line names.
func (r *checkResult) addSurveys(c *call) error {
	for _, name := range c.Args().Slice() {
		reader := surveyReaderOf(name)
		if reader == nil {
			continue
		}
		s, err := reader.check(c, name, func(warning string) { r.Warnings = append(r.Warnings, oneLine(name)+": "+warning) })
		if s.File = name; err != nil {
			r.addErrors(fmt.Errorf("%s: %w", oneLine(name), err))
		}
		if s.Kind != "" {
			r.Surveys = append(r.Surveys, s)
		}
	}
	return c.ctx.Err()
}

// checkGrid describes a grid even if the error is then that no land can be made of it.
func checkGrid(c *call, name string, warn func(string)) (s checkedSurvey, err error) {
	const mostCells = 1 << 32
	err = grid.With(safefile.Disk{}, filepath.ToSlash(name), func(f *grid.File) error {
		if int64(f.Cols)*int64(f.Rows) > mostCells {
			s = describeGrid(f)
			warn(fmt.Sprintf("its heights are not checked, since it has more than %d cells", int64(mostCells)))
			return nil
		}
		all, err := f.Summarise(c.ctx)
		if err != nil {
			return err
		}
		s = describeGrid(f)
		if s.Gaps = (&checkedGaps{Cells: all.Missing}); all.Measured == 0 {
			return surveyed.ErrNoData
		}
		s.Heights = []float64{asFloat32(all.Low), asFloat32(all.High)}
		return s.addLand(f, all)
	})
	return s, err
}

// asFloat32 returns the shortest number that a height's 32 bits could stand for.
func asFloat32(x float64) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', -1, 32), 64)
	return short
}

func describeGrid(f *grid.File) checkedSurvey {
	s := checkedSurvey{
		Kind: f.Kind, System: f.System.String(), Units: grid.UnitName(f.System.Unit), HeightUnits: grid.UnitName(f.System.LevelUnit),
		Cells: []int{f.Cols, f.Rows}, title: fmt.Sprintf("%s of %d × %d cells", f.Kind, f.Cols, f.Rows),
	}
	if f.System.Degrees {
		s.Units = "degree"
	}
	if e := f.Extent(); f.Placed() {
		s.Extent, s.CellSize = e[:], []float64{f.CellX, f.CellY}
		s.title += fmt.Sprintf(", each %.6g × %.6g", f.CellX, f.CellY)
	} else if f.Shades != nil {
		s.lines = []string{"it doesn't say where it lies, and its heights are shades, so a recipe must give terrain.extent and terrain.height_range"}
	} else {
		s.lines = []string{"it doesn't say where it lies, so a recipe must give terrain.extent"}
	}
	return s
}

// addLand says what land a grid would make.
func (s *checkedSurvey) addLand(f *grid.File, all grid.Summary) error {
	if !f.Placed() {
		return nil
	}
	if projected := f.Projected(0); projected != f {
		s.lines = append(s.lines, "it will be projected to "+crs.Name(projected.System.EPSG)+", or to the recipe's site.crs")
		return nil
	}
	land, err := surveyed.OfGrid(f, recipe.Terrain{}, frame.Metre)
	if err == nil {
		_, unit := surveyed.Units(f.System, frame.Foot) // the most lenient, if it states none
		err = cmp.Or(surveyed.CheckHeight(all.Low, all.Low*unit), surveyed.CheckHeight(all.High, all.High*unit))
	}
	if land != nil && err != nil && f.Shades != nil {
		s.lines = append(s.lines, "its heights must be shades, so a recipe must give terrain.height_range")
		return nil
	}
	if err != nil || all.Missing == 0 || int64(f.Cols)*int64(f.Rows) > grid.MaxWindow {
		return err
	}
	small, large, err := land.Gaps()
	s.Gaps.Small, s.Gaps.Large = &small, &large
	return err
}

func (s checkedSurvey) print(c *console) {
	c.printf("%s: %s\n", oneLine(s.File), s.title)
	number := func(x float64) string { // degrees need more decimals than lengths do
		steps := 1e3
		if s.Units == "degree" {
			steps = 1e7
		}
		return strconv.FormatFloat(math.Round(x*steps)/steps+0, 'f', -1, 64)
	}
	if e := s.Extent; e != nil {
		c.printf("  system: %s\n", oneLine(cmp.Or(s.System, "not stated")))
		c.printf("  unit: %s\n", cmp.Or(s.Units, "not stated, so it is the recipe's"))
		c.printf("  extent: %s, %s to %s, %s\n", number(e[0]), number(e[1]), number(e[2]), number(e[3]))
	}
	if h := s.Heights; h != nil && s.HeightUnits != "" {
		c.printf("  heights: %.2f to %.2f (%s)\n", h[0], h[1], s.HeightUnits)
	} else if h != nil {
		c.printf("  heights: %.2f to %.2f\n", h[0], h[1])
	}
	if s.Gaps != nil {
		c.printf("  gaps: %s\n", s.Gaps)
	}
	for _, line := range s.lines {
		c.printf("  %s\n", oneLine(line))
	}
}

func (g checkedGaps) String() string {
	if g.Cells == 0 {
		return "none"
	}
	text := spelling.Counted(int(g.Cells), "cell") + " with no data"
	if g.Small != nil {
		text += fmt.Sprintf(", in %s (filled) and %s (no site can lie there)", spelling.Counted(*g.Small, "small gap"), spelling.Counted(*g.Large, "large gap"))
	}
	return text
}

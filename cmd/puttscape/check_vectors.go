package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/base/textfile"
	"github.com/puttscape/puttscape/internal/format/survey/crs"
	"github.com/puttscape/puttscape/internal/format/survey/points"
	"github.com/puttscape/puttscape/internal/format/survey/vector"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// A hole file has rows of numbers too.
var holeFileRow = regexp.MustCompile(`(?mi)^\W*(tile|begin_hole)\b`)

func resemblesPoints(name string, head []byte) bool {
	text, _ := textfile.Decode(head) // none, with an error
	ending := strings.ToLower(filepath.Ext(name))
	return !holeFileRow.Match(text) && ending != ".golf" && (points.Resembles(head) || slices.Contains([]string{".csv", ".tsv", ".xyz", ".las", ".laz"}, ending))
}

// checkPointFlags refuses a --columns or a --units that no file could have.
func checkPointFlags(c *call) error {
	if _, known := frame.ParseUnit(c.String("units")); !known {
		return usagef("--units: choose one of %s, not %q", strings.Join(frame.UnitNames(), ", "), c.String("units"))
	}
	if err := points.CheckColumns(c.String("columns")); err != nil && c.IsSet("columns") {
		return usagef("--columns: %v", err)
	}
	return nil
}

// readSurvey reads a whole file. Its error leaves out the name.
func readSurvey(name string, maxBytes int64) ([]byte, error) {
	data, err := textfile.Read(name, maxBytes)
	return data, errors.Unwrap(err)
}

// checkPoints describes a file whose order of columns is open as if the northing came first, and says so.
func checkPoints(c *call, name string, warn func(string)) (s checkedSurvey, err error) {
	data, err := readSurvey(name, points.MaxBytes)
	if err != nil {
		return s, err
	}
	list, err := points.Read(data, c.String("columns"))
	if open, ok := errors.AsType[*points.OrderError](err); ok {
		warn(fmt.Sprintf("%v. The figures here are for %s; --columns tries another", open, open.Choices[0]))
		list, err = points.Read(data, open.Choices[0])
	}
	if err != nil {
		return s, err
	}
	low, high := list.Range()
	s = checkedSurvey{
		Kind: "points", Points: len(list.Points), Columns: list.Columns, Extent: []float64{low.X, low.Y, high.X, high.Y}, Heights: []float64{low.Z, high.Z},
		title: fmt.Sprintf("%d points, in the columns %s", len(list.Points), list.Columns),
	}
	s.Units, s.HeightUnits = list.StatedUnits()
	unit, _ := frame.ParseUnit(c.String("units"))
	surface, err := list.Triangulate(unit)
	if err != nil {
		return s, err
	}
	for _, warning := range surface.Warnings {
		warn(warning)
	}
	return s, nil
}

// A checkedLayer is one layer of a drawing.
type checkedLayer struct {
	Name     string           `json:"name"`
	Outlines []checkedOutline `json:"outlines"`
	Points   int              `json:"points"`           // with circles and blocks
	Loose    string           `json:"loose,omitempty"`  // why some lines close no outline
	Unread   []string         `json:"unread,omitempty"` // kinds of entity
}

// A checkedOutline is in the drawing's unit, or in metres if that is in degrees.
type checkedOutline struct {
	Name  string     `json:"name,omitempty"`
	Area  float64    `json:"area"`
	Size  [2]float64 `json:"size"`
	Holes int        `json:"holes"`
}

func checkDrawing(_ *call, name string, warn func(string)) (s checkedSurvey, err error) {
	data, err := readSurvey(name, vector.MaxBytes)
	if err != nil {
		return s, err
	}
	f, err := vector.Read(data)
	if err != nil {
		return s, err
	}
	layers := f.Layers()
	s = checkedSurvey{Kind: f.Format, Units: f.Unit.Plural, title: fmt.Sprintf("%s with %s", f.Format, spelling.Counted(len(layers), "layer"))}
	if b, drawn := f.Whole().Bounds(); drawn {
		s.Extent = []float64{b.Min.X, b.Min.Z, b.Max.X, b.Max.Z}
	} else if len(layers) == 0 {
		return s, errors.New("it has no outlines or points")
	}
	symbol := f.Unit.Key
	if f.EPSG != 0 {
		s.System = crs.Name(f.EPSG)
	}
	if crs.InMetres(f.EPSG) {
		s.Units, symbol = "metres", "m"
	}
	measured := func(p geom.Vec2) geom.Vec2 { return p }
	if !crs.TrueToScale(f.EPSG) && s.Extent != nil {
		zone, project, err := inOwnZone(f)
		if err != nil {
			return s, err
		}
		if crs.InDegrees(f.EPSG) {
			s.Units = "degree"
		}
		measured, symbol, s.lines = project, "m", []string{"sizes are in " + crs.Name(zone)}
	}
	for _, l := range layers {
		checked, err := checkLayer(l.Mapped(measured, 1))
		if err != nil {
			warn(fmt.Sprintf("layer %.60q: %v", l.Name, err))
		}
		s.Layers, s.lines = append(s.Layers, checked), append(s.lines, checked.describe(symbol)...)
	}
	return s, nil
}

// inOwnZone returns the zone of UTM that a drawing is in, and the projection to it.
func inOwnZone(f *vector.File) (zone int, project func(geom.Vec2) geom.Vec2, err error) {
	bounds, _ := f.Whole().Bounds()
	zone = crs.ZoneOf(f.EPSG, bounds.Centre().X, bounds.Centre().Z)
	convert, err := crs.Between(f.EPSG, zone)
	if err != nil {
		return 0, nil, err
	}
	for _, p := range bounds.Polygon() {
		if _, _, ok := convert(p.X, p.Z); !ok {
			return 0, nil, errors.New("it can't be measured, as it is spread over too much of the globe, or has its latitudes before its longitudes")
		}
	}
	return zone, func(p geom.Vec2) geom.Vec2 {
		x, y, _ := convert(p.X, p.Z)
		return geom.Vec2{X: x, Z: y}
	}, nil
}

// checkLayer takes the drawing's unit for the metre, since the recipe may overrule the one that it states.
func checkLayer(l vector.Layer) (checkedLayer, error) {
	areas, loose, err := l.Areas()
	checked := checkedLayer{Name: l.Name, Outlines: []checkedOutline{}, Points: len(l.Marks()), Unread: l.Unread()}
	if loose != nil {
		checked.Loose = loose.Cause.Error()
	}
	hundredths := func(x float64) float64 { return math.Round(x*100) / 100 }
	for _, a := range areas {
		size := geom.Bounds(a.Outline...).Size()
		checked.Outlines = append(checked.Outlines, checkedOutline{a.Name, hundredths(math.Abs(a.Outline.Area())), [2]float64{hundredths(size.X), hundredths(size.Z)}, len(a.Holes)})
	}
	slices.SortStableFunc(checked.Outlines, func(a, b checkedOutline) int { return cmp.Compare(b.Area, a.Area) })
	return checked, err
}

// describe returns a line for the layer, and one for each of its largest outlines. The unit's symbol may be "".
func (l checkedLayer) describe(symbol string) []string {
	const mostListed = 5
	has := []string{spelling.Counted(len(l.Outlines), "closed outline")}
	if l.Points > 0 {
		has = append(has, spelling.Counted(l.Points, "point"))
	}
	if l.Loose != "" {
		has = append(has, "loose lines ("+l.Loose+")")
	}
	if l.Unread != nil {
		has = append(has, "and what can't be read: "+strings.Join(l.Unread, ", "))
	}
	length, area := "", ""
	if symbol != "" {
		length, area = " "+symbol, " "+symbol+"²"
	}
	return append([]string{fmt.Sprintf("layer %q: %s", l.Name, strings.Join(has, ", "))}, lists.Map(l.Outlines[:min(len(l.Outlines), mostListed)], func(o checkedOutline) string {
		line := fmt.Sprintf("- %.1f × %.1f%s, with an area of %.0f%s", o.Size[0], o.Size[1], length, o.Area, area)
		if o.Holes > 0 {
			line += " and " + spelling.Counted(o.Holes, "hole")
		}
		if o.Name != "" {
			line += fmt.Sprintf(": %q", o.Name)
		}
		return line
	})...)
}

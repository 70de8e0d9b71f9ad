package outlines

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/format/survey/vector"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// leastSite is the longer side of the least site that holds a hole and its gate, in metres.
const leastSite = 8

func (r *Reader) readBoundary(s Source) error {
	d, err := r.open(s)
	if err != nil {
		return err
	}
	r.doubtUnit(d, s)
	if s.Layer == "" {
		if s.Layer, err = r.onlyLayer(d, s); err != nil {
			return err
		}
		s.LayerKey = s.FileKey
	}
	areas, loose, err := r.areas(s)
	if err != nil {
		return err
	}
	plot, err := r.onlyArea(areas, s)
	size := geom.Bounds(plot.Outline...).Size()
	switch {
	case loose != nil && (err != nil || loose.Bounds.Size().Len() > size.Len() && loose.Bounds.Contains(plot.Outline[0])):
		return r.fault(s, "%w", loose.Cause) // what did close is something on the site
	case err != nil:
		return err
	case max(size.X, size.Z) > dimension.MaxSiteSide:
		return r.fault(s, "the boundary spans %#.0f by %.0f, past the limit of %g a side%s", frame.Length(size.X), frame.Length(size.Z), frame.AtMost(dimension.MaxSiteSide), d.unitAdvice())
	case max(size.X, size.Z) < leastSite:
		return r.fault(s, "the boundary spans only %#.2f by %.2f%s", frame.Length(size.X), frame.Length(size.Z), d.unitAdvice())
	}
	r.warnOfLoose(loose, s)
	if r.Boundary, err = r.corners(plot.Outline, s); err != nil {
		return err
	}
	for _, hole := range plot.Holes {
		corners, err := r.corners(hole, s)
		if err != nil {
			return err
		}
		r.KeepClear = append(r.KeepClear, corners)
	}
	return r.checkClearCount(s)
}

// doubtUnit overrules a DXF that says inches or millimetres, if that leaves no room for a site. Templates say
// so whatever is drawn on them, and GDAL always says inches.
func (r *Reader) doubtUnit(d *drawing, s Source) {
	l, err := d.Layer(s.Layer)
	if err != nil {
		l = d.Whole()
	}
	bounds, drawn := l.Bounds()
	side, own := max(bounds.Size().X, bounds.Size().Z), vector.UnitOf(r.Recipe.Units)
	if drawn && r.Recipe.Site.DrawingUnits == "" && d.unit.Metres < 0.1 && side*d.unit.Metres < leastSite && side*own.Metres <= dimension.MaxSiteSide {
		r.warn(Source{File: s.File, FileKey: s.FileKey}, "it says that it is in %s, which would make the site %.2f across, so it is read in %s; site.drawing_units can say otherwise",
			d.unit.Plural, frame.Length(side*d.unit.Metres), own.Plural)
		d.unit = own
	}
}

// unitAdvice ends a message that a wrong unit may be the cause of.
func (d *drawing) unitAdvice() string {
	if d.EPSG != 0 {
		return ""
	}
	return fmt.Sprintf("; the drawing is read in %s, and site.drawing_units can say otherwise", d.unit.Plural)
}

// onlyLayer returns the name of the one layer that could hold the boundary, or "" if the file has no other.
func (r *Reader) onlyLayer(d *drawing, s Source) (string, error) {
	layers := d.Layers()
	if len(layers) < 2 {
		return "", nil
	}
	var names, closed, others []string
	for _, l := range layers {
		placed, err := r.placed(l, d, s)
		if err != nil {
			return "", err
		}
		// A layer that is past the limits holds no boundary.
		if areas, _, _ := placed.Areas(); len(areas) > 0 {
			names, closed = append(names, l.Name), append(closed, fmt.Sprintf("%.60q (%s)", l.Name, r.describe(areas)))
		} else {
			others = append(others, fmt.Sprintf("%.60q", l.Name))
		}
	}
	switch len(names) {
	case 0:
		return "", r.fault(s, "no layer has a closed outline; name one in site.boundary_layer to see why, from %s", vector.List(others))
	case 1:
		return names[0], nil
	}
	return "", r.fault(s, "say with site.boundary_layer which is the boundary: %s", vector.List(closed))
}

func (r *Reader) describe(areas []vector.Area) string {
	largest := slices.MaxFunc(areas, bySize)
	if len(areas) == 1 {
		return r.Recipe.Units.Sprintf("%.0f", frame.Area(sizeOf(largest)))
	}
	return r.Recipe.Units.Sprintf("%d outlines, of up to %.0f", len(areas), frame.Area(sizeOf(largest)))
}

func sizeOf(a vector.Area) float64 { return math.Abs(a.Outline.Area()) }

func bySize(a, b vector.Area) int { return cmp.Compare(sizeOf(a), sizeOf(b)) }

// onlyArea returns the one area that could be a site. It passes over small ones, such as the marks at a plot's corners.
func (r *Reader) onlyArea(areas []vector.Area, s Source) (vector.Area, error) {
	const speck = 4 // m²
	sites := slices.DeleteFunc(slices.Clone(areas), func(a vector.Area) bool { return sizeOf(a) < speck })
	if len(sites) == 0 {
		return slices.MaxFunc(areas, bySize), nil
	}
	if len(sites) == 1 {
		if len(areas) > 1 {
			r.warn(s, "besides the boundary it has %s under %g, left out", spelling.Counted(len(areas)-1, "outline"), frame.Area(speck))
		}
		return sites[0], nil
	}
	var listed []string
	advice, seen := "name one in site.boundary_layer", map[string]bool{"": true}
	for _, a := range sites {
		middle, name := geom.Bounds(a.Outline...).Centre(), ""
		if seen[a.Name] {
			advice = "put the boundary on a layer of its own"
		}
		if seen[a.Name] = true; a.Name != "" {
			name = fmt.Sprintf("%.60q of ", a.Name)
		}
		listed = append(listed, r.Recipe.Units.Sprintf("%s%.0f at [%#.0f, %#.0f]", name, frame.Area(sizeOf(a)), frame.Length(middle.X), frame.Length(middle.Z)))
	}
	return vector.Area{}, r.fault(s, "%d outlines could be the boundary, so %s: %s", len(sites), advice, vector.List(listed))
}

package course

import (
	"math"
	"path"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/format/survey/crs"
	"github.com/puttscape/puttscape/internal/format/survey/grid"
	"github.com/puttscape/puttscape/internal/format/survey/points"
	"github.com/puttscape/puttscape/internal/gen/surveyed"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// placeSurvey gives the recipe a site on its survey if it has none there, and narrows a large grid to what that site needs.
func (r *Recipe) placeSurvey() error {
	r.dropInheritedPlacing()
	switch t := r.Terrain; {
	case t.Points != "" && r.settings().Site.Boundary == nil:
		// A file that can't be read is reported when the land is made.
		if data, err := r.inputs.Read(t.Points, points.MaxBytes); err == nil {
			return r.surveyFault(r.placeOnPoints(data))
		}
	case t.Heightmap != "" && t.Extent == nil:
		return r.surveyFault(r.inputs.withGrid(r.placeOnGrid))
	}
	return nil
}

func (r *Recipe) surveyFault(err error) error {
	if err == nil {
		return nil
	}
	key, name := r.settings().Terrain.Survey()
	return r.fault(key, "%s: %w", name, err)
}

// dropInheritedPlacing keeps the extent and the height range of the picture that a revised course was made on from
// being laid on an elevation model that takes its place.
func (r *Recipe) dropInheritedPlacing() {
	file := r.file()
	if r.Revise.From == "" || file == nil || !file.Has("terrain.heightmap") || file.Has("terrain.extent") || file.Has("terrain.height_range") {
		return
	}
	_ = r.inputs.withGrid(func(f *grid.File) error { // a file that can't be read is reported when it is needed
		if f.Placed() && f.Shades == nil {
			r.Terrain.Extent, r.Terrain.HeightRange = nil, nil
		}
		return nil
	})
}

// siteOn sets the boundary from a survey, if the recipe gives no site, or only a size. It is saved with the course, so the
// site stays where it is when only a window of the survey is left.
func (r *Recipe) siteOn(s *surveyed.Survey) (err error) {
	own := r.settings()
	plot := geom.Bounds(own.Boundary()...)
	given := plot
	switch {
	case own.Site.Boundary != nil:
		return nil
	case own.Site.Size != nil:
		plot, err = s.Centred(plot, r.unit())
	default:
		plot, err = s.Site()
	}
	if err != nil || plot == given {
		return err
	}
	r.Site.Size = nil
	for _, corner := range plot.Polygon() {
		const steps = 1e4 // to a unit
		x, y := frame.Frame{Unit: r.unit()}.OutOfLayout(corner)
		r.Site.Boundary = append(r.Site.Boundary, []float64{math.Round(x*steps)/steps + 0, math.Round(y*steps)/steps + 0})
	}
	return nil
}

func (r *Recipe) placeOnPoints(data []byte) error {
	s, err := surveyed.OfPoints(data, r.Terrain.Columns, r.settings().SurveyUnit())
	if err != nil {
		return err
	}
	return r.siteOn(s)
}

// placeOnGrid puts in the place of the heightmap, unless that is small, a GeoTIFF of the window that the site needs. The land
// is made from that too, so it is the same when the course is made again.
func (r *Recipe) placeOnGrid(f *grid.File) error {
	const smallFile = 256 << 10 // bytes
	own := r.settings()
	s, err := surveyed.OfGrid(f, own.Terrain, own.SurveyUnit())
	if err == nil {
		err = r.siteOn(s)
	}
	if err != nil {
		return err
	}
	plot := geom.Bounds(r.settings().Boundary()...)
	if err := s.CheckCovers(plot); err != nil {
		return err
	}
	w := s.Window(plot)
	if r.Terrain.HeightRange != nil { // it spans the whole grid's heights
		w = f.Whole().Thinned(1, grid.MaxWindow)
	}
	mostlyNeeded := 2*float64(w.Cols*w.Rows) >= float64(f.Cols)*float64(f.Rows) && f.Size <= dimension.MaxRasterBytes
	if f.SelfContained && (f.Size <= smallFile || mostlyNeeded || r.Terrain.HeightRange != nil) {
		return nil
	}
	window, err := f.Read(w)
	if err == nil {
		r.inputs.files[r.Terrain.Heightmap], r.inputs.window = window.GeoTIFF(), true
	}
	return err
}

// withGrid lends the heightmap for a while, as a grid of which no more is read than is asked for. One in degrees is projected.
func (in *inputs) withGrid(use func(*grid.File) error) error {
	return grid.With(in.FS(), in.recipe.Terrain.Heightmap, func(f *grid.File) error {
		asked, _ := crs.Parse(in.recipe.Site.CRS)
		return use(f.Projected(asked))
	})
}

// surveySystem returns what the heightmap says of its coordinates. It is zero if there is none, or the recipe says where it lies.
func (in *inputs) surveySystem() (system grid.System, err error) {
	if t := in.recipe.Terrain; t.Heightmap == "" || t.Extent != nil {
		return system, nil
	}
	err = in.withGrid(func(f *grid.File) error {
		system = f.System
		return nil
	})
	return system, err
}

// savedName returns the name of an input in a course's folder.
func (in *inputs) savedName(name string) string {
	if in.window && name == in.recipe.Terrain.Heightmap {
		name = strings.TrimSuffix(name, path.Ext(name)) + ".tif"
	}
	return folder.PortableName(name)
}

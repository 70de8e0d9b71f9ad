package recipe

import (
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/format/survey/crs"
	"github.com/puttscape/puttscape/internal/format/survey/vector"
)

// CheckDrawings reports the faults of the keys that name drawings. It comes before those are read, and Check after.
func (r *Recipe) CheckDrawings(faults *tomlbind.Check) {
	c, s := &checker{faults, r}, r.Site
	switch {
	case s.BoundaryFile != "" && (s.Size != nil || s.Boundary != nil):
		c.Fault("site.boundary_file", "a site has one of a size, a boundary and a boundary_file")
	case s.BoundaryFile == "" && s.BoundaryLayer != "":
		c.Fault("site.boundary_layer", "needs site.boundary_file, the drawing that has the layer")
	}
	if len(s.KeepClearLayers) > 0 && s.KeepClearFile == "" && s.BoundaryFile == "" {
		c.Fault("site.keep_clear_layers", "needs site.keep_clear_file or site.boundary_file, the drawing that has the layers")
	}
	if len(s.KeepClearLayers) > MaxClearAreas {
		c.Fault("site.keep_clear_layers", "has %d layers, past the limit of %d", len(s.KeepClearLayers), MaxClearAreas)
	} else if i := slices.Index(s.KeepClearLayers, ""); i >= 0 {
		c.Fault(tomlbind.Item("site.keep_clear_layers", i), "must be the name of a layer")
	}
	switch code, ok := crs.Parse(s.CRS); {
	case s.CRS == "":
	case !ok:
		c.Fault("site.crs", "must be an EPSG code, such as \"EPSG:32632\", not %.60q", s.CRS)
	case !crs.TrueToScale(code):
		c.Fault("site.crs", "is the system that the site is laid out in, and %s doesn't keep lengths: give a projected one, such as a zone of UTM, or leave this out", crs.Name(code))
	}
	if s.DrawingUnits != "" && vector.ParseUnit(s.DrawingUnits).Key == "" {
		c.Fault("site.drawing_units", "can't be %.60q; choose one of %s", s.DrawingUnits, strings.Join(vector.UnitKeys(), ", "))
	}
	r.Existing.checkDrawings(c)
	if len(r.Ponds) > MaxPonds {
		checkPonds(c)
		return
	}
	for i, pond := range r.Ponds {
		switch key := tomlbind.Item("pond", i); {
		case !pond.Drawn():
		case pond.Outline != nil || pond.Centre != nil || pond.Radius != 0:
			c.Fault(key, "a pond from a file or a layer has no outline, centre or radius of its own")
		case pond.File == "" && s.BoundaryFile == "":
			c.Fault(key+".layer", "needs a file here, or site.boundary_file, the drawing that has the layer")
		}
	}
}

package outlines

import (
	"cmp"
	"fmt"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/survey/crs"
	"github.com/puttscape/puttscape/internal/format/survey/vector"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// A drawing is a file, and how its coordinates become the designer's.
type drawing struct {
	*vector.File
	unit    vector.Unit
	convert crs.Conversion // nil if it is in their system
}

// settleSystem takes the system that the recipe, the survey or the revised course has. Failing those a drawing may set it.
func (r *Reader) settleSystem() error {
	asked, _ := crs.Parse(r.Recipe.Site.CRS)
	if asked != 0 && r.Survey.EPSG != 0 && asked != r.Survey.EPSG {
		return r.Blame("site.crs", "is %s, but the heightmap says that it is in %s: leave this out", crs.Name(asked), crs.Name(r.Survey.EPSG))
	}
	r.EPSG = cmp.Or(asked, r.Survey.EPSG, r.Kept)
	return nil
}

func (r *Reader) open(s Source) (*drawing, error) {
	if d, ok := r.drawings[s.File]; ok {
		return d, nil
	}
	data, err := r.Open(s.File, vector.MaxBytes)
	if err != nil {
		return nil, err
	}
	s.Layer = ""
	d := &drawing{}
	if d.File, err = vector.Read(data); err != nil {
		return nil, r.Blame(s.FileKey, "%s: %w", s.File, err)
	}
	if r.drawings == nil {
		r.drawings = map[string]*drawing{}
	}
	r.drawings[s.File], d.unit = d, r.unitOf(d.File, s)
	return d, nil
}

// unitOf returns the unit that a file's coordinates are in. That of degrees doesn't matter.
func (r *Reader) unitOf(f *vector.File, s Source) vector.Unit {
	own, surveys := vector.UnitOf(r.Recipe.Units), vector.Unit{}
	for _, u := range []frame.Unit{frame.Metre, frame.Foot, frame.SurveyFoot} {
		if math.Abs(u.ToMetres(1)-r.Survey.Metres) < 1e-8 {
			surveys = vector.UnitOf(u)
		}
	}
	switch asked := vector.ParseUnit(r.Recipe.Site.DrawingUnits); {
	case crs.InMetres(f.EPSG) || crs.InDegrees(f.EPSG):
		return vector.UnitOf(frame.Metre)
	case asked.Key != "":
		return asked
	case f.EPSG != 0 && f.EPSG == r.Survey.EPSG && surveys.Key != "":
		return surveys
	case f.EPSG != 0:
		r.warn(s, "it is in %s, whose unit is not known here, so it is read in %s; site.drawing_units can say otherwise", crs.Name(f.EPSG), own.Plural)
	case f.Format == vector.GeoJSON:
		r.warn(s, "it names no system and is not in degrees, so it is read in %s", own.Plural)
	case f.Unit.Key == "ft" && (own.Key == "us-ft" || surveys.Key == "us-ft"):
		// Most programs have only the one word for both feet, which are a metre apart on a state's grid.
		return vector.UnitOf(frame.SurveyFoot)
	}
	return cmp.Or(f.Unit, own)
}

// layer returns a source's shapes in the designer's coordinates.
func (r *Reader) layer(s Source) (vector.Layer, error) {
	d, err := r.open(s)
	if err != nil {
		return vector.Layer{}, err
	}
	l := d.Whole()
	if s.Layer != "" {
		if l, err = d.Layer(s.Layer); err != nil {
			return l, r.Blame(s.LayerKey, "%s: %w", s.File, err)
		}
	}
	return r.placed(l, d, s)
}

func (r *Reader) placed(l vector.Layer, d *drawing, s Source) (_ vector.Layer, err error) {
	bounds, drawn := l.Bounds()
	if !drawn {
		return l, nil
	}
	if err := r.match(d, bounds.Centre(), Source{File: s.File, FileKey: s.FileKey}); err != nil {
		return l, err
	}
	l = l.Mapped(func(p geom.Vec2) geom.Vec2 {
		if d.convert == nil {
			return p.Scale(d.unit.Metres)
		}
		x, y, ok := d.convert(p.X, p.Z)
		if !ok && err == nil {
			err = r.fault(s, "[%.10g, %.10g] is far from the ground that %s covers; in degrees, the longitude comes first", p.X, p.Z, crs.Name(r.EPSG))
		}
		return geom.Vec2{X: x, Z: y}
	}, d.unit.Metres)
	return l, err
}

// match finds the conversion from a drawing's system to the designer's. If they have none yet, they get the
// drawing's, or for a boundary in degrees on land that is made up, the zone of UTM that holds a place on it.
func (r *Reader) match(d *drawing, place geom.Vec2, s Source) (err error) {
	if d.EPSG == 0 || d.convert != nil {
		return nil
	}
	if r.EPSG == 0 && crs.TrueToScale(d.EPSG) {
		r.EPSG = d.EPSG
	} else if r.EPSG == 0 {
		zone := crs.ZoneOf(d.EPSG, place.X, place.Z)
		if s.FileKey != boundaryKey || r.Recipe.Terrain.Surveyed() || r.Recipe.Revise.From != "" {
			return r.fault(s, "it is in %s, and %s: say which system that is with site.crs, such as \"EPSG:%d\" for the zone of UTM that the drawing is in",
				crs.Name(d.EPSG), r.unknownSystem(), zone)
		}
		r.EPSG = zone
	}
	if d.EPSG == r.EPSG {
		return nil
	}
	if d.convert, err = crs.Between(d.EPSG, r.EPSG); err != nil {
		return r.fault(s, "it is in %s and the site in %s, and %w. Convert it with a GIS, or with: ogr2ogr -t_srs EPSG:%d NEW.geojson FILE",
			crs.Name(d.EPSG), crs.Name(r.EPSG), err, r.EPSG)
	}
	return nil
}

func (r *Reader) unknownSystem() string {
	switch {
	case r.Survey.Name != "":
		return fmt.Sprintf("the survey is in %.80q, which has no EPSG code", r.Survey.Name)
	case r.Recipe.Terrain.Surveyed():
		return "the survey doesn't state its system"
	}
	return "the site is in coordinates of its own"
}

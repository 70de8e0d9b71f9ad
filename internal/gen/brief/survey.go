package brief

import (
	"context"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/survey/grid"
	"github.com/puttscape/puttscape/internal/format/survey/points"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/surveyed"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// ownLand returns the land of the designer's survey.
func (r Reader) ownLand() (landform.Land, error) {
	own := r.Recipe.Terrain
	if own.Points == "" {
		return r.heightmap()
	}
	data, err := r.Inputs.Read(own.Points, points.MaxBytes)
	if err != nil {
		return landform.Land{}, err
	}
	s, err := surveyed.OfPoints(data, own.Columns, r.Recipe.SurveyUnit())
	if err != nil {
		return landform.Land{}, r.blameSurvey(err)
	}
	for _, warning := range s.Warnings {
		r.warn("terrain.points", "%s", warning)
	}
	return r.landOn(s)
}

// gridLand returns the land of a heightmap that is a grid of heights, or a picture with gaps.
func (r Reader) gridLand(f *grid.File) (landform.Land, error) {
	own, unit := r.Recipe.Terrain, r.Recipe.SurveyUnit()
	s, err := surveyed.OfGrid(f, own, unit)
	if err != nil {
		return landform.Land{}, r.blameSurvey(err)
	}
	plan, _ := surveyed.Units(f.System, unit)
	typed := r.Recipe.Units.ToMetres(1)
	switch moved := own.Extent != nil && !surveyed.Repeats(f, own.Extent, unit); {
	case moved && f.Placed():
		e := f.Extent()
		r.warn("terrain.extent", "moves the whole heightmap from where it says it lies, which is %.10g, %.10g to %.10g, %.10g; "+
			"to use a part of it, leave this out and give site.boundary", e[0], e[1], e[2], e[3])
	case moved:
		r.warnOfStretch(f.Cols, f.Rows)
	case typed != 1 && plan != 1 && plan != typed: // one kind of foot, and the other
		r.warn("units", "are %v, and the heightmap's unit is the %s, so its coordinates are not quite yours: at this site they differ by %.1f",
			frame.UnitName{}, grid.UnitName(plan), frame.Length(geom.Bounds(r.Recipe.Boundary()...).Centre().Len()*math.Abs(plan/typed-1)))
	}
	return r.landOn(s)
}

func (r Reader) landOn(s *surveyed.Survey) (landform.Land, error) {
	key, _ := r.Recipe.Terrain.Survey()
	spared := r.Recipe.KeepClear()
	for _, b := range r.Recipe.Retained().Buildings { // no survey sees the ground under them
		spared = append(spared, b.Outline)
	}
	land, err := s.Land(r.Recipe.Boundary(), spared, func(warning error) { r.warn(key, "%v", warning) })
	if err != nil {
		return land, r.blameSurvey(err)
	}
	return land, nil
}

func (r Reader) blameSurvey(err error) error {
	key, name := r.Recipe.Terrain.Survey()
	return r.Blame(key, "%s: %w", name, err)
}

// hasGaps reports whether a picture marks some of its pixels as having no data.
func hasGaps(f *grid.File) bool {
	if !f.MarksGaps {
		return false
	}
	all, err := f.Summarise(context.Background()) // it is in memory, and no larger than a picture
	return err == nil && all.Missing > 0
}

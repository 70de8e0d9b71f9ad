package outlines

import (
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/format/survey/vector"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
)

// areas returns the closed outlines of a source, of which there is at least one, and tells of the lines that close none.
func (r *Reader) areas(s Source) ([]vector.Area, *vector.Loose, error) {
	l, err := r.layer(s)
	if err != nil {
		return nil, nil, err
	}
	areas, loose, err := l.Areas()
	unread := strings.Join(l.Unread(), ", ")
	switch {
	case err != nil:
		return nil, nil, r.fault(s, "%w", err)
	case areas == nil && unread != "":
		return nil, nil, r.fault(s, "it has no closed outline but in what can't be read (%s): make that a polyline or a polygon", unread)
	case areas == nil && loose != nil:
		return nil, nil, r.fault(s, "%w", loose.Cause)
	case areas == nil:
		return nil, nil, r.fault(s, "it has no closed outline%s", r.drawings[s.File].unitAdviceIfSmall(l))
	case unread != "":
		r.warn(s, "what can't be read is left out: %s", unread)
	}
	return areas, loose, nil
}

// unitAdviceIfSmall is unitAdvice for a layer so small that its outlines may have been taken for specks.
func (d *drawing) unitAdviceIfSmall(l vector.Layer) string {
	if bounds, _ := l.Bounds(); bounds.Size().Len() > 1 || bounds.Size().Len() == 0 {
		return ""
	}
	return d.unitAdvice()
}

func (r *Reader) warnOfLoose(loose *vector.Loose, s Source) {
	if loose != nil {
		r.warn(s, "some lines are left out, as %v", loose.Cause)
	}
}

// outlines returns those of a source that are on the site. A drawing has the neighbours' things too.
func (r *Reader) outlines(s Source, fateOfHoles string) (outlines [][][]float64, err error) {
	areas, loose, err := r.areas(s)
	if err != nil {
		return nil, err
	}
	r.warnOfLoose(loose, s)
	plot := r.plot()
	for _, a := range areas {
		inLayout := geom.Polygon(lists.Map(a.Outline, func(p geom.Vec2) geom.Vec2 { return geom.Vec2{X: p.X, Z: -p.Z} }))
		if plot != nil && (!geom.Bounds(plot...).Overlaps(geom.Bounds(inLayout...)) || plot.Gap(inLayout) > 0) {
			continue
		}
		if len(a.Holes) > 0 {
			p := a.Holes[0][0]
			r.warn(s, "an outline has a hole at [%#.1f, %#.1f], and %s", frame.Length(p.X), frame.Length(p.Z), fateOfHoles)
		}
		corners, err := r.corners(a.Outline, s)
		if err != nil {
			return nil, err
		}
		outlines = append(outlines, corners)
	}
	if outlines == nil {
		p, middle := areas[0].Outline[0], geom.Bounds(plot...).Centre()
		return nil, r.fault(s, "none of its outlines is on the site: one is at [%#.1f, %#.1f], and the site is round [%#.1f, %#.1f]%s",
			frame.Length(p.X), frame.Length(p.Z), frame.Length(middle.X), frame.Length(-middle.Z), r.drawings[s.File].unitAdvice())
	}
	return outlines, nil
}

// plot returns the boundary in the layout frame, or nil if it is not known yet.
func (r *Reader) plot() geom.Polygon {
	placed := *r.Recipe
	r.Apply(&placed)
	plot := placed.Boundary()
	if placed.Terrain.Surveyed() && placed.Site.Boundary == nil { // the site has yet to be found on the survey
		plot = nil
	}
	return plot
}

func (r *Reader) readKeepClear(s Source) error {
	outlines, err := r.outlines(s, "that is kept clear too")
	if err != nil {
		return err
	}
	r.KeepClear = append(r.KeepClear, outlines...)
	return r.checkClearCount(s)
}

func (r *Reader) checkClearCount(s Source) error {
	if count := len(r.Recipe.Site.KeepClear) + len(r.KeepClear); count > recipe.MaxClearAreas {
		return r.fault(s, "with it there are %d areas to keep clear, past the limit of %d", count, recipe.MaxClearAreas)
	}
	return nil
}

func (r *Reader) readPonds(s Source, table int) error {
	outlines, err := r.outlines(s, "that is water too, since a pond has no island")
	if err != nil {
		return err
	}
	before := len(r.Ponds)
	for _, outline := range outlines {
		if (recipe.Area{Outline: outline}).Polygon().Area() > recipe.LeastPondArea {
			r.Ponds = append(r.Ponds, Pond{table, outline})
		}
	}
	switch made := len(r.Ponds) - before; {
	case made == 0:
		return r.fault(s, "its outlines are under the %g that a pond needs", frame.Area(recipe.LeastPondArea))
	case len(r.Ponds) > recipe.MaxPonds:
		return r.fault(s, "with it there are %d ponds, past the limit of %d", len(r.Ponds), recipe.MaxPonds)
	case made < len(outlines):
		r.warn(s, "it has %s under the %g that a pond needs, left out", spelling.Counted(len(outlines)-made, "outline"), frame.Area(recipe.LeastPondArea))
	}
	return nil
}

// corners returns an outline as a recipe would have it. One with too many corners loses those that matter least.
func (r *Reader) corners(outline geom.Polygon, s Source) ([][]float64, error) {
	const unnoticed = 0.02 // m
	whole, tolerance := outline, 0.001
	for len(outline) > recipe.MaxAreaCorners {
		tolerance *= 2
		outline = vector.Simplified(whole, tolerance)
	}
	if tolerance > unnoticed {
		r.warn(s, "an outline has %d corners, and to come within the limit of %d it is moved by up to %.2f", len(whole), recipe.MaxAreaCorners, frame.Length(tolerance))
	}
	if first, _, crosses := recipe.SelfCrossing(outline); crosses {
		side := outline.Edge(first - 1)
		return nil, r.fault(s, "an outline crosses itself between [%#.2f, %#.2f] and [%#.2f, %#.2f]",
			frame.Length(side.A.X), frame.Length(side.A.Z), frame.Length(side.B.X), frame.Length(side.B.Z))
	}
	return lists.Map(outline, func(p geom.Vec2) []float64 { return []float64{site.Round(p.X), site.Round(p.Z)} }), nil
}

// Package plan draws a course as a landscape architect would: to scale on A3, in the designer's own
// coordinates and unit. It makes drawings, which a writer such as package svg turns into files.
package plan

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// The sheet, in millimetres.
const (
	paperWidth, paperHeight = 420, 297
	paperMargin             = 8
	panelWidth              = 98 // of the column on the right, which holds the tables and the title
	gridMargin              = 7  // between the border and the drawing, for the coordinates
	siteMargin              = 13 // the least between the site and the drawing's edge, for dimensions
)

const (
	white  = "#ffffff"
	ink    = "#22282a"
	grey   = "#69716f"
	faint  = "#c9cecb"
	accent = "#c0392b"
)

func border() geom.Rect { return box(0, 0, paperWidth, paperHeight).Grow(-paperMargin) }

func panel() geom.Rect {
	return geom.Rect{Min: xy(border().Max.X-panelWidth, border().Min.Z), Max: border().Max}
}

// viewArea returns the part of the sheet that shows the ground.
func viewArea() geom.Rect {
	return geom.Rect{Min: border().Min, Max: xy(panel().Min.X, border().Max.Z)}.Grow(-gridMargin)
}

// scaleFor returns the largest of the scales on an architect's rule at which a site fits, as the n of 1:n.
func scaleFor(size geom.Vec2) int {
	space := viewArea().Grow(-siteMargin).Size()
	scales := []int{20, 25, 50, 75, 100, 125, 150, 200, 250, 300, 400, 500, 750, 1000, 1250, 1500, 2000, 2500, 5000, 7500, 10000}
	for _, n := range scales {
		if size.X*1000 <= space.X*float64(n) && size.Z*1000 <= space.Z*float64(n) {
			return n
		}
	}
	return scales[len(scales)-1]
}

// windowOn returns the ground to draw: the whole site, or only the course if that would be too small to read.
func windowOn(c *site.Course) (window geom.Rect, partial bool) {
	const (
		legible = 500 // the n of 1:n up to which a lane is plain to see
		setting = 4   // m of ground shown round the course
	)
	whole := box(-c.Size[0]/2, -c.Size[1]/2, c.Size[0], c.Size[1])
	window = geom.Bounds(c.Gate.Forecourt...).Union(geom.Bounds(c.Gate.Kiosk...))
	for _, h := range c.Holes {
		for _, t := range h.Tiles {
			window = window.Union(geom.Bounds(geom.Plan(t.Vertices)...))
		}
	}
	for _, l := range c.Landmarks {
		window = window.Union(geom.Bounds(l.Footprint(0)...))
	}
	for _, w := range c.Walkways {
		window = window.Union(geom.Bounds(geom.Plan(w.Points)...))
	}
	if scale := scaleFor(whole.Size()); scale > legible && scale >= 2*scaleFor(window.Grow(setting).Size()) {
		return window.Grow(setting), true
	}
	return whole, false
}

// A sheet builds one drawing of a course.
type sheet struct {
	canvas
	course   *site.Course
	frame    frame.Frame
	features *site.Features
	species  map[string]theme.Species // of each plant, by its id
	metre    float64                  // its length on the paper, in mm
	// window is the ground that the drawing is fitted to: the site, or if partial, the course alone.
	window  geom.Rect
	partial bool
	site    geom.Polygon
	costs   costMap

	interval float64   // between contours, in the designer's unit
	contours []contour // kept to be labelled
	key      []keyItem // what has been drawn that needs explaining
}

// Drawing returns the plan of a course, which must be valid and have its ids.
func Drawing(c *site.Course) *drawing.Drawing { return drawingIn(c, c.Site.Frame()) }

func drawingIn(c *site.Course, f frame.Frame) *drawing.Drawing {
	s := &sheet{course: c, frame: f, features: c.Features(), species: map[string]theme.Species{}, costs: newCostMap(viewArea().Grow(-1))}
	for _, p := range c.Plants {
		s.species[p.ID], _ = c.Theme.Plant(p.Species)
	}
	s.window, s.partial = windowOn(c)
	s.view = drawing.Viewport{Area: viewArea(), Centre: s.window.Centre(), Scale: scaleFor(s.window.Size())}
	s.metre = s.view.Metre()
	s.site = s.all(c.Site.Boundary)
	return s.page("site plan", func() {
		s.clipped(path{}.rect(viewArea()), s.drawSite)
		s.annotate()
		s.drawPanel()
	})
}

// drawSite draws what is on the ground, from the lowest layer up.
func (s *sheet) drawSite() {
	s.onGround(groundLayer, "ground", s.ground)
	s.onGround(flowersLayer, "flowers", s.flowers)
	s.onGround(contoursLayer, "contours", s.drawContours)
	s.onGround(waterLayer, "water", s.water)
	s.onGround(reedsLayer, "reeds", s.reeds)
	s.onGround(keepClearLayer, "keep-clear", s.keepClear)
	s.onGround(shrubsLayer, "shrubs", s.shrubs)
	s.onGround(wallsLayer, "walls", s.walls)
	s.onGround(gateLayer, "gate", s.gate)
	s.onGround(walkwaysLayer, "walkways", s.walkways)
	s.onGround(holesLayer, "holes", s.holes)
	if len(s.course.Landmarks) > 0 {
		s.onGround(landmarksLayer, "landmarks", s.landmarks)
	}
	s.onGround(propsLayer, "props", s.props)
	s.onGround(treesLayer, "trees", s.trees)
	s.onGround(boundaryLayer, "boundary", s.boundary)
}

// annotate adds marks and labels, the most important first, since each keeps later ones off its place.
func (s *sheet) annotate() {
	s.avoidFeatures()
	s.onGround(dimensionsLayer, "dimensions", s.dimensions)
	s.onGround(playLayer, "play", s.play)
	s.onGround(numbersLayer, "numbers", s.numbers)
	s.revisionClouds()
	s.onGround(notesLayer, "notes", s.notes)
	s.onGround(levelsLayer, "levels", s.levels)
	s.onPaper("grid", s.grid)
	if s.partial {
		s.onPaper("location", s.location)
	}
}

// at returns where a point of the world is on the paper.
func (s *sheet) at(p geom.Vec2) point { return s.view.ToPaper(p) }

// all returns where some points of the world are on the paper.
func (s *sheet) all(points []geom.Vec2) geom.Polygon {
	on := make(geom.Polygon, len(points))
	for i, p := range points {
		on[i] = s.at(p)
	}
	return on
}

// flat is all for points in space.
func (s *sheet) flat(points []geom.Vec3) geom.Polygon { return s.all(geom.Plan(points)) }

// unit returns the length on the paper of the designer's unit.
func (s *sheet) unit() float64 { return s.frame.Unit.ToMetres(s.metre) }

// sized returns the length on the paper of some metres, held within limits so that it can be seen.
func (s *sheet) sized(metres, least, most float64) float64 {
	return min(max(metres*s.metre, least), most)
}

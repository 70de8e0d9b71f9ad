// Package plan draws a course as a landscape architect would: to scale on A3, in the designer's own
// coordinates and unit. It makes drawings, which a writer such as package svg turns into files.
package plan

import (
	"cmp"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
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

// windowOn returns the ground to draw: the whole site, or only the course if that would be too small to read.
func (a *album) windowOn() (window geom.Rect, partial bool) {
	const (
		legible = 500 // the n of 1:n up to which a lane is plain to see
		setting = 4   // m of ground shown round the course
	)
	c := a.course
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
	for _, w := range c.Ways() {
		window = window.Union(geom.Bounds(geom.Plan(w.Points)...))
	}
	if scale := a.fitted(whole).Scale; scale > legible && scale >= 2*a.fitted(window.Grow(setting)).Scale {
		return window.Grow(setting), true
	}
	return whole, false
}

// A sheet builds one drawing of a course.
type sheet struct {
	canvas
	album
	title    string
	bookmark string  // its name in a list of sheets, if that says more than the title
	pale     bool    // the greens are washed out, so that figures can be read on them
	tinted   bool    // the site is washed with the colour of its lawn
	note     string  // a line for the title block
	part     bool    // it is one of several that share the ground between them
	metre    float64 // its length on the paper, in mm
	site     geom.Polygon
	costs    costMap
	// runOn are the sheets that hold what the panel had no room for.
	runOn []*sheet

	interval float64   // between contours, in the designer's unit
	contours []contour // kept to be labelled
	key      []keyItem // what has been drawn that needs explaining
}

// newSheet starts a sheet with a view of the ground, or with the zero view, one of tables alone.
func (a *album) newSheet(title string, view drawing.Viewport) *sheet {
	s := &sheet{album: *a, title: title, canvas: canvas{view: view}}
	if view.Scale > 0 {
		s.metre, s.site, s.costs = view.Metre(), s.all(a.course.Site.Boundary), newCostMap(view.Area.Grow(-1))
	}
	s.draw(pen{Fill: white}, path{}.rect(box(0, 0, paperWidth, paperHeight)))
	return s
}

// finish adds the title block and the border, and returns the drawing.
func (s *sheet) finish(number, of int) *drawing.Drawing {
	s.onPaper("title", func() { s.titleBlock(number, of) })
	s.draw(pen{Stroke: ink, Width: 0.5}, path{}.rect(border()))
	return &drawing.Drawing{
		Project: drawing.Plain(s.course.Name), Title: drawing.Plain(cmp.Or(s.bookmark, s.title)), Size: xy(paperWidth, paperHeight),
		Frame: s.frame, View: s.view, Items: s.open.Items,
	}
}

// Drawing returns the plan of a course, which must be valid and have its ids.
func Drawing(c *site.Course) *drawing.Drawing { return drawingIn(c, c.Site.Frame()) }

func drawingIn(c *site.Course, f frame.Frame) *drawing.Drawing {
	a := newAlbum(c, f)
	s := a.newSheet("Site plan", a.fitted(a.window))
	s.sitePlan()
	s.scorecardPanel(s.keySection("Key", keyPlay, keyLand), s.keySection("Planting", keyTrees, keyPlants), s.figures(), s.revisionTable())
	if len(c.Holes) > mostOnPlan {
		return s.finish(1, 2)
	}
	return s.finish(1, 1)
}

func (s *sheet) sitePlan() {
	s.note = "Contours show the finished ground. Set out tees and cups from scorecard.csv."
	if s.inSet {
		s.note = "Contours show the finished ground. Set out from setting-out.csv."
	}
	s.tinted = true
	s.inView(s.drawSite)
	s.annotate()
}

// inView shows what a function draws only in the viewport.
func (s *sheet) inView(draw func()) { s.clipped(path{}.rect(s.view.Area), draw) }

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
	s.existing()
	s.surveyLimit()
	s.onGround(boundaryLayer, "boundary", s.boundary)
}

// annotate adds marks and labels, the most important first, since each keeps later ones off its place.
func (s *sheet) annotate() {
	s.avoidFeatures()
	inset := s.roomForInset()
	s.onGround(dimensionsLayer, "dimensions", s.dimensions)
	s.onGround(playLayer, "play", func() { s.inView(s.play) })
	s.onGround(numbersLayer, "numbers", s.numbers)
	s.revisionClouds()
	s.onGround(notesLayer, "notes", s.notes)
	s.onGround(levelsLayer, "levels", func() {
		s.levels()
		s.onGround(contourLabelsLayer, "", s.labelContours)
	})
	s.onPaper("grid", s.grid)
	if s.partial && !s.part {
		s.onPaper("location", func() { s.locationInset(inset) })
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

// shows reports whether a rectangle round some points of the paper is in view.
func (s *sheet) shows(points ...point) bool { return geom.Bounds(points...).Overlaps(s.view.Area) }

// flat is all for points in space.
func (s *sheet) flat(points []geom.Vec3) geom.Polygon { return s.all(geom.Plan(points)) }

// unit returns the length on the paper of the designer's unit.
func (s *sheet) unit() float64 { return s.frame.Unit.ToMetres(s.metre) }

// sized returns the length on the paper of some metres, held within limits so that it can be seen.
func (s *sheet) sized(metres, least, most float64) float64 {
	return min(max(metres*s.metre, least), most)
}

// Package plan draws a course as a landscape architect would: in SVG, to scale on A3, in the
// designer's own coordinates.
package plan

import (
	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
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

// frame returns the part of the sheet that shows the ground.
func frame() geom.Rect {
	return geom.Rect{Min: border().Min, Max: xy(panel().Min.X, border().Max.Z)}.Grow(-gridMargin)
}

// scaleFor returns the largest of the scales on an architect's rule at which a site fits, as the n of 1:n.
func scaleFor(size geom.Vec2) int {
	space := frame().Grow(-siteMargin).Size()
	scales := []int{20, 25, 50, 75, 100, 125, 150, 200, 250, 300, 400, 500, 750, 1000, 1250, 1500, 2000, 2500, 5000, 7500, 10000}
	for _, n := range scales {
		if size.X*1000 <= space.X*float64(n) && size.Z*1000 <= space.Z*float64(n) {
			return n
		}
	}
	return scales[len(scales)-1]
}

// windowOn returns the whole site, unless the course would be lost in it.
func windowOn(c *course.Course) (window geom.Rect, partial bool) {
	const (
		legible = 500 // the n of 1:n up to which a lane is plain to see
		setting = 4   // m of ground shown round the course
	)
	site := box(-c.Size[0]/2, -c.Size[1]/2, c.Size[0], c.Size[1])
	window = geom.Bounds(c.Gate.Forecourt...).Union(geom.Bounds(c.Gate.Kiosk...))
	for _, h := range c.Holes {
		for _, t := range h.Tiles {
			window = window.Union(geom.Bounds(geom.Plan(t.Vertices)...))
		}
	}
	for _, w := range c.Walkways {
		window = window.Union(geom.Bounds(geom.Plan(w.Points)...))
	}
	if whole := scaleFor(site.Size()); whole > legible && whole >= 2*scaleFor(window.Grow(setting).Size()) {
		return window.Grow(setting), true
	}
	return site, false
}

// A sheet is a drawing of one course in the making.
type sheet struct {
	canvas
	course *course.Course
	theme  *theme.Theme
	scale  int     // the n of 1:n
	metre  float64 // its length on the paper, in mm
	// window is the ground that the drawing is fitted to: the site, or if partial, the course alone.
	window  geom.Rect
	partial bool
	site    geom.Polygon
	room    room

	interval float64   // m between contours
	contours []contour // kept to be labelled
	key      []keyItem // what has been drawn that needs explaining
}

func newSheet(c *course.Course) (*sheet, error) {
	t, err := theme.Of(c)
	if err != nil {
		return nil, err
	}
	s := &sheet{course: c, theme: t, room: newRoom(frame().Grow(-1))}
	s.window, s.partial = windowOn(c)
	s.scale = scaleFor(s.window.Size())
	s.metre = 1000 / float64(s.scale)
	s.site = s.all(c.Site.Boundary)
	return s, nil
}

// Drawing returns the plan of a course.
func Drawing(c *course.Course) ([]byte, error) {
	s, err := newSheet(c)
	if err != nil {
		return nil, err
	}
	s.begin(c.Name + ": site plan")
	s.clipped(path{}.rect(frame()), func() {
		s.layer("ground", s.ground)
		s.layer("flowers", s.flowers)
		s.layer("contours", s.drawContours)
		s.layer("water", s.water)
		s.layer("reeds", s.reeds)
		s.layer("keep-clear", s.keepClear)
		s.layer("shrubs", s.shrubs)
		s.layer("walls", s.walls)
		s.layer("gate", s.gate)
		s.layer("walkways", s.walkways)
		s.layer("holes", s.holes)
		s.layer("props", s.props)
		s.layer("trees", s.trees)
		s.layer("boundary", s.boundary)
	})
	// Labels come in order of need, since each keeps the later ones off its place.
	s.layer("dimensions", s.dimensions)
	s.layer("play", s.play)
	s.layer("numbers", s.numbers)
	s.layer("notes", s.notes)
	s.layer("levels", s.levels)
	s.layer("grid", s.grid)
	if s.partial {
		s.layer("location", s.location)
	}
	s.drawPanel()
	return s.end(), nil
}

// at returns where a point of the world is on the paper.
func (s *sheet) at(p geom.Vec2) point {
	return frame().Centre().Add(p.Sub(s.window.Centre()).Scale(s.metre))
}

func (s *sheet) all(points []geom.Vec2) geom.Polygon {
	on := make(geom.Polygon, len(points))
	for i, p := range points {
		on[i] = s.at(p)
	}
	return on
}

// flat is all for points in space.
func (s *sheet) flat(points []geom.Vec3) geom.Polygon { return s.all(geom.Plan(points)) }

// under returns the point of the world that a point on the paper shows.
func (s *sheet) under(p point) geom.Vec2 {
	return p.Sub(frame().Centre()).Scale(1 / s.metre).Add(s.window.Centre())
}

// level returns a height in the designer's terms.
func (s *sheet) level(y float64) float64 { return y + s.course.Site.Origin[2] }

// sized returns the length on the paper of some metres, held within limits so that it can be seen.
func (s *sheet) sized(metres, least, most float64) float64 {
	return min(max(metres*s.metre, least), most)
}

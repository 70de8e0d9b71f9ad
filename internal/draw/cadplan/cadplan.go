// Package cadplan makes a course's model for CAD. It has the site plan's layers, and adds what an A3 sheet
// has no room for: the whole site's contours, the lines of the works, and the points that set them out.
package cadplan

import (
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/draw/dxf"
	"github.com/puttscape/puttscape/internal/draw/plan"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/setout"
)

// A model gathers the layers that are not the plan's.
type model struct {
	*site.Course
	view   drawing.Viewport
	layers []*drawing.Layer
}

// Model returns the model of a valid course, with its setting-out points.
func Model(c *site.Course, pegs []setout.Line) dxf.Model {
	sheet := plan.Drawing(c)
	m := &model{Course: c, view: sheet.View}
	m.contours()
	m.lanes()
	m.ways()
	m.railings()
	m.accessible()
	m.furniture()
	m.planting()
	m.pegs(pegs)
	m.names()
	own := len(m.layers)
	for _, l := range sheet.Layers() {
		replaced := slices.ContainsFunc(m.layers[:own], func(other *drawing.Layer) bool { return other.Name == l.Name })
		if l.Space == drawing.World && !replaced && !forPaperOnly(l.Name) {
			for i, t := range l.Texts { // not every font of a CAD program has a true minus sign
				l.Texts[i].Text = strings.ReplaceAll(t.Text, "−", "-")
			}
			m.layers = append(m.layers, l)
		}
	}
	made := dxf.Model{Frame: sheet.Frame, View: sheet.View}
	for _, l := range m.layers {
		made.Layers = append(made.Layers, styled(*l))
	}
	return made
}

// forPaperOnly reports whether a layer of the plan is a wash or a patch, or goes with the plan's own contours.
func forPaperOnly(layer string) bool {
	return layer == "GROUND" || layer == "MASKS" || layer == "GRID" || strings.HasPrefix(layer, "CONTOURS")
}

// colours are by the start of a layer's name, and the first that fits is taken. Each shows on black and on white.
var colours = []struct {
	start  string
	colour dxf.Colour
}{
	{existingContours, 8}, {"CONTOURS", 34}, {"BOUNDARY", 1}, {"HOLES-TILES", 83}, {"HOLES", 94}, {"HAZARDS", 42}, {"OBSTACLES", 30},
	{"TEES", 150}, {"CUPS", 1}, {"PLAY", 8}, {"WATER", 140}, {"WALLS", 14}, {"HANDRAILS", 6}, {"GUARDS", 6}, {"FENCE", 24}, {"DECKS", 32},
	{"PLANTING", 74}, {"TREES", 74}, {"KEEP-CLEAR", 193}, {"SURVEY", 200}, {"SETTING-OUT", 210}, {"REVISIONS", 1}, {"LANDMARKS", 22},
	{"ACCESSIBLE", 160},
}

func styled(l drawing.Layer) dxf.Layer {
	s := dxf.Layer{
		Layer: l, Colour: dxf.Ink,
		Dashed: slices.Contains([]string{existingContours, "PLAY", "KEEP-CLEAR"}, l.Name) || strings.HasSuffix(l.Name, overGaps),
		Off:    slices.Contains([]string{tilesLayer, pegsLayer, pegNumbersLayer, propNamesLayer, flowersLayer}, l.Name),
	}
	for _, c := range colours {
		if strings.HasPrefix(l.Name, c.start) {
			s.Colour = c.colour
			break
		}
	}
	return s
}

// layer returns the layer of a name, which it adds if it is new.
func (m *model) layer(name string) *drawing.Layer {
	if i := slices.IndexFunc(m.layers, func(l *drawing.Layer) bool { return l.Name == name }); i >= 0 {
		return m.layers[i]
	}
	m.layers = append(m.layers, &drawing.Layer{Name: name, Space: drawing.World})
	return m.layers[len(m.layers)-1]
}

// line adds an open line, or one point.
func (m *model) line(layer string, points ...geom.Vec3) {
	l := m.layer(layer)
	l.Geometry = append(l.Geometry, drawing.Polyline{Points: points})
}

func (m *model) outline(layer string, corners []geom.Vec3) {
	l := m.layer(layer)
	l.Geometry = append(l.Geometry, drawing.Polyline{Points: corners, Closed: true})
}

// symbol adds a figure that has no level.
func (m *model) symbol(layer string, f drawing.Figure) {
	l := m.layer(layer)
	l.Shapes = append(l.Shapes, drawing.Shape{Path: drawing.Path{f}})
}

func (m *model) circle(layer string, centre geom.Vec2, radius float64) {
	m.symbol(layer, drawing.Figure{Kind: drawing.Circle, Points: []geom.Vec2{centre}, Radius: radius})
}

func (m *model) text(layer string, t drawing.Text) {
	l := m.layer(layer)
	l.Texts = append(l.Texts, t)
}

package dxf

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
)

// The flags of a polyline and of its vertices.
const (
	closedFlag  = 1
	inSpaceFlag = 8
	vertexFlag  = 32
	// evenDashes runs the pattern of dashes on through the vertices.
	evenDashes = 128
)

func (e *encoder) entities(l drawing.Layer) {
	for _, line := range l.Geometry {
		e.polyline(l.Name, line)
	}
	for i := 0; i < len(l.Shapes) && len(l.Geometry) == 0; i++ {
		for _, f := range l.Shapes[i].Path {
			e.figure(l.Name, f)
		}
	}
	for _, t := range l.Texts {
		e.text(l.Name, t)
	}
}

// entity starts one in model space, or in another entity, and returns its handle.
func (e *encoder) entity(kind, layer string, owner handle) handle {
	h := e.newHandle()
	e.tags(0, kind, 5, h, 330, owner, 100, "AcDbEntity", 8, layer)
	return h
}

// placed converts a point, and takes it into the extents.
func (e *encoder) placed(p geom.Vec3) point {
	q := e.converted(p)
	for i := range q {
		e.low[i], e.high[i] = min(e.low[i], q[i]), max(e.high[i], q[i])
	}
	return q
}

// onDatum returns a point of a symbol or a note. These have no height, so they lie at level 0, as in a flat drawing.
func (e *encoder) onDatum(p geom.Vec2) geom.Vec3 { return p.At(e.Frame.Height(0)) }

// polyline writes a level line as a light polyline with an elevation, which CAD programs can offset and hatch.
func (e *encoder) polyline(layer string, line drawing.Polyline) {
	points := slices.Compact(slices.Clone(line.Points))
	if n := len(points); n > 2 && points[0] == points[n-1] {
		points, line.Closed = points[:n-1], true
	}
	flags := 0
	if line.Closed && len(points) > 2 {
		flags = closedFlag
	}
	switch {
	case len(points) == 0:
	case len(points) == 1:
		e.entity("POINT", layer, modelSpace)
		e.tags(100, "AcDbPoint", 10, e.placed(points[0]))
	case !slices.ContainsFunc(points, func(p geom.Vec3) bool { return p.Y != points[0].Y }):
		e.lightPolyline(layer, points, flags, 0)
	default:
		owner := e.entity("POLYLINE", layer, modelSpace)
		e.tags(100, "AcDb3dPolyline", 66, 1, 10, point{}, 70, flags|inSpaceFlag)
		for _, p := range points {
			e.entity("VERTEX", layer, owner)
			e.tags(100, "AcDbVertex", 100, "AcDb3dPolylineVertex", 10, e.placed(p), 70, vertexFlag)
		}
		e.entity("SEQEND", layer, owner)
	}
}

// lightPolyline writes a level line. Its sides are counter-clockwise arcs of a radius, unless that is 0.
func (e *encoder) lightPolyline(layer string, points []geom.Vec3, flags int, radius float64) {
	e.entity("LWPOLYLINE", layer, modelSpace)
	e.tags(100, "AcDbPolyline", 90, len(points), 70, flags|evenDashes, 38, e.Frame.Level(points[0].Y))
	for i, p := range points {
		at := e.placed(p)
		if e.tags(10, flat(at[:2])); radius > 0 {
			halfAngle := math.Asin(min(p.Dist(points[(i+1)%len(points)])/2/radius, 1))
			e.tags(42, math.Tan(halfAngle/2))
		}
	}
}

func (e *encoder) figure(layer string, f drawing.Figure) {
	points := make([]geom.Vec3, len(f.Points))
	for i, p := range f.Points {
		points[i] = e.onDatum(p)
	}
	switch f.Kind {
	case drawing.Circle:
		e.entity("CIRCLE", layer, modelSpace)
		e.tags(100, "AcDbCircle", 10, e.converted(points[0]), 40, e.Frame.Unit.FromMetres(f.Radius))
		for _, corner := range geom.Bounds(f.Points[0]).Grow(f.Radius).Polygon() {
			e.placed(e.onDatum(corner))
		}
	case drawing.Arcs:
		e.lightPolyline(layer, points, closedFlag, f.Radius)
	default:
		e.polyline(layer, drawing.Polyline{Points: points, Closed: f.Kind == drawing.Polygon})
	}
}

// text writes a single-line text, which has no formatting codes but those that literal disarms.
func (e *encoder) text(layer string, t drawing.Text) {
	const middle = 2 // of the capitals' height
	content := literal(t.Text)
	if content == "" {
		return
	}
	at, across := e.placed(e.onDatum(t.At)), [...]int{drawing.Left: 0, drawing.Middle: 1, drawing.Right: 2}[t.Anchor]
	e.entity("TEXT", layer, modelSpace)
	e.tags(100, "AcDbText", 10, at, 40, e.onGround(t.Size*drawing.CapHeight), 1, content, 50, t.Turn*180/math.Pi, 72, across, 11, at)
	e.tags(100, "AcDbText", 73, middle)
}

// codeStart matches the first character of %%d and its like, of a field, and of a numbered character such as \U+00E9.
var codeStart = regexp.MustCompile(`%[%<]|\\[UuMm]\+`)

// literal returns a text that CAD programs show as it is. They disagree on how a code is escaped, so
// a space of no width breaks each one up.
func literal(text string) string {
	text = drawing.Plain(strings.ToValidUTF8(text, "\uFFFD"))
	for codeStart.MatchString(text) { // codes may overlap, as in %%%
		text = codeStart.ReplaceAllStringFunc(text, func(code string) string { return code[:1] + "\u200B" + code[1:] })
	}
	return strings.ReplaceAll(text, "^", "^ ") // a caret alone starts a control character
}

package vector

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
)

const maxBlockDepth = 16

// A placement takes an entity's coordinates to the drawing's. Like them it has Z up.
type placement struct{ origin, x, y, z geom.Vec3 }

var unmoved = placement{x: geom.Vec3{X: 1}, y: geom.Vec3{Y: 1}, z: geom.Vec3{Z: 1}}

func (p placement) along(v geom.Vec3) geom.Vec3 {
	return p.x.Scale(v.X).Add(p.y.Scale(v.Y)).Add(p.z.Scale(v.Z))
}

// inPlan returns where a point lies on the drawing.
func (p placement) inPlan(v geom.Vec3) geom.Vec2 {
	v = p.origin.Add(p.along(v))
	return geom.Vec2{X: v.X, Z: v.Y}
}

// after returns the placement that applies another first.
func (p placement) after(q placement) placement {
	return placement{p.origin.Add(p.along(q.origin)), p.along(q.x), p.along(q.y), p.along(q.z)}
}

func (p placement) scale() float64 { return max(p.x.Len(), p.y.Len()) }

// normal returns an entity's extrusion direction. One that has been mirrored points down.
func (r record) normal() geom.Vec3 {
	if n := r.point(210); n.Len() > 0 {
		return n.Unit()
	}
	return unmoved.z
}

// ownAxes returns an entity's object coordinate system, by the arbitrary axis algorithm.
func (r record) ownAxes() placement {
	n, across := r.normal(), unmoved.z
	if max(math.Abs(n.X), math.Abs(n.Y)) < 1.0/64 {
		across = unmoved.y
	}
	x := across.Cross(n).Unit()
	return placement{x: x, y: n.Cross(x), z: n}
}

// A tracer turns a document's entities into a file's shapes.
type tracer struct {
	*File
	*document
}

// A setting is where some entities are drawn: in the drawing itself, or in a block that is placed there.
type setting struct {
	placement
	layer  string   // of the block, which its entities on layer 0 take
	blocks []string // the names of those that it is in
}

func (f *File) readDXF(text string) error {
	d, err := parseDXF(text)
	if err != nil {
		return err
	}
	code := d.variable("$INSUNITS")
	if f.Unit = findUnit(func(u Unit) bool { return float64(u.insUnits) == code }); code != 0 && f.Unit == (Unit{}) {
		return fmt.Errorf("its $INSUNITS is %g, which is no unit that a site is drawn in: set the drawing's units, and save it again", code)
	}
	return tracer{f, d}.traceAll(d.entities, setting{placement: unmoved, layer: "0"})
}

// A lineError is the fault of the entity on a line.
type lineError struct {
	record
	error
}

func (e lineError) Error() string { return fmt.Sprintf("line %d: %s: %v", e.line, e.kind, e.error) }

func (t tracer) traceAll(entities []record, in setting) error {
	for _, r := range entities {
		if err := t.spend(1 + (len(r.groups)+len(r.vertices))/16); err != nil {
			return err
		}
		if onPaper := r.number(67) == 1; onPaper {
			continue
		}
		layer := r.text(8)
		if layer == "" || layer == "0" {
			layer = in.layer
		}
		err := t.trace(r, layer, in)
		if _, placed := errors.AsType[lineError](err); placed || errors.Is(err, errTooMuch) {
			return err
		} else if err != nil {
			return lineError{r, err}
		}
	}
	return nil
}

// unreadKinds are the entities that may be outlines, but whose data is private or can't be traced. Text, dimensions and the like are no outlines.
var unreadKinds = []string{"REGION", "3DSOLID", "MLINE", "MPOLYGON", "ACAD_PROXY_ENTITY"}

func (t tracer) trace(r record, layer string, in setting) error {
	own := in.after(r.ownAxes())
	// A drawing that states a smaller unit may turn out to be in metres.
	pen := pen{tolerance: sagitta / (in.scale() * max(t.Unit.Metres, 1))}
	s, axes := shape{layer: layer}, own
	switch r.kind {
	case "INSERT":
		return t.insert(r, layer, in)
	case "HATCH":
		return t.hatch(r, layer, own, pen)
	case "POINT":
		s.mark = &Mark{At: in.inPlan(r.point(10))}
	case "LINE":
		pen.points, axes = []geom.Vec3{r.point(10), r.point(11)}, in.placement
	case "CIRCLE":
		pen.arc(r.point(10), r.number(40), 0, 2*math.Pi)
		s.mark = &Mark{own.inPlan(r.point(10)), math.Abs(r.number(40)) * own.scale()}
	case "ARC":
		pen.arc(r.point(10), r.number(40), r.number(50)*degree, sweep(r.number(50)*degree, r.number(51)*degree))
	case "ELLIPSE":
		major, from := r.point(11), r.number(41)
		pen.ellipse(r.point(10), major, r.normal().Cross(major).Scale(r.number(40)), from, sweep(from, r.numberOr(42, 2*math.Pi)))
		axes = in.placement
	case "LWPOLYLINE":
		pen.polyline(r.split(10), r.number(38), r.flag(70, 1))
	case "POLYLINE":
		axes, s.unread = pen.oldPolyline(r, in.placement)
	case "SPLINE":
		if axes = in.placement; !pen.spline(int(min(r.number(71), maxDegree+1)), r.numbers(40), r.split(10), r.numbers(41)) {
			s.unread = "SPLINE without control points"
		}
	default:
		if !slices.Contains(unreadKinds, r.kind) && !strings.HasPrefix(r.kind, "AEC") {
			return nil
		}
		s.unread = r.kind
	}
	// The circles of a symbol are its look. The symbol itself is the mark.
	if in.blocks != nil && strings.EqualFold(layer, in.layer) {
		s.mark = nil
	}
	s.path = lists.Map(pen.points, axes.inPlan)
	return t.add(s)
}

// oldPolyline traces a POLYLINE. It returns the axes that its points are in, or what it is if it is no line.
func (p *pen) oldPolyline(r record, in placement) (axes placement, unread string) {
	const closed, inSpace, meshes, splineFrame = 1, 8, 16 | 64, 16
	if r.flag(70, meshes) {
		return in, "POLYLINE mesh"
	}
	vertices := slices.DeleteFunc(slices.Clone(r.vertices), func(v record) bool { return v.flag(70, splineFrame) })
	if r.flag(70, inSpace) {
		p.points = lists.Map(vertices, func(v record) geom.Vec3 { return v.point(10) })
		if r.flag(70, closed) && len(vertices) > 0 {
			p.points = append(p.points, p.points[0])
		}
		return in, ""
	}
	p.polyline(vertices, r.number(30), r.flag(70, closed))
	return in.after(r.ownAxes()), ""
}

// insert places a block, or an array of it.
func (t tracer) insert(r record, layer string, in setting) error {
	const external = 4
	name := strings.ToUpper(r.text(2))
	b := t.blocks[name]
	switch {
	case b == nil || b.flag(70, external) && b.entities == nil:
		return t.add(shape{layer: layer, unread: fmt.Sprintf("block %.60q, which is not in the file", r.text(2))})
	case slices.Contains(in.blocks, name):
		return fmt.Errorf("the block %.60q holds itself", r.text(2))
	case len(in.blocks) == maxBlockDepth:
		return fmt.Errorf("the block %.60q is inside %d others, which is the limit", r.text(2), maxBlockDepth)
	}
	sin, cos := math.Sincos(r.number(50) * degree)
	turned := in.after(r.ownAxes()).after(placement{r.point(10), geom.Vec3{X: cos, Y: sin}, geom.Vec3{X: -sin, Y: cos}, unmoved.z})
	scaled := placement{x: geom.Vec3{X: r.numberOr(41, 1)}, y: geom.Vec3{Y: r.numberOr(42, 1)}, z: geom.Vec3{Z: r.numberOr(43, 1)}}
	count := func(code int) int { return int(min(max(r.number(code), 1), math.MaxInt16)) }
	for i := range count(70) * count(71) {
		cell := geom.Vec3{X: float64(i%count(70)) * r.number(44), Y: float64(i/count(70)) * r.number(45)}
		scaled.origin = cell.Sub(scaled.along(b.point(10)))
		first := len(t.shapes)
		if err := t.traceAll(b.entities, setting{turned.after(scaled), layer, append(slices.Clip(in.blocks), name)}); err != nil {
			return err
		}
		if err := t.markBlock(layer, turned.inPlan(cell), first); err != nil {
			return err
		}
	}
	return nil
}

// markBlock adds the mark of a block, which reaches as far as the shapes that it has made.
func (t tracer) markBlock(layer string, at geom.Vec2, firstShape int) error {
	mark := &Mark{At: at}
	for _, s := range t.shapes[firstShape:] {
		for p := range s.places {
			mark.Radius = max(mark.Radius, p.Dist(at))
		}
	}
	return t.add(shape{layer: layer, mark: mark})
}

// hatch adds the loops round a HATCH, which is how GDAL and QGIS write a polygon.
func (t tracer) hatch(r record, layer string, own placement, blank pen) error {
	const isPolyline, roundText = 2, 8
	own.origin = own.origin.Add(own.z.Scale(r.number(30)))
	for _, loop := range r.until(75).split(92) {
		p := blank
		switch {
		case loop.flag(92, roundText):
			continue
		case loop.flag(92, isPolyline):
			p.polyline(loop.split(10), 0, true)
		default:
			for _, edge := range loop.split(72) {
				if !p.hatchEdge(edge) {
					return t.add(shape{layer: layer, unread: "HATCH with an edge that can't be traced"})
				}
				if len(p.points) > maxCorners {
					return errTooMuch
				}
			}
		}
		if len(p.points) == 0 {
			continue
		}
		if err := t.add(shape{layer: layer, path: lists.Map(append(p.points, p.points[0]), own.inPlan)}); err != nil {
			return err
		}
	}
	return nil
}

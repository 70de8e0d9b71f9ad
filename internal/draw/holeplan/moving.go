package holeplan

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/site/holeshape"
)

var (
	sweepFill = color.NRGBA{0xff, 0xb0, 0x20, 0x80}
	sweepInk  = color.NRGBA{0x9a, 0x4a, 0x00, 0xff}
)

// cutHeight returns the height at which the plan cuts through a moving object, so that sails don't hide the hole.
func cutHeight(o hole.Object) float64 {
	const over = 0.5 // m over its lowest corner at rest, or its outline
	low := math.Inf(1)
	for _, v := range o.Outline {
		low = min(low, v.Y)
	}
	for _, f := range o.Faces {
		for _, v := range f.Vertices {
			low = min(low, v.Y)
		}
	}
	return low + over
}

// drawMoving draws what an object sweeps, the object at time 0, and the way that it goes.
func (c *Canvas) drawMoving(o hole.Object, green []geom.Polygon) {
	m, cut := *o.Movement, cutHeight(o)
	sweep := o.Sweep(cut)
	if len(sweep) == 0 {
		return
	}
	c.Path(sweep...)
	c.paintSweep()
	posed := holeshape.Pose(m, 0)
	faces := lists.Map(o.Faces, func(f hole.Face) hole.Face {
		return hole.Face{Vertices: lists.Map(f.Vertices, posed.Point), Colour: f.Colour}
	})
	slices.SortStableFunc(faces, func(a, b hole.Face) int { return cmp.Compare(a.Vertices[0].Y, b.Vertices[0].Y) })
	for _, f := range faces {
		part := hole.Object{Faces: []hole.Face{f}}
		if plan := part.Sweep(cut); plan.Area()*c.Scale*c.Scale > 1 {
			c.drawBlock(plan, part.Faces)
		}
	}
	c.drawArrow(c.arrowFor(m, sweep), m.Kind != hole.Turn)
	text := fmt.Sprintf("%s %.3g s", cmp.Or(o.Kind, string(m.Kind)), m.Period)
	c.Label(sweepInk, text, c.labelBeside(sweep, green, len(text)))
}

// labelBeside returns the nearest place to a sweep at which a label of some characters hides none of the green.
func (c *Canvas) labelBeside(sweep geom.Polygon, green []geom.Polygon, characters int) geom.Vec2 {
	const (
		halfLetter, halfHeight, padding = 2.4, 6, 8 // Units
		stride, rings, bearings         = 8, 10, 8  // Units between the rings of places that are tried
	)
	unit, bounds := c.Unit/c.Scale, geom.Bounds(sweep...)
	half := geom.Vec2{X: halfLetter*float64(characters) + padding, Z: halfHeight + padding}.Scale(unit)
	page := geom.Rect{Min: c.inHole(0, headHeight).Add(half), Max: c.inHole(panelSide, panelSide-margin-footHeight).Sub(half)}
	green = append(slices.Clip(green), sweep)
	for i := range rings * bearings {
		ring := float64(2 + i/bearings)
		at := bounds.Centre().Add(geom.Vec2{Z: -ring * stride * unit}.Rotate(2 * math.Pi * float64(i) / bearings))
		box := geom.Bounds(at.Sub(half), at.Add(half))
		hidden := func(p geom.Polygon) bool { return box.Overlaps(geom.Bounds(p...)) && p.Gap(box.Polygon()) == 0 }
		if page.Contains(at) && !slices.ContainsFunc(green, hidden) {
			return at
		}
	}
	return geom.Vec2{X: bounds.Centre().X, Z: bounds.Min.Z - half.Z}
}

// paintSweep fills and outlines the path as the ground that an object sweeps.
func (c *Canvas) paintSweep() {
	c.ClosePath()
	c.SetColor(sweepFill)
	c.FillPreserve()
	c.SetColor(sweepInk)
	c.SetLineWidth(0.7 * c.Unit)
	c.Stroke()
}

// arrowFor returns the line of an arrow beside a sweep, which shows how the lowest part of the object travels.
func (c *Canvas) arrowFor(m hole.Movement, sweep geom.Polygon) (line []geom.Vec2) {
	const (
		upright          = 0.7      // the Y of an axis, past which a rotation is seen as one
		gap, least, most = 6, 9, 22 // Units: from the sweep, and half the length of a straight arrow
		arc, steps       = 1.6, 12  // radians; pieces
	)
	unit, middle := c.Unit/c.Scale, geom.Bounds(sweep...).Centre()
	reach := func(from, way geom.Vec2) (far float64) {
		for _, p := range sweep {
			far = max(far, p.Sub(from).Dot(way))
		}
		return far
	}
	if m.Kind != hole.Slide && math.Abs(m.Axis.Y) > upright {
		pivot := m.Pivot.Plan()
		way := geom.Vec2{Z: 1}
		if m.Kind == hole.Swing && middle.Dist(pivot) > unit {
			way = middle.Sub(pivot).Unit()
		}
		spoke := way.Scale(max(reach(pivot, way)+gap*unit, least*unit))
		for i := range steps + 1 {
			line = append(line, pivot.Add(spoke.Rotate(math.Copysign(arc, m.Axis.Y)*(float64(i)/steps-0.5))))
		}
		return line
	}
	way := m.Axis.Cross(geom.Vec3{Y: -1}).Plan().Unit()
	if m.Kind == hole.Slide {
		way = geom.Vec2{Z: 1} // for one that goes straight up and down
		if m.Axis.Plan().Len() > 1-upright {
			way = m.Axis.Plan().Unit()
		}
	}
	aside := way.Left().Scale(math.Copysign(1, way.Left().Z)) // down the page
	middle = middle.Add(aside.Scale(reach(middle, aside) + gap*unit))
	half := way.Scale(min(max(reach(middle, way), least*unit), most*unit))
	return []geom.Vec2{middle.Sub(half), middle.Add(half)}
}

// drawArrow draws a line with a head at its end, or at both.
func (c *Canvas) drawArrow(line []geom.Vec2, both bool) {
	const head = 5              // Units
	c.Line(paper, 3.2, line...) // sets it off from a rail
	c.Line(ink, 1.3, line...)
	c.drawArrowhead(line[len(line)-2], line[len(line)-1], head)
	if both {
		c.drawArrowhead(line[1], line[0], head)
	}
}

// drawArrowhead fills a triangle about the end of a line, in the present colour. Its length is in Units.
func (c *Canvas) drawArrowhead(from, end geom.Vec2, length float64) {
	half := end.Sub(from).Unit().Scale(length / 2 * c.Unit / c.Scale)
	base := end.Sub(half)
	c.Path(end.Add(half), base.Add(half.Left()), base.Sub(half.Left()))
	c.Fill()
}

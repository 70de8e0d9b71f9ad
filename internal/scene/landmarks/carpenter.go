package landmarks

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// The lining of a passage through a timber building, in metres.
const (
	liningInside  = landmark.PassageWidth/2 + 0.055 // from the middle; its frame stands out from this
	liningOutside = liningInside + 0.12
	liningCeiling = landmark.PassageHeight + 0.12
)

const whitePaint = 0xf2ede0

// A carpenter is a building with the pens and the fittings that the timber landmarks share.
type carpenter struct {
	*building
	oak, wood, sawn, iron, rope, sacking mesh.Pen
}

func newCarpenter(m *building) carpenter {
	return carpenter{
		building: m,
		oak:      m.In(m.Timber).Shaded(0.45),
		wood:     m.In(m.Timber),
		sawn:     m.Coloured(m.Freestone, 0xc9a068),
		iron:     m.Coloured(m.Cloth, 0x35363a),
		rope:     m.Coloured(m.Cloth, 0x9c8358),
		sacking:  m.Coloured(m.Freestone, 0xd6c39a),
	}
}

// turn attaches a part that goes round counter-clockwise some times in the scene's loop.
func (c carpenter) turn(name string, part *kit.Model, pivot, axis geom.Vec3, turns int) {
	_, track := holeshape.Track(hole.Movement{Kind: hole.Turn, Period: obstacle.Loop / float64(turns), Pivot: pivot, Axis: axis})
	c.attach(name, part, pivot, track)
}

// linePassage draws the framed walls and the joisted ceiling of the passage, out to some way along Z.
func (c carpenter) linePassage(boards mesh.Pen, reach float64) {
	const joists = 5
	for _, side := range []float64{-1, 1} {
		x := side * liningInside
		boards.Box(shape.At(x, c.footing(), -reach), shape.At(side*liningOutside, liningCeiling+0.02, reach))
		parts.HalfTimber(c.oak, shape.At(x, 0.1, -side*reach), shape.At(x, 0.1, side*reach), liningCeiling-0.2, `/--\`)
	}
	c.In(c.Planks).Box(shape.At(-liningInside, liningCeiling, -reach), shape.At(liningInside, liningCeiling+0.05, reach))
	for i := range joists {
		z, y := reach*(2*(float64(i)+0.5)/joists-1), liningCeiling-0.045
		parts.Strut(c.oak, shape.At(-liningInside, y, z), shape.At(liningInside, y, z), geom.Vec3{Y: 1}, 0.1, 0.1)
	}
}

// glaze makes a window of a hole in a wall.
func (c carpenter) glaze(f parts.Face, o parts.Opening, reveal, frame mesh.Pen) {
	const depth = 0.08 // m
	f.Recess(reveal, c.In(c.Glass), o, depth)
	f.Surround(frame, o, 0.05, 0.025)
	f.GlazingBars(frame, o, depth, 1)
	if !c.coarse() {
		f.Sill(frame, o, 0.08, 0.06)
	}
}

// boxWindow draws a window in a frame that stands out from a wall with no hole, such as one of lapped boards.
func (c carpenter) boxWindow(f parts.Face, o parts.Opening, frame mesh.Pen) {
	const margin, pane, proud = 0.06, 0.04, 0.09 // m
	side := o.Width/2 + margin
	f.Wall(frame, parts.Rect(o.U-side, o.U+side, o.Sill-margin, o.Crown()+margin), -0.1, proud, o)
	f.Wall(frame, parts.Rect(o.U-side-0.04, o.U+side+0.04, o.Crown()+margin, o.Crown()+margin+0.04), -0.1, proud+0.04)
	f.Fill(c.In(c.Glass), o.Outline(), pane)
	f.GlazingBars(frame, o, -pane, 1)
}

// shutteredWindow draws a white box window between open shutters.
func (c carpenter) shutteredWindow(f parts.Face, o parts.Opening, paint mesh.Pen) {
	c.boxWindow(f, o, c.Coloured(c.Freestone, whitePaint))
	f.Upright = true
	for _, side := range []float64{-1, 1} {
		f.Wall(paint, parts.Rect(side*(o.Width/2+0.07), side*(o.Width+0.09), o.Sill-0.03, o.Spring+0.03), -0.02, 0.07)
	}
}

// boxDoor draws a door in a frame that stands out from a wall with no hole.
func (c carpenter) boxDoor(f parts.Face, o parts.Opening, frame, boards mesh.Pen) {
	const margin, proud, rebate = 0.07, 0.09, 0.01 // m
	f = f.Moved(0, proud)
	f.Relief(frame, parts.Rect(o.U-o.Width/2-margin, o.U+o.Width/2+margin, o.Sill-margin, o.Crown()+margin), -proud-0.03, 0, o)
	o.Width, o.Sill, o.Spring = o.Width+2*rebate, o.Sill-rebate, o.Spring+rebate
	f.Moved(0, -rebate).Door(frame, boards, c.iron, o, 0.04)
}

// sack draws a full sack with a tied neck, 0.55 m high.
func (c carpenter) sack(foot geom.Vec3) {
	c.sacking.Shaded(c.between(0.75, 1)).Lathe(foot, 7, shape.Ring(0, 0), shape.Ring(0.13, 0), shape.Ring(0.175, 0.1), shape.Ring(0.17, 0.3),
		shape.Ring(0.12, 0.41), shape.Ring(0.035, 0.47), shape.Ring(0.08, 0.55), shape.Ring(0, 0.53))
}

// lump draws an uneven closed heap, such as a stone or some hay, within some radii of a point.
func (c carpenter) lump(pen mesh.Pen, centre, radii geom.Vec3, sides int) {
	var rings [3]shape.Facet
	for _, p := range shape.Regular(geom.Vec2{}, 1, sides, c.between(0, math.Pi)) {
		reach := c.between(0.75, 1)
		for i, r := range []mesh.Ring{{Radius: 0.75, Y: -1}, {Radius: 1, Y: c.between(-0.2, 0.3)}, {Radius: 0.7, Y: 1}} {
			rings[i] = append(rings[i], centre.Add(shape.At(p.X*reach*r.Radius*radii.X, r.Y*radii.Y, p.Z*reach*r.Radius*radii.Z)))
		}
	}
	pen.Sleeve(rings[0], rings[1])
	pen.Sleeve(rings[1], rings[2])
	pen.Polygon(rings[0].Reversed()...)
	pen.Polygon(rings[2]...)
}

// cartwheel draws a spoked wheel about a line along Z.
func cartwheel(pen mesh.Pen, centre geom.Vec3, radius float64) {
	const spokes = 4 // each right across
	axis := geom.Vec3{Z: 1}
	parts.Rim(pen, centre, 0.84*radius, radius, 0.05, 12)
	for i := range spokes {
		out := parts.Spoke(math.Pi * float64(i) / spokes).Scale(0.9 * radius)
		parts.Strut(pen, centre.Sub(out), centre.Add(out), axis, 0.03, 0.03)
	}
	pen.Shaded(0.6).Tube([]geom.Vec3{centre.Sub(axis.Scale(0.05)), centre.Add(axis.Scale(0.05))}, 6, 0.2*radius)
}

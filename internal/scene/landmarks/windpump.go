package landmarks

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func init() { register("windpump", drawWindpump) }

// A windpump is a wheel of many blades on a braced tower, beside the tank and the trough that it fills.
type windpump struct {
	carpenter
	stone  mesh.Pen
	colour theme.Colour
	side   float64 // the tank's, along X
	radius float64 // of the wheel
}

const (
	pumpPlinth = 0.06 // m
	pumpSteel  = 0xc9ced0
	pumpTower  = 0.75 // m from the middle to the tower's
	pumpTank   = 0.95 // and to the tank's
)

func drawWindpump(m *building) {
	p := windpump{carpenter: newCarpenter(m), side: m.hand(), radius: m.between(1, 1.2), stone: m.Coloured(m.Freestone, 0xcdb48e)}
	p.colour = pick[theme.Colour](m, 0xb8402c, 0x238f96, 0x4d7d52)
	parts.Foundation(m.In(m.Masonry), parts.Oblong(geom.Vec2{}, m.Size[0], m.Size[1]), m.footing(), pumpPlinth, 0)
	well := geom.Vec2{X: -p.side * pumpTower}
	hub := well.At(m.Height - p.radius)
	p.drawTower(hub)
	p.drawHead(hub)
	p.drawPump(hub, p.drawTank())
	p.drawTrough()
}

// footings draws a block under each corner of a square, and returns their tops.
func (p windpump) footings(centre geom.Vec2, side float64) shape.Facet {
	const top = pumpPlinth + 0.16 // m
	plan := parts.Oblong(centre, side, side)
	for _, corner := range plan {
		parts.Foundation(p.stone, parts.Oblong(corner, 0.26, 0.26), 0, top, 0)
	}
	return shape.Flat(plan, top-0.03)
}

func (p windpump) drawTower(hub geom.Vec3) {
	const base, neck = 1.5, 0.16 // m a side
	feet, heads := p.footings(hub.Plan(), base), shape.LevelRect(hub.Sub(geom.Vec3{Y: 0.25}), neck, neck)
	deck := hub.Y - p.radius - 0.2
	top := (deck - 0.08 - feet[0].Y) / (heads[0].Y - feet[0].Y)
	parts.Trestle(p.wood, feet, heads, 0.1, 0.06*top, 0.36*top, 0.62*top, 0.83*top, top)
	parts.Cornice(p.In(p.Planks), parts.Polygonal(hub.Plan(), 0.55, pick(p.building, 4, 8)), shape.Ring(0, deck-0.05), shape.Ring(0, deck))
	parts.Cornice(p.iron, geom.Plan(heads), shape.Ring(0.08, hub.Y-0.36), shape.Ring(0.07, hub.Y-0.22), shape.Ring(0, hub.Y-0.17))
	foot, behind := feet[2].Lerp(feet[3], 0.5), geom.Vec3{Z: -0.06}
	head := foot.Lerp(heads[2].Lerp(heads[3], 0.5), top)
	parts.Ladder(p.oak, foot.Add(behind).Plan().At(pumpPlinth), head.Add(behind), geom.Vec3{X: 0.3})
}

// drawHead draws the gearbox, the tail and the wheel, turned a little from the front.
func (p windpump) drawHead(hub geom.Vec3) {
	const nose, tail = 0.45, 1.6 // m
	heading := p.side * p.between(0.1, 0.45)
	iron, paint := p.iron.Placed(hub, heading), p.Coloured(p.Freestone, p.colour).Placed(hub, heading)
	paint.Tube([]geom.Vec3{{Z: -0.26}, {Z: -0.18}, {Z: 0.16}, {Z: 0.26}}, 8, 0.1, 0.19, 0.19, 0.09)
	iron.Tube([]geom.Vec3{{}, {Z: nose}}, 6, 0.035)
	for _, y := range []float64{-0.1, 0.1} {
		parts.Beam(iron, shape.At(0, y, -0.1), shape.At(0, 1.6*y, 0.25-tail), geom.Vec3{X: 1}, 0.03, 0.05)
	}
	// The vane is a swallowtail, with a band of colour.
	vane := parts.Facing(math.Pi/2, 0)
	vane.Wall(p.Coloured(p.Freestone, whitePaint).Placed(hub, heading), parts.Figure(0.65, -0.17, 1.2, -0.33, 1.2, 0.33, 0.65, 0.17), -0.01, 0.01)
	vane.Wall(paint, parts.Figure(1.2, -0.33, tail, -0.45, tail-0.16, 0, tail, 0.45, 1.2, 0.33), -0.012, 0.012)

	part, blades := p.scene.NewModel(), pick(p.building, 14, 16, 18)
	pen := func(colour theme.Colour) mesh.Pen {
		return part.Coloured(part.Freestone, colour).Placed(geom.Vec3{}, heading)
	}
	pens := pick(p.building, []mesh.Pen{pen(pumpSteel), pen(p.colour)}, []mesh.Pen{pen(pumpSteel), pen(whitePaint)})
	parts.Rotor(pen(0x45464a), pens, blades, 0.36*p.radius, p.radius-0.02)
	for _, share := range []float64{0.42, 0.8} {
		parts.Rim(pen(p.colour), geom.Vec3{Z: -0.01}, share*p.radius-0.015, share*p.radius+0.015, 0.03, blades)
	}
	axis := geom.Vec2{Z: 1}.Rotate(heading).At(0)
	p.turn("wheel", part, hub.Add(axis.Scale(nose)), axis, 6)
}

// drawTank draws the tank on its trestle, and returns the middle of its rim.
func (p windpump) drawTank() geom.Vec3 {
	const sides, radius = 16, 0.72 // m
	centre := geom.Vec2{X: p.side * pumpTank, Z: -0.32}
	floor, height := p.between(2.2, 2.6), p.between(1.05, 1.35)
	parts.Trestle(p.wood.Shaded(0.7), p.footings(centre, 1.1), shape.LevelRect(centre.At(floor-0.12), 0.92, 0.92), 0.12, 0.1, 0.53, 0.96)
	for _, z := range []float64{-0.46, 0, 0.46} {
		parts.Beam(p.oak, centre.At(floor-0.09).Add(shape.At(-0.7, 0, z)), centre.At(floor-0.09).Add(shape.At(0.7, 0, z)), geom.Vec3{Y: 1}, 0.13, 0.1)
	}
	parts.Cornice(p.In(p.Planks), shape.Regular(centre, radius+0.08, sides, 0), shape.Ring(0, floor-0.05), shape.Ring(0, floor))
	foot, narrow := centre.At(floor), 0.92*radius
	parts.Staves(p.wood.Tinted([3]float32{1, 0.72, 0.58}), foot, sides, shape.Ring(radius, 0), shape.Ring(narrow, height))
	for _, share := range []float64{0.1, 0.3, 0.56, 0.86} {
		parts.Hoop(p.iron, foot.Add(geom.Vec3{Y: share * height}), sides, radius+(narrow-radius)*share, 0.07)
	}
	rim := centre.At(floor + height)
	if p.chance(0.65) {
		roof := parts.RoofOf(p.Model)
		roof.Cover, roof.Ridge = p.Coloured(p.Shingles, p.colour), p.iron
		roof.Cone(rim, radius+0.1, p.between(0.45, 0.7), sides)
		return rim
	}
	p.wood.Within(0).Lathe(rim, sides, shape.Ring(narrow, 0), shape.Ring(narrow-0.05, 0), shape.Ring(narrow-0.05, -0.16))
	p.water().Polygon(shape.Flat(shape.Regular(centre, narrow-0.04, sides, 0), rim.Y-0.14)...)
	return rim
}

func (p windpump) water() mesh.Pen { return p.Coloured(p.Cloth, 0x388995) }

// drawPump draws the well's head, the rod that works it, and the pipe that rises to the tank.
func (p windpump) drawPump(hub, tank geom.Vec3) {
	well := hub.Plan()
	p.stone.Lathe(well.At(0), 10, shape.Ring(0.34, 0), shape.Ring(0.34, 0.26), shape.Ring(0.3, 0.3), shape.Ring(0, 0.3))
	p.Coloured(p.Freestone, p.colour).Lathe(well.At(0.3), 8, shape.Ring(0.15, 0), shape.Ring(0.09, 0.08), shape.Ring(0.09, 0.55), shape.Ring(0.13, 0.6), shape.Ring(0.1, 0.7), shape.Ring(0, 0.74))
	p.iron.Tube([]geom.Vec3{well.At(1), hub}, 4, 0.016)
	riser := well.Add(geom.Vec2{X: 0.17 * p.side})
	y, towards := tank.Y-0.28, tank.Plan().Sub(riser).Unit()
	pipe := []geom.Vec3{well.At(0.7), well.Lerp(riser, 0.7).At(0.7), riser.At(0.76), riser.At(y - 0.08), riser.Add(towards.Scale(0.08)).At(y), tank.Plan().Sub(towards.Scale(0.64)).At(y)}
	p.Coloured(p.Freestone, 0x7d8588).Tube(pipe, 6, 0.035)
}

// drawTrough draws a trough before the tank, and the tap that fills it.
func (p windpump) drawTrough() {
	const top, board = 0.5, 0.05 // m
	centre := geom.Vec2{X: p.side * pumpTank, Z: 0.75}
	plan := parts.Oblong(centre, 1.3, 0.5)
	parts.Moulding(p.In(p.Planks), plan, shape.Ring(-0.08, pumpPlinth), shape.Ring(0, top), shape.Ring(-board, top), shape.Ring(-board-0.02, top-0.12))
	p.water().Polygon(shape.Flat(parts.Grown(plan, -board), top-0.08)...)
	for _, x := range []float64{-0.42, 0.42} {
		for _, side := range []float64{-1, 1} {
			parts.Beam(p.oak, shape.At(centre.X+x, 0.04, centre.Z+0.19*side), shape.At(centre.X+x, top+0.03, centre.Z+0.27*side), geom.Vec3{Z: 1}, 0.07, 0.05)
		}
	}
	x := centre.X + 0.25
	tap := []geom.Vec3{{X: x, Y: 2.62, Z: 0.1}, {X: x, Y: 0.95, Z: 0.1}, {X: x, Y: 0.88, Z: 0.17}, {X: x, Y: 0.88, Z: 0.62}, {X: x, Y: 0.83, Z: 0.7}, {X: x, Y: 0.72, Z: 0.71}}
	p.Coloured(p.Freestone, 0x7d8588).Tube(tap, 6, 0.03)
	p.iron.Tube([]geom.Vec3{{X: x, Y: 0.88, Z: 0.52}, {X: x, Y: 1, Z: 0.52}}, 4, 0.014)
	p.Coloured(p.Freestone, p.colour).Tube([]geom.Vec3{{X: x, Y: 0.98, Z: 0.52}, {X: x, Y: 1.005, Z: 0.52}}, 8, 0.07)
}

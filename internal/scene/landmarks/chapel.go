package landmarks

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func init() { register("chapel", drawChapel) }

// The chapel's sizes, in metres.
const (
	naveWidth    = 2.4
	naveBack     = -1.12 // the Z of the wall that the apse stands against
	chapelFront  = 1.35  // the Z of the wall that the door is in
	chapelEaves  = 2.35
	chapelPlinth = 0.42
	naveOverhang = 0.26
	belfryHeight = 1.0
	steeple      = 2.3 // from the top of the belfry to that of the cross
)

// A chapel is a whitewashed nave with an apse and a porch. Its bell hangs in a tower, or in a turret on its ridge.
type chapel struct {
	*building
	wall, trim, base, wood mesh.Pen
	roof                   parts.Roof
	head                   parts.Head
	ridge, belfry          float64 // the heights of the underside of the one and the floor of the other
}

func drawChapel(m *building) {
	c := chapel{
		building: m, wall: m.In(m.Plaster), base: m.Coloured(m.Ashlar, 0x94938e), wood: m.Coloured(m.Boards, 0x7b5334),
		trim: m.Coloured(m.Dressing, pick[theme.Colour](m, 0xdcb25e, 0xa9a9a4, 0xbd8670)),
		roof: parts.RoofOf(m.Model), head: pick(m, parts.RoundHead, parts.PointedHead), belfry: m.Height - steeple - belfryHeight,
	}
	c.ridge = min(c.belfry-0.28, 4.4) - m.between(0, 0.2)
	shingles := pick[theme.Colour](m, 0x87603f, 0x5f6670, 0x9a4f3a)
	c.roof.Cover, c.roof.Ridge = m.Coloured(m.Shingles, shingles), m.Coloured(m.Dome, shingles).Shaded(0.6)
	door := parts.Opening{Width: 0.72, Sill: doorstep, Spring: 1.62, Head: c.head}
	if m.chance(0.6) {
		c.drawNave(0.85, nil)
		c.drawTower(door)
	} else {
		c.drawNave(chapelFront, []parts.Opening{door})
		c.drawRidgeTurret()
	}
	c.drawApse()
	c.drawPorch(door)
}

func (c chapel) window(u, width, spring float64) parts.Opening {
	return parts.Opening{U: u, Width: width, Sill: 1.05, Spring: spring, Head: c.head}
}

func (c chapel) drawWindow(f parts.Face, o parts.Opening) {
	const depth = 0.09 // m
	f.Recess(c.wall, c.In(c.Glass), o, depth)
	f.GlazingBars(c.In(c.Ivory), o, depth, 2)
	c.dress(f, c.trim, o, 0.06)
}

// drawPlinth draws the stone base of some walls. It is parted for the door if they reach the front.
func (c chapel) drawPlinth(plan geom.Polygon, top float64) {
	const proud, doorway = 0.06, 0.8 // m
	plan, gap := parts.Grown(plan, proud), 0.0
	if geom.Bounds(plan...).Max.Z > chapelFront {
		gap = doorway
	}
	parts.Foundation(c.base, plan, c.footing(), top, gap)
}

// drawNave draws the nave as far forward as a Z.
func (c chapel) drawNave(front float64, doors []parts.Opening) {
	length, middle := front-naveBack, geom.Vec2{Z: (front + naveBack) / 2}
	span := naveWidth + 2*naveOverhang
	plate := chapelEaves + (c.ridge-chapelEaves)*(1-naveWidth/span) + 0.01
	nave := parts.Tower{Plan: parts.Oblong(middle, naveWidth, length), Top: plate}
	c.drawPlinth(nave.Plan, chapelPlinth)
	gable := parts.Symmetrical(naveWidth/2, 0, naveWidth/2, plate, 0, c.ridge+0.01)
	nave.Face(frontSide).Fill(c.wall, gable, 0, doors...)
	nave.Face(backSide).Fill(c.wall, gable, 0)
	apart := 0.3*length - 0.27
	windows := []parts.Opening{c.window(-apart, 0.36, 1.75), c.window(apart, 0.36, 1.75)}
	for _, side := range []int{rightSide, leftSide} {
		nave.Face(side).Fill(c.wall, nave.Side(side), 0, windows...)
		for _, o := range windows {
			c.drawWindow(nave.Face(side), o)
		}
	}
	for corner := range nave.Plan {
		nave.Quoins(c.trim, corner, chapelPlinth, plate-0.05)
	}
	c.roof.Gable(middle.At(chapelEaves), span, length+0.4, c.ridge-chapelEaves)
	c.drawCross(nave.Face(backSide), c.ridge-0.78, 0.42, -0.01, c.wood)
}

func (c chapel) drawApse() {
	const radius, top = 0.76, 2.15 // m
	centre := geom.Vec2{Z: naveBack - 0.02}
	apse := parts.Tower{Plan: parts.Polygonal(centre, radius, 8), Top: top}
	c.drawPlinth(apse.Plan, chapelPlinth-0.02)
	o, windows := c.window(0, 0.26, 1.6), map[int][]parts.Opening{}
	for side := 3; side <= 5; side++ {
		windows[side] = []parts.Opening{o}
		c.drawWindow(apse.Face(side), o)
	}
	apse.Draw(c.wall, windows)
	parts.Moulding(c.trim, apse.Plan, shape.Ring(0, top-0.12), shape.Ring(0.06, top))
	c.roof.Turret(centre.At(top), 8, !c.coarse(), shape.Ring(radius+0.24, c.roof.Thickness), shape.Ring(0, 0.72))
}

// drawTower draws a tower over the door, with a clock.
func (c chapel) drawTower(door parts.Opening) {
	const side = 1.24 // m
	centre := geom.Vec2{Z: chapelFront - side/2}
	t := parts.Tower{Plan: parts.Oblong(centre, side, side), Top: c.belfry}
	c.drawPlinth(t.Plan, chapelPlinth+0.02)
	t.Draw(c.wall, map[int][]parts.Opening{frontSide: {door}})
	for _, corner := range []int{frontSide, rightSide} {
		t.Quoins(c.trim, corner, 2.75, c.belfry-0.08)
	}
	c.drawClock(t.Face(frontSide), c.belfry-0.48)
	c.drawBelfry(centre, side, c.wall, c.trim)
}

func (c chapel) drawClock(f parts.Face, y float64) {
	const radius = 0.24 // m
	gilt := c.decal(0xe3b23c)
	c.carve(f, c.In(c.Brass), disc(0, y, radius, 16), 0.03)
	c.carve(f, c.Coloured(c.Freestone, 0x24407a), disc(0, y, radius-0.035, 16), 0.038)
	for _, mark := range disc(0, y, radius-0.065, 12) {
		f.Fill(gilt, disc(mark.U, mark.Y, 0.018, 4), 0.042)
	}
	hour := c.between(0.6, 5.6)
	for i, length := range []float64{0.17, 0.12} {
		sin, cos := math.Sincos(hour * float64(i))
		f.Fill(gilt, parts.Figure(length*sin, y+length*cos, 0.02*cos, y-0.02*sin, -0.04*sin, y-0.04*cos, -0.02*cos, y+0.02*sin), 0.045+0.003*float64(i))
	}
}

// drawRidgeTurret draws a shingled turret astride the ridge, and a round window in the gable under it.
func (c chapel) drawRidgeTurret() {
	const side = 0.92 // m
	centre := geom.Vec2{Z: chapelFront - 0.62}
	parts.Tower{Plan: parts.Oblong(centre, side, side), Bottom: c.ridge - 0.8, Top: c.belfry}.Draw(c.roof.Cover, nil)
	c.drawBelfry(centre, side, c.wood, c.wood.Shaded(0.7))
	f, y := parts.Facing(0, chapelFront), (2.8+c.ridge)/2-0.08
	c.carve(f, c.trim, disc(0, y, 0.23, 12), 0.02)
	c.carve(f, c.In(c.Glass), disc(0, y, 0.17, 12), 0.025)
	c.carve(f, c.In(c.Ivory), parts.Symmetrical(0.014, -0.18, 0.014, -0.014, 0.18, -0.014, 0.18, 0.014, 0.014, 0.014, 0.014, 0.18).Moved(0, y, 1), 0.04)
}

// drawBelfry draws an open stage with a bell in it, and the steeple.
func (c chapel) drawBelfry(centre geom.Vec2, side float64, wall, trim mesh.Pen) {
	const thickness = 0.12 // m
	floor, top := c.belfry, c.belfry+belfryHeight
	stage := parts.Tower{Plan: parts.Oblong(centre, side, side)}
	parts.Cornice(trim, stage.Plan, shape.Ring(0, floor-0.1), shape.Ring(0.07, floor-0.03), shape.Ring(0.07, floor+0.01), shape.Ring(0, floor+0.05))
	o := parts.Opening{Width: 0.5, Sill: floor, Spring: floor + 0.46, Head: c.head}
	for i := range stage.Plan {
		reach := side/2 - thickness*float64(i%2)
		stage.Face(i).Wall(wall, parts.Rect(-reach, reach, floor, top), -thickness, 0, o)
		if !c.coarse() {
			stage.Face(i).Surround(trim, o, 0.06, 0.02)
		}
	}
	parts.Cornice(trim, stage.Plan, shape.Ring(0, top-0.1), shape.Ring(0.09, top-0.02), shape.Ring(0.09, top+0.02))
	// The headstock lies from corner to corner, where the walls are whole.
	headstock, half := centre.At(floor+0.72), shape.At(side/2-0.08, 0, side/2-0.08)
	c.wood.Beam(headstock.Sub(half), headstock.Add(half), 0.08, 0.09)
	c.In(c.Brass).Lathe(centre.At(floor+0.2), 10,
		shape.Ring(0, 0.1), shape.Ring(0.26, 0), shape.Ring(0.19, 0.1), shape.Ring(0.145, 0.34), shape.Ring(0.09, 0.44), shape.Ring(0, 0.49))
	c.drawSteeple(centre.At(top+0.02), side)
}

// drawSteeple draws a spire or an onion dome over a square, with a gilded ball and cross.
func (c chapel) drawSteeple(foot geom.Vec3, side float64) {
	const cross = 0.42 // m
	height := c.Height - cross - foot.Y
	if c.chance(0.5) {
		c.roof.Spire(foot, (side/2+0.17)*math.Sqrt2, height-0.08, 4)
	} else {
		dome, r := c.roof, side/2
		colour := pick[theme.Colour](c.building, 0x4f9a86, 0x9a4434)
		dome.Cover, dome.Ridge = c.Coloured(c.Shingles, colour), c.Coloured(c.Dome, colour).Shaded(0.7)
		dome.Turret(foot, 4, true, shape.Ring((r+0.17)*math.Sqrt2, dome.Thickness), shape.Ring(0.8*r, 0.26), shape.Ring(0, 0.5))
		profile := []mesh.Ring{shape.Ring(0.62*r, 0.16)}
		for _, p := range [][2]float64{{0.62, 0.22}, {0.98, 0.3}, {1.1, 0.41}, {0.98, 0.52}, {0.58, 0.63}, {0.24, 0.74}, {0.09, 0.87}, {0.03, 1}} {
			profile = append(profile, shape.Ring(p[0]*r, p[1]*height))
		}
		dome.Cover.Lathe(foot, 12, profile...)
	}
	shape.Ball(c.In(c.Brass), foot.Add(geom.Vec3{Y: height}), 0.075)
	c.drawCross(parts.Facing(0, foot.Z), c.Height-cross, cross, -0.03, c.In(c.Brass))
}

// drawCross draws a cross of some height on a face, from a depth outwards.
func (c chapel) drawCross(f parts.Face, foot, height, back float64, pen mesh.Pen) {
	cross := parts.Symmetrical(0.05, 0, 0.05, 0.6, 0.28, 0.6, 0.28, 0.7, 0.05, 0.7, 0.05, 1)
	f.Wall(pen, cross.Moved(0, foot, height), back, back+0.05)
}

// drawPorch draws the door, and a gabled hood on two posts that stand beside the steps.
func (c chapel) drawPorch(door parts.Opening) {
	const eaves, rise, post, half = 2.2, 0.5, 0.09, 0.54 // m
	f, reach := parts.Facing(0, chapelFront), c.Size[1]/2-chapelFront-0.01
	f.Door(c.wall, c.wood, c.In(c.Metal), door, 0.1)
	f.Surround(c.trim, door, 0.09, 0.075)
	c.doorsteps(c.base, f.Moved(0, -0.12), 2*half-0.16, reach+0.1)
	for _, u := range []float64{-half, half} {
		parts.Foundation(c.base, parts.Oblong(f.At(u, 0, reach/2).Plan(), 0.22, reach), c.footing(), chapelPlinth-0.1, 0)
		head := f.At(u, eaves+0.02, reach-0.13)
		c.roof.Trim.Beam(head.Plan().At(chapelPlinth-0.11), head, post, post)
		c.roof.Trim.Beam(f.At(u, eaves+0.06, -0.02), f.At(u, eaves+0.06, reach-0.03), 0.07, 0.1)
		c.roof.Trim.Beam(head.Add(geom.Vec3{Y: -0.3}), f.At(0.5*u, eaves+0.03, reach-0.13), 0.05, 0.05)
	}
	c.roof.Trim.Beam(f.At(-half-0.07, eaves+0.05, reach-0.13), f.At(half+0.07, eaves+0.05, reach-0.13), 0.1, 0.09)
	c.roof.Trim.Beam(f.At(0, eaves+0.05, reach-0.13), f.At(0, eaves+rise, reach-0.13), 0.06, 0.06)
	c.roof.Gable(f.At(0, eaves, reach/2), 2*half+0.4, reach+0.14, rise)
}

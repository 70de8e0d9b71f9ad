package landmarks

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func init() { register("barn", drawBarn) }

// A barn is an alpine hay barn of logs on a stone base, with its ridge along Z.
type barn struct {
	carpenter
	logs, paint, hay   mesh.Pen
	base, plate, ridge float64 // the heights of the top of the stone and of the logs, and of the roof's underside
}

// The measures of a barn, in metres.
const (
	barnSide    = 1.28 // from the middle to the logs of a side
	barnEnd     = 1.2  // and to those of an end
	barnHorn    = 0.26 // that logs run on past a corner
	barnCourse  = 0.22
	barnLoft    = 2.56                          // the height of its floor
	barnHatch   = 3.55                          // and of the top of its opening
	barnEaves   = 2.2                           // from the ridge
	barnVerge   = 2.05                          // from the middle
	barnDoorway = landmark.PassageWidth/2 + 0.1 // from the middle to that of a door post
)

func drawBarn(m *building) {
	b := barn{carpenter: newCarpenter(m), base: m.between(0.6, 1.25), ridge: m.Height - 0.2}
	b.logs = b.wood.Tinted(pick(m, [3]float32{1, 0.95, 0.85}, [3]float32{0.62, 0.5, 0.42}, [3]float32{0.9, 0.66, 0.5}))
	b.paint = m.Coloured(m.Boards, pick[theme.Colour](m, 0xa53a2c, 0x3c7050, 0xc79a4a))
	b.hay = m.Coloured(m.Freestone, 0xe0bb58)
	b.plate = b.base + barnCourse*math.Round((b.ridge-m.between(0.58, 0.72)-b.base)/barnCourse)
	b.drawBase()
	b.drawWalls()
	b.drawRoof()
	b.drawLoft()
	back, window := parts.Facing(math.Pi, barnEnd+0.09), parts.Opening{Width: 0.56, Sill: barnLoft + 0.3, Spring: barnLoft + 0.85}
	b.shutteredWindow(back, window, b.paint)
	side := m.hand()
	b.drawWoodpile(side)
	b.drawTools(-side)
}

func (b barn) drawBase() {
	gap := 0.0
	if b.Through {
		gap = liningInside + liningOutside
	}
	parts.Foundation(b.Coloured(b.Ashlar, 0x96948e), parts.Oblong(geom.Vec2{}, b.Size[0], b.Size[1]), b.footing(), 0.06, gap)
	parts.Foundation(b.In(b.Masonry), parts.Oblong(geom.Vec2{}, 2*barnSide+0.3, 2*barnEnd+0.3), 0, b.base, liningInside+liningOutside)
	b.linePassage(b.Coloured(b.Boards, 0xcfa873), barnEnd)
	b.pavePassage(b.In(b.Planks), b.Size[1]/2-0.02)
	head := landmark.PassageHeight + 0.1
	for _, heading := range []float64{0, math.Pi} {
		f := parts.Facing(heading, barnEnd)
		for _, u := range []float64{-barnDoorway, barnDoorway} {
			parts.Beam(b.oak, f.At(u, b.footing(), 0.01), f.At(u, head, 0.01), f.Out.At(0), 0.19, 0.36)
		}
		parts.Beam(b.oak, f.At(-1.1, head+0.03, 0.01), f.At(1.1, head+0.03, 0.01), f.Out.At(0), 0.24, 0.4)
		if !b.Through {
			door := parts.Opening{Width: landmark.PassageWidth + 0.04, Sill: 0.05, Spring: head - 0.07}
			f.Moved(0, 0.12).Door(b.oak, b.paint, b.iron, door, 0.04)
		}
	}
}

func (b barn) drawWalls() {
	courses := int(math.Round((b.plate - b.base) / barnCourse))
	for _, side := range []float64{-1, 1} {
		start := shape.At(side*barnSide, b.base+barnCourse/2, barnEnd+barnHorn)
		parts.LogWall(b.logs, b.In(b.EndGrain), start, shape.At(start.X, start.Y, -start.Z), barnCourse, courses)
		b.shutteredWindow(parts.Facing(side*math.Pi/2, barnSide+0.09), parts.Opening{Width: 0.5, Sill: barnLoft + 0.1, Spring: barnLoft + 0.55}, b.paint)
		for i := range courses {
			y, bark := b.base+barnCourse*float64(i), b.logs.Shaded(b.between(0.75, 1))
			lay := func(from, to float64) {
				parts.Log(bark, b.In(b.EndGrain), shape.At(from, y, side*barnEnd), shape.At(to, y, side*barnEnd), 0.6*barnCourse, 6)
			}
			end, gap := barnSide+barnHorn-0.01*float64(i*2%5), 0.0
			if y < barnLoft-0.08 {
				gap = barnDoorway
			} else if side > 0 && y < barnHatch {
				gap = 0.5
			}
			if gap == 0 {
				lay(-end, end)
				continue
			}
			lay(-end, -gap)
			lay(gap, end)
		}
		gable := parts.Facing((1-side)*math.Pi/2, barnEnd+0.15)
		gable.Upright = true
		b.drawGable(gable)
	}
}

// underRoof returns the height of the roof's underside, some way from the ridge.
func (b barn) underRoof(x float64) float64 {
	return b.ridge - (b.ridge-b.plate)*math.Abs(x)/barnSide
}

// drawGable draws upright boards whose lower ends are cut to points, with a vent.
func (b barn) drawGable(f parts.Face) {
	const teeth = 16
	half, hem := barnSide+0.1, b.plate-0.2
	var outline parts.Outline
	for i := range 2*teeth + 1 {
		outline = append(outline, parts.Point{U: half * (float64(i)/teeth - 1), Y: hem - 0.07*float64(i%2)})
	}
	outline = append(outline, parts.Point{U: half, Y: b.underRoof(half) + 0.02}, parts.Point{Y: b.ridge + 0.02}, parts.Point{U: -half, Y: b.underRoof(half) + 0.02})
	f.Wall(b.Coloured(b.Boards, 0xc9975a), outline, -0.04, 0)
	y := b.plate + 0.16
	f.Relief(b.paint, parts.Figure(0, y-0.2, 0.16, y, 0, y+0.2, -0.16, y), 0, 0.02)
	f.Relief(b.iron, parts.Figure(0, y-0.11, 0.09, y, 0, y+0.11, -0.09, y), 0, 0.03)
}

// drawRoof draws the roof on its purlins, and the poles and stones that hold its shingles down.
func (b barn) drawRoof() {
	roof, eaves := parts.RoofOf(b.Model), b.underRoof(barnEaves)
	roof.Thickness, roof.Trim = 0.13, b.paint
	if b.chance(0.6) {
		roof.Cover, roof.Ridge = b.Coloured(b.Shingles, 0x8f7f6c), b.oak
	}
	roof.Gable(shape.At(0, eaves, 0), 2*barnEaves, 2*barnVerge, b.ridge-eaves)
	purlin := func(x, lift, reach, radius float64) {
		y := b.underRoof(x) + lift
		parts.Log(b.logs, b.In(b.EndGrain), shape.At(x, y, -reach), shape.At(x, y, reach), radius, 6)
	}
	purlin(0, -0.11, barnVerge-0.1, 0.1)
	for _, side := range []float64{-1, 1} {
		purlin(side*(barnSide+0.02), -0.085, barnVerge-0.1, 0.095)
		for _, x := range []float64{0.85, 1.8} {
			purlin(side*x, roof.Thickness+0.035, barnVerge-0.12, 0.045)
			for i := range 5 {
				size, up := b.between(0.13, 0.2), x-0.17
				at := shape.At(side*up, b.underRoof(up)+roof.Thickness+0.34*size, 0.75*float64(i-2)+b.between(-0.17, 0.17))
				b.lump(b.Coloured(b.Freestone, 0xb3b2ad).Shaded(b.between(0.6, 1)), at, shape.At(size, 0.6*size, 1.2*size), 5)
			}
		}
	}
}

// drawLoft draws the opening with its hay, and the gallery before it.
func (b barn) drawLoft() {
	const reach, half = 1.95, 1.3 // m
	f := parts.Facing(0, barnEnd+0.16)
	hatch := parts.Opening{Width: 0.86, Sill: barnLoft - 0.02, Spring: min(barnHatch, b.plate-0.34)}
	f.Relief(b.oak, parts.Rect(-0.56, 0.56, hatch.Sill, min(barnHatch+0.16, b.plate-0.1)), -0.3, 0.01, hatch)
	f.Moved(0, -0.3).Recess(b.oak, b.oak.Shaded(0.15), hatch, 0.5)
	f.Shutters(b.paint, hatch, 0.14)
	b.In(b.Planks).Box(shape.At(-half, barnLoft-0.05, barnEnd), shape.At(half, barnLoft, reach))
	for _, x := range []float64{-1.18, 1.18} {
		parts.Beam(b.oak, shape.At(x, barnLoft-0.1, barnEnd), shape.At(x, barnLoft-0.1, reach+0.05), geom.Vec3{Y: 1}, 0.11, 0.11)
	}
	x, z := half-0.05, reach-0.05
	parts.Railing(b.oak, []geom.Vec3{{X: -x, Y: barnLoft, Z: barnEnd + 0.3}, {X: -x, Y: barnLoft, Z: z}, {X: -0.45, Y: barnLoft, Z: z}}, 0.65)
	parts.Railing(b.oak, []geom.Vec3{{X: x, Y: barnLoft, Z: barnEnd + 0.3}, {X: x, Y: barnLoft, Z: z}, {X: 0.45, Y: barnLoft, Z: z}}, 0.65)
	for i := range 8 {
		u := (0.61 + 0.16*float64(i/2)) * float64(1-2*(i%2))
		parts.Face{Middle: geom.Vec2{Z: z}, Out: geom.Vec2{Z: 1}, Upright: true}.Wall(b.Coloured(b.Boards, 0xc9975a), parts.Figure(u, barnLoft-0.16, u+0.06, barnLoft-0.06, u+0.06, barnLoft+0.6, u-0.06, barnLoft+0.6, u-0.06, barnLoft-0.06), 0.02, 0.06)
	}
	b.drawHay(shape.At(0, barnLoft+0.26, barnEnd-0.05), shape.At(0.46, 0.3, 0.42))
	b.drawHay(shape.At(0.04, barnLoft+0.11, barnEnd+0.4), shape.At(0.4, 0.13, 0.34))
}

// drawHay draws a heap with straws that stick out of it.
func (b barn) drawHay(centre, radii geom.Vec3) {
	straws := 36
	if b.coarse() {
		straws = 12
	}
	b.lump(b.hay, centre, radii, 8)
	for range straws {
		out := geom.Vec2{X: 1}.Rotate(b.between(-0.85, -0.15) * math.Pi)
		root := centre.Add(shape.At(0.5*out.X*radii.X, b.between(-0.3, 0.9)*radii.Y, 0.5*out.Z*radii.Z))
		tip := root.Add(out.Rotate(b.between(-0.6, 0.6)).At(b.between(-0.2, 0.6)).Scale(0.3))
		b.Coloured(b.Cloth, 0xedce72).Polygon(root, root.Add(out.Left().Scale(0.03).At(0.02)), tip)
	}
}

// drawWoodpile stacks billets under the eaves on one side.
func (b barn) drawWoodpile(side float64) {
	const radius, bottom = 0.095, 9 // m; billets
	rows := pick(b.building, 4, 5, 6)
	if b.coarse() {
		rows = 3
	}
	for row := range rows {
		for i := range bottom - row {
			at := shape.At(side*(barnSide+0.14), 0.06+radius*(0.95+1.6*float64(row)), 1.85*radius*(float64(i)-float64(bottom-row-1)/2))
			parts.Log(b.oak, b.In(b.EndGrain).Shaded(b.between(0.65, 1)), at, at.Add(geom.Vec3{X: side * b.between(0.28, 0.36)}), radius, 5)
		}
	}
}

// drawTools leans a ladder and a wheel on one side.
func (b barn) drawTools(side float64) {
	parts.Ladder(b.wood, shape.At(side*1.72, 0.05, 0.62), shape.At(side*(barnSide+0.14), 2.5, 0.62), geom.Vec3{Z: 0.4})
	cartwheel(b.paint.Placed(shape.At(side*(barnSide+0.2), 0, -0.45), math.Pi/2), geom.Vec3{Y: 0.5}, 0.45)
}

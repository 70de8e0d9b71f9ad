package landmarks

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/obstacles"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func init() { register("watermill", drawWatermill) }

// A watermill is a house in the theme's style, with an undershot wheel towards +X.
type watermill struct {
	carpenter
	stone, dressing, plaster, paint, white mesh.Pen
	roof                                   parts.Roof
	ridge                                  float64 // the height of the roof's underside there
	mirror                                 float64
}

// The measures of a water mill, in metres.
const (
	watermillPlinth = 0.1
	watermillJetty  = 2.2 // the height of the upper floor
	watermillPlate  = 3.4 // and of the top of its walls
	watermillHalf   = 1.42
	watermillGable  = 1.85 // from the middle to an upper end wall
)

func drawWatermill(m *building) {
	w := watermill{carpenter: newCarpenter(m), ridge: m.Height - 0.5, mirror: m.hand(), roof: parts.RoofOf(m.Model)}
	w.stone = m.Coloured(m.Ashlar, pick[theme.Colour](m, 0xb5ab97, 0x9d9c98, 0xc2a982))
	w.dressing = m.Coloured(m.Dressing, 0xd6cdb8)
	w.white = m.Coloured(m.Freestone, whitePaint)
	w.plaster = m.In(m.Plaster).Tinted(pick(m, [3]float32{1, 1, 1}, [3]float32{1, 0.82, 0.5}, [3]float32{1, 0.8, 0.7}))
	w.paint = m.Coloured(m.Boards, pick[theme.Colour](m, 0x3f7560, 0x9e3a2e, 0x41688f))
	w.roof.Trim, w.roof.Thickness = w.oak, 0.1
	switch m.scene.Theme.Built.Style {
	case theme.Chalet:
		w.drawLogHouse()
	case theme.Pueblo:
		w.drawAdobeHouse()
	case theme.Tiki:
		w.drawStiltHouse()
	default:
		w.drawCottage()
	}
	w.drawWheel()
}

// drawCottage draws a stone storey under a jettied, half-timbered one.
func (w watermill) drawCottage() {
	w.drawPlinth()
	w.drawGroundFloor()
	w.drawUpperFloor()
	w.drawRoof()
	w.drawHoist()
}

func (w watermill) drawPlinth() {
	parts.Foundation(w.stone.Shaded(0.7), parts.Oblong(geom.Vec2{}, w.Size[0], w.Size[1]), w.footing(), watermillPlinth, 0)
}

func (w watermill) drawGroundFloor() {
	walls := parts.Tower{Plan: parts.Oblong(geom.Vec2{Z: -0.1}, 2.64, 3.2), Top: watermillJetty + 0.02}
	door := parts.Opening{U: 0.42 * w.mirror, Width: 0.8, Sill: watermillPlinth + 0.03, Spring: 1.45, Head: parts.RoundHead}
	window := func(u float64) parts.Opening { return parts.Opening{U: u, Width: 0.44, Sill: 1.05, Spring: 1.65} }
	openings := map[int][]parts.Opening{0: {window(-0.62 * w.mirror)}, 2: {window(0)}, 3: {window(-0.68), window(0.68)}}
	for side := range walls.Plan {
		for _, o := range openings[side] {
			w.glaze(walls.Face(side), o, w.stone, w.white)
			if side > 0 {
				walls.Face(side).Shutters(w.paint, o, 0.06)
			}
		}
		walls.Quoins(w.dressing, side, watermillPlinth, watermillJetty-0.1)
	}
	openings[0] = append(openings[0], door)
	walls.Draw(w.stone, openings)
	walls.Face(0).Door(w.stone, w.paint, w.iron, door, 0.14)
	walls.Face(0).Surround(w.dressing, door, 0.13, 0.03)
	w.sack(shape.At(-0.32*w.mirror, watermillPlinth, 1.69))
	if w.chance(0.5) {
		w.sack(shape.At(-0.66*w.mirror, watermillPlinth, 1.7))
	} else {
		parts.Crate(w.In(w.Planks), w.oak, shape.At(-0.72*w.mirror, watermillPlinth, 1.68), 0.34, 0)
	}
	for _, x := range []float64{-1.2, 1.2} {
		parts.Strut(w.oak, shape.At(x, 1.55, 1.46), shape.At(x, watermillJetty-0.04, 1.82), geom.Vec3{X: 1}, 0.09, 0.09)
	}
}

func (w watermill) drawUpperFloor() {
	const joists = 7
	height := watermillPlate - watermillJetty
	walls := parts.Tower{Plan: parts.Oblong(geom.Vec2{}, 2*watermillHalf, 2*watermillGable), Bottom: watermillJetty, Top: watermillPlate}
	w.In(w.Planks).Ceiling(walls.Plan, watermillJetty+0.005)
	for i := range joists {
		x, y := 2.4*(float64(i)/(joists-1)-0.5), watermillJetty-0.035
		parts.Beam(w.oak, shape.At(x, y, -watermillGable-0.07), shape.At(x, y, watermillGable+0.07), geom.Vec3{Y: 1}, 0.11, 0.1)
	}
	ends, sides := pick(w.building, `/o-o\`, `XoXoX`, `\o-o/`), pick(w.building, `/o\/o\`, `XoXXoX`, `/-oo-\`)
	openings := map[int][]parts.Opening{}
	for side, corner := range walls.Plan {
		f, bays, edge := walls.Face(side), []string{ends, sides}[side%2], walls.Plan.Edge(side)
		parts.HalfTimber(w.oak, edge.A.At(watermillJetty), edge.B.At(watermillJetty), height, bays)
		parts.Beam(w.oak, corner.At(watermillJetty-0.08), corner.At(watermillPlate-0.02), geom.Vec3{Z: 1}, 0.14, 0.14)
		for i, bay := range bays {
			if bay == 'o' {
				u := edge.A.Dist(edge.B) * ((float64(i)+0.5)/float64(len(bays)) - 0.5)
				o := parts.Opening{U: u, Width: 0.36, Sill: watermillJetty + 0.4, Spring: watermillJetty + 0.94}
				w.glaze(f, o, w.plaster, w.white)
				openings[side] = append(openings[side], o)
			}
		}
	}
	walls.Draw(w.plaster, openings)
}

// underRoof returns the height of the roof's underside, some way from the ridge.
func (w watermill) underRoof(x float64) float64 {
	return w.ridge - (w.ridge-watermillPlate)*math.Abs(x)/watermillHalf
}

func (w watermill) drawRoof() {
	const reach = watermillHalf + 0.3 // m
	eaves := w.underRoof(reach)
	w.roof.Gable(shape.At(0, eaves, 0), 2*reach, 2*watermillGable+0.5, w.ridge-eaves)
	for _, heading := range []float64{0, math.Pi} {
		f := parts.Facing(heading, watermillGable)
		f.Fill(w.plaster, parts.Figure(-watermillHalf, watermillPlate, watermillHalf, watermillPlate, 0, w.ridge), 0)
		out, collar := f.Out.At(0), w.underRoof(0.45)
		parts.Strut(w.oak, f.At(-0.48, collar-0.06, 0), f.At(0.48, collar-0.06, 0), out, 0.1, 0.08)
		for _, side := range []float64{-1, 1} {
			parts.Strut(w.oak, f.At(side*watermillHalf, watermillPlate-0.03, 0), f.At(0, w.ridge-0.03, 0), out, 0.12, 0.1+0.006*side)
			parts.Strut(w.oak, f.At(side*0.42, watermillPlate-0.03, 0), f.At(side*0.42, collar, 0), out, 0.1, 0.066)
			parts.Strut(w.oak, f.At(side*0.42, watermillPlate-0.03, 0), f.At(side*0.88, w.underRoof(0.88), 0), out, 0.08, 0.05)
		}
	}
	w.boxWindow(parts.Facing(math.Pi, watermillGable-0.03), parts.Opening{Width: 0.36, Sill: watermillPlate + 0.2, Spring: watermillPlate + 0.62}, w.white)
	w.drawDormers()
	w.drawChimney()
}

func (w watermill) drawChimney() {
	stack := parts.Tower{Plan: parts.Oblong(geom.Vec2{X: 0.5 * w.mirror, Z: -1.15}, 0.5, 0.62), Bottom: watermillPlate, Top: w.Height - 0.36}
	stack.Draw(w.In(w.Masonry), nil)
	parts.Cornice(w.dressing, stack.Plan, shape.Ring(0, stack.Top-0.04), shape.Ring(0.06, stack.Top), shape.Ring(0.06, stack.Top+0.06), shape.Ring(-0.04, stack.Top+0.1))
	for _, z := range []float64{-1.28, -1.02} {
		w.Coloured(w.Freestone, 0xb8623c).Lathe(shape.At(0.5*w.mirror, stack.Top, z), 8,
			shape.Ring(0.1, 0.08), shape.Ring(0.075, 0.3), shape.Ring(0.095, 0.36), shape.Ring(0.06, 0.36), shape.Ring(0, 0.15))
	}
}

// drawDormers draws a window in each slope, clear of the chimney.
func (w watermill) drawDormers() {
	const face, half = 1.25, 0.32 // m
	sill := w.underRoof(face) + w.roof.Thickness
	top := sill + 0.58
	for _, heading := range []float64{-math.Pi / 2, math.Pi / 2} {
		f := parts.Facing(heading, face)
		f.Middle.Z = w.between(0.2, 0.7)
		f.Wall(w.paint, parts.Figure(-half, sill-0.08, half, sill-0.08, half, top+0.08, 0, top+0.3, -half, top+0.08), -face, 0)
		w.boxWindow(f.Moved(0, -0.03), parts.Opening{Width: 0.32, Sill: sill + 0.14, Spring: top - 0.06}, w.white)
		roof := w.roof.Placed(f.At(0, top, 0.07-face/2), heading)
		roof.Thickness = 0.06
		roof.Gable(geom.Vec3{}, 2*half+0.2, face+0.14, 0.28)
	}
}

// drawHoist draws the loft's door in the front gable, and the beam that lifts a sack to it.
func (w watermill) drawHoist() {
	const reach = 0.62 // m
	f, y := parts.Facing(0, watermillGable+0.06), w.underRoof(0.45)+0.07
	door := parts.Opening{Width: 0.6, Sill: watermillPlate + 0.05, Spring: y - 0.24}
	w.boxDoor(parts.Facing(0, watermillGable), door, w.oak, w.paint)
	parts.Beam(w.oak, f.At(0, y, -0.1), f.At(0, y, reach+0.12), geom.Vec3{Y: 1}, 0.12, 0.14)
	pulley := f.At(0, y-0.17, reach-0.09)
	w.wood.Tube([]geom.Vec3{pulley.Sub(geom.Vec3{X: 0.025}), pulley.Add(geom.Vec3{X: 0.025})}, 10, 0.09)
	parts.Beam(w.iron, pulley.Sub(geom.Vec3{Y: 0.03}), pulley.Add(geom.Vec3{Y: 0.12}), geom.Vec3{Z: 1}, 0.075, 0.035)
	load := f.At(0, w.between(2.35, 2.8), reach)
	parts.Rope(w.rope, pulley.Add(geom.Vec3{Z: 0.09}), load.Add(geom.Vec3{Y: 0.5}), 0, 0.014)
	parts.Rope(w.rope, pulley.Add(geom.Vec3{Y: 0.08}), f.At(0, y-0.12, -0.08), 0, 0.014)
	w.sack(load)
}

// race returns the height of the water at the wheel, how far its near edge is from the middle of the mill,
// and whether it runs towards +Z or -Z, as 1 or -1. With no stream at hand, the wheel just clears the ground.
func (w watermill) race(dip float64) (level, edge, flow float64) {
	const farthest = 2.0 // m from the wheel to the water
	edge = w.Size[0] / 2
	wheel := geom.Vec2{X: edge + 0.45}
	level, flow = w.ground(wheel)+dip+0.05, 1
	at, least := w.inWorld(wheel), farthest
	across, along := w.inWorld(geom.Vec2{X: 1}).Sub(w.Position.Plan()).Unit(), w.inWorld(geom.Vec2{Z: 1}).Sub(w.Position.Plan())
	for _, s := range w.scene.Course.Streams {
		for i, b := range s.Points[1:] {
			run := b.Sub(s.Points[i]).Plan()
			share := min(max(at.Sub(s.Points[i].Plan()).Dot(run)/run.Dot(run), 0), 1)
			middle, half := s.Points[i].Lerp(b, share), s.Widths[i]/2
			if distance := middle.Plan().Dist(at) - half; distance < least {
				least, level, flow = distance, middle.Y-w.Position.Y, math.Copysign(1, run.Dot(along))
				edge = middle.Sub(w.Position).Plan().Dot(across) - half
			}
		}
	}
	return level, edge, flow
}

func (w watermill) drawWheel() {
	const width, dip, wall = 0.55, 0.14, 1.32 // m
	level, edge, flow := w.race(dip)
	radius := min(max(w.between(0.6, 0.85)-level+dip, 1), 1.7)
	face := w.Size[0] / 2
	axle := shape.At(min(max(edge+0.1, face+0.12), face+0.55)+width/2, level-dip+radius, 0)
	part := w.scene.NewModel()
	part.Add(w.wheel(radius, width), geom.Vec3{}, math.Pi/2, 1)
	part.In(part.Timber).Shaded(0.45).Tube([]geom.Vec3{{X: wall - 0.05 - axle.X}, {}}, 8, 0.11)
	// The water pushes the lowest paddles along with it.
	w.turn("wheel", part, axle, geom.Vec3{X: -flow}, 3)
	f, foot := parts.Facing(math.Pi/2, wall), min(axle.Y-0.5, 0)
	f.Wall(w.dressing, parts.Figure(-0.34, foot, 0.34, foot, 0.24, axle.Y-0.06, -0.24, axle.Y-0.06), -0.05, 0.16)
	w.iron.Tube([]geom.Vec3{f.At(0, axle.Y, -0.02), f.At(0, axle.Y, 0.13)}, 8, 0.18)
}

// wheel returns a wheel about Z, whose paddles reach some radius.
func (w watermill) wheel(radius, width float64) *mesh.Mesh {
	const paddles, root, clear, thickness = 16, 0.3, 0.17, 0.04 // a count; m in from the tips, to the roots and to the rims; m
	solids := []shape.Polyhedron{obstacles.Plate(shape.Regular(geom.Vec2{}, radius-clear, paddles, 0), width)}
	for i := range paddles {
		out := geom.Vec2{X: 1}.Rotate(2 * math.Pi * float64(i) / paddles)
		solids = append(solids, obstacles.Plate(shape.Rectangle(out.Scale(radius-root/2), out, root, thickness), width-0.02))
	}
	part := w.scene.NewModel()
	obstacles.Wheel(part, w.scene.Theme, w.scene.Theme.Built.Timber.Dark, solids)
	return part.Mesh("wheel")
}

package buildings

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	counterHeight = 0.95 // m
	hatchTop      = 1.88 // m
	kioskEaves    = 2.16 // m
	kioskOverhang = 0.2  // m of roof beyond each wall
	hatchDepth    = 0.5  // m
	awningReach   = 0.28 // m beyond the roof
)

// kiosk returns the hut where putters are lent, with its counter towards the forecourt.
func (en *entrance) kiosk() *mesh.Node {
	gate := en.Course.Gate
	centre := gate.Kiosk[0].Lerp(gate.Kiosk[2], 0.5)
	front, nearest := gate.Inward, math.Inf(1)
	for i := range gate.Kiosk {
		e := gate.Kiosk.Edge(i)
		if middle := e.A.Lerp(e.B, 0.5); gate.Forecourt.Dist(middle) < nearest {
			front, nearest = middle.Sub(centre).Unit(), gate.Forecourt.Dist(middle)
		}
	}
	depth, width := extent(gate.Kiosk, front)
	depth -= awningReach
	h := hut{Model: en.NewModel(), theme: en.Theme, width: width - 2*kioskOverhang, depth: depth - 2*kioskOverhang}
	styleOf(en.Theme.Built.Style).kiosk(h)
	return h.Node("kiosk", centre.Sub(front.Scale(awningReach/2)).At(gate.Position.Y), shape.Heading(front))
}

// A hut is the kiosk while it is being modelled, about the middle of its walls and with its counter along Z.
type hut struct {
	*kit.Model
	theme        *theme.Theme
	width, depth float64 // m over its walls
}

// The sides of a hut, as [parts.Oblong] numbers them.
const (
	frontSide = iota
	rightSide
	backSide
	leftSide
)

func (h hut) plan() geom.Polygon { return parts.Oblong(geom.Vec2{}, h.width, h.depth) }

func (h hut) face(side int) parts.Face { return parts.Tower{Plan: h.plan()}.Face(side) }

// opening returns the hatch, the door or the window that a side has.
func (h hut) opening(side int) parts.Opening {
	switch side {
	case frontSide:
		return parts.Opening{Width: h.width - 0.44, Sill: counterHeight, Spring: hatchTop}
	case backSide:
		return parts.Opening{Width: min(0.72, h.width-0.5), Sill: 0.03, Spring: hatchTop}
	default:
		return parts.Opening{Width: min(0.44, h.depth/3), Sill: 1.25, Spring: 1.78}
	}
}

// walls draws four walls up to a height, with a stocked counter, two glazed windows and a door.
func (h hut) walls(wall, door, bars mesh.Pen, top float64) {
	const reveal = 0.06 // m
	openings := map[int][]parts.Opening{}
	for side := range h.plan() {
		openings[side] = []parts.Opening{h.opening(side)}
	}
	parts.Tower{Plan: h.plan(), Bottom: underPaving, Top: top}.Draw(wall, openings)
	hatch, front := h.opening(frontSide), h.depth/2
	h.face(frontSide).Recess(wall, wall, hatch, hatchDepth)
	parts.Beam(h.In(h.Timber), shape.At(-hatch.Width/2-0.05, counterHeight, front-0.03), shape.At(hatch.Width/2+0.05, counterHeight, front-0.03), geom.Vec3{Y: 1}, 0.52, 0.05)
	parts.Lantern(h.Model, shape.At(0.16-hatch.Width/2, hatchTop+0.01, front-0.14))
	drawStock(h.Model, hatch.Width, front-hatchDepth, front)
	h.face(backSide).Door(wall, door, h.In(h.Metal), h.opening(backSide), reveal)
	for _, side := range []int{rightSide, leftSide} {
		h.face(side).Recess(wall, h.In(h.Glass), h.opening(side), reveal)
		h.face(side).GlazingBars(bars, h.opening(side), reveal, 1)
	}
}

// plinth draws a base that stands out from the walls, and stops each side of the door.
func (h hut) plinth(pen mesh.Pen, proud, top float64) {
	const notch = 0.1 // m into the wall, behind the door
	plan, jamb := parts.Grown(h.plan(), proud), h.opening(backSide).Width/2+0.05
	back, in := -h.depth/2-proud, notch-h.depth/2
	pen.Prism(slices.Insert(plan, backSide+1, geom.Vec2{X: jamb, Z: back}, geom.Vec2{X: jamb, Z: in}, geom.Vec2{X: -jamb, Z: in}, geom.Vec2{X: -jamb, Z: back}), underPaving, top)
}

// drawStock puts a row of coloured balls on the counter, and hangs putters on the wall behind it.
func drawStock(m *kit.Model, width, wall, front float64) {
	const putters, ball = 7, 0.032 // a count, m
	shape.Block(m.In(m.Board), 0, wall, width-0.2, 0.03, 1.04, hatchTop-0.04)
	for i := range putters {
		x, z := (width-0.5)*(float64(i)/(putters-1)-0.5), wall+0.04
		colour := m.In(m.Marks[i%len(m.Marks)])
		m.In(m.Ivory).Beam(shape.At(x, 1.14, z), shape.At(x, 1.62, z), 0.012, 0.012)
		colour.Beam(shape.At(x, 1.62, z), shape.At(x, 1.79, z), 0.026, 0.026)
		colour.Beam(shape.At(x-0.02, 1.13, z), shape.At(x+0.09, 1.13, z), 0.03, 0.036)
		if i < len(m.Marks) {
			shape.Ball(colour, shape.At(width/2-0.15-2.6*ball*float64(i), counterHeight+0.025+ball, front+0.1), ball)
		}
	}
	m.In(m.Brass).Lathe(shape.At(0.25-width/2, counterHeight+0.025, front+0.08), 10, shape.Ring(0.055, 0), shape.Ring(0.045, 0.035), shape.Ring(0.01, 0.055), shape.Ring(0, 0.075))
}

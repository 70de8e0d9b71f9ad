package buildings

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const (
	counterHeight = 0.95 // m
	hatchTop      = 1.88 // m
	kioskEaves    = 2.16 // m
	kioskOverhang = 0.2  // m of roof beyond each wall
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
	m := en.NewModel()
	drawHut(m, width-2*kioskOverhang, depth-2*kioskOverhang)
	drawRoof(m, shape.At(0, kioskEaves, 0), width, depth, dimension.KioskHeight-kioskEaves-0.13)
	shape.Ball(m.In(m.Ivory), shape.At(0, dimension.KioskHeight-0.085, 0), 0.085)
	return m.Node("kiosk", centre.Sub(front.Scale(awningReach/2)).At(gate.Position.Y), shape.Heading(front))
}

// drawHut draws plastered walls in a timber frame on a masonry dado, with a hatch, a door and windows.
func drawHut(m *kit.Model, width, depth float64) {
	const frame, dado, recess = 0.11, counterHeight - 0.05, 0.5 // m
	timber, front := m.In(m.Timber), depth/2
	shape.Block(m.In(m.Masonry), 0, 0, width, depth, -0.02, dado)
	shape.Block(m.In(m.Stone), 0, 0, width+0.05, depth+0.05, dado, dado+0.035)
	inner, back := width-0.06, 0.03-front
	m.In(m.Plaster).Box(shape.At(-inner/2, dado, back), shape.At(inner/2, kioskEaves, front-recess))
	for _, way := range []float64{-1, 1} {
		m.In(m.Plaster).Box(shape.At(way*inner/2, dado, front-recess), shape.At(way*(inner/2-0.06), kioskEaves, front-0.05))
		for _, z := range []float64{front - frame/2, frame/2 - front} {
			timber.Beam(shape.At(way*(width-frame)/2, dado, z), shape.At(way*(width-frame)/2, kioskEaves, z), frame, frame)
		}
		drawWindow(m, shape.At(way*inner/2, 1.5, 0), way*math.Pi/2)
	}
	hatch := width - 2*frame
	timber.Beam(shape.At(-hatch/2, (hatchTop+kioskEaves)/2, front-0.06), shape.At(hatch/2, (hatchTop+kioskEaves)/2, front-0.06), 0.08, kioskEaves-hatchTop)
	timber.Beam(shape.At(-hatch/2, counterHeight, front-0.05), shape.At(hatch/2, counterHeight, front-0.05), 0.56, 0.05)
	drawStock(m, hatch, front-recess, front)
	drawAwning(m, width+0.1, front)
	drawDoor(m, shape.At(0, 0, -front), math.Pi)
}

// drawStock puts a row of coloured balls on the counter, and hangs putters on the wall behind it.
func drawStock(m *kit.Model, width, wall, front float64) {
	const putters, ball = 7, 0.032 // a count, m
	shape.Block(m.In(m.Board), 0, wall, width-0.2, 0.03, 1.04, 1.84)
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

// drawAwning draws striped canvas with a scalloped valance over the hatch.
func drawAwning(m *kit.Model, width, wall float64) {
	const stripes, drop, valance, scallop = 9, 0.2, 0.05, 6 // a count, m, m, a count
	top, edge := kioskEaves-0.04, wall+kioskOverhang+awningReach-0.01
	for i := range stripes {
		pen := m.In([]kit.LazyMaterial{m.Accent, m.Ivory}[i%2])
		left, right := width*(float64(i)/stripes-0.5), width*(float64(i+1)/stripes-0.5)
		shape.Facet{shape.At(left, top, wall), shape.At(left, top-drop, edge), shape.At(right, top-drop, edge), shape.At(right, top, wall)}.DrawBothSides(pen)
		flap := shape.Facet{shape.At(right, top-drop, edge), shape.At(left, top-drop, edge)}
		for k := range scallop + 1 {
			sin, cos := math.Sincos(math.Pi * float64(k) / scallop)
			flap = append(flap, shape.At((left+right)/2-cos*(right-left)/2, top-drop-valance*(1+1.2*sin), edge))
		}
		flap.DrawBothSides(pen)
	}
	for _, x := range []float64{0.1 - width/2, width/2 - 0.1} {
		m.In(m.Metal).Beam(shape.At(x, top-2.2*drop, wall-0.01), shape.At(x, top-drop-0.005, edge-0.02), 0.016, 0.016)
	}
}

// drawWindow draws four panes between shutters, on a wall that faces some way.
func drawWindow(m *kit.Model, centre geom.Vec3, heading float64) {
	const wide, high, bar = 0.42, 0.5, 0.035 // m
	in := func(f kit.LazyMaterial) mesh.Pen { return m.In(f).Placed(centre, heading) }
	shape.Block(in(m.Metal), 0, 0, wide, 0.02, -high/2, high/2)
	for _, share := range []float64{-0.5, 0, 0.5} {
		shape.Block(in(m.Ivory), share*wide, 0, bar, 0.045, -high/2, high/2)
		shape.Block(in(m.Ivory), 0, 0, wide+bar+0.01, 0.055, share*high-bar/2, share*high+bar/2)
	}
	for _, way := range []float64{-1, 1} {
		shape.Block(in(m.Accent), way*(wide/2+0.125), 0, 0.19, 0.05, -high/2-0.01, high/2+0.01)
	}
	shape.Block(in(m.Timber), 0, 0.03, wide+0.14, 0.12, -high/2-0.06, -high/2-bar/2)
}

func drawDoor(m *kit.Model, foot geom.Vec3, heading float64) {
	const wide, high = 0.72, 1.92 // m
	in := func(f kit.LazyMaterial) mesh.Pen { return m.In(f).Placed(foot, heading) }
	in(m.Planks).Beam(shape.At(0, 0, 0), shape.At(0, high, 0), wide, 0.08)
	for _, way := range []float64{-1, 1} {
		in(m.Timber).Beam(shape.At(way*(wide/2+0.035), -0.01, 0), shape.At(way*(wide/2+0.035), high, 0), 0.07, 0.12)
	}
	in(m.Timber).Beam(shape.At(-wide/2-0.09, high+0.04, 0), shape.At(wide/2+0.09, high+0.04, 0), 0.14, 0.08)
	shape.Ball(in(m.Brass), shape.At(wide/2-0.09, 1, 0.06), 0.028)
}

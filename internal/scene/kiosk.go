package scene

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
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
func (s *stage) kiosk() *mesh.Node {
	gate := s.course.Gate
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
	m := &model{kit: s.kit}
	m.drawHut(width-2*kioskOverhang, depth-2*kioskOverhang)
	m.drawRoof(at(0, kioskEaves, 0), width, depth, dimension.KioskHeight-kioskEaves-0.13)
	m.drawBall(m.in(m.ivory), at(0, dimension.KioskHeight-0.085, 0), 0.085)
	return m.node("kiosk", centre.Sub(front.Scale(awningReach/2)).At(gate.Position.Y), facing(front))
}

// drawHut draws plastered walls in a timber frame on a masonry dado, with a hatch, a door and windows.
func (m *model) drawHut(width, depth float64) {
	const frame, dado, recess = 0.11, counterHeight - 0.05, 0.5 // m
	timber, front := m.in(m.timber), depth/2
	block(m.in(m.masonry), 0, 0, width, depth, -0.02, dado)
	block(m.in(m.stone), 0, 0, width+0.05, depth+0.05, dado, dado+0.035)
	inner, back := width-0.06, 0.03-front
	m.in(m.plaster).Box(at(-inner/2, dado, back), at(inner/2, kioskEaves, front-recess))
	for _, way := range []float64{-1, 1} {
		m.in(m.plaster).Box(at(way*inner/2, dado, front-recess), at(way*(inner/2-0.06), kioskEaves, front-0.05))
		for _, z := range []float64{front - frame/2, frame/2 - front} {
			timber.Beam(at(way*(width-frame)/2, dado, z), at(way*(width-frame)/2, kioskEaves, z), frame, frame)
		}
		m.drawWindow(at(way*inner/2, 1.5, 0), way*math.Pi/2)
	}
	hatch := width - 2*frame
	timber.Beam(at(-hatch/2, (hatchTop+kioskEaves)/2, front-0.06), at(hatch/2, (hatchTop+kioskEaves)/2, front-0.06), 0.08, kioskEaves-hatchTop)
	timber.Beam(at(-hatch/2, counterHeight, front-0.05), at(hatch/2, counterHeight, front-0.05), 0.56, 0.05)
	m.drawStock(hatch, front-recess, front)
	m.drawAwning(width+0.1, front)
	m.drawDoor(at(0, 0, -front), math.Pi)
}

// drawStock puts a row of coloured balls on the counter, and hangs putters on the wall behind it.
func (m *model) drawStock(width, wall, front float64) {
	const putters, ball = 7, 0.032 // a count, m
	block(m.in(m.board), 0, wall, width-0.2, 0.03, 1.04, 1.84)
	for i := range putters {
		x, z := (width-0.5)*(float64(i)/(putters-1)-0.5), wall+0.04
		colour := m.in(m.marks[i%len(m.marks)])
		m.in(m.ivory).Beam(at(x, 1.14, z), at(x, 1.62, z), 0.012, 0.012)
		colour.Beam(at(x, 1.62, z), at(x, 1.79, z), 0.026, 0.026)
		colour.Beam(at(x-0.02, 1.13, z), at(x+0.09, 1.13, z), 0.03, 0.036)
		if i < len(m.marks) {
			m.drawBall(colour, at(width/2-0.15-2.6*ball*float64(i), counterHeight+0.025+ball, front+0.1), ball)
		}
	}
	m.in(m.brass).Lathe(at(0.25-width/2, counterHeight+0.025, front+0.08), 10, ring(0.055, 0), ring(0.045, 0.035), ring(0.01, 0.055), ring(0, 0.075))
}

// drawAwning draws striped canvas with a scalloped valance over the hatch.
func (m *model) drawAwning(width, wall float64) {
	const stripes, drop, valance, scallop = 9, 0.2, 0.05, 6 // a count, m, m, a count
	top, edge := kioskEaves-0.04, wall+kioskOverhang+awningReach-0.01
	for i := range stripes {
		pen := m.in([]finisher{m.accent, m.ivory}[i%2])
		left, right := width*(float64(i)/stripes-0.5), width*(float64(i+1)/stripes-0.5)
		facet{at(left, top, wall), at(left, top-drop, edge), at(right, top-drop, edge), at(right, top, wall)}.bothSides(pen)
		flap := facet{at(right, top-drop, edge), at(left, top-drop, edge)}
		for k := range scallop + 1 {
			sin, cos := math.Sincos(math.Pi * float64(k) / scallop)
			flap = append(flap, at((left+right)/2-cos*(right-left)/2, top-drop-valance*(1+1.2*sin), edge))
		}
		flap.bothSides(pen)
	}
	for _, x := range []float64{0.1 - width/2, width/2 - 0.1} {
		m.in(m.metal).Beam(at(x, top-2.2*drop, wall-0.01), at(x, top-drop-0.005, edge-0.02), 0.016, 0.016)
	}
}

// drawWindow draws four panes between shutters, on a wall that faces some way.
func (m *model) drawWindow(centre geom.Vec3, heading float64) {
	const wide, high, bar = 0.42, 0.5, 0.035 // m
	in := func(f finisher) mesh.Pen { return m.in(f).Placed(centre, heading) }
	block(in(m.metal), 0, 0, wide, 0.02, -high/2, high/2)
	for _, share := range []float64{-0.5, 0, 0.5} {
		block(in(m.ivory), share*wide, 0, bar, 0.045, -high/2, high/2)
		block(in(m.ivory), 0, 0, wide+bar+0.01, 0.055, share*high-bar/2, share*high+bar/2)
	}
	for _, way := range []float64{-1, 1} {
		block(in(m.accent), way*(wide/2+0.125), 0, 0.19, 0.05, -high/2-0.01, high/2+0.01)
	}
	block(in(m.timber), 0, 0.03, wide+0.14, 0.12, -high/2-0.06, -high/2-bar/2)
}

func (m *model) drawDoor(foot geom.Vec3, heading float64) {
	const wide, high = 0.72, 1.92 // m
	in := func(f finisher) mesh.Pen { return m.in(f).Placed(foot, heading) }
	in(m.planks).Beam(at(0, 0, 0), at(0, high, 0), wide, 0.08)
	for _, way := range []float64{-1, 1} {
		in(m.timber).Beam(at(way*(wide/2+0.035), -0.01, 0), at(way*(wide/2+0.035), high, 0), 0.07, 0.12)
	}
	in(m.timber).Beam(at(-wide/2-0.09, high+0.04, 0), at(wide/2+0.09, high+0.04, 0), 0.14, 0.08)
	m.drawBall(in(m.brass), at(wide/2-0.09, 1, 0.06), 0.028)
}

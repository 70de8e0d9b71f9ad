package buildings

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// drawTikiGate draws two carved poles, with the name on a surfboard between canes, under a thatch.
func drawTikiGate(a arch) {
	const foot, head, eaves, middle, radius = 0.3, 0.9, 2.86, 2.48, 0.21 // m
	wood, cane, ring := a.In(a.Timber), a.Coloured(a.Freestone, parts.BambooColour), shape.Ring
	for _, way := range []float64{-1, 1} {
		at := shape.At(way*a.half, 0, 0)
		a.In(a.Masonry).Lathe(at, 8, ring(0, underPaving), ring(0.33, underPaving), ring(0.29, foot-0.05), ring(0.2, foot), ring(0, foot))
		for i := range 2 {
			y := foot + head*float64(i)
			plan := parts.Polygonal(at.Plan(), radius, 6)
			parts.Moulding(wood.Shaded(1-0.25*float64(i)), plan, ring(-0.06, y-0.01), ring(0, y+0.07), ring(0, y+head-0.16), ring(0.03, y+head-0.14), ring(0.03, y+head-0.06), ring(-0.06, y+head-0.01))
			for _, heading := range bothWays() {
				placed := func(pen mesh.Pen) mesh.Pen { return pen.Placed(at.Add(geom.Vec3{Y: y + 0.08}), heading) }
				drawMask(a.Model, placed, parts.Facing(0, radius), (i == 0) == (way < 0))
			}
		}
		top := foot + 2*head
		wood.Lathe(at, 8, ring(0.2, top-0.04), ring(0.13, top+0.08), ring(0.17, top+0.2), ring(0.12, top+0.3), ring(0.12, eaves+0.02))
		for _, x := range []float64{0.3, 0.55} { // lashings
			parts.Log(wood.Shaded(0.6), wood, shape.At(way*x*a.half, middle-0.27, 0), shape.At(way*x*a.half, middle+0.27, 0), 0.02, 4)
		}
	}
	a.wings()
	a.lanterns(a.half, 0.18, 2.6)
	for _, y := range []float64{middle - 0.28, middle + 0.28} {
		parts.Cane(cane, shape.At(-a.half-0.24, y, 0), shape.At(a.half+0.24, y, 0), 0.045)
	}
	half := a.half - 0.16
	a.nameBoard(surfboard(half-0.07, middle, 0.2), 0.08, middle, 1.4*half, 0.3)
	parts.Facing(0, 0).Wall(a.In(a.Accent), surfboard(half, middle, 0.235), -0.03, 0.03)
	parts.RoofOf(a.Model).Thatch(shape.At(0, eaves, 0), 2*a.half+0.58, 0.82, dimension.ArchHeight-eaves)
}

// surfboard returns the outline of a board that lies level at a height, and reaches some way along and across.
func surfboard(along, y, across float64) parts.Outline {
	return parts.Figure(-along, y, -0.88*along, y-0.55*across, -0.72*along, y-0.87*across, -0.4*along, y-across,
		0.4*along, y-across, 0.72*along, y-0.87*across, 0.88*along, y-0.55*across, along, y,
		0.88*along, y+0.55*across, 0.72*along, y+0.87*across, 0.4*along, y+across,
		-0.4*along, y+across, -0.72*along, y+0.87*across, -0.88*along, y+0.55*across)
}

// drawMask carves a brow, eyes, a nose and a mouth full of teeth on a face. It grins or it scowls.
func drawMask(m *kit.Model, placed func(mesh.Pen) mesh.Pen, f parts.Face, grins bool) {
	const back = -0.1 // m, so that the carving meets the sides of a round pole too
	wood, white, dark := placed(m.In(m.Timber).Shaded(0.3)), placed(m.In(m.Ivory)), placed(m.In(m.Dark))
	curl := 0.035
	if !grins {
		curl = -curl
	}
	f.Relief(wood, parts.Figure(-0.17, 0.58-curl, 0, 0.56, 0.17, 0.58-curl, 0.17, 0.65-curl, 0, 0.62, -0.17, 0.65-curl), back, 0.05)
	f.Relief(wood, parts.Figure(-0.075, 0.31, 0.075, 0.31, 0.02, 0.58, -0.02, 0.58), 0, 0.075)
	for _, u := range []float64{-0.095, 0.095} {
		f.Relief(white, parts.Figure(-0.065, 0, 0, -0.055, 0.065, 0, 0, 0.055).Moved(u, 0.48, 1), back, 0.015)
		f.Relief(dark, parts.Figure(u-0.028, 0.505, u, 0.45, u+0.028, 0.505), 0, 0.02)
	}
	f.Relief(placed(m.In(m.Accent)), parts.Figure(-0.16, 0.24+curl, -0.13+curl, 0.05, 0.13-curl, 0.05, 0.16, 0.24+curl, 0, 0.26), back, 0.03)
	f.Relief(dark, parts.Rect(-0.098, 0.098, 0.085, 0.21), 0, 0.034)
	f.Relief(white, parts.Figure(-0.09, 0.203, -0.062, 0.11, -0.03, 0.19, 0, 0.13, 0.03, 0.19, 0.062, 0.11, 0.09, 0.203), 0, 0.04)
}

// drawBambooHut draws a hut that is clad in canes, under a deep thatch, with a mask below its counter.
func drawBambooHut(h hut) {
	const eaves = 2.02 // m
	cane, wood := h.Coloured(h.Freestone, parts.BambooColour), h.In(h.Timber)
	h.walls(h.In(h.Planks).Shaded(0.6), h.Coloured(h.Boards, h.theme.Built.Accent), cane, eaves+0.01)
	for side, corner := range h.plan() {
		parts.Cane(cane.Shaded(0.8), corner.At(underPaving), corner.At(eaves+0.02), 0.075)
		h.clad(cane, side, eaves+0.01)
		h.face(side).Surround(wood, h.opening(side), 0.06, 0.06)
	}
	front := h.face(frontSide).Moved(0, 0.1)
	front.Wall(wood, parts.Figure(0, 0.04, 0.17, 0.14, 0.22, 0.6, 0.17, 0.88, -0.17, 0.88, -0.22, 0.6, -0.17, 0.14), -0.1, 0)
	drawMask(h.Model, func(pen mesh.Pen) mesh.Pen { return pen.Placed(geom.Vec3{Y: 0.15}, 0) }, front, true)
	parts.RoofOf(h.Model).Thatch(shape.At(0, eaves, awningReach/2), h.width+2*kioskOverhang, h.depth+2*kioskOverhang+awningReach, dimension.KioskHeight-eaves)
}

// clad stands split canes on a wall, up to a height, and ties them with a rail.
func (h hut) clad(pen mesh.Pen, side int, top float64) {
	const width = 0.1 // m
	f, e := h.face(side), h.plan().Edge(side)
	length := e.A.Dist(e.B)
	f.Canes(pen, length, width, underPaving, top, h.opening(side))
	if side != backSide {
		parts.Log(pen.Shaded(0.6), pen, f.At(-length/2, 0.45, 0.04), f.At(length/2, 0.45, 0.04), 0.028, 5)
	}
}

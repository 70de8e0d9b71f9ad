package buildings

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const chilliRed = 0xb52a1c // sRGB

// drawMissionArch draws an adobe wall with a broad arch, vigas, and a curved gable in which a bell hangs.
func drawMissionArch(a arch) {
	const thick, boardBottom, boardTop = 0.2, 2.31, 2.72 // m: half the wall's thickness, and two heights
	adobe, timber := a.Coloured(a.Freestone, a.theme.Built.Masonry.Light), a.In(a.Timber)
	outer, inner := a.half+pierWidth/2, a.half-0.38
	belfry := parts.Opening{Width: 0.4, Sill: 2.82, Spring: 3.03, Head: parts.RoundHead}
	gable := missionGable(outer)
	parts.Facing(0, 0).Wall(adobe, slices.Concat(gable, gable.Mirrored()[1:], ellipticalArch(inner)), -thick, thick, belfry)
	a.coping(slices.Concat(gable[1:], gable.Mirrored()[1:len(gable)-1]), thick+0.04)
	half := inner - 0.1
	a.nameBoard(parts.Rect(-half, half, boardBottom, boardTop), 2*thick+0.04, (boardBottom+boardTop)/2, 2*half-0.14, boardTop-boardBottom-0.06)
	for _, way := range []float64{-1, 1} {
		x := way * (outer + inner) / 2
		buttress := parts.Figure(-0.4, underPaving/2, 0.4, underPaving/2, 0.3, 1.15, thick-0.01, 1.4, 0.01-thick, 1.4, -0.3, 1.15)
		parts.Facing(math.Pi/2, x).Wall(adobe.Shaded(0.88), buttress, -0.22, 0.22)
		for _, u := range []float64{-0.14, 0.14} {
			parts.Log(timber, a.In(a.EndGrain), shape.At(x+u, 2.28, -0.41), shape.At(x+u, 2.28, 0.41), 0.065, 7)
		}
		for _, heading := range bothWays() {
			for i := range 3 { // glazed tiles
				diamond := parts.Figure(0, -0.07, 0.07, 0, 0, 0.07, -0.07, 0).Moved(x, 1.62+0.17*float64(i), 1)
				parts.Facing(heading, thick).Relief(a.In(a.Accent), diamond, 0, 0.012)
			}
		}
	}
	a.wings()
	a.lanterns(outer-0.11, thick, 2.02)
	yoke, ring := belfry.Spring+0.09, shape.Ring
	timber.Beam(shape.At(-0.22, yoke, 0), shape.At(0.22, yoke, 0), 0.07, 0.05)
	a.In(a.Brass).Lathe(shape.At(0, yoke-0.24, 0), 10, ring(0, 0.05), ring(0.125, 0), ring(0.085, 0.07), ring(0.07, 0.17), ring(0, 0.23))
}

// missionGable returns the right half of the wall's outline, from its foot to its crown.
func missionGable(outer float64) parts.Outline {
	const shoulder, neck, steps = 2.52, 0.36, 8 // m high, m wide, a count
	crown := dimension.ArchHeight - 0.05
	edge := parts.Outline{{U: outer, Y: underPaving}, {U: outer, Y: shoulder}, {U: 0.76 * outer, Y: shoulder}, {U: 0.72 * outer, Y: 2.79}}
	for i := range steps { // a hollow curve sweeps up to the belfry
		sin, cos := math.Sincos(math.Pi / 2 * float64(i) / steps)
		edge = append(edge, parts.Point{U: 0.62*outer - (0.62*outer-neck)*sin, Y: 3.1 - 0.3*cos})
	}
	for i := range steps + 1 {
		sin, cos := math.Sincos(math.Pi / 2 * float64(i) / steps)
		edge = append(edge, parts.Point{U: neck * cos, Y: 3.1 + (crown-3.1)*sin})
	}
	return edge
}

// ellipticalArch returns the edge of a low arch from its left foot to its right.
func ellipticalArch(half float64) parts.Outline {
	const spring, rise, steps = 1.72, 0.53, 28 // m, m, a count
	edge := parts.Outline{{U: -half, Y: underPaving}}
	for i := range steps + 1 {
		sin, cos := math.Sincos(math.Pi * float64(i) / steps)
		edge = append(edge, parts.Point{U: -half * cos, Y: spring + rise*sin})
	}
	return append(edge, parts.Point{U: half, Y: underPaving})
}

// coping lays tiles along the top edge of a wall, from right to left. They reach some way to its front and back.
func (a arch) coping(edge parts.Outline, reach float64) {
	const thickness = 0.045 // m
	var over parts.Outline
	for i, p := range edge {
		before, after := edge[max(i-1, 0)], edge[min(i+1, len(edge)-1)]
		along := geom.Vec2{X: p.U - before.U, Z: p.Y - before.Y}.Unit().Add(geom.Vec2{X: after.U - p.U, Z: after.Y - p.Y}.Unit())
		out := along.Unit().Left().Scale(thickness)
		over = append(over, parts.Point{U: p.U + out.X, Y: p.Y + out.Z})
	}
	under := slices.Clone(edge)
	slices.Reverse(under)
	parts.Facing(0, 0).Wall(a.In(a.Ridge), append(over, under...), -reach, reach)
}

// drawAdobeHut draws a flat-roofed hut with rounded corners and a parapet, vigas, and a ramada over its counter.
func drawAdobeHut(h hut) {
	const roof, parapet, viga = 2.4, 2.62, 2.22 // m
	adobe, timber, ring := h.Coloured(h.Freestone, h.theme.Built.Masonry.Light), h.In(h.Timber), shape.Ring
	paint := h.Coloured(h.Boards, h.theme.Built.Accent)
	h.walls(adobe, paint, paint, parapet-0.06)
	parts.Moulding(adobe, h.plan(), ring(0, parapet-0.06), ring(-0.04, parapet), ring(-0.12, parapet), ring(-0.16, parapet-0.06), ring(-0.16, roof))
	adobe.Shaded(0.8).Polygon(shape.Flat(parts.Grown(h.plan(), -0.16), roof)...)
	for side, corner := range h.plan() {
		pier := corner.Sub(geom.Vec2{X: math.Copysign(0.05, corner.X), Z: math.Copysign(0.05, corner.Z)})
		adobe.Lathe(pier.At(0), 10, ring(0.235, underPaving), ring(0.165, 1.6), ring(0.15, parapet+0.05), ring(0.1, parapet+0.13), ring(0, parapet+0.15))
		f, o := h.face(side), h.opening(side)
		f.Relief(timber, parts.Rect(-o.Width/2-0.12, o.Width/2+0.12, o.Spring-0.01, o.Spring+0.12), -0.05, 0.03)
		if side == rightSide || side == leftSide {
			f.Sill(paint, o, 0.05, 0.06)
			for _, u := range []float64{-0.28, 0, 0.28} {
				parts.Log(timber, h.In(h.EndGrain), f.At(u*h.depth, viga, -0.02), f.At(u*h.depth, viga, kioskOverhang-0.01), 0.06, 7)
			}
		}
	}
	steps := parts.Figure(-0.55, 0, 0.55, 0, 0.52, 0.22, 0.28, 0.22, 0.25, 0.4, -0.25, 0.4, -0.28, 0.22, -0.52, 0.22)
	h.face(frontSide).Wall(adobe, steps.Moved(0, parapet-0.08, min(1, h.width/2)), -0.17, 0.015)
	h.ramada(timber)
}

// ramada draws a shade of thin poles on two posts, with a string of chillies at each end.
func (h hut) ramada(timber mesh.Pen) {
	const beam, poles = 2.12, 13 // m, a count
	f, half, reach := h.face(frontSide), h.width/2-0.02, kioskOverhang+awningReach
	ends, ring := h.In(h.EndGrain), shape.Ring
	parts.Log(timber, ends, f.At(-half-0.18, beam, reach-0.12), f.At(half+0.18, beam, reach-0.12), 0.055, 6)
	for _, way := range []float64{-1, 1} {
		parts.Log(timber, ends, f.At(way*half, underPaving, reach-0.12), f.At(way*half, beam, reach-0.12), 0.052, 7)
		hook := f.At(way*(half-0.17), beam-0.04, reach-0.12)
		h.Coloured(h.Freestone, chilliRed).Lathe(hook, 5, ring(0, -0.52), ring(0.05, -0.44), ring(0.025, -0.38), ring(0.065, -0.33),
			ring(0.03, -0.25), ring(0.07, -0.21), ring(0.03, -0.13), ring(0.055, -0.1), ring(0.006, -0.03), ring(0.006, 0))
	}
	for i := range poles {
		u := 2 * (half - 0.1) * (float64(i)/(poles-1) - 0.5)
		parts.Log(timber.Shaded(1-0.12*float64(i%3)), ends, f.At(u, beam+0.15, -0.02), f.At(u, beam+0.065, reach-0.01-0.02*float64(i*2%3)), 0.03, 5)
	}
}

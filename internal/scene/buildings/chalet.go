package buildings

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// The colours of a chalet's sawn timber and of its window boxes, in sRGB.
const (
	sawnWood   = 0xd9b57e
	leafColour = 0x4c8a38
)

// drawLogGate draws braced logs on battered plinths, with the name on a board that hangs under a shingled roof.
func drawLogGate(a arch) {
	const plinth, beam, radius, boardBottom, boardTop = 0.8, 2.88, 0.13, 2.2, 2.68 // m
	bark, rings, ends := a.In(a.Timber), a.In(a.EndGrain), a.Coloured(a.Freestone, sawnWood)
	for _, way := range []float64{-1, 1} {
		x := way * a.half
		base := parts.Tower{Plan: parts.Oblong(geom.Vec2{X: x}, pierWidth+0.14, 0.72), Bottom: underPaving, Top: plinth, Batter: 0.07}
		base.Draw(a.In(a.Masonry), nil)
		parts.Cornice(a.In(a.Stone), base.At(plinth), shape.Ring(0.035, plinth), shape.Ring(0.035, plinth+0.05), shape.Ring(0, plinth+0.08))
		for _, z := range []float64{-0.14, 0.14} {
			parts.Log(bark.Shaded(0.85+z), rings, shape.At(x, plinth, z), shape.At(x, beam+0.02, z*0.8), radius, 8)
		}
		parts.Log(bark.Shaded(0.8), rings, shape.At(x, 1.95, 0), shape.At(x*0.62, beam, 0), 0.075, 6)
		parts.Log(bark, rings, shape.At(x, beam+0.11, -0.36), shape.At(x, beam+0.11, 0.36), 0.07, 6)
		for _, y := range []float64{1.25, 2.45} {
			shape.Block(a.In(a.Metal), x, 0, 2*radius+0.015, 0.53, y, y+0.05)
		}
		parts.Rope(a.In(a.Metal), shape.At(x*0.5, boardTop-0.04, 0), shape.At(x*0.5, beam, 0), 0, 0.016)
	}
	a.wings()
	a.lanterns(a.half, 0.255, 2.15)
	parts.Log(bark, rings, shape.At(-a.half-0.26, beam, 0), shape.At(a.half+0.26, beam, 0), radius, 8)
	half, middle := 0.68*a.half, (boardBottom+boardTop)/2
	board := parts.Figure(-half+0.12, boardBottom, half-0.12, boardBottom, half, middle, half-0.12, boardTop, -half+0.12, boardTop, -half, middle)
	a.nameBoard(board, 0.09, middle, 2*half-0.3, boardTop-boardBottom-0.08)
	parts.Facing(0, 0).Wall(ends, board.Moved(0, middle*(1-1.04), 1.04), -0.03, 0.03)
	roof := parts.RoofOf(a.Model).Placed(geom.Vec3{}, math.Pi/2)
	roof.Thickness = 0.04
	roof.Gable(shape.At(0, beam+0.1, 0), 0.82, 2*a.half+0.58, dimension.ArchHeight-beam-0.21)
	for _, heading := range bothWays() {
		parts.Facing(heading, 0.372).Wall(ends, fretted(a.half+0.24, beam+0.13, 0.13), -0.02, 0)
	}
}

// fretted returns a board that reaches some way each side, and hangs from a height with a row of points.
func fretted(half, top, depth float64) parts.Outline {
	const pitch = 0.22 // m
	points := int(2 * half / pitch)
	var edge parts.Outline
	for i := range 2*points + 1 {
		edge = append(edge, parts.Point{U: half * (float64(i)/float64(points) - 1), Y: top - depth*(0.45+0.55*float64(i%2))})
	}
	return append(edge, parts.Point{U: half, Y: top}, parts.Point{U: -half, Y: top})
}

// drawChalet draws a boarded hut with notched corners on a stone base, under a broad gable with a balcony.
func drawChalet(h hut) {
	const base, rise, course = counterHeight - 0.06, 0.68, 0.2 // m
	boards, bark, rings, ends := h.In(h.Planks), h.In(h.Timber), h.In(h.EndGrain), h.Coloured(h.Freestone, sawnWood)
	paint, span := h.Coloured(h.Boards, h.theme.Built.Accent), h.width+2*kioskOverhang
	plate := kioskEaves + rise*2*kioskOverhang/span
	h.walls(boards, paint, h.In(h.Ivory), plate)
	h.plinth(h.In(h.Masonry), 0.08, base)
	for side, corner := range h.plan() {
		f, o := h.face(side), h.opening(side)
		for i := range 6 {
			out := h.face((side + 3*(i%2)) % 4).Out
			at := corner.Sub(corner.Unit().Scale(0.04)).At(base + course*(float64(i)+0.5))
			parts.Log(bark.Shaded(0.8), rings, at.Sub(out.Scale(0.1).At(0)), at.Add(out.Scale(0.19).At(0)), 0.55*course, 6)
		}
		if side == frontSide || side == backSide {
			f.Fill(boards, parts.Figure(-h.width/2, plate, h.width/2, plate, 0, kioskEaves+rise), 0)
			f.Surround(ends, o, 0.07, 0.03)
			continue
		}
		f.Shutters(paint, o, 0.01)
		drawWindowBox(h.Model, h.theme, f, o.Width/2+0.12, o.Sill-0.03, 0)
	}
	h.balcony(ends)
	parts.RoofOf(h.Model).Gable(shape.At(0, kioskEaves, awningReach/2), span, h.depth+2*kioskOverhang+awningReach-0.01, rise)
}

// balcony draws a little gallery in the front gable, on brackets, with shaped slats and a box of flowers.
func (h hut) balcony(slats mesh.Pen) {
	const floor, rail, reach, count = 2.0, 2.36, 0.28, 7 // m, m, m, a count
	f, half, timber := h.face(frontSide), 0.29*h.width, h.In(h.Timber)
	f.Relief(timber, parts.Rect(-half, half, floor, floor+0.05), 0, reach+0.02)
	f.Relief(h.In(h.Glass), parts.Rect(-0.14, 0.14, floor+0.05, rail+0.24), 0, 0.01)
	f.Surround(h.In(h.Ivory), parts.Opening{Width: 0.28, Sill: floor + 0.05, Spring: rail + 0.24}, 0.035, 0.025)
	parts.Railing(timber, []geom.Vec3{f.At(0.04-half, floor+0.02, 0.01), f.At(0.04-half, floor+0.02, reach-0.03), f.At(half-0.04, floor+0.02, reach-0.03), f.At(half-0.04, floor+0.02, 0.01)}, rail-floor-0.02)
	slat := parts.Figure(0, -0.08, 0.058, 0, 0.058, 0.1, 0.025, 0.17, 0.058, 0.24, 0.058, 0.3, -0.058, 0.3, -0.058, 0.24, -0.025, 0.17, -0.058, 0.1, -0.058, 0)
	for i := range count {
		f.Wall(slats, slat.Moved((2*half-0.26)*(float64(i)/(count-1)-0.5), floor, min(1, h.width/2)), reach-0.02, reach+0.03)
	}
	drawWindowBox(h.Model, h.theme, f, half-0.14, rail+0.01, reach-0.08)
}

// drawWindowBox draws a trough of geraniums on a face. It reaches some way each side, has its rim at a
// height, and its back at a depth.
func drawWindowBox(m *kit.Model, t *theme.Theme, f parts.Face, half, rim, back float64) {
	const deep, spacing = 0.13, 0.16 // m
	f.Wall(m.In(m.Timber).Shaded(0.6), parts.Figure(0.02-half, rim-0.09, half-0.02, rim-0.09, half, rim, -half, rim), back-0.005, back+deep)
	clumps := max(int(2*half/spacing), 1)
	for i := range clumps {
		foot := f.At(2*half*((float64(i)+0.5)/float64(clumps)-0.5), rim-0.02, back+0.6*deep)
		lift := 0.02 * float64(i%2)
		m.Coloured(m.Freestone, leafColour).Lathe(foot, 5, shape.Ring(0, 0), shape.Ring(0.11, 0.04), shape.Ring(0, 0.12+lift))
		for k, u := range []float64{-0.04, 0.04} {
			head := foot.Add(f.Out.Left().Scale(u).Add(f.Out.Scale(0.01 + 0.05*float64(k))).At(0.08 + lift - 0.045*float64(k)))
			m.Coloured(m.Freestone, t.Built.Accent).Lathe(head, 4, shape.Ring(0, 0), shape.Ring(0.045, 0.035), shape.Ring(0, 0.07))
		}
	}
}

package props

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Half the thickness of a sign's board, in metres.
const (
	boardFace = 0.015
	slabFace  = 0.07
	plankFace = 0.028
)

func signStyleOf(t *theme.Theme) signStyle {
	switch t.Built.Style {
	case theme.Chalet:
		return signStyle{drawRoofedSign, 0.23, boardFace}
	case theme.Pueblo:
		return signStyle{func(m *kit.Model, height, top, foot float64) { drawSlabSign(m, t, height, top, foot) }, 0.05, slabFace}
	case theme.Tiki:
		return signStyle{drawDriftwoodSign, 0.12, plankFace}
	default:
		return signStyle{drawPaintedSign, 0, boardFace}
	}
}

// drawPaintedSign draws a framed board between white posts with pointed caps, over a panel of pickets.
func drawPaintedSign(m *kit.Model, _, top, foot float64) {
	const frame, stile = 0.03, 0.038 // m
	white, bottom := m.In(m.Ivory), top-signHeight
	shape.Block(m.In(m.Board), 0, 0, signWidth, 2*boardFace, bottom, top)
	for _, way := range []float64{-1, 1} {
		x := way * (signWidth + stile) / 2
		parts.Beam(white, shape.At(x, foot, 0), shape.At(x, top+0.04, 0), geom.Vec3{Z: 1}, stile, stile+0.01)
		m.In(m.Brass).Lathe(shape.At(x, top+0.035, 0), 5, shape.Ring(0.01, 0), shape.Ring(0.03, 0.035), shape.Ring(0, 0.09))
	}
	white.Beam(shape.At(-signWidth/2, top, 0), shape.At(signWidth/2, top, 0), 0.04, frame)
	const picket, pitch, gap, point = 0.028, 0.1, 0.07, 0.05 // m; the first is half of one's width
	ground, tips := max(foot, 0), bottom-gap
	for _, y := range []float64{bottom, (ground + tips) / 2} {
		white.Beam(shape.At(-signWidth/2, y, 0), shape.At(signWidth/2, y, 0), 0.04, frame)
	}
	for i := -2.0; i <= 2; i++ {
		// The pickets dip towards the middle.
		tip := tips - 0.025*(4-i*i)
		parts.Facing(0, 0).Wall(white, parts.Symmetrical(picket, foot, picket, tip-point, 0, tip).Moved(i*pitch, 0, 1), -0.009, 0.009)
	}
}

// drawRoofedSign draws a carved board between logs, under a little gable and over a panel of planks.
func drawRoofedSign(m *kit.Model, height, top, foot float64) {
	const width, depth, rise, post = 0.62, 0.15, 0.19, 0.03 // m
	timber, bottom := m.In(m.Timber), top-signHeight
	roof := parts.RoofOf(m)
	roof.Thickness, roof.Strip = 0.025, nil
	eaves := height - rise - 0.09
	roof.Gable(shape.At(0, eaves, 0), width, depth, rise)
	board := parts.Symmetrical(0, bottom-0.08, 0.06, bottom-0.02, 0.13, bottom-0.06, 0.19, bottom-0.01, signWidth/2, bottom-0.04, signWidth/2, eaves+0.03, 0, eaves+rise)
	parts.Facing(0, 0).Wall(m.In(m.Board), board, -boardFace, boardFace)
	for _, way := range []float64{-1, 1} {
		x := way * (signWidth/2 + 0.009)
		parts.Log(timber, timber, shape.At(x, foot, 0), shape.At(x, eaves+0.01, 0), post, 6)
	}
	const gap = 0.15 // m from the board down to the rail
	shape.Block(m.In(m.Planks), 0, 0, signWidth, 2*boardFace, foot, bottom-gap)
	parts.Log(timber, timber, shape.At(-width/2+0.005, bottom-gap, 0), shape.At(width/2-0.005, bottom-gap, 0), 0.85*post, 6)
}

// drawSlabSign draws a stepped slab of adobe, with the board let into it over a band of tiles.
func drawSlabSign(m *kit.Model, t *theme.Theme, height, top, foot float64) {
	const half, thick = 0.28, slabFace - 0.012 // m
	bottom := top - signHeight
	slab := parts.Symmetrical(half+0.022, foot, half+0.015, max(foot, 0)+0.14, half-0.01, max(foot, 0)+0.17, half-0.01, top+0.04, 0.22, top+0.05, 0.21, top+0.14, 0.14, top+0.15, 0.12, height)
	parts.Facing(0, 0).Wall(m.Coloured(m.Freestone, t.Built.Masonry.Light), slab, -thick, thick)
	shape.Block(m.In(m.Board), 0, 0, signWidth, 2*slabFace, bottom, top)
	for _, u := range []float64{-0.16, 0, 0.16} {
		tile := parts.Figure(0, -0.06, 0.06, 0, 0, 0.06, -0.06, 0).Moved(u, bottom-0.12, 1)
		parts.Facing(0, 0).Wall(m.In(m.Accent), tile, -thick-0.006, thick+0.006)
	}
}

// drawDriftwoodSign draws two ragged planks that are nailed to a stand of canes, with a fan of leaves behind the number.
func drawDriftwoodSign(m *kit.Model, height, top, foot float64) {
	const leaves, reach, cane, leafColour = 5, 0.25, 0.024, 0x58a03a // a count, m, m, sRGB
	f, ring := parts.Facing(0, 0), shape.Ring
	name := parts.Figure(-0.31, -0.245, 0.27, -0.25, 0.315, -0.17, 0.275, -0.12, 0.305, -0.02, -0.29, -0.04, -0.265, -0.13)
	par := parts.Figure(-0.27, -0.345, 0.3, -0.365, 0.25, -0.31, 0.28, -0.2505, -0.3, -0.2505, -0.255, -0.29)
	f.Wall(m.In(m.Board), name.Moved(0, top+0.004, 1), -plankFace, plankFace)
	f.Wall(m.In(m.Board), par.Moved(0, top, 1), -plankFace, plankFace)
	for _, way := range []float64{-1, 1} {
		m.Coloured(m.Freestone, parts.BambooColour).Lathe(shape.At(way*0.19, 0, 0), 5, ring(cane, foot), ring(cane, top+0.06+0.02*way), ring(0, top+0.05+0.02*way))
	}
	for i, short := range []float64{0.17, 0.05, 0.11, 0.03, 0.2} { // m under the planks
		tip := top - signHeight - short
		m.Coloured(m.Freestone, parts.BambooColour).Shaded(1-0.2*float64(i%2)).Lathe(shape.At(0.055*float64(i-2), 0, 0), 5, ring(cane, foot), ring(cane, tip), ring(0, tip-0.01))
	}
	lashing := (max(foot, 0) + top - signHeight - 0.2) / 2
	shape.Block(m.In(m.Timber), 0, 0, 0.46, 2*cane+0.012, lashing, lashing+0.035)
	centre := shape.At(0, top+signRoundel/2, 0)
	for i := range leaves {
		angle := math.Pi * (0.12 + 0.76*float64(i)/(leaves-1))
		out, aside := parts.Spoke(angle).Scale(min(reach, height-centre.Y)), parts.Spoke(angle+math.Pi/2).Scale(0.045)
		shape.Facet{centre, centre.Add(out.Scale(0.68)).Sub(aside), centre.Add(out), centre.Add(out.Scale(0.68)).Add(aside)}.DrawBothSides(m.Coloured(m.Freestone, leafColour))
	}
}

package landmarks

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// drawLogHouse draws a storey of logs on one of stone, under a broad roof of shingles.
func (w watermill) drawLogHouse() {
	const side, end, horn, course, eaves, rise = 1.3, 1.68, 0.24, 0.25, 1.9, 0.62 // m
	w.drawPlinth()
	w.drawGroundFloor()
	courses := int((w.ridge - rise - watermillJetty) / course)
	plate, logs := watermillJetty+course*float64(courses), w.wood.Tinted([3]float32{0.9, 0.72, 0.56})
	underRoof := func(x float64) float64 { return w.ridge - (w.ridge-plate)*x/side }
	w.In(w.Planks).Box(shape.At(-side-0.06, watermillJetty-0.05, -end-0.07), shape.At(side+0.06, watermillJetty+0.06, end+0.2))
	window := parts.Opening{Width: 0.46, Sill: watermillJetty + 0.5, Spring: watermillJetty + 1}
	for _, way := range []float64{-1, 1} {
		y := watermillJetty + course/2
		parts.LogWall(logs, w.In(w.EndGrain), shape.At(way*side, y, end+horn), shape.At(way*side, y, -end-horn), course, courses)
		y += course / 2
		parts.LogWall(logs, w.In(w.EndGrain), shape.At(-side-horn, y, way*end), shape.At(side+horn, y, way*end), course, courses-1)
		w.shutteredWindow(parts.Facing(way*math.Pi/2, side+0.11), window, w.paint)
		gable := parts.Facing((1-way)*math.Pi/2, end+0.11)
		w.shutteredWindow(gable, window, w.paint)
		gable.Upright = true
		half, hem := side+0.02, plate-course-0.02
		gable.Wall(w.Coloured(w.Boards, 0xc9975a), parts.Figure(-half, hem, half, hem, half, underRoof(half)+0.02, 0, w.ridge+0.02, -half, underRoof(half)+0.02), -0.1, 0.06)
		w.boxWindow(gable.Moved(0, 0.05), parts.Opening{Width: 0.3, Sill: plate + 0.1, Spring: plate + 0.45}, w.white)
	}
	for _, x := range []float64{-side + 0.2, 0, side - 0.2} {
		y := underRoof(math.Abs(x)) - 0.1
		parts.Log(logs, w.In(w.EndGrain), shape.At(x, y, -end-0.6), shape.At(x, y, end+0.6), 0.1, 6)
	}
	w.roof.Cover, w.roof.Ridge, w.roof.Trim = w.Coloured(w.Shingles, 0x8f7f6c), w.oak, w.paint
	w.roof.Gable(shape.At(0, underRoof(eaves), 0), 2*eaves, 2*end+1.4, w.ridge-underRoof(eaves))
	w.drawChimney()
}

// drawAdobeHouse draws two flat-roofed storeys with vigas. The upper is set back from a terrace.
func (w watermill) drawAdobeHouse() {
	const terrace = 2.6 // m
	adobe, ring := w.Coloured(w.Freestone, w.scene.Theme.Built.Masonry.Light), shape.Ring
	w.drawPlinth()
	lower := parts.Tower{Plan: parts.Oblong(geom.Vec2{Z: -0.1}, 2.64, 3.2), Top: terrace}
	upper := parts.Tower{Plan: parts.Oblong(geom.Vec2{Z: -0.55}, 2.1, 1.8), Bottom: terrace - 0.3, Top: w.Height - 0.65}
	for i, storey := range []parts.Tower{lower, upper} {
		floor := storey.Bottom + watermillPlinth + 0.03
		openings := map[int][]parts.Opening{}
		for side := range storey.Plan {
			f, o := storey.Face(side), parts.Opening{Width: 0.44, Sill: floor + 0.9, Spring: floor + 1.45}
			switch {
			case side == 0:
				o = parts.Opening{U: 0.35 * w.mirror * float64(1-2*i), Width: 0.74, Sill: floor, Spring: floor + 1.55}
				f.Door(adobe, w.paint, w.iron, o, 0.12)
			case side == 1 && i == 0: // behind the wheel
				continue
			default:
				w.glaze(f, o, adobe, w.paint)
			}
			f.Relief(w.wood, parts.Rect(o.U-o.Width/2-0.14, o.U+o.Width/2+0.14, o.Spring-0.01, o.Spring+0.12), -0.05, 0.04)
			openings[side] = []parts.Opening{o}
			for k := 0; k < 5 && side%2 == 0; k++ {
				u, y := 0.19*float64(k-2)*storey.Plan[0].Dist(storey.Plan[1]), storey.Top-0.3
				parts.Log(w.wood, w.In(w.EndGrain), f.At(u, y, -0.02), f.At(u, y, 0.34), 0.065, 6)
			}
		}
		storey.Draw(adobe, openings)
		top := storey.Top
		parts.Moulding(adobe, storey.Plan, ring(0, top), ring(-0.04, top+0.06), ring(-0.12, top+0.06), ring(-0.16, top), ring(-0.16, top-0.2))
		adobe.Shaded(0.8).Polygon(shape.Flat(parts.Grown(storey.Plan, -0.16), top-0.2)...)
		for _, corner := range parts.Grown(storey.Plan, -0.06) {
			adobe.Lathe(corner.At(0), 8, ring(0.2, storey.Bottom), ring(0.15, top+0.1), ring(0.1, top+0.18), ring(0, top+0.2))
		}
	}
	adobe.Lathe(shape.At(0.5*w.mirror, upper.Top, -0.9), 8, ring(0.27, -0.22), ring(0.17, 0.55), ring(0.2, 0.65), ring(0.12, 0.65), ring(0, 0.3))
	parts.Ladder(w.wood, shape.At(-0.62*w.mirror, watermillPlinth, 1.84), shape.At(-0.62*w.mirror, terrace+0.5, 1.47), geom.Vec3{X: 0.36})
	w.sack(shape.At(0.92*w.mirror, watermillPlinth, 1.71))
}

// drawStiltHouse draws a bamboo hut with a veranda, on stilts and under a tall thatch. The millstones are beneath it.
func (w watermill) drawStiltHouse() {
	const deck, plate, half, back, front, porch = 1.75, 3.45, 1.25, -1.6, 0.55, 1.3 // m
	cane := w.Coloured(w.Freestone, parts.BambooColour)
	w.drawPlinth()
	for _, x := range []float64{-half, half} {
		for _, z := range []float64{back, front, porch} {
			parts.Cane(cane.Shaded(0.75), shape.At(x, 0, z), shape.At(x, plate+0.02, z), 0.075)
		}
		parts.Log(w.oak, w.In(w.EndGrain), shape.At(x, deck-0.11, back-0.2), shape.At(x, deck-0.11, porch+0.2), 0.07, 6)
	}
	for _, way := range []float64{-1, 1} {
		parts.Log(cane, w.In(w.EndGrain), shape.At(way*half, 0.3, back+0.04*way), shape.At(-way*half, deck-0.2, back+0.04*way), 0.04, 5)
	}
	w.In(w.Planks).Box(shape.At(-half-0.13, deck-0.06, back-0.13), shape.At(half+0.13, deck, porch+0.13))
	hut := parts.Tower{Plan: parts.Oblong(geom.Vec2{Z: (back + front) / 2}, 2*half, front-back), Bottom: deck - 0.02, Top: plate + 0.01}
	openings := map[int][]parts.Opening{}
	for side := range hut.Plan {
		f, edge := hut.Face(side), hut.Plan.Edge(side)
		o := parts.Opening{Width: 0.8, Sill: deck + 0.75, Spring: deck + 1.3}
		if side == 0 {
			o = parts.Opening{U: 0.5 * w.mirror, Width: 0.7, Sill: deck + 0.03, Spring: deck + 1.45}
			f.Door(w.oak, w.paint, w.iron, o, 0.06)
		} else {
			f.Recess(w.oak, w.oak.Shaded(0.1), o, 0.2)
			f.GlazingBars(cane, o, 0.04, 1)
		}
		f.Canes(cane, edge.A.Dist(edge.B), 0.14, hut.Bottom, hut.Top, o)
		f.Surround(w.wood, o, 0.1, 0.06)
		openings[side] = []parts.Opening{o}
	}
	hut.Draw(w.oak, openings)
	at := func(x, y, z float64) geom.Vec3 { return shape.At(x*w.mirror, y, z) }
	parts.Railing(cane, []geom.Vec3{at(-half, deck, front), at(-half, deck, porch), at(0.1, deck, porch)}, 0.65)
	parts.Ladder(cane, at(0.55, watermillPlinth, 1.84), at(0.55, deck+0.45, porch+0.08), geom.Vec3{X: 0.5})
	parts.RoofOf(w.Model).Thatch(shape.At(0, plate, (back+porch)/2), 2*half+1.3, porch-back+1.5, w.Height-plate)
	w.drawMillstones()
}

// drawMillstones draws the stones and their spindle, and the housing of the gears that the wheel's axle runs into.
func (w watermill) drawMillstones() {
	ring := shape.Ring
	w.In(w.Planks).Shaded(0.7).Box(shape.At(0.6, 0, -0.4), shape.At(1.32, 1.72, 0.4))
	w.dressing.Lathe(shape.At(-0.15, 0, -0.2), 12, ring(0.6, 0), ring(0.6, 0.4), ring(0.48, 0.42), ring(0.48, 0.62), ring(0, 0.66))
	parts.Log(w.oak, w.oak, shape.At(-0.15, 0.6, -0.2), shape.At(-0.15, 1.72, -0.2), 0.07, 6)
	w.sack(shape.At(-0.7*w.mirror, watermillPlinth, 1))
	parts.Barrel(w.wood, w.iron, shape.At(-0.2*w.mirror, watermillPlinth, 0.95), 0.6)
}

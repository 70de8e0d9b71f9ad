package buildings

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// drawLychGate draws two piers, a timber arch with iron rings in its spandrels, and a little roof over the name.
func drawLychGate(a arch) {
	const pierTop, boardBottom, boardTop, post = 1.35, 2.42, 2.98, 0.17 // m
	timber, ends, stone := a.In(a.Timber), a.In(a.EndGrain), a.In(a.Stone)
	opening := a.half - post/2
	for _, way := range []float64{-1, 1} {
		x := way * a.half
		shape.Block(stone, x, 0, pierWidth+0.06, pierWidth+0.06, underPaving, 0.14)
		shape.Block(a.In(a.Masonry), x, 0, pierWidth, pierWidth, 0.14, pierTop)
		shape.Block(stone, x, 0, pierWidth+0.08, pierWidth+0.08, pierTop, pierTop+0.06)
		stone.Sleeve(shape.LevelRect(shape.At(x, pierTop+0.06, 0), pierWidth+0.08, pierWidth+0.08), shape.LevelRect(shape.At(x, pierTop+0.14, 0), post, post))
		parts.Strut(timber, shape.At(x, pierTop, 0), shape.At(x, boardTop+0.05, 0), geom.Vec3{Z: 1}, post, post)
		for _, heading := range bothWays() { // pegs hold the tenons of the bow and the rails
			for _, y := range []float64{pierTop + 0.46, boardBottom, boardTop - 0.08} {
				face := parts.Facing(heading, post/2)
				parts.Peg(ends.Shaded(0.4), face.At(x-way*0.03, y, 0), face.Out.At(0), 0.016)
			}
		}
		parts.Rim(a.In(a.Metal), shape.At(way*(opening-0.14), boardBottom-0.185, 0), 0.125, 0.148, 0.025, 12)
		parts.Rim(a.In(a.Metal), shape.At(way*(opening-0.35), boardBottom-0.125, 0), 0.068, 0.088, 0.02, 8)
		for _, z := range []float64{-0.03, 0.03} {
			shape.Ball(a.In(a.Brass), shape.At(way*(opening-0.1), (boardBottom+boardTop)/2, z), 0.035)
		}
	}
	a.wings()
	drawBow(a.Model, opening, pierTop+0.4, boardBottom-0.04)
	a.lanterns(a.half, post/2, boardBottom-0.22)
	parts.Strut(timber, shape.At(-opening, boardBottom, 0), shape.At(opening, boardBottom, 0), geom.Vec3{Y: 1}, 0.13, 0.09)
	parts.Sawn(timber, ends, shape.At(-a.half-0.26, boardTop+0.02, 0), shape.At(a.half+0.26, boardTop+0.02, 0), geom.Vec3{Y: 1}, 0.13, 0.09)
	a.nameBoard(parts.Rect(-opening, opening, boardBottom, boardTop), 0.06, (boardBottom+boardTop)/2, 2*opening-0.4, boardTop-boardBottom-0.12)
	parts.RoofOf(a.Model).Hipped(shape.At(0, boardTop+0.065, 0), 2*a.half+0.7, 2*archSetBack, dimension.ArchHeight-boardTop-0.065)
}

// drawBow draws half an ellipse between two posts, of curved timbers that are butted end to end.
func drawBow(m *kit.Model, half, spring, crown float64) {
	const lengths, steps, depth, thickness = 5, 30, 0.1, 0.1 // two counts; m
	var profiles []shape.Facet
	for i := range steps + 1 {
		sin, cos := math.Sincos(math.Pi * float64(i) / steps)
		outer := shape.At(-(half+depth/2)*cos, spring+(crown-spring)*sin, 0)
		inner := shape.At(-(half-depth/2)*cos, spring+(crown-spring-depth)*sin, 0)
		z := shape.At(0, 0, thickness/2)
		profiles = append(profiles, shape.Facet{inner.Add(z), inner.Sub(z), outer.Sub(z), outer.Add(z)})
	}
	for i := range lengths {
		length := profiles[i*steps/lengths : (i+1)*steps/lengths+1]
		shape.Sweep(m.In(m.Timber).Shifted(mesh.UV{V: 0.3 * float64(i)}).Shaded(1-0.3*float64(i%2)), length)
	}
}

// drawLodge draws a half-timbered hut on a dado, with an awning, a hipped roof and a chimney.
func drawLodge(h hut) {
	const dado, post = counterHeight - 0.06, 0.13 // m
	frame, white := h.In(h.Timber).Shaded(0.45), h.In(h.Ivory)
	h.walls(h.In(h.Plaster), h.Coloured(h.Boards, h.theme.Built.Accent), white, kioskEaves)
	h.plinth(h.In(h.Masonry), 0.075, dado)
	for side, corner := range h.plan() {
		parts.Strut(frame, corner.At(dado), corner.At(kioskEaves), geom.Vec3{Z: 1}, post, post)
		f, o, half := h.face(side), h.opening(side), h.plan().Edge(side).A.Dist(h.plan().Edge(side).B)/2
		switch side {
		case frontSide:
			f.Surround(frame, o, 0.1, 0.04)
		case backSide:
			f.Surround(frame, o, 0.09, 0.055)
			parts.HalfTimber(frame, f.At(-half, dado, 0), f.At(-o.Width/2-0.04, dado, 0), kioskEaves-dado, "/")
			parts.HalfTimber(frame, f.At(o.Width/2+0.04, dado, 0), f.At(half, dado, 0), kioskEaves-dado, `\`)
		default:
			parts.HalfTimber(frame, f.At(-half, dado, 0), f.At(half, dado, 0), kioskEaves-dado, `/ \`)
			f.Sill(white, o, 0.06, 0.08)
			f.Relief(frame, parts.Rect(-o.Width/2, o.Width/2, o.Spring, o.Spring+0.08), 0, 0.025)
		}
	}
	drawAwning(h.Model, h.width+0.1, h.depth/2)
	parts.RoofOf(h.Model).Hipped(shape.At(0, kioskEaves, 0), h.width+2*kioskOverhang, h.depth+2*kioskOverhang, dimension.KioskHeight-kioskEaves-0.04)
	stack, top := geom.Vec2{X: 0.33 * h.width, Z: -0.2 * h.depth}, dimension.KioskHeight-0.16
	shape.Block(h.In(h.Masonry), stack.X, stack.Z, 0.28, 0.28, kioskEaves+0.1, top-0.05)
	shape.Block(h.In(h.Stone), stack.X, stack.Z, 0.34, 0.34, top-0.05, top)
	h.In(h.Ridge).Lathe(stack.At(top), 8, shape.Ring(0.085, 0), shape.Ring(0.065, 0.15), shape.Ring(0.045, 0.15), shape.Ring(0, 0.03))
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

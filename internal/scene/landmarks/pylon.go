package landmarks

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func init() { register("pylon", drawPylon) }

// The pylon's sizes, in metres.
const (
	pylonPlinth    = 0.2
	pylonInner     = 0.86 // from the middle to the foot of a tower
	pylonThickness = 1.5  // of a tower, at its foot
	pylonLintel    = 3.05 // the height of the top of the gate's wall
	cavettoHeight  = 0.42
)

const pylonGold theme.Colour = 0xd9a948

// A pylon is a gate between two battered towers, with painted reliefs and flagstaffs.
type pylon struct {
	*building
	stone, trim, gold mesh.Pen
	colours           [3]theme.Colour
	paints            [3]mesh.Pen
}

func drawPylon(m *building) {
	stone := pick(m, [2]theme.Colour{0xd9b47c, 0xe2c695}, [2]theme.Colour{0xcf9a6c, 0xdfb98c}, [2]theme.Colour{0xdcc79c, 0xe0d2b0})
	p := pylon{
		building: m, stone: m.Coloured(m.Ashlar, stone[0]).Span(2.6), trim: m.Coloured(m.Dressing, stone[1]), gold: m.Coloured(m.Freestone, pylonGold),
		colours: pick(m, [3]theme.Colour{0x35598e, 0xae5238, 0x4a9a90}, [3]theme.Colour{0x4a9a90, 0xae5238, 0x35598e}, [3]theme.Colour{0xa34834, 0x35598e, 0x56875e}),
	}
	for i, colour := range p.colours {
		p.paints[i] = m.Coloured(m.Freestone, colour)
	}
	parts.Foundation(p.stone.Shaded(0.8), parts.Oblong(geom.Vec2{}, m.Size[0], m.Size[1]), m.footing(), pylonPlinth, plinthGap)
	p.pavePassage(p.stone.Shaded(0.8).Span(1.3), m.Size[1]/2-0.02)
	p.drawGate()
	batter, top := m.between(0.055, 0.07), m.Height-cavettoHeight-m.between(0.75, 1)
	king, bothFaces, wind := m.chance(0.6), m.chance(0.5), m.hand()
	for _, side := range []float64{-1, 1} {
		outer := m.Size[0]/2 - 0.1
		t := parts.Tower{Plan: parts.Oblong(geom.Vec2{X: side * (pylonInner + outer) / 2}, outer-pylonInner, pylonThickness), Top: top, Batter: batter}
		p.drawTower(t)
		for _, face := range []int{frontSide, backSide} {
			outwards := side * float64(1-face)
			p.drawReliefs(t.Face(face), outwards, top, king == (face == frontSide))
			if face == frontSide || bothFaces {
				p.drawMast(t.Face(face), -0.36*outwards, top, wind)
			}
		}
		p.drawGlyphs(t.Face(2-int(side)), 0, 0.95, top-0.85)
	}
}

// drawGate draws the doorway, with a winged sun over each mouth and stars on its ceiling.
func (p pylon) drawGate() {
	gate := parts.Tower{Plan: parts.Oblong(geom.Vec2{}, 2.36, 1.76), Top: pylonLintel}
	passage := parts.Opening{Width: 1.6, Spring: 2.42}
	gate.Draw(p.trim, map[int][]parts.Opening{frontSide: {passage}, backSide: {passage}})
	gate.Face(frontSide).Tunnel(p.stone, gate.Face(backSide), passage)
	p.drawCavetto(gate.Plan, pylonLintel)
	for _, side := range []int{frontSide, backSide} {
		f := gate.Face(side)
		p.drawWingedSun(f, (passage.Spring+pylonLintel)/2)
		p.drawGlyphs(f, -0.99, 0.45, passage.Spring)
		p.drawGlyphs(f, 0.99, 0.45, passage.Spring)
	}
	sky := passage.Spring - 0.02
	p.Coloured(p.Freestone, 0x35598e).Box(shape.At(-0.81, sky, -0.7), shape.At(0.81, sky+0.05, 0.7))
	for i := range 12 {
		star := geom.Vec2{X: 0.36*float64(i%4) - 0.54, Z: 0.42 * float64(i/4-1)}
		p.decal(pylonGold).Ceiling(shape.Regular(star, 0.06, 4, 0), sky-0.003)
	}
	for i, wall := range passageWalls(passage.Width) {
		p.drawFrieze(wall, 0.8, 1.95)
		if p.Through && !p.coarse() {
			p.drawKing(wall, 0, 0.45, 1.35, float64(2*i-1))
		}
	}
	if !p.Through {
		p.shutPassage(passage, p.Size[1]/2, p.trim.Shaded(0.8), gates(p.Coloured(p.Boards, 0x8a5230), p.In(p.Brass)))
	}
}

// drawTower draws a tower with a roll up each corner, and friezes round its foot and its head.
func (p pylon) drawTower(t parts.Tower) {
	t.Draw(p.stone, nil)
	foot, head := t.At(pylonPlinth-0.02), t.At(t.Top)
	for i := range foot {
		p.trim.Tube([]geom.Vec3{foot[i].At(pylonPlinth - 0.02), head[i].At(t.Top)}, 6, 0.05)
		y := t.Top - 0.42
		p.drawFrieze(t.Face(i), t.At(y).Edge(i).A.Dist(t.At(y).Edge(i).B)/2-0.07, y)
	}
	for i, y := range []float64{0.42, 0.54} {
		t.StringCourse(p.paints[i], y, 0.09, 0.008)
	}
	p.drawCavetto(head, t.Top)
}

// drawFrieze paints a band of coloured blocks, which reaches some way to each side of the middle.
func (p pylon) drawFrieze(f parts.Face, reach, y float64) {
	const height, pitch = 0.22, 0.17 // m
	p.carve(f, p.gold, parts.Rect(-reach, reach, y, y+height), 0.012)
	blocks := int(2 * reach / pitch)
	width := (2*reach - 0.03) / float64(blocks)
	for i := range blocks {
		u := 0.03 - reach + width*float64(i)
		f.Fill(p.decal(p.colours[i%len(p.colours)]), parts.Rect(u, u+width-0.03, y+0.035, y+height-0.035), 0.017)
	}
}

// drawCavetto draws a roll, a hollow cornice painted with palm leaves, and a slab, on a plan at a height.
func (p pylon) drawCavetto(plan geom.Polygon, y float64) {
	const slab = 0.09 // m thick
	leaf := 0.13      // m wide
	if p.coarse() {
		leaf = 0.2
	}
	parts.Moulding(p.trim, plan, shape.Ring(0, y-0.07), shape.Ring(0.06, y-0.04), shape.Ring(0.06, y+0.01), shape.Ring(0, y+0.04))
	top := y + cavettoHeight
	hollow := []mesh.Ring{shape.Ring(0, y+0.04), shape.Ring(0.04, y+0.21), shape.Ring(0.16, top-slab)}
	for side := range plan {
		leaves := int(plan.Edge(side).A.Dist(plan.Edge(side).B)/leaf) | 1
		at := func(r mesh.Ring, i int) geom.Vec3 {
			e := parts.Grown(plan, r.Radius).Edge(side)
			return e.A.Lerp(e.B, float64(i)/float64(leaves)).At(r.Y)
		}
		for i := range leaves {
			pen := []mesh.Pen{p.trim, p.paints[0], p.trim, p.paints[2]}[i%4]
			for k, upper := range hollow[1:] {
				pen.Polygon(at(hollow[k], i), at(hollow[k], i+1), at(upper, i+1), at(upper, i))
			}
		}
	}
	parts.Cornice(p.trim, plan, shape.Ring(0.18, top-slab), shape.Ring(0.18, top))
}

func (p pylon) drawWingedSun(f parts.Face, y float64) {
	for _, hand := range []float64{-1, 1} {
		for i, reach := range []float64{1, 0.8, 0.55} {
			top := 0.14 - 0.09*float64(i)
			feathers := parts.Figure(0, top-0.08, reach-0.14, top-0.08, reach, top+0.02, 0, top)
			p.carve(f, p.paints[(2*i)%3], handed(feathers, hand).Moved(hand*0.06, y, 1), 0.02+0.004*float64(i))
		}
	}
	p.carve(f, p.gold, disc(0, y, 0.19, 12), 0.04)
	p.carve(f, p.Coloured(p.Freestone, 0xae5238), disc(0, y, 0.14, 12), 0.06)
}

// drawReliefs carves a tower's broad face with a king or a clump of papyrus, under a row of signs.
// outwards is the sign of U away from the gate.
func (p pylon) drawReliefs(f parts.Face, outwards, top float64, king bool) {
	u := 0.24 * outwards
	if king {
		p.drawKing(f, u, 0.72, 1.85, -outwards)
	} else {
		p.drawPapyrus(f.Moved(u, 0), 0.72, 1.75)
	}
	p.carve(f, p.paints[1], parts.Rect(u-0.4*outwards, u+0.44*outwards, 2.68, 2.73), 0.012)
	p.drawGlyphs(f, u-0.19*outwards, 2.8, top-0.5)
	p.drawGlyphs(f, u+0.17*outwards, 2.8, top-0.5)
}

// drawKing carves a striding figure with a crown and a staff, who faces the way that hand points.
func (p pylon) drawKing(f parts.Face, u, foot, height, hand float64) {
	skin, depth := p.Coloured(p.Freestone, 0xa85c38), 0.012
	layer := func(pen mesh.Pen, pairs ...float64) {
		p.carve(f, pen, handed(parts.Figure(pairs...), hand).Moved(u, foot, height/100), depth)
		depth += 0.002
	}
	layer(skin, -15, 0, -4, 0, -10, 3, -2, 31, 5, 3, 5, 0, 16, 0, 10, 3, 5, 36, -7, 36, -14, 4)
	layer(skin, -5, 48, 3, 48, 7, 62, 12, 54, 20, 57, 20, 60, 13, 58, 9, 69, 2, 71, 2, 74, 5, 74, 5, 77, 7, 78, 4, 83, -4, 83, -3, 71, -12, 69, -15, 44, -12, 43, -9, 62)
	layer(p.In(p.Ivory), -8, 32, 11, 30, 3, 50, -5, 50)
	layer(p.paints[0], -7, 72, -2, 73, 0, 80, 5, 81, 6, 91, 0, 90, -5, 100, -8, 99, -6, 84)
	layer(p.paints[2], -7, 69, -4, 64, 2, 64, 5, 69, -1, 71)
	layer(p.gold, 18, 0, 19.6, 0, 19.6, 76, 23, 82, 15, 82, 18, 76)
}

func (p pylon) drawPapyrus(f parts.Face, foot, height float64) {
	for i := -1.0; i <= 1; i++ {
		u, top := 0.25*i, foot+height*(1-0.24*i*i)
		p.carve(f, p.paints[2], parts.Figure(0.1*i-0.02, foot, 0.1*i+0.02, foot, u+0.02, top-0.25, u-0.02, top-0.25), 0.012)
		p.carve(f, p.paints[0], parts.Symmetrical(0.03, -0.32, 0.07, -0.17, 0.16, -0.06, 0.08, -0.01, 0, 0).Moved(u, top, 1), 0.018)
		p.carve(f, p.gold, parts.Symmetrical(0.035, -0.34, 0.055, -0.26, 0, -0.17).Moved(u, top, 1), 0.024)
	}
}

// drawGlyphs paints a column of signs at a U, between two heights.
func (p pylon) drawGlyphs(f parts.Face, u, bottom, top float64) {
	const pitch = 0.3 // m
	signs := []parts.Outline{
		parts.Symmetrical(1.2, -5, 0.7, -0.6, 3.5, -1, 3.5, 1, 0.8, 0.6, 2.2, 3.2, 1.2, 5), // an ankh
		disc(0, 0, 3.4, 8), // the sun
		parts.Symmetrical(0, -2, 2.5, -1.3, 4.5, 0, 2.5, 1.5, 0, 2.2),                                   // a mouth
		parts.Figure(-1.5, -5, 1.5, -5, 1.8, 2, 0.5, 5, -2, 3.5, -0.5, -2),                              // a reed
		parts.Figure(-4.5, -3, -1, -2, -1, -5, 2, -5, 0.4, -4, 2.5, 1, 2.3, 3, 4, 3.5, 1.5, 5, 0, 2),    // a falcon
		parts.Symmetrical(4, -2.5, 3, 1, 0, 2.5),                                                        // a loaf
		parts.Figure(-4.5, -2, -2.2, 0, 0, -2, 2.2, 0, 4.5, -2, 4.5, 0, 2.2, 2, 0, 0, -2.2, 2, -4.5, 0), // water
	}
	rows, first := int((top-bottom)/pitch), p.random.IntN(len(signs))
	for i := range rows {
		y := bottom + (top-bottom)*(float64(i)+0.5)/float64(rows)
		f.Fill(p.decal(p.colours[(first+i)%len(p.colours)]), signs[(first+3*i)%len(signs)].Moved(u, y, 0.024), 0.005)
	}
}

// drawMast draws a flagstaff that stands before a tower's face, in a socket and two clamps.
func (p pylon) drawMast(f parts.Face, u, top, wind float64) {
	const standOff = 0.1 // m
	foot, cedar := f.At(u, 0, standOff).Plan(), p.In(p.Timber)
	parts.Foundation(p.trim, parts.Oblong(foot, 0.22, 0.21), pylonPlinth-0.05, pylonPlinth+0.2, 0)
	p.flagpole(cedar, foot.At(pylonPlinth), 0.06, p.Height)
	for _, y := range []float64{1.9, top - 0.6} {
		cedar.Beam(f.At(u, y, -0.02), foot.Add(f.Out.Scale(0.08)).At(y), 0.14, 0.06)
	}
	p.pennant(p.colours[len(p.children)%2], foot.At(p.Height-0.17), wind*math.Pi/2, 0.95, 0.26)
}

package landmarks

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func init() { register("temple", drawTemple) }

// The temple's sizes, in metres.
const (
	summitWidth, summitDepth = 2.2, 1.6
	tierBatter               = 0.12
	tierCornice              = 0.15 // high
	templePlinth             = 0.16
	templeStair              = 0.62 // wide
)

// A temple is a stepped pyramid with a stair up each flank, a corbelled passage, and a shrine with a roof comb.
type temple struct {
	*building
	stone, trim, moss, paint, jade mesh.Pen
	vines                          parts.Creeper
	tiers                          int
	summit                         float64 // the height of the top tier
}

func drawTemple(m *building) {
	colours := pick(m, [2]theme.Colour{0x9c9c88, 0xbdbaa2}, [2]theme.Colour{0xb8a884, 0xd4c6a0}, [2]theme.Colour{0x7f8780, 0xa6ab9c})
	t := temple{
		building: m, stone: m.Coloured(m.Ashlar, colours[0]), trim: m.Coloured(m.Dressing, colours[1]),
		moss: m.Coloured(m.Freestone, 0x668a3c), vines: m.creeper(0x54923a, 0.21), jade: m.Coloured(m.Freestone, 0x35a58a),
		paint: m.Coloured(m.Freestone, pick[theme.Colour](m, 0xa8432f, 0xbd8a42, 0x2f7f92)),
		tiers: 5, summit: 0.62 * m.Height,
	}
	// Only the top tier spans the passage, so a low pyramid needs it thin.
	if m.chance(0.5) && t.summit > 4 {
		t.tiers = 4
	}
	parts.Foundation(t.stone.Shaded(0.7), parts.Oblong(geom.Vec2{}, m.Size[0]-0.3, m.Size[1]), m.footing(), templePlinth, plinthGap)
	t.pavePassage(t.stone.Shaded(0.7).Span(1.3), m.Size[1]/2-0.02)
	for i := range t.tiers {
		t.drawTier(i)
	}
	t.drawPortal()
	t.drawStair(math.Pi / 2)
	t.drawStair(-math.Pi / 2)
	t.drawShrine()
}

// drawTier draws a terrace. All but the top one are in two wings, one on each side of the portal.
func (t temple) drawTier(i int) {
	const inner = 0.9 // m from the middle, inside the portal's wall
	height := t.summit / float64(t.tiers)
	bottom, top, below := height*float64(i), height*float64(i+1), float64(t.tiers-1-i)
	reach := summitWidth/2 + (t.Size[0]-summitWidth-0.2)/2*below/float64(t.tiers) + tierBatter*top
	depth := summitDepth + (t.Size[1]-summitDepth-0.65)*below/float64(t.tiers-1) + 2*tierBatter*top
	if below == 0 {
		t.drawTerrace(parts.Tower{Plan: parts.Oblong(geom.Vec2{}, 2*reach, depth), Bottom: bottom, Top: top, Batter: tierBatter})
		return
	}
	for _, side := range []float64{-1, 1} {
		from := inner - tierBatter*bottom
		wing := parts.Tower{Plan: parts.Oblong(geom.Vec2{X: side * (reach + from) / 2}, reach-from, depth), Bottom: bottom, Top: top, Batter: tierBatter}
		t.drawTerrace(wing)
		edge := reach - tierBatter*top
		for _, way := range []float64{1, -1} {
			f := parts.Facing(math.Pi/2*(1-way), depth/2)
			f.Batter = tierBatter
			t.decorateWing(f, i, side*way*(edge+1.2)/2, edge-1.2, bottom, top-tierCornice)
		}
		flank := parts.Facing(side*math.Pi/2, reach)
		flank.Batter = tierBatter
		for _, way := range []float64{1, -1} {
			edge := depth/2 - tierBatter*top
			t.decorateWing(flank, i+t.tiers, way*(edge+0.48)/2, edge-0.48, bottom, top-tierCornice)
		}
	}
}

func (t temple) drawTerrace(tier parts.Tower) {
	top := tier.Top
	tier.Draw(t.stone, nil)
	plan := tier.At(top)
	parts.Moulding(t.trim, plan, shape.Ring(0, top-tierCornice), shape.Ring(0.06, top-tierCornice), shape.Ring(0.07, top-0.03))
	parts.Moulding(t.moss, plan, shape.Ring(0.07, top-0.03), shape.Ring(0.04, top))
	t.moss.Polygon(shape.Flat(parts.Grown(plan, 0.04), top)...)
}

// decorateWing fills a panel of some width about a U, between two heights. The first has a mask, and the
// others a step fret or a vine.
func (t temple) decorateWing(f parts.Face, panel int, u, width, bottom, top float64) {
	bottom = max(bottom, templePlinth)
	middle := (bottom + top) / 2
	switch {
	case panel == 0:
		t.drawMask(f.Moved(u, 0), bottom+0.02, top-bottom-0.04, false)
	case width > 0.4 && t.chance(0.6):
		fret := parts.Figure(-5, -3, -3, -3, -3, -1, -1, -1, -1, 1.6, 3.6, 1.6, 3.6, -1.6, 2, -1.6, 2, 0.2, 0.6, 0.2, 0.6, -3, 5, -3, 5, 3, -2.6, 3, -2.6, 0.6, -5, 0.6)
		t.carve(f, t.paint, handed(fret, u).Moved(u, middle, min(width/12, 0.055)), 0.03)
	case width > 0.2:
		t.vines.Grow(f, parts.Point{U: u, Y: top + 0.02}, parts.Point{U: u + 0.05, Y: bottom + 0.2}, 0.75*width)
	}
}

// drawPortal draws the block that the passage runs through, with a great mask on the terrace over each mouth.
func (t temple) drawPortal() {
	const width, batter = 2.5, 0.05 // m, and m for each metre
	top := max(t.summit*float64(t.tiers-1)/float64(t.tiers)+0.06, 3.36)
	portal := parts.Tower{Plan: parts.Oblong(geom.Vec2{}, width, t.Size[1]-0.2), Top: top, Batter: batter}
	passage := parts.Opening{Width: 1.6, Spring: landmark.PassageHeight + 0.02, Head: parts.CorbelledHead}
	portal.Draw(t.stone, map[int][]parts.Opening{frontSide: {passage}, backSide: {passage}})
	portal.Face(frontSide).Tunnel(t.stone, portal.Face(backSide), passage)
	parts.Cornice(t.trim, portal.At(top), shape.Ring(0, top-0.17), shape.Ring(0.08, top-0.16), shape.Ring(0.1, top-0.02), shape.Ring(0.07, top+0.01))
	t.moss.Polygon(shape.Flat(parts.Grown(portal.At(top), 0.02), top+0.016)...)
	for _, side := range []int{frontSide, backSide} {
		f := portal.Face(side)
		frame := passage
		frame.Sill = templePlinth - 0.04
		f.Surround(t.trim, frame, 0.14, 0.05)
		for _, hand := range []float64{-1, 1} {
			for y := 0.5; y < passage.Spring; y += 0.42 {
				t.carve(f, t.jade, disc(hand*(passage.Width/2+0.065), y, 0.055, 4), 0.065)
			}
		}
		hand := t.hand()
		t.vines.Grow(f, parts.Point{U: hand * 0.8, Y: top - 0.18}, parts.Point{U: hand * 1.04, Y: t.between(2.3, 2.6)}, 0.45)
		stela := parts.Facing(math.Pi/2*float64(side), summitDepth/2+0.38)
		stela.Wall(t.stone, parts.Symmetrical(0.6, top, 0.6, top+0.6, 0.45, top+0.6, 0.45, top+0.82), -0.36, 0)
		t.drawMask(stela, top+0.03, 0.74, true)
	}
	for _, wall := range passageWalls(passage.Width) {
		wall.Relief(t.paint, parts.Rect(-1.3, 1.3, 1.85, 1.97), 0, 0.02)
		if t.Through && !t.coarse() {
			t.drawMask(wall.Moved(0, -0.004), 1.05, 0.55, false)
		}
	}
	if !t.Through {
		t.shutPassage(passage, t.Size[1]/2, t.trim.Shaded(0.7), t.drawSlab)
	}
}

// drawSlab seals a passage with a stone that bears a mask.
func (t temple) drawSlab(f parts.Face, o parts.Opening) {
	f.Fill(t.trim.Shaded(0.6), o.Outline(), 0)
	t.carve(f, t.paint, disc(0, 1.3, 0.72, 12), 0.015)
	t.carve(f, t.stone, disc(0, 1.3, 0.64, 12), 0.03)
	t.drawMask(f.Moved(0, 0.025), 0.85, 0.76, !t.coarse())
}

// drawMask carves a face of some height with goggle eyes, ear spools and fangs, at U = 0. A great one is
// carved deeper, and has plumes.
func (t temple) drawMask(f parts.Face, bottom, height float64, great bool) {
	layer := 0.0105 // m
	if great {
		layer = 0.04
	}
	shadow := t.decal(0x141210)
	feature := func(pen mesh.Pen, o parts.Outline, layers float64) {
		if great {
			f.Relief(pen, o.Moved(0, bottom, height), 0, layer*layers)
		} else {
			t.carve(f, pen, o.Moved(0, bottom, height), layer*layers)
		}
	}
	feature(t.trim, parts.Symmetrical(0.3, 0, 0.44, 0.2, 0.44, 1), 2)
	feature(t.paint, parts.Rect(-0.52, 0.52, 0.82, 0.97), 3)
	feature(t.paint, parts.Symmetrical(0.24, 0.07, 0.31, 0.2, 0.24, 0.34), 3)
	f.Fill(shadow, parts.Rect(-0.2, 0.2, 0.13, 0.28).Moved(0, bottom, height), 3*layer+0.004)
	feature(t.trim, parts.Symmetrical(0.11, 0.38, 0.04, 0.74), 4.5)
	for _, hand := range []float64{-1, 1} {
		feature(t.jade, disc(hand*0.23, 0.61, 0.15, 6), 3)
		f.Fill(shadow, disc(hand*0.23, 0.61, 0.07, 6).Moved(0, bottom, height), 3*layer+0.004)
		feature(t.jade, disc(hand*0.55, 0.42, 0.14, 6), 1.5)
		feature(t.In(t.Ivory), parts.Figure(hand*0.05, 0.29, hand*0.17, 0.29, hand*0.12, 0.1), 3.8)
	}
	if great {
		for i := -2.0; i <= 2; i++ {
			plume := parts.Figure(0.16*i-0.07, 0.98, 0.16*i+0.07, 0.98, 0.22*i+0.08, 1.2-0.02*i*i, 0.25*i, 1.36-0.04*i*i, 0.22*i-0.08, 1.2-0.02*i*i)
			f.Wall(t.jade, plume.Moved(0, bottom, height), -0.04, 0.05)
		}
	}
}

// drawStair draws a steep flight between two ramps, each of which ends in a serpent's head.
func (t temple) drawStair(heading float64) {
	const ramp = 0.15 // m wide
	f, run := parts.Facing(heading, summitWidth/2), (t.Size[0]-summitWidth)/2-0.03
	bottom := t.footing()
	f.Steps(t.trim, templeStair, run, bottom, 0, t.summit+0.01)
	side := f.Section()
	for _, from := range []float64{templeStair/2 - 0.01, 0.01 - templeStair/2 - ramp} {
		side.Wall(t.stone, parts.Figure(-0.02, bottom, run-0.02, bottom, run-0.02, 0.5, 0.16, t.summit+0.12, -0.02, t.summit+0.12), from, from+ramp)
		jaws := parts.Figure(-0.34, 0.3, 0.02, 0.3, 0.02, 0.38, -0.13, 0.44, 0.025, 0.54, 0.025, 0.66, -0.12, 0.7, -0.2, 0.8, -0.34, 0.76)
		side.Wall(t.jade, jaws.Moved(run, 0.14, 1), from-0.025, from+ramp+0.025)
		side.Wall(t.In(t.Dark), disc(run-0.18, 0.82, 0.035, 4), from-0.035, from+ramp+0.035)
	}
}

// drawShrine draws a cell with a doorway on each side, a painted mansard and a pierced comb.
func (t temple) drawShrine() {
	floor, above := t.summit, t.Height-t.summit
	eaves, roof := floor+0.42*above, floor+0.64*above
	cell := parts.Tower{Plan: parts.Oblong(geom.Vec2{}, 1.6, 1.1), Bottom: floor, Top: eaves}
	door, doors := parts.Opening{Width: 0.4, Sill: floor + 0.01, Spring: eaves - 0.22}, map[int][]parts.Opening{}
	for side := range cell.Plan {
		doors[side] = []parts.Opening{door}
		cell.Face(side).Recess(t.stone, t.In(t.Glass), door, 0.25)
		cell.Face(side).Surround(t.trim, door, 0.09, 0.03)
	}
	cell.Draw(t.stone, doors)
	parts.Cornice(t.trim, cell.Plan, shape.Ring(0.04, eaves-0.06), shape.Ring(0.17, eaves), shape.Ring(0.17, eaves+0.07))
	frieze := parts.Tower{Plan: parts.Grown(cell.Plan, 0.12+0.3*eaves), Bottom: eaves, Top: roof, Batter: 0.3}
	frieze.Draw(t.paint, nil)
	for side := range frieze.Plan {
		for i, n := 0, 4-side%2; i < n; i++ {
			t.carve(frieze.Face(side), t.trim, disc(0.34*(float64(i)-float64(n-1)/2), (eaves+roof)/2, 0.13, 4), 0.03)
		}
	}
	parts.Cornice(t.trim, frieze.At(roof), shape.Ring(0, roof-0.08), shape.Ring(0.08, roof-0.03), shape.Ring(0.08, roof+0.02))
	rise := t.Height - roof
	comb := parts.Symmetrical(0.66, roof, 0.62, roof+0.55*rise, 0.42, roof+0.55*rise, 0.42, roof+0.8*rise, 0.16, roof+0.8*rise, 0.16, t.Height)
	if t.chance(0.5) {
		comb = append(parts.Outline{{U: -0.62, Y: roof}, {U: 0.62, Y: roof}}, parts.Crenels(0.56, -0.56, t.Height, 0.2*rise, 3)...)
	}
	var slots []parts.Opening
	for _, u := range []float64{-0.36, 0, 0.36} {
		slots = append(slots, parts.Opening{U: u, Width: 0.15, Sill: roof + 0.14, Spring: roof + (0.68-0.7*math.Abs(u))*rise})
	}
	parts.Facing(0, 0).Wall(t.trim, comb, -0.11, 0.11, slots...)
	hand := t.hand()
	t.vines.Grow(cell.Face(frontSide), parts.Point{U: hand * 0.56, Y: eaves - 0.08}, parts.Point{U: hand * 0.6, Y: floor + 0.25}, 0.3)
}

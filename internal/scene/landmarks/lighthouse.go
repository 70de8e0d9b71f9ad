package landmarks

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func init() { register("lighthouse", drawLighthouse) }

// The lighthouse's sizes, in metres.
const (
	lighthouseFoot, lighthouseNeck = 1.02, 0.66 // radii of its tower
	lighthousePlinth               = 0.72
	galleryReach                   = 0.36 // beyond the neck
	galleryBrackets                = 0.52 // from the deck down to the band under them
	lanternRadius                  = 0.48
	lanternHeight                  = 2.5 // from the gallery to the top of the vane
)

// A lighthouse is a banded tower, round or octagonal, with a gallery and a lantern.
type lighthouse struct {
	*building
	white, band, stone, trim, iron, cowl mesh.Pen
	tower                                parts.Tower
}

func drawLighthouse(m *building) {
	colours := pick(m, [2]theme.Colour{0xc2332b, 0xb32d27}, [2]theme.Colour{0x2c5a94, 0xb32d27}, [2]theme.Colour{0x33363c, 0x4f9a86}, [2]theme.Colour{0xc2332b, 0x33363c})
	gallery := m.Height - lanternHeight
	l := lighthouse{
		building: m, white: m.In(m.Plaster), band: m.Coloured(m.Freestone, colours[0]), cowl: m.Coloured(m.Freestone, colours[1]),
		stone: m.Coloured(m.Ashlar, 0x9c988f), trim: m.Coloured(m.Dressing, 0xcfc9bc), iron: m.In(m.Metal),
		tower: parts.Tower{
			Plan:   parts.Polygonal(geom.Vec2{}, lighthouseFoot, pick(m, 12, 12, 8)),
			Bottom: lighthousePlinth, Top: gallery, Batter: (lighthouseFoot - lighthouseNeck) / gallery,
		},
	}
	parts.Foundation(l.stone, parts.Grown(l.tower.Plan, 0.04), m.footing(), lighthousePlinth, 0)
	l.drawBands(pick(m, 3, 4, 5, 5))
	l.drawPorch()
	l.drawGallery()
	l.drawLantern(gallery)
	m.Smooth(shape.GentleBend)
	l.drawRocks()
}

// drawBands draws the tower in white and coloured storeys, with windows that follow the stair round it.
func (l lighthouse) drawBands(bands int) {
	const depth = 0.08 // m, of a window
	sides, height := len(l.tower.Plan), (l.tower.Top-galleryBrackets-l.tower.Bottom)/float64(bands)
	for i := range bands {
		storey, pen := l.tower, []mesh.Pen{l.white, l.band}[i%2]
		storey.Bottom += height * float64(i)
		storey.Top = storey.Bottom + height
		if i == bands-1 {
			storey.Top = l.tower.Top
		}
		middle := storey.Bottom + 0.5*height
		o, windows := parts.Opening{Width: 0.22, Sill: middle - 0.22, Spring: middle + 0.12, Head: parts.RoundHead}, map[int][]parts.Opening{}
		for quarter := (bands - i + 1) % 2; quarter < 4; quarter += 2 {
			side := quarter * sides / 4
			if behindPorch := side == frontSide && o.Sill < 2.9; behindPorch || l.coarse() && quarter > 1 {
				continue
			}
			f := storey.Face(side)
			windows[side] = []parts.Opening{o}
			f.Recess(pen, l.In(l.Glass), o, depth)
			f.GlazingBars(l.In(l.Ivory), o, depth, 1)
			l.dress(f, l.trim, o, 0.05)
		}
		storey.Draw(pen, windows)
	}
}

func (l lighthouse) drawPorch() {
	const front, back, half, eaves, rise, overhang = 1.14, 0.5, 0.46, 2.12, 0.42, 0.1 // m
	plate := eaves + rise*overhang/(half+overhang) + 0.01
	porch := parts.Tower{Plan: parts.Oblong(geom.Vec2{Z: (front + back) / 2}, 2*half, front-back), Bottom: l.footing(), Top: plate}
	f, door := porch.Face(frontSide), parts.Opening{Width: 0.6, Sill: doorstep, Spring: 1.68, Head: parts.RoundHead}
	f.Fill(l.stone, parts.Symmetrical(half, porch.Bottom, half, plate, 0, eaves+rise+0.01), 0, door)
	for _, side := range []int{rightSide, leftSide} {
		porch.Face(side).Fill(l.stone, porch.Side(side), 0)
	}
	f.Door(l.stone, l.Coloured(l.Boards, pick[theme.Colour](l.building, 0x2f6b58, 0x2c5a94, 0x8c2f26)), l.iron, door, 0.06)
	f.Surround(l.trim, door, 0.09, 0.03)
	l.doorsteps(l.trim, f.Moved(0, -0.02), 2*half-0.06, l.Size[1]/2-front)
	roof := parts.RoofOf(l.Model)
	roof.Cover, roof.Trim, roof.Ridge = l.Coloured(l.Shingles, 0x5f6670), l.In(l.Ivory), l.iron
	roof.Gable(shape.At(0, eaves, (front+back)/2+0.04), 2*(half+overhang), front-back+0.2, rise)
}

// drawGallery draws a deck on brackets, with an iron railing.
func (l lighthouse) drawGallery() {
	const rail = 0.62 // m high
	deck, neck := l.tower.Top, l.tower.At(l.tower.Top)
	l.tower.StringCourse(l.trim, deck-galleryBrackets, 0.08, 0.04)
	parts.Cornice(l.trim, neck, shape.Ring(0, deck-0.13), shape.Ring(galleryReach-0.04, deck-0.1), shape.Ring(galleryReach, deck-0.06), shape.Ring(galleryReach, deck))
	posts := parts.Grown(neck, galleryReach-0.06)
	for i, p := range posts {
		out := neck[i].Unit()
		bracket := parts.Face{Middle: neck[i], Out: out}.Section()
		bracket.Wall(l.trim, parts.Figure(-0.03, deck-0.46, 0.07, deck-0.44, 0.13, deck-0.26, 0.28, deck-0.17, 0.28, deck-0.09, -0.03, deck-0.09), -0.04, 0.04)
		parts.Beam(l.iron, p.At(deck), p.At(deck+rail+0.05), out.At(0), 0.04, 0.04)
		next := posts[(i+1)%len(posts)]
		for _, y := range []float64{deck + 0.12, deck + 0.37, deck + rail} {
			parts.Strut(l.iron, p.At(y), next.At(y), geom.Vec3{Y: 1}, 0.024, 0.024)
		}
		if between := p.Lerp(next, 0.5); !l.coarse() {
			parts.Strut(l.iron, between.At(deck+0.12), between.At(deck+rail), between.At(0), 0.016, 0.016)
		}
	}
}

// drawLantern draws the lamp and its lens in a glazed cage on a drum, under a cowl with a vane.
func (l lighthouse) drawLantern(deck float64) {
	const drum, glazing, r = 0.6, 0.88, lanternRadius // m
	plan, sill, head := parts.Polygonal(geom.Vec2{}, r, 8), deck+drum, deck+drum+glazing
	parts.Cornice(l.cowl, plan, shape.Ring(0, deck-0.01), shape.Ring(0, sill-0.06), shape.Ring(0.04, sill-0.06), shape.Ring(0.04, sill))
	for i, p := range plan {
		parts.Strut(l.In(l.Ivory), p.At(sill), p.At(head), p.At(0), 0.04, 0.04)
		parts.Strut(l.In(l.Ivory), p.At(sill+0.55*glazing), plan[(i+1)%len(plan)].At(sill+0.55*glazing), geom.Vec3{Y: 1}, 0.018, 0.018)
	}
	l.In(l.Brass).Lathe(geom.Vec3{Y: sill}, 10, shape.Ring(0.2, 0), shape.Ring(0.12, 0.05), shape.Ring(0.2, 0.12))
	lens := []mesh.Ring{shape.Ring(0.2, 0.12)}
	for i, radius := range []float64{0.29, 0.26, 0.33, 0.33, 0.26, 0.29, 0.16, 0} {
		lens = append(lens, shape.Ring(radius, 0.2+0.085*float64(i)))
	}
	l.In(l.LampGlass).Lathe(geom.Vec3{Y: sill}, 10, lens...)
	parts.Cornice(l.cowl, plan, shape.Ring(0.03, head), shape.Ring(0.12, head+0.05), shape.Ring(0.12, head+0.09))
	cowl := []mesh.Ring{shape.Ring(r+0.06, 0), shape.Ring(0.94*r, 0.2), shape.Ring(0.62*r, 0.37), shape.Ring(0.1, 0.46), shape.Ring(0.04, 0.56)}
	if l.chance(0.4) {
		cowl[1], cowl[2] = shape.Ring(0.68*r, 0.15), shape.Ring(0.38*r, 0.32)
	}
	l.cowl.Lathe(geom.Vec3{Y: head + 0.09}, 16, cowl...)
	shape.Ball(l.In(l.Brass), geom.Vec3{Y: head + 0.69}, 0.075)
	l.iron.Tube([]geom.Vec3{{Y: head + 0.7}, {Y: l.Height}}, 4, 0.014)
	arrow := parts.Figure(0.3, 0, 0.18, 0.06, 0.18, 0.012, -0.14, 0.012, -0.2, 0.07, -0.32, 0.07, -0.26, 0, -0.32, -0.07, -0.2, -0.07, -0.14, -0.012, 0.18, -0.012, 0.18, -0.06)
	parts.Facing(l.between(-1, 1), 0).Wall(l.iron, arrow.Moved(0, l.Height-0.12, 1), -0.006, 0.006)
}

// drawRocks heaps boulders against the plinth, the largest towards the corners of the footprint.
func (l lighthouse) drawRocks() {
	const stones = 12 // round the whole foot, but for those before the door
	r := parts.NewRock(l.scene, l.Landmark, l.random, l.ground)
	r.Tunnel(0, 0.9, l.Height, 0, l.Size[1])
	for i := 1; i < stones-1; i++ {
		bearing := 2 * math.Pi * (float64(i) + 0.5) / stones
		corner := math.Abs(math.Sin(2 * bearing))
		over := geom.Vec2{Z: 0.92 + 0.3*corner*corner}.Rotate(bearing)
		r.Boulder(over.At(1), l.between(0.34, 0.42)+0.1*corner, l.between(0.9, 1.7))
	}
	r.Draw(&l.Builder)
}

package props

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/typeface"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
)

func init() { register(prop.Sign, model{start: startSigns}) }

// signShine is how brightly a sign's letters shine after dark, against their colour by day.
const signShine = 0.6

// startSigns gives each sign a child with its lettering. The signs of a course share one texture of letters.
func startSigns(b *kit.Builder) placer {
	style, said := signStyleOf(b.Theme), signText(b.Course)
	frame, letters := furniture(style.draw).start(b), b.BoardLettering("sign_letters", said, 64, signShine)
	return func(p site.Prop) *mesh.Node {
		node := frame(p)
		if i := slices.IndexFunc(b.Course.Holes, func(h site.Hole) bool { return h.Number == p.Hole }); i >= 0 {
			h, first := b.Course.Holes[i], b.Course.FirstNumber(p.Hole)
			node.Extras = map[string]any{"hole": p.Hole}
			node.Children = b.ReuseNode(key{"text", p.ID}, []any{said, h.Number, first, h.Name, h.Par, p.Height}, 0, 0, func() []*mesh.Node {
				text := b.NewModel()
				style.write(text, letters, h, first, p.Height)
				return kit.NodeOf(p.ID+"_text", &text.Builder)
			})
		}
		return node
	}
}

func signLines(h site.Hole) (name, par string) {
	return typeface.Legible(h.Name, "Hole "+strconv.Itoa(h.Number)), "Par " + strconv.Itoa(h.Par)
}

// signText returns all that a course's signs say.
func signText(c *site.Course) string {
	var all strings.Builder
	for _, h := range c.Holes {
		name, par := signLines(h)
		all.WriteString(name + par)
	}
	return all.String()
}

// The face of a sign, in metres. A roundel with the hole's number crowns its board.
const (
	signWidth, signHeight = 0.52, 0.36
	signRoundel           = 0.125
	roundelProud          = 0.016 // from the board
)

// The pier of a sign beside a platform, in metres. A lower sign stands in the ground.
const (
	leastPier = 0.6
	coping    = 0.05
)

// A signStyle is a way of building a sign round the same face.
type signStyle struct {
	// frame draws the board and what carries it, given the heights of the sign, of the top of its board and of its foot.
	frame func(m *kit.Model, height, top, foot float64)
	crown float64 // m of the sign that is over the roundel
	face  float64 // m from its middle to each face of its board
}

// boardTop returns the height of the top of the board of a sign of some height.
func (s signStyle) boardTop(height float64) float64 { return height - s.crown - 1.5*signRoundel }

// draw draws all of a sign but its lettering.
func (s signStyle) draw(m *kit.Model, height float64) {
	top := s.boardTop(height)
	foot := -legDepth
	if pier := height - prop.Must(prop.Sign).Height; pier > leastPier {
		drawPier(m, pier)
		foot = pier - coping/2
	}
	s.frame(m, height, top, foot)
	disc := func(pen mesh.Pen, radius, half float64) {
		const sides = 28
		var back, front shape.Facet
		for i := range sides {
			p := parts.Spoke(2 * math.Pi * float64(i) / sides).Scale(radius).Add(shape.At(0, height-s.crown-signRoundel, 0))
			back, front = append(back, p.Sub(shape.At(0, 0, half))), append(front, p.Add(shape.At(0, 0, half)))
		}
		pen.Loft(back, front)
	}
	disc(m.In(m.Ivory), signRoundel, s.face+roundelProud-0.005)
	disc(m.In(m.Accent), signRoundel-0.012, s.face+roundelProud)
	m.Smooth(shape.GentleBend)
}

// drawPier draws buttressed masonry under a coping, up to a height.
func drawPier(m *kit.Model, top float64) {
	const width, depth, drip = 0.57, 0.17, 0.017 // m
	const buttressWidth, buttressDepth, weathering = 0.3, 0.54, 0.12
	masonry, stone := m.In(m.Masonry), m.In(m.Slate)
	shape.Block(masonry, 0, 0, width, depth, -legDepth, top-coping)
	parts.Cornice(stone, parts.Oblong(geom.Vec2{}, width, depth), shape.Ring(drip, top-coping), shape.Ring(drip, top-drip), shape.Ring(0.3*drip, top))
	shoulder := top - coping - 1.5*weathering
	shape.Block(masonry, 0, 0, buttressWidth, buttressDepth-drip, -legDepth, shoulder)
	stone.Loft(shape.LevelRect(geom.Vec3{Y: shoulder}, buttressWidth+drip, buttressDepth), shape.LevelRect(geom.Vec3{Y: shoulder + weathering}, buttressWidth+drip, depth-drip))
}

// outline runs a hole's trim, if the theme has one, round both faces of a sign and over its roundel.
func (s signStyle) outline(m *kit.Model, hole int, top float64) {
	const radius, half, steps = 0.006, signWidth/2 - 0.012, 12 // m, m, a count
	trim, set := m.Trim(hole)
	if !set {
		return
	}
	out, upper, lower := s.face+roundelProud, top-0.02, top-signHeight+0.015
	path := []geom.Vec3{shape.At(-half, lower, out), shape.At(half, lower, out), shape.At(half, upper, out)}
	centre := shape.At(0, top+signRoundel/2, out)
	under := math.Asin((centre.Y - upper) / (signRoundel - radius))
	for i := range steps + 1 {
		path = append(path, centre.Add(parts.Spoke((math.Pi+2*under)*float64(i)/steps-under).Scale(signRoundel-radius)))
	}
	for _, heading := range []float64{0, math.Pi} {
		parts.Loop(m.In(trim).Placed(geom.Vec3{}, heading), radius, append(path, shape.At(-half, upper, out))...)
	}
}

// write letters both faces of a sign.
func (s signStyle) write(m *kit.Model, letters *kit.Lettering, h site.Hole, first int, height float64) {
	const proud = 0.003 // m
	name, par := signLines(h)
	numerals, top := m.Numerals(), s.boardTop(height)
	s.outline(m, first, top)
	for _, heading := range []float64{0, math.Pi} {
		pen := m.With(letters.Material).Placed(shape.At(0, 0, 0), heading)
		lines, _ := letters.Fit(name, signWidth-0.05, 0.17)
		letters.Write(pen, name, shape.At(0, top-0.155, s.face+proud), signWidth-0.05, min(0.17, 0.115*float64(len(lines))))
		letters.Write(pen, par, shape.At(0, top-0.29, s.face+proud), signWidth-0.05, 0.075)
		number := strconv.Itoa(h.Number)
		// The number's cells must stay inside the disc, corners and all.
		wide := numerals.Width(number)
		size := 2 * (signRoundel - 0.014) / math.Hypot(wide, 1)
		numerals.Write(m.With(numerals.Material).Placed(shape.At(0, 0, 0), heading), number, shape.At(0, height-s.crown-signRoundel, s.face+roundelProud+proud), wide*size, size)
	}
}

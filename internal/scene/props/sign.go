package props

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/typeface"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
)

func init() { register(prop.Sign, model{start: startSigns}) }

// startSigns gives each sign a child with its lettering. The signs of a course share one texture of letters.
func startSigns(b *kit.Builder) placer {
	frame, letters := furniture(drawSign).start(b), b.BoardLettering("sign_letters", signText(b.Course), 64)
	return func(p site.Prop) *mesh.Node {
		node := frame(p)
		if i := slices.IndexFunc(b.Course.Holes, func(h site.Hole) bool { return h.Number == p.Hole }); i >= 0 {
			text := b.NewModel()
			writeSign(text, letters, b.Course.Holes[i], p.Height)
			node.Extras, node.Children = map[string]any{"hole": p.Hole}, kit.NodeOf(p.ID+"_text", &text.Builder)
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
	signThickness         = 0.03
)

// signBoardTop returns the height of the top of the board of a sign of some height.
func signBoardTop(height float64) float64 { return height - 1.5*signRoundel }

func drawSign(m *kit.Model, height float64) {
	const frame, stile = 0.03, 0.05 // m
	timber, top := m.In(m.Timber), signBoardTop(height)
	shape.Block(m.In(m.Board), 0, 0, signWidth, signThickness, top-signHeight, top)
	for _, way := range []float64{-1, 1} {
		x := way * (signWidth + stile) / 2
		timber.Beam(shape.At(x, -legDepth, 0), shape.At(x, top+0.04, 0), stile, stile)
		timber.Sleeve(shape.LevelRect(shape.At(x, top+0.04, 0), stile, stile), shape.LevelRect(shape.At(x, top+0.065, 0), 0, 0))
	}
	for _, y := range []float64{top, top - signHeight} {
		timber.Beam(shape.At(-signWidth/2, y, 0), shape.At(signWidth/2, y, 0), 0.04, frame)
	}
	for i, rungs := 1.0, math.Floor(top-signHeight); i <= rungs; i++ { // a tall sign is tied about every metre
		y := (top - signHeight) * i / (rungs + 1)
		timber.Beam(shape.At(-signWidth/2, y, 0), shape.At(signWidth/2, y, 0), frame, stile)
	}
	disc := func(pen mesh.Pen, radius, half float64) {
		const sides = 20
		var back, front shape.Facet
		for i := range sides {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
			p := shape.At(radius*cos, height-signRoundel+radius*sin, 0)
			back, front = append(back, p.Sub(shape.At(0, 0, half))), append(front, p.Add(shape.At(0, 0, half)))
		}
		pen.Loft(back, front)
	}
	disc(m.In(m.Ivory), signRoundel, 0.026)
	disc(m.In(m.Accent), signRoundel-0.012, roundelFace)
}

const roundelFace = 0.031 // m in front of the middle of a sign

// writeSign letters both faces of a sign.
func writeSign(m *kit.Model, letters *kit.Lettering, h site.Hole, height float64) {
	const proud = 0.003 // m
	name, par := signLines(h)
	numerals, top := m.Numerals(), signBoardTop(height)
	for _, heading := range []float64{0, math.Pi} {
		pen := m.With(letters.Material).Placed(shape.At(0, 0, 0), heading)
		lines, _ := letters.Fit(name, signWidth-0.05, 0.17)
		letters.Write(pen, name, shape.At(0, top-0.155, signThickness/2+proud), signWidth-0.05, min(0.17, 0.115*float64(len(lines))))
		letters.Write(pen, par, shape.At(0, top-0.29, signThickness/2+proud), signWidth-0.05, 0.075)
		number := strconv.Itoa(h.Number)
		// The number's cells must stay inside the disc, corners and all.
		wide := numerals.Width(number)
		size := 2 * (signRoundel - 0.014) / math.Hypot(wide, 1)
		numerals.Write(m.With(numerals.Material).Placed(shape.At(0, 0, 0), heading), number, shape.At(0, height-signRoundel, roundelFace+proud), wide*size, size)
	}
}

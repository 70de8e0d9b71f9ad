package scene

import (
	"math"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/typeface"
)

func signLines(h course.Hole) (name, par string) {
	return typeface.Legible(h.Name, "Hole "+strconv.Itoa(h.Number)), "Par " + strconv.Itoa(h.Par)
}

// signText returns all that a course's signs say.
func signText(c *course.Course) string {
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

func (m *model) drawSign(height float64) {
	const frame, stile = 0.03, 0.05 // m
	timber, top := m.in(m.timber), signBoardTop(height)
	block(m.in(m.board), 0, 0, signWidth, signThickness, top-signHeight, top)
	for _, way := range []float64{-1, 1} {
		x := way * (signWidth + stile) / 2
		timber.Beam(at(x, -legDepth, 0), at(x, top+0.04, 0), stile, stile)
		timber.Sleeve(level(at(x, top+0.04, 0), stile, stile), level(at(x, top+0.065, 0), 0, 0))
	}
	for _, y := range []float64{top, top - signHeight} {
		timber.Beam(at(-signWidth/2, y, 0), at(signWidth/2, y, 0), 0.04, frame)
	}
	for i, rungs := 1.0, math.Floor(top-signHeight); i <= rungs; i++ { // a tall sign is tied about every metre
		y := (top - signHeight) * i / (rungs + 1)
		timber.Beam(at(-signWidth/2, y, 0), at(signWidth/2, y, 0), frame, stile)
	}
	disc := func(pen mesh.Pen, radius, half float64) {
		const sides = 20
		var back, front facet
		for i := range sides {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
			p := at(radius*cos, height-signRoundel+radius*sin, 0)
			back, front = append(back, p.Sub(at(0, 0, half))), append(front, p.Add(at(0, 0, half)))
		}
		pen.Loft(back, front)
	}
	disc(m.in(m.ivory), signRoundel, 0.026)
	disc(m.in(m.accent), signRoundel-0.012, roundelFace)
}

const roundelFace = 0.031 // m in front of the middle of a sign

// writeSign letters both faces of a sign.
func (m *model) writeSign(h course.Hole, height float64) {
	const proud = 0.003 // m
	name, par := signLines(h)
	letters, numerals, top := m.signLetters(), m.flagLetters(), signBoardTop(height)
	for _, heading := range []float64{0, math.Pi} {
		pen := m.With(letters.finish).Placed(at(0, 0, 0), heading)
		lines, _ := letters.fit(name, signWidth-0.05, 0.17)
		letters.write(pen, name, at(0, top-0.155, signThickness/2+proud), signWidth-0.05, min(0.17, 0.115*float64(len(lines))))
		letters.write(pen, par, at(0, top-0.29, signThickness/2+proud), signWidth-0.05, 0.075)
		number := strconv.Itoa(h.Number)
		// The number's cells must stay inside the disc, corners and all.
		wide := numerals.width(number)
		size := 2 * (signRoundel - 0.014) / math.Hypot(wide, 1)
		numerals.write(m.With(numerals.finish).Placed(at(0, 0, 0), heading), number, at(0, height-signRoundel, roundelFace+proud), wide*size, size)
	}
}

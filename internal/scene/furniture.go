package scene

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/furnish"
	"github.com/puttscape/puttscape/internal/mesh"
	"github.com/puttscape/puttscape/internal/typeface"
)

// legDepth is how far furniture goes on below its foot, so that on a slope no leg ends in the air.
const legDepth = 0.3 // m

// furniture returns a node for each prop that people made. Those of a kind and height share a mesh.
func (s *stage) furniture() (nodes []*mesh.Node) {
	draw := map[string]func(*model, float64){
		furnish.Sign: (*model).drawSign, furnish.Bench: (*model).drawBench, furnish.Lamp: lampOf(s.theme.Built.Lamp), furnish.Bin: (*model).drawBin,
	}
	meshes, counts := map[string]*mesh.Mesh{}, map[string]int{}
	for _, p := range s.course.Props {
		if draw[p.Kind] == nil {
			continue
		}
		shape := fmt.Sprintf("%s_%.0fcm", p.Kind, 100*p.Height)
		if meshes[shape] == nil {
			m := &model{kit: s.kit}
			draw[p.Kind](m, p.Height)
			meshes[shape] = m.Mesh(shape)
		}
		counts[p.Kind]++
		foot := p.Position.Plan()
		node := &mesh.Node{Name: fmt.Sprintf("%s_%02d", p.Kind, counts[p.Kind]), Mesh: meshes[shape], Position: foot.At(s.land.heightAt(foot)), Heading: p.Heading}
		if i := slices.IndexFunc(s.course.Holes, func(h course.Hole) bool { return h.Number == p.Hole }); p.Kind == furnish.Sign && i >= 0 {
			m := &model{kit: s.kit}
			m.writeSign(s.course.Holes[i], p.Height)
			node.Extras, node.Children = map[string]any{"hole": p.Hole}, nodeOf(node.Name+"_text", &m.Builder)
		}
		nodes, s.placedFurniture = append(nodes, node), append(s.placedFurniture, placedProp(p, node))
	}
	return nodes
}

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

// drawBench draws slats on two iron frames.
func (m *model) drawBench(height float64) {
	const length, seat, iron, slat, thickness = 1.36, 0.44, 0.036, 0.095, 0.03 // m
	timber, metal := m.in(m.timber), m.in(m.metal)
	for i := range 4 {
		z := 0.2 - 0.11*float64(i)
		timber.Shifted(mesh.UV{V: z}).Beam(at(-length/2, seat, z), at(length/2, seat, z), slat, thickness)
	}
	low, high := at(0, seat, -0.2), at(0, height-0.01, -0.28)
	for _, share := range []float64{0.3, 0.58, 0.86} {
		p, up, out := low.Lerp(high, share), high.Sub(low).Unit().Scale(slat/2), at(0, 0, thickness)
		end := func(x float64) facet {
			p := p.Add(at(x, 0, iron/2))
			return facet{p.Sub(up), p.Add(up), p.Add(up).Add(out), p.Sub(up).Add(out)}
		}
		timber.Shifted(mesh.UV{V: share}).Loft(end(-length/2), end(length/2))
	}
	for _, x := range []float64{0.1 - length/2, length/2 - 0.1} {
		aside := at(x, 0, 0)
		metal.Beam(at(x, -legDepth, 0.25), at(x, seat+0.2, 0.22), iron, iron)
		metal.Beam(at(x, -legDepth, -0.3), low.Add(aside), iron, iron)
		metal.Beam(low.Add(aside), high.Add(aside), iron+0.004, iron)
		metal.Beam(at(x, seat-0.03, -0.2), at(x, seat-0.03, 0.225), iron-0.006, iron)
		metal.Beam(at(x, seat+0.21, -0.24), at(x, seat+0.21, 0.26), iron+0.014, 0.024)
	}
}

// drawBin draws a drum of staves with iron hoops.
func (m *model) drawBin(height float64) {
	const radius, staves = 0.19, 12 // m, a count
	rim := flat(regular(at(0, 0, 0).Plan(), radius, staves, 0), height-0.02)
	for i := range staves {
		a, b := rim[i], rim[(i+1)%staves]
		m.in(m.timber).Shaded(1-0.22*float64(i%2)).Grained(at(0, 1, 0), a, a.Plan().At(-legDepth), b.Plan().At(-legDepth), b)
	}
	const hoop = radius + 0.008
	metal := m.in(m.metal)
	metal.Lathe(at(0, 0.12, 0), staves, ring(radius, 0), ring(hoop, 0), ring(hoop, 0.04), ring(radius, 0.04))
	metal.Lathe(at(0, height, 0), staves, ring(radius, -0.07), ring(hoop, -0.07), ring(hoop, -0.015), ring(0.12, 0), ring(0.12, -0.12))
	m.in(m.dark).Lathe(at(0, height-0.12, 0), staves, ring(0.12, 0), ring(0, 0))
}

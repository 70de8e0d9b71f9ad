package pdf

import (
	"math"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
)

func (p *page) number(x float64, decimals int) {
	unit := math.Pow10(decimals)
	p.pending = append(strconv.AppendFloat(p.pending, math.Round(x*unit)/unit+0, 'f', -1, 64), ' ')
}

// op writes an operator after its operands.
func (p *page) op(name string, operands ...float64) {
	for _, x := range operands {
		p.number(x, 4)
	}
	p.pending = append(append(p.pending, name...), '\n')
}

// through writes an operator after some points of the paper, to a tenth of a point, or 0.035 mm.
func (p *page) through(name string, points ...geom.Vec2) {
	for _, q := range points {
		p.number(q.X*pointsInMM, 1)
		p.number((p.height-q.Z)*pointsInMM, 1)
	}
	p.op(name)
}

func (p *page) path(path drawing.Path) {
	for _, f := range path {
		switch first := f.Points[0]; f.Kind {
		case drawing.Line, drawing.Polygon:
			p.through("m", first)
			for _, q := range f.Points[1:] {
				p.through("l", q)
			}
			if f.Kind == drawing.Polygon {
				p.op("h")
			}
		case drawing.Arcs:
			p.arcs(f.Points, f.Radius)
		case drawing.Circle:
			r := geom.Vec2{X: f.Radius}
			p.arcs(geom.Polygon{first.Add(r), first.Add(r.Left()), first.Sub(r), first.Sub(r.Left())}, f.Radius)
		case drawing.Dot:
			p.through("m", first)
			p.through("l", first.Add(geom.Vec2{X: 0.1 / pointsInMM})) // some viewers paint no caps on a line of no length
		}
	}
}

// arcs writes a closed figure of counter-clockwise arcs, each as one cubic Bézier curve.
func (p *page) arcs(corners geom.Polygon, radius float64) {
	p.through("m", corners[0])
	for i := range corners {
		side := corners.Edge(i)
		chord := side.B.Sub(side.A)
		r := max(radius, chord.Len()/2, 1e-9)
		half := math.Asin(chord.Len() / 2 / r) // of the angle that the arc turns through
		handle := chord.Unit().Scale(4.0 / 3 * math.Tan(half/2) * r)
		p.through("c", side.A.Add(handle.Rotate(-half)), side.B.Sub(handle.Rotate(half)), side.B)
	}
	p.op("h")
}

// bounds returns a rectangle that holds some figures.
func bounds(figures ...drawing.Figure) geom.Rect {
	all := geom.Bounds()
	for _, f := range figures {
		all = all.Union(geom.Bounds(f.Points...).Grow(f.Radius))
	}
	return all
}

// within returns the part of one rectangle that is in another.
func within(a, b geom.Rect) geom.Rect {
	return geom.Rect{
		Min: geom.Vec2{X: max(a.Min.X, b.Min.X), Z: max(a.Min.Z, b.Min.Z)},
		Max: geom.Vec2{X: min(a.Max.X, b.Max.X), Z: min(a.Max.Z, b.Max.Z)},
	}
}

// channels returns the red, green and blue of a pen's colour, from 0 to 1. No colour is black.
func channels(colour string) []float64 {
	rgb, _ := strconv.ParseUint(strings.TrimPrefix(colour, "#"), 16, 24)
	return []float64{float64(rgb>>16) / 255, float64(rgb>>8&0xff) / 255, float64(rgb&0xff) / 255}
}

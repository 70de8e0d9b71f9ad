package plan

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"github.com/puttscape/puttscape/geom"
)

// A point is on the paper, in millimetres from its top left corner, with Z down the page.
type point = geom.Vec2

func xy(x, y float64) point { return point{X: x, Z: y} }

func box(x, y, width, height float64) geom.Rect {
	return geom.Rect{Min: xy(x, y), Max: xy(x+width, y+height)}
}

// A pen says how a shape is painted. The zero value of each field paints nothing, or is solid.
type pen struct {
	fill, stroke string
	width        float64 // mm
	dash         string
	opacity      float64 // of the fill
	evenOdd      bool
}

// String returns the pen as attributes, which drawing programs read more surely than style sheets.
func (p pen) String() string {
	s := ""
	if p.fill != "" {
		s += ` fill="` + p.fill + `"`
	}
	if p.opacity > 0 {
		s += ` fill-opacity="` + num(p.opacity) + `"`
	}
	if p.evenOdd {
		s += ` fill-rule="evenodd"`
	}
	if p.stroke != "" {
		s += ` stroke="` + p.stroke + `" stroke-width="` + strconv.FormatFloat(p.width, 'g', 3, 64) + `"`
	}
	if p.dash != "" {
		s += ` stroke-dasharray="` + p.dash + `" stroke-linecap="butt"`
	}
	return s
}

// num spells a length on the paper, to a hundredth of a millimetre.
func num(x float64) string { return strconv.FormatFloat(math.Round(x*100)/100+0, 'f', -1, 64) }

// A path is SVG path data.
type path []byte

func (d path) to(command byte, p point) path {
	return append(append(append(append(d, command), num(p.X)...), ' '), num(p.Z)...)
}

func (d path) line(points ...point) path {
	command := byte('M')
	for _, p := range points {
		d, command = d.to(command, p), 'L'
	}
	return d
}

func (d path) shape(corners ...point) path {
	if len(corners) == 0 {
		return d
	}
	return append(d.line(corners...), 'Z')
}

func (d path) rect(r geom.Rect) path { return d.shape(r.Polygon()...) }

func (d path) circle(centre point, radius float64) path {
	r, across := num(radius), num(2*radius)
	return append(d.to('M', centre.Sub(xy(radius, 0))), "a"+r+" "+r+" 0 1 0 "+across+" 0a"+r+" "+r+" 0 1 0 -"+across+" 0Z"...)
}

// dot is a point, which a stroke with round ends paints as a disc.
func (d path) dot(p point) path { return append(d.to('M', p), "h.01"...) }

// arrowhead adds a triangle with its tip at a point.
func (d path) arrowhead(tip, direction point, length float64) path {
	back := direction.Unit().Scale(-length)
	side := back.Left().Scale(0.36)
	return d.shape(tip, tip.Add(back).Add(side), tip.Add(back.Scale(0.8)), tip.Add(back).Sub(side))
}

// bumps adds a closed outline of outward arcs round a centre, as foliage is drawn.
func (d path) bumps(centre point, radius, turn float64, count int) path {
	inner := radius / (1 + 1.6/float64(count))
	arc := num(inner * math.Sin(math.Pi/float64(count)) * 1.25)
	d = d.to('M', centre.Add(xy(inner, 0).Rotate(turn)))
	for i := 1; i <= count; i++ {
		d = append(d, "A"+arc+" "+arc+" 0 0 0"...)
		d = d.to(' ', centre.Add(xy(inner, 0).Rotate(turn+2*math.Pi*float64(i)/float64(count))))
	}
	return append(d, 'Z')
}

// star adds a closed outline of spikes. notch is the share of the radius at which they meet.
func (d path) star(centre point, radius, turn float64, spikes int, notch float64) path {
	var corners []point
	for i := range 2 * spikes {
		r := radius
		if i%2 == 1 {
			r *= notch
		}
		corners = append(corners, centre.Add(xy(r, 0).Rotate(turn+math.Pi*float64(i)/float64(spikes))))
	}
	return d.shape(corners...)
}

// A canvas is an SVG document of one A3 sheet.
type canvas struct{ bytes.Buffer }

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(c, format, args...) }

func (c *canvas) begin(title string) {
	c.printf(`<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="%[1]dmm" height="%[2]dmm" viewBox="0 0 %[1]d %[2]d" fill="none" stroke-linecap="round" stroke-linejoin="round" font-family="Helvetica, Arial, sans-serif">
<title>%[3]s</title>
`, paperWidth, paperHeight, escape(title))
	c.draw(pen{fill: white}, path{}.rect(box(0, 0, paperWidth, paperHeight)))
}

func (c *canvas) end() []byte {
	c.draw(pen{stroke: ink, width: 0.5}, path{}.rect(border()))
	c.printf("</svg>\n")
	return c.Bytes()
}

func (c *canvas) draw(p pen, d path) {
	if len(d) > 0 {
		c.printf("<path%v d=\"%s\"/>\n", p, d)
	}
}

// layer groups what a function draws, under a name by which an editor can find it.
func (c *canvas) layer(id string, draw func()) { c.group(`id="`+id+`"`, draw) }

func (c *canvas) group(attributes string, draw func()) {
	c.printf("<g %s>\n", attributes)
	draw()
	c.printf("</g>\n")
}

// clipped shows what a function draws only inside an outline.
func (c *canvas) clipped(outline path, draw func()) {
	id := fmt.Sprint("clip", c.Len())
	c.printf("<clipPath id=%q><path d=\"%s\"/></clipPath>\n", id, outline)
	c.group(`clip-path="url(#`+id+`)"`, draw)
}

// simplified drops the points of a line that lie within a tolerance of it without them (Douglas and
// Peucker 1973).
func simplified(line []point, tolerance float64) []point {
	if len(line) < 3 {
		return line
	}
	kept := []point{line[0]}
	for ends := []int{len(line) - 1, 0}; len(ends) > 1; {
		first, last := ends[len(ends)-1], ends[len(ends)-2]
		chord, farthest, most := geom.Segment{A: line[first], B: line[last]}, 0, tolerance
		for i := first + 1; i < last; i++ {
			if d := chord.Dist(line[i]); d > most {
				farthest, most = i, d
			}
		}
		if ends = ends[:len(ends)-1]; farthest == 0 {
			kept = append(kept, line[last])
		} else {
			ends = append(ends, farthest, first)
		}
	}
	return kept
}

func lengthOf(line []point) (length float64) {
	for i := 1; i < len(line); i++ {
		length += line[i].Dist(line[i-1])
	}
	return length
}

// along returns the point at a distance along a line, and the line's direction there.
func along(line []point, distance float64) (at, direction point) {
	at, direction = line[0], xy(1, 0)
	for _, next := range line[1:] {
		step := next.Dist(at)
		if step == 0 {
			continue
		}
		if direction = next.Sub(at).Unit(); distance <= step {
			return at.Add(direction.Scale(distance)), direction
		}
		at, distance = next, distance-step
	}
	return at, direction
}

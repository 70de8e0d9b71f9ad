// Package svg writes a drawing as SVG 1.1, in millimetres.
package svg

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/draw/drawing"
)

// Encode returns a drawing as an SVG document.
func Encode(d *drawing.Drawing) []byte {
	e := &encoder{view: d.View}
	e.printf(`<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="%[1]smm" height="%[2]smm" viewBox="0 0 %[1]s %[2]s" fill="none" stroke-linecap="round" stroke-linejoin="round" font-family="Helvetica, Arial, sans-serif">
`, num(d.Size.X), num(d.Size.Z))
	e.group(drawing.Group{Title: strings.TrimPrefix(d.Project+": "+d.Title, ": "), Items: d.Items})
	e.printf("</svg>\n")
	return e.Bytes()
}

type encoder struct {
	bytes.Buffer
	view drawing.Viewport
}

func (e *encoder) printf(format string, args ...any) { fmt.Fprintf(e, format, args...) }

// group writes a group's items, in a g element if the group has anything to put on one.
func (e *encoder) group(g drawing.Group) {
	attributes := attribute("id", g.ID)
	if len(g.Clip) > 0 {
		id := fmt.Sprint("clip", e.Len()) // the offset in the file is unique
		e.printf("<clipPath id=%q><path d=\"%s\"/></clipPath>\n", id, pathData(e.view.OnPaper(g.Clip, g.Space)))
		attributes += attribute("clip-path", "url(#"+id+")")
	}
	if g.ButtCaps {
		attributes += attribute("stroke-linecap", "butt")
	}
	if attributes != "" {
		e.printf("<g%s>\n", attributes)
		defer e.printf("</g>\n")
	}
	if g.Title != "" {
		e.printf("<title>%s</title>\n", escape(g.Title))
	}
	for _, item := range g.Items {
		switch item := item.(type) {
		case drawing.Shape:
			e.printf("<path%s d=\"%s\"/>\n", penAttributes(item.Pen), pathData(e.view.OnPaper(item.Path, g.Space)))
		case drawing.Text:
			e.text(item, g.Space)
		case drawing.Group:
			e.group(item)
		}
	}
}

func (e *encoder) text(t drawing.Text, space drawing.Space) {
	if space == drawing.World {
		t.At = e.view.ToPaper(t.At)
	}
	attributes := attribute("font-size", num(t.Size))
	if t.Bold {
		attributes += attribute("font-weight", "bold")
	}
	if t.Italic {
		attributes += attribute("font-style", "italic")
	}
	attributes += attribute("text-anchor", [...]string{drawing.Middle: "middle", drawing.Right: "end"}[t.Anchor])
	if t.Turn != 0 {
		attributes += attribute("transform", "rotate("+num(-t.Turn*180/math.Pi)+" "+pair(t.At)+")")
	}
	baseline := t.At.Z + t.Size*drawing.CapHeight/2
	e.printf("<text x=%q y=%q%s%s>%s</text>\n", num(t.At.X), num(baseline), attributes, attribute("fill", t.Colour), escape(t.Text))
}

// penAttributes returns a pen as attributes, which drawing programs read more reliably than style sheets.
func penAttributes(p drawing.Pen) string {
	s := attribute("fill", p.Fill)
	if p.Opacity > 0 {
		s += attribute("fill-opacity", num(p.Opacity))
	}
	if p.EvenOdd {
		s += attribute("fill-rule", "evenodd")
	}
	if p.Stroke != "" {
		s += attribute("stroke", p.Stroke) + attribute("stroke-width", strconv.FormatFloat(p.Width, 'g', 3, 64))
	}
	if len(p.Dash) > 0 {
		s += attribute("stroke-dasharray", strings.Join(lists.Map(p.Dash, num), " ")) + attribute("stroke-linecap", "butt")
	}
	return s
}

// pathData returns the d attribute of a path in paper space.
func pathData(path drawing.Path) (d []byte) {
	for _, f := range path {
		first, r := f.Points[0], num(f.Radius)
		switch f.Kind {
		case drawing.Line:
			d = append(d, "M"+strings.Join(lists.Map(f.Points, pair), "L")...)
		case drawing.Polygon:
			d = append(d, "M"+strings.Join(lists.Map(f.Points, pair), "L")+"Z"...)
		case drawing.Arcs:
			arc := "A" + r + " " + r + " 0 0 0 "
			d = append(d, "M"+strings.Join(lists.Map(f.Points, pair), arc)+arc+pair(first)+"Z"...)
		case drawing.Circle:
			half, across := "a"+r+" "+r+" 0 1 0 ", num(2*f.Radius)
			d = append(d, "M"+pair(first.Sub(geom.Vec2{X: f.Radius}))+half+across+" 0"+half+"-"+across+" 0Z"...)
		case drawing.Dot:
			d = append(d, "M"+pair(first)+"h.01"...) // some viewers paint no caps on a line of no length
		}
	}
	return d
}

// attribute returns an attribute with a space before it, or nothing if its value is empty.
func attribute(name, value string) string {
	if value == "" {
		return ""
	}
	return " " + name + `="` + escape(value) + `"`
}

func escape(text string) string { return html.EscapeString(drawing.Plain(text)) }

// num formats a length on the paper, to a hundredth of a millimetre.
func num(x float64) string { return strconv.FormatFloat(math.Round(x*100)/100+0, 'f', -1, 64) }

func pair(p geom.Vec2) string { return num(p.X) + " " + num(p.Z) }

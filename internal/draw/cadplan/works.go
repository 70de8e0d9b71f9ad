package cadplan

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/geo/polyline"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/setout"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	tilesLayer      = "HOLES-TILES"
	flowersLayer    = "PLANTING-FLOWERS"
	propNamesLayer  = "PROPS-NAMES"
	pegsLayer       = "SETTING-OUT"
	pegNumbersLayer = "SETTING-OUT-NUMBERS"
)

func atLevel(outline []geom.Vec2, y float64) []geom.Vec3 {
	return lists.Map(outline, func(p geom.Vec2) geom.Vec3 { return p.At(y) })
}

// lanes draws each lane as one outline, where the plan has its tiles.
func (m *model) lanes() {
	for _, h := range m.Holes {
		if h = h.Closed(); m.PlayedThrough(h.Number) {
			h = h.WithoutStandIns()
		}
		for _, loop := range h.Lanes() {
			m.outline("HOLES", loop)
		}
		for _, patch := range h.Patches() {
			m.outline("HAZARDS", patch.Outline)
		}
		for _, t := range h.Tiles {
			if m.outline(tilesLayer, t.Vertices); len(t.Pipe) > 0 {
				m.line("PIPES", t.Pipe...)
			}
		}
		for _, l := range h.Ledges {
			m.line("LEDGES", l.From, l.To)
		}
		m.obstacles(h.Objects)
	}
}

func (m *model) obstacles(objects []hole.Object) {
	for _, o := range objects {
		if m.outline("OBSTACLES", o.Outline); o.Movement != nil {
			swept := site.SweepOf(o)
			m.outline("OBSTACLES-SWEPT", atLevel(swept.Outline, swept.Low))
		}
	}
}

// ways draws what is built within the walkways' outlines: each tread, and each ramp, deck and handrail.
func (m *model) ways() {
	for _, w := range m.Ways() {
		for _, span := range w.Spans {
			for i := span.First; i < span.Last && span.Kind == site.Stairs; i++ {
				m.outline("STAIRS", atLevel(w.Quad(i), max(w.Points[i].Y, w.Points[i+1].Y)))
			}
			if layer := map[string]string{site.Ramp: "RAMPS", site.Stones: "STEPPING-STONES"}[span.Kind]; layer != "" {
				m.outline(layer, outlineOf(w, span))
			}
			if span.Support != site.OnGround && span.Kind != site.Stones {
				m.outline("DECKS", outlineOf(w, span))
			}
			if span.Handrail {
				left, right := w.Edges(span)
				m.line("HANDRAILS", topRail(left)...)
				m.line("HANDRAILS", topRail(right)...)
			}
		}
	}
}

func outlineOf(w site.Walkway, span site.Span) []geom.Vec3 {
	left, right := w.Edges(span)
	slices.Reverse(left)
	return slices.Concat(right, left)
}

func topRail(foot []geom.Vec3) []geom.Vec3 {
	const straight = 0.001 // m
	return lists.Map(polyline.Simplify3(foot, straight), func(p geom.Vec3) geom.Vec3 { return p.Plan().At(p.Y + dimension.HandrailHeight) })
}

func (m *model) railings() {
	for _, g := range m.Guards() {
		m.line("GUARDS", topRail(g.Foot)...)
	}
	for _, run := range m.Fence() {
		m.line("FENCE", lists.Map(run, func(p geom.Vec2) geom.Vec3 { return p.At(m.Ground.At(p)) })...)
	}
}

// furniture marks every prop on the site, of which the plan shows only the larger.
func (m *model) furniture() {
	const size = 0.8 // mm
	for _, p := range m.Props {
		if !m.Site.Boundary.Contains(p.Position.Plan()) {
			continue
		}
		m.line("PROPS", p.Position)
		m.text(propNamesLayer, drawing.Text{Text: p.ID, At: p.Position.Plan().Add(geom.Vec2{X: p.Radius}), Size: size})
		if outline, margin := p.Stance(m.Theme, m.Ledger); len(outline) == 1 {
			m.circle("PROPS-SPREAD", outline[0], margin)
		} else {
			m.symbol("PROPS-SPREAD", drawing.Figure{Kind: drawing.Polygon, Points: outline})
		}
	}
}

// planting marks every plant on the site, and rings the crowns of trees and shrubs.
func (m *model) planting() {
	layers := map[string]string{theme.Trees: "PLANTING-TREES", theme.Shrubs: "PLANTING-SHRUBS", theme.Flowers: flowersLayer, theme.Reeds: "PLANTING-WATERSIDE"}
	for _, p := range m.Plants {
		if !m.Site.Boundary.Contains(p.Position.Plan()) {
			continue
		}
		if m.line(layers[p.Layer], p.Position); p.Layer == theme.Trees || p.Layer == theme.Shrubs {
			m.circle(layers[p.Layer]+"-SPREAD", p.Position.Plan(), p.Radius)
		}
	}
}

func (m *model) pegs(lines []setout.Line) {
	const size = 0.06 // m, at which the numbers round a curve stay apart
	for _, l := range lines {
		for _, p := range l.Points {
			m.line(pegsLayer, p.At)
			m.text(pegNumbersLayer, drawing.Text{Text: strconv.Itoa(p.Number), At: p.At.Plan().Add(geom.Vec2{X: size / 2, Z: -size / 2}), Size: size * m.view.Metre()})
		}
	}
}

// names writes the course's name and lists its holes, beside the site.
func (m *model) names() {
	const size, leading, aside = 3.0, 5.0, 15.0 // mm
	bounds := geom.Bounds(m.Site.Boundary...).Grow(contourMargin)
	at := geom.Vec2{X: bounds.Max.X + aside/m.view.Metre(), Z: bounds.Min.Z}
	m.text("TITLE", drawing.Text{Text: m.Name, At: at, Size: 2 * size})
	for i, h := range m.Holes {
		below := geom.Vec2{Z: float64(i+2) * leading / m.view.Metre()}
		m.text("TITLE", drawing.Text{Text: fmt.Sprintf("%d. %s, par %d", h.Number, h.Name, h.Par), At: at.Add(below), Size: size})
	}
}

package plan

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/polyline"
	"github.com/puttscape/puttscape/internal/site"
)

const (
	pavingColour = "#fbf6ea"
	rampColour   = "#f0d9ae"
	stairsColour = "#e4e1db"
	timberColour = "#dcb98e"
	kerbColour   = "#5c5346"
)

// A ribbon is one span of a walkway, on the paper.
type ribbon struct {
	site.Span
	centre, left, right []point
	rises               bool // towards its end
}

func (s *sheet) ribbon(w site.Walkway, span site.Span) ribbon {
	from, to := span.First, span.Last+1
	return ribbon{span, s.flat(w.Points[from:to]), s.all(w.Left[from:to]), s.all(w.Right[from:to]), w.Points[span.Last].Y > w.Points[from].Y}
}

// sample returns a straight ribbon that fills a swatch of the key.
func sample(span site.Span, r geom.Rect) ribbon {
	b := ribbon{Span: span, rises: true}
	for i := range 7 {
		x := r.Min.X + r.Size().X*float64(i)/6
		b.centre, b.left, b.right = append(b.centre, xy(x, r.Centre().Z)), append(b.left, xy(x, r.Min.Z)), append(b.right, xy(x, r.Max.Z))
	}
	return b
}

func (b ribbon) outline() geom.Polygon {
	back := slices.Clone(polyline.Simplify(b.right, 0.02))
	slices.Reverse(back)
	return slices.Concat(polyline.Simplify(b.left, 0.02), back)
}

func (b ribbon) width() float64 { return b.left[len(b.left)/2].Dist(b.right[len(b.left)/2]) }

// ways returns all that is walked on outside the holes, in the order in which it is drawn.
func (s *sheet) ways() []site.Walkway {
	all := slices.Concat(s.course.Bypasses, s.course.Routes, s.course.Walkways)
	for _, w := range s.course.EntrancePaths() {
		all = append(all, w)
	}
	return all
}

func (s *sheet) walkways() {
	for _, w := range s.ways() {
		for _, span := range w.Spans {
			b := s.ribbon(w, span)
			if s.drawRibbon(b); s.shows(b.centre...) {
				s.explainSpan(span)
			}
		}
		s.record(true, edgesOf(w)...)
	}
}

// edgesOf returns the outline of a walkway, at the levels of its surface.
func edgesOf(w site.Walkway) []geom.Vec3 {
	outline := make([]geom.Vec3, 2*len(w.Points))
	for i, p := range w.Points {
		outline[i], outline[len(outline)-1-i] = w.Right[i].At(p.Y), w.Left[i].At(p.Y)
	}
	return outline
}

func (s *sheet) explainSpan(span site.Span) {
	explain := func(order int, label string, typical site.Span) {
		s.explainAt(keyBuilt, order, label, func(r geom.Rect) { s.drawRibbon(sample(typical, r)) })
	}
	if span.Support != site.OnGround {
		explain(-2, "Deck or bridge", site.Span{Kind: site.Path, Support: site.OnPosts})
	}
	if span.Handrail {
		explain(-1, "Handrail", site.Span{Kind: site.Path, Support: site.OnGround, Handrail: true})
	}
	typical := site.Span{Kind: span.Kind, Support: site.OnGround}
	switch span.Kind {
	case site.Ramp:
		explain(-5, "Ramp, arrow up", typical)
	case site.Stairs:
		explain(-4, "Stairs, arrow up", typical)
	case site.Stones:
		explain(-3, "Stepping stones", typical)
	default:
		explain(-6, "Paved walkway", site.Span{Kind: site.Path, Support: site.OnGround})
	}
}

func (s *sheet) drawRibbon(b ribbon) {
	line := min(0.06+0.03*b.width(), 0.2)
	if b.Kind == site.Stones {
		s.draw(pen{Fill: stairsColour, Stroke: kerbColour, Width: line * 0.8}, b.stones())
		return
	}
	fill := map[string]string{site.Ramp: rampColour, site.Stairs: stairsColour}[b.Kind]
	if b.Support != site.OnGround {
		fill = timberColour
	} else if fill == "" {
		fill = pavingColour
	}
	s.draw(pen{Fill: fill, Stroke: "#cbbfa6", Width: line / 2}, path{}.shape(b.outline()...))
	var across path
	if b.Kind == site.Stairs {
		for i := range b.centre {
			across = across.line(b.left[i], b.right[i])
		}
		s.draw(pen{Stroke: kerbColour, Width: line * 0.7}, across)
	} else if b.Support != site.OnGround {
		s.draw(pen{Stroke: "#9c7748", Width: 0.06}, b.planks())
	}
	edges := path{}.line(polyline.Simplify(b.left, 0.02)...).line(polyline.Simplify(b.right, 0.02)...)
	if b.Handrail {
		s.draw(pen{Stroke: ink, Width: 2 * line}, edges)
	} else {
		s.draw(pen{Stroke: kerbColour, Width: line}, edges)
	}
	if length := lengthOf(b.centre); (b.Kind == site.Stairs || b.Kind == site.Ramp) && length > 2 && b.width() > 1.5 {
		up := slices.Clone(b.centre)
		if !b.rises {
			slices.Reverse(up)
		}
		tip, direction := along(up, length)
		s.draw(pen{Stroke: ink, Width: 0.12}, path{}.line(polyline.Simplify(up, 0.02)...))
		s.draw(pen{Fill: ink}, path{}.arrowhead(tip, direction, min(1.5, b.width()/2)).circle(up[0], 0.25))
	}
}

func (b ribbon) stones() (d path) {
	length := lengthOf(b.centre)
	radius := max(b.width()*0.4, 0.2)
	count := math.Max(1, math.Round(length/(2.4*radius)))
	for i := 0.5; i < count; i++ {
		at, _ := along(b.centre, length*i/count)
		d = d.circle(at, radius)
	}
	return d
}

func (b ribbon) planks() (d path) {
	gap := max(0.7, b.width()/8) // mm
	next := gap
	for i := 1; i < len(b.centre); i++ {
		step := b.centre[i].Dist(b.centre[i-1])
		for ; next < step; next += gap {
			d = d.line(b.left[i-1].Lerp(b.left[i], next/step), b.right[i-1].Lerp(b.right[i], next/step))
		}
		next -= step
	}
	return d
}

// labelClimbs gives each flight's risers and each ramp's gradient, where the scale leaves room.
func (s *sheet) labelClimbs() {
	for _, w := range slices.Concat(s.course.Walkways, s.course.Routes) {
		for _, span := range w.Spans {
			b, points := s.ribbon(w, span), w.Points[span.First:span.Last+1]
			rise, length := math.Abs(points[len(points)-1].Y-points[0].Y), lengthOf(b.centre)
			var text string
			switch {
			case span.Kind == site.Stairs:
				text = fmt.Sprintf("%d R", span.Last-span.First)
			case span.Kind == site.Ramp && rise > 0.05:
				text = fmt.Sprintf("1:%.0f", length/s.metre/rise)
			default:
				continue
			}
			st := style{size: 1.7, colour: kerbColour, halo: white}
			at, _ := along(b.centre, length/2)
			s.labelNear(st, text, 0.8, st.around(at, text, b.width()/2+0.6, b.width()/2+1.4)...)
		}
	}
}

package plan

import (
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
)

// revisionInk is a colour that nothing on the site has.
const revisionInk = "#b0189a"

// revisionClouds draws a cloud round each place that the latest revision changed, and tags it with its letter.
func (s *sheet) revisionClouds() {
	if len(s.course.Revisions) == 0 {
		return
	}
	latest := s.course.Revisions[len(s.course.Revisions)-1]
	if len(latest.Clouds) == 0 {
		return
	}
	s.onGround(revisionsLayer, "revision-clouds", func() {
		for _, outline := range latest.Clouds {
			cusps := evenlyRound(s.all(outline))
			s.clipped(path{}.rect(viewArea()), func() { s.cloud(cusps) })
			s.revisionTag(s.placeForTag(cusps), latest.Letter)
		}
	})
	s.explain(keyLand, "Changed in revision "+latest.Letter, func(r geom.Rect) { s.cloud(evenlyRound(r.Grow(-0.6).Polygon())) })
}

// evenlyRound returns points at even steps round an outline on the paper, counter-clockwise as it is seen.
func evenlyRound(outline geom.Polygon) (points geom.Polygon) {
	const step, fewest, most = 3.2, 8, 600 // mm; counts
	length := 0.0
	for i := range outline {
		length += outline.Edge(i).A.Dist(outline.Edge(i).B)
	}
	count, next := min(max(math.Round(length/step), fewest), most), 0.0
	for i := range outline {
		e := outline.Edge(i)
		for ; next < e.A.Dist(e.B) && len(points) < int(count); next += length / count {
			points = append(points, e.A.Lerp(e.B, next/e.A.Dist(e.B)))
		}
		next -= e.A.Dist(e.B)
	}
	if points.Area() < 0 {
		slices.Reverse(points)
	}
	return points
}

func (s *sheet) cloud(cusps geom.Polygon) {
	const bulge = 0.58 // an arc's radius, as a share of its chord
	if len(cusps) > 1 {
		s.draw(pen{Stroke: revisionInk, Width: 0.35}, path{}.cloud(cusps, bulge*max(cusps[0].Dist(cusps[1]), cusps[0].Dist(cusps[len(cusps)-1]))))
	}
}

// tagRadius is the distance from the middle of a revision's triangle to each corner, in millimetres.
const tagRadius = 3.4

func tagOutline(at point) (corners geom.Polygon) {
	for i := range 3 {
		corners = append(corners, at.Add(xy(0, -tagRadius).Rotate(2*math.Pi*float64(i)/3)))
	}
	return corners
}

// placeForTag returns the clearest place just outside a cloud.
func (s *sheet) placeForTag(cusps geom.Polygon) (best point) {
	middle, least := geom.Bounds(cusps...).Centre(), math.Inf(1)
	for _, p := range cusps {
		p = p.Add(p.Sub(middle).Unit().Scale(tagRadius))
		if cost := s.costs.cost(tagOutline(p), 0); cost < least {
			best, least = p, cost
		}
	}
	return best
}

// revisionTag draws a letter in a triangle.
func (s *sheet) revisionTag(at point, letter string) {
	if s.costs.cost(tagOutline(at), 0) >= overLabel {
		return
	}
	s.costs.take(tagOutline(at), 0.3, overLabel)
	s.draw(pen{Fill: white, Stroke: revisionInk, Width: 0.35}, path{}.shape(tagOutline(at)...))
	st := style{size: 2.6, bold: true, colour: revisionInk, anchor: middle}
	st.size *= min(1, tagRadius/st.width(letter))
	s.text(st, at.Add(xy(0, 0.2)), letter)
}

// revisionTable returns the section that lists the last few revisions. The latest may take two lines.
func (s *sheet) revisionTable() section {
	const mostListed, pitch, indent = 4, 3.1, 8
	const width = sectionWidth - indent
	var rows [][2]string
	notes, st := s.course.Revisions, style{size: 2}
	for i := max(len(notes)-mostListed, 0); i < len(notes); i++ {
		summary, letter := notes[i].Summary, notes[i].Letter
		fits := len(summary)
		for i == len(notes)-1 && fits > 1 && widerFont*st.width(strings.Join(summary[:fits], "; ")+";") > width {
			fits--
		}
		text := strings.Join(summary[:fits], "; ")
		if rest := strings.Join(summary[fits:], "; "); rest != "" {
			rows, letter, text = append(rows, [2]string{letter, text + ";"}), "", rest
		}
		rows = append(rows, [2]string{letter, text})
	}
	return section{title: "Revisions", height: float64(len(rows)) * pitch, draw: func(s *sheet, area geom.Rect) {
		for i, row := range rows {
			at := area.Min.Add(xy(0, (float64(i)+0.4)*pitch))
			if row[0] != "" {
				s.text(style{size: 2, bold: true}, at, row[0])
			}
			s.text(st, at.Add(xy(indent, 0)), st.shortened(drawing.Plain(row[1]), width/widerFont))
		}
	}}
}

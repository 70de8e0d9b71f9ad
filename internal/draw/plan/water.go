package plan

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/polyline"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

const (
	waterColour  = "#b5d9e8"
	seaColour    = "#a3cde2"
	shoreColour  = "#3f7f9f"
	waterInk     = "#2c6482"
	labelledFall = 0.5 // m; a lower fall is only marked
)

var shorePen = pen{Stroke: shoreColour, Width: 0.25}

func waterStyle(halo string) style {
	return style{size: 1.9, colour: waterInk, italic: true, halo: halo}
}

// water draws the streams' banks first and their water last, which opens each shore where a stream meets it.
func (s *sheet) water() {
	for _, stream := range s.course.Streams {
		outline := streamOutline(stream)
		s.draw(pen{Stroke: shoreColour, Width: 2 * shorePen.Width}, path{}.shape(s.flat(outline)...))
		s.record(true, outline...)
	}
	s.sea()
	for _, p := range s.course.Ponds {
		s.sheetOfWater(path{}.shape(polyline.Simplify(s.all(p.Shore), 0.03)...), waterColour, s.sized(0.4, 0.4, 3))
		s.record(true, atLevel(p.Shore, p.Level)...)
		s.explain(keyLand, "Pond, with water level", func(r geom.Rect) { s.sheetOfWater(path{}.rect(r), waterColour, 0.7) })
	}
	for _, stream := range s.course.Streams {
		s.draw(pen{Fill: waterColour}, path{}.shape(s.flat(streamOutline(stream))...))
	}
	for _, stream := range s.course.Streams {
		s.flow(stream)
	}
}

// sheetOfWater draws still water, paler in its shallows.
func (s *sheet) sheetOfWater(outline path, colour string, shallows float64) {
	s.draw(pen{Fill: colour}, outline)
	s.clipped(outline, func() {
		s.draw(pen{Stroke: "#c6e2ee", Width: 2 * shallows}, outline)
		s.draw(pen{Stroke: "#d8ecf4", Width: shallows}, outline)
	})
	s.draw(shorePen, outline)
}

func streamOutline(stream site.Stream) []geom.Vec3 {
	outline := make([]geom.Vec3, 2*len(stream.Points))
	for i := range stream.Points {
		outline[i], outline[len(outline)-1-i] = stream.Banks(i)
	}
	return outline
}

// flow marks a stream with arrows, and each fall with a bar and the hachures of its drop.
func (s *sheet) flow(stream site.Stream) {
	const apart, leastFall = 22.0, 0.25 // mm between arrows; m
	arrow := func(at, direction point, length float64) {
		s.draw(pen{Stroke: waterInk, Width: 0.18}, path{}.line(at.Sub(direction.Scale(length)), at))
		s.draw(pen{Fill: waterInk}, path{}.arrowhead(at.Add(direction.Scale(length/2)), direction, 0.7*length))
	}
	line := s.flat(stream.Points)
	for d := min(apart, lengthOf(line)) / 2; d < lengthOf(line); d += apart {
		at, direction := along(line, d)
		arrow(at, direction, s.sized(0.5, 1.2, 2.2))
	}
	s.explain(keyLand, "Stream, with its flow", func(r geom.Rect) {
		s.draw(pen{Fill: waterColour}, path{}.rect(r))
		s.draw(shorePen, path{}.line(r.Min, xy(r.Max.X, r.Min.Z)).line(xy(r.Min.X, r.Max.Z), r.Max))
		arrow(r.Centre().Add(xy(0.5, 0)), xy(1, 0), 2)
	})
	for i, lip := range stream.Points[:len(stream.Points)-1] {
		if stream.Reach(i) == site.Fall && lip.Y-stream.Points[i+1].Y >= leastFall {
			left, right := stream.Banks(i)
			s.fall(s.at(left.Plan()), s.at(right.Plan()), line[i+1].Sub(line[i]).Unit().Scale(s.sized(0.25, 0.5, 1.4)))
			s.explain(keyLand, "Waterfall, with its drop", func(r geom.Rect) {
				s.draw(pen{Fill: waterColour}, path{}.rect(r))
				s.fall(xy(r.Centre().X-0.6, r.Min.Z), xy(r.Centre().X-0.6, r.Max.Z), xy(1.3, 0))
			})
		}
	}
}

func (s *sheet) fall(left, right, down point) {
	var hachures path
	for _, share := range []float64{0.15, 0.38, 0.62, 0.85} {
		hachures = hachures.line(left.Lerp(right, share), left.Lerp(right, share).Add(down))
	}
	s.draw(pen{Stroke: waterInk, Width: 0.13}, hachures)
	s.draw(pen{Stroke: waterInk, Width: 0.35}, path{}.line(left, right))
}

// sea draws all that lies below the sea's level.
func (s *sheet) sea() {
	if s.course.Sea == nil {
		return
	}
	var outline path
	for _, shore := range s.seaShores() {
		outline = outline.shape(polyline.Simplify(s.all(shore), 0.04)...)
		s.record(true, atLevel(shore, s.course.Sea.Level)...)
	}
	if outline != nil {
		s.sheetOfWater(outline, seaColour, s.sized(0.9, 0.6, 4))
		s.explain(keyLand, "Sea, with its shore", func(r geom.Rect) { s.sheetOfWater(path{}.rect(r), seaColour, 0.7) })
	}
}

// seaShores returns the outlines of the sea, and of the islands in it the other way round. They are
// closed by a rim of land, out of sight beyond the view.
func (s *sheet) seaShores() (shores []geom.Polygon) {
	const nudge = 0.0004 // m, which keeps the shore off the samples
	ground, area := s.course.Ground, s.view.Ground().Grow(12/s.metre)
	cell := s.sized(ground.Cell, 0.6, 3) / s.metre
	depths := terrain.Field{Min: area.Min, Cell: cell, Cols: int(area.Size().X/cell) + 2, Rows: int(area.Size().Z/cell) + 2}
	for i := range depths.Cols * depths.Rows {
		col, row, depth := i%depths.Cols, i/depths.Cols, -1.0
		if min(col, row, depths.Cols-1-col, depths.Rows-1-row) > 0 {
			depth = s.course.Sea.Level - ground.At(depths.Point(col, row))
		}
		depths.Heights = append(depths.Heights, float32(depth))
	}
	for _, line := range depths.Contours(nudge) {
		shores = append(shores, line[1:])
	}
	return shores
}

// labelWater writes the level of each pond and of the sea, and the drop of the greater falls.
func (s *sheet) labelWater() {
	for _, p := range s.course.Ponds {
		s.labelPond(p)
	}
	s.labelFalls()
	s.labelSea()
}

func (s *sheet) labelFalls() {
	for _, stream := range s.course.Streams {
		for i, lip := range stream.Points[:len(stream.Points)-1] {
			if drop := lip.Y - stream.Points[i+1].Y; stream.Reach(i) == site.Fall && drop >= labelledFall {
				st, text := waterStyle(white), "Fall "+s.figure(drop)
				bank := stream.Widths[i] / 2 * s.metre
				s.labelNear(st, text, overLine/2, st.around(s.at(lip.Plan()), text, bank+0.5, bank+2)...)
			}
		}
	}
}

func (s *sheet) labelSea() {
	if sea := s.course.Sea; sea != nil {
		const deep = 0.3 // m
		places := slices.DeleteFunc(lattice(s.view.Area.Grow(-10)), func(p point) bool { return s.course.Ground.At(s.view.ToWorld(p)) > sea.Level-deep })
		s.labelNear(waterStyle(seaColour), "Sea level "+s.level(sea.Level), overTree, places...)
	}
}

// lattice returns places all over an area.
func lattice(area geom.Rect) (places []point) {
	const samples = 14
	for i := range samples * samples {
		places = append(places, area.Min.Add(xy(area.Size().X*float64(i%samples), area.Size().Z*float64(i/samples)).Scale(1.0/samples)))
	}
	return places
}

func (s *sheet) labelPond(p site.Pond) {
	// The middle of a bent pond may be dry, so places are tried from the most open water down.
	shore := s.all(p.Shore)
	b := geom.Bounds(shore...)
	places := slices.DeleteFunc(lattice(b), func(q point) bool { return !shore.Contains(q) })
	slices.SortStableFunc(places, func(a, b point) int { return int(100*shore.Dist(a)) - int(100*shore.Dist(b)) })
	st := waterStyle(waterColour)
	if text := "WL " + s.level(p.Level); max(b.Size().X, b.Size().Z) > st.width(text)*0.7 {
		s.labelNear(st, text, overWalkway/2.0, places[:min(len(places), 30)]...)
	}
}

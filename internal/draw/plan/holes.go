package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	greenColour = "#4fa463"
	railColour  = "#1d3524"
	paleRail    = "#aab3ab"
	slopeColour = "#77bd7f"
	teeColour   = "#1f3f66"
	// levelsUpTo is the smallest scale, as the n of 1:n, at which the drawing gives spot levels.
	levelsUpTo = 300
)

// surfaceStyle returns the colour of a surface, and its name in the key.
func surfaceStyle(s hole.Surface) (colour, label string) {
	switch s {
	case hole.Rough:
		return "#2f7443", "Rough"
	case hole.Sand:
		return "#f0d98c", "Sand"
	case hole.Ice:
		return "#e0f3fa", "Ice"
	case hole.Gravel:
		return "#b3afa5", "Gravel"
	case hole.Water:
		return "#5aa7d4", "Water hazard"
	case hole.Pit:
		return "#3a3430", "Pit"
	case hole.Transporter:
		return "#b584d1", "Transporter"
	}
	return greenColour, "Green, with its rails"
}

// washed returns a colour as the sheet shows it on a hole.
func (s *sheet) washed(colour string) string {
	const green, others = 0.22, 0.6 // the strengths of the wash
	rgb, _ := strconv.ParseUint(colour[1:], 16, 24)
	switch {
	case !s.pale:
		return colour
	case colour == greenColour:
		return tint(theme.Colour(rgb), green)
	}
	return tint(theme.Colour(rgb), others)
}

func (s *sheet) holes() {
	for _, h := range s.course.Holes {
		title := drawing.Plain(fmt.Sprintf("%d. %s, par %d", h.Number, h.Name, h.Par))
		s.group(drawing.Group{ID: site.HoleID(h.Number), Title: title}, func() {
			for _, tier := range tiers(slices.DeleteFunc(slices.Clone(h.Tiles), h.OverStream)) { // the stream shows in their place
				s.tiles(tier)
			}
			s.kerbs(h)
			s.obstacles(h)
			s.offGround(h)
		})
	}
}

// tiers sorts a hole's tiles into sets to be drawn in turn, so that a lane covers the rails of one
// that passes under it.
func tiers(tiles []hole.Tile) [][]hole.Tile {
	tiles = slices.SortedStableFunc(slices.Values(tiles), func(a, b hole.Tile) int { return cmp.Compare(a.Centre().Y, b.Centre().Y) })
	var sets [][]hole.Tile
	tier, cores, bounds := make([]int, len(tiles)), make([]geom.Polygon, len(tiles)), make([]geom.Rect, len(tiles))
	for i, t := range tiles {
		centre := t.Centre().Plan()
		for _, v := range t.Vertices { // shrunk, so that tiles which only touch don't overlap
			cores[i] = append(cores[i], v.Plan().Lerp(centre, 0.05))
		}
		bounds[i] = geom.Bounds(cores[i]...)
		for below := range i {
			if tier[below] >= tier[i] && bounds[i].Overlaps(bounds[below]) && cores[i].Gap(cores[below]) == 0 {
				tier[i] = tier[below] + 1
			}
		}
		if tier[i] == len(sets) {
			sets = append(sets, nil)
		}
		sets[tier[i]] = append(sets[tier[i]], t)
	}
	return sets
}

func (s *sheet) tiles(tiles []hole.Tile) {
	var surfaces []hole.Surface
	var rails, slopes path
	shapes := map[hole.Surface]path{}
	for _, t := range tiles {
		outline := s.flat(t.Vertices)
		if shapes[t.Surface] == nil {
			surfaces = append(surfaces, t.Surface)
		}
		shapes[t.Surface] = shapes[t.Surface].shape(outline...)
		if t.Surface == hole.Grass && t.Normal().Plan().Len() > 0.04 {
			slopes = slopes.shape(outline...)
		}
		for i, neighbour := range t.Neighbours {
			if neighbour == 0 {
				rails = rails.line(outline.Edge(i).A, outline.Edge(i).B)
			}
		}
		s.record(true, t.Vertices...)
	}
	// A rail stands outside its tile, which covers the inner half of this line.
	rail := s.sized(dimension.RailWidth, 0.1, 5)
	between := rail / 2
	if s.pale { // the rail is large enough to show by its two faces
		between = 0.25
		bodies := railBodies(rails, rail)
		s.draw(pen{Stroke: railColour, Width: 2 * between}, bodies)
		s.draw(pen{Fill: paleRail, Stroke: paleRail, Width: 0.05}, bodies)
	} else {
		s.draw(pen{Stroke: railColour, Width: 2 * rail}, rails)
	}
	swatch := func(order int, label, colour string) {
		s.explainAt(keyPlay, order, label, func(r geom.Rect) { s.draw(pen{Fill: colour, Stroke: railColour, Width: 0.35}, path{}.rect(r)) })
	}
	for _, surface := range surfaces {
		colour, label := surfaceStyle(surface)
		colour = s.washed(colour)
		s.draw(pen{Fill: colour, Stroke: colour, Width: 0.03}, shapes[surface]) // the stroke hides seams
		if surface == hole.Grass {
			swatch(3, label, colour)
		} else {
			swatch(5, label, colour)
		}
	}
	if len(slopes) > 0 && !s.pale {
		s.draw(pen{Fill: slopeColour, Stroke: slopeColour, Width: 0.03}, slopes)
		swatch(4, "Sloping green", slopeColour)
	}
	s.draw(pen{Stroke: railColour, Width: between}, rails) // for walls between tiles that touch
}

// railBodies returns the rails that stand to the right of some walls, with a mitre where one wall turns into the next.
func railBodies(walls path, width float64) (bodies path) {
	const joined, longestMitre = 0.05, 2 // mm; widths
	out := func(wall drawing.Figure) point { return wall.Points[0].Sub(wall.Points[1]).Unit().Left() }
	for _, wall := range walls {
		a, b, aside := wall.Points[0], wall.Points[1], out(wall)
		bodies = bodies.shape(a, a.Add(aside.Scale(width)), b.Add(aside.Scale(width)), b)
		for _, next := range walls {
			if next.Points[0].Dist(b) < joined && out(next).Dot(b.Sub(a)) > 0 {
				middle := aside.Add(out(next)).Unit()
				mitre := middle.Scale(width * min(1/middle.Dot(aside), longestMitre))
				bodies = bodies.shape(b, b.Add(aside.Scale(width)), b.Add(mitre), b.Add(out(next).Scale(width)))
			}
		}
	}
	return bodies
}

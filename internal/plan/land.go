package plan

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/theme"
	"github.com/puttscape/puttscape/terrain"
)

const (
	contourColour = "#a08158"
	waterColour   = "#b5d9e8"
	shoreColour   = "#3f7f9f"
	// contourGap is the least mean distance between contours on the paper, in mm.
	contourGap   = 6
	indexEvery   = 5 // contours, of which one is drawn heavier
	mostContours = 150
)

// tint mixes a colour with white, as a wash.
func tint(c theme.Colour, strength float64) string {
	channel := func(shift int) int { return int(math.Round(255 - strength*float64(255-c>>shift&0xff))) }
	return fmt.Sprintf("#%02x%02x%02x", channel(16), channel(8), channel(0))
}

// shade mixes a colour with black.
func shade(c theme.Colour, strength float64) string {
	channel := func(shift int) int { return int(math.Round((1 - strength) * float64(c>>shift&0xff))) }
	return fmt.Sprintf("#%02x%02x%02x", channel(16), channel(8), channel(0))
}

func (s *sheet) lawn() string {
	if s.theme.Ground.Cover == theme.Sand { // which a light wash would leave as pale as the paving
		return tint(s.theme.Ground.Lawn[1], 0.45)
	}
	return tint(s.theme.Ground.Lawn[1], 0.24)
}

func (s *sheet) ground() { s.draw(pen{fill: s.lawn()}, path{}.shape(s.site...)) }

// A contour is one line of equal level, on the paper.
type contour struct {
	level float64 // the designer's
	index bool
	line  []point
}

// contourInterval returns the finest round interval at which the site's contours stay apart.
func (s *sheet) contourInterval(land *terrain.Field) float64 {
	const samples = 40
	var slopes []float64
	for i := range samples * samples {
		p := xy((float64(i%samples)+0.5)/samples-0.5, (float64(i/samples)+0.5)/samples-0.5)
		slopes = append(slopes, land.Slope(s.window.Centre().Add(xy(p.X*s.window.Size().X, p.Z*s.window.Size().Z))).Len())
	}
	slices.Sort(slopes)
	relief := float64(slices.Max(land.Heights) - slices.Min(land.Heights))
	least := max(slopes[len(slopes)/2]*contourGap/s.metre, relief/mostContours)
	for _, interval := range []float64{0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100} {
		if interval >= least {
			return interval
		}
	}
	return 200
}

func (s *sheet) drawContours() {
	land := s.course.Ground.Crop(geom.Bounds(s.under(frame().Min), s.under(frame().Max)))
	s.interval = s.contourInterval(land)
	// Ground that is level at a round height lies just under that contour, not astride it.
	const nudge = 0.0004 // m
	lowest, highest := s.level(float64(slices.Min(land.Heights))), s.level(float64(slices.Max(land.Heights)))
	var fine, heavy path
	for n := math.Ceil(lowest / s.interval); n*s.interval < highest; n++ {
		for _, line := range land.Contours(n*s.interval - s.level(0) + nudge) {
			c := contour{n * s.interval, math.Mod(n, indexEvery) == 0, simplified(s.all(line), 0.04)}
			switch {
			case lengthOf(c.line) < 5: // a speck
				continue
			case c.index:
				heavy = heavy.line(c.line...)
			default:
				fine = fine.line(c.line...)
			}
			s.contours = append(s.contours, c)
		}
	}
	finePen, heavyPen := pen{stroke: contourColour, width: 0.11}, pen{stroke: contourColour, width: 0.26}
	s.draw(finePen, fine)
	s.draw(heavyPen, heavy)
	s.fadeSurroundings(0.5)
	if len(s.contours) > 0 {
		s.explain(keyLand, "Contours at "+trimmed(s.interval)+" m", func(r geom.Rect) {
			s.draw(heavyPen, path{}.line(r.Min.Add(xy(0, 0.7)), xy(r.Max.X, r.Min.Z+0.7)))
			s.draw(finePen, path{}.line(r.Max.Sub(xy(0, 0.7)), xy(r.Min.X, r.Max.Z-0.7)))
		})
	}
}

// fadeSurroundings veils what has been drawn outside the site.
func (s *sheet) fadeSurroundings(strength float64) {
	s.draw(pen{fill: white, opacity: strength, evenOdd: true}, path{}.rect(frame()).shape(s.site...))
}

// labelContours writes levels along the contours where there is room, the heavy ones first.
func (s *sheet) labelContours() {
	const (
		step      = 3.0 // mm between the places that are tried
		apart     = 70  // mm between two labels of one level
		fromOther = 9   // mm between labels of different levels
	)
	type placed struct {
		at    point
		level float64
	}
	var done []placed
	for _, index := range []bool{true, false} {
		for _, c := range s.contours {
			text, length := signed(c.level)[:len(signed(c.level))-1], lengthOf(c.line)
			for d := 3 * step; c.index == index && d < length-3*step; d += step {
				at, _ := along(c.line, d)
				if slices.ContainsFunc(done, func(p placed) bool {
					return p.at.Dist(at) < fromOther || p.level == c.level && p.at.Dist(at) < apart
				}) {
					continue
				}
				before, _ := along(c.line, d-step)
				after, _ := along(c.line, d+step)
				st := style{size: 1.7, colour: contourColour, italic: true, turn: upright(after.Sub(before)), halo: white}
				if s.site.Contains(at) {
					st.colour, st.halo = "#846640", s.lawn()
				} else if !index {
					continue
				}
				if straight := before.Dist(after) > 1.95*step; straight && s.labelNear(st, text, 0, at) {
					done = append(done, placed{at, c.level})
				}
			}
		}
	}
}

func (s *sheet) water() {
	draw := func(shore geom.Polygon, shallows float64) {
		outline := path{}.shape(shore...)
		s.draw(pen{fill: waterColour}, outline)
		s.clipped(outline, func() {
			s.draw(pen{stroke: "#c6e2ee", width: 2 * shallows}, outline)
			s.draw(pen{stroke: "#d8ecf4", width: shallows}, outline)
		})
		s.draw(pen{stroke: shoreColour, width: 0.25}, outline)
	}
	for _, p := range s.course.Ponds {
		shore := s.all(p.Shore)
		draw(simplified(shore, 0.03), s.sized(0.4, 0.4, 3))
		s.room.take(shore, 0, overTree)
		s.explain(keyLand, "Pond, with water level", func(r geom.Rect) { draw(r.Polygon(), 0.7) })
	}
}

func (s *sheet) labelPonds() {
	for _, p := range s.course.Ponds {
		// The middle of a bent pond may be dry, so places are tried from the most open water down.
		const samples = 14
		shore := s.all(p.Shore)
		b, places := geom.Bounds(shore...), []point(nil)
		for i := range samples * samples {
			q := b.Min.Add(xy(b.Size().X*float64(i%samples), b.Size().Z*float64(i/samples)).Scale(1.0 / samples))
			if shore.Contains(q) {
				places = append(places, q)
			}
		}
		slices.SortStableFunc(places, func(a, b point) int { return int(100*shore.Dist(a)) - int(100*shore.Dist(b)) })
		st := style{size: 1.9, colour: "#2c6482", italic: true, halo: waterColour}
		if text := "WL " + signed(s.level(p.Level)); max(b.Size().X, b.Size().Z) > st.width(text)*0.7 {
			s.labelNear(st, text, overWalkway/2.0, places[:min(len(places), 30)]...)
		}
	}
}

func (s *sheet) keepClear() {
	const colour = "#8a6d9e"
	draw := func(area geom.Polygon) {
		outline := path{}.shape(area...)
		s.draw(pen{fill: white, opacity: 0.55}, outline)
		s.clipped(outline, func() {
			b, hatch := geom.Bounds(area...), path{}
			top, bottom := max(b.Min.Z, 0), min(b.Max.Z, paperHeight)
			for x := max(b.Min.X, 0); x < min(b.Max.X, paperWidth)+bottom-top; x += 1.8 {
				hatch = hatch.line(xy(x, top), xy(x-(bottom-top), bottom))
			}
			s.draw(pen{stroke: colour, width: 0.1}, hatch)
		})
		s.draw(pen{stroke: colour, width: 0.25, dash: "1.6 0.8"}, outline)
	}
	for _, area := range s.course.Site.KeepClear {
		draw(s.all(area))
		s.room.take(s.all(area), 0, overTree)
		s.explain(keyLand, "Area kept clear", func(r geom.Rect) { draw(r.Polygon()) })
	}
}

func (s *sheet) walls() {
	draw := func(line []point, thickness float64) {
		s.group(`stroke-linecap="butt"`, func() {
			s.draw(pen{stroke: "#3d3a37", width: thickness + 0.15}, path{}.line(line...))
			s.draw(pen{stroke: "#b9b4ac", width: thickness * 0.88}, path{}.line(line...))
		})
	}
	for _, w := range s.course.Walls {
		line := simplified(s.flat(w.Top), 0.03)
		draw(line, s.sized(w.Thickness, 0.15, 10))
		s.takeLine(line, w.Thickness*s.metre/2, overLine)
		s.explain(keyBuilt, "Retaining wall", func(r geom.Rect) { draw(midline(r), 0.9) })
	}
}

func (s *sheet) takeLine(line []point, margin float64, cost float32) {
	for i := 1; i < len(line); i++ {
		s.room.take(line[i-1:i+1], margin+roomCell/2, cost)
	}
}

func (s *sheet) boundary() {
	line := pen{stroke: accent, width: 0.45, dash: "6 1.2 0.8 1.2"}
	s.draw(line, path{}.shape(s.site...))
	s.takeLine(append(slices.Clone(s.site), s.site[0]), 0.3, overLine)
	s.explain(keyLand, "Site boundary", func(r geom.Rect) {
		line.dash = "2.6 0.7 0.5 0.7"
		s.draw(line, path{}.line(midline(r)...))
	})
}

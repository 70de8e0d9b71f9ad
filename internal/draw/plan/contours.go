package plan

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/polyline"
	"github.com/puttscape/puttscape/terrain"
)

const (
	contourColour = "#a08158"
	// contourGap is the least mean distance between contours on the paper, in mm.
	contourGap   = 6
	indexEvery   = 5 // contours, of which one is drawn heavier
	mostContours = 150
)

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
	// On a site with both flats and steeps, the steeps must be legible too. Only cliffs may run together.
	steep := max(slopes[len(slopes)/2], slopes[len(slopes)*85/100]/3)
	relief := float64(slices.Max(land.Heights) - slices.Min(land.Heights))
	least := max(steep*contourGap/s.unit(), s.frame.Unit.FromMetres(relief)/mostContours)
	for _, interval := range []float64{0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100} {
		if interval >= least {
			return interval
		}
	}
	return 200
}

func (s *sheet) drawContours() {
	land := s.course.Ground.Crop(s.view.Ground())
	s.interval = s.contourInterval(land)
	// Contours are traced a little high, so that flat ground at a round level is not crossed by one.
	const nudge = 0.0004 // m
	lowest, highest := s.frame.Level(float64(slices.Min(land.Heights))), s.frame.Level(float64(slices.Max(land.Heights)))
	if sea := s.course.Sea; sea != nil {
		lowest = max(lowest, s.frame.Level(sea.Level)+s.interval/4) // the sea hides its bed, and its shore is a contour already
	}
	var fine, heavy path
	for n := math.Ceil(lowest / s.interval); n*s.interval < highest; n++ {
		y := s.frame.Height(n * s.interval)
		for _, line := range land.Contours(y + nudge) {
			c := contour{n * s.interval, math.Mod(n, indexEvery) == 0, polyline.Simplify(s.all(line), 0.04)}
			switch {
			case lengthOf(c.line) < 5: // a speck
				continue
			case c.index:
				heavy = heavy.line(c.line...)
			default:
				fine = fine.line(c.line...)
			}
			s.record(false, atLevel(line, y)...)
			s.contours = append(s.contours, c)
		}
	}
	finePen, heavyPen := pen{Stroke: contourColour, Width: 0.11}, pen{Stroke: contourColour, Width: 0.26}
	s.draw(finePen, fine)
	s.draw(heavyPen, heavy)
	s.onGround(masksLayer, "", func() { s.fadeSurroundings(0.5) })
	if len(s.contours) > 0 {
		s.explain(keyLand, "Contours at "+trimmed(s.interval)+" "+s.frame.Unit.Symbol(), func(r geom.Rect) {
			s.draw(heavyPen, path{}.line(r.Min.Add(xy(0, 0.7)), xy(r.Max.X, r.Min.Z+0.7)))
			s.draw(finePen, path{}.line(r.Max.Sub(xy(0, 0.7)), xy(r.Min.X, r.Max.Z-0.7)))
		})
	}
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

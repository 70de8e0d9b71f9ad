package plan

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/polyline"
	"github.com/puttscape/puttscape/terrain"
)

const (
	// contourGap is the least mean distance between contours on the paper, in mm.
	contourGap   = 6
	indexEvery   = 5 // contours, of which one is drawn heavier
	mostContours = 150
)

// A contour is one line of equal level.
type contour struct {
	level  float64 // the designer's
	index  bool
	ground geom.Polygon // in the world
	line   []point      // on the paper
	style  *contourStyle
}

// A contourStyle is how one set of contours is drawn and labelled.
type contourStyle struct {
	name        string
	colour, ink string
	fine, heavy float64 // mm
	dash        []float64
	label       string // a format for the level
}

var (
	finishedContours = &contourStyle{"Contours at", "#a08158", "#846640", 0.11, 0.26, nil, "%s"}
	proposedContours = &contourStyle{"Proposed contours,", "#8a5a20", "#5f3c12", 0.17, 0.32, nil, "%s"}
	existingContours = &contourStyle{"Existing contours,", "#858c8a", grey, 0.13, 0.26, []float64{1.5, 0.8}, "(%s)"}
)

// contourInterval returns the finest round interval at which the site's contours stay apart. The land is taken
// to have at least some slope.
func (s *sheet) contourInterval(land *terrain.Field, leastSlope float64) float64 {
	const samples = 40
	var slopes []float64
	for i := range samples * samples {
		p := xy((float64(i%samples)+0.5)/samples-0.5, (float64(i/samples)+0.5)/samples-0.5)
		slopes = append(slopes, land.Slope(s.window.Centre().Add(xy(p.X*s.window.Size().X, p.Z*s.window.Size().Z))).Len())
	}
	slices.Sort(slopes)
	// On a site with both flats and steeps, the steeps must be legible too. Only cliffs may run together.
	steep := max(leastSlope, slopes[len(slopes)/2], slopes[len(slopes)*85/100]/3)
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
	s.interval = s.contourInterval(land, 0)
	s.strokeContours(finishedContours, s.trace(land, s.surveyed))
	s.onGround(masksLayer, "", func() { s.fadeSurroundings(0.5) })
}

// surveyed returns the stretches of a line that are on measured ground, so that no invented contour is drawn as real.
func (s *sheet) surveyed(line []geom.Vec2) [][]geom.Vec2 {
	measured, _ := s.course.Survey.Split(line)
	return measured
}

// trace returns the stretches that a function keeps of some land's contours, at the sheet's interval.
func (s *sheet) trace(land *terrain.Field, keep func([]geom.Vec2) [][]geom.Vec2) (all []contour) {
	// Contours are traced a little high, so that flat ground at a round level is not crossed by one.
	const nudge, speck = 0.0004, 5 // m; mm
	lowest, highest := s.frame.Level(float64(slices.Min(land.Heights))), s.frame.Level(float64(slices.Max(land.Heights)))
	if sea := s.course.Sea; sea != nil {
		lowest = max(lowest, s.frame.Level(sea.Level)+s.interval/4) // the sea hides its bed, and its shore is a contour already
	}
	for n := math.Ceil(lowest / s.interval); n*s.interval < highest; n++ {
		for _, whole := range land.Contours(s.frame.Height(n*s.interval) + nudge) {
			if lengthOf(whole)*s.metre < speck {
				continue
			}
			for _, line := range keep(whole) {
				all = append(all, contour{level: n * s.interval, index: math.Mod(n, indexEvery) == 0, ground: line, line: polyline.Simplify(s.all(line), 0.04)})
			}
		}
	}
	return all
}

// strokeContours draws some contours, and keeps them to be labelled.
func (s *sheet) strokeContours(style *contourStyle, contours []contour) {
	var fine, heavy path
	for _, c := range contours {
		if c.style = style; c.index {
			heavy = heavy.line(c.line...)
		} else {
			fine = fine.line(c.line...)
		}
		s.record(false, atLevel(c.ground, s.frame.Height(c.level))...)
		s.contours = append(s.contours, c)
	}
	finePen, heavyPen := pen{Stroke: style.colour, Width: style.fine, Dash: style.dash}, pen{Stroke: style.colour, Width: style.heavy, Dash: style.dash}
	s.draw(finePen, fine)
	s.draw(heavyPen, heavy)
	if len(contours) > 0 {
		s.explain(keyLand, style.name+" "+trimmed(s.interval)+" "+s.frame.Unit.Symbol(), func(r geom.Rect) {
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
		style *contourStyle
	}
	var done []placed
	for _, index := range []bool{true, false} {
		for _, c := range s.contours {
			text, length := fmt.Sprintf(c.style.label, withSign(fixed(c.level, 1))), lengthOf(c.line)
			for d := 1.5 * step; c.index == index && d < length-1.5*step; d += step {
				at, _ := along(c.line, d)
				if !index && !s.site.Contains(at) || slices.ContainsFunc(done, func(p placed) bool {
					return p.at.Dist(at) < fromOther || p.level == c.level && p.style == c.style && p.at.Dist(at) < apart
				}) {
					continue
				}
				before, _ := along(c.line, d-step)
				after, _ := along(c.line, d+step)
				st := style{size: 1.8, colour: c.style.ink, italic: true, turn: upright(after.Sub(before)), halo: white}
				if s.tinted && s.site.Contains(at) {
					st.halo = s.lawn()
				}
				if straight := before.Dist(after) > 1.9*step; straight && s.labelNear(st, text, 0, at) {
					done = append(done, placed{at, c.level, c.style})
				}
			}
		}
	}
}

package plan

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/draw/measure"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/setout"
)

const (
	sectionHeight = 86 // mm at the foot of a hole's sheet, for its long section
	holeMargin    = 19 // mm round a hole, for its dimensions and the numbers of its points
)

// A holeSheet has the dimensioned plan of one hole, and its long section.
type holeSheet struct {
	*sheet
	hole            site.Hole
	lanes           [][]geom.Vec3
	pegs            []setout.Line
	profile         measure.Profile
	groundOfObjects []geom.Polygon  // what each takes, or if it moves, sweeps
	curves          []measure.Piece // those that have been dimensioned, in turn
}

func (a *album) holeSheets() []*sheet {
	sheets, pegs := make([]*sheet, len(a.course.Holes)), setout.Lines(a.course)
	parallel.Each(len(sheets), func(i int) { sheets[i] = a.holeSheet(a.course.Holes[i], pegs) })
	return sheets
}

func (a *album) holeSheet(h site.Hole, pegs []setout.Line) *sheet {
	if a.course.PlayedThrough(h.Number) {
		h = h.WithoutStandIns()
	}
	s := &holeSheet{hole: h, lanes: h.Lanes(), pegs: setout.Of(pegs, site.HoleID(h.Number)), profile: measure.ProfileOf(h)}
	s.groundOfObjects = lists.Map(h.Objects, groundOf)
	s.sheet = a.newSheet(fmt.Sprintf("Hole %d: plan and long section", h.Number), a.viewOf(h))
	s.bookmark = fmt.Sprintf("Hole %d, %s", h.Number, h.Name)
	s.course, s.pale = near(a.whole, s.view), true
	s.note = "The plan is turned to suit the sheet: see the north point and the grid."
	s.inView(func() {
		s.surroundings()
		s.onGround(holesLayer, "hole", s.drawHole)
	})
	s.onGround(levelsLayer, "points", s.markPegs)
	s.onGround(playLayer, "play", s.markPlay)
	s.onGround(dimensionsLayer, "dimensions", s.annotate)
	s.onPaper("grid", s.grid)
	s.onPaper("long-section", s.longSection)
	s.fillPanel(s.heading(), s.keySection("Key", keyPlay, keyLand), s.holeNotes(), s.obstacleSchedule(), s.curveSchedule())
	return s.sheet
}

// viewOf returns the view that shows a hole largest: turned so that it lies along the sheet, and is played from the left.
func (a *album) viewOf(h site.Hole) drawing.Viewport {
	area := viewArea()
	area.Max.Z -= sectionHeight
	space := area.Grow(-holeMargin).Size()
	hull := footprint.Hull(slices.Concat(h.Outline()...))
	best, least := drawing.Viewport{Area: area, Centre: h.Tee.Plan(), Scale: a.scales()[0]}, math.Inf(1)
	for i := range 2 * len(hull) {
		side := hull.Edge(i / 2)
		turn := float64(i%2)*math.Pi/2 - side.B.Sub(side.A).Angle()
		if h.Cup.Sub(h.Tee).Plan().Rotate(turn).X < 0 {
			turn += math.Pi
		}
		bounds := geom.Bounds(hull.Moved(geom.Motion{Turn: turn})...)
		scale := a.scaleFor(bounds.Size(), space)
		if cost := float64(scale) + bounds.Size().Z/1000; cost < least { // of those at one scale, the flattest
			best.Centre, best.Scale, best.Turn, least = bounds.Centre().Rotate(-turn), scale, turn, cost
		}
	}
	return best
}

// surroundings draws what is round the hole, faintly.
func (s *holeSheet) surroundings() {
	s.onGround(waterLayer, "water", s.water)
	s.onGround(wallsLayer, "walls", s.walls)
	if s.shows(s.all(slices.Concat(s.course.Gate.Outline()...))...) {
		s.onGround(gateLayer, "gate", s.gate)
	}
	s.onGround(walkwaysLayer, "walkways", s.walkways)
	s.onGround(holesLayer, "neighbours", func() {
		for _, h := range s.course.Holes {
			for _, loop := range h.Lanes() {
				if h.Number != s.hole.Number {
					s.draw(pen{Stroke: grey, Width: 0.35}, path{}.shape(s.flat(loop)...))
				}
			}
		}
	})
	s.onGround(landmarksLayer, "landmarks", s.landmarks)
	s.existing()
	s.onGround(keepClearLayer, "keep-clear", s.keepClear)
	if crosses(s.site, s.view.Area) {
		s.onGround(boundaryLayer, "boundary", s.boundary)
	}
	s.onGround(masksLayer, "", func() { s.draw(pen{Fill: white, Opacity: 0.55}, path{}.rect(s.view.Area)) })
}

func (s *holeSheet) drawHole() {
	for _, tier := range tiers(slices.DeleteFunc(slices.Clone(s.hole.Tiles), s.hole.OverStream)) {
		s.tiles(tier)
		s.greenContours(tier)
	}
	s.kerbs(s.hole)
	s.obstacles(s.hole)
	s.offGround(s.hole)
	for _, loop := range s.lanes {
		outline, half := s.flat(loop), dimension.RailWidth*s.metre/2
		for i := range outline {
			wall := outline.Edge(i)
			out := wall.A.Sub(wall.B).Unit().Left().Scale(half)
			s.takeLine([]point{wall.A.Add(out), wall.B.Add(out)}, half, overHole)
		}
	}
	for _, outline := range s.hole.Outline() {
		s.costs.take(s.all(outline), 0, overTree)
	}
	for _, outline := range s.groundOfObjects {
		s.costs.take(s.all(outline), 0.2, overHole)
	}
}

// markPlay draws the line of the section with its chainages, and the tee and the cup.
func (s *holeSheet) markPlay() {
	chain := pen{Stroke: teeColour, Width: 0.18, Dash: []float64{4, 0.8, 0.6, 0.8}}
	line, tee, cup := s.flat(s.profile.Line()), s.at(s.hole.Tee.Plan()), s.at(s.hole.Cup.Plan())
	s.draw(chain, path{}.line(line...))
	s.takeLine(line, 0, overLine)
	drawTee := func(at point) {
		s.draw(pen{Fill: white, Stroke: teeColour, Width: 0.25}, path{}.circle(at, 1.2).star(at, 1.9, 0, 4, 0))
	}
	drawCup := func(at point, radius float64) {
		s.draw(pen{Fill: white, Stroke: accent, Width: 0.35}, path{}.circle(at, radius).dot(at))
	}
	radius := s.sized(dimension.CupRadius, 0.8, 10)
	drawTee(tee)
	drawCup(cup, radius)
	s.costs.take(geom.Polygon{tee}, 1.9, overLabel)
	s.costs.take(geom.Polygon{cup}, radius+0.2, overLabel)
	s.callout(style{size: 2.4, bold: true, colour: teeColour, halo: white}, "TEE "+s.fineLevel(s.hole.Tee.Y), tee, 2.2, farthestCallout)
	s.callout(style{size: 2.4, bold: true, colour: accent, halo: white}, "CUP "+s.fineLevel(s.hole.Cup.Y), cup, radius+0.5, farthestCallout)
	s.explainAt(keyPlay, 0, "Tee, cup", func(r geom.Rect) {
		drawTee(r.Centre().Sub(xy(1.6, 0)))
		drawCup(r.Centre().Add(xy(2, 0)), 1.1)
	})
	s.explainAt(keyPlay, 1, "Line of the section", func(r geom.Rect) { s.draw(chain, path{}.line(midline(r)...)) })
}

// annotate adds the figures, the most important first.
func (s *holeSheet) annotate() {
	s.overallSize()
	s.tagObstacles()
	s.widths()
	s.numberEdgePegs()
	s.labelKerbs()
	s.edges()
	s.spotLevels()
	s.numberInnerPegs()
	s.markChainages()
	s.nameNeighbours()
}

// nameNeighbours says what the things round the hole are.
func (s *holeSheet) nameNeighbours() {
	st := style{size: 2.2, italic: true, colour: grey, halo: white}
	name := func(text string, line []geom.Vec3) {
		s.labelNear(st, text, overLine, slices.DeleteFunc(resampled(s.flat(line), 3), func(p point) bool { return !s.view.Area.Contains(p) })...)
	}
	for _, w := range slices.Concat(s.course.Walkways, s.course.Routes) {
		if back := slices.Clone(w.Points); w.To == s.hole.Number {
			slices.Reverse(back)
			name("From "+site.StopName(w.From), back)
		} else if w.From == s.hole.Number {
			name("To "+site.StopName(w.To), w.Points)
		}
	}
	for _, h := range s.course.Holes {
		if h.Number != s.hole.Number {
			name(fmt.Sprint("Hole ", h.Number), h.Line)
		}
	}
	s.labelLandmarks()
	s.labelExisting()
}

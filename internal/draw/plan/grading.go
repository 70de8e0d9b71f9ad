package plan

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// noExistingGround starts the note of a sheet that needs the land as it was.
const noExistingGround = "This course was saved without its existing ground, "

func (a *album) gradingSheets() []*sheet {
	wider := *a
	wider.window = a.earthworksWindow()
	return wider.plans("Grading plan", func(s *sheet) {
		s.note = "Contours are of the ground, which lies under the greens and the paving."
		s.inView(s.drawGrading)
		s.avoidBuilt()
		s.onGround(dimensionsLayer, "entrance", s.labelEntrance)
		s.onGround(playLayer, "play", s.teesAndCups)
		s.onGround(numbersLayer, "numbers", s.numbers)
		s.onGround(levelsLayer, "levels", func() {
			s.labelWalls()
			s.labelWaterDepths()
			s.labelFinishedLevels()
			s.labelExisting()
			s.labelClimbs()
			s.labelLandings()
			s.labelCutAndFill()
			s.labelContours()
		})
		s.onPaper("grid", s.grid)
		s.fillPanel(s.keySection("Key", keyPlay, keyLand), s.locationSection(), s.earthworksSection(), s.wallSchedule(), s.waterSchedule(), s.gradingNotes())
	})
}

func (s *sheet) drawGrading() {
	s.onGround(cutAndFillLayer, "cut-and-fill", s.cutAndFill)
	s.onGround(waterLayer, "water", s.water)
	s.onGround(contoursLayer, "contours", s.gradingContours)
	s.onGround(keepClearLayer, "keep-clear", s.keepClear)
	s.onGround(wallsLayer, "walls", s.walls)
	s.onGround(holesLayer, "outlines", s.builtOutlines)
	s.existing()
	s.surveyLimit()
	s.onGround(boundaryLayer, "boundary", s.boundary)
}

// builtOutlines draws the holes, the ways and the buildings in line alone, for a sheet whose subject is another.
func (s *sheet) builtOutlines() {
	paving, lane := pen{Fill: white, Opacity: 0.45, Stroke: grey, Width: 0.15}, pen{Fill: white, Opacity: 0.55, Stroke: ink, Width: 0.4}
	building := pen{Fill: stairsColour, Opacity: 0.7, Stroke: ink, Width: 0.2}
	draw := func(p pen, label string, outlines path) {
		if outlines = slices.DeleteFunc(outlines, func(f drawing.Figure) bool { return !s.shows(f.Points...) }); len(outlines) > 0 {
			s.draw(p, outlines)
			s.explain(keyBuilt, label, func(r geom.Rect) { s.draw(p, path{}.rect(r)) })
		}
	}
	ways, treads, lanes := path{}.shape(s.all(s.course.Gate.Forecourt)...), path{}, path{}
	for _, w := range s.ways() {
		ways = ways.shape(s.ribbon(w, site.Span{Last: len(w.Points) - 1}).outline()...)
		for _, span := range w.Spans {
			for i := span.First; i <= span.Last && span.Kind == site.Stairs; i++ {
				treads = treads.line(s.at(w.Left[i]), s.at(w.Right[i]))
			}
		}
	}
	for _, h := range s.course.Holes {
		for _, loop := range h.Lanes() {
			lanes = lanes.shape(s.flat(loop)...)
		}
	}
	buildings := path{}.shape(s.all(s.course.Gate.Kiosk)...)
	for _, l := range s.course.Landmarks {
		for _, block := range l.Blocks() {
			buildings = buildings.shape(s.all(block)...)
		}
	}
	draw(paving, "Walkway, stairs", ways)
	s.draw(pen{Stroke: grey, Width: 0.1}, treads)
	draw(lane, "Hole", lanes)
	draw(building, "Kiosk or landmark", buildings)
}

// labelFinishedLevels gives the level of each tee and cup, of the forecourt, and of each landmark's floor.
func (s *sheet) labelFinishedLevels() {
	const reach = 14 // mm
	spot := func(p geom.Vec3, prefix, colour string) {
		s.callout(style{size: 2, colour: colour, halo: white}, prefix+s.level(p.Y), s.at(p.Plan()), s.markSize()/2+0.5, reach)
	}
	for _, h := range s.course.Holes {
		spot(h.Tee, "", teeColour)
		spot(h.Cup, "", accent)
	}
	s.explainLevels()
	if g := s.course.Gate; len(g.Forecourt) > 0 {
		spot(geom.Bounds(g.Forecourt...).Centre().At(g.Position.Y), "FL ", ink)
	}
	for _, l := range s.course.Landmarks {
		s.callout(style{size: 2, halo: white}, capitalised(l.Entry().Label)+" FL "+s.level(l.Position.Y), s.at(l.Position.Plan()), min(l.Size[0], l.Size[1])/2*s.metre, reach)
	}
}

// labelLandings gives the level of the paving at the head and the foot of each flight and ramp, but for those that
// are plain from a level nearby.
func (s *sheet) labelLandings() {
	const apart, alike, reach = 14, 0.05, 4 // mm; m; mm
	var known []geom.Vec3
	for _, h := range s.course.Holes {
		known = append(known, h.Tee, h.Cup)
	}
	for _, w := range slices.Concat(s.course.Walkways, s.course.Routes) {
		for _, span := range w.Spans {
			for _, p := range []geom.Vec3{w.Points[span.First], w.Points[span.Last]} {
				tells := func(q geom.Vec3) bool { return q.Plan().Dist(p.Plan())*s.metre < apart && math.Abs(q.Y-p.Y) < alike }
				if climbs := span.Kind == site.Stairs || span.Kind == site.Ramp; climbs && !slices.ContainsFunc(known, tells) &&
					s.spot(style{size: 2, halo: white}, "FL "+s.level(p.Y), s.at(p.Plan()), reach) {
					known = append(known, p)
				}
			}
		}
	}
}

func (s *sheet) earthworksSection() section {
	a, u := s.course.Audit, s.frame.Unit
	balance := "To bring in"
	if a.Cut > a.Fill {
		balance = "To take away"
	}
	volume := func(cubicMetres float64) string { return u.Volume(cubicMetres, 1) }
	return s.schedule("Earthworks", []column{words("Whole site"), figures("Cut"), figures("Fill"), figures(balance)},
		[]row{cells("In place, with no bulking", volume(a.Cut), volume(a.Fill), volume(math.Abs(a.Cut-a.Fill)))})
}

func (s *sheet) gradingNotes() section {
	existing := "Where only an existing contour is drawn, the ground is left as it is. Existing levels are in brackets. C and F give the depth of cut or fill at a mark."
	if s.course.Existing == nil {
		existing = noExistingGround + "so neither that nor cut and fill is drawn. Generate it again to have them."
	}
	return notesSection("Notes", existing,
		"FL: finished level of paving or a floor. TW: top of wall. H: its height over the ground at its foot. WL: water level. D: depth of water. R: risers.",
		fmt.Sprintf("The ground is %s under paving, and %s to %s under a green that is set in it.",
			s.frame.Unit.Length(dimension.PavingDepth, 2), s.figure(dimension.BedDepth), s.frame.Unit.Length(dimension.PadDepth, 2)))
}

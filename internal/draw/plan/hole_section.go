package plan

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/polyline"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/terrain"
)

const (
	bandHeight  = 4.6 // mm, of each row of figures under the section
	bandHeading = 27  // mm, of the column that names them
	sectionRun  = 0.6 // m of ground shown past each rail
	earthColour = "#efe6d6"
)

// A longSection draws a hole's profile in a graph, over rows of figures.
type longSection struct {
	*holeSheet
	graph           geom.Rect
	from, to        float64 // the chainages at its sides
	datum           float64 // the height at its foot
	across, upwards int     // its scales, as the n of 1:n
	bands           []band
}

// A band is one row of figures.
type band struct {
	heading string
	figure  func(chainage float64) string
}

func (s *holeSheet) longSection() {
	l := longSection{holeSheet: s, from: s.profile.From - sectionRun, to: s.profile.To + sectionRun}
	l.bands = l.levelBands()
	top, foot := s.view.Area.Max.Z+gridMargin, border().Max.Z-3
	l.graph = geom.Rect{Min: xy(s.view.Area.Min.X+bandHeading, top+12), Max: xy(s.view.Area.Max.X, foot-float64(len(l.bands)+1)*bandHeight)}
	l.chooseScales()
	s.draw(pen{Stroke: ink, Width: 0.35}, path{}.line(xy(border().Min.X, top), xy(panel().Min.X, top)))
	l.title(xy(s.view.Area.Min.X, top+4.2))
	s.clipped(path{}.rect(l.graph), func() {
		l.ground()
		l.obstaclesCut()
		l.surface()
	})
	l.levelScale()
	l.grades()
	l.figureBands()
}

// chooseScales takes the plan's scale if the section fits at it, and the greatest exaggeration that fits.
func (l *longSection) chooseScales() {
	const over, under = 0.15, 0.1 // m of room
	l.across = max(l.view.Scale, l.scaleFor(xy(l.to-l.from, 0), l.graph.Size()))
	l.graph.Max.X = min(l.graph.Max.X, l.graph.Min.X+(l.to-l.from)*1000/float64(l.across))
	all := slices.Concat(l.terrain(l.course.Ground), l.terrain(l.course.Existing))
	all = slices.DeleteFunc(all, func(p geom.Vec2) bool { return p.X < l.profile.From || p.X > l.profile.To }) // past the rails it may run off the graph
	all = append(all, xy(0, l.hole.Tee.Y))
	for _, stretch := range l.profile.Stretches {
		all = append(all, stretch.Points...)
	}
	heights := geom.Bounds(all...)
	relief := heights.Size().Z + over + under
	l.upwards = l.scaleFor(xy(0, relief), l.graph.Size()) // on a cliff it may be the smaller scale
	for _, times := range []int{1, 2, 3, 4, 5} {
		if l.across%times == 0 && relief*1000*float64(times) <= l.graph.Size().Z*float64(l.across) {
			l.upwards = l.across / times
		}
	}
	l.datum = heights.Centre().Z + (over-under)/2 - l.graph.Size().Z*float64(l.upwards)/1000/2
}

// plot returns where a chainage and a height are on the paper.
func (l *longSection) plot(p geom.Vec2) point {
	return xy(l.graph.Min.X+(p.X-l.from)*1000/float64(l.across), l.graph.Max.Z-(p.Z-l.datum)*1000/float64(l.upwards))
}

func (l *longSection) plotted(line []geom.Vec2) (points []point) {
	for _, p := range line {
		points = append(points, l.plot(p))
	}
	return polyline.Simplify(points, 0.02)
}

// chainages returns close and even steps from one side of the graph to the other.
func (l *longSection) chainages() (all []float64) {
	const steps = 500
	for i := range steps + 1 {
		all = append(all, l.from+(l.to-l.from)*float64(i)/steps)
	}
	return all
}

// terrain returns the profile of some ground, which may be nil.
func (l *longSection) terrain(ground *terrain.Field) (line []geom.Vec2) {
	for _, chainage := range l.chainages() {
		if ground != nil {
			line = append(line, xy(chainage, ground.At(l.profile.At(chainage).Plan())))
		}
	}
	return line
}

func (l *longSection) title(at point) {
	const heading = "LONG SECTION"
	exaggeration := "no exaggeration"
	if l.across != l.upwards {
		exaggeration = "vertical exaggeration ×" + trimmed(float64(l.across)/float64(l.upwards))
	}
	l.text(headingStyle, at, heading)
	l.text(style{size: 2.4}, at.Add(xy(bandHeading, 0)),
		fmt.Sprintf("Along the line of play. Horizontal scale %s, vertical scale %s: %s.", l.scaleName(l.across), l.scaleName(l.upwards), exaggeration))
}

var (
	finishedPen = pen{Stroke: "#7a5a2e", Width: 0.3}
	existingPen = pen{Stroke: grey, Width: 0.3, Dash: []float64{1.8, 1}}
)

func (l *longSection) ground() {
	finished := l.terrain(l.course.Ground)
	var water path
	for i, p := range finished[1:] {
		if level, wet := l.features.WaterAt(l.profile.At(p.X).Plan()); wet && level > p.Z {
			water = water.rect(geom.Bounds(l.plot(xy(finished[i].X, level)), xy(l.plot(p).X, l.graph.Max.Z)))
		}
	}
	line := l.plotted(finished)
	l.draw(pen{Fill: waterColour, Stroke: waterColour, Width: 0.05}, water)
	l.draw(pen{Fill: earthColour}, path{}.shape(append(slices.Clone(line), l.graph.Max, xy(l.graph.Min.X, l.graph.Max.Z))...))
	l.draw(finishedPen, path{}.line(line...))
	l.explain(keyLand, "Finished ground", func(r geom.Rect) { l.draw(finishedPen, path{}.line(midline(r)...)) })
	if l.course.Existing != nil {
		l.draw(existingPen, path{}.line(l.plotted(l.terrain(l.course.Existing))...))
		l.explain(keyLand, "Existing ground", func(r geom.Rect) { l.draw(existingPen, path{}.line(midline(r)...)) })
	}
}

// obstaclesCut draws the space that each object takes, where the line passes through it.
func (l *longSection) obstaclesCut() {
	for i, o := range l.hole.Objects {
		swept, cut := site.SweepOf(o), geom.Bounds()
		symbol := l.obstaclePen(o)
		flush := func() {
			if cut.Min.X <= cut.Max.X {
				l.draw(symbol, path{}.rect(cut))
			}
			cut = geom.Bounds()
		}
		for _, chainage := range l.chainages() {
			const reach = 0.3 // m over or under the line, past which the object is on another lane
			p := l.profile.At(chainage)
			if l.groundOfObjects[i].Dist(p.Plan()) < dimension.BallRadius && swept.Low < p.Y+reach && swept.High > p.Y-reach {
				cut = cut.Union(geom.Bounds(l.plot(xy(chainage, swept.Low)), l.plot(xy(chainage, swept.High))))
			} else {
				flush()
			}
		}
	}
}

// surface draws the green, the rail at each end, the cup, and the ball's way over any gap.
func (l *longSection) surface() {
	const thickness = 0.9 // mm
	stretches := l.profile.Stretches
	for i, stretch := range stretches {
		line := l.plotted(stretch.Points)
		under := geom.Polygon(slices.Clone(line)).Moved(geom.Motion{Shift: xy(0, thickness)})
		slices.Reverse(under)
		colour, _ := surfaceStyle(stretch.Surface)
		l.draw(pen{Fill: colour}, path{}.shape(slices.Concat(line, under)...))
		l.draw(pen{Stroke: railColour, Width: 0.25}, path{}.line(line...))
		if i > 0 {
			last := stretches[i-1].Points
			l.draw(pen{Stroke: pipeColour, Width: 0.2, Dash: []float64{0.5, 0.7}}, path{}.line(l.plot(last[len(last)-1]), line[0]))
		}
	}
	for _, rail := range [][2]float64{{l.profile.From, -dimension.RailWidth}, {l.profile.To, dimension.RailWidth}} {
		if y, on := l.profile.Height(rail[0]); on {
			l.draw(pen{Fill: paleRail, Stroke: railColour, Width: 0.18}, path{}.rect(geom.Bounds(l.plot(xy(rail[0], y)).Add(xy(0, thickness)), l.plot(xy(rail[0]+rail[1], y+dimension.RailHeight)))))
		}
	}
	cup := xy(l.profile.Cup, l.hole.Cup.Y)
	l.draw(pen{Fill: white, Stroke: accent, Width: 0.25}, path{}.rect(geom.Bounds(l.plot(cup.Sub(xy(dimension.CupRadius, dimension.CupDepth))), l.plot(cup.Add(xy(dimension.CupRadius, 0))))))
}

// levelScale frames the graph, and marks round levels up its side, and the tee and the cup along its top.
func (l *longSection) levelScale() {
	const leastGap = 5.5 // mm
	perUnit := l.frame.Unit.ToMetres(1000 / float64(l.upwards))
	foot, ticks := l.frame.Level(l.datum), path{}
	for _, level := range multiples(roundStep(leastGap/perUnit), foot+1.5/perUnit, foot+l.graph.Size().Z/perUnit) {
		at := l.plot(xy(l.from, l.frame.Height(level)))
		ticks = ticks.line(at, at.Sub(xy(1.2, 0)))
		l.text(style{size: 2, colour: grey, anchor: right}, at.Sub(xy(2, 0)), signed(level))
	}
	l.draw(rulePen, ticks.rect(l.graph))
	mark := func(text, colour string, at point, anchor style) {
		anchor.size, anchor.bold, anchor.colour = 2.2, true, colour
		l.draw(pen{Stroke: colour, Width: 0.18}, path{}.line(at, xy(at.X, l.graph.Min.Z-3.2)))
		l.text(anchor, xy(at.X+math.Copysign(0.8, 0.5-float64(anchor.anchor)), l.graph.Min.Z-2), text)
	}
	mark("TEE", teeColour, l.plot(xy(0, l.hole.Tee.Y)), style{anchor: right})
	mark("CUP", accent, l.plot(xy(l.profile.Cup, l.hole.Cup.Y)), style{})
}

func (l *longSection) levelBands() []band {
	ground := func(field *terrain.Field) func(float64) string {
		return func(chainage float64) string { return l.level(field.At(l.profile.At(chainage).Plan())) }
	}
	bands := []band{{"Level of the green", func(chainage float64) string {
		if y, on := l.profile.Height(chainage); on {
			return l.fineLevel(y)
		}
		return "–"
	}}, {"Finished ground", ground(l.course.Ground)}}
	if l.course.Existing != nil {
		bands = append(bands, band{"Existing ground", ground(l.course.Existing)})
	}
	return append(bands, band{"Chainage", l.figure})
}

// row returns the paper of the nth row under the graph, after it has drawn its frame and its heading.
func (l *longSection) row(n int, heading string) geom.Rect {
	r := box(l.graph.Min.X, l.graph.Max.Z+float64(n)*bandHeight, l.graph.Size().X, bandHeight)
	l.draw(rulePen, path{}.rect(r).rect(box(r.Min.X-bandHeading, r.Min.Z, bandHeading, bandHeight)))
	l.text(style{size: 2.1}, xy(r.Min.X-bandHeading+1.5, r.Centre().Z), heading)
	return r
}

// grades fills the first row with the slope of each even length of the green, where there is room to write it.
func (l *longSection) grades() {
	const level = 0.001 // rise over run
	r, st := l.row(0, "Grade, as played"), style{size: 2, anchor: middle}
	var dividers path
	for _, grade := range l.profile.Grades() {
		a, b := l.plot(grade.A).X, l.plot(grade.B).X
		dividers = dividers.line(xy(a, r.Min.Z), xy(a, r.Max.Z)).line(xy(b, r.Min.Z), xy(b, r.Max.Z))
		slope := (grade.B.Z - grade.A.Z) / (grade.B.X - grade.A.X)
		texts := []string{withSign(fixed(100*slope, 1)) + "%", withSign(fixed(100*slope, 0)) + "%"}
		if math.Abs(slope) < level {
			texts = []string{"level", "0%"}
		}
		if i := slices.IndexFunc(texts, func(text string) bool { return st.width(text)+0.5 < b-a }); i >= 0 {
			l.text(st, xy((a+b)/2, r.Centre().Z), texts[i])
		}
	}
	l.draw(dimensionPen, dividers)
}

// stations returns the chainages at which the rows have figures: the tee and the cup, and as far as the figures stay
// apart, the changes of grade from the sharpest, the rails, and round chainages.
func (l *longSection) stations(st style) (kept []float64) {
	wanted := []float64{0, l.profile.Cup}
	wanted = slices.Concat(wanted, l.profile.Breaks())
	for _, distance := range multiples(l.chainageStep(), 0, l.frame.Unit.FromMetres(l.profile.To)) {
		wanted = append(wanted, l.frame.Unit.ToMetres(distance))
	}
	halfWidth := func(chainage float64) (half float64) {
		for _, b := range l.bands {
			half = max(half, st.width(b.figure(chainage))/2+0.6)
		}
		return half
	}
	for _, chainage := range wanted {
		x, half := l.plot(xy(chainage, 0)).X, halfWidth(chainage)
		crowds := func(other float64) bool { return math.Abs(l.plot(xy(other, 0)).X-x) < half+halfWidth(other) }
		if x-half > l.graph.Min.X && x+half < l.graph.Max.X && !slices.ContainsFunc(kept, crowds) {
			kept = append(kept, chainage)
		}
	}
	slices.Sort(kept)
	return kept
}

func (l *longSection) figureBands() {
	st := style{size: 2, anchor: middle}
	stations := l.stations(st)
	var drops path
	for _, chainage := range stations {
		y, on := l.profile.Height(chainage)
		if !on {
			y = l.course.Ground.At(l.profile.At(chainage).Plan())
		}
		at := l.plot(xy(chainage, y))
		drops = drops.line(at, xy(at.X, l.graph.Max.Z))
	}
	l.draw(pen{Stroke: grey, Width: 0.1}, drops)
	for n, b := range l.bands {
		r := l.row(n+1, b.heading)
		for _, chainage := range stations {
			l.text(st, xy(l.plot(xy(chainage, 0)).X, r.Centre().Z), b.figure(chainage))
		}
	}
}

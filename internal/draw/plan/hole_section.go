package plan

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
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
		l.pipes()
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

// greenThickness is that of the line that stands for the green, in mm.
const greenThickness = 0.9

// surface draws the green, the rails that the line meets, and the cup.
func (l *longSection) surface() {
	for _, stretch := range l.profile.Stretches {
		line := l.plotted(stretch.Points)
		under := geom.Polygon(line).Moved(geom.Motion{Shift: xy(0, greenThickness)})
		slices.Reverse(under)
		colour, _ := surfaceStyle(stretch.Surface)
		l.draw(pen{Fill: colour}, path{}.shape(slices.Concat(line, under)...))
		l.draw(pen{Stroke: railColour, Width: 0.25}, path{}.line(line...))
	}
	grades := l.profile.Grades()
	for i, grade := range grades {
		if i == 0 || grades[i-1].B != grade.A {
			l.rail(grade.A, -dimension.RailWidth)
		}
		if i == len(grades)-1 || grades[i+1].A != grade.B {
			l.rail(grade.B, dimension.RailWidth)
		}
	}
	cup := xy(l.profile.Cup, l.hole.Cup.Y)
	l.draw(pen{Fill: white, Stroke: accent, Width: 0.25}, path{}.rect(geom.Bounds(l.plot(cup.Sub(xy(dimension.CupRadius, dimension.CupDepth))), l.plot(cup.Add(xy(dimension.CupRadius, 0))))))
}

// rail draws the rail or the kerb at an end of the green, unless the green is open there.
func (l *longSection) rail(end geom.Vec2, width float64) {
	const near = 0.02 // m
	p, height := l.profile.At(end.X).Plan(), dimension.RailHeight
	passes := func(from, to geom.Vec3) bool { return geom.Segment{A: from.Plan(), B: to.Plan()}.Dist(p) < near }
	if slices.ContainsFunc(l.hole.Ledges, func(ledge hole.Ledge) bool { return passes(ledge.From, ledge.To) }) ||
		slices.ContainsFunc(l.hole.Openings(), func(o site.Opening) bool { return passes(o.From, o.To) }) ||
		!slices.ContainsFunc(l.lanes, func(loop []geom.Vec3) bool { return onOutline(geom.Plan(loop), p, near) }) {
		return
	}
	if slices.ContainsFunc(l.hole.LoweredRails(), func(k site.Kerb) bool { return k.Outline().Dist(p) < near }) {
		height = dimension.KerbHeight
	}
	l.draw(pen{Fill: paleRail, Stroke: railColour, Width: 0.18}, path{}.rect(geom.Bounds(l.plot(end).Add(xy(0, greenThickness)), l.plot(end.Add(xy(width, height))))))
}

func onOutline(outline geom.Polygon, p geom.Vec2, near float64) bool {
	for i := range outline {
		if outline.Edge(i).Dist(p) < near {
			return true
		}
	}
	return false
}

// pipes draws those that follow the line, as if they were on it.
func (l *longSection) pipes() {
	const beside = 0.5 // m
	for _, t := range l.hole.Tiles {
		var line []geom.Vec2
		for _, p := range t.Pipe {
			apart := func(chainage float64) float64 { return l.profile.At(chainage).Plan().Dist(p.Plan()) }
			if nearest := slices.MinFunc(l.chainages(), func(a, b float64) int { return cmp.Compare(apart(a), apart(b)) }); apart(nearest) < beside {
				line = append(line, xy(nearest, p.Y))
			}
		}
		if len(line) == len(t.Pipe) {
			l.draw(l.pipePen(), path{}.line(l.plotted(line)...))
		}
	}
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

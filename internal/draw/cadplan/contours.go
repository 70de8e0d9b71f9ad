package cadplan

import (
	"math"
	"slices"
	"strconv"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/geo/polyline"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

const (
	existingContours, proposedContours = "CONTOURS-EXISTING", "CONTOURS-PROPOSED"
	// overGaps ends the name of the layer for the stretches that cross the filled gaps of a survey.
	overGaps = "-INTERPOLATED"

	contourMargin    = 5.0    // m round the site
	contourTolerance = 0.005  // m in plan
	nudge            = 0.0004 // m, so that no contour wanders over flat ground at a round level
	mostContours     = 60
	labelEvery       = 5 // contours
)

// ContourInterval returns the step between the contours of a course's model, in the designer's unit.
func ContourInterval(c *site.Course) float64 {
	unit, heights := c.Site.Frame().Unit, contoured(c, c.Ground).Heights
	relief := unit.FromMetres(float64(slices.Max(heights) - slices.Min(heights)))
	intervals := []float64{0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500}
	if unit != frame.Metre {
		intervals = intervals[2:]
	}
	for len(intervals) > 1 && relief > mostContours*intervals[0] {
		intervals = intervals[1:]
	}
	return intervals[0]
}

func contoured(c *site.Course, land *terrain.Field) *terrain.Field {
	return land.Crop(geom.Bounds(c.Site.Boundary...).Grow(contourMargin))
}

// contours adds both layers, even if one is empty: a flat site has no contours, and an older course no existing ground.
func (m *model) contours() {
	interval := ContourInterval(m.Course)
	if m.layer(existingContours); m.Existing != nil {
		m.trace(existingContours, m.Existing, interval)
	}
	m.layer(proposedContours)
	m.trace(proposedContours, m.Ground, interval)
}

func (m *model) trace(layer string, land *terrain.Field, interval float64) {
	f := m.Site.Frame()
	land = contoured(m.Course, land)
	lowest, highest := f.Level(float64(slices.Min(land.Heights))), f.Level(float64(slices.Max(land.Heights)))
	for n := math.Ceil(lowest / interval); n*interval < highest; n++ {
		y := f.Height(n * interval)
		for _, whole := range land.Contours(y + nudge) {
			if geom.Bounds(whole...).Size().Len() < land.Cell { // a speck
				continue
			}
			measured, filled := m.Survey.Split(polyline.Simplify(whole, contourTolerance))
			for _, line := range filled {
				m.line(layer+overGaps, atLevel(line, y)...)
			}
			for _, line := range measured {
				if m.line(layer, atLevel(line, y)...); math.Mod(n, labelEvery) == 0 {
					m.labelContour(layer+"-LABELS", line, n*interval)
				}
			}
		}
	}
}

// labelContour writes a level along the longest side of a contour that is large enough to bear one.
func (m *model) labelContour(layer string, line []geom.Vec2, level float64) {
	const size, leastSpan = 1.7, 30 // mm
	if geom.Bounds(line...).Size().Len()*m.view.Metre() < leastSpan {
		return
	}
	var longest geom.Segment
	for i, p := range line[1:] {
		if p.Dist(line[i]) > longest.A.Dist(longest.B) {
			longest = geom.Segment{A: line[i], B: p}
		}
	}
	m.text(layer, drawing.Text{
		Text: strconv.FormatFloat(level+0, 'f', 1, 64), At: longest.A.Lerp(longest.B, 0.5), Anchor: drawing.Middle, Size: size,
		Turn: math.Remainder(longest.B.Sub(longest.A).Angle(), math.Pi),
	})
}

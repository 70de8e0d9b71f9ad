package plan

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/geo/polyline"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/terrain"
)

// An earthwork is cut or fill.
type earthwork struct {
	name    string
	sign    float64 // of the finished ground less the existing
	ink     string
	colours [4]string // from the shallowest band to the deepest
}

var earthworks = [...]earthwork{
	{"Cut", -1, "#6b2a10", [4]string{"#fde9dc", "#fbcfb4", "#f6ae8b", "#ec8b68"}},
	{"Fill", 1, "#1c5425", [4]string{"#e6f4d7", "#c7e6ad", "#a1d385", "#79bd66"}},
}

// depthBands returns the depths at which the bands of cut and fill start, in the designer's unit.
func (s *sheet) depthBands() [4]float64 {
	if s.frame.Unit == frame.Metre {
		return [4]float64{0.05, 0.25, 0.5, 1}
	}
	return [4]float64{0.2, 1, 2, 4}
}

// earthworksWindow returns the ground to draw, with the banks of the approach if they would run off the sheet.
func (a *album) earthworksWindow() geom.Rect {
	const slight = 0.05 // m
	c, window := a.course, a.window
	if c.Existing == nil || len(c.Gate.Forecourt) == 0 {
		return window
	}
	approach := c.Ground.Crop(geom.Bounds(c.Gate.ApproachWorks()...))
	for i, h := range approach.Heights {
		if p := approach.Point(i%approach.Cols, i/approach.Cols); math.Abs(float64(h)-c.Existing.At(p)) > slight {
			window = window.Union(geom.Bounds(p))
		}
	}
	if shown := a.fitted(a.window).Ground(); shown.Contains(window.Min) && shown.Contains(window.Max) {
		return a.window
	}
	return window
}

// raised returns by how much the finished ground is over the existing.
func (s *sheet) raised(p geom.Vec2) float64 { return s.course.Ground.At(p) - s.course.Existing.At(p) }

// depths returns an earthwork's depth over the view, with a rim of nothing that closes every contour.
func (s *sheet) depths(work earthwork) *terrain.Field {
	area := s.view.Ground().Grow(2 * s.course.Ground.Cell)
	field, existing := s.course.Ground.Crop(area), s.course.Existing.Crop(area)
	for i := range field.Heights {
		field.Heights[i] = float32(work.sign) * (field.Heights[i] - existing.Heights[i])
		if col, row := i%field.Cols, i/field.Cols; min(col, row, field.Cols-1-col, field.Rows-1-row) == 0 {
			field.Heights[i] = 0
		}
	}
	return field
}

// cutAndFill tints the ground by how deep it is cut or filled.
func (s *sheet) cutAndFill() {
	const speck = 0.5 // mm²
	if s.course.Existing == nil {
		return
	}
	bands := s.depthBands()
	for _, work := range earthworks {
		field := s.depths(work)
		for i, depth := range bands {
			var outlines path
			for _, line := range field.Contours(s.frame.Unit.ToMetres(depth)) {
				if outline := geom.Polygon(polyline.Simplify(s.all(line), 0.04)); math.Abs(outline.Area()) > speck {
					outlines = outlines.shape(outline...)
				}
			}
			if outlines == nil {
				break
			}
			tint, label := pen{Fill: work.colours[i]}, work.name+" over "+trimmed(depth)
			if i+1 < len(bands) {
				label = work.name + " " + trimmed(depth) + " to " + trimmed(bands[i+1])
			}
			s.draw(tint, outlines)
			s.explainAt(keyLand, 1, label+" "+s.frame.Unit.Symbol(), func(r geom.Rect) { s.draw(tint, path{}.rect(r)) })
		}
	}
}

// labelCutAndFill gives the depth at the deepest places, and then at others as far as there is room.
func (s *sheet) labelCutAndFill() {
	const apart, stride, reach = 19.0, 1.5, 3 // mm
	if s.course.Existing == nil {
		return
	}
	type sample struct {
		at    point
		depth float64
	}
	var samples []sample
	area := s.view.Area.Grow(-2)
	for _, y := range multiples(stride, area.Min.Z, area.Max.Z) {
		for _, x := range multiples(stride, area.Min.X, area.Max.X) {
			if depth := s.raised(s.view.ToWorld(xy(x, y))); s.frame.Unit.FromMetres(math.Abs(depth)) >= 2*s.depthBands()[0] {
				samples = append(samples, sample{xy(x, y), depth})
			}
		}
	}
	slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(math.Abs(b.depth), math.Abs(a.depth)) })
	var done []sample
	for _, p := range samples {
		crowds := func(q sample) bool { return q.at.Dist(p.at) < apart && q.depth*p.depth > 0 }
		if slices.ContainsFunc(done, crowds) || s.costs.cost(geom.Polygon{p.at}, 0.7) >= overLeader {
			continue
		}
		if _, wet := s.features.WaterAt(s.view.ToWorld(p.at)); wet { // its depth is given already
			continue
		}
		work := earthworks[0]
		if p.depth > 0 {
			work = earthworks[1]
		}
		if s.spot(style{size: 2, colour: work.ink, italic: true, halo: white}, work.name[:1]+" "+s.figure(math.Abs(p.depth)), p.at, reach) {
			done = append(done, p)
		}
	}
}

// gradingContours draws the existing contours dashed, and the proposed ones solid where the ground is changed.
func (s *sheet) gradingContours() {
	const unchanged = 0.01 // m
	if s.course.Existing == nil {
		s.drawContours()
		return
	}
	finished := s.course.Ground.Crop(s.view.Ground())
	s.interval = s.contourInterval(finished, dimension.BankSlope/3) // which keeps those on a graded bank 2 mm apart
	changed := func(line []geom.Vec2) [][]geom.Vec2 {
		return stretches(line, func(p geom.Vec2) bool { return math.Abs(s.raised(p)) > unchanged })
	}
	s.strokeContours(existingContours, s.trace(s.course.Existing.Crop(s.view.Ground()), s.surveyed))
	s.strokeContours(proposedContours, s.trace(finished, changed))
	slices.Reverse(s.contours) // the proposed are labelled first
}

// stretches returns the parts of a line that keep to a rule, each with one point more at either end.
func stretches(line []geom.Vec2, keep func(geom.Vec2) bool) (parts [][]geom.Vec2) {
	for from := 0; from < len(line); from++ {
		to := from
		for to < len(line) && keep(line[to]) {
			to++
		}
		if to > from {
			parts, from = append(parts, line[max(from-1, 0):min(to+1, len(line))]), to
		}
	}
	return parts
}

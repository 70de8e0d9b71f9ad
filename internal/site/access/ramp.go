package access

import (
	"errors"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// Ramps is the measure of a way's slopes. A figure is 0 if the way has nothing that it applies to.
type Ramps struct {
	Steepest  float64 // of the centre line
	Rise      float64 // of the tallest run
	Landing   float64 // the shortest
	Extension float64 // the shortest, of the handrails that are needed
	Faults    []Fault
}

// straight is the angle, in radians, by which a ramp can change direction and not be said to turn.
const straight = 15 * math.Pi / 180

// A way is a walkway in pieces, each from one of its points to the next.
type way struct {
	site.Walkway
	pieces []piece
	Ramps
}

type piece struct {
	slope          float64 // less what rounding may have added; negative downhill
	ahead          geom.Vec2
	length         float64
	stairs, railed bool
}

// A run is the pieces of a ramp between two points.
type run struct{ first, last int }

// MeasureRamps finds the ramps of a way, and holds them to their slopes, rises, landings and handrails. A ramp is
// whatever is steeper than 1:20, whichever kind of span it is said to be.
func MeasureRamps(w site.Walkway) Ramps {
	m := way{Walkway: w, Ramps: Ramps{Landing: math.Inf(1), Extension: math.Inf(1)}}
	for _, span := range w.Spans {
		for i := span.First; i < span.Last; i++ {
			by := w.Points[i+1].Sub(w.Points[i])
			slope := math.Copysign(max(math.Abs(by.Y)-rounding, 0), by.Y) / max(by.Plan().Len(), rounding)
			m.pieces = append(m.pieces, piece{slope, by.Plan().Unit(), by.Plan().Len(), span.Kind == site.Stairs, span.Handrail})
		}
	}
	if i := slices.IndexFunc(m.pieces, func(p piece) bool { return p.stairs }); i >= 0 {
		m.fault(StepClause, i, errors.New("the route has stairs"))
	}
	runs := m.runs()
	for i, r := range runs {
		m.checkRun(r)
		if i > 0 {
			m.checkTurn(runs[i-1], r)
		}
	}
	for _, shortest := range []*float64{&m.Landing, &m.Extension} {
		if math.IsInf(*shortest, 1) {
			*shortest = 0
		}
	}
	return m.Ramps
}

// runs finds the runs, and the steepest slope.
func (m *way) runs() (runs []run) {
	const scrap = 0.05 // m; so short a piece has no slope to speak of, and belongs to the run before it
	for i, p := range m.pieces {
		if p.stairs {
			continue
		}
		m.Steepest = max(m.Steepest, math.Abs(p.slope))
		last := len(runs) - 1
		goesOn := last >= 0 && runs[last].last == i && p.slope*m.pieces[runs[last].first].slope >= 0
		switch steep := math.Abs(p.slope) > RunningSlope; {
		case goesOn && (steep || p.length < scrap && m.Points[i].Y != m.Points[i+1].Y):
			runs[last].last++
		case steep:
			runs = append(runs, run{i, i + 1})
		}
	}
	return runs
}

func (m *way) fault(clause Clause, point int, cause error) {
	m.Faults = append(m.Faults, Fault{clause, m.Points[point].Plan(), cause})
}

func (m *way) checkRun(r run) {
	rise := math.Abs(m.Points[r.last].Y - m.Points[r.first].Y)
	pieces := m.pieces[r.first:r.last]
	m.Rise = max(m.Rise, rise)
	if i := slices.IndexFunc(pieces, func(p piece) bool { return math.Abs(p.slope) > RampSlope }); i >= 0 {
		m.fault(RampSlopeClause, r.first+i, frame.Errorf("a ramp slopes at %s, past the limit of 1:12", Ratio(math.Abs(pieces[i].slope))))
	}
	if rise > RampRise+rounding {
		m.fault(RampRiseClause, r.last, frame.Errorf("a ramp rises %.2f with no landing, past the limit of %.2f", frame.Length(rise), frame.Length(RampRise)))
	}
	if i := slices.IndexFunc(pieces, func(p piece) bool { return p.ahead.Dot(pieces[0].ahead) < math.Cos(straight) }); i >= 0 {
		m.fault(LandingClause, r.first+i, errors.New("a ramp turns with no landing"))
	}
	m.checkLanding(r.first, -1)
	m.checkLanding(r.last, 1)
	if rise <= HandrailRise+rounding {
		return
	}
	if i := slices.IndexFunc(pieces, func(p piece) bool { return !p.railed }); i >= 0 {
		m.fault(HandrailClause, r.first+i, frame.Errorf("a ramp that rises %.2f has no handrails", frame.Length(rise)))
		return
	}
	m.checkExtension(r.first, -1)
	m.checkExtension(r.last, 1)
}

// onward returns the point at which level pieces of some sort end, going forwards (1) or backwards (-1) from another.
func (m *way) onward(point, by int, sort func(piece) bool) int {
	for i := point + min(by, 0); i >= 0 && i < len(m.pieces); i += by {
		if p := m.pieces[i]; p.stairs || math.Abs(p.slope) > LevelSlope || !sort(p) {
			break
		}
		point += by
	}
	return point
}

func anyPiece(piece) bool { return true }

// checkLanding measures the landing at one end of a run. The forecourt is level, and counts; a green is behind a kerb, and doesn't.
func (m *way) checkLanding(point, by int) {
	end := m.onward(point, by, anyPiece)
	length := m.Length(min(point, end), max(point, end))
	if end == 0 && m.From == 0 || end == len(m.pieces) && m.To == 0 {
		length += Landing
	}
	m.Landing = min(m.Landing, length)
	if length < Landing-rounding {
		m.fault(LandingClause, point, frame.Errorf("a ramp's landing is %.3f long, and needs %.3f", frame.Length(length), frame.Length(Landing)))
	}
}

// checkExtension measures how far the shorter handrail runs on, level, past one end of a run.
func (m *way) checkExtension(point, by int) {
	end := m.onward(point, by, func(p piece) bool { return p.railed })
	var left, right float64
	for i := min(point, end); i < max(point, end); i++ {
		left, right = left+m.Left[i].Dist(m.Left[i+1]), right+m.Right[i].Dist(m.Right[i+1])
	}
	length := min(left, right)
	if next := end + min(by, 0); next < 0 || next >= len(m.pieces) || !m.pieces[next].railed {
		length = max(length-dimension.HandrailSetOff, 0)
	}
	m.Extension = min(m.Extension, length)
	if length < HandrailExtension-rounding {
		m.fault(ExtensionClause, point, frame.Errorf("a handrail runs on %.3f past its ramp, and needs %.3f", frame.Length(length), frame.Length(HandrailExtension)))
	}
}

// checkTurn wants a square on a landing that two runs share, if they point different ways.
func (m *way) checkTurn(before, after run) {
	if m.onward(before.last, 1, anyPiece) != after.first || m.pieces[before.last-1].ahead.Dot(m.pieces[after.first].ahead) >= math.Cos(straight) {
		return
	}
	if !m.holdsSquare(before.last, after.first) {
		m.fault(LandingClause, (before.last+after.first)/2, frame.Errorf("a ramp turns on a landing with no clear square of %.3f", frame.Length(Landing)))
	}
}

// holdsSquare reports whether a landing's square fits on the centre line between two points, clear of any handrails.
func (m *way) holdsSquare(first, last int) bool {
	const stride = 0.01 // m
	var left, right geom.Polygon
	for i := first; i < last; i++ {
		for _, k := range []int{i, i + 1} {
			var in geom.Vec2
			if m.pieces[i].railed {
				in = m.Right[k].Sub(m.Left[k]).Unit().Scale(HandrailReach)
			}
			left, right = append(left, m.Left[k].Add(in)), append(right, m.Right[k].Sub(in))
		}
	}
	slices.Reverse(left)
	outline := slices.Concat(right, left)
	middle := func(i int) geom.Vec2 { return m.Left[i].Lerp(m.Right[i], 0.5) }
	for i := first; i < last; i++ {
		for d := 0.0; d < m.pieces[i].length; d += stride {
			square := Space{middle(i).Lerp(middle(i+1), d/m.pieces[i].length).At(0), m.pieces[i].ahead, Landing - rounding, Landing - rounding}.Outline()
			if !slices.ContainsFunc(outline, square.Contains) && !slices.ContainsFunc(square, func(p geom.Vec2) bool { return !outline.Contains(p) }) {
				return true
			}
		}
	}
	return false
}

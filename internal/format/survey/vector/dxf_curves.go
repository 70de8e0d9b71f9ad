package vector

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

const (
	degree    = math.Pi / 180
	sagitta   = 0.005 // m that a chord may lie from its curve
	maxDegree = 11    // of a spline
)

// A pen divides curves into chords, in an entity's own coordinates.
type pen struct {
	tolerance float64
	points    []geom.Vec3
}

// sweep returns the angle anticlockwise from one to another, which is a whole turn if they are the same.
func sweep(from, to float64) float64 {
	const rounding = 1e-9
	angle := math.Mod(to-from, 2*math.Pi)
	if angle < rounding {
		angle += 2 * math.Pi
	}
	return angle
}

func (p *pen) arc(centre geom.Vec3, radius, from, by float64) {
	p.ellipse(centre, geom.Vec3{X: radius}, geom.Vec3{Y: radius}, from, by)
}

func (p *pen) ellipse(centre, major, minor geom.Vec3, from, by float64) {
	// The narrowest step keeps a drawing in millimetres from having more corners than it needs.
	const narrowest, widest = 1.5 * degree, 15 * degree
	step := math.Sqrt(8 * p.tolerance / max(major.Len(), minor.Len()))
	if !(step < widest) {
		step = widest
	}
	chords := math.Ceil(math.Abs(by) / max(step, narrowest*min(math.Abs(by), 1)))
	for i := 0.0; i <= chords; i++ {
		sin, cos := math.Sincos(from + by*i/max(chords, 1))
		p.points = append(p.points, centre.Add(major.Scale(cos)).Add(minor.Scale(sin)))
	}
}

// polyline joins vertices. Each may have a bulge: the tangent of a quarter of the arc that leads on from it.
func (p *pen) polyline(vertices []record, elevation float64, closed bool) {
	const leastBulge = 1e-7
	at := func(i int) geom.Vec3 {
		v := vertices[i%len(vertices)]
		return geom.Vec3{X: v.number(10), Y: v.number(20), Z: elevation}
	}
	for i, v := range vertices {
		a, b, bulge := at(i), at(i+1), v.number(42)
		if p.points = append(p.points, a); i == len(vertices)-1 && !closed || len(p.points) > maxCorners {
			return
		}
		if chord := b.Sub(a); math.Abs(bulge) > leastBulge && a != b {
			centre := a.Add(chord.Scale(0.5)).Add(geom.Vec3{X: -chord.Y, Y: chord.X}.Scale((1/bulge - bulge) / 4))
			first := len(p.points)
			p.arc(centre, a.Dist(centre), math.Atan2(a.Y-centre.Y, a.X-centre.X), 4*math.Atan(bulge))
			if len(p.points)-first >= 2 { // its ends are the vertices, which are exact
				p.points = slices.Delete(p.points[:len(p.points)-1], first, first+1)
			}
		}
	}
	if len(vertices) > 0 {
		p.points = append(p.points, at(0))
	}
}

// spline traces a NURBS curve, and reports whether the knots and the control points make one. There may be no weights.
func (p *pen) spline(degree int, knots []float64, controls []record, weights []float64) bool {
	if degree < 1 || degree > maxDegree || len(controls) <= degree || len(knots) != len(controls)+degree+1 || !slices.IsSorted(knots) {
		return false
	}
	type weighted struct {
		at     geom.Vec3
		weight float64
	}
	hull := make([]weighted, len(controls))
	for i, control := range controls {
		if hull[i].weight = 1; len(weights) == len(controls) && weights[i] > 0 {
			hull[i].weight = weights[i]
		}
		hull[i].at = control.point(10).Scale(hull[i].weight)
	}
	for span := degree; span < len(controls) && len(p.points) <= maxCorners; span++ {
		chords := p.chordsFor(controls[span-degree : span+1])
		for i := 0.0; i <= chords && knots[span] < knots[span+1]; i++ {
			// De Boor's algorithm.
			t, d := knots[span]+(knots[span+1]-knots[span])*i/chords, slices.Clone(hull[span-degree:span+1])
			for level := 1; level <= degree; level++ {
				for k := degree; k >= level; k-- {
					low, high := knots[span-degree+k], knots[span+1+k-level]
					share := (t - low) / (high - low)
					d[k] = weighted{d[k-1].at.Lerp(d[k].at, share), d[k-1].weight + (d[k].weight-d[k-1].weight)*share}
				}
			}
			p.points = append(p.points, d[degree].at.Scale(1/d[degree].weight))
		}
	}
	return true
}

// chordsFor returns how many chords a span of a spline needs, if it bends by up to half a turn along its control points.
func (p *pen) chordsFor(controls []record) float64 {
	const fewest, most = 4, 128
	length := 0.0
	for i, control := range controls[1:] {
		length += control.point(10).Dist(controls[i].point(10))
	}
	return min(max(math.Ceil(math.Sqrt(math.Pi*length/(8*p.tolerance))), fewest), most)
}

// hatchEdge traces one edge of a hatch's loop, and reports whether it could.
func (p *pen) hatchEdge(e record) bool {
	const line, arc, ellipse, spline = 1, 2, 3, 4
	from, to, way := e.number(50)*degree, e.number(51)*degree, 1.0
	if e.numberOr(73, 1) == 0 { // clockwise, and its angles are too
		way = -1
	}
	switch e.number(72) {
	case line:
		p.points = append(p.points, e.point(10), e.point(11))
	case arc:
		p.arc(e.point(10), e.number(40), way*from, way*sweep(from, to))
	case ellipse:
		// These angles are true ones, unlike those of an ELLIPSE.
		major, ratio := e.point(11), e.number(40)
		parameter := func(angle float64) float64 { return math.Atan2(math.Sin(angle), ratio*math.Cos(angle)) }
		p.ellipse(e.point(10), major, geom.Vec3{X: -major.Y, Y: major.X}.Scale(ratio), way*parameter(from), way*sweep(parameter(from), parameter(to)))
	case spline:
		return p.spline(int(min(e.number(94), maxDegree+1)), e.numbers(40), e.split(10), e.numbers(42))
	default:
		return false
	}
	return true
}

package geom

import "math"

// A Segment is the straight line from A to B in plan.
type Segment struct{ A, B Vec2 }

// Along returns where the segment comes nearest to p, from 0 at A to 1 at B.
func (s Segment) Along(p Vec2) float64 {
	d := s.B.Sub(s.A)
	reach, whole := p.Sub(s.A).Dot(d), d.Dot(d)
	switch {
	case reach <= 0:
		return 0
	case reach >= whole:
		return 1
	}
	return reach / whole
}

// Dist returns the distance from the segment to p.
func (s Segment) Dist(p Vec2) float64 { return math.Sqrt(s.distSquared(p)) }

// distSquared lets the least of many distances be found with one square root.
func (s Segment) distSquared(p Vec2) float64 {
	d := s.A.Lerp(s.B, s.Along(p)).Sub(p)
	return float64(d.X*d.X) + float64(d.Z*d.Z)
}

// Crosses reports whether each segment has its ends strictly on opposite sides of the other. An end
// that is on the other's line to within rounding is on neither side.
func (s Segment) Crosses(t Segment) bool {
	d, e := s.B.Sub(s.A), t.B.Sub(t.A)
	return d.Cross(t.A.Sub(s.A))*d.Cross(t.B.Sub(s.A)) < 0 && e.Cross(s.A.Sub(t.A))*e.Cross(s.B.Sub(t.A)) < 0 &&
		!s.collinear(t.A) && !s.collinear(t.B) && !t.collinear(s.A) && !t.collinear(s.B)
}

// collinear reports whether p is on the segment's line, to within the rounding of the coordinates.
func (s Segment) collinear(p Vec2) bool {
	const precision = 1e-14 // relative; about 50 units in the last place
	d, offset := s.B.Sub(s.A), p.Sub(s.A)
	arms := d.taxicab() + offset.taxicab()
	return math.Abs(d.Cross(offset)) <= precision*arms*(arms+s.A.taxicab())
}

// Gap returns the least distance between two segments, which is 0 if they meet.
func (s Segment) Gap(t Segment) float64 {
	if s.Crosses(t) {
		return 0
	}
	return math.Sqrt(min(s.distSquared(t.A), s.distSquared(t.B), t.distSquared(s.A), t.distSquared(s.B)))
}

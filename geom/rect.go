package geom

import "math"

// A Rect is a rectangle in plan with its sides along the axes.
type Rect struct {
	Min Vec2 `json:"min"`
	Max Vec2 `json:"max"`
}

// Bounds returns the least rectangle that holds the points. With none it returns an empty
// rectangle, which contains nothing and adds nothing to a union.
func Bounds(points ...Vec2) Rect {
	inf := math.Inf(1)
	r := Rect{Vec2{inf, inf}, Vec2{-inf, -inf}}
	for _, p := range points {
		r = r.Union(Rect{p, p})
	}
	return r
}

// Union returns the least rectangle that holds r and s.
func (r Rect) Union(s Rect) Rect {
	return Rect{Vec2{min(r.Min.X, s.Min.X), min(r.Min.Z, s.Min.Z)}, Vec2{max(r.Max.X, s.Max.X), max(r.Max.Z, s.Max.Z)}}
}

// Grow returns r with each side moved out by a margin.
func (r Rect) Grow(margin float64) Rect {
	m := Vec2{margin, margin}
	return Rect{r.Min.Sub(m), r.Max.Add(m)}
}

// Size returns the lengths of the sides.
func (r Rect) Size() Vec2 { return r.Max.Sub(r.Min) }

// Centre returns the middle of r.
func (r Rect) Centre() Vec2 { return r.Min.Lerp(r.Max, 0.5) }

// Contains reports whether p is inside r or on its edge.
func (r Rect) Contains(p Vec2) bool {
	return r.Min.X <= p.X && p.X <= r.Max.X && r.Min.Z <= p.Z && p.Z <= r.Max.Z
}

// Overlaps reports whether r and s share a point.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X <= s.Max.X && s.Min.X <= r.Max.X && r.Min.Z <= s.Max.Z && s.Min.Z <= r.Max.Z
}

// Polygon returns the corners of r, counter-clockwise.
func (r Rect) Polygon() Polygon {
	return Polygon{r.Min, {r.Min.X, r.Max.Z}, r.Max, {r.Max.X, r.Min.Z}}
}

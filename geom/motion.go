package geom

// A Motion is a rigid motion in plan: a turn about the origin, then a shift. It neither mirrors
// nor scales. The zero Motion moves nothing.
type Motion struct {
	Turn  float64 `json:"turn"` // radians, counter-clockwise from above
	Shift Vec2    `json:"shift"`
}

// Apply returns where the motion takes p.
func (m Motion) Apply(p Vec2) Vec2 { return p.Rotate(m.Turn).Add(m.Shift) }

// Inverse returns the motion that undoes m.
func (m Motion) Inverse() Motion { return Motion{-m.Turn, m.Shift.Rotate(-m.Turn).Scale(-1)} }

// Moved returns a copy of the polygon, moved by m.
func (p Polygon) Moved(m Motion) Polygon {
	moved := make(Polygon, len(p))
	for i, q := range p {
		moved[i] = m.Apply(q)
	}
	return moved
}

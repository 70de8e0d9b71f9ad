// Package frame converts between the three systems of coordinates that a course has.
//
//   - The designer's: x to the right of the plan, y up it, and a level, in their unit.
//   - The layout's: the designer's (x, -y) as X and Z, in metres. Holes are packed in it, before the site is known.
//   - The world's: metres, Y up, right-handed, with the middle of the site at the origin.
package frame

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// A Frame relates the world to the designer's coordinates. The zero value is a world at their origin, in metres.
type Frame struct {
	Origin [3]float64 // the world's origin as the designer's x, y and level, in metres
	North  float64    // degrees clockwise from the designer's y axis
	Unit   Unit
}

// Centred returns the frame whose world has its origin at a point of the layout, and a level.
func Centred(p geom.Vec2, level, north float64) Frame {
	return Frame{Origin: [3]float64{p.X, -p.Z + 0, level + 0}, North: north} // adding 0 turns -0 into 0
}

// Metric returns the frame in metres, which a recipe's lengths are in once it is checked.
func (f Frame) Metric() Frame {
	f.Unit = Metre
	return f
}

// ToDesigner returns a point of the world in the designer's coordinates.
func (f Frame) ToDesigner(p geom.Vec3) (x, y, level float64) {
	return f.Unit.FromMetres(p.X + f.Origin[0]), f.Unit.FromMetres(f.Origin[1] - p.Z), f.Level(p.Y)
}

// Level returns a height in the world as the designer's level.
func (f Frame) Level(y float64) float64 { return f.Unit.FromMetres(y + f.Origin[2]) }

// Height is the inverse of Level.
func (f Frame) Height(level float64) float64 { return f.Unit.ToMetres(level) - f.Origin[2] }

// ToWorld is the inverse of ToDesigner.
func (f Frame) ToWorld(x, y, level float64) geom.Vec3 {
	return f.InLayout(x, y).At(f.Unit.ToMetres(level)).Sub(f.OriginInLayout())
}

// InLayout returns the designer's x and y as a point of the layout.
func (f Frame) InLayout(x, y float64) geom.Vec2 {
	return geom.Vec2{X: f.Unit.ToMetres(x), Z: -f.Unit.ToMetres(y)}
}

// OutOfLayout is the inverse of InLayout.
func (f Frame) OutOfLayout(p geom.Vec2) (x, y float64) {
	return f.Unit.FromMetres(p.X), f.Unit.FromMetres(-p.Z) + 0
}

// OriginInLayout is what to add to a point of the world to bring it to the layout.
func (f Frame) OriginInLayout() geom.Vec3 {
	return geom.Vec3{X: f.Origin[0], Y: f.Origin[2], Z: -f.Origin[1]}
}

// LayoutToWorld is the motion in plan from the layout to the world.
func (f Frame) LayoutToWorld() geom.Motion {
	return geom.Motion{Shift: f.OriginInLayout().Plan().Scale(-1)}
}

// Towards returns the direction in plan of a compass bearing, in degrees.
func (f Frame) Towards(bearing float64) geom.Vec2 {
	angle := (f.North + bearing) * math.Pi / 180
	return geom.Vec2{X: math.Sin(angle), Z: -math.Cos(angle)}
}

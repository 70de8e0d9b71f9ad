// Package drawing holds a drawing as data, for a writer to turn into a file.
//
// As in CAD, the ground is in world space and the sheet's furniture is in paper space. A writer of pages
// paints [Drawing.Items] in order, through the [Viewport]. A writer for CAD reads [Drawing.Layers], and
// converts them with the [frame.Frame].
package drawing

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// A Drawing is one sheet.
type Drawing struct {
	Project string // what it is a drawing of
	Title   string
	Size    geom.Vec2 // of the paper, in mm
	Frame   frame.Frame
	View    Viewport
	Items   []Item // in paper space, from the lowest to the topmost
}

// A Space is a system of coordinates for points and radii. Pens and type are sized in mm in both.
type Space int

// The spaces.
const (
	Paper Space = iota // mm from the top left corner, with Z down the page
	World              // metres
)

// A Viewport shows world space on the paper.
type Viewport struct {
	Area   geom.Rect // on the paper
	Centre geom.Vec2 // the point of the world that is in the middle of Area
	Scale  int       // the n of 1:n
	Turn   float64   // of the world on the paper, in radians counter-clockwise
}

// Metre returns the length of a metre on the paper.
func (v Viewport) Metre() float64 { return 1000 / float64(v.Scale) }

// ToPaper returns where a point of the world is on the paper.
func (v Viewport) ToPaper(p geom.Vec2) geom.Vec2 {
	return v.Area.Centre().Add(p.Sub(v.Centre).Rotate(v.Turn).Scale(v.Metre()))
}

// ToWorld is the inverse of ToPaper.
func (v Viewport) ToWorld(p geom.Vec2) geom.Vec2 {
	offset := p.Sub(v.Area.Centre())
	return geom.Vec2{X: offset.X / v.Metre(), Z: offset.Z / v.Metre()}.Rotate(-v.Turn).Add(v.Centre)
}

// OnPaper returns a path of some space in paper space.
func (v Viewport) OnPaper(path Path, space Space) Path {
	if space == Paper {
		return path
	}
	return path.Mapped(v.ToPaper, func(metres float64) float64 { return metres * v.Metre() })
}

// Ground returns the least rectangle of the world that holds what the viewport shows.
func (v Viewport) Ground() geom.Rect {
	half := v.Area.Size().Scale(0.5 / v.Metre())
	return geom.Bounds(geom.Bounds(half, half.Scale(-1)).Polygon().Moved(geom.Motion{Turn: -v.Turn, Shift: v.Centre})...)
}

// An Item is a [Shape], a [Text] or a [Group].
type Item interface{ item() }

func (Shape) item() {}
func (Text) item()  {}
func (Group) item() {}

// A Group is some items that belong together. Only Items is needed.
type Group struct {
	ID    string // unique in the drawing; an editor finds the group by it
	Title string
	Layer string // "" is the layer of the group that holds this one
	Space Space  // of Clip, and of the shapes and texts directly in Items
	// Clip, if set, is the outline outside which nothing of the group shows.
	Clip     Path
	ButtCaps bool // lines end square, not round
	// Geometry is what the items stand for, exactly and at true heights. It is not painted.
	Geometry []Polyline
	Items    []Item
}

// A Polyline is a line or an outline in world space. With one point, it is that point.
type Polyline struct {
	Points []geom.Vec3
	Closed bool
}

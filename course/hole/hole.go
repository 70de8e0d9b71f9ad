// Package hole models a minigolf hole as linked tiles, and reads and writes the plain-text format
// in which holes circulate.
package hole

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A Hole is a playing surface with a tee and a cup. Lengths are in metres, with Y up.
type Hole struct {
	Name    string    `json:"name"`
	Par     int       `json:"par"` // 0 if the file gave none
	Tee     geom.Vec3 `json:"tee"`
	Cup     geom.Vec3 `json:"cup"`
	TeeTile int       `json:"tee_tile"` // the ID of the tile under the tee
	CupTile int       `json:"cup_tile"` // the ID of the tile under the cup
	Tiles   []Tile    `json:"tiles"`
	Objects []Object  `json:"objects,omitempty"`
	Ledges  []Ledge   `json:"ledges,omitempty"`
}

// A Tile is a flat, convex piece of a hole, with its vertices counter-clockwise from above.
type Tile struct {
	ID       int         `json:"id"`
	Surface  Surface     `json:"surface"`
	Target   int         `json:"target,omitempty"` // the ID of the tile that a transporter leads to
	Vertices []geom.Vec3 `json:"vertices"`
	// Neighbours[i] is the ID of the tile across the edge from vertex i to the next, or 0 for a wall.
	Neighbours []int `json:"neighbours"`
	// Pipe is the centre line of a pipe that carries the ball, from a transporter to its target. With
	// none, the ball vanishes and appears.
	Pipe []geom.Vec3 `json:"pipe,omitempty"`
}

// A Surface is what a tile is covered with.
type Surface string

// The surfaces, as the hole format spells them.
const (
	Grass       Surface = "grass"
	Rough       Surface = "rough"
	Sand        Surface = "sand"
	Ice         Surface = "ice"
	Gravel      Surface = "gravel"
	Water       Surface = "water"
	Pit         Surface = "pit"
	Transporter Surface = "transporter"
)

// An Object is an obstacle on a hole, in the hole's own coordinates. If it moves, the ball meets its faces,
// its Outline only marks its place, and its Tiles are those that it can sweep.
type Object struct {
	Faces   []Face      `json:"faces"`
	Outline []geom.Vec3 `json:"outline"` // what the ball rebounds from, counter-clockwise from above
	Tiles   []int       `json:"tiles"`   // the IDs of the tiles that it stands on
	// Kind says what it is, such as "sails" or "pendulum", so that it can be modelled as one. It may be empty.
	Kind     string    `json:"kind,omitempty"`
	Movement *Movement `json:"movement,omitempty"` // nil if it stands still
}

// A Face is one flat side of an object, with its vertices counter-clockwise from outside.
type Face struct {
	Vertices []geom.Vec3 `json:"vertices"`
	Colour   [3]float64  `json:"colour"` // sRGB, from 0 to 1
}

// Moved returns a copy of the hole, moved in plan by m and raised by lift.
func (h Hole) Moved(m geom.Motion, lift float64) Hole {
	return h.mapped(func(v geom.Vec3) geom.Vec3 { return m.Apply(v.Plan()).At(v.Y + lift) })
}

// mapped returns a copy of the hole with f applied to every point.
func (h Hole) mapped(f func(geom.Vec3) geom.Vec3) Hole {
	all := func(points []geom.Vec3) (out []geom.Vec3) {
		for _, p := range points {
			out = append(out, f(p))
		}
		return out
	}
	h.Tee, h.Cup = f(h.Tee), f(h.Cup)
	h.Tiles, h.Objects = slices.Clone(h.Tiles), slices.Clone(h.Objects)
	h.Ledges = slices.Clone(h.Ledges)
	for i, l := range h.Ledges {
		h.Ledges[i] = Ledge{f(l.From), f(l.To)}
	}
	for i := range h.Tiles {
		t := &h.Tiles[i]
		t.Vertices, t.Pipe, t.Neighbours = all(t.Vertices), all(t.Pipe), slices.Clone(t.Neighbours)
	}
	for i := range h.Objects {
		o := &h.Objects[i]
		o.Outline, o.Faces, o.Tiles = all(o.Outline), slices.Clone(o.Faces), slices.Clone(o.Tiles)
		if o.Movement != nil {
			o.Movement = o.Movement.mapped(f)
		}
		for j := range o.Faces {
			o.Faces[j].Vertices = all(o.Faces[j].Vertices)
		}
	}
	return h
}

// Normal returns the unit normal of the plane that best fits the tile. It points up.
func (t Tile) Normal() geom.Vec3 {
	var n geom.Vec3
	for i := 2; i < len(t.Vertices); i++ {
		n = n.Add(t.Vertices[i-1].Sub(t.Vertices[0]).Cross(t.Vertices[i].Sub(t.Vertices[0])))
	}
	return n.Unit()
}

// Centre returns the mean of the tile's vertices.
func (t Tile) Centre() geom.Vec3 {
	var sum geom.Vec3
	for _, v := range t.Vertices {
		sum = sum.Add(v)
	}
	return sum.Scale(1 / float64(len(t.Vertices)))
}

// HeightAt returns the height of the tile's plane over p, which need not be inside the tile.
func (t Tile) HeightAt(p geom.Vec2) float64 {
	n, c := t.Normal(), t.Centre()
	if n.Y == 0 {
		return c.Y
	}
	return c.Y - p.Sub(c.Plan()).Dot(n.Plan())/n.Y
}

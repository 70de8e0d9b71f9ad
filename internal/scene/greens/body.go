package greens

import (
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/earclip"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/obstacles"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A Floor is the part of a hole that has one surface, as a ball meets it: with the cup sunk in it, and
// with none of the mats, collars, blades and stones that dress it.
type Floor struct {
	Surface hole.Surface
	Faces   [][]geom.Vec3 // convex, and counter-clockwise from the front
	Solids  []shape.Solid // the same, as bodies
}

// A Body is the shape of a hole for a physics engine.
type Body struct {
	Floors           []Floor
	Rails, Obstacles []shape.Solid
	Moving           []MovingBody
}

// A MovingBody is the faces that the ball meets on a moving object, in the coordinates of that object's node.
type MovingBody struct {
	Node string
	// Pieces are its convex solids, or all its faces as one if it is not made of such. Each face is convex.
	Pieces []shape.Polyhedron
}

// BodyOf returns the body of a hole.
func BodyOf(builder *kit.Builder, h *site.Hole) Body {
	g := newGreen(builder, h)
	body := Body{Floors: g.floors(), Rails: g.kerbSolids()}
	for _, r := range slices.Concat(g.rails...) {
		if r.ledge || r.lowered {
			continue
		}
		section := func(s railSection) []geom.Vec3 {
			top, bottom := s.foot.Y+dimension.RailHeight, s.foot.Y-deckDepth
			return []geom.Vec3{s.outer.At(bottom), s.inner.At(bottom), s.inner.At(top), s.outer.At(top)}
		}
		body.Rails = append(body.Rails, shape.Solid{From: section(r.start), To: section(r.end)})
	}
	for i, o := range h.Objects {
		if g.standsStill(o) {
			body.Obstacles = append(body.Obstacles, obstacleSolids(o)...)
		} else if o.Movement != nil {
			body.Moving = append(body.Moving, MovingBody{MovingName(h.Number, i), piecesOf(aboutPivot(o))})
		}
	}
	return body
}

func piecesOf(o hole.Object) []shape.Polyhedron {
	if solids := obstacles.Solids(o); solids != nil {
		return solids
	}
	var whole shape.Polyhedron
	for _, f := range o.Faces {
		for _, t := range triangulate(f.Vertices) {
			whole = append(whole, shape.Face{Normal: mesh.Normal(t), Corners: t})
		}
	}
	return []shape.Polyhedron{whole}
}

func (g *green) floors() (floors []Floor) {
	floorOf := func(t *hole.Tile) *Floor {
		i := slices.IndexFunc(floors, func(f Floor) bool { return f.Surface == t.Surface })
		if i < 0 {
			i, floors = len(floors), append(floors, Floor{Surface: t.Surface})
		}
		return &floors[i]
	}
	near := g.tilesNear(g.Cup, dimension.CupRadius)
	for i := range g.Tiles {
		t := &g.Tiles[i]
		floor, parts := floorOf(t), []shape.Facet{t.Vertices}
		if slices.Contains(near, t) {
			var mouth shape.Facet
			if mouth, parts = shape.Facet(t.Vertices).Clip(g.cupOutline(dimension.CupRadius)); mouth != nil {
				floor.lay(mouth, basinDepth)
				floor.line(t, g.cupOutline(dimension.CupRadius))
			}
		}
		depth := 0.0
		if t.Surface == hole.Water || t.Surface == hole.Pit {
			depth = basinDepth
			for k := range t.Vertices {
				if next := g.across(tileEdge{t, k}); next != nil && floorOffset(next.Surface) > -depth {
					floor.sink(tileEdge{t, k}.ends())
				}
			}
		}
		for _, part := range parts {
			floor.lay(part, depth)
		}
	}
	return floors
}

// lay adds a face some way under a part of a tile.
func (f *Floor) lay(part shape.Facet, depth float64) {
	f.Faces = append(f.Faces, part.Raised(-depth))
	f.Solids = append(f.Solids, shape.Solid{From: part.Raised(-dimension.PadDepth), To: part.Raised(-depth)})
}

// sink adds the side of a basin that lies to the left of an edge.
func (f *Floor) sink(from, to geom.Vec3) {
	down := shape.At(0, -basinDepth, 0)
	f.Faces = append(f.Faces, []geom.Vec3{from, to, to.Add(down), from.Add(down)})
}

// line adds as much of the cup's side as is cut from a tile.
func (f *Floor) line(t *hole.Tile, cup geom.Polygon) {
	for i := range cup {
		if edge, ok := edgeOver(cup.Edge(i), t.Vertices); ok {
			f.sink(edge.A.At(t.HeightAt(edge.A)), edge.B.At(t.HeightAt(edge.B)))
		}
	}
}

// obstacleSolids raises the outline that the ball rebounds from. What hangs over it, such as a
// windmill's sails, stops no ball.
func obstacleSolids(o hole.Object) (solids []shape.Solid) {
	if len(o.Outline) < 3 {
		return nil
	}
	outline, low, high := geom.Plan(o.Outline), o.Outline[0].Y, o.Outline[0].Y
	for _, v := range o.Outline {
		low, high = min(low, v.Y), max(high, v.Y)
	}
	high += dimension.RailHeight
	for _, f := range o.Faces {
		for _, v := range f.Vertices {
			high = max(high, v.Y)
		}
	}
	for _, part := range convexParts(outline) {
		solids = append(solids, shape.Solid{From: shape.Flat(part, low-deckDepth/2), To: shape.Flat(part, high)})
	}
	return solids
}

// convexParts returns a counter-clockwise outline whole if it is convex, and otherwise its triangles.
func convexParts(outline geom.Polygon) (parts []geom.Polygon) {
	convex := true
	for i := range outline {
		convex = convex && shape.LeftOf(outline.Edge(i))(outline[(i+2)%len(outline)]) > -1e-9
	}
	if convex {
		return []geom.Polygon{outline}
	}
	for _, t := range earclip.Triangulate(outline) {
		parts = append(parts, geom.Polygon{outline[t[0]], outline[t[1]], outline[t[2]]})
	}
	return parts
}

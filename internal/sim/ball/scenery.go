package ball

import (
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// openLedges marks the walls that a ball can roll over. One that gives straight onto the side of a higher
// green stays a wall.
func (g *Green) openLedges(h hole.Hole) {
	for i, source := range h.Tiles {
		t := &g.tiles[i]
		for j, a := range source.Vertices {
			e, b := &t.edges[j], source.Vertices[(j+1)%len(source.Vertices)]
			if source.Neighbours[j] != 0 || !h.IsLedge(a, b) {
				continue
			}
			middle := a.Lerp(b, 0.5)
			above, below := g.around(middle.Plan().Add(e.out.Scale(radius)).At(middle.Y + crushed))
			e.railless, e.ledge = true, below || !above
		}
	}
}

// around reports whether there are tiles above a point, and below it.
func (g *Green) around(p geom.Vec3) (above, below bool) {
	for i := range g.tiles {
		if t := &g.tiles[i]; t.under(p.Plan()) {
			higher := t.height(p.Plan()) > p.Y
			above, below = above || higher, below || !higher
		}
	}
	return above, below
}

// newScenery returns what stands still as a ball in the air meets it: the rails, the sides of the greens, and
// each object's outline up to its full height. It is nil if there is nothing.
func (g *Green) newScenery(objects []hole.Object) *body {
	var faces []face
	for i := range g.tiles {
		for j, e := range g.tiles[i].edges {
			if e.next == none {
				faces = append(faces, g.wallFaces(&g.tiles[i], j)...)
			}
		}
	}
	for _, o := range objects {
		if o.Movement == nil && len(o.Outline) > 2 {
			faces = append(faces, objectFaces(o)...)
		}
	}
	if faces = slices.DeleteFunc(faces, func(f face) bool { return f.normal == geom.Vec3{} }); len(faces) == 0 {
		return nil
	}
	b := &body{frame: pose.Identity().Matrix(), solid: newSolid(faces)}
	b.zone = b.solid.bounds.grown(radius + stride)
	return b
}

// wallFaces returns the side of a green under one of its walls, and the rail if there is one. A green that
// bridges another is a thin deck; any other reaches the ground.
func (g *Green) wallFaces(t *tile, side int) []face {
	wall, e := t.outline.Edge(side), t.edges[side]
	a, b := wall.A.At(t.height(wall.A)), wall.B.At(t.height(wall.B))
	foot, deck := g.floor, min(a.Y, b.Y)-dimension.PadDepth
	if _, bridges := g.around(wall.A.Lerp(wall.B, 0.5).Sub(e.out.Scale(radius)).At(deck)); bridges {
		foot = deck
	}
	if e.railless {
		return []face{upright(a, b, foot)}
	}
	up, out := geom.Vec3{Y: dimension.RailHeight}, e.out.Scale(dimension.RailWidth).At(0)
	a, b = a.Add(up), b.Add(up)
	// The wall's own line bars the way from behind too, since a rail may jut over the corner of a ledge.
	return append(prism([]geom.Vec3{a, a.Add(out), b.Add(out), b}, foot), upright(a, b, foot))
}

func objectFaces(o hole.Object) []face {
	bounds := boxOf(o.Outline...)
	height := bounds.hi.Y + dimension.RailHeight
	for _, f := range o.Faces {
		height = max(height, boxOf(f.Vertices...).hi.Y)
	}
	top := slices.Clone(o.Outline)
	for i := range top {
		top[i].Y = height
	}
	if geom.Plan(top).Area() < 0 {
		slices.Reverse(top)
	}
	return prism(top, bounds.lo.Y)
}

// prism returns a top, whose corners run counter-clockwise from above, and its sides down to a level.
func prism(top []geom.Vec3, foot float64) []face {
	faces := []face{newFace(top...)}
	for i, a := range top {
		faces = append(faces, upright(a, top[(i+1)%len(top)], foot))
	}
	return faces
}

// upright returns the face under the line from a to b, which looks to that line's right.
func upright(a, b geom.Vec3, foot float64) face {
	return newFace(a.Plan().At(foot), b.Plan().At(foot), b, a)
}

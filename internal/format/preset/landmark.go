package preset

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/mesh/measure"
	"github.com/puttscape/puttscape/internal/scene"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A cell is a box of a landmark's own coordinates, in metres, that is endless along Z.
type cell struct{ left, right, bottom, top float64 }

// landmarkHulls returns a few prisms round a landmark's mesh, in that mesh's coordinates. There is one for each
// storey, and if the passage is open the lowest has one on each side of it instead.
func landmarkHulls(l site.Landmark, n *mesh.Node) (hulls []scene.Solid) {
	const (
		storey  = 1.5  // m, at most
		footing = -0.5 // m
		jamb    = landmark.PassageWidth / 2
	)
	triangles, far := elevation(n), math.Inf(1)
	cells := []cell{{-far, far, footing, landmark.PassageHeight}}
	if l.Through || (l.Entry().Passable || l.Overhang > 0) && isOpen(n) {
		cells = []cell{{-far, -jamb, footing, landmark.PassageHeight}, {jamb, far, footing, landmark.PassageHeight}}
	}
	for y := landmark.PassageHeight; y < l.Height; y += storey {
		cells = append(cells, cell{-far, far, y, y + storey})
	}
	scale := n.At(0).Scale
	for _, c := range cells {
		if inside := c.clip(triangles); len(inside) > 0 {
			hull := prismRound(inside)
			for _, corners := range [][]geom.Vec3{hull.From, hull.To} {
				for i, p := range corners {
					corners[i] = geom.Vec3{X: p.X / scale.X, Y: p.Y / scale.Y, Z: p.Z / scale.Z}
				}
			}
			hulls = append(hulls, hull)
		}
	}
	return hulls
}

// isOpen reports whether a landmark's node has a passage through it.
func isOpen(n *mesh.Node) bool {
	return !measure.Blocks(&mesh.Mesh{Parts: solidParts(n.Mesh)}, n.At(0).Scale.Y, theme.Passage())
}

// swapYZ turns a point's height into a coordinate of its plan, by which a facet can be split, and back again.
func swapYZ(p geom.Vec3) geom.Vec3 { return geom.Vec3{X: p.X, Y: p.Z, Z: p.Y} }

// solidParts leaves out a mesh's water, cloth and leaves. An artist's walls may be double-sided too.
func solidParts(m *mesh.Mesh) []*mesh.Part {
	return slices.DeleteFunc(slices.Clone(m.Parts), func(p *mesh.Part) bool {
		return p.Material.Blend || p.Material.DoubleSided && p.Material.Authored == nil
	})
}

// elevation returns the solid triangles of a node's mesh, scaled to metres and with Y and Z swapped.
func elevation(n *mesh.Node) (triangles []shape.Facet) {
	scale := n.At(0).Scale
	for _, part := range solidParts(n.Mesh) {
		for indices := range slices.Chunk(part.Indices, 3) {
			t := make(shape.Facet, len(indices))
			for k, i := range indices {
				p := mesh.Widen(part.Positions[i])
				t[k] = swapYZ(geom.Vec3{X: p.X * scale.X, Y: p.Y * scale.Y, Z: p.Z * scale.Z})
			}
			triangles = append(triangles, t)
		}
	}
	return triangles
}

// clip returns the corners of as much of an elevation as lies in the cell.
func (c cell) clip(triangles []shape.Facet) (corners []geom.Vec3) {
	sides := []func(geom.Vec2) float64{
		func(p geom.Vec2) float64 { return p.X - c.left }, func(p geom.Vec2) float64 { return c.right - p.X },
		func(p geom.Vec2) float64 { return p.Z - c.bottom }, func(p geom.Vec2) float64 { return c.top - p.Z },
	}
	for _, t := range triangles {
		for _, side := range sides {
			t, _ = t.Split(side)
		}
		for _, p := range t {
			corners = append(corners, swapYZ(p))
		}
	}
	return corners
}

// prismRound returns the upright prism round some points whose sides face at most eight ways (an 8-DOP).
func prismRound(points []geom.Vec3) scene.Solid {
	const thinnest = 0.001 // m
	outline := shape.Flat(geom.Bounds(geom.Plan(points)...).Grow(thinnest).Polygon(), 0)
	for _, way := range []geom.Vec2{{X: 1, Z: 1}, {X: 1, Z: -1}, {X: -1, Z: 1}, {X: -1, Z: -1}} {
		reach := shape.Support(points, way.At(0)) + 3*thinnest
		outline, _ = outline.Split(func(p geom.Vec2) float64 { return reach - p.Dot(way) })
	}
	return scene.Solid{From: outline.Raised(-shape.Support(points, geom.Vec3{Y: -1})), To: outline.Raised(shape.Support(points, geom.Vec3{Y: 1}))}
}

// keptLandmarks yields each landmark with its node, unless they are left out.
func (c *colliders) keptLandmarks(yield func(site.Landmark, *mesh.Node) bool) {
	for _, l := range c.set.Course.Landmarks {
		if n := c.visible[l.ID]; n != nil && n.Mesh != nil && !yield(l, n) {
			return
		}
	}
}

// concaveLandmarks makes one mesh of each landmark's hulls, in the world's coordinates.
func (c *colliders) concaveLandmarks() {
	for l, n := range c.keptLandmarks {
		s := &collisionMesh{}
		for _, hull := range landmarkHulls(l, n) {
			s.solid(placedSolid(hull, n.At(0).Matrix()))
		}
		c.add(l.ID, s, map[string]any{"surface": "structure"})
	}
}

package render

import (
	"context"
	"slices"

	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A graph is a scene's nodes, made ready to draw. What keeps still is placed once, and the rest is
// placed again for each picture.
type graph struct {
	shapes map[*mesh.Part]*shape // nodes that share a mesh share its shapes
	still  []object
	moving []branch // each has a track, and nothing above it has one
}

// A branch is a node and all that is under it.
type branch struct {
	node   *mesh.Node
	parent pose.Matrix // from its parent to the world
	zone   zone
}

// A zone is how far out a thing stands.
type zone uint8

const (
	onSite zone = iota
	onPlain
	onSkyline
)

func newGraph(ctx context.Context, scene *mesh.Scene, c *curves) (*graph, error) {
	g := &graph{shapes: map[*mesh.Part]*shape{}}
	zones := [][]*mesh.Node{onSite: scene.Roots, onPlain: scene.Horizon.Woods, onSkyline: scene.Horizon.Skyline}
	parts := g.reserveShapes(nil, slices.Concat(zones...))
	materials, err := prepareMaterials(ctx, parts, c)
	if err == nil {
		err = parallel.For(ctx, len(parts), func(i int) { *g.shapes[parts[i]] = newShape(parts[i], materials[parts[i].Material]) })
	}
	if err != nil {
		return nil, err
	}
	for z, nodes := range zones {
		for _, node := range nodes {
			g.still = g.place(g.still, branch{node, pose.Identity().Matrix(), zone(z)}, 0, &g.moving)
		}
	}
	return g, nil
}

// reserveShapes makes an empty shape for each part that is drawn, and appends those parts.
func (g *graph) reserveShapes(parts []*mesh.Part, nodes []*mesh.Node) []*mesh.Part {
	for _, node := range nodes {
		if node.Buried {
			continue
		}
		parts = g.reserveShapes(parts, node.Children)
		for _, part := range slices.Concat(node.Mesh.Levels()...) {
			if len(part.Indices) >= 3 && g.shapes[part] == nil {
				g.shapes[part], parts = new(shape), append(parts, part)
			}
		}
	}
	return parts
}

// movingAt returns the objects that move, where they are at a time.
func (g *graph) movingAt(time float64) (objects []object) {
	for _, b := range g.moving {
		objects = g.place(objects, b, time, nil)
	}
	return objects
}

// place appends a branch's objects at a time. If tracked is not nil, the branches that have a track
// go there instead.
func (g *graph) place(objects []object, b branch, time float64, tracked *[]branch) []object {
	switch {
	case b.node.Buried:
		return objects
	case b.node.Track != nil && tracked != nil:
		*tracked = append(*tracked, b)
		return objects
	}
	world := b.parent.Mul(b.node.At(time).Matrix())
	for _, child := range b.node.Children {
		objects = g.place(objects, branch{child, world, b.zone}, time, tracked)
	}
	if world.X == world.Y && world.Y == world.Z {
		return objects // it is scaled to nothing
	}
	lod := g.lodSphere(b.node.Mesh, world)
	for level, parts := range b.node.Mesh.Levels() {
		for _, part := range parts {
			if s := g.shapes[part]; s != nil && (level == 0 || lod != nil) {
				o := newObject(s, world)
				o.node, o.zone, o.level, o.lod = b.node, b.zone, level, lod
				objects = append(objects, o)
			}
		}
	}
	return objects
}

// lodSphere returns nil for a mesh that has no further levels of detail, or no triangles to measure.
func (g *graph) lodSphere(m *mesh.Mesh, world pose.Matrix) *lodSphere {
	if m == nil || len(m.LODs) == 0 {
		return nil
	}
	bounds := emptyBox()
	for _, part := range m.Parts {
		if s := g.shapes[part]; s != nil {
			bounds.join(s.bounds)
		}
	}
	if bounds == emptyBox() {
		return nil
	}
	return newLODSphere(m, bounds, world)
}

package render

import (
	"context"
	"math"

	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

const (
	clusterBits      = 7
	clusterTriangles = 1 << clusterBits // the most in a cluster
)

// A cluster is a few triangles that lie together, with their own copy of their vertices. Clusters,
// not triangles, are culled and sorted into tiles.
type cluster struct {
	bounds    box
	positions []vec
	details   []detail
	triangles [][3]uint16
	touching  []triangleSet // for each triangle, those that share a vertex with it
}

// A triangleSet has a bit for each triangle of a cluster.
type triangleSet [clusterTriangles / 64]uint64

// A detail is what shading needs of a vertex besides its position.
type detail struct {
	normal, tint vec
	u, v         float32
}

// A shape is a part of a mesh, made ready to draw.
type shape struct {
	material *material
	bounds   box
	clusters []cluster
}

// An object is a shape in its place in the world.
type object struct {
	*shape
	place    affine
	world    box  // its bounds there
	moved    bool // place is not the identity
	distant  bool // it stands on the plain, outside the scene proper
	mirrored bool // place turns the triangles inside out
	// These repeat place in the form that shading uses.
	axes, normals basis
	origin        vec
}

// flatten lists a scene's objects. Nodes that share a mesh share its shapes.
func flatten(ctx context.Context, scene *mesh.Scene, c *curves) ([]object, error) {
	var objects []object
	var parts []*mesh.Part
	shapes := map[*mesh.Part]*shape{}
	var walk func(nodes []*mesh.Node, parent affine)
	walk = func(nodes []*mesh.Node, parent affine) {
		for _, node := range nodes {
			if node.Buried {
				continue
			}
			local := placement(node)
			place := parent.after(&local)
			walk(node.Children, place)
			if node.Mesh == nil {
				continue
			}
			for _, part := range node.Mesh.Parts {
				if len(part.Indices) < 3 {
					continue
				}
				if shapes[part] == nil {
					shapes[part] = new(shape)
					parts = append(parts, part)
				}
				objects = append(objects, newObject(shapes[part], place))
			}
		}
	}
	walk(scene.Roots, identity())
	own := len(objects)
	walk(scene.Horizon.Woods, identity())
	for i := range objects[own:] {
		objects[own+i].distant = true
	}

	materials, err := prepareMaterials(ctx, parts, c)
	if err != nil {
		return nil, err
	}
	return objects, parallel.For(ctx, len(parts), func(i int) {
		*shapes[parts[i]] = newShape(parts[i], materials[parts[i].Material])
	})
}

func placement(node *mesh.Node) affine {
	m := node.At(0).Matrix()
	return affine{{m.X.X, m.Y.X, m.Z.X, m.Origin.X}, {m.X.Y, m.Y.Y, m.Z.Y, m.Origin.Y}, {m.X.Z, m.Y.Z, m.Z.Z, m.Origin.Z}}
}

func newObject(s *shape, place affine) object {
	column := func(j int) vec { return vec{float32(place[0][j]), float32(place[1][j]), float32(place[2][j])} }
	x, y, z := column(0), column(1), column(2)
	volume := x.dot(y.cross(z))
	// Normals keep about their length, however large the object.
	k := float32(math.Cbrt(math.Abs(float64(volume)))) / volume
	return object{
		shape: s, place: place, moved: place != identity(), mirrored: volume < 0,
		axes: basis{x, y, z}, origin: column(3),
		normals: basis{y.cross(z).scale(k), z.cross(x).scale(k), x.cross(y).scale(k)},
	}
}

// A centroid stands for a triangle while clusters are formed.
type centroid struct {
	at    [3]float32
	first uint32 // where its indices start
}

func newShape(part *mesh.Part, m *material) shape {
	centroids := make([]centroid, len(part.Indices)/3)
	for i := range centroids {
		v := part.Indices[3*i:]
		sum := vecOf(part.Positions[v[0]]).add(vecOf(part.Positions[v[1]])).add(vecOf(part.Positions[v[2]]))
		centroids[i] = centroid{[3]float32{sum.x, sum.y, sum.z}, uint32(3 * i)}
	}
	s := shape{material: m, bounds: emptyBox()}
	local := make([]uint16, len(part.Positions))
	var split func(group []centroid)
	split = func(group []centroid) {
		if len(group) > clusterTriangles {
			n := halve(group)
			split(group[:n])
			split(group[n:])
			return
		}
		c := newCluster(part, group, local)
		s.bounds.join(c.bounds)
		s.clusters = append(s.clusters, c)
	}
	split(centroids)
	return s
}

// halve parts a group across its longest side, and returns the size of the first half.
func halve(group []centroid) int {
	const looks = 32 // enough to find the longest side and its middle
	bounds, mean, seen := emptyBox(), vec{}, float32(0)
	for i := 0; i < len(group); i += len(group) / looks {
		bounds.include(vecOf(group[i].at))
		mean, seen = mean.add(vecOf(group[i].at)), seen+1
	}
	size, axis, middle := bounds.hi.sub(bounds.lo), 2, mean.z/seen
	if size.x >= size.y && size.x >= size.z {
		axis, middle = 0, mean.x/seen
	} else if size.y >= size.z {
		axis, middle = 1, mean.y/seen
	}
	n := 0
	for i := range group {
		if group[i].at[axis] < middle {
			group[i], group[n] = group[n], group[i]
			n++
		}
	}
	if n == 0 || n == len(group) {
		return len(group) / 2
	}
	return n
}

// newCluster copies a group's triangles out of a part. It borrows local, which must hold a zero for
// each of the part's vertices, to number them.
func newCluster(part *mesh.Part, group []centroid, local []uint16) cluster {
	c := cluster{bounds: emptyBox(), triangles: make([][3]uint16, len(group))}
	used := make([]uint32, 0, 3*clusterTriangles)
	for i, g := range group {
		for k, v := range part.Indices[g.first : g.first+3] {
			if local[v] == 0 {
				used = append(used, v)
				local[v] = uint16(len(used))
			}
			c.triangles[i][k] = local[v] - 1
		}
	}
	c.positions, c.details = make([]vec, len(used)), make([]detail, len(used))
	for i, v := range used {
		local[v] = 0
		c.positions[i] = vecOf(part.Positions[v])
		c.bounds.include(c.positions[i])
		d := detail{normal: vecOf(part.Normals[v]), tint: grey(1)}
		if part.VertexColours != nil {
			d.tint = vecOf(part.VertexColours[v])
		}
		if part.UVs != nil {
			d.u, d.v = part.UVs[v][0], part.UVs[v][1]
		}
		c.details[i] = d
	}
	c.touching = touching(c.triangles)
	return c
}

func touching(triangles [][3]uint16) []triangleSet {
	var users [3 * clusterTriangles]triangleSet // of each vertex
	for i, t := range triangles {
		for _, v := range t {
			users[v][i/64] |= 1 << (i % 64)
		}
	}
	sets := make([]triangleSet, len(triangles))
	for i, t := range triangles {
		for k := range sets[i] {
			sets[i][k] = users[t[0]][k] | users[t[1]][k] | users[t[2]][k]
		}
	}
	return sets
}

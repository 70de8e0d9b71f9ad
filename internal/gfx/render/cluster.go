package render

import "github.com/puttscape/puttscape/internal/gfx/mesh"

const (
	clusterBits      = 7
	clusterTriangles = 1 << clusterBits // the most in a cluster
)

// A cluster is a few triangles that lie together, with their own copy of their vertices. Clusters,
// not triangles, are culled and sorted into tiles.
type cluster struct {
	bounds     box
	positions  []vec
	attributes []vertexAttributes
	triangles  [][3]uint16
	touching   []triangleSet // for each triangle, those that share a vertex with it
}

// A triangleSet has a bit for each triangle of a cluster.
type triangleSet [clusterTriangles / 64]uint64

// vertexAttributes are what shading needs of a vertex besides its position.
type vertexAttributes struct {
	normal, colour vec
	u, v, opacity  float32
}

// A shape is a part of a mesh, made ready to draw.
type shape struct {
	material *material
	bounds   box
	clusters []cluster
	faded    bool // its vertices have alphas
}

// A centroid represents a triangle while clusters are formed.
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
	s := shape{material: m, faded: part.Opacities != nil, bounds: emptyBox()}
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

// halve splits a group across its longest side, and returns the size of the first half.
func halve(group []centroid) int {
	const probes = 32 // enough to find the longest side and its middle
	bounds, mean, seen := emptyBox(), vec{}, float32(0)
	for i := 0; i < len(group); i += len(group) / probes {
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
	c.positions, c.attributes = make([]vec, len(used)), make([]vertexAttributes, len(used))
	for i, v := range used {
		local[v] = 0
		c.positions[i] = vecOf(part.Positions[v])
		c.bounds.include(c.positions[i])
		d := vertexAttributes{normal: vecOf(part.Normals[v]), colour: grey(1), opacity: 1}
		if part.VertexColours != nil {
			d.colour = vecOf(part.VertexColours[v])
		}
		if part.Opacities != nil {
			d.opacity = part.Opacities[v]
		}
		if part.UVs != nil {
			d.u, d.v = part.UVs[v][0], part.UVs[v][1]
		}
		c.attributes[i] = d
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

// Package water models a course's ponds, streams, cascades and sea. All of it moves by one means, a material's
// flow: the meshes keep still, and their textures slide along the UVs.
package water

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
)

// foamLift is how far foam lies over its water, so that no depth buffer confuses the two.
const foamLift = 0.015 // m

// faintest is the opacity below which a face is left out.
const faintest = 0.01

// A key names something of the water that is kept from scene to scene.
type key struct{ kind, id string }

// Build returns a node for each pond and each stream, named by its id, and one named "sea".
func Build(b *kit.Builder) []*mesh.Node {
	return append(append(ponds(b), streams(b)...), sea(b)...)
}

// A vertex is a corner of a sheet of water or foam, with its pen's colour and opacity.
type vertex struct {
	position, normal geom.Vec3
	uv               mesh.UV
	colour           texture.RGB
	opacity          float64
}

// drawSheet joins rows of vertices, which run from left to right as seen from above when facing the
// next row. It leaves out what is too faint to see.
func drawSheet(pen mesh.Pen, rows [][]vertex) {
	added := map[vertex]uint32{}
	for _, q := range quadsOf(rows) {
		drawQuad(pen, added, q)
	}
}

// drawBothFaces draws a sheet with a face each way. They have the same normals, and the same diagonals.
// The back's texture is one repeat on, or their vertices would be welded, and Blender would drop it as a duplicate.
func drawBothFaces(pen mesh.Pen, rows [][]vertex) {
	front, back := map[vertex]uint32{}, map[vertex]uint32{}
	for _, q := range quadsOf(rows) {
		drawQuad(pen, front, q)
		drawQuad(pen.Shifted(mesh.UV{U: 1}), back, [4]vertex{q[0], q[3], q[2], q[1]})
	}
}

func quadsOf(rows [][]vertex) (quads [][4]vertex) {
	for i := 1; i < len(rows); i++ {
		for k := 1; k < len(rows[i]); k++ {
			a, b, c, d := rows[i-1][k-1], rows[i-1][k], rows[i][k], rows[i][k-1]
			if max(a.opacity, b.opacity, c.opacity, d.opacity) > faintest {
				quads = append(quads, [4]vertex{a, b, c, d})
			}
		}
	}
	return quads
}

// drawQuad joins four corners, sharing those that have been added before.
func drawQuad(pen mesh.Pen, added map[vertex]uint32, corners [4]vertex) {
	for _, v := range corners {
		if _, known := added[v]; !known {
			added[v] = pen.Tinted(v.colour).Faded(texture.Clamp(v.opacity)).Vertex(v.position, v.normal, v.uv)
		}
	}
	pen.Quad(added[corners[0]], added[corners[1]], added[corners[2]], added[corners[3]])
}

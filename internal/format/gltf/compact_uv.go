package gltf

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// In a compact file, the UVs of a tiled material are divided by uvRange, so that they fit 16 bits to within
// 1/2048 of a repeat. A transform on each of its textures scales them back.
const uvRange = 32 // repeats each way

// tiledMaterials returns the materials whose UVs pass 0 or 1, and can be moved by whole repeats with no change
// to the picture. Water is left out, since its flow is given in the units of its UVs.
func tiledMaterials(roots []*mesh.Node) map[*mesh.Material]bool {
	tiled, seen := map[*mesh.Material]bool{}, map[*mesh.Mesh]bool{}
	clamped := func(t *mesh.Texture) bool { return t != nil && t.Clamp }
	for n := range mesh.All(roots) {
		if seen[n.Mesh] {
			continue
		}
		seen[n.Mesh] = true
		for _, part := range slices.Concat(n.Mesh.Levels()...) {
			m := part.Material
			if m == nil || m.Flow != [2]float32{} || m.NormalRepeat != 0 || slices.ContainsFunc(
				[]*mesh.Texture{m.Texture, m.NormalMap, m.Occlusion, m.RoughnessMap, m.EmissiveMap}, clamped) {
				continue
			}
			tiled[m] = tiled[m] || !allWithin(part.UVs, 0, 1)
		}
	}
	return tiled
}

func allWithin(uvs [][2]float32, least, most float32) bool {
	return !slices.ContainsFunc(uvs, func(uv [2]float32) bool { return min(uv[0], uv[1]) < least || max(uv[0], uv[1]) > most })
}

// uvColumn stores a part's UVs in 16 bits if they fit, and otherwise as floats.
func uvColumn(part *mesh.Part, tiled bool) column {
	uvs, a := part.UVs, accessor{ComponentType: spec.Float, Type: "VEC2"}
	if tiled {
		uvs = scaledUVs(part)
	}
	switch {
	case allWithin(uvs, 0, 1):
		a.ComponentType, a.Normalised = spec.UnsignedShort, true
	case tiled && allWithin(uvs, -1, 1):
		a.ComponentType, a.Normalised = spec.SignedShort, true
	}
	return newColumn("TEXCOORD_0", a, uvs)
}

// scaledUVs moves each island of a part's triangles by whole repeats towards 0, and divides its UVs by uvRange.
func scaledUVs(part *mesh.Part) [][2]float32 {
	// Islands that lie side by side mostly move alike, and so can still share vertices.
	const stride = uvRange / 2 // repeats
	island := islands(part)
	sums, counts := make([][2]float64, len(island)), make([]float64, len(island))
	for i, uv := range part.UVs {
		sums[island[i]][0] += float64(uv[0])
		sums[island[i]][1] += float64(uv[1])
		counts[island[i]]++
	}
	scaled := make([][2]float32, len(island))
	for i, uv := range part.UVs {
		for k, x := range uv {
			shift := stride * math.Round(sums[island[i]][k]/counts[island[i]]/stride)
			scaled[i][k] = float32((float64(x) - shift) / uvRange)
		}
	}
	return scaled
}

// islands returns, for each vertex, one vertex that stands for all those that triangles join it to (union-find).
func islands(part *mesh.Part) []uint32 {
	parent := make([]uint32, len(part.Positions))
	for i := range parent {
		parent[i] = uint32(i)
	}
	root := func(i uint32) uint32 {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	for t := range slices.Chunk(part.Indices, 3) {
		parent[root(t[1])] = root(t[0])
		parent[root(t[2])] = root(t[0])
	}
	for i := range parent {
		parent[i] = root(uint32(i))
	}
	return parent
}

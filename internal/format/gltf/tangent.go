package gltf

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// tangents returns, for each vertex, the direction of the texture's right, and the sign that makes
// normal × tangent point up the image (Lengyel, "Computing tangent space basis vectors", 2001).
func tangents(part *mesh.Part) [][4]float32 {
	right, up := make([]geom.Vec3, len(part.Positions)), make([]geom.Vec3, len(part.Positions))
	for i := 0; i+2 < len(part.Indices); i += 3 {
		a, b, c := part.Indices[i], part.Indices[i+1], part.Indices[i+2]
		origin := mesh.Widen(part.Positions[a])
		ab, ac := mesh.Widen(part.Positions[b]).Sub(origin), mesh.Widen(part.Positions[c]).Sub(origin)
		bu, bv := float64(part.UVs[b][0]-part.UVs[a][0]), float64(part.UVs[b][1]-part.UVs[a][1])
		cu, cv := float64(part.UVs[c][0]-part.UVs[a][0]), float64(part.UVs[c][1]-part.UVs[a][1])
		sign := math.Copysign(1, bu*cv-cu*bv)
		r, u := ab.Scale(cv*sign).Sub(ac.Scale(bv*sign)), ab.Scale(cu*sign).Sub(ac.Scale(bu*sign))
		for _, v := range [3]uint32{a, b, c} {
			right[v], up[v] = right[v].Add(r), up[v].Add(u)
		}
	}
	out := make([][4]float32, len(right))
	for i := range out {
		n := mesh.Widen(part.Normals[i])
		// Where the UVs give no direction, any in the surface will do.
		var t geom.Vec3
		for _, guess := range [3]geom.Vec3{right[i].Unit(), {X: 1}, {Z: 1}} {
			if t = guess.Sub(n.Scale(n.Dot(guess))); t.Len() > 1e-3 {
				break
			}
		}
		t = t.Unit()
		out[i] = [4]float32{float32(t.X), float32(t.Y), float32(t.Z), 1}
		if n.Cross(t).Dot(up[i]) < 0 {
			out[i][3] = -1
		}
	}
	return out
}

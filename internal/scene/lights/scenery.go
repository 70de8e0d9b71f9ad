package lights

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/geo/spatial"
	"github.com/puttscape/puttscape/internal/gfx/lighting"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A box has its sides along the axes.
type box struct{ lo, hi geom.Vec3 }

func boxOf(first geom.Vec3, rest ...geom.Vec3) box {
	b := box{first, first}
	for _, p := range rest {
		widen(&b.lo.X, &b.hi.X, p.X)
		widen(&b.lo.Y, &b.hi.Y, p.Y)
		widen(&b.lo.Z, &b.hi.Z, p.Z)
	}
	return b
}

// widen makes an interval hold a number. It is quicker than min and max, which must propagate NaN.
func widen(lo, hi *float64, x float64) {
	if x < *lo {
		*lo = x
	} else if x > *hi {
		*hi = x
	}
}

func (b box) grown(margin float64) box {
	all := geom.Vec3{X: margin, Y: margin, Z: margin}
	return box{b.lo.Sub(all), b.hi.Add(all)}
}

func (b box) plan() geom.Rect { return geom.Bounds(b.lo.Plan(), b.hi.Plan()) }

func (b *box) overlaps(c box) bool {
	return b.lo.X <= c.hi.X && c.lo.X <= b.hi.X && b.lo.Z <= c.hi.Z && c.lo.Z <= b.hi.Z && b.lo.Y <= c.hi.Y && c.lo.Y <= b.hi.Y
}

// A triangle is in world space.
type triangle struct {
	box
	a, b, c geom.Vec3
}

// Scenery is the opaque triangles round a place. Features don't hold rock, rails or the insides of
// landmarks, so a fixture's light is traced through these.
type scenery []*triangle

// A placedPart is a part of a mesh where a node puts it.
type placedPart struct {
	*mesh.Part
	world pose.Matrix
}

// sceneryIn returns what keeps still within each of some boxes.
func sceneryIn(nodes []*mesh.Node, boxes []box) []scenery {
	const partsPerTask = 64
	var index spatial.Index[int]
	for k, b := range boxes {
		index.Add(b.plan(), k)
	}
	var parts []placedPart
	lighting.EachMesh(nodes, 0, func(m *mesh.Mesh, world pose.Matrix, moves bool) {
		for _, part := range m.Parts {
			if !moves && !part.Material.Blend && part.Material.Cutoff == 0 {
				parts = append(parts, placedPart{part, world})
			}
		}
	})
	tasks := slices.Collect(slices.Chunk(parts, partsPerTask))
	shares := make([][]scenery, len(tasks))
	parallel.Each(len(tasks), func(i int) { shares[i] = trianglesIn(tasks[i], boxes, &index) })
	found := make([]scenery, len(boxes))
	for k := range found {
		found[k] = slices.Concat(lists.Map(shares, func(share []scenery) scenery { return share[k] })...)
	}
	return found
}

// trianglesIn returns those of some parts that are in each of some indexed boxes.
func trianglesIn(parts []placedPart, boxes []box, index *spatial.Index[int]) []scenery {
	const batchSize = 32 // triangles, which mostly lie together
	found := make([]scenery, len(boxes))
	var placed []geom.Vec3
	for _, part := range parts {
		placed = slices.Grow(placed[:0], len(part.Positions))
		for _, p := range part.Positions {
			placed = append(placed, part.world.Point(mesh.Widen(p)))
		}
		for indices := range slices.Chunk(part.Indices, 3*batchSize) {
			whole := boxOf(placed[indices[0]])
			for _, i := range indices {
				widen(&whole.lo.X, &whole.hi.X, placed[i].X)
				widen(&whole.lo.Z, &whole.hi.Z, placed[i].Z)
			}
			var batch []triangle // boxes overlap, and share these
			for k := range index.Overlapping(whole.plan()) {
				if batch == nil {
					batch = trianglesOf(placed, indices)
				}
				for i := range batch {
					if batch[i].overlaps(boxes[k]) {
						found[k] = append(found[k], &batch[i])
					}
				}
			}
		}
	}
	return found
}

func trianglesOf(vertices []geom.Vec3, indices []uint32) []triangle {
	all := make([]triangle, len(indices)/3)
	for i := range all {
		a, b, c := vertices[indices[3*i]], vertices[indices[3*i+1]], vertices[indices[3*i+2]]
		all[i] = triangle{boxOf(a, b, c), a, b, c}
	}
	return all
}

// within returns the triangles that may be in a box.
func (s scenery) within(b box) (near scenery) {
	for i := range s {
		if s[i].overlaps(b) {
			near = append(near, s[i])
		}
	}
	return near
}

// firstHit returns the share of the way from one point to another at which a triangle is met, or
// infinity (Möller and Trumbore, "Fast, minimum storage ray-triangle intersection", 1997).
func (s scenery) firstHit(from, to geom.Vec3) float64 {
	const slack = 1e-6 // so that no ray slips between two triangles
	first, reach, step := math.Inf(1), boxOf(from, to), to.Sub(from)
	for _, t := range s {
		if !t.overlaps(reach) {
			continue
		}
		ab, ac, away := t.b.Sub(t.a), t.c.Sub(t.a), from.Sub(t.a)
		p, q := step.Cross(ac), away.Cross(ab)
		k := 1 / ab.Dot(p)
		if u, v, share := away.Dot(p)*k, step.Dot(q)*k, ac.Dot(q)*k; u >= -slack && v >= -slack && u+v <= 1+slack && share > 0 && share <= 1 {
			first = min(first, share)
		}
	}
	return first
}

func (s scenery) blocks(from, to geom.Vec3) bool { return s.firstHit(from, to) <= 1 }

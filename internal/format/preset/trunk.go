package preset

import (
	"iter"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// trunks yields each tree with the trunk of its mesh, in the mesh's own coordinates.
func (j *job) trunks() iter.Seq2[scene.Placed, scene.Solid] {
	return func(yield func(scene.Placed, scene.Solid) bool) {
		known := map[*mesh.Mesh]scene.Solid{}
		for _, p := range j.set.Plants {
			if p.Species.Layer != theme.Trees || !j.keeps("plants") {
				continue
			}
			if _, ok := known[p.Mesh]; !ok {
				known[p.Mesh] = trunkOf(p.Mesh, p.Height/p.Scale.Y, p.Species)
			}
			if !yield(p, known[p.Mesh]) {
				return
			}
		}
	}
}

// trunkOf measures a tree's stem near its foot and under its crown, and returns a post that leans as
// the stem does. The post runs on into a low crown, so that no one walks through the tree.
func trunkOf(m *mesh.Mesh, height float64, species theme.Species) scene.Solid {
	const sides = 6
	// These are shares of the tree's height.
	const (
		foot               = 0.04 // at which the stem is measured; the post goes as far into the ground
		leastTop           = 0.5
		thinnest, thickest = 0.01, 0.12 // the post's radius
	)
	post := func(centre geom.Vec2, radius, y float64) (corners []geom.Vec3) {
		for i := range sides {
			corners = append(corners, centre.Add(geom.Vec2{X: radius}.Rotate(2*math.Pi*float64(i)/sides)).At(y))
		}
		return corners
	}
	low, radius := section(m, foot*height)
	radius = min(max(radius, thinnest*height), thickest*height)
	high, reach := section(m, 0.9*species.Trunk*height)
	if reach == 0 || reach > 2*radius { // it forks or is in leaf there
		high = low
	}
	return scene.Solid{From: post(low, radius, -foot*height), To: post(high, radius, max(species.Trunk, leastTop)*height)}
}

// section returns the middle of a mesh's level cut at a height, and half its width.
func section(m *mesh.Mesh, y float64) (centre geom.Vec2, radius float64) {
	var cut []geom.Vec2
	for _, part := range m.Parts {
		for t := range slices.Chunk(part.Indices, 3) {
			for k := range t {
				if a, b := mesh.Widen(part.Positions[t[k]]), mesh.Widen(part.Positions[t[(k+1)%3]]); (a.Y < y) != (b.Y < y) {
					cut = append(cut, a.Lerp(b, (y-a.Y)/(b.Y-a.Y)).Plan())
				}
			}
		}
	}
	if cut == nil {
		return geom.Vec2{}, 0
	}
	box := geom.Bounds(cut...)
	return box.Centre(), max(box.Size().X, box.Size().Z) / 2
}

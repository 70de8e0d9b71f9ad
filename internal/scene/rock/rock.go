// Package rock models the rock that shows where the ground is steep: cliffs, outcrops and fallen stone.
//
// Steep ground is divided by bedding planes and joints into patches, and each patch is wrapped in a convex
// block. Every piece is a closed solid that is rooted in the terrain, so none floats or can be seen into.
// An [Outcrop] is rock of the same beds that is piled up by a model, for a landmark.
package rock

import (
	"cmp"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

const (
	// rockTriangles is what the rock of up to 18 holes may spend. Longer courses have more.
	rockTriangles     = 36_000
	mostRockTriangles = 400_000
	blockShare        = 0.85 // of the budget; the rest is for loose stone
	overdraft         = 1.06 // of the budget, so that there is some scree however many blocks there are
)

// A Cover says what lies on the ground, and so on the rock that comes out of it.
type Cover interface {
	TurfAt(p geom.Vec2) texture.RGB
	// Snow is 0 or less up to the snow line, and 1 at the summit.
	Snow(height float64) float64
}

// A piece is one block or stone.
type piece struct {
	solid  shape.Polyhedron
	anchor geom.Vec3   // on the ground, within the solid
	facing geom.Vec3   // the ground's normal there
	colour texture.RGB // of its bare faces
	turf   texture.RGB // of its top, if that is turfed
	turfed bool
	loose  bool // it is a heap of small stones
}

// A quarry models the rock of one scene.
type quarry struct {
	*kit.Builder
	seed    uint64
	strata  strata
	keepOff *keepOff
	cover   Cover
}

// Build returns the rock of a course, in a node for each square of the land that has any.
func Build(b *kit.Builder, cover Cover) []*mesh.Node {
	seed := rng.Derive(uint64(b.Course.Seed), "rock")
	q := &quarry{Builder: b, seed: seed, strata: newStrata(seed, b.Theme), keepOff: newKeepOff(b), cover: cover}
	budget := q.budget()
	exposed := q.exposures()
	patches := q.patches(exposed, q.fineReach(exposed, blockShare*budget))

	var blocks, stones []piece
	for _, p := range patches {
		blocks, stones = append(blocks, q.block(p)), append(stones, q.scree(p)...)
	}
	blocks = slices.Concat(blocks, q.tors(), q.fallSides())
	if len(blocks) == 0 {
		return nil
	}
	d := newDrawing(q, "crag")
	// If the budget runs out, it does so on the pieces that are farthest from play.
	for _, lot := range []struct {
		pieces []piece
		upTo   float64
	}{{blocks, budget}, {stones, overdraft * budget}} {
		slices.SortStableFunc(lot.pieces, func(a, b piece) int { return cmp.Compare(q.fromPlay(a.anchor), q.fromPlay(b.anchor)) })
		for _, p := range lot.pieces {
			if float64(d.triangles) < lot.upTo {
				p.solid = q.keepOff.trim(p.solid, p.anchor)
				d.add(p)
			}
		}
	}
	return d.nodes()
}

// budget returns how many triangles the rock may have.
func (q *quarry) budget() float64 {
	budget := float64(min(rockTriangles*max(len(q.Course.Holes), 18)/18, mostRockTriangles))
	if q.Draft || q.Compact {
		return budget * q.Detail.Pick(0.3, 0.35, 1)
	}
	return budget * q.Detail.Pick(0.4, 1, 3)
}

func (q *quarry) fromPlay(p geom.Vec3) float64 { return q.Terrain.FromPlay.At(p.Plan()) }

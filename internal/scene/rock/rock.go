// Package rock models the rock that shows where the ground is steep: cliffs, outcrops and fallen stone.
//
// Steep ground is divided by bedding planes and joints into patches, and each patch is wrapped in a convex
// block. Every piece is a closed solid that is rooted in the terrain, so none floats or can be seen into.
// An [Outcrop] is rock of the same beds that is piled up by a model, for a landmark.
package rock

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// A Cover says what lies on the ground, and so on the rock that comes out of it.
type Cover interface {
	TurfAt(p geom.Vec2) texture.RGB
	// BrightestTurf is a colour that the turf seldom passes.
	BrightestTurf() texture.RGB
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
	seed   uint64
	strata strata
	cover  Cover
	limits limits
}

// A pieceKey names something of the rock that is kept from scene to scene.
type pieceKey struct {
	kind   string
	square int
	cell   cell
}

// Build returns the rock of a course, in a node for each square of the land that has any.
func Build(b *kit.Builder, cover Cover) []*mesh.Node {
	seed := rng.Derive(uint64(b.Course.Seed), "rock")
	q := &quarry{Builder: b, seed: seed, strata: newStrata(seed, b.Theme), cover: cover}
	q.limits = q.withinBudget()
	patches := q.patches()
	lots := make([][]*shownPiece, len(patches)+2)
	parallel.Each(len(lots), func(i int) {
		switch i - len(patches) {
		case 0:
			lots[i] = q.showEach("tor", q.tors())
		case 1:
			lots[i] = q.showEach("fall", q.fallSides())
		default:
			lots[i] = q.piecesOf(patches[i])
		}
	})
	return q.draw(slices.Concat(lots...))
}

// shaping is the layers by which a piece is cut back, and its faces are found to be buried.
const shaping = kit.Meshed | kit.Built | kit.Flown

// piecesOf returns the block of a patch, and the stones that have fallen from it.
func (q *quarry) piecesOf(parts []*patch) []*shownPiece {
	digests := lists.Map(parts, func(p *patch) uint64 { return p.digest })
	return kit.Reuse(q.Builder, pieceKey{kind: "block", cell: parts[0].onSide(parts[0].joins)}, digests, shaping|kit.Ground|kit.Painted, func() ([]*shownPiece, geom.Rect) {
		p := joined(parts)
		// The ground is probed beyond the patch, and stones roll from it.
		area := geom.Bounds(geom.Plan(p.points)...).Grow(2 * levelProbe)
		pieces := []piece{q.block(p)}
		if top, foot := q.ends(p); foot && (!top || p.area >= 1) {
			stones := slices.DeleteFunc(q.scree(p), func(s piece) bool { return q.fromPlay(s.anchor) > q.limits.stones })
			pieces, area = append(pieces, stones...), area.Grow(screeRun)
		}
		var shown []*shownPiece
		for _, one := range pieces {
			shown, area = append(shown, q.show(one)...), area.Union(one.reach())
		}
		return shown, area
	})
}

// showEach returns those of some pieces that show.
func (q *quarry) showEach(kind string, pieces []piece) (shown []*shownPiece) {
	type key struct {
		kind   string
		anchor geom.Vec3
	}
	for _, p := range pieces {
		shown = append(shown, kit.Reuse(q.Builder, key{kind, p.anchor}, p, shaping, func() ([]*shownPiece, geom.Rect) { return q.show(p), p.reach() })...)
	}
	return shown
}

// reach returns the area in which a piece looks for what it must keep off.
func (p piece) reach() geom.Rect {
	return geom.Bounds(geom.Plan(p.solid.Corners())...).Grow(max(berth, cameraBerth))
}

// fromPlay returns a distance that no local revision changes.
func (q *quarry) fromPlay(p geom.Vec3) float64 { return q.Terrain.FromFirstPlay.At(p.Plan()) }

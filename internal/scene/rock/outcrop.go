package rock

import (
	"math"
	"math/rand/v2"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// An Outcrop is rock that a model piles up, about the model's own origin. It is made of convex pieces
// that overlap, and only the faces that show are drawn.
type Outcrop struct {
	drawing *drawing
	random  *rand.Rand
	ground  func(geom.Vec2) float64
	bounds  shape.Polyhedron
	voids   []shape.Polyhedron
	pieces  []piece
	// Wetness returns how far water darkens the rock at a point, from 0 to 1.
	Wetness func(geom.Vec3) float64
	// Gloom returns how far the rock at a point is darkened as the depth of a cave is, from 0 to 1.
	Gloom func(geom.Vec3) float64
}

// NewOutcrop returns an empty outcrop that will keep within some bounds. Its materials are named after it.
func NewOutcrop(b *kit.Builder, name string, random *rand.Rand, bounds shape.Polyhedron, ground func(geom.Vec2) float64) *Outcrop {
	seed := random.Uint64()
	q := &quarry{Builder: b, seed: seed, strata: newStrata(seed, b.Theme)}
	// Seen from so near, laminated rock needs thinner beds than a cliff's, and massive rock thicker ones.
	q.strata.thickness *= 1.2 - 0.53*q.strata.bedded
	none := func(geom.Vec3) float64 { return 0 }
	return &Outcrop{drawing: newDrawing(q, name), random: rng.New(seed, "outcrop"), ground: ground, bounds: bounds, Wetness: none, Gloom: none}
}

// Coarsen makes the beds at least so thick on average, for a model that has much rock and few triangles.
func (o *Outcrop) Coarsen(thickness float64) {
	o.drawing.strata.thickness = max(o.drawing.strata.thickness, thickness)
}

// KeepClear keeps all the rock that is added from now on out of a convex space.
func (o *Outcrop) KeepClear(void shape.Polyhedron) { o.voids = append(o.voids, void) }

// Stone adds a broken stone, with its middle at a point. Its height over that is a share of its radius.
func (o *Outcrop) Stone(centre geom.Vec3, radius, height float64) {
	const sides = 3
	p := o.drawing.broken(centre, geom.Vec3{Y: 1}, radius, height, o.random)
	// One that is not deep in the ground shows its underside, so that tapers.
	if centre.Y-o.ground(centre.Plan()) > radius {
		for _, out := range shape.Regular(geom.Vec2{}, 1, sides, 2*math.Pi*o.random.Float64()) {
			under := out.At(-1).Unit()
			p.solid = p.solid.Cut(under, centre.Dot(under)+0.62*radius)
		}
	}
	o.add(p)
}

// Boulder beds a stone in whatever lies under a point, be that rock or the ground, unless it would roll off.
func (o *Outcrop) Boulder(over geom.Vec3, radius, height float64) {
	if at, normal := o.Under(over); normal.Plan().Len() < reposeSlope*normal.Y {
		o.Stone(at, radius, height)
	}
}

// Ledge adds a slab with a level top on a convex outline, which is counter-clockwise. It is undercut by
// some distance for each metre down.
func (o *Outcrop) Ledge(outline geom.Polygon, bottom, top, undercut float64) {
	rim := shape.Flat(outline, top)
	middle := shape.Mean(rim)
	solid := shape.Cube(middle, uncut).Cut(geom.Vec3{Y: 1}, top).Cut(geom.Vec3{Y: -1}, -bottom)
	for i := range outline {
		e := outline.Edge(i)
		side := e.A.Sub(e.B).Left().Unit().At(-undercut * (0.6 + 0.8*o.random.Float64())).Unit()
		solid = solid.Cut(side, rim[i].Dot(side))
	}
	s := o.drawing.strata
	o.add(piece{solid: solid, colour: s.colour(s.bedAt(top), 1, o.random.Float64())})
}

// Heap adds a pile of spoil, from an apex down to a rim that is counter-clockwise and in the ground.
func (o *Outcrop) Heap(apex geom.Vec3, rim []geom.Vec3) {
	solid := shape.Cube(apex, uncut).Cut(geom.Vec3{Y: -1}, shape.Support(rim, geom.Vec3{Y: -1})+kit.Footing)
	for i, a := range rim {
		if side := mesh.Normal([]geom.Vec3{a, rim[(i+1)%len(rim)], apex}); side.Y > 0 {
			solid = solid.Cut(side, apex.Dot(side))
		}
	}
	o.add(piece{solid: solid.Chip(geom.Vec3{Y: 1}, 0.1), colour: o.drawing.strata.dark, loose: true})
}

// Spike adds a stalactite or a stalagmite, from a root in the rock to its tip.
func (o *Outcrop) Spike(root geom.Vec3, length, radius float64) {
	const sides = 5
	s, way := o.drawing.strata, geom.Vec3{Y: math.Copysign(1, length)}
	// A blunt cone at the root flares the slender one into the rock.
	for _, cone := range [2][2]float64{{math.Abs(length), 0.6 * radius}, {0.55 * math.Abs(length), radius}} {
		tip := root.Add(way.Scale(cone[0]))
		solid := shape.Cube(root, uncut).Cut(way.Scale(-1), cone[1]-root.Dot(way)).Cut(way, tip.Dot(way)-0.02)
		for _, out := range shape.Regular(geom.Vec2{}, 1, sides, 2*math.Pi*o.random.Float64()) {
			side := out.At(way.Y * cone[1] / cone[0]).Unit()
			solid = solid.Cut(side, tip.Dot(side)+0.008)
		}
		o.add(piece{solid: solid, colour: s.light.Mix(texture.Linear(o.drawing.Theme.Built.Sand), 0.25)})
	}
}

// add keeps what is left of a piece within the bounds and outside the voids.
func (o *Outcrop) add(p piece) {
	for _, f := range o.bounds {
		p.solid = o.behind(p.solid, f.Normal, o.bounds.Support(f.Normal))
	}
	for _, void := range o.voids {
		p.solid = o.clearOf(p.solid, void)
	}
	if len(p.solid) > 0 {
		p.anchor = shape.Mean(p.solid.Corners())
		o.pieces = append(o.pieces, p)
	}
}

// behind cuts a solid back to a plane. The cut is askew, so that no two pieces end in one flat face.
func (o *Outcrop) behind(solid shape.Polyhedron, normal geom.Vec3, offset float64) shape.Polyhedron {
	const skew = 0.13
	if solid.Support(normal) <= offset {
		return solid
	}
	solid = solid.Cut(normal, offset)
	if len(solid) == 0 {
		return nil
	}
	askew := normal.Add(geom.Vec3{X: spread(o.random, skew), Y: spread(o.random, skew), Z: spread(o.random, skew)}).Unit()
	return solid.Cut(askew, -shape.Support(solid[len(solid)-1].Corners, askew.Scale(-1))-0.003)
}

// clearOf cuts a solid back from a void, by the plane on a face or an edge of the void that takes the
// least from it.
func (o *Outcrop) clearOf(solid, void shape.Polyhedron) shape.Polyhedron {
	var best geom.Vec3
	leastLoss := math.Inf(1)
	for i, f := range void {
		for _, other := range void[i:] {
			if f.Normal.Dot(other.Normal) < -0.5 {
				continue
			}
			out := f.Normal.Add(other.Normal).Unit()
			reach := solid.Support(out.Scale(-1))
			if loss := (reach + void.Support(out)) / (reach + solid.Support(out)); loss < leastLoss {
				best, leastLoss = out, loss
			}
		}
	}
	if len(solid) == 0 || leastLoss <= 0 {
		return solid
	}
	return o.behind(solid, best.Scale(-1), -void.Support(best))
}

// Cast returns where a ray along a unit vector first meets the rock, and the normal there.
func (o *Outcrop) Cast(from, way geom.Vec3) (at, normal geom.Vec3, met bool) {
	nearest := math.Inf(1)
	for _, p := range o.pieces {
		if distance, n := p.solid.Entry(from, way); distance < nearest {
			at, normal, nearest, met = from.Add(way.Scale(distance)), n, distance, true
		}
	}
	return at, normal, met
}

// Under returns the point of the rock or the ground below a point, and the normal there. The normal is
// zero if the point is in the rock.
func (o *Outcrop) Under(p geom.Vec3) (at, normal geom.Vec3) {
	ground := o.ground(p.Plan())
	if at, normal, met := o.Cast(p, geom.Vec3{Y: -1}); met && at.Y > ground {
		return at, normal
	}
	return p.Plan().At(ground), geom.Vec3{Y: 1}
}

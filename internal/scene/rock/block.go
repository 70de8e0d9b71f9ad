package rock

import (
	"math"
	"math/rand/v2"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	rootDepth  = 0.45 // m that a block reaches back into the hill
	levelProbe = 0.8  // m from a patch at which the ground shows whether the face goes on
)

// A frame is the directions of a face: level out of the hill, level along it, and across the beds.
type frame struct{ out, along, up geom.Vec3 }

func (f frame) towards(out, along, up float64) geom.Vec3 {
	return f.out.Scale(out).Add(f.along.Scale(along)).Add(f.up.Scale(up)).Unit()
}

func (q *quarry) frameOf(p *patch) frame {
	out := p.normal.Plan().Unit()
	if out.Len() < 0.5 {
		out = geom.Vec2{X: 1}
	}
	return frame{out.At(0), out.Left().At(0), q.strata.up()}
}

// spread returns a random number within some distance of 0.
func spread(random *rand.Rand, most float64) float64 { return most * (2*random.Float64() - 1) }

// ends reports whether a patch is at the top of its face, and whether it is at the foot.
func (q *quarry) ends(p *patch) (top, foot bool) {
	const gentle = 0.5 * levelProbe // m of rise
	high, low := extremes(p.points)
	beyond := q.frameOf(p).out.Plan().Scale(levelProbe)
	ground := q.Course.Ground
	return ground.At(high.Plan().Sub(beyond))-high.Y < gentle, low.Y-ground.At(low.Plan().Add(beyond)) < gentle
}

func extremes(points []geom.Vec3) (highest, lowest geom.Vec3) {
	highest, lowest = points[0], points[0]
	for _, p := range points {
		if p.Y > highest.Y {
			highest = p
		}
		if p.Y < lowest.Y {
			lowest = p
		}
	}
	return highest, lowest
}

// block wraps a patch in a block of its bed.
func (q *quarry) block(p *patch) piece {
	s, f := q.strata, q.frameOf(p)
	random := rng.New(q.seed, "block", p.bed, key(p.column), key(p.joint), p.side)
	middle := shape.Mean(p.points)
	top, foot := q.ends(p)
	solid := q.slab(p, f, random, foot)
	solid = q.faced(solid, p, f, random)
	solid = q.weathered(solid, f, random, q.bevelsAt(p.tier))

	b := piece{solid: solid, anchor: middle, facing: p.normal.Unit(), colour: s.colour(p.bed, 1<<p.tier, random.Float64())}
	high, _ := extremes(p.points)
	behind := high.Plan().Sub(f.out.Plan().Scale(levelProbe))
	if top && !foot && q.Course.Ground.Slope(behind).Len() < reposeSlope && random.Float64() < 0.9 {
		b.turfed, b.turf = true, q.cover.TurfAt(behind)
		if q.Theme.Ground.Cover == theme.Sand {
			b.turf = b.turf.Mix(b.colour, 0.5) // it is the rock's own dust
		}
	}
	return b
}

// slab returns the part of a patch's bed that lies between its joints, as yet with no face.
func (q *quarry) slab(p *patch, f frame, random *rand.Rand, foot bool) shape.Polyhedron {
	const snap = 0.25 // m within which a patch is taken to reach its bedding plane
	const far = 40    // m, larger than any block
	s, middle := q.strata, shape.Mean(p.points)
	massive := 1 - s.bedded
	plane := func(bed int) float64 { return (s.floor(bed) + s.throw(p.column)) * f.up.Y }
	top, bottom := shape.Support(p.points, f.up)+0.06, -shape.Support(p.points, f.up.Scale(-1))
	if roof := plane(p.bed + 1<<p.tier); roof-top < snap {
		top = roof
	}
	bottom = max(bottom-snap, plane(p.bed)) - 0.03 - 0.2*massive
	if foot {
		bottom -= rootDepth + 0.2
	}
	tilt := 0.03 + 0.22*massive
	roof := f.towards(0.05+0.2*massive+spread(random, tilt), spread(random, tilt), 1)
	onTop := middle.Add(f.up.Scale(top + 0.25*massive*random.Float64() - middle.Dot(f.up)))
	solid := shape.Cube(middle, far).Cut(roof, onTop.Dot(roof)).Cut(f.up.Scale(-1), -bottom)

	// On a spur or a summit the back and the sides are in the open, so they lean in, but not so far as to make a pyramid.
	taper := 0.6 * (1 - p.flatness())
	back := f.towards(-1, 0, 0.25+taper)
	solid = solid.Cut(back, shape.Support(p.points, back)+rootDepth)
	for _, side := range [2]float64{-1, 1} {
		joint := f.towards(0.12+spread(random, 0.15), side, 0.04+taper+spread(random, 0.06)+side*s.lean.Dot(f.along.Plan()))
		solid = solid.Cut(joint, shape.Support(p.points, joint)+0.1)
	}
	return solid
}

// faced cuts the front of a slab. Hard beds and some whole columns stand out, as ledges and buttresses.
func (q *quarry) faced(solid shape.Polyhedron, p *patch, f frame, random *rand.Rand) shape.Polyhedron {
	s, normal := q.strata, p.normal.Unit()
	buttress := rng.At(s.seed, key(p.column), 4)
	proud := 0.07 + (0.12+0.24*s.bedded)*s.hardness(p.bed) + 0.4*buttress*buttress*buttress + (0.28-0.16*s.bedded)*random.Float64()
	proud *= (1 + 0.15*float64(p.tier)) * p.flatness() * p.flatness()
	// The face is steeper than the hill, so that it climbs in steps.
	batter := (0.45 - 0.25*s.bedded) * normal.Y
	for _, yaw := range [3]float64{0, -0.55, 0.55} {
		front := f.towards(1, yaw+spread(random, 0.18), batter+spread(random, 0.2-0.1*s.bedded))
		outer, mean := shape.Support(p.points, front), shape.Mean(p.points).Dot(front)
		solid = solid.Cut(front, outer-0.4*(outer-mean)*normal.Y+proud*(1-0.6*math.Abs(yaw)))
	}
	return solid.Cut(normal, shape.Support(p.points, normal)+0.2+0.6*proud)
}

// bevelsAt returns how many edges and corners of a block are worn away. Coarse tiers are seen from afar.
func (q *quarry) bevelsAt(tier int) int {
	if q.Draft || q.Compact || q.Detail == kit.Low {
		return [...]int{2, 1, 1, 0}[tier]
	}
	return [...]int{4, 4, 2, 1}[tier]
}

// weathered wears away some of a block's edges and corners, starting with those that show most.
func (q *quarry) weathered(solid shape.Polyhedron, f frame, random *rand.Rand, bevels int) shape.Polyhedron {
	height := solid.Support(f.up) + solid.Support(f.up.Scale(-1))
	size := min(height, solid.Support(f.along)+solid.Support(f.along.Scale(-1)), 2)
	wear := 1.4 - q.Theme.Rocks.Angularity
	side := math.Copysign(1, spread(random, 1))
	for i := range bevels {
		if i%2 == 0 { // the top edge, and later the bottom one
			edge := f.towards(1, spread(random, 0.1), 1.05*float64(1-i))
			solid = solid.Chip(edge, size*wear*(0.07+0.09*random.Float64()))
			continue
		}
		corner := f.towards(0.8, side*(0.5+random.Float64()), 0.5+random.Float64())
		solid, side = solid.Chip(corner, size*(0.05+0.18*random.Float64())*(1.2-0.6*q.strata.bedded)), -side
	}
	return solid
}

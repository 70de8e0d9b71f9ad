package rock

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
)

const (
	reposeSlope = 0.6  // on which a fallen stone comes to rest
	screeRun    = 3.5  // m that a stone rolls, at most
	screeReach  = 22.0 // m from play, beyond which only the large stones are modelled
)

// stone returns a broken stone that is bedded in the ground. Its height is a share of its radius.
func (q *quarry) stone(at geom.Vec2, radius, height float64, random *rand.Rand) piece {
	normal := q.Course.Ground.Slope(at).Scale(-1).At(1).Unit()
	return q.broken(at.At(q.Terrain.Mesh.At(at)), normal, radius, height, random)
}

// broken returns a stone about a point of a surface that has some normal.
func (q *quarry) broken(centre, normal geom.Vec3, radius, height float64, random *rand.Rand) piece {
	const small = 0.22 // m; a stone with a lesser radius keeps its corners
	up := normal.Add(geom.Vec3{X: spread(random, 0.6), Y: 1, Z: spread(random, 0.6)}).Unit()
	out := up.Cross(geom.Vec2{X: 1}.Rotate(2 * math.Pi * random.Float64()).At(0)).Unit()
	f := frame{out, up.Cross(out), up}
	solid := shape.Cube(centre, 4*radius*max(height, 1))
	cut := func(normal geom.Vec3, reach float64) { solid = solid.Cut(normal, centre.Dot(normal)+reach) }
	cut(up, radius*height)
	cut(up.Scale(-1), 1.5*radius)
	const sides = 5
	for i := range sides {
		sin, cos := math.Sincos(2*math.Pi*float64(i)/sides + spread(random, 0.3))
		cut(f.towards(cos, sin, 0.3*random.Float64()-0.05), radius*(0.6+0.2*math.Abs(cos)+0.2*random.Float64()))
	}
	for i := 0; i < 4 && radius > small && !q.Compact && !q.Draft; i++ {
		sin, cos := math.Sincos(math.Pi*float64(i)/2 + spread(random, 0.6))
		solid = solid.Chip(f.towards(cos, sin, 0.7+0.6*random.Float64()), radius*(0.12+0.2*random.Float64()))
	}
	return piece{solid: solid, anchor: centre, facing: normal, colour: q.strata.dark.Mix(q.strata.light, 0.25+0.6*random.Float64())}
}

// scree returns the stones that lie below a patch at the foot of a face: many small ones, and now and then a block.
func (q *quarry) scree(p *patch) (stones []piece) {
	random := rng.New(q.seed, "scree", p.bed, key(p.column), key(p.joint), p.side)
	f := q.frameOf(p)
	_, low := extremes(p.points)
	length := shape.Support(p.points, f.along) + shape.Support(p.points, f.along.Scale(-1))
	middle := low.Add(f.along.Scale(shape.Mean(p.points).Sub(low).Dot(f.along)))
	// Stone gathers in fans, under the columns that shed most.
	shed := rng.At(q.seed, key(p.column), 5)
	for range int(length*(0.4+4*shed*shed) + random.Float64()) {
		size, run := random.Float64(), random.Float64()
		radius := 0.07 + 0.12*size + 0.4*size*size*size*size
		at := middle.Add(f.along.Scale(spread(random, length/2))).Add(f.out.Scale(0.45 + run*run*(1+2*size))).Plan()
		seen := radius > 0.25*q.fromPlay(middle)/screeReach && (!q.Draft || radius > 0.25)
		if seen && q.Course.Ground.Slope(at).Len() < reposeSlope && q.aboveTheDeep(at) {
			stones = append(stones, q.stone(at, radius, 0.5+0.4*random.Float64(), random))
		}
	}
	return stones
}

func (q *quarry) aboveTheDeep(p geom.Vec2) bool {
	return q.Course.Sea == nil || q.Course.Ground.At(p) > q.Course.Sea.Level-deepestRock
}

// tors returns the groups of blocks that crown the summits of high land.
func (q *quarry) tors() (blocks []piece) {
	const (
		spacing    = 2.5 // m between the places tried
		around     = 5.0 // m, the radius within which a summit is judged
		prominence = 0.9 // m that it stands over the ground at that radius
		fromPlay   = 2.0 // m
	)
	ground := q.Course.Ground
	area := ground.Bounds()
	for row := int(math.Ceil(area.Min.Z / spacing)); float64(row)*spacing < area.Max.Z; row++ {
		for col := int(math.Ceil(area.Min.X / spacing)); float64(col)*spacing < area.Max.X; col++ {
			at := geom.Vec2{X: float64(col), Z: float64(row)}.Scale(spacing)
			least, mean := q.standsOver(at, around)
			if least < 0.2*prominence || mean < prominence || q.Terrain.FromFirstPlay.At(at) < fromPlay || !q.aboveTheDeep(at) {
				continue
			}
			random := rng.New(q.seed, "tor", col, row)
			for i := range random.IntN(5) {
				radius := (0.45 + 0.5*random.Float64()) / (1 + 0.4*float64(i))
				beside := at.Add(geom.Vec2{X: spread(random, 1.1), Z: spread(random, 1.1)})
				if ground.Slope(beside).Len() < reposeSlope {
					blocks = append(blocks, q.stone(beside, radius, 0.5+0.4*random.Float64(), random))
				}
			}
		}
	}
	return blocks
}

// standsOver returns the least and the mean height of a point over the ground at a radius round it.
func (q *quarry) standsOver(p geom.Vec2, radius float64) (least, mean float64) {
	ground := q.Course.Ground
	var over [4]float64
	for i, d := range [...]geom.Vec2{{X: radius}, {X: -radius}, {Z: radius}, {Z: -radius}} {
		over[i] = ground.At(p) - ground.At(p.Add(d))
		mean += over[i] / 4
	}
	return slices.Min(over[:]), mean
}

// fallSides returns the boulders that frame each waterfall, on both banks at its lip and at its foot.
func (q *quarry) fallSides() (blocks []piece) {
	for _, s := range q.Course.Streams {
		falls := func(i int) bool { return i >= 0 && i+1 < len(s.Points) && s.Reach(i) == site.Fall }
		for i, middle := range s.Points {
			if falls(i-1) == falls(i) {
				continue
			}
			random := rng.New(q.seed, "fall", int(100*middle.X), int(100*middle.Z))
			left, right := s.Banks(i)
			for _, bank := range [2]geom.Vec3{left, right} {
				radius := 0.3 + 0.25*random.Float64()
				at := bank.Plan().Add(bank.Sub(middle).Plan().Unit().Scale(0.8 * radius))
				if q.Course.Ground.Bounds().Contains(at) && q.Course.Ground.Slope(at).Len() < 2 {
					blocks = append(blocks, q.stone(at, radius, 0.8, random))
				}
			}
		}
	}
	return blocks
}

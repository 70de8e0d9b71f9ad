package rock

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/scene/kit"
)

const (
	coarsestTier = 3
	tierSpacing  = 2.6  // how many times farther from play each tier starts than the last
	tierLength   = 1.45 // how many times longer its blocks are
)

// A cell is a room between beds and joints. Each tier's cells take in twice as many beds as the last's.
type cell struct {
	tier, bed     int     // bed is the lowest
	column, joint float64 // ids from 0 to 1
	side          int     // tells apart faces that look opposite ways, as across a gully
}

// A patch is the bare ground within one cell.
type patch struct {
	cell
	points []geom.Vec3
	normal geom.Vec3 // the sum, by area
	area   float64
}

// flatness is 1 for a plane, and less the more that a patch curves.
func (p *patch) flatness() float64 { return p.normal.Len() / p.area }

// tierAt returns how coarse the blocks are at some distance from play, if the finest stop at a reach.
func tierAt(distance, reach float64) (tier int) {
	for ; tier < coarsestTier && distance > reach; reach *= tierSpacing {
		tier++
	}
	return tier
}

// blockLength returns the distance between the joints of a tier.
func (s strata) blockLength(tier int) float64 {
	length := s.length
	for range tier {
		length *= tierLength
	}
	return length
}

// fineReach returns how far from play the finest blocks can go within a budget of triangles.
func (q *quarry) fineReach(exposed []exposure, budget float64) float64 {
	const farthest, nearest, stride = 9.0, 0.3, 7
	const plain, perBevel = 21, 4 // the triangles of a block
	var perArea [coarsestTier + 1]float64
	for tier := range perArea {
		// Master joints and the edges of faces cut many blocks short, and more of the large ones.
		perBlock := float64(plain+perBevel*q.bevelsAt(tier)) * [...]float64{0.95, 1.3, 2, 3}[tier]
		perArea[tier] = perBlock / (q.strata.blockLength(tier) * q.strata.thickness * float64(int(1)<<tier))
	}
	reach := farthest
	for ; reach > nearest; reach *= 0.8 {
		cost := 0.0
		for i := 0; i < len(exposed); i += stride {
			cost += stride * exposed[i].area * perArea[tierAt(q.fromPlay(exposed[i].at), reach)]
		}
		if cost <= budget {
			break
		}
	}
	return reach
}

// patches sorts the bare ground into cells, and leaves out the scraps.
func (q *quarry) patches(exposed []exposure, reach float64) (large []*patch) {
	const leastArea = 0.14 // m², in the finest tier
	var all []*patch
	byCell, tiers := map[cell]*patch{}, map[float64]int{}
	for _, e := range exposed {
		c := q.cellOf(e.at, reach, tiers)
		if c.tier == coarsestTier && e.normal.Plan().Len() < kit.CliffSlope*e.normal.Y {
			continue // so large a block would lie on a gentle slope like a lid
		}
		if first := byCell[c]; first != nil && first.normal.Plan().Dot(e.normal.Plan()) < 0 {
			c.side = 1
		}
		p := byCell[c]
		if p == nil {
			p = &patch{cell: c}
			byCell[c], all = p, append(all, p)
		}
		p.points, p.normal, p.area = append(p.points, e.at), p.normal.Add(e.normal.Scale(e.area)), p.area+e.area
	}
	for _, p := range all {
		if p.area > leastArea*float64(1+p.tier*p.tier) {
			large = append(large, p)
		}
	}
	return large
}

// cellOf returns the cell that holds a point. tiers remembers the tier of each column.
func (q *quarry) cellOf(p geom.Vec3, reach float64, tiers map[float64]int) cell {
	s := q.strata
	column, middle := s.joints(0, p, columnWidth)
	tier, known := tiers[column]
	if !known {
		tier = tierAt(q.Terrain.FromPlay.At(middle), reach)
		tiers[column] = tier
	}
	c := cell{tier: tier, column: column}
	bed := s.bedAt(s.level(p) - s.throw(column))
	// Here and there beds have not parted, so that thick blocks stand among thin ones.
	for c.tier < 2 && rng.At(s.seed+uint64(c.tier), bed>>(c.tier+1), key(column)) < 0.5-0.27*s.bedded {
		c.tier++
	}
	c.bed = bed >> c.tier << c.tier
	// Massive rock keeps its joints through several beds.
	pattern := c.bed
	if s.bedded < 0.5 {
		pattern >>= 2
	}
	c.joint, _ = s.joints(1<<20+pattern*(coarsestTier+1)+c.tier, p, s.blockLength(c.tier))
	return c
}

// throw returns how much higher the beds lie in a column than in the site as a whole.
func (s strata) throw(column float64) float64 {
	return 2 * s.thickness * (1 - s.bedded) * (1 - s.bedded) * (column - 0.5)
}

// key turns an id into a whole number, to be hashed.
func key(id float64) int { return int(id * math.MaxInt32) }

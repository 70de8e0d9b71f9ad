package rock

import (
	"hash/maphash"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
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

	// These are set in the part of a patch that lies in one square.
	digest uint64 // a hash of its points
	joins  int    // the side of the whole patch
}

func (c cell) onSide(side int) cell {
	c.side = side
	return c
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

// patches sorts the bare ground into cells, and leaves out the scraps. Each patch comes as its parts in the squares
// of the land, so that only the squares that change are sampled again.
func (q *quarry) patches() (large [][]*patch) {
	const side, mostAcross, leastArea = 6.0, 32, 0.14 // m; a count; m², in the finest tier
	squares := q.Terrain.Mesh.Squares(side, mostAcross)
	parts := make([][]patch, squares.Count())
	parallel.Each(len(parts), func(i int) {
		parts[i] = kit.Reuse(q.Builder, pieceKey{kind: "patches", square: i}, nil, kit.Ground|kit.Built, func() ([]patch, geom.Rect) {
			return q.partsIn(squares.Area(i)), squares.Area(i).Grow(q.pitch() + max(q.Course.Ground.Cell, 0.3))
		})
	})
	var all [][]*patch
	byCell := map[cell]int{}
	for _, part := range slices.Concat(parts...) {
		if first, known := byCell[part.onSide(0)]; known && all[first][0].normal.Plan().Dot(part.normal.Plan()) < 0 {
			part.joins = 1
		}
		i, known := byCell[part.onSide(part.joins)]
		if !known {
			i = len(all)
			byCell[part.onSide(part.joins)], all = i, append(all, nil)
		}
		all[i] = append(all[i], &part)
	}
	for _, whole := range all {
		area, tier := 0.0, whole[0].tier
		for _, part := range whole {
			area += part.area
		}
		if area > leastArea*float64(1+tier*tier) {
			large = append(large, whole)
		}
	}
	return large
}

var digestSeed = maphash.MakeSeed()

// partsIn sorts the bare ground of one square into cells.
func (q *quarry) partsIn(square geom.Rect) (parts []patch) {
	byCell, tiers := map[cell]int{}, map[float64]int{}
	for _, e := range q.exposures(square) {
		c := q.cellOf(e.at, tiers)
		if c.tier == coarsestTier && e.normal.Plan().Len() < kit.CliffSlope*e.normal.Y {
			continue // so large a block would lie on a gentle slope like a lid
		}
		i, known := byCell[c]
		if known && parts[i].normal.Plan().Dot(e.normal.Plan()) < 0 {
			c.side = 1
			i, known = byCell[c]
		}
		if !known {
			i = len(parts)
			byCell[c], parts = i, append(parts, patch{cell: c})
		}
		p := &parts[i]
		p.points, p.normal, p.area = append(p.points, e.at), p.normal.Add(e.normal.Scale(e.area)), p.area+e.area
		p.digest += maphash.Comparable(digestSeed, e)
	}
	return parts
}

// joined returns the patch that some parts make.
func joined(parts []*patch) *patch {
	whole := &patch{cell: parts[0].onSide(parts[0].joins)}
	for _, p := range parts {
		whole.points, whole.normal, whole.area = append(whole.points, p.points...), whole.normal.Add(p.normal), whole.area+p.area
	}
	return whole
}

// cellOf returns the cell that holds a point. tiers remembers the tier of each column.
func (q *quarry) cellOf(p geom.Vec3, tiers map[float64]int) cell {
	s := q.strata
	column, middle := s.joints(0, p, columnWidth)
	tier, known := tiers[column]
	if !known {
		tier = tierAt(q.Terrain.FromFirstPlay.At(middle), q.limits.finest)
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

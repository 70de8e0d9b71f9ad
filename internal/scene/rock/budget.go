package rock

import (
	"math"

	"github.com/puttscape/puttscape/internal/site/focus"
)

const (
	// rockTriangles is about what the rock of up to 18 holes may spend. Longer courses have more.
	rockTriangles     = 36_000
	mostRockTriangles = 400_000
	blockShare        = 0.95 // of the budget; the rest is for loose stone
	overdraft         = 1.06 // of the budget, so that there is some scree however many blocks there are
)

// limits are the distances from play at which the finest blocks stop, and all blocks, and loose stones.
type limits struct{ finest, blocks, stones float64 }

// budget returns about how many triangles the rock may have.
func (q *quarry) budget() float64 {
	budget := float64(min(rockTriangles*max(q.Terrain.Holes, 18)/18, mostRockTriangles))
	if q.Draft || q.Compact {
		return budget * q.Detail.Pick(0.3, 0.35, 1)
	}
	return budget * q.Detail.Pick(0.4, 1, 3)
}

// withinBudget returns the limits that keep to the budget. The triangles are estimated from the focus, and not
// counted, since a count would let a change in one place reach every other.
func (q *quarry) withinBudget() limits {
	const farthest, nearest = 9.0, 0.3 // m
	l, budget := limits{finest: farthest}, q.budget()
	blocks := func(band int) float64 { return q.blockCost(band, l.finest) }
	for ; ; l.finest *= 0.8 {
		if reach, _ := q.affordable(blockShare*budget, blocks); math.IsInf(reach, 1) || l.finest < nearest {
			break
		}
	}
	var spent float64
	l.blocks, spent = q.affordable(budget, blocks)
	l.stones, _ = q.affordable(overdraft*budget-spent, q.stoneCost)
	return l
}

// affordable returns how far from play some triangles last, given the cost of each band of distance, and how many are spent.
func (q *quarry) affordable(budget float64, cost func(band int) float64) (distance, spent float64) {
	for band := range q.Terrain.Faces {
		if more := cost(band); spent+more > budget {
			return distance + (focus.Band(band)-distance)*(budget-spent)/more, budget
		}
		distance, spent = focus.Band(band), spent+cost(band)
	}
	return math.Inf(1), spent
}

// blockCost returns about how many triangles the blocks of a band have, if the finest stop at a reach.
func (q *quarry) blockCost(band int, reach float64) float64 {
	const plain, perBevel = 21, 4 // the triangles of a block
	tier := tierAt(0.9*focus.Band(band), reach)
	// Master joints cut many blocks short, and more of the large ones. So do beds, and the edges of faces.
	// The weights are fitted to generated courses, whose blocks they give within a tenth.
	inFaces := [...]float64{0.95, 1.3, 2, 3}[tier] * (0.75 + 0.33*q.strata.bedded) * float64(q.Terrain.Faces[band]) / (q.strata.thickness * float64(int(1)<<tier))
	atBrinks := 0.22 * float64(q.Terrain.Brinks[band])
	return float64(plain+perBevel*q.bevelsAt(tier)) * (inFaces + atBrinks) / q.strata.blockLength(tier)
}

// stoneCost returns about how many triangles the loose stones of a band have.
func (q *quarry) stoneCost(band int) float64 {
	const perMetre = 4 // round the faces
	return perMetre * float64(q.Terrain.Brinks[band])
}

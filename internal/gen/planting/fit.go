package planting

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	// flightMargin is the air between a tree's crown and a green, in m, that the camera flies through.
	flightMargin = 0.35
	// Beside a green a plant stays under a line that starts this high, in m, and rises at this slope.
	viewHeight, viewSlope = 0.35, 1.1
	// Trees, whose trunks can be seen between, have a line of their own.
	treeViewHeight, treeViewSlope = 2.6, 0.65

	mostOverhang = 0.5 // m from the edge of a bush down to the ground

	maturity = 3.5 // turns in which a cell's plant gains two thirds of its growth
	pruning  = 0.9 // a plant that is short of room tries again at this share of its height
)

// fit returns the plant that a seedling grows into as one species: as tall as its age makes it, or as
// near to that as there is room for. It reports false if there is too little.
func (g *garden) fit(l layer, species *theme.Species, s seedling, stand uint64) (sapling, bool) {
	if !g.wadeable(l.name, s.at) || g.barren(s.at) {
		return sapling{}, false
	}
	variant := variantOf(species, s, stand)
	if len(g.theme.PlantModels(*species)) > 0 {
		species = new(g.theme.Variant(*species, variant))
	}
	height, spread, least := g.sizeOf(l, species, s)
	at := g.spotAt(l.name, s.at)
	for height = min(height, at.tallest, min(at.room, g.footing(species, s.at))/spread); height >= least; height *= pruning {
		p := saplingOf(species, site.Plant{
			Layer: l.name, Species: species.Name, Variant: variant,
			Position: s.at.At(g.Ground.At(s.at)), Heading: 2 * math.Pi * s.chance(chanceHeading), Height: height, Radius: height * spread,
		})
		if g.clears(at, &p) {
			return p, true
		}
	}
	return sapling{}, false
}

// wadeable reports whether a point is dry, or shallow enough for a layer.
func (l *land) wadeable(layer string, p geom.Vec2) bool {
	return l.water.dist(p) >= 0 || layer == theme.Reeds && l.depth(p) <= reedDepth && l.streams.dist(p) >= -reedWade
}

// A spot is the room that a plant of some layer has at a point, in metres.
type spot struct {
	room    float64 // for its crown
	tallest float64
	ground  float64 // for what is under its crown
}

func (l *land) spotAt(layer string, p geom.Vec2) spot {
	// No crown hangs over a green or off the edge of the land.
	green := l.greens.dist(p)
	s := spot{room: min(green, inset(l.Ground.Bounds(), p)), tallest: viewHeight + viewSlope*green, ground: min(l.paths.dist(p), l.things.dist(p))}
	if layer == theme.Trees {
		s.room, s.tallest = min(s.room-flightMargin, l.clearOfStreams(p)), treeViewHeight+treeViewSlope*green
	}
	if green >= playReach {
		s.tallest = math.Inf(1)
	}
	if layer != theme.Reeds {
		s.ground = min(s.ground, l.water.dist(p))
	}
	return s
}

// footing returns the radius past which the downhill side of a bush would hang in the air.
func (l *land) footing(species *theme.Species, p geom.Vec2) float64 {
	if slope := l.Ground.Slope(p).Len(); species.Trunk == 0 && slope > 0 {
		return mostOverhang / slope
	}
	return math.Inf(1)
}

// clears reports whether a plant keeps off all that is built, at the height of each.
func (l *land) clears(at spot, s *sapling) bool {
	p := s.Position.Plan()
	if s.stem > at.ground || s.Radius > at.ground && s.Radius > min(l.paths.distAt(p, s.crown), l.things.distAt(p, s.crown)) {
		return false
	}
	return s.Radius <= l.clearOfAir(p, s.Position.Y+s.Height)
}

func variantOf(species *theme.Species, s seedling, stand uint64) int {
	share := s.chance(chanceVariant)
	if len(species.Blooms) > 1 {
		share = rng.At(stand, -2, 0) // a drift is of one colour
	}
	return int(share * float64(species.Variants))
}

// sizeOf returns the height that a seedling's age gives it, its radius as a share of that, and the least height
// that it may be pruned to. An artist's model keeps its shape, and its range of heights.
func (g *garden) sizeOf(l layer, species *theme.Species, s seedling) (height, spread, least float64) {
	growth := 0.8*(1-portable.Exp(-float64(s.age-1)/maturity)) + 0.2*s.chance(chanceHeight)
	height = species.Height.At(growth)
	if len(g.theme.PlantModels(*species)) > 0 {
		return height, species.Radius, species.Height.Min
	}
	if l.wildness > 0 && len(species.Blooms) == 0 { // a giant in flower would draw the eye from the course
		height *= 1 + l.wildness*g.wild(s.at)
	}
	return height, species.Radius * (0.92 + 0.16*s.chance(chanceSpread)), l.runt * species.Height.Min
}

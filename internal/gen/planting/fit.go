package planting

import (
	"math"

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
	water := g.water.dist(s.at)
	if water < 0 && (l.name != theme.Reeds || g.depth(s.at) > reedDepth || g.streams.dist(s.at) < -reedWade) || g.barren(s.at) {
		return sapling{}, false
	}
	foot, green := g.Ground.At(s.at), g.greens.dist(s.at)
	variant := variantOf(species, s, stand)
	if len(g.theme.PlantModels(*species)) > 0 {
		species = new(g.theme.Variant(*species, variant))
	}
	height, spread, least := g.sizeOf(l, species, s)

	// No crown hangs over a green or off the edge of the land.
	room, tallest := min(green, inset(g.Ground.Bounds(), s.at)), viewHeight+viewSlope*green
	if l.name == theme.Trees {
		room, tallest = min(room-flightMargin, g.clearOfStreams(s.at)), treeViewHeight+treeViewSlope*green
	}
	if slope := g.Ground.Slope(s.at).Len(); species.Trunk == 0 && slope > 0 {
		room = min(room, mostOverhang/slope) // or its downhill side would hang in the air
	}
	if green < playReach {
		height = min(height, tallest)
	}
	ground := min(g.paths.dist(s.at), g.things.dist(s.at))
	if l.name != theme.Reeds {
		ground = min(ground, water)
	}
	for height = min(height, room/spread); height >= least; height *= pruning {
		p := sapling{stem: height * spread, crown: foot}
		if species.Trunk > 0 {
			p.stem, p.crown = height*species.Stem, foot+height*species.Trunk
		}
		if p.stem > ground || height*spread > ground && height*spread > min(g.paths.distAt(s.at, p.crown), g.things.distAt(s.at, p.crown)) {
			continue
		}
		if height*spread > g.clearOfAir(s.at, foot+height) {
			continue
		}
		p.Plant = site.Plant{
			Layer: l.name, Species: species.Name, Variant: variant,
			Position: s.at.At(foot), Heading: 2 * math.Pi * s.chance(chanceHeading), Height: height, Radius: height * spread,
		}
		return p, true
	}
	return sapling{}, false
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

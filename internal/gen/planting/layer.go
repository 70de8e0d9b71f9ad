package planting

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/life"
)

// maxNodes is the most trees and shrubs in a course, since each is a node of the scene.
const maxNodes = 4000

// A layer is one storey of the planting.
type layer struct {
	name        string
	rule        string
	generations int
	cell        float64 // m between the automaton's cells
	patch       float64 // m across a stand of one species
	packing     float64 // the least distance between two plants, as a share of the sum of their radii
	runt        float64 // the least height of a plant that is short of room, as a share of its species' least
	wildness    float64 // how much taller it grows away from the site, as a share of its height
	quota       float64 // the most plants at the usual density, for 18 holes on a site of the usual size
	nodes       float64 // the greatest share that it takes of the nodes still free, or 0 for ground cover
	fullSowing  float64 // the chance of a cell in a bed that is to be filled; 0 if even there it needs its habitat
	area        func(*land) geom.Rect
	sowing      func(habitat, geom.Vec2) float64
}

// layers returns the layers in the order of their planting, in which each sees those before it.
func layers() []layer {
	return []layer{
		{
			name: theme.Trees, rule: "B3/S23", generations: 14, cell: 0.65, patch: 9, packing: 0.56, runt: 0.72, quota: 560, nodes: 0.5, fullSowing: lifeSowing,
			area: func(l *land) geom.Rect { return l.Ground.Bounds() }, sowing: habitat.trees,
		},
		{
			name: theme.Shrubs, rule: "B3/S23", generations: 10, cell: 0.24, patch: 3, packing: 0.58, runt: 0.8, wildness: 1.3, quota: 760, nodes: 1, fullSowing: lifeSowing,
			area: func(l *land) geom.Rect { return l.nearPlay(shrubReach) }, sowing: habitat.shrubs,
		},
		// The next two rules side with the majority of a cell's neighbours, which gathers a soup into drifts.
		{
			name: theme.Reeds, rule: "B5678/S345678", generations: 6, cell: 0.22, patch: 2.2, packing: 0.5, runt: 0.9, quota: 320,
			area: (*land).nearWater, sowing: habitat.reeds,
		},
		{
			name: theme.Flowers, rule: "B5678/S45678", generations: 6, cell: 0.19, patch: 2.8, packing: 0.47, runt: 0.75, quota: 3400, fullSowing: flowerSowing,
			area: func(l *land) geom.Rect { return l.nearPlay(flowerReach) }, sowing: habitat.flowers,
		},
	}
}

// layerNamed returns the layer of one of the theme package's names.
func layerNamed(name string) layer {
	all := layers()
	return all[slices.IndexFunc(all, func(l layer) bool { return l.name == name })]
}

// Defaults returns the usual settings of a layer.
func Defaults(name string) Settings {
	l := layerNamed(name)
	rule, _ := life.ParseRule(l.rule) // a test reads every one
	return Settings{Rule: rule, Generations: l.generations, Density: 1}
}

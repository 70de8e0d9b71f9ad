package site

import (
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
)

// Loops returns the closed outlines of the tiles that belong, each with those tiles on its left. A wall
// between two of them is a part of the outline, once for each of its faces.
func (h Hole) Loops(belongs func(hole.Tile) bool) [][]geom.Vec3 {
	inside := map[int]bool{}
	for _, t := range h.Tiles {
		inside[t.ID] = belongs(t)
	}
	var sides []wallOfHole
	for _, t := range h.Tiles {
		for i, neighbour := range t.Neighbours {
			if inside[t.ID] && (neighbour == 0 || !inside[neighbour]) {
				sides = append(sides, wallOfHole{t.Vertices[i], t.Vertices[(i+1)%len(t.Vertices)]})
			}
		}
	}
	return lists.Map(chained(sides), func(chain []wallOfHole) []geom.Vec3 {
		return lists.Map(chain, func(w wallOfHole) geom.Vec3 { return w.from })
	})
}

// Lanes returns the outlines of the playing surface, which are the inner faces of its rails.
func (h Hole) Lanes() [][]geom.Vec3 { return h.Closed().Loops(func(hole.Tile) bool { return true }) }

// A Patch is one outline of a surface other than grass.
type Patch struct {
	Surface hole.Surface
	Outline []geom.Vec3
}

// Patches returns the outlines of the hole's hazards and its rough.
func (h Hole) Patches() (all []Patch) {
	done := map[hole.Surface]bool{hole.Grass: true}
	for _, t := range h.Tiles {
		if done[t.Surface] {
			continue
		}
		done[t.Surface] = true
		for _, loop := range h.Loops(func(other hole.Tile) bool { return other.Surface == t.Surface }) {
			all = append(all, Patch{t.Surface, loop})
		}
	}
	return all
}

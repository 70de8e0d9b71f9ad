package bill

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// hole measures a hole that is without its stream tiles.
func (t *takeoff) hole(h site.Hole, openings []site.Opening) {
	t.amounts[cups]++
	for _, k := range h.LoweredRails() {
		t.amounts[kerbs] += lengthOf(k.Wall())
		t.amounts[edging] -= lengthOf(k.Wall())
	}
	walls := map[[2]geom.Vec3]bool{}
	for _, o := range openings {
		walls[[2]geom.Vec3{site.Round3(o.To), site.Round3(o.From)}] = true // it has no rail
	}
	for i, decked := range h.Decks() {
		tile := h.Tiles[i]
		area, raised := geom.Plan(tile.Vertices).Area(), decked || t.onPosts(tile)
		t.amounts[surfaceName(tile.Surface)] += area
		t.amounts[pipes] += lengthOf(tile.Pipe)
		if raised {
			t.amounts[raisedLanes] += area
		}
		for k, neighbour := range tile.Neighbours {
			from, to := site.Round3(tile.Vertices[k]), site.Round3(tile.Vertices[(k+1)%len(tile.Vertices)])
			if neighbour != 0 || walls[[2]geom.Vec3{to, from}] { // two walls that stand back to back share a rail
				continue
			}
			if walls[[2]geom.Vec3{from, to}] = true; !h.IsLedge(from, to) {
				t.amounts[edging] += from.Dist(to)
			}
			if !raised {
				t.amounts[laneBases] += t.face(padFoot(from), padFoot(to), dimension.RailWidth)
			}
		}
	}
}

func surfaceName(s hole.Surface) string {
	switch s {
	case hole.Grass:
		return turf
	case hole.Water:
		return waterHazards
	}
	return string(s)
}

// onPosts reports whether a tile is clear of the ground everywhere, and somewhere too high for a base of masonry.
func (t *takeoff) onPosts(tile hole.Tile) bool {
	least, most := math.Inf(1), 0.0
	for _, p := range append([]geom.Vec3{tile.Centre()}, tile.Vertices...) {
		drop := p.Y - t.Ground.At(p.Plan())
		least, most = min(least, drop), max(most, drop)
	}
	return least > site.LowestPost && most > site.TallestBase
}

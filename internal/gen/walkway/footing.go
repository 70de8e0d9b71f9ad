package walkway

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/holeshape"
)

// What a player can walk on.
const (
	narrowestLane = 0.44 // m between walls
	steepestLane  = 0.36
	oneStep       = 0.21 // m of rise
	stepOver      = 0.35 // m; a deck no higher than this over a lane is stepped over
	duckUnder     = 1.9  // m; one at least this high is walked under
)

// A footing says which tiles of a hole a player can walk between.
type footing struct {
	hole.Hole
	outlines []geom.Polygon
	bounds   []geom.Rect
	walls    []wall
	firm     []bool // for each tile, whether one can stand on it
	region   []int  // for each tile, the first of the tiles that can be walked to from it
}

type wall struct {
	geom.Segment
	from, to float64 // heights
	bounds   geom.Rect
}

func (w wall) heightAt(p geom.Vec2) float64 { return w.from + (w.to-w.from)*w.Along(p) }

func sideOf(t hole.Tile, side int) wall {
	a, b := t.Vertices[side], t.Vertices[(side+1)%len(t.Vertices)]
	return wall{geom.Segment{A: a.Plan(), B: b.Plan()}, a.Y, b.Y, geom.Bounds(a.Plan(), b.Plan())}
}

func newFooting(h hole.Hole) *footing {
	f := &footing{Hole: h, outlines: holeshape.Outline(h)}
	index := map[int]int{}
	for i, t := range h.Tiles {
		index[t.ID] = i
		f.bounds = append(f.bounds, geom.Bounds(f.outlines[i]...))
		for side, neighbour := range t.Neighbours {
			if neighbour == 0 {
				f.walls = append(f.walls, sideOf(t, side))
			}
		}
	}
	sweeps := tallSweeps(h)
	for i, t := range h.Tiles {
		swept := footprint.Gap(sweeps, f.outlines[i:i+1], 1) == 0
		f.firm = append(f.firm, t.Surface != hole.Water && t.Surface != hole.Pit && !steep(t) && !f.roofed(i) && !swept)
	}
	f.findRegions(index)
	f.joinAtStrides()
	return f
}

// tallSweeps returns the ground that is swept by things too tall to step over or to edge past, such as sails.
func tallSweeps(h hole.Hole) (ground []geom.Polygon) {
	for _, o := range h.Objects {
		if o.Movement == nil {
			continue
		}
		if s := site.SweepOf(o); s.High-s.Low > duckUnder {
			ground = append(ground, s.Outline)
		}
	}
	return ground
}

// findRegions groups the tiles that are joined by roomy openings. index maps their IDs to their places.
func (f *footing) findRegions(index map[int]int) {
	f.region = slices.Repeat([]int{-1}, len(f.Tiles))
	joined := make([]bool, len(f.Tiles))
	for first := range f.Tiles {
		if f.region[first] >= 0 {
			continue
		}
		f.region[first] = first
		for queue := []int{first}; len(queue) > 0 && f.firm[first]; queue = queue[1:] {
			t := f.Tiles[queue[0]]
			for side, id := range t.Neighbours {
				if next, ok := index[id]; ok && f.region[next] < 0 && f.firm[next] && f.roomy(sideOf(t, side)) {
					f.region[next], joined[next], joined[first] = first, true, true
					queue = append(queue, next)
				}
			}
		}
	}
	// A sliver along a wall has no roomy opening, but is reached from the tile beside it.
	for i, t := range f.Tiles {
		for _, id := range t.Neighbours {
			if next, ok := index[id]; ok && !joined[i] && f.firm[i] && joined[next] {
				f.region[i] = f.region[next]
			}
		}
	}
}

// steep reports whether a tile is too steep to walk on, and too tall to take as a single step.
func steep(t hole.Tile) bool {
	low, high := math.Inf(1), math.Inf(-1)
	for _, v := range t.Vertices {
		low, high = min(low, v.Y), max(high, v.Y)
	}
	n := t.Normal()
	return n.Plan().Len() > steepestLane*n.Y && high-low > oneStep
}

// roofed reports whether a deck passes over tile i at a height that bars the way.
func (f *footing) roofed(i int) bool {
	const stride = 0.15 // m
	for k, deck := range f.outlines {
		if k == i || !f.bounds[k].Grow(-0.01).Overlaps(f.bounds[i]) {
			continue
		}
		bars := func(p geom.Vec2) bool {
			if f.outlines[i].Dist(p) > -0.01 || deck.Dist(p) > 0.001 {
				return false
			}
			over := f.Tiles[k].HeightAt(p) - f.Tiles[i].HeightAt(p)
			return over > stepOver && over < duckUnder
		}
		if bars(f.Tiles[i].Centre().Plan()) {
			return true
		}
		for side := range deck {
			e := deck.Edge(side)
			for s, length := stride/2, e.A.Dist(e.B); s < length; s += stride {
				if bars(e.A.Lerp(e.B, s/length)) {
					return true
				}
			}
		}
	}
	return false
}

// roomy reports whether some point of the opening between two tiles is far enough from all walls.
func (f *footing) roomy(opening wall) bool {
	reach := opening.bounds.Grow(narrowestLane / 2)
	var near []wall
	for _, w := range f.walls {
		if w.bounds.Overlaps(reach) {
			near = append(near, w)
		}
	}
	const samples = 8
	for i := 0.0; i <= samples; i++ {
		p := opening.A.Lerp(opening.B, i/samples)
		if !slices.ContainsFunc(near, func(w wall) bool {
			return w.Dist(p) < narrowestLane/2 && math.Abs(w.heightAt(p)-opening.heightAt(p)) < stepOver
		}) {
			return true
		}
	}
	return false
}

// fenced reports whether a wall on their level stands between two points.
func (f *footing) fenced(a, b geom.Vec3) bool {
	line := geom.Segment{A: a.Plan().Lerp(b.Plan(), 0.02), B: b.Plan()}
	return slices.ContainsFunc(f.walls, func(w wall) bool {
		return w.Crosses(line) && math.Abs(w.heightAt(b.Plan())-b.Y) < stepOver
	})
}

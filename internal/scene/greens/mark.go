package greens

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// drawMarks gives each transporter and its target a mark of the same colour and shape, unless a pipe joins them.
func (g *green) drawMarks(b *mesh.Builder) {
	const shapes = 4
	pairs, count := map[int]int{}, 0 // by the ID of each tile that is marked
	for i := range g.Tiles {
		t := &g.Tiles[i]
		if t.Surface != hole.Transporter || g.leadsIntoPipe(t) {
			continue
		}
		pair, known := pairs[t.Target]
		if !known {
			if pair, known = pairs[t.ID]; !known {
				pair, count = count, count+1
			}
		}
		for _, end := range []*hole.Tile{t, g.tiles[t.Target]} {
			if end == nil {
				continue
			}
			if _, marked := pairs[end.ID]; !marked {
				tiles, rim := g.plate(end)
				for _, t := range tiles {
					pairs[t.ID] = pair
				}
				g.drawMark(b.With(g.Materials.Marks[pair%len(g.Materials.Marks)]()), tiles, rim, 3+pair%shapes)
			}
		}
	}
}

// leadsIntoPipe reports whether a transporter leads into a pipe, as all do that are one plate with its mouth.
func (g *green) leadsIntoPipe(t *hole.Tile) bool {
	hasPipe := func(t *hole.Tile) bool { return len(t.Pipe) > 0 }
	if !slices.ContainsFunc(g.Tiles, func(other hole.Tile) bool { return other.Target == t.Target && hasPipe(&other) }) {
		return false
	}
	tiles, _ := g.plate(t)
	return slices.ContainsFunc(tiles, hasPipe)
}

// plate returns a tile with those joined to it as one flat transporter, and the edges round them all.
func (g *green) plate(first *hole.Tile) (tiles []*hole.Tile, rim []tileEdge) {
	const flat = 0.9999 // the least cosine between two normals
	tiles, taken := []*hole.Tile{first}, map[*hole.Tile]bool{first: true}
	for i := 0; i < len(tiles); i++ {
		for k := range tiles[i].Vertices {
			e := tileEdge{tiles[i], k}
			next := g.across(e)
			if next == nil || first.Surface != hole.Transporter || next.Target != first.Target || next.Normal().Dot(first.Normal()) < flat {
				rim = append(rim, e)
			} else if !taken[next] {
				taken[next], tiles = true, append(tiles, next)
			}
		}
	}
	return tiles, rim
}

// drawMark inlays a ring where a plate has most room, round a figure with some number of sides.
func (g *green) drawMark(pen mesh.Pen, tiles []*hole.Tile, rim []tileEdge, sides int) {
	const largest, proud, segments = 0.3, 0.006, 24 // m, m
	var mean, centre geom.Vec2
	for _, t := range tiles {
		mean = mean.Add(t.Centre().Plan().Scale(1 / float64(len(tiles))))
	}
	radius := 0.0
	for _, t := range tiles {
		p, room := t.Centre().Plan(), math.Inf(1)
		if geom.Plan(t.Vertices).Dist(mean) < 1e-6 {
			p = mean
		}
		for _, e := range rim {
			room = min(room, e.plan().Dist(p))
		}
		if 0.8*room > radius {
			centre, radius = p, 0.8*room
		}
	}
	radius = min(radius, largest)
	outer, inner := shape.Regular(centre, radius, segments, 0), shape.Regular(centre, 0.78*radius, segments, 0)
	parts := []geom.Polygon{shape.Regular(centre, 0.5*radius, sides, tileEdge{tile: tiles[0]}.direction().Angle()+math.Pi/2)}
	for i := range segments {
		parts = append(parts, geom.Polygon{outer.Edge(i).A, outer.Edge(i).B, inner.Edge(i).B, inner.Edge(i).A})
	}
	for _, part := range parts {
		if tiles[0].ID != g.CupTile || part.Dist(g.Cup.Plan()) > cupLip {
			shape.Draped(part, tiles[0].HeightAt).Raised(proud).DrawSlab(pen, proud-floorOffset(tiles[0].Surface))
		}
	}
}

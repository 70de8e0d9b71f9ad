package hole

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// sameLevel is the most, in metres, that a point may be over or under a tile and still be meant for it.
const sameLevel = 0.05

// covers reports whether p is over the tile, or within a margin of it.
func (t Tile) covers(p geom.Vec2, margin float64) bool {
	return geom.Plan(t.Vertices).Dist(p) <= margin
}

// off returns the distance from the tile's plane to p.
func (t Tile) off(p geom.Vec3) float64 { return math.Abs(p.Sub(t.Centre()).Dot(t.Normal())) }

// marker returns the place of the tee or the cup, on a tile and at its height.
func (d *draft) marker(kind string, tiles []Tile, pieces map[int][]int) (geom.Vec3, int) {
	r, given := d.single[kind]
	if !given {
		d.fail(d.start, 0, "the hole that starts here has no %s; add a line \"%s TILE x y z\"", kind, kind)
	}
	if !given || r.broken {
		return geom.Vec3{}, 0
	}
	id, p := r.id(), vec3(r.numbers[1:])
	if d.unusable[id] {
		return p, 0
	}
	var under, level []Tile
	for _, t := range tiles {
		if t.covers(p.Plan(), exact) {
			if under = append(under, t); t.off(p) <= sameLevel {
				level = append(level, t)
			}
		}
	}
	named := slices.IndexFunc(under, func(t Tile) bool { return t.ID == id || slices.Contains(pieces[id], t.ID) })
	var on Tile
	switch {
	case named >= 0 && under[named].off(p) > sameLevel && len(level) > 0:
		d.fail(r.at, id, "the %s names tile %d, but is at the height of tile %d; correct the tile or the height", kind, id, level[0].ID)
		return p, 0
	case named >= 0:
		on = under[named]
	case len(under) == 0:
		d.fail(r.at, id, "the %s is over no tile; move it onto tile %d", kind, nearest(tiles, p, id))
		return p, 0
	case len(level) == 0 && !oneLevel(under, p.Plan()):
		d.fail(r.at, id, "the %s is not over tile %d, but over several levels; name one of them, such as tile %d", kind, id, under[0].ID)
		return p, 0
	default:
		on = append(level, under...)[0]
		d.warn(r.at, on.ID, "the %s names tile %d, but is over tile %d; it is put on that", kind, id, on.ID)
	}
	if on.off(p) > 2*exact {
		y := math.Round(on.HeightAt(p.Plan())*1e6) / 1e6
		d.warn(r.numbers[2].at, on.ID, "the %s is at height %v, but tile %d is at %v there; it is put on the tile", kind, p.Y, on.ID, y)
		p.Y = y
	}
	return p, on.ID
}

// oneLevel reports whether tiles are all at one height over p, as they are along a shared edge.
func oneLevel(tiles []Tile, p geom.Vec2) bool {
	at := p.At(tiles[0].HeightAt(p))
	return !slices.ContainsFunc(tiles, func(t Tile) bool { return t.off(at) > sameLevel })
}

// nearest returns the ID of the tile nearest to p in plan, or a fallback if there is no tile.
func nearest(tiles []Tile, p geom.Vec3, id int) int {
	least := math.Inf(1)
	for _, t := range tiles {
		if dist := geom.Plan(t.Vertices).Dist(p.Plan()); dist < least {
			id, least = t.ID, dist
		}
	}
	return id
}

// wallGap returns the distance from p to the nearest wall on its own level.
func (h Hole) wallGap(p geom.Vec3) float64 {
	gap := math.Inf(1)
	for _, t := range h.Tiles {
		for i, neighbour := range t.Neighbours {
			a, b := t.Vertices[i], t.Vertices[(i+1)%len(t.Vertices)]
			if neighbour == 0 {
				gap = min(gap, a.Lerp(b, geom.Segment{A: a.Plan(), B: b.Plan()}.Along(p.Plan())).Dist(p))
			}
		}
	}
	return gap
}

// judgePlay warns of what leaves a valid hole unfit to play.
func (d *draft) judgePlay(h Hole) {
	for _, m := range []struct {
		kind string
		tile int
	}{{"tee", h.TeeTile}, {"cup", h.CupTile}} {
		if s := d.byID[m.tile].surface; s == Water || s == Pit {
			d.warn(d.single[m.kind].at, m.tile, "the %s is on tile %d, which is %s, so no ball can lie there", m.kind, m.tile, s)
		}
	}
	if h.Tee.Dist(h.Cup) < dimension.CupRadius {
		d.warn(d.single["tee"].at, h.TeeTile, "the tee is in the cup; move one of them")
	} else if gap := h.wallGap(h.Cup); gap < dimension.CupRadius {
		d.warn(d.single["cup"].at, h.CupTile, "the cup is %.3f m from a wall, which cuts through it; move it %v m or more away", gap, dimension.CupRadius)
	}
	if !h.reached()[h.CupTile] {
		d.warn(d.single["cup"].at, h.CupTile, "no chain of tiles leads from the tee on tile %d to the cup on tile %d; look for a wall that should be a link", h.TeeTile, h.CupTile)
	}
}

// reached returns the IDs of the tiles that links, transporters and ledges lead to from the tee.
func (h Hole) reached() map[int]bool {
	byID := make(map[int]Tile, len(h.Tiles))
	for _, t := range h.Tiles {
		byID[t.ID] = t
	}
	reached, left := map[int]bool{0: true}, map[Ledge]bool{}
	for queue := []int{h.TeeTile}; len(queue) > 0; queue = queue[1:] {
		t := byID[queue[0]]
		if reached[t.ID] {
			continue
		}
		reached[t.ID] = true
		queue = append(append(queue, t.Target), t.Neighbours...)
		for _, l := range h.Ledges {
			for i, a := range t.Vertices {
				if b := t.Vertices[(i+1)%len(t.Vertices)]; !left[l] && t.Neighbours[i] == 0 && l.holds(a, b, slack) {
					left[l] = true
					queue = append(queue, h.landings(a, b)...)
				}
			}
		}
	}
	return reached
}

package tiling

import (
	"errors"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
)

// A Reopened is the sketch of a finished hole, into whose level grass more can be set.
type Reopened struct {
	Sketch
	from hole.Hole
	// For each region that the hole had, the IDs of its tiles and the count of its openings.
	tiles    [][]int
	openings []int
}

// Reopen gathers each stretch of level grass of a valid hole into one region again.
func Reopen(h hole.Hole) *Reopened {
	r := &Reopened{Sketch: Sketch{Tee: h.Tee, Cup: h.Cup}, from: h}
	keep := func(whole *region, tiles ...hole.Tile) {
		r.regions, r.openings = append(r.regions, whole), append(r.openings, len(whole.openings))
		r.tiles = append(r.tiles, lists.Map(tiles, func(t hole.Tile) int { return t.ID }))
	}
	lawn := func(t hole.Tile) bool { return t.Surface == hole.Grass && (&region{outline: t.Vertices}).level() }
	for _, group := range Groups(h, func(t, next hole.Tile) bool { return lawn(t) && lawn(next) }) {
		if whole, ok := outlined(group); ok {
			keep(whole, group...)
			continue
		}
		for _, t := range group {
			keep(&region{outline: t.Vertices, surface: t.Surface}, t)
		}
	}
	for _, o := range h.Objects {
		r.objects, r.taken = append(r.objects, o), append(r.taken, groundOf(o))
	}
	return r
}

// Groups sorts a hole's tiles into sets, each of which is linked through neighbours that belong together.
func Groups(h hole.Hole, together func(t, next hole.Tile) bool) (groups [][]hole.Tile) {
	left := map[int]hole.Tile{}
	for _, t := range h.Tiles {
		left[t.ID] = t
	}
	for _, first := range h.Tiles {
		if _, free := left[first.ID]; !free {
			continue
		}
		delete(left, first.ID)
		group := []hole.Tile{first}
		for i := 0; i < len(group); i++ {
			for _, id := range group[i].Neighbours {
				if next, free := left[id]; free && together(group[i], next) {
					delete(left, id)
					group = append(group, next)
				}
			}
		}
		groups = append(groups, group)
	}
	return groups
}

// outlined joins some linked tiles into a region. It reports false if their edges touch at a corner, or don't meet exactly.
func outlined(tiles []hole.Tile) (*region, bool) {
	inside, next := map[int]bool{}, map[geom.Vec3]geom.Vec3{}
	for _, t := range tiles {
		inside[t.ID] = true
	}
	var starts []geom.Vec3
	for _, t := range tiles {
		for i, v := range t.Vertices {
			if !inside[t.Neighbours[i]] {
				next[v], starts = t.Vertices[(i+1)%len(t.Vertices)], append(starts, v)
			}
		}
	}
	whole := &region{surface: tiles[0].Surface}
	if len(starts) != len(next) {
		return nil, false
	}
	for _, start := range starts {
		var ring []geom.Vec3
		at := start
		for to, open := next[at]; open; to, open = next[at] {
			delete(next, at)
			ring, at = append(ring, at), to
		}
		switch {
		case ring == nil:
		case at != start:
			return nil, false
		case geom.Plan(ring).Area() < 0:
			slices.Reverse(ring)
			whole.openings = append(whole.openings, ring)
		case whole.outline != nil:
			return nil, false
		default:
			whole.outline = ring
		}
	}
	return whole, whole.outline != nil
}

// LawnAt returns the height of the level grass at a point, if there is any, and only one deck.
func (r *Reopened) LawnAt(p geom.Vec2) (y float64, ok bool) {
	decks := 0
	for _, part := range r.regions {
		if geom.Plan(part.outline).Contains(p) && part.clearance(p) > 0 {
			y, ok = part.outline[0].Y, part.surface == hole.Grass && part.level()
			decks++
		}
	}
	return y, ok && decks == 1
}

var errTargetRetiled = errors.New("a transporter leads to a tile that would be cut")

// Amended returns the hole with all that has been set into it, and with its cup where the sketch has it. Only the
// regions that changed are tiled again, and all other tiles keep their IDs.
func (r *Reopened) Amended() (hole.Hole, error) {
	if r.overlap != nil {
		return hole.Hole{}, r.overlap
	}
	h, gone, last := r.from.Moved(geom.Motion{}, 0), map[int]bool{}, 0
	for _, t := range h.Tiles {
		last = max(last, t.ID)
	}
	first := last + 1
	for i, part := range r.regions {
		if i < len(r.tiles) {
			if takesCup := r.Cup != h.Cup && part.level() && part.clearance(r.Cup.Plan()) > 0; len(part.openings) == r.openings[i] && !takesCup {
				continue
			}
			for _, id := range r.tiles[i] {
				gone[id] = true
			}
		}
		for _, corners := range part.pieces(r.Cup.Plan()) {
			last++
			h.Tiles = append(h.Tiles, hole.Tile{ID: last, Surface: part.surface, Vertices: corners, Neighbours: make([]int, len(corners))})
		}
	}
	h.Tiles = slices.DeleteFunc(h.Tiles, func(t hole.Tile) bool { return gone[t.ID] })
	if err := relink(h.Tiles, gone, first); err != nil {
		return hole.Hole{}, err
	}
	if gone[h.TeeTile] {
		_, h.TeeTile = projectOntoTiles(h.Tiles, h.Tee)
	}
	if gone[h.CupTile] || r.Cup != h.Cup {
		_, h.CupTile = projectOntoTiles(h.Tiles, r.Cup)
	}
	h.Cup, h.Objects = r.Cup, slices.Clone(r.objects)
	for i := range h.Objects {
		h.Objects[i].Tiles = nil // the reader finds them
	}
	return ReadBack(h)
}

// relink links the tiles that are new, whose IDs start at first, and mends what led to those that are gone.
func relink(tiles []hole.Tile, gone map[int]bool, first int) error {
	across := Across(tiles)
	for k, t := range tiles {
		for i, id := range t.Neighbours {
			if gone[id] || t.ID >= first {
				t.Neighbours[i], _ = across(t, i)
			}
		}
		if gone[t.Target] && t.Pipe == nil {
			return errTargetRetiled
		} else if gone[t.Target] {
			_, tiles[k].Target = projectOntoTiles(tiles, t.Pipe[len(t.Pipe)-1])
		}
	}
	return nil
}

package site

import (
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// An Opening is a side of a tile that has no rail, so that a ball can roll off it into a stream. Beyond it
// lies one of the hole's stream tiles: a narrow strip of water, for which the stream itself is drawn.
type Opening struct {
	From, To geom.Vec3 // with the lane on the left
	Across   geom.Vec2 // from the lane to the far side of the stream tile
}

// Plan returns the opening as a line in plan.
func (o Opening) Plan() geom.Segment { return geom.Segment{A: o.From.Plan(), B: o.To.Plan()} }

// SpansGap reports whether the opening is the near edge of a jump's landing, whose stream tile fills the gap.
func (o Opening) SpansGap() bool { return o.Across.Len() > 2*dimension.RailWidth }

// Tile returns the stream tile beyond the opening, with no id and no links. Its first side meets the lane.
func (o Opening) Tile() hole.Tile {
	far := func(p geom.Vec3) geom.Vec3 { return Round3(p.Add(o.Across.At(0))) }
	return hole.Tile{Surface: hole.Water, Vertices: []geom.Vec3{o.To, o.From, far(o.From), far(o.To)}, Neighbours: make([]int, 4)}
}

// OverStream reports whether a tile is one of the hole's stream tiles.
func (h Hole) OverStream(t hole.Tile) bool {
	return t.Surface == hole.Water && len(t.Vertices) == 4 && t.ID != h.TeeTile && t.ID != h.CupTile && slices.Contains(h.StreamTiles, t.ID)
}

// Openings returns the sides along which the hole is open to a stream.
func (h Hole) Openings() (all []Opening) {
	for _, t := range h.Tiles {
		if h.OverStream(t) {
			all = append(all, Opening{From: t.Vertices[1], To: t.Vertices[0], Across: Round2(t.Vertices[2].Sub(t.Vertices[1]).Plan())})
		}
	}
	return all
}

// Closed returns the hole without its stream tiles, and with walls in place of its openings. Those of a jump are a ledge.
func (h Hole) Closed() Hole {
	if len(h.StreamTiles) == 0 {
		return h
	}
	closed, gone := h, map[int]bool{}
	for _, t := range h.Tiles {
		gone[t.ID] = h.OverStream(t)
	}
	closed.Tiles, closed.StreamTiles = slices.DeleteFunc(slices.Clone(h.Tiles), h.OverStream), nil
	for i := range closed.Tiles {
		t := &closed.Tiles[i]
		t.Neighbours = slices.Clone(t.Neighbours)
		for k, id := range t.Neighbours {
			if gone[id] {
				t.Neighbours[k] = 0
			}
		}
	}
	for _, edge := range Brinks(slices.DeleteFunc(h.Openings(), func(o Opening) bool { return !o.SpansGap() })) {
		closed.Ledges = append(slices.Clone(closed.Ledges), hole.Ledge{From: edge[0], To: edge[len(edge)-1]})
	}
	return closed
}

// Brinks sorts openings into unbroken rows, each as the line through its corners. A hole that skirts a
// stream has one, and a hole that crosses it has two.
func Brinks(openings []Opening) (lines [][]geom.Vec3) {
	openings = slices.Clone(openings)
	for len(openings) > 0 {
		line := []geom.Vec3{openings[0].From}
		for next := 0; next >= 0; {
			if o := openings[next]; o.From == line[len(line)-1] {
				line = append(line, o.To)
			} else {
				line = slices.Insert(line, 0, o.From)
			}
			openings = slices.Delete(openings, next, next+1)
			next = slices.IndexFunc(openings, func(o Opening) bool { return o.From == line[len(line)-1] || o.To == line[0] })
		}
		lines = append(lines, line)
	}
	return lines
}

func (m *checker) streamTiles(key string, h Hole) {
	for _, id := range h.StreamTiles {
		fit := slices.ContainsFunc(h.Tiles, func(t hole.Tile) bool { return t.ID == id && h.OverStream(t) })
		used := slices.ContainsFunc(h.Tiles, func(t hole.Tile) bool { return t.Target == id }) ||
			slices.ContainsFunc(h.Objects, func(o hole.Object) bool { return slices.Contains(o.Tiles, id) })
		if !m.need(fit && !used, key+".stream_tiles", "must list bare water tiles of four corners, and tile %d is not one", id) {
			return
		}
	}
}

// Package holetest builds small holes for tests.
package holetest

import (
	"strings"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
)

// Grid returns a hole of square tiles, a cell in metres each, from rows of characters:
//
//	.  grass     T  the tee     C  the cup      a space: no tile
//	r  rough     s  sand        i  ice          g  gravel
//	w  water     p  pit         A and B: transporters that lead to each other
//
// The first character's tile has a corner at the origin; rows run along X. height gives the level
// of a corner, and must leave each tile flat. If it is nil, the hole is level.
func Grid(cell float64, height func(geom.Vec2) float64, rows ...string) hole.Hole {
	surfaces := map[rune]hole.Surface{
		'.': hole.Grass, 'T': hole.Grass, 'C': hole.Grass, 'r': hole.Rough, 's': hole.Sand, 'i': hole.Ice,
		'g': hole.Gravel, 'w': hole.Water, 'p': hole.Pit, 'A': hole.Transporter, 'B': hole.Transporter,
	}
	const stride = 1000
	id := func(col, row int) int {
		if row < 0 || row >= len(rows) || col < 0 || col >= len(rows[row]) || rows[row][col] == ' ' {
			return 0
		}
		return 1 + row*stride + col
	}
	find := func(c rune) int {
		for row, text := range rows {
			if found := id(strings.IndexRune(text, c), row); found != 0 {
				return found
			}
		}
		return 0
	}
	h := hole.Hole{Name: "Grid", TeeTile: find('T'), CupTile: find('C')}
	for row, text := range rows {
		for col, c := range text {
			if c == ' ' {
				continue
			}
			t := hole.Tile{
				ID: id(col, row), Surface: surfaces[c],
				Neighbours: []int{id(col-1, row), id(col, row+1), id(col+1, row), id(col, row-1)},
			}
			corner := geom.Vec2{X: float64(col) * cell, Z: float64(row) * cell}
			for _, p := range (geom.Rect{Min: corner, Max: geom.Vec2{X: float64(col+1) * cell, Z: float64(row+1) * cell}}).Polygon() {
				v := p.At(0)
				if height != nil {
					v.Y = height(p)
				}
				t.Vertices = append(t.Vertices, v)
			}
			switch c {
			case 'T':
				h.Tee = t.Centre()
			case 'C':
				h.Cup = t.Centre()
			case 'A', 'B':
				t.Target = find('A' + 'B' - c)
			}
			h.Tiles = append(h.Tiles, t)
		}
	}
	return h
}

// Block returns the hole with an obstacle added, which has an outline but no faces.
func Block(h hole.Hole, outline geom.Polygon) hole.Hole {
	var o hole.Object
	for _, p := range outline {
		o.Outline = append(o.Outline, p.At(0))
	}
	for _, t := range h.Tiles {
		if outline.Gap(geom.Plan(t.Vertices)) == 0 {
			o.Tiles = append(o.Tiles, t.ID)
		}
	}
	h.Objects = append(h.Objects[:len(h.Objects):len(h.Objects)], o)
	return h
}

// Loop returns a hole whose lane, a metre wide, sets off along X, climbs round a loop and crosses
// 0.4 m over itself, above the square from (1, 2) to (2, 3).
func Loop() hole.Hole {
	h := Grid(1, nil, " ...", " . .", "T...")
	lift := func(t *hole.Tile, level func(geom.Vec3) float64) {
		for i, v := range t.Vertices {
			t.Vertices[i].Y = level(v)
		}
	}
	const deck = 0.4
	far := Grid(1, func(geom.Vec2) float64 { return deck }, "", "", " .", " C")
	for i := range far.Tiles {
		far.Tiles[i].ID += 100
	}
	bridge, end := &far.Tiles[0], &far.Tiles[1]
	for i := range h.Tiles {
		switch t := &h.Tiles[i]; t.Centre().Plan() {
		case geom.Vec2{X: 2.5, Z: 0.5}:
			lift(t, func(v geom.Vec3) float64 { return deck * (3 - v.X) })
		case geom.Vec2{X: 1.5, Z: 0.5}:
			lift(t, func(geom.Vec3) float64 { return deck })
		case geom.Vec2{X: 1.5, Z: 1.5}:
			lift(t, func(geom.Vec3) float64 { return deck })
			t.Neighbours[1], bridge.Neighbours[3] = bridge.ID, t.ID
		case geom.Vec2{X: 1.5, Z: 2.5}:
			t.Neighbours[3] = 0
		}
	}
	bridge.Neighbours[1], end.Neighbours[3] = end.ID, bridge.ID
	h.Tiles, h.Cup, h.CupTile = append(h.Tiles, far.Tiles...), far.Cup, end.ID
	return h
}

package hole

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/earclip"
)

// splitTiles cuts each bent or concave tile into flat, convex ones. No corner moves, so the links
// hold. It returns the IDs of the pieces of each tile that it cut.
func (d *draft) splitTiles() map[int][]int {
	pieces := map[int][]int{}
	for _, t := range slices.Clone(d.tiles) {
		if len(d.tiles) > maxTiles {
			break // the hole will be refused for it
		}
		tile := t.tile()
		bend, fault := tile.bend(), "concave"
		switch {
		case bend > maxBendShare*tile.span():
			d.fail(t.at, t.id, "tile %d is bent %.3f m out of flat, and could fold more than one way; correct a height, or cut it into triangles", t.id, bend)
			d.unusable[t.id] = true
			continue
		case bend > exact:
			fault = "slightly bent"
		case tile.dent() <= exact:
			continue
		}
		parts := flatParts(tile.Vertices)
		if parts == nil {
			d.fail(t.at, t.id, "tile %d is %s and its outline touches itself; cut it into convex tiles", t.id, fault)
			continue
		}
		ids := []int{t.id}
		for range parts[1:] {
			d.lastID++
			ids = append(ids, d.lastID)
		}
		d.warn(t.at, t.id, "tile %d is %s; it is cut into tiles %v", t.id, fault, ids)
		d.replace(t, parts, ids)
		pieces[t.id] = ids
	}
	return pieces
}

// replace puts pieces in the place of a tile. Each part lists some of the tile's corners.
func (d *draft) replace(t *draftTile, parts [][]int, ids []int) {
	whole := *t
	owner := map[[2]int]int{}
	for k, part := range parts {
		for i, from := range part {
			owner[[2]int{from, part[(i+1)%len(part)]}] = ids[k]
		}
	}
	for k, part := range parts {
		piece := t
		if k > 0 {
			piece = new(whole)
			d.tiles, d.byID[ids[k]] = append(d.tiles, piece), piece
		}
		piece.id, piece.corners = ids[k], nil
		for i, from := range part {
			c, to := whole.corners[from], part[(i+1)%len(part)]
			if inner, ok := owner[[2]int{to, from}]; ok {
				c.neighbour = inner
			} else if other := d.byID[c.neighbour]; other != nil {
				if j := other.facing(whole.edge(from)); j >= 0 {
					other.corners[j].neighbour = piece.id
				}
			}
			piece.corners = append(piece.corners, c)
		}
	}
}

// flatParts cuts an outline into flat, convex parts, the largest first, as lists of its vertices. It
// triangulates, then joins what it can (Hertel and Mehlhorn 1983). It returns nil if it fails.
func flatParts(vertices []geom.Vec3) [][]int {
	shape := func(part []int) (t Tile) {
		for _, i := range part {
			t.Vertices = append(t.Vertices, vertices[i])
		}
		return t
	}
	var parts [][]int
	for _, t := range earclip.BestFirst(geom.Plan(vertices), minEdge*minEdge, exact/4) {
		parts = append(parts, t[:])
	}
	for a := 0; a < len(parts); a++ {
		for b := a + 1; b < len(parts); b++ {
			if both := join(parts[a], parts[b]); both != nil && shape(both).bend() <= exact/2 && shape(both).dent() <= exact/2 {
				parts[a], parts, b = both, slices.Delete(parts, b, b+1), a
			}
		}
	}
	area := func(part []int) float64 { return geom.Plan(shape(part).Vertices).Area() }
	slices.SortStableFunc(parts, func(a, b []int) int { return int(math.Round((area(b) - area(a)) * 1e6)) })
	return parts
}

// join returns two parts as one, or nil if they share no edge.
func join(a, b []int) []int {
	for i, from := range a {
		to := a[(i+1)%len(a)]
		if j := slices.Index(b, to); j >= 0 && b[(j+1)%len(b)] == from {
			rest := slices.Concat(b[j:], b[:j])[2:]
			return slices.Concat(a[:i+1], rest, a[i+1:])
		}
	}
	return nil
}

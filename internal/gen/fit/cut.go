package fit

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/site"
)

// A corner is a vertex of a piece of a tile, and what lies along the edge to the next.
type corner struct {
	geom.Vec3
	walled bool
}

// folded cuts the draft's tiles along the knots of some folds, and lifts it. It fails if the hole
// format would not take the result as it is.
func (d *draft) folded(folds []fold) (hole.Hole, error) {
	h := hole.Hole{Name: d.Name, Par: d.Par}
	lastID := slices.MaxFunc(d.Tiles, func(a, b hole.Tile) int { return a.ID - b.ID }).ID
	raised := func(tile int, v geom.Vec3) geom.Vec3 {
		return site.Round3(v.Add(geom.Vec3{Y: lift(folds, spot{tile, v.Plan()})}))
	}
	cut := make([][][]corner, len(d.Tiles))
	for i := range cut {
		cut[i] = d.pieces(i, folds)
		for _, piece := range cut[i] {
			for k, c := range piece {
				piece[k].Vec3 = raised(i, c.Vec3)
			}
		}
	}
	weld(cut)
	parts := map[int]extent{}
	for i, whole := range d.Tiles {
		first := len(h.Tiles)
		for k, piece := range cut[i] {
			t := hole.Tile{ID: whole.ID, Surface: whole.Surface, Target: whole.Target}
			if k > 0 {
				lastID++
				t.ID = lastID
			}
			for _, c := range piece {
				t.Vertices, t.Neighbours = append(t.Vertices, c.Vec3), append(t.Neighbours, c.neighbour())
			}
			h.Tiles = append(h.Tiles, t)
		}
		parts[whole.ID] = extent{first, len(h.Tiles)}
		if whole.ID == d.TeeTile {
			h.Tee, h.TeeTile = raised(i, d.Tee), holding(h.Tiles[first:], d.Tee)
		}
		if whole.ID == d.CupTile {
			h.Cup, h.CupTile = raised(i, d.Cup), holding(h.Tiles[first:], d.Cup)
		}
	}
	link(h.Tiles)
	h.Objects, h.Ledges = slices.Clone(d.Objects), slices.Clone(d.Ledges)
	for i, o := range d.Objects {
		if !isRigid(o) {
			h.Objects[i] = d.carried(o, folds)
		}
	}
	for _, a := range d.rigid {
		d.raise(&h, a, lift(folds, a.shelf[0]), parts)
	}
	return tiling.ReadBack(h)
}

// raise lifts an assembly in the folded hole. parts gives, by ID, where each tile of the draft went.
func (d *draft) raise(h *hole.Hole, a assembly, by float64, parts map[int]extent) {
	raised := func(v geom.Vec3) geom.Vec3 { return site.Round3(v.Add(geom.Vec3{Y: by})) }
	for _, i := range a.objects {
		h.Objects[i] = mapped(d.Objects[i], raised)
	}
	for _, i := range a.ledges {
		h.Ledges[i] = hole.Ledge{From: raised(d.Ledges[i].From), To: raised(d.Ledges[i].To)}
	}
	for _, i := range a.pipes {
		whole := d.Tiles[i]
		mouth, target := &h.Tiles[parts[whole.ID].first], parts[whole.Target]
		mouth.Pipe = lists.Map(whole.Pipe, raised)
		mouth.Target = holding(h.Tiles[target.first:target.end], whole.Pipe[len(whole.Pipe)-1])
	}
}

// An extent is a range of a hole's tiles.
type extent struct{ first, end int }

// unlinked stands for a neighbour that is yet to be found.
const unlinked = -1

func (c corner) neighbour() int {
	if c.walled {
		return 0
	}
	return unlinked
}

// pieces cuts a tile along every knot that crosses it.
func (d *draft) pieces(tile int, folds []fold) [][]corner {
	var whole []corner
	for i, v := range d.Tiles[tile].Vertices {
		whole = append(whole, corner{v, d.across[tile][i] == wall})
	}
	pieces := [][]corner{whole}
	for _, f := range folds {
		for k := 0; k < len(f.knots) && f.sides[tile] == within; k++ {
			var cut [][]corner
			for _, piece := range pieces {
				cut = append(cut, split(piece, func(v geom.Vec3) float64 { return f.offset(v.Plan()) - f.knots[k] })...)
			}
			pieces = cut
		}
	}
	return pieces
}

// split cuts a convex piece where a signed distance is 0.
func split(piece []corner, distance func(geom.Vec3) float64) [][]corner {
	const onLine = 0.002 // m
	sign := func(c corner) float64 {
		if d := distance(c.Vec3); math.Abs(d) > onLine {
			return math.Copysign(1, d)
		}
		return 0
	}
	var ring []corner
	for i, a := range piece {
		b := piece[(i+1)%len(piece)]
		if ring = append(ring, a); sign(a)*sign(b) < 0 {
			// The tile across the edge must find the very same point, so both start from the same end.
			from, to := a.Vec3, b.Vec3
			if sign(a) > 0 {
				from, to = to, from
			}
			ring = append(ring, corner{from.Lerp(to, distance(from)/(distance(from)-distance(to))), a.walled})
		}
	}
	var halves [][]corner
	for _, keep := range [...]float64{-1, 1} {
		if !slices.ContainsFunc(ring, func(c corner) bool { return sign(c) == keep }) {
			return [][]corner{piece}
		}
		var half []corner
		for i, c := range ring {
			if sign(c) != -keep {
				c.walled = c.walled && sign(ring[(i+1)%len(ring)]) != -keep
				half = append(half, c)
			}
		}
		halves = append(halves, half)
	}
	return halves
}

// holding returns the ID of the tile that a point is deepest in.
func holding(tiles []hole.Tile, p geom.Vec3) (id int) {
	least := math.Inf(1)
	for _, t := range tiles {
		if d := geom.Plan(t.Vertices).Dist(p.Plan()); d < least {
			id, least = t.ID, d
		}
	}
	return id
}

// link finds the tile across each edge that is no wall.
func link(tiles []hole.Tile) {
	across := tiling.Across(tiles)
	for _, t := range tiles {
		for i := range t.Vertices {
			if id, shared := across(t, i); shared && t.Neighbours[i] == unlinked {
				t.Neighbours[i] = id
			}
		}
	}
}

// carried lifts an obstacle with the ground under it. On a slope it is sheared, and so stays upright.
func (d *draft) carried(o hole.Object, folds []fold) hole.Object {
	const reach = 0.5 // m
	under, _ := d.locate(hole.Tile{Vertices: o.Outline}.Centre(), reach)
	base, tilt := lift(folds, under), geom.Vec2{}
	for _, f := range folds {
		tilt = tilt.Add(f.gradient(under))
	}
	return mapped(o, func(v geom.Vec3) geom.Vec3 {
		return site.Round3(v.Add(geom.Vec3{Y: base + tilt.Dot(v.Plan().Sub(under.at))}))
	})
}

// mapped returns a copy of an object with each point raised. Its tiles are left for the reader to find.
func mapped(o hole.Object, raised func(geom.Vec3) geom.Vec3) hole.Object {
	o.Outline, o.Tiles = lists.Map(o.Outline, raised), nil
	o.Faces = lists.Map(o.Faces, func(f hole.Face) hole.Face {
		return hole.Face{Vertices: lists.Map(f.Vertices, raised), Colour: f.Colour}
	})
	if o.Movement != nil {
		o.Movement = new(*o.Movement)
		o.Movement.Pivot = raised(o.Movement.Pivot)
	}
	return o
}

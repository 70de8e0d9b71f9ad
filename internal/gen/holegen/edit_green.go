package holegen

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/site"
)

// patches returns each linked stretch of a surface that is neither grass nor a transporter, but for stream tiles.
func patches(h site.Hole) [][]hole.Tile {
	groups := tiling.Groups(h.Hole, func(t, next hole.Tile) bool {
		return t.Surface == next.Surface && h.OverStream(t) == h.OverStream(next)
	})
	return slices.DeleteFunc(groups, func(g []hole.Tile) bool {
		return g[0].Surface == hole.Grass || g[0].Surface == hole.Transporter || h.OverStream(g[0])
	})
}

// resurfacing returns the edit that gives a patch another surface.
func resurfacing(patch []hole.Tile, surface hole.Surface) edit {
	const seam = 0.001 // m
	return func(h hole.Hole) (_ hole.Hole, found bool) {
		h.Tiles = slices.Clone(h.Tiles)
		for i, t := range h.Tiles {
			if t.Surface == patch[0].Surface && slices.ContainsFunc(patch, func(p hole.Tile) bool { return geom.Plan(p.Vertices).Dist(t.Centre().Plan()) < seam }) {
				h.Tiles[i].Surface, found = surface, true
			}
		}
		return h, found
	}
}

// patching returns the edit that sets a surface into level grass.
func patching(outline geom.Polygon, surface hole.Surface) edit {
	return amending(func(s *tiling.Reopened) bool {
		y, level := s.LawnAt(outline[0])
		return level && outline.Dist(s.Tee.Plan()) >= teeRoom && outline.Dist(s.Cup.Plan()) >= cupRoom && s.Patch(outline, y, surface)
	})
}

// movingCup returns the edit that puts the cup at a point of level grass.
func movingCup(to geom.Vec2) edit {
	return amending(func(s *tiling.Reopened) bool {
		y, level := s.LawnAt(to)
		s.Cup = site.Round3(to.At(y))
		return level && s.Clearance(s.Cup) >= cupRoom
	})
}

// moundingCup returns the edit that raises the cup on a mound of some slope, or if that is negative, sinks it in a hollow.
func moundingCup(slope float64) edit {
	const widest, narrowest, rim, top = 0.9, 0.25, 0.09, 0.1 // m: of its radius; round it; the radius of its level middle
	return amending(func(s *tiling.Reopened) bool {
		cup := s.Cup
		radius := min(s.Clearance(cup)-rim, widest, cup.Plan().Dist(s.Tee.Plan())-teeRoom)
		rise := math.Round(slope*(radius-top)*1000) / 1000
		s.Cup.Y = math.Round((cup.Y+rise)*1000) / 1000
		return radius >= narrowest && s.Mound(tiling.Regular(moundSides, radius).Moved(geom.Motion{Shift: cup.Plan()}), cup, tiling.Contour{Size: top / radius, Height: rise})
	})
}

// movingTee returns the edit that puts the tee at a point of level grass.
func movingTee(to geom.Vec2) edit {
	return func(h hole.Hole) (hole.Hole, bool) {
		sketch := tiling.Reopen(h)
		y, level := sketch.LawnAt(to)
		i := slices.IndexFunc(h.Tiles, func(t hole.Tile) bool { return geom.Plan(t.Vertices).Contains(to) })
		if !level || i < 0 || sketch.Clearance(to.At(y)) < cupRoom || to.Dist(h.Cup.Plan()) < leastPutt {
			return h, false
		}
		h.Tee, h.TeeTile = site.Round3(to.At(y)), h.Tiles[i].ID
		return h, true
	}
}

// levelling returns the edit that leaves a share of the height of a mound round the cup, or of the depth of a hollow.
func levelling(share float64) edit {
	const noticed, rim = 0.02, 0.01 // m
	return func(h hole.Hole) (_ hole.Hole, found bool) {
		reach, base := math.Inf(1), 0.0
		tiling.Walls(h, func(a, b geom.Vec3) {
			if d := (geom.Segment{A: a.Plan(), B: b.Plan()}).Dist(h.Cup.Plan()); d < reach {
				reach, base = d, a.Y
			}
		})
		levelled := func(p geom.Vec3) geom.Vec3 {
			if p.Plan().Dist(h.Cup.Plan()) < reach-rim {
				found = found || math.Abs(p.Y-base) > noticed
				p.Y = site.Round(base + share*(p.Y-base))
			}
			return p
		}
		h.Tiles = lists.Map(h.Tiles, func(t hole.Tile) hole.Tile {
			t.Vertices = lists.Map(t.Vertices, levelled)
			return t
		})
		h.Cup = levelled(h.Cup)
		read, err := tiling.ReadBack(h)
		return read, found && err == nil
	}
}

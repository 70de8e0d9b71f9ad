package hole

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const (
	sceneryReach = 3.0  // m from a tile within which a frame or an ornament may be meant to stand out of play
	graze        = 0.02 // m by which a moving object may pass a wall
)

// stand adds the tiles on which a ball can meet an object, whether the file names them or not, and warns
// of an object that seems to be misplaced.
func (d *draft) stand(o *Object, h Hole, at place) {
	if o.Movement == nil {
		o.Tiles = append(o.Tiles, tilesUnder(o.Outline, h.Tiles)...)
		if len(o.Tiles) == 0 && !o.isScenery(h.Tiles) {
			d.warn(at, 0, "the object stands on no tile, so no ball meets it%s", o.whereabouts(h.Tiles))
		}
	} else {
		swept := o.tilesSwept(h.Tiles)
		o.Tiles = append(o.Tiles, swept...)
		if len(swept) == 0 {
			d.warn(at, 0, "the object sweeps no tile, so no ball meets it%s", o.whereabouts(h.Tiles))
		} else if id := o.railCrossed(h); id != 0 {
			d.warn(at, id, "the object passes through a rail of tile %d; shorten it or its movement, or widen the tile", id)
		}
	}
	slices.Sort(o.Tiles)
	o.Tiles = slices.Compact(o.Tiles)
}

// isScenery reports whether a still object may be meant to be out of play, as a frame beside the lane is.
func (o Object) isScenery(tiles []Tile) bool {
	if o.Kind == "" {
		return false
	}
	_, bounds := o.sweep(math.Inf(-1))
	near := geom.Bounds(geom.Plan(o.Outline)...).Grow(sceneryReach)
	return slices.ContainsFunc(tiles, func(t Tile) bool {
		var b box
		b.add(t.Vertices...)
		return bounds.hi.Y > b.lo.Y && geom.Bounds(b.lo.Plan(), b.hi.Plan()).Overlaps(near)
	})
}

// whereabouts says where an object is from the tile that is nearest in plan, as the end of a sentence.
func (o Object) whereabouts(tiles []Tile) string {
	if len(tiles) == 0 {
		return ""
	}
	region, bounds := o.sweep(math.Inf(1))
	middle := bounds.lo.Lerp(bounds.hi, 0.5).Plan()
	nearest, least := tiles[0], math.Inf(1)
	for _, t := range tiles {
		if distance := geom.Plan(t.Vertices).Dist(middle); distance < least {
			nearest, least = t, distance
		}
	}
	switch gap, level := geom.Plan(nearest.Vertices).Gap(region), nearest.Centre().Y; {
	case gap > 0:
		return fmt.Sprintf("; it is %.2f m to the side of tile %d", gap, nearest.ID)
	case bounds.hi.Y < level:
		return fmt.Sprintf("; its top is %.2f m under tile %d", level-bounds.hi.Y, nearest.ID)
	case bounds.lo.Y > level:
		return fmt.Sprintf("; it is %.2f m over tile %d", bounds.lo.Y-level, nearest.ID)
	}
	return ""
}

// railCrossed returns the ID of a tile whose rail the foot of a moving object passes through, or 0.
func (o Object) railCrossed(h Hole) int {
	const foot = 0.03 // m over its lowest point, so that sails may rise over a rail
	_, bounds := o.sweep(math.Inf(-1))
	low := bounds.lo.Y
	region := o.Sweep(low + foot)
	near := geom.Bounds(region...)
	for _, t := range h.Tiles {
		for i, a := range t.Vertices {
			b := t.Vertices[(i+1)%len(t.Vertices)]
			level := min(a.Y, b.Y) < low+sunk && max(a.Y, b.Y)+dimension.RailHeight > low+foot
			wall := geom.Segment{A: a.Plan(), B: b.Plan()}
			if t.Neighbours[i] == 0 && level && geom.Bounds(wall.A, wall.B).Overlaps(near) && cutsInto(wall, region) && !h.IsLedge(a, b) {
				return t.ID
			}
		}
	}
	return 0
}

// cutsInto reports whether a wall crosses the edge of a convex region, and leaves more than a graze of it to
// each side. One that is wholly inside doesn't, since an object may circle an island.
func cutsInto(wall geom.Segment, region geom.Polygon) bool {
	across := wall.B.Sub(wall.A).Unit().Left()
	crosses, left, right := false, 0.0, 0.0
	for i, p := range region {
		side := p.Sub(wall.A).Dot(across)
		crosses, left, right = crosses || wall.Crosses(region.Edge(i)), max(left, side), max(right, -side)
	}
	return crosses && min(left, right) > graze
}

// tilesUnder returns the IDs of the tiles that an outline stands on.
func tilesUnder(outline []geom.Vec3, tiles []Tile) (ids []int) {
	plan, middle := geom.Plan(outline), Tile{Vertices: outline}.Centre()
	bounds := geom.Bounds(plan...)
	for _, t := range tiles {
		if p := geom.Plan(t.Vertices); geom.Bounds(p...).Overlaps(bounds) && t.off(middle) <= sunk && p.Gap(plan) == 0 {
			ids = append(ids, t.ID)
		}
	}
	return ids
}

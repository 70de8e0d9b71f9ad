package fit

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// Doors are the points at which a hole's walls are met. The walls there stay as level as they were drawn.
type Doors struct {
	Entrance, Exit *geom.Vec3 // nil if they are not chosen yet
	// Bypass holds the ends of its bypasses. They rise and fall together, so those need no more stairs than in the draft.
	Bypass []geom.Vec3

	// Accessible says that the hole must stay playable from a wheelchair. Paths are then its bypasses,
	// and Back the door of the way back to the gate, if that leaves from it.
	Accessible bool
	Paths      []site.Walkway
	Back       *geom.Vec3
}

// The radii of the shelves, in metres.
const (
	teeShelf = 0.45
	cupShelf = 0.55
)

// A shelf is a set of spots that rise and fall as one.
type shelf []spot

// shelves lists what must keep its shape: first the ground at the tee, and then that at the cup.
func (d *draft) shelves(doors Doors) []shelf {
	tee, cup := d.disc(d.Tee, teeShelf), d.disc(d.Cup, cupShelf)
	if doors.Entrance != nil {
		tee = append(tee, d.sill(*doors.Entrance, dimension.WalkwayWidth)...)
	}
	if doors.Exit != nil {
		cup = append(cup, d.sill(*doors.Exit, dimension.WalkwayWidth)...)
	}
	var bypass shelf
	for _, end := range doors.Bypass {
		bypass = append(bypass, d.sill(end, dimension.BypassWidth)...)
	}
	all := []shelf{tee, cup, bypass}
	if doors.Accessible {
		d.landings(all, doors)
	}
	for i, t := range d.Tiles {
		target := slices.ContainsFunc(d.Tiles, func(from hole.Tile) bool { return from.Target == t.ID && from.Pipe == nil })
		if target || slices.Contains([]hole.Surface{hole.Water, hole.Pit, hole.Ice, hole.Transporter}, t.Surface) {
			all = append(all, d.corners(i))
		}
	}
	for _, a := range d.rigid {
		all = append(all, a.shelf)
	}
	return append(all, d.overpasses()...)
}

// door returns the spot on a wall that is nearest to the end of a walkway.
func (d *draft) door(end geom.Vec3) (best spot) {
	least := math.Inf(1)
	d.walls(func(tile int, e geom.Segment) {
		s := spot{tile, e.A.Lerp(e.B, e.Along(end.Plan()))}
		if cost := s.at.Dist(end.Plan()) + min(max(math.Abs(d.height(s)-end.Y)-otherDeck, 0), dimension.RailWidth/4); cost < least {
			best, least = s, cost
		}
	})
	return best
}

func (d *draft) walls(visit func(tile int, e geom.Segment)) {
	for i, plan := range d.plans {
		for k, next := range d.across[i] {
			if next == wall {
				visit(i, plan.Edge(k))
			}
		}
	}
}

// sill returns the spots on the walls that a walkway of some width meets, first that at its middle.
func (d *draft) sill(end geom.Vec3, width float64) []spot {
	const stride = 0.1 // m
	door := d.door(end)
	spots := []spot{door}
	d.walls(func(tile int, e geom.Segment) {
		for n, steps := 0.0, math.Ceil(e.A.Dist(e.B)/stride); n <= steps; n++ {
			s := spot{tile, e.A.Lerp(e.B, n/steps)}
			if s.at.Dist(door.at) < width/2+stride/2 && math.Abs(d.height(s)-d.height(door)) < otherDeck {
				spots = append(spots, s)
			}
		}
	})
	return spots
}

// overpasses ties each deck to the lane under it, so that the headroom stays.
func (d *draft) overpasses() (all []shelf) {
	const leastHeadroom = 0.2 // m; tiles nearer in height only touch
	for i, upper := range d.plans {
		for k, lower := range d.plans {
			if i == k || !d.bounds[i].Overlaps(d.bounds[k]) {
				continue
			}
			var tied shelf
			for _, p := range meetings(upper, lower) {
				if d.height(spot{i, p})-d.height(spot{k, p}) > leastHeadroom {
					tied = append(tied, spot{i, p}, spot{k, p})
				}
			}
			if tied != nil {
				all = append(all, tied)
			}
		}
	}
	return all
}

// meetings returns the corners of the ground that two convex outlines share.
func meetings(a, b geom.Polygon) (points []geom.Vec2) {
	for i, p := range a {
		if b.Contains(p) {
			points = append(points, p)
		}
		for k := range b {
			if e, f := a.Edge(i), b.Edge(k); e.Crosses(f) {
				along := f.B.Sub(f.A)
				points = append(points, e.A.Lerp(e.B, f.A.Sub(e.A).Cross(along)/e.B.Sub(e.A).Cross(along)))
			}
		}
	}
	return append(points, slices.DeleteFunc(slices.Clone(b), func(p geom.Vec2) bool { return !a.Contains(p) })...)
}

// footings returns the ground under each obstacle that is in no assembly, which may tilt a little but not bend.
func (d *draft) footings() (all []shelf) {
	const margin = 2 * knotPlay // m
	for _, o := range d.Objects {
		if isRigid(o) {
			continue
		}
		var footing shelf
		for _, p := range footprint.Offset(geom.Plan(o.Outline), margin) {
			if s, ok := d.locate(p.At(o.Outline[0].Y), 2*margin); ok {
				footing = append(footing, s)
			}
		}
		all = append(all, footing)
	}
	return all
}

package fit

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// An assembly is a shelf with what is built on it, which is raised or lowered whole: a moving object with its
// frame, a landmark with its sails, a ledge with its landing, or a pipe. It may span parts that no link joins.
type assembly struct {
	shelf
	objects, ledges, pipes []int // indices; a pipe's is its tile's
}

// assemblies finds all that a hole has.
func (d *draft) assemblies() []assembly {
	all := d.machines()
	for i, l := range d.Ledges {
		all = append(all, assembly{shelf: d.flightPath(l), ledges: []int{i}})
	}
	for i, t := range d.Tiles {
		if t.Pipe != nil {
			all = append(all, assembly{shelf: append(d.corners(i), d.along(t.Pipe)...), pipes: []int{i}})
		}
	}
	return all
}

// isRigid reports whether an object is part of an assembly, and so may not tilt.
func isRigid(o hole.Object) bool {
	return o.Movement != nil || o.Kind == obstacle.Frame || isLandmark(o)
}

func isLandmark(o hole.Object) bool { return o.Kind == obstacle.StandIn || o.Kind == obstacle.Sails }

// machines groups the rigid objects. A landmark's are one group, and a frame goes with the nearest that moves.
func (d *draft) machines() (all []assembly) {
	const margin = 0.2 // m, which reaches the green from beyond its rail
	var building assembly
	var standIns hole.Object
	groups := make([]assembly, len(d.Objects))
	for i, o := range d.Objects {
		if !isRigid(o) {
			continue
		}
		carrier := d.carrier(i)
		group := &groups[carrier]
		if isLandmark(d.Objects[carrier]) {
			group = &building
		}
		if o.Kind == obstacle.StandIn {
			standIns.Faces = append(standIns.Faces, o.Faces...)
		}
		group.objects = append(group.objects, i)
		group.shelf = append(group.shelf, d.under(o.Sweep(math.Inf(1)), margin)...)
	}
	building.shelf = append(building.shelf, d.under(standIns.Sweep(math.Inf(1)), landmark.Threshold)...)
	for _, group := range slices.Concat(groups, []assembly{building}) {
		if group.objects == nil {
			continue
		}
		if group.shelf == nil {
			nearest, _ := d.locate(d.Objects[group.objects[0]].Outline[0], math.MaxFloat32)
			group.shelf = shelf{nearest}
		}
		all = append(all, group)
	}
	return all
}

// carrier returns the moving object that a frame is nearest to. For any other object it returns that one.
func (d *draft) carrier(object int) int {
	frame, nearest, least := d.Objects[object], object, math.Inf(1)
	for i, o := range d.Objects {
		if frame.Kind != obstacle.Frame || o.Movement == nil {
			continue
		}
		if gap := geom.Plan(o.Outline).Gap(geom.Plan(frame.Outline)); gap < least {
			nearest, least = i, gap
		}
	}
	return nearest
}

// under returns the corners of all the ground, on any level, within a margin of a convex region.
func (d *draft) under(region geom.Polygon, margin float64) (spots shelf) {
	const onEdge = 0.001 // m
	if len(region) < 3 {
		return nil
	}
	region = footprint.Offset(region, margin)
	bounds := geom.Bounds(region...).Grow(onEdge)
	for i, plan := range d.plans {
		if !d.bounds[i].Overlaps(bounds) {
			continue
		}
		for _, p := range meetings(region, plan) {
			spots = append(spots, spot{i, p})
		}
		// A seam may lie along the region's edge, where its corners are neither inside nor crossings.
		for _, p := range plan {
			if math.Abs(region.Dist(p)) < onEdge {
				spots = append(spots, spot{i, p})
			}
		}
	}
	return spots
}

// strip returns the rectangle that reaches a distance to each side of the line from a to b.
func strip(a, b geom.Vec2, reach float64) geom.Polygon {
	left := b.Sub(a).Unit().Left().Scale(reach)
	return geom.Polygon{a.Sub(left), b.Sub(left), b.Add(left), a.Add(left)}
}

// flightPath returns the run-up to a ledge, and the ground that a ball flies over and lands on.
func (d *draft) flightPath(l hole.Ledge) shelf {
	const (
		flight = 1.2  // m to each side of a ledge, and past the far side of a gap
		margin = 0.02 // m
		widest = 2.5  // m of gap that a ball can jump
	)
	from, to := l.From.Plan(), l.To.Plan()
	spots := d.under(strip(from, to, flight), margin)
	for _, far := range d.Ledges {
		if a, b := far.From.Plan(), far.To.Plan(); far != l && strip(from, to, widest).Contains(a.Lerp(b, 0.5)) {
			spots = append(spots, d.under(strip(a, b, flight), margin)...)
		}
	}
	return spots
}

// along returns the ground that a pipe runs over or under, and that round its outlet.
func (d *draft) along(pipe []geom.Vec3) shelf {
	const girth, outflow = 0.1, 0.4 // m from the centre line, and from its end
	spots := shelf(d.disc(pipe[len(pipe)-1], outflow))
	for i, p := range pipe[1:] {
		if from, to := pipe[i].Plan(), p.Plan(); from.Dist(to) > girth/10 {
			spots = append(spots, d.under(strip(from, to, girth/2), girth/2)...)
		}
	}
	return spots
}

// bridge gives the side of a band that an assembly is on to its tiles that have none yet, and returns those.
func (d *draft) bridge(b *band) (tiles []int) {
	for _, a := range d.rigid {
		known := unknown
		for _, s := range a.shelf {
			if known = b.sides[s.tile]; known == within {
				known = b.sideOf(s.at)
			}
			if known != unknown {
				break
			}
		}
		for _, s := range a.shelf {
			if known != unknown && b.sides[s.tile] == unknown {
				b.sides[s.tile], tiles = known, append(tiles, s.tile)
			}
		}
	}
	return tiles
}

package props

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
)

// A verge is a point on the edge of a path.
type verge struct {
	edge geom.Vec3
	out  geom.Vec2 // away from the path
}

// verges returns both edges of every path, in playing order.
func (f *furnisher) verges() (all []verge) {
	for _, path := range f.Paths {
		for i, p := range path.Points {
			across := path.Left[i].Sub(path.Right[i]).Unit()
			all = append(all, verge{path.Left[i].At(p.Y), across}, verge{path.Right[i].At(p.Y), across.Scale(-1)})
		}
	}
	return slices.DeleteFunc(all, func(v verge) bool { return f.serves != nil && !f.serves(v) })
}

// beside returns the point some way out from a verge, and whether one could step to it from the path.
func (f *furnisher) beside(v verge, distance float64) (geom.Vec2, bool) {
	const step = 0.3
	p := v.edge.Plan().Add(v.out.Scale(distance))
	drop := v.edge.Y - f.Ground(p)
	return p, -step < drop && drop < step
}

// steepestSeat is the most unevenness under a bench.
const steepestSeat = 0.13

// benches stands seats facing the paths, on the most level ground first and well apart. Every other
// one gets a bin.
func (f *furnisher) benches() {
	const spacing, steepest, legRoom = 10.0, steepestSeat, 0.22
	type seat struct {
		verge
		at   geom.Vec2
		cost float64
	}
	var seats []seat
	benchKind, depth := f.Theme.Prop(prop.Bench), prop.BenchDepth
	if box, _, ok := f.Theme.Extent(prop.Bench); ok {
		depth = max(2*box.HalfPlan().Z, prop.BenchDepth)
	}
	random := rng.New(f.seed, "benches")
	for _, v := range f.verges() {
		if p, near := f.beside(v, legRoom+depth/2); near && f.benchFits(p, v.out) {
			if uneven := f.unevenness(p, benchKind.Radius); uneven < steepest {
				seats = append(seats, seat{v, p, uneven + steepest/2*random.Float64()})
			}
		}
	}
	slices.SortStableFunc(seats, func(a, b seat) int { return cmp.Compare(a.cost, b.cost) })
	others, count := f.spacedFrom(prop.Bench, spacing), 0
	for _, s := range seats {
		if !others.clear(s.at, 0) || !f.benchFits(s.at, s.out) {
			continue
		}
		f.put(site.Prop{Kind: prop.Bench, Height: benchKind.Height, Radius: benchKind.Radius}, s.at, s.out.Scale(-1))
		others.addCircle(s.at, spacing)
		if count%2 == 1 || f.bin(s.at, s.out) {
			count++
		}
	}
}

// benchFits tries a row of circles that covers the bench.
func (f *furnisher) benchFits(p, out geom.Vec2) bool {
	radius, reach := 0.42, 0.48
	if box, _, ok := f.Theme.Extent(prop.Bench); ok {
		const shares = 4 // between the circles
		half := box.HalfPlan()
		reach = half.X * shares / (shares + 1)
		radius = math.Hypot(half.Z, half.X-reach)
	}
	for _, share := range []float64{0, -1, 1, -0.5, 0.5} {
		if !f.open(p.Add(out.Left().Scale(share*reach)), radius) {
			return false
		}
	}
	return true
}

// bin stands a bin at either end of a bench, and reports whether there was room.
func (f *furnisher) bin(bench, out geom.Vec2) bool {
	const gap = 0.08
	if near := f.Theme.Prop(prop.Bench).Radius; !f.spacedFrom(prop.Bin, 2*near).clear(bench, near) {
		return true // it has one, or the designer wants none there
	}
	benchKind, binKind := f.Theme.Prop(prop.Bench), f.Theme.Prop(prop.Bin)
	for _, way := range []float64{1, -1} {
		if p := bench.Add(out.Left().Scale(way * (benchKind.Radius + binKind.Radius + gap))); f.open(p, binKind.Radius+gap/2) && f.unevenness(p, binKind.Radius) < binKind.Radius/2 {
			f.put(site.Prop{Kind: prop.Bin, Height: binKind.Height, Radius: binKind.Radius}, p, out.Scale(-1))
			return true
		}
	}
	return false
}

// waysides places each kind that stands at even intervals along the paths.
func (f *furnisher) waysides() {
	for _, kind := range f.Theme.Props() {
		if kind.Spacing > 0 {
			f.wayside(kind)
		}
	}
}

// wayside places one such kind.
func (f *furnisher) wayside(kind prop.Kind) {
	const clearance = 0.05
	views, others := f.views(), f.spacedFrom(kind.Name, kind.Spacing)
	for _, v := range f.verges() {
		p, near := f.beside(v, kind.SetBack)
		if near && views.clear(p, 0) && others.clear(p, 0) && f.open(p, kind.Radius+clearance) && f.unevenness(p, kind.Radius) < kind.Radius {
			f.put(site.Prop{Kind: kind.Name, Height: kind.Height, Radius: kind.Radius}, p, v.out.Scale(-1))
			others.addCircle(p, kind.Spacing)
		}
	}
}

// views returns the ground where no post stands. It keeps back from the greens and the swing of a putter.
func (f *furnisher) views() *zones {
	const swing = 1.5
	others := new(zones)
	for _, h := range f.Holes {
		for i, p := range h.Line[1:] {
			others.addLine(h.Line[i].Plan(), p.Plan(), swing)
		}
	}
	// Nor does one stand in the middle of the first view that a visitor has.
	const vista, vistaHalfWidth = 7, 1.8 // m
	others.addLine(f.Gate.Position.Plan(), f.Gate.Outside(-vista), vistaHalfWidth)
	// Nor beside the flag or behind it, as a player sees it from the tee.
	const backdrop, viewHalfWidth = 4.0, 0.9 // m
	for _, h := range f.Holes {
		tee, cup := h.Line[0].Plan(), h.Line[len(h.Line)-1].Plan()
		others.addLine(tee, cup.Add(cup.Sub(tee).Unit().Scale(backdrop)), viewHalfWidth)
	}
	// Nor before the face of a landmark.
	const foreground = 5.0 // m
	for _, l := range f.Landmarks {
		others.addLine(l.Position.Plan(), l.Place().Apply(geom.Vec2{Z: l.Size[1]/2 + foreground}), vistaHalfWidth)
	}
	return others
}

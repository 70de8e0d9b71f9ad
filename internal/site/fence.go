package site

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const fenceToGate = 0.12 // m from the forecourt and the kiosk to the fence's ends

// A Run is an unbroken stretch of fence. If it goes all the way round, it ends where it began.
type Run []geom.Vec2

// Fence returns the line of the fence. It follows the boundary, but is open along the gate's whole
// front, and turns in to meet a gate that stands back from a curved boundary.
func (g Gate) Fence(boundary geom.Polygon) []Run {
	if len(g.Forecourt) == 0 {
		return runsOutside(boundary, nil)
	}
	place, _ := g.Place()
	whole := geom.Bounds(slices.Concat(g.Forecourt, g.Kiosk).Moved(place.Inverse())...)
	opening := whole
	opening.Min.Z -= dimension.GateSetBack + fenceToGate
	runs := runsOutside(boundary, opening.Polygon().Moved(place))
	for _, x := range []float64{whole.Min.X - fenceToGate, whole.Max.X + fenceToGate} {
		joinTo(runs, place.Apply(geom.Vec2{X: x}), g.Inward)
	}
	return runs
}

// joinTo carries the nearest end of any run on to a front corner of the gate, if it stops short in front.
func joinTo(runs []Run, corner, inward geom.Vec2) {
	const gap = 0.1 // m that may stay open
	var nearest *Run
	least, atStart := 2*dimension.GateSetBack, false
	for i, r := range runs {
		for k, end := range []geom.Vec2{r[0], r[len(r)-1]} {
			if d := end.Dist(corner); d < least {
				nearest, least, atStart = &runs[i], d, k == 0
			}
		}
	}
	switch {
	case nearest == nil:
	case atStart && corner.Sub((*nearest)[0]).Dot(inward) > gap:
		*nearest = slices.Insert(*nearest, 0, corner)
	case !atStart && corner.Sub((*nearest)[len(*nearest)-1]).Dot(inward) > gap:
		*nearest = append(*nearest, corner)
	}
}

// runsOutside returns the parts of a boundary that keep clear of an opening.
func runsOutside(boundary, opening geom.Polygon) []Run {
	const step, shortest = 0.02, 0.5 // m
	var runs []Run
	var current Run
	for i := range boundary {
		side := boundary.Edge(i)
		near, steps := len(opening) > 0 && opening.Gap(geom.Polygon{side.A, side.B}) < fenceToGate, 1
		if near {
			steps = int(side.A.Dist(side.B)/step) + 1
		}
		last := side.A
		for k := range steps + 1 {
			p := side.A.Lerp(side.B, float64(k)/float64(steps))
			switch open := near && opening.Dist(p) < fenceToGate; {
			case open && current != nil:
				runs, current = append(runs, current.to(last)), nil
			case !open && (current == nil || k == steps):
				current = current.to(p)
			}
			last = p
		}
	}
	if current != nil && len(runs) > 0 && runs[0][0] == boundary[0] {
		runs[0], current = append(current, runs[0][1:]...), nil
	}
	return slices.DeleteFunc(append(runs, current), func(r Run) bool { return r.Length() < shortest })
}

// to returns the run carried on to a point, unless it is there already.
func (r Run) to(p geom.Vec2) Run {
	if len(r) > 0 && r[len(r)-1].Dist(p) < 1e-3 {
		return r
	}
	return append(r, p)
}

// Length is the run's length in plan.
func (r Run) Length() float64 {
	sum := 0.0
	for i := 1; i < len(r); i++ {
		sum += r[i-1].Dist(r[i])
	}
	return sum
}

// Panels cuts the run into pieces that are short enough to follow the ground.
func (r Run) Panels() (panels []geom.Segment) {
	const longest = 2.0 // m
	for i := 1; i < len(r); i++ {
		count := math.Ceil(r[i-1].Dist(r[i]) / longest)
		for k := 0.0; k < count; k++ {
			panels = append(panels, geom.Segment{A: r[i-1].Lerp(r[i], k/count), B: r[i-1].Lerp(r[i], (k+1)/count)})
		}
	}
	return panels
}

// appendFence adds the fence and the guards, which follow the ground and so come only once that is graded.
func (c *Course) appendFence(all []Feature) []Feature {
	const id, berth = "boundary", 0.1
	if c.Ground == nil {
		return all
	}
	for _, g := range c.guards(NewFeatures(all...)) {
		all = g.appendFeatures(all)
	}
	if len(c.Gate.Forecourt) == 0 {
		return all
	}
	height := c.Theme.HeightOf(theme.FenceModel, dimension.FenceHeight)
	top := func(p geom.Vec2) geom.Vec3 { return p.At(c.Ground.At(p) + height) }
	fence := Feature{ID: id, Kind: FenceKind, Name: "the fence", Use: Solid, Margin: dimension.FenceReach, Clearance: Clearance{Props: berth, Camera: berth}}
	for _, run := range c.Fence() {
		for _, panel := range run.Panels() {
			all = append(all, fence.roofed(top(panel.A), top(panel.B)))
		}
	}
	return all
}

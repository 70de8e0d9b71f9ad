package site

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// The path from the forecourt to a ticket office follows from the rest of the course, as the approach does, and is not saved.

// OfficePathID is the id of that path.
const OfficePathID = "office_path"

// The measurements of a ticket office, in metres.
const (
	// OfficeReach is the farthest that one is still by the gate.
	OfficeReach = 8
	// BayWidth is about how much of a building's wall has one window, or the counter.
	BayWidth = 2.7
	// NarrowestBay is the width under which a bay is blank.
	NarrowestBay = 1.4

	officePathHalf   = 0.8 // of its width, at each end
	officePathStride = 0.25
)

// An OfficeWay is a straight strip from an edge of the forecourt to the counter. Each end runs from its left to its right.
type OfficeWay struct{ Door, Counter geom.Segment }

// Across returns the line across the way at a share of its length.
func (o OfficeWay) Across(t float64) geom.Segment {
	return geom.Segment{A: o.Door.A.Lerp(o.Counter.A, t), B: o.Door.B.Lerp(o.Counter.B, t)}
}

// Middle returns the point of the centre line at a share of its length.
func (o OfficeWay) Middle(t float64) geom.Vec2 {
	across := o.Across(t)
	return across.A.Lerp(across.B, 0.5)
}

// Length is that of the centre line.
func (o OfficeWay) Length() float64 { return o.Middle(0).Dist(o.Middle(1)) }

// Part returns the outline of the way between two shares of its length.
func (o OfficeWay) Part(from, to float64) geom.Polygon {
	near, far := o.Across(from), o.Across(to)
	return geom.Polygon{near.A, near.B, far.B, far.A}
}

// Paving returns the way with a level for each line across it.
func (o OfficeWay) Paving(level func(t float64) float64) (w Walkway) {
	steps := math.Ceil(o.Length() / officePathStride)
	for i := 0.0; i <= steps; i++ {
		across := o.Across(i / steps)
		w.Points, w.Left, w.Right = append(w.Points, o.Middle(i/steps).At(level(i/steps))), append(w.Left, across.A), append(w.Right, across.B)
	}
	w.Spans = []Span{{Last: len(w.Points) - 1, Kind: Path, Support: OnGround}}
	return w
}

// WayToOffice returns the shortest way from the gate to a bay of the ticket office that meets both nearly square,
// and reports whether there is one.
func (r Retained) WayToOffice(g Gate) (best OfficeWay, found bool) {
	const leastCosine = 0.65 // of the angle by which it may be askew
	office, ok := r.Office()
	if !ok || len(g.Forecourt) == 0 || office.Outline.Gap(g.Forecourt) > OfficeReach {
		return best, false
	}
	across := func(at, ahead geom.Vec2) geom.Segment {
		side := ahead.Left().Scale(officePathHalf)
		return geom.Segment{A: at.Add(side), B: at.Sub(side)}
	}
	least := math.Inf(1)
	for _, door := range g.officeDoors() {
		for _, bay := range bayFronts(office.Outline) {
			ahead, length := bay.at.Sub(door.at).Unit(), bay.at.Dist(door.at)
			if length+door.cost < least && min(ahead.Dot(door.out), -ahead.Dot(bay.out)) >= leastCosine {
				best, least = OfficeWay{across(door.at, door.out), across(bay.at, bay.out.Scale(-1))}, length+door.cost
			}
		}
	}
	return best, !math.IsInf(least, 1)
}

// A frontage is a place on the edge of something, and the direction in which it faces.
type frontage struct {
	at, out geom.Vec2
	cost    float64 // m that a way from another may be longer, and still be preferred
}

// officeDoors returns where a path may leave the forecourt: by each side, or failing that by a corner of its back, which the walkways need.
func (g Gate) officeDoors() (doors []frontage) {
	const backCost = 2.0 // m
	place, _ := g.Place()
	far := geom.Bounds(g.Forecourt.Moved(place.Inverse())...).Max
	for _, side := range []float64{-1, 1} {
		doors = append(doors,
			frontage{place.Apply(geom.Vec2{X: side * far.X, Z: far.Z - officePathHalf}), geom.Vec2{X: side}.Rotate(place.Turn), 0},
			frontage{place.Apply(geom.Vec2{X: side * (far.X - officePathHalf), Z: far.Z}), g.Inward, backCost})
	}
	return doors
}

// bayFronts returns the middle of each bay of a building that has room for a counter.
func bayFronts(walls geom.Polygon) (fronts []frontage) {
	for i := range walls {
		side := walls.Edge(i)
		length := side.A.Dist(side.B)
		count := max(math.Round(length/BayWidth), 1)
		for k := 0.5; k < count && length >= 2*officePathHalf; k++ {
			fronts = append(fronts, frontage{at: side.A.Lerp(side.B, k/count), out: footprint.Edge{Segment: side}.Out()})
		}
	}
	return fronts
}

// OfficePath returns the paving from the forecourt to the counter, and reports whether there is any.
// There is none if something lies across the way, or its ground is steeper than a bank.
func (c *Course) OfficePath() (w Walkway, ok bool) {
	way, ok := c.Retained.WayToOffice(c.Gate)
	if !ok || c.Ground == nil || c.bars(way) {
		return w, false
	}
	draped := func(t float64) float64 {
		across := way.Across(t)
		return max(c.Ground.At(across.A), c.Ground.At(way.Middle(t)), c.Ground.At(across.B)) + dimension.PavingDepth
	}
	from, to := c.Gate.Position.Y, draped(1)
	if math.Abs(to-from) > dimension.BankSlope*way.Length() {
		return w, false
	}
	return way.Paving(func(t float64) float64 {
		if t == 0 {
			return from
		}
		return max(from+(to-from)*t, draped(t)-dimension.PavingDepth/2)
	}), true
}

// bars reports whether anything lies across the way to the office.
func (c *Course) bars(way OfficeWay) bool {
	const ends = 0.02 // of its length, where it touches the forecourt and the office
	taken := slices.Concat(c.Site.KeepClear, lists.Map(c.Retained.Plots(), func(f Feature) geom.Polygon { return f.Outline }),
		lists.Map(c.Ways(), Walkway.Outline), lists.Map(c.Ponds, func(p Pond) geom.Polygon { return p.Shore }),
		lists.Map(c.Landmarks, func(l Landmark) geom.Polygon { return l.Footprint(0) }))
	for _, h := range c.Holes {
		taken = append(taken, h.Outline()...)
	}
	for _, w := range c.Walls {
		taken = append(taken, footprint.Line(geom.Plan(w.Top))...)
	}
	for _, s := range c.Streams {
		taken = append(taken, footprint.Line(geom.Plan(s.Points))...)
	}
	strip := way.Part(ends, 1-ends)
	return footprint.Gap([]geom.Polygon{strip}, taken, dimension.RailWidth) == 0 ||
		slices.ContainsFunc(strip, func(p geom.Vec2) bool { return !c.Site.Boundary.Contains(p) })
}

// appendWayToOffice keeps the ground open along the way, and before the counter.
func (c *Course) appendWayToOffice(all []Feature) []Feature {
	const verge = 0.5 // m
	way, ok := c.Retained.WayToOffice(c.Gate)
	if !ok {
		return all
	}
	return append(all, Feature{
		ID: OfficePathID, Kind: ApproachKind, Name: "the way to the ticket office", Use: Reserved, Outline: footprint.Offset(way.Part(0, 1), verge),
	})
}

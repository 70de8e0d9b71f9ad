package packing

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A plot is the ground within a boundary.
type plot struct {
	*footprint.Map
	boundary geom.Polygon // counter-clockwise
	margin   float64      // that pieces and links keep from the boundary
	anchored bool         // it keeps a corner at the origin
	own      bool         // the packer chose it, and trims it to the layout
}

const (
	// roominess is the ground that a layout takes when it is free to, over what its pieces demand.
	// The rest becomes pockets between the turns of the circuit.
	roominess  = 1.9
	ownMargin  = 2.6  // m from the pieces to a boundary of the packer's choosing
	longestOwn = 1.95 // the most that such a site is longer than it is wide
	ownStep    = 0.5  // m; its sides are multiples of this
)

func (p *problem) newPlot(boundary geom.Polygon) *plot {
	boundary = slices.Clone(boundary)
	if boundary.Area() < 0 {
		slices.Reverse(boundary)
	}
	m := footprint.NewMap([]geom.Polygon{boundary}, obstacleReach)
	// A coarse map rounds off the boundary's corners by a share of its cell.
	return &plot{Map: m, boundary: boundary, margin: dimension.EdgeClearance + 0.02 + m.Cell/4}
}

// ownPlot makes a rectangle with room to spare, and more in each later round. It takes in whatever
// the caller has placed.
func (p *problem) ownPlot(round int, random *rand.Rand) *plot {
	area := p.demand * roominess * (1 + 0.2*float64(round))
	aspect := 1.15 + 0.5*random.Float64()
	half := geom.Vec2{X: math.Sqrt(area * aspect), Z: math.Sqrt(area / aspect)}.Scale(0.5)
	for _, s := range p.stops {
		half = geom.Vec2{X: max(half.X, s.radius+p.Gap+2), Z: max(half.Z, s.radius+p.Gap+2)}
	}
	// With nothing placed, the plot has a corner at the origin.
	rect := geom.Bounds(geom.Vec2{X: ownMargin, Z: -ownMargin}, geom.Vec2{X: ownMargin + 2*half.X, Z: -ownMargin - 2*half.Z})
	placed := p.placedBounds()
	anchored := placed.Size().X < 0 // the bounds are empty
	if !anchored {
		rect = geom.Rect{Min: placed.Centre().Sub(half), Max: placed.Centre().Add(half)}.Union(placed.Grow(p.Gap + 3))
	}
	rect = rect.Grow(ownMargin)
	rect.Max.Z = math.Ceil(rect.Max.Z/ownStep-1e-9)*ownStep + 0 // adding 0 turns -0 to 0
	plot := p.newPlot(rect.Polygon())
	plot.margin, plot.own, plot.anchored = ownMargin, true, anchored
	return plot
}

// placedBounds holds the pinned pieces and the water.
func (p *problem) placedBounds() geom.Rect {
	bounds := footprint.Bounds(p.Water)
	for _, s := range p.stops {
		if s.Pin != nil {
			bounds = bounds.Union(footprint.Bounds(footprint.Moved(slices.Concat(s.Outline, s.Annex), *s.Pin)))
		}
	}
	return bounds
}

// used is the rectangle that the layout needs, margin included.
func (c *circuit) used() geom.Rect {
	used := footprint.Bounds(c.Water)
	for i, s := range c.stops {
		used = used.Union(footprint.Bounds(footprint.Moved(slices.Concat(s.Outline, s.Annex), c.places[i].Motion)))
	}
	for i := range c.links {
		if c.open(i) {
			used = used.Union(c.links[i].bounds)
		}
	}
	return used.Grow(ownMargin)
}

// closeUp slides the circuit on an anchored plot up to the side that can't be trimmed.
func (c *circuit) closeUp() {
	if !c.plot.anchored {
		return
	}
	shift := geom.Vec2{X: min(-c.used().Min.X, 0)}
	for i := range c.places {
		c.setPlace(i, geom.Motion{Turn: c.places[i].Turn, Shift: c.places[i].Shift.Add(shift)})
	}
	for i := range c.pockets {
		c.pockets[i].centre = c.pockets[i].centre.Add(shift)
	}
	for i := range c.links {
		c.nearestDoors(i)
	}
}

// trimmed is the boundary of the finished layout. The gate of a plot of the packer's own is on the
// side of greatest Z, which therefore stays where it is.
func (c *circuit) trimmed() geom.Polygon {
	if !c.plot.own {
		return c.plot.boundary
	}
	used := c.used()
	up := func(v float64) float64 { return math.Ceil(v/ownStep)*ownStep + 0 } // adding 0 turns -0 to 0
	front := c.plot.Bounds.Max.Z
	depth := up(front - used.Min.Z)
	spread := max(depth/longestOwn-used.Size().X, 0) / 2
	left, right := -up(spread-used.Min.X)+0, up(used.Max.X+spread)
	if c.plot.anchored {
		left, right = 0, up(max(used.Max.X, depth/longestOwn))
	}
	depth = max(depth, up((right-left)/longestOwn))
	return geom.Rect{Min: geom.Vec2{X: left, Z: front - depth}, Max: geom.Vec2{X: right, Z: front}}.Polygon()
}

// room is the distance from a point to the nearest ground that no piece may take.
func (c *circuit) room(p geom.Vec2) float64 {
	return min(-c.plot.At(p)-c.plot.margin, c.keep.At(p), c.water.At(p))
}

func (p *plot) perimeter() (length float64) {
	for i := range p.boundary {
		e := p.boundary.Edge(i)
		length += e.A.Dist(e.B)
	}
	return length
}

// station is how far along the boundary its nearest point to q lies.
func (p *plot) station(q geom.Vec2) (station float64) {
	nearest, passed := math.Inf(1), 0.0
	for i := range p.boundary {
		e := p.boundary.Edge(i)
		if d := e.Dist(q); d < nearest {
			nearest, station = d, passed+e.Along(q)*e.A.Dist(e.B)
		}
		passed += e.A.Dist(e.B)
	}
	return station
}

// pointAt is the inverse of station. Distances past either end go round again.
func (p *plot) pointAt(station float64) geom.Vec2 {
	perimeter := p.perimeter()
	return pointAlong(append(slices.Clone(p.boundary), p.boundary[0]), math.Mod(station+2*perimeter, perimeter))
}

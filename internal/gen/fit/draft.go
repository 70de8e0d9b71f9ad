package fit

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/sim/route"
	"github.com/puttscape/puttscape/internal/site/holeshape"
)

const (
	wall      = -1  // in place of a tile's index
	otherDeck = 0.3 // m of height, past which a tile is another level's
)

// A draft is a hole as it was drawn, with what is looked up often. Tiles go by their indices.
type draft struct {
	hole.Hole
	plans     []geom.Polygon
	bounds    []geom.Rect
	gradients []geom.Vec2
	across    [][]int // for each side of each tile, the tile beyond
	rigid     []assembly
}

// A spot is a place on a tile. Under an overpass, two spots share a place in plan.
type spot struct {
	tile int
	at   geom.Vec2
}

// A waypoint is a spot on the line of play.
type waypoint struct {
	spot
	heading geom.Vec2
}

func newDraft(h hole.Hole) *draft {
	d := &draft{Hole: h, plans: holeshape.Outline(h)}
	index := map[int]int{0: wall}
	for i, t := range h.Tiles {
		index[t.ID] = i
	}
	for i, t := range h.Tiles {
		n, across := t.Normal(), make([]int, len(t.Neighbours))
		for side, id := range t.Neighbours {
			across[side] = index[id]
		}
		d.bounds, d.across = append(d.bounds, geom.Bounds(d.plans[i]...)), append(d.across, across)
		d.gradients = append(d.gradients, n.Plan().Scale(-1/n.Y))
	}
	d.rigid = d.assemblies()
	return d
}

func (d *draft) height(s spot) float64 {
	corner := d.Tiles[s.tile].Vertices[0]
	return corner.Y + d.gradients[s.tile].Dot(s.at.Sub(corner.Plan()))
}

// locate finds the spot nearest to a point, if the hole comes within a reach of it in plan.
func (d *draft) locate(p geom.Vec3, reach float64) (best spot, found bool) {
	least := math.Inf(1)
	for i, plan := range d.plans {
		if !d.bounds[i].Grow(reach).Contains(p.Plan()) {
			continue
		}
		s, away := spot{i, p.Plan()}, max(plan.Dist(p.Plan()), 0)
		if cost := away + max(math.Abs(d.height(s)-p.Y)-otherDeck, 0); away <= reach && cost < least {
			best, least, found = s, cost, true
		}
	}
	return best, found
}

// disc returns the spots at a point and on a circle round it.
func (d *draft) disc(centre geom.Vec3, radius float64) (spots []spot) {
	const points, reach = 16, 0.1 // on the circle; m
	for i := range points + 1 {
		offset := geom.Vec2{X: radius * float64(min(i, 1))}.Rotate(2 * math.Pi * float64(i) / points)
		if s, ok := d.locate(centre.Add(offset.At(0)), reach); ok {
			spots = append(spots, s)
		}
	}
	return spots
}

// corners returns the spots at a tile's vertices.
func (d *draft) corners(tile int) (spots []spot) {
	for _, p := range d.plans[tile] {
		spots = append(spots, spot{tile, p})
	}
	return spots
}

// grid returns spots spread evenly over the hole.
func (d *draft) grid() (spots []spot) {
	const step = 0.2 // m
	for i, b := range d.bounds {
		for z := math.Ceil(b.Min.Z / step); z*step < b.Max.Z; z++ {
			for x := math.Ceil(b.Min.X / step); x*step < b.Max.X; x++ {
				if p := (geom.Vec2{X: x * step, Z: z * step}); d.plans[i].Contains(p) {
					spots = append(spots, spot{i, p})
				}
			}
		}
	}
	return spots
}

// waypointSpacing is the distance between waypoints, in metres.
const waypointSpacing = 0.2

// waypoints follows the lane from the tee to the cup, past any transporter that has no pipe.
func (d *draft) waypoints() (all []waypoint) {
	const smoothing, reach = 2, 0.01 // waypoints to each side that set a heading; m
	h := d.Hole
	h.Tiles = slices.Clone(h.Tiles)
	for i := range h.Tiles {
		if t := &h.Tiles[i]; t.Surface == hole.Transporter && t.Pipe == nil {
			t.Surface, t.Target = hole.Grass, 0
		}
	}
	line, station := route.Line(h), 0.0
	for i := 1; i < len(line); i++ {
		length := line[i].Plan().Dist(line[i-1].Plan())
		for ; station < length; station += waypointSpacing {
			if s, ok := d.locate(line[i-1].Lerp(line[i], station/length), reach); ok {
				all = append(all, waypoint{spot: s})
			}
		}
		station -= length
	}
	for i := range all {
		all[i].heading = all[min(i+smoothing, len(all)-1)].at.Sub(all[max(i-smoothing, 0)].at).Unit()
	}
	return all
}

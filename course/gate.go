package course

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/packing"
)

// The gate's plan, in metres. In its own coordinates the opening is at the origin and Z points inward.
const (
	forecourtHalf = 1.9
	gateDepth     = 2.4
	kioskWidth    = 2.2
)

// gatePlan returns the forecourt, and the kiosk on one side of it: 1 for +X, -1 for -X.
func gatePlan(side float64) (forecourt, kiosk geom.Polygon) {
	forecourt = geom.Bounds(geom.Vec2{X: -forecourtHalf}, geom.Vec2{X: forecourtHalf, Z: gateDepth}).Polygon()
	kiosk = geom.Bounds(geom.Vec2{X: side * forecourtHalf}, geom.Vec2{X: side * (forecourtHalf + kioskWidth), Z: gateDepth}).Polygon()
	return forecourt, kiosk
}

// gatePiece is the gate as the packer sees it.
func gatePiece(side float64) packing.Piece {
	// A walkway starts half a rail's width out from its door, so the doors stand that far back.
	const (
		half  = forecourtHalf - dimension.RailWidth/2
		depth = gateDepth - dimension.RailWidth/2
	)
	whole := geom.Bounds(geom.Vec2{X: -side * half}, geom.Vec2{X: side * (forecourtHalf + kioskWidth), Z: depth})
	doors := []packing.Door{{At: geom.Vec2{X: -side * half, Z: depth - 0.7}, Out: geom.Vec2{X: -side}, Cost: 0.8}}
	for _, x := range []float64{-1.2, -0.8, 0, 0.8, 1.2} {
		doors = append(doors, packing.Door{At: geom.Vec2{X: x, Z: depth}, Out: geom.Vec2{Z: 1}, Cost: math.Abs(math.Abs(x) - 1)})
	}
	middle := geom.Vec2{Z: depth}
	return packing.Piece{Outline: []geom.Polygon{whole.Polygon()}, Entry: middle, Exit: middle, Entrances: doors, Exits: doors}
}

// newGate stands the gate in its place, at level 0.
func newGate(place geom.Motion, side float64) Gate {
	forecourt, kiosk := gatePlan(side)
	return Gate{
		Position:  tidy2(place.Shift).At(0),
		Inward:    geom.Vec2{Z: 1}.Rotate(place.Turn),
		Forecourt: each(forecourt.Moved(place), tidy2),
		Kiosk:     each(kiosk.Moved(place), tidy2),
	}
}

// place returns what newGate was given.
func (g Gate) place() (place geom.Motion, side float64) {
	place = geom.Motion{Turn: g.Inward.Angle() - geom.Vec2{Z: 1}.Angle(), Shift: g.Position.Plan()}
	return place, math.Copysign(1, place.Inverse().Apply(geom.Bounds(g.Kiosk...).Centre()).X)
}

func (g Gate) shifted(by geom.Vec2) Gate {
	shift := func(p geom.Vec2) geom.Vec2 { return tidy2(p.Add(by)) }
	g.Position = shift(g.Position.Plan()).At(g.Position.Y)
	g.Forecourt, g.Kiosk = each(g.Forecourt, shift), each(g.Kiosk, shift)
	return g
}

func (g Gate) outline() []geom.Polygon {
	return []geom.Polygon{slices.Clone(g.Forecourt), slices.Clone(g.Kiosk)}
}

// halfWidth returns the distance from the middle of the gate to either end of its arch.
func (g Gate) halfWidth() (half float64) {
	for _, corner := range g.Forecourt {
		half = max(half, corner.Sub(g.Position.Plan()).Dot(g.Inward.Left()))
	}
	return half
}

func (c *Course) fencePanels() (panels []geom.Segment) {
	for _, run := range site.Gate(c.Gate).Fence(c.Site.Boundary) {
		panels = append(panels, run.Panels()...)
	}
	return panels
}

// gateway is the ground in front of the forecourt, as far out as the boundary can be.
func (g Gate) gateway() geom.Polygon { return g.approach(0, dimension.GateSetBack, 0) }

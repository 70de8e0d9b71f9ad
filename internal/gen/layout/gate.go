package layout

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/packing"
)

// The gate's plan, in metres. In its own coordinates the opening is at the origin and Z points inward.
const (
	forecourtHalf = 1.9
	kioskWidth    = 2.2

	// GateWidth is how much of the boundary the gate takes with its kiosk.
	GateWidth = 2*forecourtHalf + kioskWidth
	// GateDepth is how much ground it takes behind that.
	GateDepth = 2.4
)

// gatePlan returns the forecourt, and the kiosk on one side of it: 1 for +X, -1 for -X.
func gatePlan(side float64) (forecourt, kiosk geom.Polygon) {
	forecourt = geom.Bounds(geom.Vec2{X: -forecourtHalf}, geom.Vec2{X: forecourtHalf, Z: GateDepth}).Polygon()
	kiosk = geom.Bounds(geom.Vec2{X: side * forecourtHalf}, geom.Vec2{X: side * (forecourtHalf + kioskWidth), Z: GateDepth}).Polygon()
	return forecourt, kiosk
}

// gatePiece is the gate as the packer sees it.
func gatePiece(side float64) packing.Piece {
	// A walkway starts half a rail's width out from its door, so the doors stand that far back.
	const (
		half  = forecourtHalf - dimension.RailWidth/2
		depth = GateDepth - dimension.RailWidth/2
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
func newGate(place geom.Motion, side float64) site.Gate {
	forecourt, kiosk := gatePlan(side)
	return site.Gate{
		Position:  site.Round2(place.Shift).At(0),
		Inward:    geom.Vec2{Z: 1}.Rotate(place.Turn),
		Forecourt: site.RoundOutline(forecourt.Moved(place)),
		Kiosk:     site.RoundOutline(kiosk.Moved(place)),
	}
}

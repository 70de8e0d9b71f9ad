package layout

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/packing"
)

// A GatePlan is the size of the gate, in metres. In its own coordinates the opening is at the origin and Z points inward.
type GatePlan struct {
	forecourtHalf, kioskWidth float64
	// Depth is how much ground it takes behind the boundary.
	Depth float64
}

// Width is how much of the boundary the gate takes with its kiosk.
func (g GatePlan) Width() float64 { return 2*g.forecourtHalf + g.kioskWidth }

// GatePlan returns the size of the gate, which grows to hold the theme's models.
func (b *Brief) GatePlan() GatePlan {
	const standingRoom = 1.4 // m behind the arch, from which walkways leave
	g, t := GatePlan{forecourtHalf: 1.9, kioskWidth: 2.2, Depth: 2.4}, b.Theme
	if b.Gate != nil && b.Base != nil {
		t = b.Base.Theme // which the gate that is kept was planned for
	}
	if box, _, ok := t.Extent(theme.GateModel); ok {
		g.forecourtHalf, g.Depth = max(g.forecourtHalf, box.HalfPlan().X), max(g.Depth, box.Size().Z+standingRoom)
	}
	if box, _, ok := t.Extent(theme.KioskModel); ok { // it faces the forecourt
		g.kioskWidth, g.Depth = max(g.kioskWidth, box.Size().Z), max(g.Depth, box.Size().X)
	}
	return g
}

// outlines returns the forecourt, and the kiosk on one side of it: 1 for +X, -1 for -X.
func (g GatePlan) outlines(side float64) (forecourt, kiosk geom.Polygon) {
	forecourt = geom.Bounds(geom.Vec2{X: -g.forecourtHalf}, geom.Vec2{X: g.forecourtHalf, Z: g.Depth}).Polygon()
	kiosk = geom.Bounds(geom.Vec2{X: side * g.forecourtHalf}, geom.Vec2{X: side * (g.forecourtHalf + g.kioskWidth), Z: g.Depth}).Polygon()
	return forecourt, kiosk
}

// piece is the gate as the packer sees it.
func (g GatePlan) piece(side float64) packing.Piece {
	// A walkway starts half a rail's width out from its door, so the doors stand that far back.
	half, depth := g.forecourtHalf-dimension.RailWidth/2, g.Depth-dimension.RailWidth/2
	whole := geom.Bounds(geom.Vec2{X: -side * half}, geom.Vec2{X: side * (g.forecourtHalf + g.kioskWidth), Z: depth})
	doors := []packing.Door{{At: geom.Vec2{X: -side * half, Z: depth - 0.7}, Out: geom.Vec2{X: -side}, Cost: 0.8}}
	for _, x := range []float64{-1.2, -0.8, 0, 0.8, 1.2} {
		doors = append(doors, packing.Door{At: geom.Vec2{X: x, Z: depth}, Out: geom.Vec2{Z: 1}, Cost: math.Abs(math.Abs(x) - 1)})
	}
	middle := geom.Vec2{Z: depth}
	return packing.Piece{Outline: []geom.Polygon{whole.Polygon()}, Entry: middle, Exit: middle, Entrances: doors, Exits: doors}
}

// at stands the gate in its place, at level 0.
func (g GatePlan) at(place geom.Motion, side float64) site.Gate {
	forecourt, kiosk := g.outlines(side)
	return site.Gate{
		Position:  site.Round2(place.Shift).At(0),
		Inward:    geom.Vec2{Z: 1}.Rotate(place.Turn),
		Forecourt: site.RoundOutline(forecourt.Moved(place)),
		Kiosk:     site.RoundOutline(kiosk.Moved(place)),
	}
}

// insideGate is how far behind its opening a visitor stands in the forecourt, in metres.
const insideGate = 1.2

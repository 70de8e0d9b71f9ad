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
	forecourtHalf, kioskWidth, kioskDepth float64
	// Depth is how much ground its forecourt takes behind the boundary.
	Depth float64
}

// Width is how much of the boundary the gate takes with its kiosk.
func (g GatePlan) Width() float64 { return 2*g.forecourtHalf + g.kioskWidth }

// GatePlan returns the size of the gate that is kept, or else of one that holds the theme's models.
func (b *Brief) GatePlan() GatePlan {
	if b.Gate != nil {
		return PlanOf(*b.Gate)
	}
	g := GatePlan{forecourtHalf: 1.9, kioskWidth: 2.2, Depth: 2.4}
	if b.Accessible > 0 { // three wide walkways meet it, and a wheelchair turns behind the arch
		g.forecourtHalf, g.Depth = 2.4, 2.8
	}
	if _, office := b.Retained.Office(); office {
		g.kioskWidth = 0
		return g.HoldingGate(b.Theme)
	}
	g = g.HoldingGate(b.Theme).HoldingKiosk(b.Theme)
	g.Depth = max(g.Depth, g.kioskDepth)
	g.kioskDepth = g.Depth
	return g
}

// PlanOf measures a gate, to the centimetre, since its outlines are rounded.
func PlanOf(gate site.Gate) GatePlan {
	place, _ := gate.Place()
	size := func(outline geom.Polygon) geom.Vec2 {
		const perMetre = 100
		s := geom.Bounds(outline.Moved(place.Inverse())...).Size()
		return geom.Vec2{X: math.Round(s.X*perMetre) / perMetre, Z: math.Round(s.Z*perMetre) / perMetre}
	}
	forecourt, kiosk := size(gate.Forecourt), geom.Vec2{}
	if len(gate.Kiosk) > 0 {
		kiosk = size(gate.Kiosk)
	}
	return GatePlan{forecourtHalf: forecourt.X / 2, kioskWidth: kiosk.X, kioskDepth: kiosk.Z, Depth: forecourt.Z}
}

// atLeast returns a length, grown if it falls short of another by more than PlanOf can tell.
func atLeast(length, needed float64) float64 {
	const precision = 0.01 // m
	if needed > length+precision {
		return needed
	}
	return length
}

// HoldingGate returns the plan with a forecourt that holds the theme's model of a gate.
func (g GatePlan) HoldingGate(t *theme.Theme) GatePlan {
	const standingRoom = 1.4 // m behind the arch, from which walkways leave
	if box, _, ok := t.Extent(theme.GateModel); ok {
		g.forecourtHalf, g.Depth = atLeast(g.forecourtHalf, box.HalfPlan().X), atLeast(g.Depth, box.Size().Z+standingRoom)
	}
	return g
}

// HoldingKiosk returns the plan with a plot that holds the theme's model of a kiosk, which faces the forecourt.
func (g GatePlan) HoldingKiosk(t *theme.Theme) GatePlan {
	if box, _, ok := t.Extent(theme.KioskModel); ok && g.kioskWidth > 0 {
		g.kioskWidth, g.kioskDepth = atLeast(g.kioskWidth, box.Size().Z), atLeast(g.kioskDepth, box.Size().X)
	}
	return g
}

// outlines returns the forecourt, and any kiosk on one side of it: 1 for +X, -1 for -X.
func (g GatePlan) outlines(side float64) (forecourt, kiosk geom.Polygon) {
	forecourt = geom.Bounds(geom.Vec2{X: -g.forecourtHalf}, geom.Vec2{X: g.forecourtHalf, Z: g.Depth}).Polygon()
	if g.kioskWidth == 0 {
		return forecourt, nil
	}
	kiosk = geom.Bounds(geom.Vec2{X: side * g.forecourtHalf}, geom.Vec2{X: side * (g.forecourtHalf + g.kioskWidth), Z: g.kioskDepth}).Polygon()
	return forecourt, kiosk
}

// piece is the gate as the packer sees it.
func (g GatePlan) piece(side float64, accessible bool) packing.Piece {
	// A walkway starts half a rail's width out from its door, so the doors stand that far back.
	half, depth := g.forecourtHalf-dimension.RailWidth/2, g.Depth-dimension.RailWidth/2
	whole := geom.Bounds(geom.Vec2{X: -side * half}, geom.Vec2{X: side * (g.forecourtHalf + g.kioskWidth), Z: depth})
	doors := []packing.Door{{At: geom.Vec2{X: -side * half, Z: depth - 0.7}, Out: geom.Vec2{X: -side}, Cost: 0.8}}
	for _, x := range []float64{-1.2, -0.8, 0, 0.8, 1.2} {
		doors = append(doors, packing.Door{At: geom.Vec2{X: x, Z: depth}, Out: geom.Vec2{Z: 1}, Cost: math.Abs(math.Abs(x) - 1)})
	}
	if accessible {
		doors = wideDoors(side, half, depth)
	}
	middle, outline := geom.Vec2{Z: depth}, []geom.Polygon{whole.Polygon()}
	if _, kiosk := g.outlines(side); g.kioskDepth > g.Depth { // as it may be in a gate that has grown
		outline = append(outline, kiosk)
	}
	return packing.Piece{Outline: outline, Entry: middle, Exit: middle, Entrances: doors, Exits: doors}
}

// wideDoors returns the doors of a forecourt that accessible walkways meet: one at its open side, and a row along its back.
func wideDoors(side, half, depth float64) []packing.Door {
	const corner, across = dimension.RouteWidth/2 + 0.01, 3 // m; doors on each side of the middle one
	doors := []packing.Door{{At: geom.Vec2{X: -side * half, Z: depth - corner}, Out: geom.Vec2{X: -side}, Cost: 0.4}}
	for i := -across; i <= across; i++ {
		door := packing.Door{At: geom.Vec2{X: (half - corner) * float64(i) / across, Z: depth}, Out: geom.Vec2{Z: 1}}
		if i%across != 0 {
			door.Cost = 0.5
		}
		doors = append(doors, door)
	}
	return doors
}

// At stands the gate in its place, at level 0.
func (g GatePlan) At(place geom.Motion, side float64) site.Gate {
	forecourt, kiosk := g.outlines(side)
	gate := site.Gate{
		Position:  site.Round2(place.Shift).At(0),
		Inward:    geom.Vec2{Z: 1}.Rotate(place.Turn),
		Forecourt: site.RoundOutline(forecourt.Moved(place)),
	}
	if kiosk != nil {
		gate.Kiosk = site.RoundOutline(kiosk.Moved(place))
	}
	return gate
}

// insideGate is how far behind its opening a visitor stands in the forecourt, in metres.
const insideGate = 1.2

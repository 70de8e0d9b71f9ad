package layout

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/packing"
)

// KeepWayToOffice keeps holes and walkways from coming between the gate and a ticket office. The gate's place must be settled.
func (b *Brief) KeepWayToOffice() {
	const berth, verge = 0.6, 0.1 // m that the packer needs free round the gate; m beside the way
	if _, office := b.Retained.Office(); !office {
		return
	}
	gate, stands := b.expectedGate()
	way, found := b.Retained.WayToOffice(gate)
	if !stands || !found {
		return
	}
	place, _ := gate.Place()
	b.officeDoor = new(place.Inverse().Apply(way.Middle(0)))
	for from := 0.0; from < 1; from += verge / way.Length() {
		if strip := footprint.Offset(way.Part(from, 1), verge); strip.Gap(gate.Forecourt) >= berth {
			b.officeWay = []geom.Polygon{strip}
			return
		}
	}
}

// gatePiece returns the gate as the packer sees it. A way to the office takes the kiosk's side, and the doors beside it.
func (b *Brief) gatePiece(kioskSide float64) packing.Piece {
	const apart, inLine = 1.5, 0.1 // m between the middles of that way and a walkway on the same edge; m
	if b.officeDoor == nil {
		return b.GatePlan().piece(kioskSide, b.Accessible > 0)
	}
	piece := b.GatePlan().piece(math.Copysign(1, b.officeDoor.X), b.Accessible > 0)
	piece.Entrances = slices.DeleteFunc(piece.Entrances, func(d packing.Door) bool {
		to := b.officeDoor.Sub(d.At)
		return math.Abs(to.Dot(d.Out)) < inLine && to.Len() < apart
	})
	piece.Exits = piece.Entrances
	return piece
}

// expectedGate returns the gate that is kept, or one that stands square at its point of the boundary, as far in as a curve pushes it.
func (b *Brief) expectedGate() (gate site.Gate, stands bool) {
	const stride, nudge = 0.02, 0.05 // m along the boundary; m inwards
	if b.Gate != nil {
		return *b.Gate, true
	}
	if b.GateAt == nil || b.Boundary == nil {
		return gate, false
	}
	points := ring(b.Boundary, stride)
	nearest := slices.MinFunc(points, func(p, q geom.Vec2) int { return cmp.Compare(p.Dist(*b.GateAt), q.Dist(*b.GateAt)) })
	place := squareAt(points, slices.Index(points, nearest))
	for depth := 0.0; depth <= gateSetBack; depth += nudge {
		gate = b.GatePlan().At(geom.Motion{Turn: place.Turn, Shift: place.Apply(geom.Vec2{Z: depth})}, 1)
		if slices.Max(lists.Map(ring(gate.Forecourt, 2*nudge), b.Boundary.Dist)) < stride {
			return gate, true
		}
	}
	return gate, false
}

// Package dimension holds the measurements that the layout, the audit and the scene must agree on.
// Lengths are in metres and slopes are rise over run.
package dimension

// Holes.
const (
	MinGap     = 1.5   // between two holes, tile to tile
	RailWidth  = 0.08  // outwards from a tile's wall
	RailHeight = 0.09  // over the green
	KerbHeight = 0.024 // over the green, where a wheelchair crosses the rail; it is above the ball's middle
	KerbLength = 0.915 // at least, clear between the ends of the rail
	CupRadius  = 0.054 // of a cup 108 mm across
	CupDepth   = PadDepth - 0.032
	BallRadius = 0.0215
	FlagHeight = 1.1  // over the cup
	PadDepth   = 0.12 // from a green down to the ground under its cup, its pools and its pits
	BedDepth   = 0.06 // from the rest of a green down to the ground that it is set in
)

// Walkways.
const (
	WalkwayWidth   = 1.04 // edge to edge, outside the aprons
	BypassWidth    = 0.56 // of the stones and steps that lead round a lane
	PavingDepth    = 0.06 // from the paving down to the graded ground
	HandrailHeight = 0.9  // over the walking surface
	HandrailSetOff = 0.12 // from a handrail's end to that of the spans which have it, to keep it off a hole's rail
	GuardedDrop    = 0.76 // beside where people stand; any more needs a guard
	Headroom       = 2.1  // kept free over greens and walkways
	PathSlope      = 1.0 / 20
	RampSlope      = 1.0 / 12
	RampRise       = 0.76 // the most that a ramp climbs between landings
	RampLanding    = 1.52 // long
	MinRiser       = 0.15
	MaxRiser       = 0.18
	Tread          = 0.28
	FlightRisers   = 12   // the most between landings
	StairLanding   = 0.9  // long
	DeckDepth      = 0.45 // at most, from the top of a bridge to the underside of its arch's crown
	BridgeRise     = 0.24 // of that arch, as a share of its span; but no more than half the deck's height
)

// The room that the layout keeps for a walkway.
const (
	// Stub is how far a walkway runs straight out from a wall to the corner at which it first turns.
	Stub = WalkwayClearance + 0.06
	// TurnRadius is the tightest that a walkway's centre line is rounded at a corner.
	TurnRadius = WalkwayWidth/2 + 0.02
	// Setback is the length on each side of a corner that stairs and ramps must leave level.
	Setback = 0.56
	// WalkwayClearance is the least distance from a walkway's centre line to a tile.
	WalkwayClearance = WalkwayWidth/2 + RailWidth + 0.02
	// WalkwaySpacing is the least distance between the centre lines of two walkways.
	WalkwaySpacing = WalkwayWidth + 0.26
	// EdgeClearance is the least distance from a tile or a centre line to the site's boundary.
	EdgeClearance = 0.9
)

// The walkways of the accessible route are wider, so that a wheelchair can turn between their handrails.
const (
	RouteWidth = 1.3
	// RouteStub is their Stub, in which a chair comes square to a door.
	RouteStub       = 1.0
	RouteTurnRadius = RouteWidth/2 + 0.02
	RouteSetback    = RouteTurnRadius + 0.02
	// RouteSlopeRadius is the tightest bend on which one slopes. Any tighter would tip a chair sideways.
	RouteSlopeRadius = 2.0
	// RouteLanding is the length of the landing at each end of a ramp, a little over the 1,525 mm that is asked for.
	RouteLanding = 1.54
	// AlongsideWidth is that of a path beside an accessible hole, and AlongsideOffset is from the wall to its centre line.
	AlongsideWidth  = 1.25
	AlongsideOffset = AlongsideWidth/2 + RailWidth + 0.04
)

// The land and what stands on it.
const (
	BankSlope       = 1.0 / 3 // of graded earth; anything steeper is held by a wall
	TallestWall     = 1.3     // of a retaining wall; a deeper cut is a face of rock
	TallestMound    = 4.0     // by which a revision raises or lowers an area
	Shallows        = 0.2     // from the open edge of a hole to its stream, at most
	ApproachLength  = 12.0    // of the way up to the gate that is graded
	ApproachLanding = 1.5     // of level ground before the gate, and at the far end of an accessible approach
	JettyWidth      = 2.4
	JettyLength     = 17.0 // from the gate, where the approach runs on out to sea
	ArchHeight      = 3.4  // over the forecourt, name board included
	KioskHeight     = 3.0  // over the forecourt, roof included
	FenceHeight     = 1.2  // of the fence or hedge on the site's boundary
	FenceReach      = 0.35 // to each side of its line; a hedge is the thickest kind
	GateSetBack     = 1.3  // the farthest that a curved boundary may push the gate in
	KnollOverrun    = 9.0  // beyond the site, past which knolls leave the land exactly as it was
	MaxSiteSide     = 2000
)

// MaxRasterSide is the most samples or pixels along a side of a height field, a heightmap or a picture.
const MaxRasterSide = 8193

// MaxRasterBytes is the limit of the largest kind of input: such a picture with four channels of 16 bits.
const MaxRasterBytes = 600 << 20

package layout

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/packing"
	"github.com/puttscape/puttscape/terrain"
)

// landmarkSpread is the distance that is wanted between two landmarks, so that each has its own part of the course.
const landmarkSpread = 15.0 // m

func (l *Layout) packingOptions(seed uint64, seats []seat, plan levelPlan) packing.Options {
	ground, eavesCost := l.quickGround(), l.eavesCost()
	return packing.Options{
		Seed: seed, Boundary: l.Boundary, KeepClear: l.barred(), Water: l.enclosed(), Via: l.Via, GateAt: l.GateAt, Ground: ground, Hasty: l.Yields,
		Reserve:    func(link int, rise float64) float64 { return l.need(link, rise+l.Planned[link]) },
		Accessible: l.Accessible,
		Cost: func(piece int, place geom.Motion) float64 {
			s := &seats[piece]
			sat := s.sit(place, ground)
			return s.cost(sat) + s.footingCost(place, sat, ground) + l.streamCost(piece, place) + l.bankCost(piece, place) +
				l.stayCost(piece, place) + eavesCost(piece, place)
		},
		CostFromGate: l.outlookCost, Spread: landmarkSpread,
		Levels: func(piece int, place geom.Motion) (entry, exit float64) {
			entry, exit = l.levelsAt(piece, place, seats, ground)
			return entry - plan.counted[piece+1][0], exit - plan.counted[piece+1][1]
		},
	}
}

// outlookCost keeps the landmarks from looming over the gate, and draws that of the last hole into the view
// of someone who walks in.
func (b *Brief) outlookCost(piece int, place, gate geom.Motion) float64 {
	const (
		near, nearPrice   = 9.0, 1.0 // m; for each metre less
		ahead, asidePrice = 0.7, 4.0 // radians to each side; for each radian more
	)
	l := b.Slots[piece].Landmark
	if l == nil {
		return 0
	}
	way := gate.Inverse().Apply(place.Apply(l.Position.Plan())).Sub(geom.Vec2{Z: insideGate})
	cost := nearPrice * max(near-way.Len(), 0)
	if piece == len(b.Slots)-1 {
		cost += asidePrice * max(math.Abs(math.Atan2(way.X, way.Z))-ahead, 0)
	}
	return cost
}

// stayCost pushes a hole that a revision moves out of its old place, which is otherwise likely to be its best. It
// draws any other to where it should stand.
func (b *Brief) stayCost(piece int, place geom.Motion) float64 {
	const away, price = 2.0, 4.0 // m that its tee or its cup should go; for each metre less
	s := &b.Slots[piece]
	switch {
	case s.Moves:
		return price * max(away-s.Strayed(place), 0)
	case s.pull > 0:
		return s.pull * s.Strayed(place)
	}
	return 0
}

// eavesCost returns the cost that keeps the landmark of a hole which a revision moves from under the overhang of those
// that stay, and them from under its own.
func (b *Brief) eavesCost() func(piece int, place geom.Motion) float64 {
	const spare, price = 0.3, 200.0 // m; for each metre that it lacks
	type eaves struct {
		walls            geom.Polygon
		centre           geom.Vec2
		radius, overhang float64
	}
	of := func(l site.Landmark) eaves {
		walls, centre := l.Footprint(0), l.Position.Plan()
		return eaves{walls, centre, slices.Max(lists.Map(walls, centre.Dist)), l.Entry().Overhang}
	}
	own, pinned := make([]*eaves, len(b.Slots)), lists.Map(b.pinnedLandmarks(-1), of)
	for i, s := range b.Slots {
		if s.Landmark != nil && b.Base != nil {
			own[i] = new(of(*s.Landmark))
		}
	}
	return func(piece int, place geom.Motion) (cost float64) {
		e := own[piece]
		if e == nil {
			return 0
		}
		centre := place.Apply(e.centre)
		for _, other := range pinned {
			if need := max(e.overhang, other.overhang); need > 0 && centre.Dist(other.centre) < need+spare+e.radius+other.radius {
				cost += price * max(need+spare-e.walls.Moved(place).Gap(other.walls), 0)
			}
		}
		return cost
	}
}

// bankCost keeps a hole's landmark away from the places of the water mills.
func (b *Brief) bankCost(piece int, place geom.Motion) (cost float64) {
	const price = 0.6 // for each metre that it lacks of the spread
	if l := b.Slots[piece].Landmark; l != nil {
		for _, bank := range b.Banks {
			cost += price * max(landmarkSpread-geom.Bounds(bank...).Centre().Dist(place.Apply(l.Position.Plan())), 0)
		}
	}
	return cost
}

// streamCost draws a hole that is to have a water mill towards a stream, as near as leaves the mill its bank.
func (b *Brief) streamCost(piece int, place geom.Motion) float64 {
	const near, price = 6.0, 0.8 // m from its cup; for each metre more
	s := &b.Slots[piece]
	if !s.ByStream || len(b.Streams) == 0 {
		return 0
	}
	cup, least := place.Apply(s.Access.Piece.Exit), math.Inf(1)
	for _, stream := range b.Streams {
		least = min(least, stream.Points[stream.Nearest(cup)].Plan().Dist(cup))
	}
	return price * max(least-near, 0)
}

// levelsAt returns the levels at which the two ends of the gate or a hole would stand in a place.
func (b *Brief) levelsAt(piece int, place geom.Motion, seats []seat, ground func(geom.Vec2) float64) (entry, exit float64) {
	if piece < 0 {
		if entry = ground(place.Apply(geom.Vec2{Z: insideGate})); b.Gate != nil {
			entry = b.Gate.Position.Y
		}
		return entry, entry
	}
	s := &seats[piece]
	sat := s.sit(place, ground)
	if level := b.Slots[piece].Level; level != nil {
		return *level, *level + min(max(sat.level+sat.change-*level, -s.fall), s.rise)
	}
	return sat.level, sat.level + sat.change
}

// quickGround is the landform read from a coarse grid, which is several times faster than noise.
func (b *Brief) quickGround() func(geom.Vec2) float64 {
	const (
		cell      = 1.0 // m
		mostCells = 500 // along a side
	)
	direct := b.level
	bounds := geom.Bounds(b.Boundary...)
	if b.Boundary == nil {
		side := 2.2 * math.Sqrt(b.Need(len(b.Slots), generousGap, 1))
		bounds = geom.Bounds(geom.Vec2{}, geom.Vec2{X: side, Z: -side})
	}
	size := bounds.Size()
	if max(size.X, size.Z) > mostCells*cell {
		return direct
	}
	f := &terrain.Field{Min: bounds.Min, Cell: cell, Cols: int(size.X/cell) + 2, Rows: int(size.Z/cell) + 2}
	for row := range f.Rows {
		for col := range f.Cols {
			f.Heights = append(f.Heights, float32(direct(f.Min.Add(geom.Vec2{X: float64(col), Z: float64(row)}.Scale(cell)))))
		}
	}
	return func(p geom.Vec2) float64 {
		if bounds.Contains(p) {
			return f.At(p)
		}
		return direct(p)
	}
}

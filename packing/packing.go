// Package packing lays out pieces, such as minigolf holes, in one closed circuit from a gate back
// to the gate. Each piece is turned and shifted, never mirrored or scaled, and keeps a gap from the
// others. The links between them, paths about a metre wide, cross neither a piece nor each other.
//
// The method is simulated annealing (Kirkpatrick, Gelatt and Vecchi 1983) with penalties that rise.
// It starts from a winding tour of the site, and anneals again whatever neighbourhood is still at
// fault. Effort is counted in steps, so a seed gives the same layout on any number of cores.
//
// Lengths are in metres.
package packing

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/base/rng"
)

// A Piece is one stop on the circuit, in coordinates of its own.
type Piece struct {
	Outline []geom.Polygon // the piece covers them all; they may touch or overlap
	Annex   []geom.Polygon // ground beside it that must stay free, but needs no gap round it

	// Entry and Exit are where its visit starts and ends. The packer keeps each exit near the next entry.
	Entry, Exit geom.Vec2
	// Entrances and Exits are the doors that its links may use. If there are none, the packer finds
	// some on the outline near Entry and Exit.
	Entrances, Exits []Door

	// Focus, if set, is a point that is best kept Options.Spread from those of other pieces.
	Focus *geom.Vec2

	Pin *geom.Motion // if set, the piece goes here
	// Waterside lets a pinned piece stand right up to the water, as one may that is built already.
	Waterside bool
	// Onward, if set, is the centre line of a link to the next piece that exists already. Both pieces
	// must be pinned. It is in the site's coordinates.
	Onward []geom.Vec2
}

// A Door is a place on a piece's outline where a link may end.
type Door struct {
	At     geom.Vec2
	Out    geom.Vec2 // of unit length, away from the piece
	Height float64   // over the ground that the piece stands on
	Cost   float64   // how much longer a link may be to use a door of no cost
}

// Options describe the site and steer the search. The zero value packs tightly on a site of the
// packer's choosing.
type Options struct {
	Seed uint64
	Gap  float64 // the least distance between two pieces; 0 means 1.5
	// Berth, if set, is the least distance from a piece to the boundary, the water and the areas to keep clear. Usually it is about 1.
	Berth float64
	// Spread is the distance that is wanted between any two pieces' Focus. It gives way to all the rules.
	Spread float64

	// Boundary is the site. If it is nil, the layout gets a rectangle no longer than 2:1. Unless
	// pins or water place it, that runs from the origin along X and against Z.
	Boundary  geom.Polygon
	KeepClear []geom.Polygon // nothing goes here
	Water     []geom.Polygon // no piece goes here, but links may cross, by the shortest way
	// Via lists places that the circuit should pass, in order, if it is long enough to.
	Via []geom.Vec2

	// Gate is the piece at which the circuit starts and ends. Its origin goes on the boundary, with
	// its Z axis pointing into the site. With no outline it is a plain forecourt.
	Gate   Piece
	GateAt *geom.Vec2 // if set, the gate goes at the point of the boundary nearest to this

	// Accessible is how many pieces, from the first, a wheelchair must reach. Their links are wider, and so is the way back
	// from the last of them to the gate. Unless that is the last piece of all, the way back is one more link.
	Accessible int
	// WayBack, if set, is the centre line of that further link, which exists already. Its piece and the gate must be pinned.
	WayBack []geom.Vec2

	// Reserve, if set, gives the straight length that a link needs for a climb (or, if negative, a
	// fall) from one door to the next. Link i leads to piece i, and the rest to the gate. For an accessible link
	// it is the length of a path, which may wind.
	Reserve func(link int, rise float64) float64
	// Ground, if set, gives the height of the land. Links that climb it are given room to do so, and
	// hollows are left open.
	Ground func(p geom.Vec2) float64
	// Levels, if set, gives the heights at which a piece would be entered and left in a place, for one that
	// follows the land. The gate is piece -1. Otherwise each stands level, on the ground at its middle.
	Levels func(piece int, place geom.Motion) (entry, exit float64)
	// Cost, if set, says how bad a place is for a piece, in metres of link. It must not be negative.
	// Like the other callbacks it is called very often, and from several goroutines.
	Cost func(piece int, place geom.Motion) float64
	// CostFromGate is a further cost of that kind, which depends on where the gate stands.
	CostFromGate func(piece int, place, gate geom.Motion) float64

	// Starts, if set, has an entry for each piece, and has a circuit mended that is mostly there already. The gate
	// must be pinned. Pinned pieces are taken as they stand, and a *FitError comes with the layout that was nearest.
	Starts []Start
	// Earlier may be the result of such a search of the same pieces. What still keeps the rules in it is not searched again.
	Earlier *Layout

	// Hasty gives up early on a layout that is hard to find, for a caller that can offer an easier site instead.
	Hasty bool
	// Progress, if set, is told the share of the allowed effort that has been spent.
	Progress func(spent float64)
}

// A Layout is a solved circuit, in the site's coordinates.
type Layout struct {
	Boundary geom.Polygon
	Gate     geom.Motion
	Places   []geom.Motion // one for each piece
	Links    []Link        // one to each piece, then one to the gate, and then any way back
}

// A Link joins two doors. It is the zero Link where the piece it leaves has Onward set.
type Link struct {
	// Corners is the centre line, from door to door. It leaves and arrives square to the outlines.
	Corners []geom.Vec2
	// FromHeight and ToHeight are those of the two doors.
	FromHeight, ToHeight float64
}

// A FitError says that no layout was found, and where the nearest miss was at fault.
type FitError struct {
	Piece int    // an index into the pieces, or -1 for the gate
	Other int    // a second piece that is involved, or -1
	Cause string // such as "is too near another", which follows the piece's name
	// Certain is set when no search could succeed: the pins or the gate break a rule as they stand.
	Certain bool
	// WayBack is set if the fault is that of the link from the last accessible piece to the gate.
	WayBack bool

	cause error // Cause, if it may hold lengths
}

// Unwrap returns the cause as an error, or nil.
func (e *FitError) Unwrap() error { return e.cause }

func (e *FitError) Error() string {
	if e.Piece < 0 {
		return "the gate " + e.Cause
	}
	return fmt.Sprintf("piece %d %s", e.Piece, e.Cause)
}

const (
	triesPerRound = 2 // run side by side; the better one wins
	mostRounds    = 4
	hastyRounds   = 2
)

// Pack lays out the pieces in their order. If it finds no layout, the error is a *FitError.
func Pack(ctx context.Context, pieces []Piece, o Options) (*Layout, error) {
	p, err := newProblem(ctx, pieces, o)
	if err != nil {
		return nil, err
	}
	if o.Starts != nil {
		return p.mend(ctx)
	}
	var best *circuit
	allowed, rounds := tolerance, mostRounds
	if o.Hasty {
		rounds = hastyRounds
	}
	for round := range rounds {
		c, err := p.round(ctx, round)
		if err != nil {
			return nil, err
		}
		if best == nil || c.total.compare(best.total) < 0 {
			best = c
		}
		if o.Progress != nil {
			o.Progress(float64(round+1) / float64(rounds))
		}
		if best.satisfies(allowed) || best.hopeless() {
			break
		}
		allowed = lateTolerance
	}
	if best.total.penalty > 0 {
		all := make([]int, len(p.stops))
		for i := range all {
			all[i] = i
		}
		return nil, best.diagnose(all)
	}
	return best.layout(), nil
}

// round makes a few tries, and repairs them from the best down until one is good enough.
func (p *problem) round(ctx context.Context, round int) (*circuit, error) {
	tries, errs := make([]*circuit, triesPerRound), make([]error, triesPerRound)
	err := parallel.For(ctx, triesPerRound, func(i int) {
		tries[i], errs[i] = p.solve(ctx, round, rng.New(p.Seed, "try", round, i))
	})
	if err := cmp.Or(err, cmp.Or(errs...)); err != nil {
		return nil, err
	}
	slices.SortStableFunc(tries, func(a, b *circuit) int { return a.total.compare(b.total) })
	for _, c := range tries {
		if c.repair(ctx); c.satisfies(lateTolerance) {
			return c, ctx.Err()
		}
	}
	return slices.MinFunc(tries, func(a, b *circuit) int { return a.total.compare(b.total) }), ctx.Err()
}

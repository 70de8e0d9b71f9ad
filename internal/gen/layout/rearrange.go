package layout

import (
	"context"
	"errors"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/packing"
)

// A rearrangement is the search for a revision's layout. It first changes as little as might do, and gives
// up more of the base only where a try has failed.
type rearrangement struct {
	*Brief  // its own copy, whose slots get doors as they need them
	attempt int
	round   int
	retried int
	tight   bool            // holes keep only the least gap from each other, and the least berth from the rest
	anyDoor bool            // walkways may end farther from the tees and the cups
	cutting bool            // into cliffs
	earlier *packing.Layout // of the last try
	relaid  []bool          // for each walkway of the brief, whether it gives way
}

// A mooring is what holds a hole that a revision has to place.
type mooring struct {
	packing.Start
	wanted geom.Motion // its first start
	pull   float64     // in metres of link, for each metre that it strays from there
	trying bool        // it is pinned at its start, until that fails
}

// How firmly a hole is held to where it should stand, and how far round there it is tried, in metres.
const (
	firmPull, slackPull                  = 3.0, 0.3
	nearScatter, farScatter, lastScatter = 2.5, 8.0, 14.0
)

func rearrange(ctx context.Context, b *Brief, attempt int) (*Layout, error) {
	r := &rearrangement{Brief: b.clone(), attempt: attempt, relaid: make([]bool, len(b.Ways))}
	r.strains = make([]float64, len(b.Ways))
	if err := r.moor(); err != nil {
		return nil, err
	}
	for ; ; r.round++ {
		l, err := r.try(ctx)
		misfit, missed := errors.AsType[*packing.FitError](err)
		switch {
		case err == nil && !r.tight && r.straggles(l):
			r.tight, r.earlier = true, nil
		case err == nil:
			l = r.shortened(ctx, l)
			if err := r.misdrawn(l); err != nil {
				return nil, err
			}
			return r.restored(ctx, l), ctx.Err()
		case !missed || misfit.Certain:
			return nil, err
		case !r.relent(l, misfit):
			return nil, r.explain(l, misfit)
		}
	}
}

func (b *Brief) clone() *Brief {
	own := *b
	own.Slots, own.Ways = slices.Clone(b.Slots), slices.Clone(b.Ways)
	return &own
}

// moor checks the places that the designer chose, and gives each other hole that moves its start.
func (r *rearrangement) moor() error {
	room, free := r.Room(), false
	for i := range r.Slots {
		s := &r.Slots[i]
		switch {
		case s.Kept:
		case s.Access.Piece.Pin != nil:
			if err := room.Fits(i, *s.Access.Piece.Pin); err != nil {
				return err
			}
			s.Place, s.wanted = *s.Access.Piece.Pin, *s.Access.Piece.Pin
			for _, way := range r.waysUnder(i, s.Place) {
				r.relaid[way] = true
			}
		default:
			s.mooring = r.mooringOf(i)
			s.wanted = s.Place
			s.trying = s.trying && r.attempt < 2 && room.Fits(i, s.Place) == nil && r.waysUnder(i, s.Place) == nil
			free = free || s.Scatter > nearScatter || !s.Remade && !s.InPlace
		}
		if !s.Kept && s.Draft != nil && (r.attempt > 0 || s.Access.Piece.Pin == nil || !r.liesWell(s)) {
			s.Redraft()
		}
	}
	r.tight = !free
	return nil
}

func (r *rearrangement) mooringOf(slot int) mooring {
	s := &r.Slots[slot]
	own := geom.Segment{A: s.Hole.Tee.Plan(), B: s.Hole.Cup.Plan()}
	switch {
	case s.Moves:
		return mooring{Start: packing.Start{Place: alongside(own, r.oldLine(s.Takes), 0.5), Scatter: farScatter}}
	case s.InPlace:
		return mooring{Start: packing.Start{Scatter: nearScatter}, pull: firmPull, trying: true}
	case s.Was == 0:
		return mooring{Start: packing.Start{Place: alongside(own, r.gapAt(slot), 0.5), Scatter: farScatter}}
	case s.Takes != s.Was:
		return mooring{Start: packing.Start{Place: alongside(own, r.oldLine(s.Takes), 0.5), Scatter: nearScatter}, pull: slackPull}
	}
	return mooring{Start: packing.Start{Place: alongside(own, r.oldLine(s.Was), 0), Scatter: nearScatter}, pull: firmPull, trying: true}
}

// alongside returns the motion that turns one line the way of another, and joins them at a share of their lengths.
func alongside(own, other geom.Segment, share float64) geom.Motion {
	turn := other.B.Sub(other.A).Angle() - own.B.Sub(own.A).Angle()
	return geom.Motion{Turn: turn, Shift: other.A.Lerp(other.B, share).Sub(own.A.Lerp(own.B, share).Rotate(turn))}
}

// oldLine runs from the tee to the cup of a hole of the base. That of the gate, which is 0, is a point.
func (b *Brief) oldLine(number int) geom.Segment {
	if number == 0 {
		inside := b.Gate.Outside(-b.GatePlan().Depth)
		return geom.Segment{A: inside, B: inside}
	}
	h, origin := b.Base.Holes[number-1], b.Base.Site.Frame().OriginInLayout()
	return geom.Segment{A: h.Tee.Add(origin).Plan(), B: h.Cup.Add(origin).Plan()}
}

// gapAt runs from the last cup before a new hole to the first tee after it, as those stood in the base.
func (b *Brief) gapAt(slot int) geom.Segment {
	before, after := 0, 0
	for i, s := range b.Slots {
		if s.Takes > 0 && i < slot {
			before = s.Takes
		} else if s.Takes > 0 && after == 0 {
			after = s.Takes
		}
	}
	return geom.Segment{A: b.oldLine(before).B, B: b.oldLine(after).A}
}

// liesWell reports whether a hole that is carried to a pin can keep its heights there, and so play as it did.
func (b *Brief) liesWell(s *Slot) bool {
	const hidden = 0.5 // m by which it may lie less evenly than it did
	unevenness := func(place geom.Motion) float64 {
		var over []float64
		for _, t := range s.Hole.Tiles {
			p := place.Apply(t.Centre().Plan())
			over = append(over, t.Centre().Y-b.Land.Eval2(p.X, p.Z))
		}
		return slices.Max(over) - slices.Min(over)
	}
	return unevenness(s.Place) < unevenness(geom.Motion{})+hidden
}

// ground returns all that a slot covers in a place.
func (s *Slot) ground(place geom.Motion) []geom.Polygon {
	return footprint.Moved(slices.Concat(s.Access.Piece.Outline, s.Access.Piece.Annex), place)
}

// waysUnder returns the walkways of the brief that leave a slot no room in a place.
func (r *rearrangement) waysUnder(slot int, place geom.Motion) (ways []int) {
	const berth = dimension.RailWidth + 0.02 // m
	ground := r.Slots[slot].ground(place)
	for i, w := range r.Ways {
		if w != nil && footprint.Gap([]geom.Polygon{w.Outline()}, ground, berth) < berth {
			ways = append(ways, i)
		}
	}
	return ways
}

// try searches with what has been given up so far. With a misfit, it returns the nearest miss.
func (r *rearrangement) try(ctx context.Context) (*Layout, error) {
	b, err := r.asRelented(ctx)
	if err != nil {
		return nil, err
	}
	l, options, err := b.prepare(ctx, rng.Derive(b.Seed, "rearrangement", r.attempt, r.round))
	if err != nil {
		return nil, err
	}
	for _, s := range b.Slots {
		if options.Starts = append(options.Starts, s.Start); s.Access.Piece.Pin != nil {
			options.Starts[len(options.Starts)-1].Scatter = 0
		}
	}
	if l.Gap, options.Earlier = r.gaps()[0], r.earlier; r.tight {
		l.Gap, options.Berth = r.LeastGap(), edgeBerth+touching
	}
	err = l.pack(ctx, options)
	r.earlier = l.Packed
	l.Gap = r.LeastGap() // which is all that the holes that stay are known to keep
	return l, err
}

// asRelented returns a copy of the brief without the pins and the walkways that have been given up, and with
// doors wherever a walkway is to be laid.
func (r *rearrangement) asRelented(ctx context.Context) (*Brief, error) {
	nudged := func(stop int) bool { return stop > 0 && r.Slots[stop-1].Nudged }
	ways := slices.Clone(r.Ways)
	for i := range ways {
		if from, to := r.Ends(i); r.relaid[i] || nudged(from) || nudged(to) {
			ways[i] = nil
		}
	}
	err := parallel.For(ctx, len(r.Slots), func(i int) {
		lays := ways[i] == nil || ways[i+1] == nil || i+1 == r.Accessible && ways[len(ways)-1] == nil
		if s := &r.Slots[i]; lays && (s.Inherited() && s.doors == noDoors || r.anyDoor && s.doors != allDoors) {
			s.findDoors(r.Base, r.anyDoor)
		}
	})
	b := r.clone()
	if b.Ways = ways; r.cutting {
		b.Unbuildable = slices.DeleteFunc(slices.Clone(b.Unbuildable), func(area geom.Polygon) bool { return !slices.ContainsFunc(area, b.bySea) })
	}
	for i := range b.Slots {
		s := &b.Slots[i]
		switch {
		case s.Nudged:
			s.Kept, s.Level, s.Access.Piece.Pin = false, nil, nil
			b.Streams = slices.DeleteFunc(slices.Clone(b.Streams), s.hasRill)
		case s.trying:
			s.Access.Piece.Pin = new(s.Place)
		}
		s.Access.Piece.Entrances, s.Access.Piece.Exits = apart(s.Access.Piece.Entrances, ways[i+1]), apart(s.Access.Piece.Exits, ways[i])
	}
	return b, err
}

func (b *Brief) bySea(p geom.Vec2) bool {
	const shore = 1.0 // m over the sea
	return b.Sea != nil && b.level(p) < b.Sea.Level+shore
}

// A doorChoice says which doors a rearrangement has found for a slot.
type doorChoice int

const (
	noDoors doorChoice = iota
	usualDoors
	allDoors
)

// findDoors gives a slot its doors. A hole of the base has those of its old walkways first.
func (s *Slot) findDoors(base *site.Course, all bool) {
	if s.doors = usualDoors; all {
		s.doors = allDoors
	}
	if s.Access.FindDoors(s.Hole, s.Landmark, all); !s.Inherited() {
		return
	}
	origin, piece := base.Site.Frame().OriginInLayout(), &s.Access.Piece
	for _, w := range slices.Concat(base.Routes, base.Walkways) {
		if w.From != s.Was && w.To != s.Was || s.Accessible && !walkway.IsRoute(w) { // a narrower door may take no kerb
			continue
		}
		exit, entrance := walkway.DoorsOf(w.Moved(geom.Motion{Shift: origin.Plan()}, origin.Y-s.Access.Base))
		if w.To == s.Was && s.Access.Leaves(entrance) {
			piece.Entrances = slices.Insert(piece.Entrances, 0, entrance)
		}
		if w.From == s.Was && s.Access.Leaves(exit) {
			piece.Exits = slices.Insert(piece.Exits, 0, exit)
		}
	}
}

// apart returns the doors of a kept hole that the walkway at its other end leaves free, or all if it leaves none.
func apart(doors []packing.Door, other *site.Walkway) []packing.Door {
	if other == nil {
		return doors
	}
	paving := other.Outline()
	free := slices.DeleteFunc(slices.Clone(doors), func(d packing.Door) bool {
		const berth = dimension.WalkwayWidth/2 + 0.05 // m
		return paving.Gap(geom.Polygon{d.At, d.At.Add(d.Out.Scale(dimension.Stub))}) < berth
	})
	if len(free) == 0 {
		return doors
	}
	return free
}

package layout

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/packing"
)

// This file decides what a rearrangement gives up after a try has failed, and what it takes back at the end.

const (
	mostRounds = 20
	// retries is how often a search is repeated that has nothing left to give up.
	retries    = 2
	mostNudged = 6
	// touching is how much farther than the rules ask the packer keeps things, so that what is nearer was in its way.
	touching = 0.07 // m
)

// relent gives up the least that may mend a near miss, and reports whether another try is worth making.
func (r *rearrangement) relent(miss *Layout, fault *packing.FitError) bool {
	stop := fault.Piece + 1
	mover := r.moverNear(miss, stop)
	// A hole that was drawn for its place is sooner drawn again than sent far from there, or made room for.
	redrawn := r.Local && r.Yields && mover != nil && mover.Remade && mover.Drafted
	nudges := !redrawn && r.mayNudge()
	link := r.linkAtFault(fault)
	if miss.lacksRoomToClimb(link) {
		r.strains[link]++
	}
	switch {
	case r.round >= mostRounds:
		return false
	case !r.tight:
		r.tight = true
	case mover != nil && mover.trying:
		mover.trying = false
	case r.relay(miss):
	case mover != nil && mover.Draft != nil && !mover.Nudged:
		mover.Redraft()
	case mover != nil && mover.Access.Piece.Pin == nil && mover.Scatter < farScatter && !mover.Nudged && (!redrawn || mover.Was == 0):
		mover.Scatter, mover.pull = farScatter, min(mover.pull, slackPull)
	case !r.anyDoor:
		r.anyDoor, r.bankless = true, true
	case !r.cutting && miss.meetsCliff():
		r.cutting = true
	case redrawn:
		return false
	case !r.narrowed && nudges && miss.meetsBay():
		r.narrowed = true
	case nudges && r.nudge(miss, link):
		if mover != nil && r.nudged() > 1 { // a longer walk is better than moving many holes
			mover.Scatter = lastScatter
		}
	default:
		if r.retried++; mover != nil {
			mover.Scatter = lastScatter
		}
		return r.retried <= retries
	}
	return true
}

func (b *Brief) linkAtFault(fault *packing.FitError) int {
	if back, _ := b.WayBack(); fault.WayBack {
		return back
	}
	return fault.Piece + 1
}

// climb returns the height that a link of a layout is planned to gain or lose.
func (l *Layout) climb(link int) float64 {
	return math.Abs(l.Planned[link] + l.Packed.Links[link].ToHeight - l.Packed.Links[link].FromHeight)
}

// lacksRoomToClimb reports whether a link of a near miss has no length to spare for that.
func (l *Layout) lacksRoomToClimb(link int) bool {
	need, longest := l.need(link, l.climb(link)), 0.0
	for _, leg := range footprint.Line(l.Packed.Links[link].Corners) {
		longest = max(longest, leg[0].Dist(leg[1]))
	}
	return need > 0 && longest > 0 && longest < need+2*dimension.Setback+touching
}

// middle returns where a stop stands in a layout.
func (l *Layout) middle(stop int) geom.Vec2 {
	if stop == 0 {
		return l.Gate.Position.Plan()
	}
	return l.Packed.Places[stop-1].Apply(footprint.Bounds(l.Slots[stop-1].Access.Piece.Outline).Centre())
}

// moverNear returns the slot nearest to a stop among those that the recipe moves, if there is any.
func (r *rearrangement) moverNear(miss *Layout, stop int) (nearest *Slot) {
	least := math.Inf(1)
	for i := range r.Slots {
		d := miss.middle(i + 1).Dist(miss.middle(stop))
		if i == stop { // the link at fault leads to it
			d = min(d, dimension.MinGap)
		}
		if !r.Slots[i].Kept && d < least {
			nearest, least = &r.Slots[i], d
		}
	}
	return nearest
}

// changes returns the legs of the links that a layout lays, but for one, and the ground of the holes that it moves.
func (l *Layout) changes(but int) (lines, ground []geom.Polygon) {
	for i, link := range l.Packed.Links {
		if link.Corners != nil && i != but {
			lines = append(lines, footprint.Line(link.Corners)...)
		}
	}
	for i := range l.Slots {
		if s := &l.Slots[i]; !s.Kept && l.Packed.Links[i].Corners != nil {
			ground = append(ground, s.ground(l.Packed.Places[i])...)
		}
	}
	return lines, ground
}

// crowds reports whether what a layout changes, but for one link, comes within the rules and a margin of a walkway.
func (l *Layout) crowds(w *site.Walkway, but int, margin float64) bool {
	lines, ground := l.changes(but)
	own := footprint.Line(geom.Plan(w.Points))
	spacing, clearance := dimension.WalkwayWidth+0.15+margin+2*l.Spread(0), dimension.WalkwayClearance+margin+l.Spread(0)
	return footprint.Gap(lines, own, spacing) < spacing || footprint.Gap(ground, own, clearance) < clearance
}

// meetsCliff reports whether what a layout changes is pressed against ground that is too steep to build on.
func (l *Layout) meetsCliff() bool {
	const near = dimension.WalkwayClearance + 2*touching
	lines, ground := l.changes(-1)
	return footprint.Gap(slices.Concat(lines, ground), l.Unbuildable, near) < near
}

// meetsBay reports whether a hole that a layout moves is pressed against a stream where that is wider than usual.
func (l *Layout) meetsBay() bool {
	const near = edgeBerth + 2*touching
	_, ground := l.changes(-1)
	return slices.ContainsFunc(l.Streams, func(s site.Stream) bool {
		gap := footprint.Gap(ground, surface(s), near)
		return gap < near && footprint.Gap(ground, surface(withoutBays(s)), near) > gap
	})
}

// relay gives up the kept walkways that a near miss runs into, and reports whether there are any.
func (r *rearrangement) relay(miss *Layout) (found bool) {
	for i, w := range miss.Ways {
		if w != nil && miss.crowds(w, -1, touching) {
			r.relaid[i], found = true, true
		}
	}
	return found
}

// mayNudge reports whether holes that the recipe leaves alone may make room. They don't for one that the designer placed.
func (r *rearrangement) mayNudge() bool {
	free := slices.ContainsFunc(r.Slots, func(s Slot) bool { return s.Access.Piece.Pin == nil })
	dropped := slices.ContainsFunc(r.Base.Holes, func(h site.Hole) bool {
		return !slices.ContainsFunc(r.Slots, func(s Slot) bool { return s.Was == h.Number })
	})
	return (r.Local || !r.Yields) && r.nudged() < mostNudged && (free || dropped)
}

func (r *rearrangement) nudged() (count int) {
	for _, s := range r.Slots {
		if s.Nudged {
			count++
		}
	}
	return count
}

// nudge lets go of the kept hole that most hems in the link at fault in a near miss, or the stop that it leaves.
func (r *rearrangement) nudge(miss *Layout, link int) bool {
	const (
		reach = 4.0 // m
		// In metres of distance from the fault: for being pressed on, for being linked to what moves, and for a stream in play.
		pressPrice, linkedPrice, hazardPrice = -3.0, -1.0, 3.0
	)
	fault := footprint.Line(miss.Packed.Links[link].Corners)
	if stop, _ := r.Ends(link); stop > 0 {
		fault = append(fault, miss.Slots[stop-1].ground(miss.Packed.Places[stop-1])...)
	}
	lines, ground := miss.changes(-1)
	best, least := -1, math.Inf(1)
	for i, s := range r.Slots {
		own := s.ground(geom.Motion{})
		cost := footprint.Gap(fault, own, reach)
		if !s.Kept || s.Nudged || s.LevelPinned || s.Altered != nil || cost == reach {
			continue
		}
		linked, gap := miss.Ways[i] == nil || miss.Ways[i+1] == nil, r.LeastGap()+touching
		if footprint.Gap(ground, s.Access.Piece.Outline, gap) < gap || footprint.Gap(ground, own, edgeBerth+touching) < edgeBerth+touching ||
			!linked && footprint.Gap(lines, own, 1) < dimension.WalkwayClearance+touching {
			cost += pressPrice
		}
		if linked {
			cost += linkedPrice
		}
		if len(r.Base.Holes[s.Was-1].StreamTiles) > 0 {
			cost += hazardPrice
		}
		if cost < least {
			best, least = i, cost
		}
	}
	if best >= 0 {
		r.Slots[best].Nudged, r.Slots[best].pull = true, firmPull
	}
	return best >= 0
}

// longestLink returns the length of the longest link of the circuit that a layout lays.
func (l *Layout) longestLink() (longest float64) {
	for _, link := range l.Packed.Links[:len(l.Slots)+1] {
		length := 0.0
		for _, leg := range footprint.Line(link.Corners) {
			length += leg[0].Dist(leg[1])
		}
		longest = max(longest, length)
	}
	return longest
}

// straggles reports whether a layout has a new walkway much longer than those of its base.
func (r *rearrangement) straggles(l *Layout) bool {
	const allowed = 3.0 // m
	return l.longestLink() > r.Base.Audit.LongestLink+allowed
}

// shortened returns the layout with the shortest links among one that straggles and a few fresh tries.
func (r *rearrangement) shortened(ctx context.Context, l *Layout) *Layout {
	if !slices.ContainsFunc(l.Slots, func(s Slot) bool { return s.Access.Piece.Pin == nil }) {
		return l
	}
	for n := 0; n < retries && r.straggles(l); n++ {
		r.round, r.earlier = r.round+1, nil
		if other, err := r.try(ctx); err == nil && other.longestLink() < l.longestLink() {
			l = other
		}
	}
	return l
}

// misdrawn returns a misfit if a layout straggles, and a hole that was drawn for its place is far from that. Another drawing may do better.
func (r *rearrangement) misdrawn(l *Layout) error {
	const far = 3.0 // m
	for i, s := range l.Slots {
		if r.Local && r.Yields && s.Remade && s.Drafted && s.InPlace && s.Was > 0 && s.Strayed(l.Packed.Places[i]) > far && r.straggles(l) {
			return &packing.FitError{Piece: i, Other: -1, Cause: "finds no room where it was drawn"}
		}
	}
	return nil
}

// restored returns a layout without the nudges and the new walkways that it can do without.
func (r *rearrangement) restored(ctx context.Context, l *Layout) *Layout {
	for i := range r.Slots {
		if !r.Slots[i].Nudged {
			continue
		}
		r.Slots[i].Nudged, r.earlier = false, l.Packed
		if without, err := r.try(ctx); err == nil {
			l = without
		} else {
			r.Slots[i].Nudged = true
		}
	}
	kept := func(stop int) bool { return stop == 0 || l.Slots[stop-1].Kept }
	for i, w := range r.Ways {
		if w != nil && l.Ways[i] == nil && kept(w.From) && kept(w.To) && !l.crowds(w, i, 0) {
			l.Ways[i], l.Packed.Links[i] = w, packing.Link{}
		}
	}
	return l
}

// explain returns the error of a search that has failed. If it had no hole to place, it is an *Obstruction.
func (r *rearrangement) explain(miss *Layout, fault *packing.FitError) error {
	if slices.ContainsFunc(r.Slots, func(s Slot) bool { return s.Access.Piece.Pin == nil }) {
		return fault
	}
	link, o := r.linkAtFault(fault), &Obstruction{}
	if mover := r.moverNear(miss, fault.Piece+1); mover != nil {
		o.Hole = 1 + slices.IndexFunc(r.Slots, func(s Slot) bool { return s.Was == mover.Was && s.Place == mover.Place })
	}
	o.Message = fmt.Sprintf("%s finds no way: %s", r.wayName(link), miss.whyBlocked(link))
	return o
}

func (b *Brief) wayName(link int) string {
	name := func(stop int) string {
		if stop == 0 {
			return site.StopName(0)
		}
		return b.holeName(stop - 1)
	}
	from, to := b.Ends(link)
	return fmt.Sprintf("the walkway from %s to %s", name(from), name(to))
}

// whyBlocked says what is most in the way of a link of a near miss.
func (l *Layout) whyBlocked(link int) string {
	corners := l.Packed.Links[link].Corners
	if corners == nil {
		return "there is no room beside it"
	}
	line, most, reason := footprint.Line(corners[1:len(corners)-1]), rounding, "it has too little dry ground to turn on"
	if l.lacksRoomToClimb(link) {
		need := l.need(link, l.climb(link)) + 2*dimension.Setback
		most, reason = touching, l.Unit.Sprintf("it must climb %.2f, and has no room for the straight of %.1f that that takes", frame.Length(l.climb(link)), frame.Length(need))
	}
	consider := func(name string, parts []geom.Polygon, need float64) {
		if gap := footprint.Gap(line, parts, need); need-gap > most {
			if most, reason = need-gap, l.Unit.Sprintf("it lacks %.2f of the room that it needs beside %s", frame.Length(need-gap), name); gap == 0 {
				reason = "it would have to cross " + name
			}
		}
	}
	for _, o := range l.Room().taken {
		if !o.water {
			consider(o.name, o.parts, dimension.WalkwayWidth/2+dimension.RailWidth)
		}
	}
	consider("the boundary", footprint.Line(append(slices.Clone(l.Boundary), l.Boundary[0])), dimension.EdgeClearance)
	consider("a cliff or the sea", l.yielding(l.Unbuildable), dimension.WalkwayClearance)
	for i, other := range l.Packed.Links {
		if w := l.Ways[i]; w != nil {
			other.Corners = geom.Plan(w.Points)
		}
		if i != link {
			consider(l.wayName(i), footprint.Line(other.Corners), dimension.WalkwayWidth+0.2)
		}
	}
	return reason
}

package layout

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
)

// WaterBerth is the least distance in metres from a hole that the designer places to a pond or a stream.
const WaterBerth = edgeBerth

// What a hole that the designer places keeps from other things, in metres. The packer keeps more, as it is free to.
const (
	edgeBerth  = 0.5  // from the boundary and the areas to keep clear
	gateBerth  = 0.8  // from the gate
	swingBerth = 0.4  // between a lane and anything that stands, for a putter
	annexBerth = 0.05 // between two things that stand
	seaBerth   = 0.1  // over the sea
	rounding   = 0.001
)

// A Room is all that has a fixed place in a revision, measured exactly. Walkways are no part of it, since they give way.
type Room struct {
	brief *Brief
	taken []obstacle
}

type obstacle struct {
	name                string
	parts               []geom.Polygon
	bounds              geom.Rect
	hole                int     // that it goes with, if any
	fromLane, fromAnnex float64 // m that it needs from a hole, and from what stands beside one
	water               bool
}

// An Obstruction says why something that a revision asks for can't be built, wherever the search puts the rest.
type Obstruction struct {
	Hole    int    // whose place is to blame, by its new number; 0 if none is
	Message string // such as "hole 7 would be 0.90 m from hole 4, and needs 1.5 m"
}

func (o *Obstruction) Error() string { return o.Message }

// Room lists the gate, the water, the pinned holes and whatever stands alone.
func (b *Brief) Room() *Room {
	r := &Room{brief: b}
	for i, s := range b.Slots {
		if pin := s.Access.Piece.Pin; pin != nil {
			r.add(b.holeName(i), i+1, b.LeastGap(), swingBerth, footprint.Moved(s.Access.Piece.Outline, *pin)...)
			r.add(b.annexName(i), i+1, swingBerth, annexBerth, footprint.Moved(s.Access.Piece.Annex, *pin)...)
		}
	}
	r.add("the gate", 0, gateBerth, swingBerth, b.Gate.Outline()...)
	r.add("an area to keep clear", 0, edgeBerth, edgeBerth, b.KeepClear...)
	names := b.Retained.Plots()
	for i, ground := range b.Retained.Ground() {
		r.add(names[i].Name, 0, edgeBerth, edgeBerth, ground)
	}
	dry := len(r.taken)
	r.add("a pond", 0, WaterBerth, WaterBerth, b.Ponds...)
	for _, s := range b.Streams {
		owner := 1 + slices.IndexFunc(b.Slots, func(h Slot) bool { return h.Kept && h.hasRill(s) })
		r.add("a stream", owner, WaterBerth, WaterBerth, surface(s)...)
	}
	for i := dry; i < len(r.taken); i++ {
		r.taken[i].water = true
	}
	for _, l := range b.Standing {
		r.add(l.Name(), 0, swingBerth, annexBerth, l.Grounds()...)
	}
	for _, f := range b.Fixtures {
		r.add(f.Name, 0, swingBerth, annexBerth, f.Outline)
	}
	return r
}

func surface(s site.Stream) (quads []geom.Polygon) {
	for i := range len(s.Points) - 1 {
		quads = append(quads, geom.Plan(s.Quad(i)))
	}
	return quads
}

// hasRill reports whether a stream is the rill that was led under a slot's hole, and so goes if that leaves.
func (s *Slot) hasRill(stream site.Stream) bool {
	return stream.Rill() && footprint.Gap(surface(stream), s.Access.Piece.Outline, edgeBerth) == 0
}

func (r *Room) add(name string, hole int, fromLane, fromAnnex float64, parts ...geom.Polygon) {
	if len(parts) > 0 {
		r.taken = append(r.taken, obstacle{name: name, parts: parts, bounds: footprint.Bounds(parts), hole: hole, fromLane: fromLane, fromAnnex: fromAnnex})
	}
}

// holeName names a slot as the designer knows it, which is by its number in the base unless it is new.
func (b *Brief) holeName(slot int) string {
	if b.Slots[slot].Was == 0 {
		return "the new " + site.StopName(slot+1)
	}
	return site.StopName(b.Slots[slot].Was)
}

func (b *Brief) annexName(slot int) string {
	switch s := b.Slots[slot]; {
	case s.Landmark != nil:
		return s.Landmark.Name() + " of " + b.holeName(slot)
	case s.Access.Bypasses != nil:
		return "the way round " + b.holeName(slot)
	}
	return "the works beside " + b.holeName(slot)
}

// Fits returns an *Obstruction if the hole of a slot can't stand in some place, with all that travels with it.
func (r *Room) Fits(slot int, place geom.Motion) error {
	piece, b := r.brief.Slots[slot].Access.Piece, r.brief
	reason := r.against(slot+1, footprint.Moved(piece.Outline, place), func(o obstacle) float64 { return o.fromLane })
	if reason != "" {
		return &Obstruction{slot + 1, b.holeName(slot) + " " + reason}
	}
	reason = r.against(slot+1, footprint.Moved(piece.Annex, place), func(o obstacle) float64 { return o.fromAnnex })
	if reason = cmp.Or(reason, r.overhang(slot, place)); reason != "" {
		return &Obstruction{slot + 1, b.annexName(slot) + " " + reason}
	}
	return nil
}

// FitsLanes is Fits for the lanes of a hole that has no slot yet.
func (r *Room) FitsLanes(lanes []geom.Polygon) error {
	if reason := r.against(-1, lanes, func(o obstacle) float64 { return o.fromLane }); reason != "" {
		return &Obstruction{Message: "the new hole " + reason}
	}
	return nil
}

// against says what is most in the way of some ground that goes with a hole, if anything is.
func (r *Room) against(hole int, ground []geom.Polygon, berth func(obstacle) float64) string {
	if len(ground) == 0 {
		return ""
	}
	if reason := r.offSite(ground); reason != "" {
		return reason
	}
	var worst obstacle
	bounds, most := footprint.Bounds(ground), rounding
	for _, o := range r.taken {
		if need := berth(o); o.hole != hole && o.bounds.Grow(need).Overlaps(bounds) {
			if lack := need - footprint.Gap(ground, o.parts, need); lack > most {
				worst, most = o, lack
			}
		}
	}
	switch need := berth(worst); {
	case worst.parts == nil:
		return ""
	case most < need:
		return r.brief.Unit.Sprintf("would be %.2f from %s, and needs %g", frame.Length(need-most), worst.name, frame.AtLeast(need))
	default:
		return r.brief.Unit.Sprintf("would overlap %s, and is %.1f from being clear of it", worst.name, frame.Length(wayOut(ground, worst.parts, need)))
	}
}

// wayOut estimates the shortest move that takes some ground a berth away from some parts.
func wayOut(ground, parts []geom.Polygon, berth float64) float64 {
	const directions, leastStep = 8, 0.2 // m
	best := footprint.Bounds(ground).Union(footprint.Bounds(parts)).Size().Len() + berth
	for i := range directions {
		way := geom.Vec2{X: 1}.Rotate(2 * math.Pi * float64(i) / directions)
		for moved := max(berth, leastStep); moved < best; {
			lack := berth - footprint.Gap(footprint.Moved(ground, geom.Motion{Shift: way.Scale(moved)}), parts, berth)
			if lack <= 0 {
				best = moved
			}
			moved += max(lack, leastStep)
		}
	}
	return best
}

// offSite says how some ground leaves the boundary or the dry land, if it does.
func (r *Room) offSite(ground []geom.Polygon) string {
	b, outermost, lowest := r.brief, math.Inf(-1), math.Inf(1)
	for _, p := range slices.Concat(ground...) {
		outermost, lowest = max(outermost, b.Boundary.Dist(p)), min(lowest, b.Land.Eval2(p.X, p.Z))
	}
	if outermost > 0 {
		return r.brief.Unit.Sprintf("would reach %.1f beyond the boundary, and must stay %g inside it", frame.Length(outermost), frame.AtLeast(edgeBerth))
	}
	if gap := footprint.Gap(ground, footprint.Line(append(slices.Clone(b.Boundary), b.Boundary[0])), edgeBerth); gap < edgeBerth-rounding {
		return r.brief.Unit.Sprintf("would be %.2f from the boundary, and needs %g", frame.Length(gap), frame.AtLeast(edgeBerth))
	}
	if b.Sea != nil && lowest < b.Sea.Level+seaBerth {
		return r.brief.Unit.Sprintf("would stand in the sea, on ground that is %.1f too low", frame.Length(b.Sea.Level+seaBerth-lowest))
	}
	return ""
}

// overhang says which landmark is under the overhang of a slot's, or over it.
func (r *Room) overhang(slot int, place geom.Motion) string {
	own := r.brief.Slots[slot].Landmark
	if own == nil {
		return ""
	}
	for _, other := range r.brief.pinnedLandmarks(slot) {
		gap, need := own.Moved(place, 0).Footprint(0).Gap(other.Footprint(0)), max(own.Entry().Overhang, other.Entry().Overhang)
		if gap < need {
			return r.brief.Unit.Sprintf("would be %.2f from %s, and needs %.3g", frame.Length(gap), other.Name(), frame.AtLeast(need))
		}
	}
	return ""
}

// pinnedLandmarks returns the landmarks that have their places before the search, but for that of one slot.
func (b *Brief) pinnedLandmarks(but int) []site.Landmark {
	all := slices.Clone(b.Standing)
	for i, s := range b.Slots {
		if pin := s.Access.Piece.Pin; i != but && pin != nil && s.Landmark != nil {
			all = append(all, s.Landmark.Moved(*pin, 0))
		}
	}
	return all
}

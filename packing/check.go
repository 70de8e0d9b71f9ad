package packing

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// validate refuses what the search could not even measure. The gate is the first of the pieces.
func validate(pieces []Piece, o Options) error {
	if !(o.Gap > 0 && o.Gap < maxCoordinate) {
		return fmt.Errorf("the gap of %v is not a positive length", o.Gap)
	}
	if !(o.Spread >= 0 && o.Spread < maxCoordinate) {
		return fmt.Errorf("the spread of %v is not a length", o.Spread)
	}
	if !(o.Berth >= 0 && o.Berth < obstacleReach) {
		return fmt.Errorf("the berth of %v is not a length of under %v m", o.Berth, obstacleReach)
	}
	if o.Accessible < 0 || o.Accessible >= len(pieces) {
		return fmt.Errorf("%d of the %d pieces can't be accessible", o.Accessible, len(pieces)-1)
	}
	links := len(pieces)
	if o.Accessible > 0 && o.Accessible < len(pieces)-1 {
		links++
	}
	if o.WayBack != nil && (links == len(pieces) || !usable(o.WayBack) || o.Gate.Pin == nil || pieces[o.Accessible].Pin == nil) {
		return errors.New("a way back must be finite, and lead to a pinned gate from a pinned piece that is the last of some accessible ones")
	}
	if o.Boundary == nil && (o.GateAt != nil || o.Gate.Pin != nil) {
		return errors.New("a gate can be placed only on a given boundary")
	}
	if o.Starts != nil && (len(o.Starts) != len(pieces)-1 || o.Gate.Pin == nil) {
		return errors.New("starts need a pinned gate, and one entry for each piece")
	}
	if e := o.Earlier; e != nil && (len(e.Places) != len(o.Starts) || len(e.Links) != links) {
		return errors.New("the earlier layout needs starts, and the same pieces")
	}
	if slices.ContainsFunc(o.Starts, func(s Start) bool { return !usable(geom.Polygon{s.Place.Apply(geom.Vec2{X: s.Scatter})}) }) {
		return errors.New("a start is not finite")
	}
	if o.Boundary != nil && (!usable(o.Boundary) || o.Boundary.Area() == 0) {
		return errors.New("the boundary encloses no ground")
	}
	if !usable(o.KeepClear...) || !usable(o.Water...) || len(o.Via) > 0 && !usable(o.Via) || o.GateAt != nil && !usable(geom.Polygon{*o.GateAt}) {
		return errors.New("an area of the site is empty or not finite")
	}
	for i, piece := range pieces {
		points := slices.Concat(geom.Polygon{piece.Entry, piece.Exit}, piece.Onward)
		for _, d := range slices.Concat(piece.Entrances, piece.Exits) {
			points = append(points, d.At, d.Out, geom.Vec2{X: d.Height, Z: d.Cost})
		}
		if piece.Focus != nil {
			points = append(points, *piece.Focus)
		}
		if piece.Pin != nil {
			points = append(points, piece.Pin.Apply(piece.Entry))
		}
		switch {
		case len(piece.Outline) == 0 || !usable(piece.Outline...) || !usable(piece.Annex...) || !usable(points):
			return &FitError{Piece: i - 1, Other: -1, Cause: "is empty or not finite", Certain: true}
		case piece.Onward != nil && (piece.Pin == nil || pieces[(i+1)%len(pieces)].Pin == nil):
			return &FitError{Piece: i - 1, Other: -1, Cause: "has an onward link between pieces that are not pinned", Certain: true}
		}
	}
	return nil
}

// maxCoordinate bounds every coordinate, well beyond any national grid.
const maxCoordinate = 1e8 // m

// usable reports whether every polygon has points, all of them finite and within maxCoordinate.
func usable(polygons ...geom.Polygon) bool {
	return !slices.ContainsFunc(polygons, func(p geom.Polygon) bool {
		return len(p) == 0 || slices.ContainsFunc(p, func(v geom.Vec2) bool { return !(math.Abs(v.X)+math.Abs(v.Z) < maxCoordinate) })
	})
}

// checkFixed holds the pinned pieces to the rules exactly. The search leaves them out of account,
// since its margins would turn away a pin that only just fits.
func (p *problem) checkFixed() error {
	placed := make([][]geom.Polygon, len(p.stops))
	for i, s := range p.stops {
		fault := func(other int, cause string, args ...any) error {
			err := frame.Errorf(cause, args...)
			return &FitError{Piece: i - 1, Other: other, Cause: err.Error(), Certain: true, cause: err}
		}
		leaves, arrives := s.Onward == nil || p.laysChordAt(i), p.stops[p.prev(i)].Onward == nil
		if leaves && len(s.Exits) == 0 || arrives && len(s.Entrances) == 0 {
			return fault(-1, "has no edge that a link can reach")
		}
		if s.cramped && s.Onward == nil && p.stops[p.prev(i)].Onward == nil && !s.anyDoorPair(diverge) {
			return fault(-1, "has no room for one link to arrive and another to leave")
		}
		if s.Pin == nil || i == 0 || p.Starts != nil {
			continue
		}
		placed[i] = footprint.Moved(s.Outline, *s.Pin)
		whole := slices.Concat(placed[i], footprint.Moved(s.Annex, *s.Pin))
		if p.Boundary != nil {
			edge := footprint.Line(append(slices.Clone(p.Boundary), p.Boundary[0]))
			if !p.Boundary.Contains(whole[0][0]) || footprint.Gap(whole, edge, pinClearance) < pinClearance {
				return fault(-1, "is not %.1f inside the boundary", frame.Length(pinClearance))
			}
		}
		if footprint.Gap(whole, p.KeepClear, 1) == 0 {
			return fault(-1, "is in an area to keep clear")
		}
		if gap := footprint.Gap(whole, p.Water, pinClearance); gap == 0 || gap < pinClearance && !s.Waterside {
			return fault(-1, "is in the water or within %.1f of it", frame.Length(pinClearance))
		}
		for k, other := range placed[:i] {
			if gap := footprint.Gap(placed[i], other, p.Gap); gap < p.Gap {
				return fault(k-1, "is %.2f from another, and needs %.2f", frame.Length(gap), frame.Length(p.Gap))
			}
		}
	}
	return nil
}

// pinClearance is how near a designer may pin a piece to the boundary or to water.
const pinClearance = 0.5 // m

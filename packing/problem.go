package packing

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/dimension"
	"github.com/puttscape/puttscape/internal/footprint"
	"github.com/puttscape/puttscape/internal/parallel"
)

// A problem is what all tries share. Stop 0 is the gate and stop i is piece i-1; link i leaves stop i.
type problem struct {
	Options
	stops  []*stop
	plot   *plot          // nil if each try chooses its own
	keep   *footprint.Map // of KeepClear
	water  *footprint.Map
	onward *footprint.Map // of the links that exist already
	demand float64        // m² that the pieces cover, each with half the gap round it
}

// obstacleReach is how far from an obstacle the search can tell that it is clear of it.
const obstacleReach = 6.0 // m

func newProblem(ctx context.Context, pieces []Piece, o Options) (*problem, error) {
	if len(pieces) == 0 {
		return nil, errNoPieces
	}
	if o.Gap == 0 {
		o.Gap = dimension.MinGap
	}
	if len(o.Gate.Outline) == 0 {
		o.Gate.Outline = []geom.Polygon{geom.Rect{Min: geom.Vec2{X: -1.5}, Max: geom.Vec2{X: 1.5, Z: 1}}.Polygon()}
		o.Gate.Entry, o.Gate.Exit = geom.Vec2{Z: 1}, geom.Vec2{Z: 1}
	}
	pieces = slices.Concat([]Piece{o.Gate}, pieces)
	if err := validate(pieces, o); err != nil {
		return nil, fmt.Errorf("packing: %w", err)
	}
	p := &problem{Options: o, stops: make([]*stop, len(pieces))}
	if err := parallel.For(ctx, len(pieces), func(i int) { p.stops[i] = newStop(pieces[i], o.Gap) }); err != nil {
		return nil, err
	}
	var onward []geom.Polygon
	for _, s := range p.stops {
		p.demand += s.area
		onward = append(onward, footprint.Line(s.Onward)...)
	}
	p.keep = footprint.NewMap(o.KeepClear, obstacleReach)
	p.water = footprint.NewMap(o.Water, obstacleReach)
	p.onward = footprint.NewMap(onward, obstacleReach)
	if o.Boundary != nil {
		p.plot = p.newPlot(o.Boundary)
	}
	return p, p.checkFixed()
}

func (p *problem) next(i int) int { return (i + 1) % len(p.stops) }
func (p *problem) prev(i int) int { return (i + len(p.stops) - 1) % len(p.stops) }

func (p *problem) pinned() bool {
	return slices.ContainsFunc(p.stops[1:], func(s *stop) bool { return s.Pin != nil })
}

func validate(pieces []Piece, o Options) error {
	if !(o.Gap > 0 && o.Gap < farthest) {
		return fmt.Errorf("the gap of %v is not a positive length", o.Gap)
	}
	if o.Boundary == nil && (o.GateAt != nil || o.Gate.Pin != nil) {
		return errors.New("a gate can be placed only on a given boundary")
	}
	if o.Boundary != nil && (!sound(o.Boundary) || o.Boundary.Area() == 0) {
		return errors.New("the boundary encloses no ground")
	}
	if !sound(o.KeepClear...) || !sound(o.Water...) || o.GateAt != nil && !sound(geom.Polygon{*o.GateAt}) {
		return errors.New("an area of the site is empty or not finite")
	}
	for i, piece := range pieces {
		points := slices.Concat(geom.Polygon{piece.Entry, piece.Exit}, piece.Onward)
		for _, d := range slices.Concat(piece.Entrances, piece.Exits) {
			points = append(points, d.At, d.Out, geom.Vec2{X: d.Height, Z: d.Cost})
		}
		if piece.Pin != nil {
			points = append(points, piece.Pin.Apply(piece.Entry))
		}
		switch {
		case len(piece.Outline) == 0 || !sound(piece.Outline...) || !sound(piece.Annex...) || !sound(points):
			return &FitError{Piece: i - 1, Other: -1, Cause: "is empty or not finite", Certain: true}
		case piece.Onward != nil && (piece.Pin == nil || pieces[(i+1)%len(pieces)].Pin == nil):
			return &FitError{Piece: i - 1, Other: -1, Cause: "has an onward link between pieces that are not pinned", Certain: true}
		}
	}
	return nil
}

// farthest bounds every coordinate, well beyond any national grid.
const farthest = 1e8 // m

func sound(polygons ...geom.Polygon) bool {
	return !slices.ContainsFunc(polygons, func(p geom.Polygon) bool {
		return len(p) == 0 || slices.ContainsFunc(p, func(v geom.Vec2) bool { return !(math.Abs(v.X)+math.Abs(v.Z) < farthest) })
	})
}

// checkFixed holds the pinned pieces to the rules exactly. The search leaves them out of account,
// since its margins would turn away a pin that only just fits.
func (p *problem) checkFixed() error {
	placed := make([][]geom.Polygon, len(p.stops))
	for i, s := range p.stops {
		fault := func(other int, cause string, args ...any) error {
			return &FitError{Piece: i - 1, Other: other, Cause: fmt.Sprintf(cause, args...), Certain: true}
		}
		if s.Onward == nil && len(s.Exits) == 0 || p.stops[p.prev(i)].Onward == nil && len(s.Entrances) == 0 {
			return fault(-1, "has no edge that a link can reach")
		}
		if s.Pin == nil || i == 0 {
			continue
		}
		placed[i] = footprint.Moved(s.Outline, *s.Pin)
		whole := slices.Concat(placed[i], footprint.Moved(s.Annex, *s.Pin))
		if p.Boundary != nil {
			edge := footprint.Line(append(slices.Clone(p.Boundary), p.Boundary[0]))
			if !p.Boundary.Contains(whole[0][0]) || footprint.Gap(whole, edge, pinClearance) < pinClearance {
				return fault(-1, "is not %.1f m inside the boundary", pinClearance)
			}
		}
		if footprint.Gap(whole, p.KeepClear, 1) == 0 {
			return fault(-1, "is in an area to keep clear")
		}
		if footprint.Gap(whole, p.Water, pinClearance) < pinClearance {
			return fault(-1, "is in the water or within %.1f m of it", pinClearance)
		}
		for k, other := range placed[:i] {
			if gap := footprint.Gap(placed[i], other, p.Gap); gap < p.Gap {
				return fault(k-1, "is %.2f m from another, and needs %.2f m", gap, p.Gap)
			}
		}
	}
	return nil
}

// pinClearance is how near a designer may pin a piece to the boundary or to water.
const pinClearance = 0.5 // m

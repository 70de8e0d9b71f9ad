package packing

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A problem is what all tries share. Stop 0 is the gate and stop i is piece i-1; link i leaves stop i.
type problem struct {
	Options
	stops  []*stop
	focal  []int          // the stops that have a focus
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
		return nil, errors.New("packing: there are no pieces")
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
	onward := footprint.Line(o.WayBack)
	for _, piece := range pieces {
		onward = append(onward, footprint.Line(piece.Onward)...)
	}
	tasks := []func(){
		func() { p.keep = footprint.NewMap(o.KeepClear, obstacleReach) },
		func() { p.water = footprint.NewMap(o.Water, obstacleReach) },
		func() { p.onward = footprint.NewMap(onward, obstacleReach) },
	}
	if o.Boundary != nil {
		tasks = append(tasks, func() { p.plot = p.newPlot(o.Boundary) })
	}
	for i, piece := range pieces {
		settled := o.Starts != nil && piece.Onward != nil && pieces[p.prev(i)].Onward != nil && !p.laysChordAt(i)
		tasks = append(tasks, func() { p.stops[i] = newStop(piece, o.Gap, settled) })
	}
	if err := parallel.For(ctx, len(tasks), func(i int) { tasks[i]() }); err != nil {
		return nil, err
	}
	for i, s := range p.stops {
		if s.Focus != nil {
			p.focal = append(p.focal, i)
		}
		if i > 0 && i <= o.Accessible {
			s.pitch, s.area = s.pitch+accessibleDetour, s.area+accessibleDetour*dimension.RouteWidth
		} else if i == 0 && p.hasChord() {
			s.area += chordGround
		}
		p.demand += s.area
	}
	return p, p.checkFixed()
}

func (p *problem) next(i int) int { return (i + 1) % len(p.stops) }
func (p *problem) prev(i int) int { return (i + len(p.stops) - 1) % len(p.stops) }

func (p *problem) pinned() bool {
	return slices.ContainsFunc(p.stops[1:], func(s *stop) bool { return s.Pin != nil })
}

func (p *problem) groundAt(at geom.Vec2) float64 {
	if p.Ground == nil {
		return 0
	}
	return p.Ground(at)
}

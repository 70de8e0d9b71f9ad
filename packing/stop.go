package packing

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A stop is a piece made ready for the search.
type stop struct {
	Piece
	bodies func() []body // the outline, then any annex; mapped when they are first needed
	centre geom.Vec2
	radius float64 // about the centre, annex included
	area   float64 // m², with half the gap round it, and its annex
	pitch  float64 // how much of the circuit's length it takes, with one link
	// cramped is set if every entrance is nearer to every exit than two links may be.
	cramped bool
}

// A body is a footprint in two forms. Two bodies are compared by looking up the rim of one in the
// map of the other.
type body struct {
	*footprint.Map
	rim []cluster
}

// A cluster is a bounding circle round some points of a rim, so that one look-up can clear them all.
type cluster struct {
	centre geom.Vec2
	radius float64
	points []geom.Vec2
}

const (
	rimSpacing    = 0.4   // m between the points of a rim
	rimMerge      = 0.015 // m within which two of them are one
	clusterRadius = 1.0   // m, at most
)

// newStop studies a piece. One that is settled, with no link to lay, is only an obstacle, and may never be met.
func newStop(piece Piece, gap float64, settled bool) *stop {
	s := &stop{Piece: piece, bodies: sync.OnceValue(func() []body {
		reach := max(gap, dimension.WalkwaySpacing) + 2*clusterRadius
		if len(piece.Annex) == 0 {
			return []body{newBody(piece.Outline, reach)}
		}
		return []body{newBody(piece.Outline, reach), newBody(piece.Annex, reach)}
	})}
	whole := slices.Concat(piece.Outline, piece.Annex)
	s.centre = footprint.Bounds(whole).Centre()
	for _, p := range slices.Concat(whole...) {
		s.radius = max(s.radius, p.Dist(s.centre))
	}
	if settled {
		return s
	}
	s.area = s.bodies()[0].Area(gap/2) + s.annexArea(gap/2)
	s.pitch = max(piece.Entry.Dist(piece.Exit)+gap+usualDetour, 0.9*math.Sqrt(s.area))
	if len(s.Entrances) == 0 {
		s.Entrances = s.doorsNear(s.Entry)
	}
	if len(s.Exits) == 0 {
		s.Exits = s.doorsNear(s.Exit)
	}
	s.cramped = !s.anyDoorPair(spaced)
	return s
}

// annexArea estimates how much of the annex lies beyond a margin round the outline.
func (s *stop) annexArea(margin float64) (area float64) {
	const step, mostAcross = 0.25, 200 // m; samples
	if len(s.bodies()) < 2 {
		return 0
	}
	bounds := s.bodies()[1].Bounds
	cell := max(step, bounds.Size().Len()/mostAcross)
	for z := bounds.Min.Z + cell/2; z < bounds.Max.Z; z += cell {
		for x := bounds.Min.X + cell/2; x < bounds.Max.X; x += cell {
			if p := (geom.Vec2{X: x, Z: z}); s.bodies()[1].At(p) < 0 && s.bodies()[0].At(p) > margin {
				area += cell * cell
			}
		}
	}
	return area
}

// usualDetour is how much longer than the gap a link tends to be, from exit to entry.
const usualDetour = 1.6 // m

func newBody(parts []geom.Polygon, reach float64) body {
	b := body{Map: footprint.NewMap(parts, reach)}
	add := func(p geom.Vec2) {
		home := -1
		for i, c := range b.rim {
			if d := c.points[0].Dist(p); d < clusterRadius+rimMerge {
				if slices.ContainsFunc(c.points, func(q geom.Vec2) bool { return q.Dist(p) < rimMerge }) {
					return
				}
				if d < clusterRadius && home < 0 {
					home = i
				}
			}
		}
		if home < 0 {
			home, b.rim = len(b.rim), append(b.rim, cluster{})
		}
		b.rim[home].points = append(b.rim[home].points, p)
	}
	for _, e := range b.Edges {
		add(e.A)
		steps := math.Ceil(e.A.Dist(e.B) / rimSpacing)
		for i := 1.0; i < steps; i++ {
			add(e.A.Lerp(e.B, i/steps))
		}
	}
	for i := range b.rim {
		c := &b.rim[i]
		c.centre = geom.Bounds(c.points...).Centre()
		for _, p := range c.points {
			c.radius = max(c.radius, p.Dist(c.centre))
		}
	}
	return b
}

// doorsNear finds the doors of a piece that names none.
func (s *stop) doorsNear(goal geom.Vec2) []Door {
	const (
		stride = 0.3 // m
		spread = 1.5 // m farther from the goal than the nearest door
	)
	gauge := footprint.Gauge{HalfWidth: dimension.WalkwayWidth / 2, Stub: dimension.Stub, Clearance: linkClearance}
	var doors []Door
	for _, d := range s.bodies()[0].Doors(gauge, stride) {
		if s.bodies()[0].Open(d, gauge) {
			doors = append(doors, Door{At: d.At, Out: d.Out(), Cost: d.At.Dist(goal) + d.Overhang})
		}
	}
	slices.SortStableFunc(doors, func(a, b Door) int { return cmp.Compare(a.Cost, b.Cost) })
	if len(doors) > 0 {
		limit := doors[0].Cost + spread
		doors = slices.DeleteFunc(doors, func(d Door) bool { return d.Cost > limit })
	}
	return doors
}

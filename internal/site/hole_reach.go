package site

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// This file measures what a hole takes besides its tiles: the space that its objects sweep, the air
// beyond its ledges, and its pipes.

// A Sweep is all the space that an object ever takes.
type Sweep struct {
	Outline   geom.Polygon // convex
	Low, High float64
}

// SweepOf returns the space that an object takes over a whole period, or at rest if it doesn't move.
func SweepOf(o hole.Object) Sweep {
	const moments = 24
	s := Sweep{Outline: o.Sweep(math.Inf(1))}
	if s.Outline == nil {
		s.Outline = geom.Plan(o.Outline)
	}
	points := slices.Clone(o.Outline)
	for _, face := range o.Faces {
		points = append(points, face.Vertices...)
	}
	s.Low, s.High = heightRange(points)
	for i := 0.0; i < moments && o.Movement != nil; i++ {
		low, high := heightRange(lists.Map(points[len(o.Outline):], holeshape.Pose(*o.Movement, o.Movement.Period*i/moments).Point))
		s.Low, s.High = min(s.Low, low), max(s.High, high)
	}
	return s
}

// boxed returns the least rectangle round a convex outline that lies along one of its sides. Its plain
// corners are easier to route a path round.
func boxed(outline geom.Polygon) (box geom.Polygon) {
	const better = 1e-4 // m², so that rounding doesn't choose between equals
	for i := range outline {
		along := geom.Motion{Turn: outline.Edge(i).B.Sub(outline[i]).Angle()}
		if tried := geom.Bounds(outline.Moved(along.Inverse())...).Polygon().Moved(along); box == nil || tried.Area() < box.Area()-better {
			box = tried
		}
	}
	return box
}

// flightPath returns the ground beyond a ledge over which a ball flies.
func (h Hole) flightPath(l hole.Ledge) geom.Polygon {
	const length, probe = 0.8, 0.03 // m
	from, to, middle := l.From.Plan(), l.To.Plan(), l.From.Lerp(l.To, 0.5)
	out := to.Sub(from).Unit().Left()
	beside := middle.Plan().Add(out.Scale(probe))
	if slices.ContainsFunc(h.Tiles, func(t hole.Tile) bool {
		return geom.Plan(t.Vertices).Contains(beside) && math.Abs(t.HeightAt(middle.Plan())-middle.Y) < probe
	}) {
		from, to, out = to, from, out.Scale(-1)
	}
	return geom.Polygon{from, to, to.Add(out.Scale(length)), from.Add(out.Scale(length))}
}

// pipeReach is how far a pipe and its trestles stand out from its centre line, in metres.
const pipeReach = 0.1

// openPipes returns the stretches of the hole's pipes that lie beside its tiles and above its lowest
// point, in short pieces. The rest is buried, or hidden under a green.
func (h Hole) openPipes() (pieces [][2]geom.Vec3) {
	const stride = 0.25 // m
	outline, lowest := h.Outline(), holeshape.Lowest(h.Hole)
	for _, t := range h.Tiles {
		for i := 1; i < len(t.Pipe); i++ {
			a, b := t.Pipe[i-1], t.Pipe[i]
			for k, n := 0.0, math.Ceil(a.Plan().Dist(b.Plan())/stride); k < n; k++ {
				if middle := a.Lerp(b, (k+0.5)/n); middle.Y >= lowest && !within(outline, middle.Plan(), 0) {
					pieces = append(pieces, [2]geom.Vec3{a.Lerp(b, k/n), a.Lerp(b, (k+1)/n)})
				}
			}
		}
	}
	return pieces
}

func within(outline []geom.Polygon, p geom.Vec2, margin float64) bool {
	return slices.ContainsFunc(outline, func(part geom.Polygon) bool { return part.Dist(p) <= margin })
}

// WithoutStandIns returns the hole without the objects that stand in for its landmark.
func (h Hole) WithoutStandIns() Hole {
	h.Objects = slices.DeleteFunc(slices.Clone(h.Objects), func(o hole.Object) bool { return o.Kind == obstacle.StandIn })
	return h
}

// Outworks returns the ground beyond the hole's rails that no walkway or other hole may take. A plain
// object is as its designer drew it, and claims none.
func (h Hole) Outworks() (ground []geom.Polygon) {
	outline := h.Outline()
	juts := func(p geom.Vec2) bool { return !within(outline, p, dimension.RailWidth) }
	for _, o := range h.Objects {
		if o.Movement == nil && o.Kind == "" {
			continue
		}
		if swept := SweepOf(o).Outline; slices.ContainsFunc(swept, juts) {
			ground = append(ground, boxed(swept))
		}
	}
	for _, l := range h.Ledges {
		ground = append(ground, h.flightPath(l))
	}
	for _, piece := range h.openPipes() {
		a, b := piece[0].Plan(), piece[1].Plan()
		side := b.Sub(a).Unit().Left().Scale(pipeReach)
		ground = append(ground, geom.Polygon{a.Sub(side), b.Sub(side), b.Add(side), a.Add(side)})
	}
	return ground
}

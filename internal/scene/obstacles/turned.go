package obstacles

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

const (
	fewestTurned = 8     // sides; a ring with fewer is meant to be angular
	mostAxes     = 8     // that one object is turned about
	onRing       = 0.002 // m by which a saved corner may miss its circle
)

// A ring is a level circle on which the corners of something turned lie.
type ring struct {
	centre geom.Vec3
	radius float64
	step   float64 // radians that its longest edge covers
	turn   float64 // radians that its edges cover, each counted for each face that has it
}

// rounded returns an ornament's faces with those of its turned parts split in two, and their corners
// drawn in to the circles that fit within them. Nothing that is fixed to a face is covered. sides gives the
// count that a radius needs.
func rounded(o hole.Object, sides func(radius float64) int) (faces []hole.Face) {
	const slack = 1.15 // a ring that has nearly enough sides is left as it is
	rings := slices.DeleteFunc(ringsOf(o), func(r ring) bool { return r.step*float64(sides(r.radius)) < 2*math.Pi*slack })
	drawnIn := func(p geom.Vec3) geom.Vec3 {
		if k := slices.IndexFunc(rings, func(r ring) bool { return r.passes(p) }); k >= 0 {
			return rings[k].centre.Plan().Lerp(p.Plan(), math.Cos(rings[k].step/2)).At(p.Y)
		}
		return p
	}
	for _, f := range o.Faces {
		var arcs [][]geom.Vec3 // for each edge, the points from its start up to its end
		var bent []int
		for i, a := range f.Vertices {
			b := f.Vertices[(i+1)%len(f.Vertices)]
			arc := []geom.Vec3{drawnIn(a), drawnIn(b)}
			if slices.ContainsFunc(rings, func(r ring) bool { return r.holds(a, b) }) {
				arc, bent = slices.Insert(arc, 1, a.Add(b).Scale(0.5)), append(bent, i)
			}
			arcs = append(arcs, arc)
		}
		for _, corners := range refaced(f.Vertices, arcs, bent) {
			faces = append(faces, hole.Face{Vertices: corners, Colour: f.Colour})
		}
	}
	return faces
}

// refaced returns the faces that fill one whose bent edges have become arcs.
func refaced(corners []geom.Vec3, arcs [][]geom.Vec3, bent []int) (faces [][]geom.Vec3) {
	var rim []geom.Vec3
	for _, arc := range arcs {
		rim = append(rim, arc[:len(arc)-1]...)
	}
	level := !slices.ContainsFunc(corners, func(p geom.Vec3) bool { return math.Abs(p.Y-corners[0].Y) > onRing })
	switch {
	case len(rim) == len(corners), level && len(bent) == len(corners):
		return [][]geom.Vec3{rim}
	case len(corners) == 4 && len(bent) == 2 && bent[1]-bent[0] == 2:
		one, other := arcs[bent[0]], shape.Facet(arcs[bent[1]]).Reversed()
		for i := range len(one) - 1 {
			faces = append(faces, []geom.Vec3{one[i], one[i+1], other[i+1], other[i]})
		}
		return faces
	}
	hub := shape.Mean(rim)
	if len(corners) == 3 && len(bent) == 1 {
		hub = arcs[(bent[0]+2)%3][0] // the point of a cone
	}
	for i, p := range rim {
		if next := rim[(i+1)%len(rim)]; p != hub && next != hub {
			faces = append(faces, []geom.Vec3{p, next, hub})
		}
	}
	return faces
}

// ringsOf returns the whole rings about the middle of an object, and about that of each of its round caps.
func ringsOf(o hole.Object) (rings []ring) {
	const mostFaces = 1000 // the search is quadratic, and a finer model needs no help
	if len(o.Faces) > mostFaces {
		return nil
	}
	axes := []geom.Vec2{shape.Mean(o.Outline).Plan()}
	for _, f := range o.Faces {
		middle := shape.Mean(f.Vertices).Plan()
		if len(f.Vertices) >= fewestTurned && len(axes) < mostAxes && !slices.ContainsFunc(axes, func(a geom.Vec2) bool { return a.Dist(middle) < onRing }) {
			axes = append(axes, middle)
		}
	}
	for _, axis := range axes {
		for _, f := range o.Faces {
			for i, a := range f.Vertices {
				b := f.Vertices[(i+1)%len(f.Vertices)]
				own := ring{centre: axis.At(a.Y), radius: a.Plan().Dist(axis)}
				if !own.holds(a, b) {
					continue
				}
				k := slices.IndexFunc(rings, func(r ring) bool { return r.holds(a, b) })
				if k < 0 {
					k, rings = len(rings), append(rings, own)
				}
				rings[k].turn += own.angle(a, b)
				rings[k].step = max(rings[k].step, own.angle(a, b))
			}
		}
	}
	return slices.DeleteFunc(rings, func(r ring) bool { return r.turn < 1.9*math.Pi })
}

func (r ring) angle(a, b geom.Vec3) float64 {
	from, to := a.Sub(r.centre).Plan(), b.Sub(r.centre).Plan()
	return math.Atan2(math.Abs(from.Cross(to)), from.Dot(to))
}

func (r ring) passes(p geom.Vec3) bool {
	return math.Abs(p.Y-r.centre.Y) < onRing && math.Abs(p.Plan().Dist(r.centre.Plan())-r.radius) < onRing
}

// holds reports whether an edge is a short chord of the ring.
func (r ring) holds(a, b geom.Vec3) bool {
	return r.passes(a) && r.passes(b) && r.angle(a, b) < 2*math.Pi/(fewestTurned-0.5)
}

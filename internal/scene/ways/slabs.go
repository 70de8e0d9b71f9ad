package ways

import (
	"maps"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
)

// Slabs returns the walking surfaces as bodies, by the names of their nodes.
func Slabs(c *site.Course) map[string][]shape.Solid {
	const thickness = 0.2 // m, more than a riser
	slabs := map[string][]shape.Solid{}
	lay := func(name string, top shape.Facet) {
		if geom.Plan(top).Area() < 0 {
			top = top.Reversed()
		}
		slabs[name] = append(slabs[name], shape.Solid{From: top.Raised(-thickness), To: top})
	}
	ways := maps.Collect(c.NamedWays())
	maps.Insert(ways, c.EntrancePaths())
	for name, w := range ways {
		for _, span := range w.Spans {
			for first, i := span.First, span.First+1; i <= span.Last; i++ {
				if span.Kind != site.Stairs && i < span.Last && straightThrough(w, first, i) {
					continue
				}
				from, to := w.Points[first].Y, w.Points[i].Y
				if span.Kind == site.Stairs {
					from, to = max(from, to), max(from, to)
				}
				for _, top := range untwisted(shape.Facet{w.Left[first].At(from), w.Right[first].At(from), w.Right[i].At(to), w.Left[i].At(to)}) {
					lay(name, top)
				}
				first = i
			}
		}
	}
	for _, outline := range []geom.Polygon{c.Gate.Forecourt, c.Gate.Kiosk} {
		if len(outline) > 0 {
			lay("forecourt", shape.Flat(outline, c.Gate.Position.Y))
		}
	}
	return slabs
}

// untwisted returns a quadrilateral whole if it is flat and convex, and otherwise as two triangles.
func untwisted(q shape.Facet) []shape.Facet {
	const flat = 0.005 // m
	for i := range q {
		a, b, c, d := q[i], q[(i+1)%4], q[(i+2)%4], q[(i+3)%4]
		normal := mesh.Normal([]geom.Vec3{a, b, c})
		if reflex := normal.Y*geom.Plan(q).Area() < 0; reflex {
			return []shape.Facet{{b, c, d}, {d, a, b}}
		}
	}
	if math.Abs(q[3].Sub(q[0]).Dot(mesh.Normal(q[:3]))) > flat || math.Abs(q[0].Sub(q[1]).Dot(mesh.Normal(q[1:]))) > flat {
		return []shape.Facet{{q[0], q[1], q[2]}, {q[2], q[3], q[0]}}
	}
	return []shape.Facet{q}
}

// straightThrough reports whether one slab can run from a walkway's first point to the one after last.
func straightThrough(w site.Walkway, first, last int) bool {
	const aside, above = 0.03, 0.005 // m
	for _, edge := range [][]geom.Vec2{w.Left, w.Right} {
		chord := geom.Segment{A: edge[first], B: edge[last+1]}
		for i := first + 1; i <= last; i++ {
			y := w.Points[first].Lerp(w.Points[last+1], chord.Along(edge[i])).Y
			if chord.Dist(edge[i]) > aside || math.Abs(y-w.Points[i].Y) > above {
				return false
			}
		}
	}
	return true
}

package kit

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/spatial"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// An Overhead finds what is over a point of a mesh.
type Overhead struct{ faces spatial.Index[[3]geom.Vec3] }

// NewOverhead indexes the faces of some meshes that are not upright. A mesh may be nil.
func NewOverhead(meshes ...*mesh.Mesh) *Overhead {
	const leastArea = 1e-6 // m² in plan
	o := &Overhead{}
	for _, m := range meshes {
		if m == nil {
			continue
		}
		for _, part := range m.Parts {
			for indices := range slices.Chunk(part.Indices, 3) {
				t := cornersOf(part, indices)
				if plan := geom.Plan(t[:]); math.Abs(plan.Area()) > leastArea {
					o.faces.Add(geom.Bounds(plan...), t)
				}
			}
		}
	}
	return o
}

func cornersOf(part *mesh.Part, indices []uint32) (t [3]geom.Vec3) {
	for k, i := range indices {
		t[k] = mesh.Widen(part.Positions[i])
	}
	return t
}

// Ceiling returns the height of the lowest face over a point, which is infinite under the open sky.
func (o *Overhead) Ceiling(p geom.Vec3) float64 {
	const onEdge = 1e-6 // a share of a triangle
	lowest, at := math.Inf(1), p.Plan()
	for t := range o.faces.Overlapping(geom.Bounds(at)) {
		a, b, c := t[0].Plan().Sub(at), t[1].Plan().Sub(at), t[2].Plan().Sub(at)
		whole := b.Cross(c) + c.Cross(a) + a.Cross(b)
		u, v, w := b.Cross(c)/whole, c.Cross(a)/whole, a.Cross(b)/whole
		if y := u*t[0].Y + v*t[1].Y + w*t[2].Y; min(u, v, w) > -onEdge && y > p.Y {
			lowest = min(lowest, y)
		}
	}
	return lowest
}

package footprint

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A Door is a place on an edge where a path can come up to a footprint.
type Door struct {
	Edge
	At geom.Vec2
	// Overhang is how far the footprint falls back from the two ends of the path's sill, added up.
	Overhang float64
}

// A Gauge is the room that a path needs.
type Gauge struct {
	HalfWidth float64
	Stub      float64 // how far it runs straight out from the door before it may turn
	Clearance float64 // from its centre line to the footprint, once it is out
}

// Doors lists the doors along the footprint's edges, about a stride apart. The map must reach
// past the gauge's stub and clearance together.
func (m *Map) Doors(g Gauge, stride float64) []Door {
	const (
		sill      = 0.2  // m out from the edge, where the path has its full width
		sillSlack = 0.04 // m
		sillShare = 0.9  // of the half width, at which the overhang is measured
	)
	var doors []Door
	for _, e := range m.Edges {
		length := e.A.Dist(e.B)
		if length == 0 {
			continue
		}
		out := e.Out()
		side := out.Left().Scale(g.HalfWidth)
		// An odd count puts a door in the very middle, where it looks best.
		count := int(length/stride) | 1
		for i := range count {
			at := e.A.Lerp(e.B, (float64(i)+0.5)/float64(count))
			if length < stride && crowded(doors, at, out, stride) {
				continue
			}
			front := at.Add(out.Scale(sill))
			if m.At(at.Add(out.Scale(g.Stub))) < g.Clearance ||
				m.Intrusion(front.Sub(side), front.Add(side), sill/2+sillSlack, false) > 0 {
				continue
			}
			end := side.Scale(sillShare)
			doors = append(doors, Door{e, at, max(m.At(at.Add(end)), 0) + max(m.At(at.Sub(end)), 0)})
		}
	}
	return doors
}

// crowded reports whether a door would only repeat one beside it, as on the short edges of a curve.
func crowded(doors []Door, at, out geom.Vec2, stride float64) bool {
	const near, alike = 0.7, 0.85 // a share of the stride; the cosine between their directions
	return slices.ContainsFunc(doors, func(d Door) bool { return d.At.Dist(at) < near*stride && d.Out().Dot(out) > alike })
}

// Open reports whether a path can run from the door's stub straight to open ground, and not just
// into a courtyard.
func (m *Map) Open(d Door, g Gauge) bool {
	const rays = 8 // to each side of straight out
	from := d.At.Add(d.Out().Scale(g.Stub))
	far := m.Bounds.Size().Len() + g.Stub
	for i := -rays; i <= rays; i++ {
		to := from.Add(d.Out().Rotate(float64(i) / rays * math.Pi / 2).Scale(far))
		if m.Intrusion(from, to, g.Clearance, false) == 0 {
			return true
		}
	}
	return false
}

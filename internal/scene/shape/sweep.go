package shape

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// GentleBend is the greatest angle between two faces that are shaded as a curve.
const GentleBend = 33 * math.Pi / 180

// SweepSegment draws the sides of a moulding between two profiles, which are counter-clockwise when seen
// from beyond the second. Its texture wraps round it, and runs on from a distance at the point start.
func SweepSegment(pen mesh.Pen, from, to []geom.Vec3, start, end geom.Vec3, run float64) {
	along, round := end.Sub(start).Unit(), 0.0
	for i := range from {
		k := (i + 1) % len(from)
		corners := []geom.Vec3{from[i], from[k], to[k], to[i]}
		down := along.Cross(mesh.Normal(corners)).Unit()
		pen.Mapped(func(p geom.Vec3) mesh.UV {
			return mesh.UV{U: run + p.Sub(start).Dot(along), V: round + p.Sub(from[i]).Dot(down)}
		}, corners...)
		round += from[k].Sub(from[i]).Dot(down)
	}
}

// Sweep joins profiles, each counter-clockwise when seen from beyond the next, and closes the ends.
func Sweep(pen mesh.Pen, profiles []Facet) {
	run := 0.0
	for i, to := range profiles[1:] {
		from := profiles[i]
		start, end := from[0].Lerp(from[2], 0.5), to[0].Lerp(to[2], 0.5)
		SweepSegment(pen, from, to, start, end, run)
		run += start.Dist(end)
	}
	pen.Polygon(profiles[0].Reversed()...)
	pen.Polygon(profiles[len(profiles)-1]...)
}

// SweepAlong sweeps a profile through a row of transects, and closes its ends.
func SweepAlong(pen mesh.Pen, transects []Transect, profile func(Transect) Facet) {
	profiles := make([]Facet, len(transects))
	for i, s := range transects {
		profiles[i] = profile(s)
	}
	Sweep(pen, profiles)
}

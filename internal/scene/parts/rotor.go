package parts

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// Rotor draws a ring of pitched blades between two radii, about Z at the origin. The blades take their
// pens in turn, and the frame is the hub and an arm behind each blade.
func Rotor(frame mesh.Pen, blades []mesh.Pen, count int, inner, outer float64) {
	const pitch, cover, sheet, arm = 0.45, 0.86, 0.008, 0.024 // rad; of the circle; m; m
	axis := geom.Vec3{Z: 1}
	sin, cos := math.Sincos(pitch)
	for i := range count {
		out := Spoke(2 * math.Pi * float64(i) / float64(count))
		chord := axis.Cross(out).Scale(cos).Add(axis.Scale(sin)).Scale(cover * math.Pi / float64(count))
		root, tip := out.Scale(inner), out.Scale(outer)
		Plank(blades[i%len(blades)], out, sheet, root.Sub(chord.Scale(inner)), tip.Sub(chord.Scale(outer)), tip.Add(chord.Scale(outer)), root.Add(chord.Scale(inner)))
		behind := axis.Scale(-arm / 2)
		Beam(frame, behind, root.Lerp(tip, 0.7).Add(behind), axis, arm, arm)
	}
	frame.Tube([]geom.Vec3{{Z: -0.06}, {Z: 0.04}, {Z: 0.08}}, 8, 0.1*outer, 0.1*outer, 0.04*outer)
}

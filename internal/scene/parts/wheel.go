package parts

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// A Wheel is a water wheel that turns about Z at the origin. Lengths are in metres.
type Wheel struct {
	Rims, Paddles, Hub mesh.Pen
	// The paddles reach out to Radius, and are Width wide about the plane z = 0. The hub is a tenth wider.
	Radius, Width float64
	Count         int // of paddles
	// Paddle is a paddle's length along the radius, and Thickness its thickness.
	Paddle, Thickness float64
	// Clear is how far the paddles stand out beyond the rims.
	Clear float64
}

// Draw draws the wheel.
func (w Wheel) Draw() {
	const leastSides = 16
	axis, timber := geom.Vec3{Z: 1}, min(w.Radius/14, w.Width/5)
	outer := w.Radius - w.Clear
	inner, sides := outer-2.2*timber, w.Count*((leastSides+w.Count-1)/w.Count)
	spokes := w.Count
	if spokes > 8 && spokes%2 == 0 {
		spokes /= 2
	}
	for _, side := range []float64{-1, 1} {
		centre := shape.At(0, 0, side*(w.Width/2-0.7*timber))
		Rim(w.Rims, centre, inner, outer, timber, sides)
		for i := range spokes {
			out := Spoke(2 * math.Pi * float64(i) / float64(spokes))
			Strut(w.Rims, centre, centre.Add(out.Scale(inner+0.8*timber)), axis, 1.1*timber, 0.7*timber)
		}
		w.Hub.Tube([]geom.Vec3{centre.Sub(axis.Scale(0.6 * timber)), centre.Add(axis.Scale(0.6 * timber))}, 8, 2.1*timber)
	}
	w.Hub.Tube([]geom.Vec3{{Z: -0.55 * w.Width}, {Z: 0.55 * w.Width}}, 8, 1.1*timber)
	for i := range w.Count {
		out := Spoke(2 * math.Pi * float64(i) / float64(w.Count))
		middle, half := out.Scale(w.Radius-w.Paddle/2), axis.Scale(w.Width/2)
		Beam(w.Paddles.Shaded(1-0.08*float64(i%3)), middle.Sub(half), middle.Add(half), out, w.Thickness, w.Paddle)
	}
}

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

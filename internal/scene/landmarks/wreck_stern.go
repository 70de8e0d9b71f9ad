package landmarks

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// drawCastle draws the cabin at the stern, and the stump of the mizzen on it.
func (w wreck) drawCastle() {
	var rails [2][]geom.Vec3
	for i, side := range []float64{-1, 1} {
		for k, pen := range []mesh.Pen{w.oak, w.paint, w.paint} {
			w.drawStrake(pen, hullStrakes+k, side, 0, w.stations(-1, hullCastle))
		}
		w.drawRail(side, hullTaffrail, -1, hullCastle)
		parts.Beam(w.oak, w.at(hullCastle, hullDeck, side, -0.03), w.at(hullCastle, hullTaffrail, side, 0), geom.Vec3{X: 1}, 0.14, 0.1)
		for _, u := range []float64{-0.88, -0.72} {
			rise := w.at(u, 1.19, side, 0).Sub(w.at(u, 1.09, side, 0))
			w.drawLight(w.at(u-0.045*side, 1.09, side, 0.02), w.at(u+0.045*side, 1.09, side, 0.02), rise)
		}
		for _, u := range []float64{hullCastle - 0.03, -0.76, -0.97} {
			rails[i] = append(rails[i], w.at(u, hullPoop, side, -0.12).Sub(w.up(0.02)))
		}
	}
	slices.Reverse(rails[1])
	parts.Railing(w.wood, slices.Concat(rails[0], rails[1]), 0.5)
	w.drawDeck(w.planks, hullPoop, -0.99, hullCastle+0.03)
	w.drawBulkhead(w.paint, 1, hullDeck, hullPoop, func(float64) float64 { return hullCastle })
	rise := w.at(hullCastle, 1.15, 0, 0).Sub(w.at(hullCastle, 1.02, 0, 0))
	w.drawLight(w.at(hullCastle, 1.02, 0.3, 0), w.at(hullCastle, 1.02, -0.3, 0), rise)
	step := w.at(hullMizzen, hullPoop, 0, 0)
	w.drawBrokenSpar(step.Sub(w.up(0.03)), step.Add(w.up(w.between(0.8, 1.4))), 0.1, 0.085)
}

// drawTransom closes the stern, and hangs the rudder and the lantern on it.
func (w wreck) drawTransom() {
	const bends = 6
	outside, inside := func(float64) float64 { return -0.995 }, func(float64) float64 { return -0.985 }
	w.drawBulkhead(w.planks.Shaded(0.7), -1, 0, hullDeck, outside)
	w.drawBulkhead(w.paint, -1, hullDeck, hullTaffrail, outside)
	w.drawBulkhead(w.paint, 1, hullPoop, hullTaffrail, inside)
	for _, side := range []float64{-1, 1} {
		var quarter []geom.Vec3
		for i := range bends + 1 {
			quarter = append(quarter, w.at(-1, hullTaffrail*float64(i)/bends, side, -0.01))
		}
		w.oak.Tube(quarter, 4, 0.1)
	}
	for _, v := range []float64{hullDeck, hullTaffrail} {
		w.gilt.Tube([]geom.Vec3{w.at(-1, v, -1, 0), w.at(-1, v, 1, 0)}, 4, 0.065)
	}
	for _, across := range []float64{-0.56, 0, 0.56} {
		w.drawLight(w.at(-1, 0.96, across-0.2, 0), w.at(-1, 0.96, across+0.2, 0), w.at(-1, 1.13, 0, 0).Sub(w.at(-1, 0.96, 0, 0)))
	}
	w.drawRudder()
	w.drawLantern(w.at(-1, hullTaffrail, 0, 0))
}

// drawLight draws a window of two panes in a gilt frame, from the ends of its sill, left first, and the way to its head.
func (w wreck) drawLight(left, right, rise geom.Vec3) {
	const proud, bar = 0.035, 0.07 // m; of the window's size
	across := right.Sub(left)
	out := across.Cross(rise).Unit()
	rect := func(u0, u1, v0, v1, depth float64) shape.Facet {
		at := func(u, v float64) geom.Vec3 {
			return left.Add(across.Scale(u)).Add(rise.Scale(v)).Add(out.Scale(depth))
		}
		return shape.Facet{at(u0, v0), at(u1, v0), at(u1, v1), at(u0, v1)}
	}
	parts.Plank(w.gilt, rise, 3*proud, rect(-bar, 1+bar, -bar, 1+bar, proud)...)
	parts.Plank(w.turned(w.In(w.Glass)), rise, proud, rect(bar, 1-bar, bar, 1-bar, proud+0.006)...)
	mullion := left.Lerp(right, 0.5).Add(out.Scale(proud - 0.005))
	parts.Beam(w.gilt, mullion, mullion.Add(rise), out, 0.03, 0.04)
}

func (w wreck) drawRudder() {
	heel, head, aft := w.at(-1, 0.02, 0, 0), w.at(-1, 0.8, 0, 0), geom.Vec3{X: -1}
	aside := w.up(1).Cross(aft).Scale(0.04)
	blade := shape.Facet{heel, head, head.Add(aft.Scale(0.16)), heel.Lerp(head, 0.35).Add(aft.Scale(0.48)), heel.Add(aft.Scale(0.55))}
	for i := range blade {
		blade[i] = blade[i].Add(aside)
	}
	parts.Plank(w.planks.Shaded(0.6), head.Sub(heel), 0.08, blade...)
	for _, share := range []float64{0.25, 0.5, 0.75} {
		hinge := heel.Lerp(head, share)
		parts.Beam(w.iron, hinge.Sub(aft.Scale(0.03)), hinge.Add(aft.Scale(0.52-0.4*share)), aside, 0.06, 0.11)
	}
}

func (w wreck) drawLantern(bracket geom.Vec3) {
	foot := bracket.Add(shape.At(-0.25, 0.22, 0))
	w.iron.Tube([]geom.Vec3{bracket, bracket.Add(shape.At(-0.22, 0.04, 0)), foot}, 4, 0.025)
	w.gilt.Lathe(foot, 6, shape.Ring(0, -0.04), shape.Ring(0.11, 0.04), shape.Ring(0, 0.04))
	w.turned(w.In(w.LampGlass)).Lathe(foot, 6, shape.Ring(0.09, 0.03), shape.Ring(0.14, 0.3))
	w.gilt.Lathe(foot, 6, shape.Ring(0, 0.3), shape.Ring(0.18, 0.3), shape.Ring(0.05, 0.42), shape.Ring(0, 0.55))
}

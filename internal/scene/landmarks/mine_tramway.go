package landmarks

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

const (
	tramGauge = 0.42     // m
	railTop   = 0.1      // m over the bed
	tramBed   = 0.08     // m over the floor
	cartRust  = 0x96593a // sRGB
)

// tramway draws a low, timbered drift, and the rails that run out of it on a shelf of rock to a cart and a buffer.
func (d diggings) tramway() {
	const x, mouth, drift, half, height = 1.92, 0.05, -0.25, 0.36, 1.35 // m
	for _, way := range []float64{-1, 1} {
		parts.Beam(d.timber, d.at(x+way*half, 0, mouth), d.at(x+way*(half-0.03), height, mouth), geom.Vec3{Z: 1}, 0.11, 0.11)
		d.In(d.Planks).Box(d.at(x+way*(half-0.02), 0, drift), d.at(x+way*(half+0.01), height+0.06, mouth))
		parts.Beam(d.timber, d.at(x+way*tramGauge/2, 0, d.face-0.13), d.at(x+way*tramGauge/2, 0.48, d.face-0.13), geom.Vec3{Z: 1}, 0.09, 0.09)
	}
	parts.Beam(d.timber, d.at(x-half-0.1, height, mouth), d.at(x+half+0.1, height, mouth), geom.Vec3{Z: 1}, 0.12, 0.14)
	d.In(d.Planks).Box(d.at(x-half-0.05, height+0.05, -0.55), d.at(x+half+0.05, height+0.09, mouth+0.12))
	d.In(d.Planks).Box(d.at(x-half-0.01, 0, -0.5), d.at(x+half+0.01, height+0.06, drift))
	d.In(d.Dark).Box(d.at(x-half+0.01, 0, drift), d.at(x+half-0.01, height-0.01, mouth-0.14))
	parts.Beam(d.timber, d.at(x-0.33, 0.38, d.face-0.2), d.at(x+0.33, 0.38, d.face-0.2), geom.Vec3{Z: 1}, 0.12, 0.07)
	d.rails(d.mirror*x, mouth-0.2, d.face-0.13, tramBed)
	d.cart(d.at(x, tramBed+railTop, d.between(0.62, 0.78)))
}

// rails draws a track along Z on sleepers, which lie on a bed at some height.
func (d diggings) rails(x, from, to, bed float64) {
	const spacing = 0.3 // m
	for _, way := range []float64{-1, 1} {
		at := x + way*tramGauge/2
		parts.Beam(d.iron, shape.At(at, bed+railTop-0.025, from), shape.At(at, bed+railTop-0.025, to), geom.Vec3{Y: 1}, 0.03, 0.05)
	}
	for z := to - spacing/2; z > from; z -= spacing {
		half := d.between(0.29, 0.32)
		parts.Beam(d.timber, shape.At(x-half, bed-0.04, z), shape.At(x+half, bed-0.04, z), geom.Vec3{Y: 1}, 0.11, 0.19)
	}
}

// cart draws a riveted tub of ore on four flanged wheels, over a point between the rails' heads.
func (d diggings) cart(foot geom.Vec3) {
	const wheel, floor, brim = 0.12, 0.27, 0.72 // m
	tub, iron := d.Coloured(d.Freestone, cartRust).Placed(foot, 0), d.iron.Placed(foot, 0)
	plan, ring := parts.Oblong(geom.Vec2{}, 0.42, 0.62), shape.Ring
	parts.Cornice(tub, plan, ring(0, floor), ring(0.085, brim-0.06))
	parts.Moulding(iron, plan, ring(0.07, brim-0.07), ring(0.11, brim-0.07), ring(0.11, brim), ring(0.07, brim), ring(0.07, brim-0.07))
	for i, corner := range parts.Grown(plan, 0.08) {
		parts.Strut(iron, plan[i].At(floor), corner.At(brim-0.05), geom.Vec3{Z: 1}, 0.045, 0.045)
	}
	shape.Block(d.timber.Placed(foot, 0), 0, 0, 0.3, 0.86, wheel+0.02, floor+0.01)
	for _, z := range []float64{-0.2, 0.2} {
		at := func(x float64) geom.Vec3 { return shape.At(x, wheel, z) }
		parts.Log(iron, iron, at(-0.26), at(0.26), 0.03, 5)
		for _, way := range []float64{-1, 1} {
			parts.Log(iron, tub, at(way*(tramGauge/2-0.03)), at(way*(tramGauge/2+0.025)), wheel+0.004, 10)
		}
	}
	for i := range 6 {
		sin, cos := math.Sincos(2.4 * float64(i))
		lump := foot.Add(shape.At(0.11*cos, brim-0.01, 0.08*float64(i)-0.2+0.03*sin))
		d.rock.Stone(lump, d.between(0.11, 0.14), 1)
		if i%2 == 0 { // the ore glints
			d.In(d.Brass).Lathe(lump.Add(geom.Vec3{Y: 0.04}), 5, ring(0, 0), ring(0.06, 0.07), ring(0, 0.14))
		}
	}
}

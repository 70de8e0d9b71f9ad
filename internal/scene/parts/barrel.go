package parts

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// Staves draws the upright boards of a barrel or a tank, one to a side, in shades that differ. The profile rises.
func Staves(pen mesh.Pen, foot geom.Vec3, sides int, profile ...mesh.Ring) {
	at := func(side int, r mesh.Ring) geom.Vec3 {
		return foot.Add(geom.Vec2{X: r.Radius}.Rotate(2 * math.Pi * float64(side%sides) / float64(sides)).At(r.Y))
	}
	for i := range sides {
		stave := Regrained(pen, at(i, profile[0]))
		for k, upper := range profile[1:] {
			stave.Grained(geom.Vec3{Y: 1}, at(i, profile[k]), at(i+1, profile[k]), at(i+1, upper), at(i, upper))
		}
	}
}

// Hoop draws a band round staves with as many sides. The radius is that of the staves, at its middle.
func Hoop(pen mesh.Pen, centre geom.Vec3, sides int, radius, width float64) {
	pen.Within(0).Lathe(centre, sides, shape.Ring(radius-width/4, -width/2), shape.Ring(radius+width/3, 0), shape.Ring(radius-width/4, width/2))
}

// Barrel draws an upright cask, whose radius is 0.38 of its height.
func Barrel(wood, iron mesh.Pen, foot geom.Vec3, height float64) {
	const sides = 12
	belly, end := 0.38*height, 0.3*height
	Staves(wood, foot, sides, shape.Ring(end, 0), shape.Ring(belly, 0.35*height), shape.Ring(belly, 0.65*height), shape.Ring(end, height))
	wood.Shaded(0.8).Within(0).Lathe(foot, sides, shape.Ring(end, height), shape.Ring(0.85*end, 0.95*height), shape.Ring(0, 0.95*height))
	wood.Ceiling(shape.Regular(foot.Plan(), end, sides, 0), foot.Y)
	for _, share := range []float64{0.2, 0.8} {
		Hoop(iron, foot.Add(geom.Vec3{Y: share * height}), sides, end+(belly-end)*0.2/0.35, 0.11*height)
	}
}

// Crate draws a boarded cube with battens on its edges and across its sides.
func Crate(boards, battens mesh.Pen, foot geom.Vec3, size, heading float64) {
	batten := 0.13 * size
	half := (size - batten) / 2
	boards.Placed(foot, heading).Box(shape.At(-half, batten/4, -half), shape.At(half, size-batten/4, half))
	for side := range 4 {
		pen, out := battens.Placed(foot, heading+float64(side)*math.Pi/2), geom.Vec3{Z: 1}
		low, high := 0.6*batten, size-0.6*batten
		Beam(pen, shape.At(half, 0, half), shape.At(half, size, half), out, batten, batten)
		Strut(pen, shape.At(-half, low, half), shape.At(half, low, half), out, batten, 0.75*batten)
		Strut(pen, shape.At(-half, high, half), shape.At(half, high, half), out, batten, 0.75*batten)
		Strut(pen, shape.At(-half, low, half), shape.At(half, high, half), out, 0.8*batten, 0.5*batten)
	}
}

package parts

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// The size of a lantern, in metres.
const (
	LanternHeight = 0.27
	LanternWidth  = 0.13
)

// Lantern draws a glazed iron lantern that hangs from a point.
func Lantern(m *kit.Model, hook geom.Vec3) {
	const hood, base, bar = 0.08, 0.015, 0.012 // m
	iron := m.In(m.Metal)
	square := func(side, under float64) shape.Facet {
		return shape.LevelRect(hook.Sub(geom.Vec3{Y: under}), side, side)
	}
	floor, ceiling := square(0.55*LanternWidth, LanternHeight-base), square(0.8*LanternWidth, hood)
	m.In(m.LampGlass).Sleeve(floor, ceiling)
	iron.Loft(square(0.4*LanternWidth, LanternHeight), square(0.68*LanternWidth, LanternHeight-base))
	iron.Loft(square(LanternWidth, hood), square(bar, 0))
	for i := range floor {
		Strut(iron, floor[i], ceiling[i], geom.Vec3{Z: 1}, bar, bar)
	}
}

// WallLantern hangs a lantern on a bracket, whose arm is at some U and height on a face.
func WallLantern(m *kit.Model, f Face, u, y float64) {
	const reach, iron = 0.085, 0.016 // m
	tip := f.At(u, y, reach)
	Beam(m.In(m.Metal), f.At(u, y, -1.5*reach), f.At(u, y, reach+iron), geom.Vec3{Y: 1}, iron, iron)
	Lantern(m, tip)
}

// CeilingLamp hangs a lantern from a point, or if there is less room under that, fits a shallow dome to it.
func CeilingLamp(m *kit.Model, at geom.Vec3, room float64) {
	const radius, deepest, chain, letIn = 0.1, 0.09, 0.25, 0.05 // m
	if room > LanternHeight {
		hook := at.Sub(geom.Vec3{Y: min(room-LanternHeight, chain)})
		Rope(m.In(m.Metal), hook.Sub(geom.Vec3{Y: letIn / 2}), at.Add(geom.Vec3{Y: letIn}), 0, 0.008)
		Lantern(m, hook)
		return
	}
	deep := min(room, deepest)
	m.In(m.LampGlass).Lathe(at, 8, shape.Ring(0, -deep), shape.Ring(0.7*radius, -0.75*deep), shape.Ring(radius, -deep/4))
	m.In(m.Metal).Lathe(at, 8, shape.Ring(0, -deep/5), shape.Ring(1.15*radius, -deep/3), shape.Ring(1.15*radius, letIn))
}

package scene

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// lampOf returns what draws a style of lamp at some height.
func lampOf(kind theme.LampKind) func(*model, float64) {
	switch kind {
	case theme.TimberPost:
		return (*model).drawPostLamp
	case theme.Torch:
		return (*model).drawTorch
	default:
		return (*model).drawIronLamp
	}
}

// drawIronLamp draws a cast post with a lantern.
func (m *model) drawIronLamp(height float64) {
	metal, base := m.in(m.metal), height-0.5
	metal.Lathe(at(0, 0, 0), 10, ring(0.095, -legDepth), ring(0.095, 0.1), ring(0.062, 0.17), ring(0.055, 0.6), ring(0.07, 0.63),
		ring(0.034, 0.7), ring(0.025, base-0.1), ring(0.045, base-0.07), ring(0.03, base-0.04), ring(0.08, base))
	floor, ceiling := level(at(0, base, 0), 0.14, 0.14), level(at(0, base+0.28, 0), 0.23, 0.23)
	m.in(m.lampGlass).Sleeve(floor, ceiling)
	block(metal, 0, 0, 0.17, 0.17, base-0.01, base+0.015)
	for i := range floor {
		metal.Beam(floor[i], ceiling[i], 0.018, 0.018)
	}
	block(metal, 0, 0, 0.29, 0.29, base+0.28, base+0.3)
	metal.Sleeve(level(at(0, base+0.3, 0), 0.29, 0.29), level(at(0, base+0.43, 0), 0.03, 0.03))
	metal.Lathe(at(0, base+0.42, 0), 6, ring(0.022, 0), ring(0.028, 0.035), ring(0, 0.08))
}

// drawPostLamp draws a square lantern under a tiled cap, on a timber post with a masonry foot.
func (m *model) drawPostLamp(height float64) {
	const foot, glass, tall, eaves = 0.42, 0.15, 0.24, 0.29 // m
	timber, base := m.in(m.timber), height-tall-0.15
	block(m.in(m.masonry), 0, 0, 0.22, 0.22, -legDepth, foot)
	block(m.in(m.stone), 0, 0, 0.26, 0.26, foot, foot+0.04)
	timber.Beam(at(0, foot, 0), at(0, base-0.01, 0), 0.085, 0.085)
	block(timber, 0, 0, glass+0.06, glass+0.06, base-0.03, base)
	floor := level(at(0, base, 0), glass, glass)
	m.in(m.lampGlass).Sleeve(floor, floor.raised(tall))
	for _, corner := range floor {
		timber.Beam(corner, corner.Add(at(0, tall, 0)), 0.028, 0.028)
	}
	block(m.in(m.metal), 0, 0, glass+0.01, glass+0.01, base+0.62*tall, base+0.62*tall+0.012)
	block(timber, 0, 0, eaves, eaves, base+tall, base+tall+0.022)
	rim := level(at(0, base+tall+0.022, 0), eaves, eaves)
	for i := range rim {
		m.in(m.roof).Polygon(rim[i], rim[(i+1)%len(rim)], at(0, height, 0))
	}
}

// drawTorch draws a glowing basket under a thatched hat, on a jointed cane.
func (m *model) drawTorch(height float64) {
	const cane, joint, basket, ribs, sides = 0.034, 0.36, 0.1, 6, 10 // m, m, m, and two counts
	base := height - 0.5
	profile := []mesh.Ring{ring(cane, -legDepth)}
	for y := joint / 2; y < base-0.1; y += joint {
		profile = append(profile, ring(0.9*cane, y-0.02), ring(1.15*cane, y), ring(0.9*cane, y+0.02))
	}
	m.in(m.rail).Lathe(geom.Vec3{}, ribs, append(profile, ring(cane, base-0.06), ring(0.8*basket, base), ring(0, base))...)
	m.in(m.lampGlass).Lathe(at(0, base, 0), sides, ring(0.65*basket, 0), ring(0.92*basket, 0.13), ring(0.8*basket, 0.3))
	for _, out := range regular(geom.Vec2{}, basket, ribs, 0) {
		m.in(m.timber).Tube([]geom.Vec3{out.Scale(0.7).At(base - 0.01), out.At(base + 0.13), out.Scale(0.88).At(base + 0.3)}, 4, 0.009)
	}
	m.in(m.roof).Lathe(at(0, base, 0), sides, ring(0, 0.29), ring(0.2, 0.26), ring(0.205, 0.28), ring(0.025, 0.45), ring(0.04, 0.5), ring(0, 0.49))
}

package props

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func init() {
	register(prop.Lamp, model{start: func(b *kit.Builder) placer { return furniture(lampOf(b.Theme.Built.Lamp)).start(b) }})
}

// lampOf returns what draws a style of lamp at some height.
func lampOf(kind theme.LampKind) func(*kit.Model, float64) {
	switch kind {
	case theme.TimberPost:
		return drawPostLamp
	case theme.Torch:
		return drawTorch
	default:
		return drawIronLamp
	}
}

// drawIronLamp draws a cast post with a lantern.
func drawIronLamp(m *kit.Model, height float64) {
	metal, base := m.In(m.Metal), height-0.5
	metal.Lathe(shape.At(0, 0, 0), 10, shape.Ring(0.095, -legDepth), shape.Ring(0.095, 0.1), shape.Ring(0.062, 0.17), shape.Ring(0.055, 0.6), shape.Ring(0.07, 0.63),
		shape.Ring(0.034, 0.7), shape.Ring(0.025, base-0.1), shape.Ring(0.045, base-0.07), shape.Ring(0.03, base-0.04), shape.Ring(0.08, base))
	floor, ceiling := shape.LevelRect(shape.At(0, base, 0), 0.14, 0.14), shape.LevelRect(shape.At(0, base+0.28, 0), 0.23, 0.23)
	m.In(m.LampGlass).Sleeve(floor, ceiling)
	shape.Block(metal, 0, 0, 0.17, 0.17, base-0.01, base+0.015)
	for i := range floor {
		metal.Beam(floor[i], ceiling[i], 0.018, 0.018)
	}
	shape.Block(metal, 0, 0, 0.29, 0.29, base+0.28, base+0.3)
	metal.Sleeve(shape.LevelRect(shape.At(0, base+0.3, 0), 0.29, 0.29), shape.LevelRect(shape.At(0, base+0.43, 0), 0.03, 0.03))
	metal.Lathe(shape.At(0, base+0.42, 0), 6, shape.Ring(0.022, 0), shape.Ring(0.028, 0.035), shape.Ring(0, 0.08))
}

// drawPostLamp draws a square lantern under a tiled cap, on a timber post with a masonry foot.
func drawPostLamp(m *kit.Model, height float64) {
	const foot, glass, tall, eaves = 0.42, 0.15, 0.24, 0.29 // m
	timber, base := m.In(m.Timber), height-tall-0.15
	shape.Block(m.In(m.Masonry), 0, 0, 0.22, 0.22, -legDepth, foot)
	shape.Block(m.In(m.Stone), 0, 0, 0.26, 0.26, foot, foot+0.04)
	parts.Strut(timber, shape.At(0, foot, 0), shape.At(0, base-0.01, 0), geom.Vec3{Z: 1}, 0.085, 0.085)
	shape.Block(timber, 0, 0, glass+0.06, glass+0.06, base-0.03, base)
	floor := shape.LevelRect(shape.At(0, base, 0), glass, glass)
	m.In(m.LampGlass).Sleeve(floor, floor.Raised(tall))
	for _, corner := range floor {
		timber.Beam(corner, corner.Add(shape.At(0, tall, 0)), 0.028, 0.028)
	}
	shape.Block(m.In(m.Metal), 0, 0, glass+0.01, glass+0.01, base+0.62*tall, base+0.62*tall+0.012)
	shape.Block(timber, 0, 0, eaves, eaves, base+tall, base+tall+0.022)
	rim := shape.LevelRect(shape.At(0, base+tall+0.022, 0), eaves, eaves)
	for i := range rim {
		m.In(m.Roof).Polygon(rim[i], rim[(i+1)%len(rim)], shape.At(0, height, 0))
	}
}

// drawTorch draws a glowing basket under a thatched hat, on a jointed cane.
func drawTorch(m *kit.Model, height float64) {
	const cane, joint, basket, ribs, sides = 0.034, 0.36, 0.1, 6, 10 // m, m, m, and two counts
	base := height - 0.5
	profile := []mesh.Ring{shape.Ring(cane, -legDepth)}
	for y := joint / 2; y < base-0.1; y += joint {
		profile = append(profile, shape.Ring(0.9*cane, y-0.02), shape.Ring(1.15*cane, y), shape.Ring(0.9*cane, y+0.02))
	}
	m.Coloured(m.Freestone, parts.BambooColour).Lathe(geom.Vec3{}, ribs, append(profile, shape.Ring(cane, base-0.06), shape.Ring(0.8*basket, base), shape.Ring(0, base))...)
	m.In(m.LampGlass).Lathe(shape.At(0, base, 0), sides, shape.Ring(0.65*basket, 0), shape.Ring(0.92*basket, 0.13), shape.Ring(0.8*basket, 0.3))
	for _, out := range shape.Regular(geom.Vec2{}, basket, ribs, 0) {
		m.In(m.Timber).Tube([]geom.Vec3{out.Scale(0.7).At(base - 0.01), out.At(base + 0.13), out.Scale(0.88).At(base + 0.3)}, 4, 0.009)
	}
	m.In(m.Roof).Lathe(shape.At(0, base, 0), sides, shape.Ring(0, 0.29), shape.Ring(0.2, 0.26), shape.Ring(0.205, 0.28), shape.Ring(0.025, 0.45), shape.Ring(0.04, 0.5), shape.Ring(0, 0.49))
}

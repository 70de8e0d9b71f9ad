package holegen

import (
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// The ornaments of the desert.

func obelisk(stone, paint colour) ornament {
	var glyphs []hole.Face
	for i, sides := range [...]int{8, 3, 4, 6} {
		y := 0.92 - 0.15*float64(i)
		glyphs = append(glyphs, plate(tiling.Regular(sides, 0.022), geom.Vec3{Y: y}, 0.135+0.064*(1-y), paint)...)
	}
	return ornament{"obelisk", 4, 0.14, []band{
		{1, 0.1, obstacle.Masonry()}, {0.8, 0.1, stone}, {0.8, 0.2, stone}, {0.62, 0.2, stone}, {0.6, 0.3, stone}, {0.59, 0.35, paint},
		{0.43, 1.05, stone}, {0.42, 1.1, paint}, {0.4, 1.2, stone}, {0, 1.33, obstacle.Brass()},
	}, glyphs}
}

func cactus() ornament {
	green, pot := colour{0.33, 0.52, 0.3}, terracotta()
	trim := ribbed(7, 0.07, geom.Vec3{Y: 0.15}, band{1.1, 0.45, green}, band{1, 0.88, green}, band{0.6, 0.96, green}, band{0, 0.99, yellow()})
	for _, arm := range [...]struct{ right, y float64 }{{0.17, 0.5}, {-0.17, 0.66}} {
		elbow := geom.Vec3{Y: arm.y - 0.05, Z: arm.right}
		trim = slices.Concat(trim, roller(tiling.Regular(6, 0.034), geom.Vec3{Y: arm.y, Z: arm.right / 2}, 0.17, green),
			turned(8, 0.015, elbow, band{2.6, 0.03, green}, band{3.1, 0.07, green}),
			ribbed(5, 0.046, elbow.Add(geom.Vec3{Y: 0.065}), band{1, 0.2, green}, band{0.6, 0.25, green}, band{0, 0.27, green}))
	}
	return ornament{"cactus", 10, 0.12, []band{{1.2, 0.15, pot}, {1.35, 0.15, pot}, {1.35, 0.2, pot}, {1.15, 0.2, pot}, {1.1, 0.17, pot}, {0, 0.17, straw()}}, trim}
}

func jar(paint colour) ornament {
	clay := terracotta()
	return ornament{"jar", 12, 0.14, []band{
		{1.05, 0.06, clay}, {1.5, 0.28, clay}, {1.55, 0.33, cream()}, {1.55, 0.41, paint}, {1.48, 0.46, cream()}, {1.2, 0.54, clay},
		{0.7, 0.62, clay}, {0.7, 0.68, paint}, {0.95, 0.74, clay}, {0.8, 0.74, clay}, {0.55, 0.66, soot()},
	}, nil}
}

// column is fluted, and broken off short.
func column(stone colour) ornament {
	shaft := ribbed(10, 0.11, geom.Vec3{Y: 0.16}, band{0.92, 0.55, stone}, band{0, 0.56, stone})
	stub := geom.Polygon{{X: -0.07}, {X: 0.075}, {X: 0.07, Z: 0.17}, {X: 0.03, Z: 0.14}}
	base := turned(10, 0.125, geom.Vec3{Y: 0.08}, band{1.1, 0.025, stone}, band{1, 0.05, stone}, band{0.92, 0.09, stone})
	return ornament{"column", 4, 0.14, []band{{1, 0.08, obstacle.Stone()}}, slices.Concat(base, shaft, plate(stub, geom.Vec3{Y: 0.7}, 0.11, stone))}
}

func chiminea() ornament {
	clay := terracotta()
	mouth := geom.Polygon{{X: -0.06}, {X: 0.06}, {X: 0.065, Z: 0.08}, {X: 0.035, Z: 0.14}, {X: -0.035, Z: 0.14}, {X: -0.065, Z: 0.08}}
	fire := geom.Polygon{{X: -0.04}, {X: 0.04}, {X: 0.005, Z: 0.1}}
	return ornament{"chiminea", 10, 0.14, []band{
		{1, 0.08, obstacle.Iron()}, {1.35, 0.18, clay}, {1.4, 0.34, clay}, {1.1, 0.46, clay}, {0.55, 0.58, clay}, {0.45, 0.8, clay}, {0.44, 0.85, cream()},
		{0.42, 0.92, clay}, {0.55, 0.97, clay}, {0.42, 0.97, clay}, {0.3, 0.9, soot()},
	}, slices.Concat(plate(mouth, geom.Vec3{X: -0.18, Y: 0.19}, 0.04, soot()), plate(fire, geom.Vec3{X: -0.2, Y: 0.195}, 0.012, obstacle.Flame()))}
}

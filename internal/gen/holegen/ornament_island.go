package holegen

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// The ornaments of islands and shores.

// visage returns a brow, a nose, two eyes and a mouth, on a flat face some way before the axis.
func visage(front, chin float64, skin, eyes colour) []hole.Face {
	at := func(right, y float64) geom.Vec3 { return geom.Vec3{X: -front, Y: chin + y, Z: right} }
	nose := roller(geom.Polygon{{X: -0.06}, {X: 0.01}, {X: 0.01, Z: 0.2}, {X: -0.02, Z: 0.2}}, at(0, 0.13), 0.05, skin)
	faces := slices.Concat(nose, plaque(at(0, 0.32), 0.18, 0.04, 0.08, skin), plaque(at(0, 0), 0.13, 0.09, 0.03, soot()), plaque(at(0, 0.025), 0.1, 0.04, 0.04, eyes))
	for _, right := range [...]float64{-0.055, 0.055} {
		faces = slices.Concat(faces, plaque(at(right, 0.255), 0.05, 0.055, 0.03, eyes), plaque(at(right, 0.27), 0.02, 0.025, 0.04, soot()))
	}
	return faces
}

func tiki(paint colour) ornament {
	const radius = 0.13
	timber := obstacle.Timber()
	return ornament{"tiki", 6, radius, []band{
		{1, 0.1, timber}, {0.8, 0.16, timber}, {1, 0.28, timber}, {0.8, 0.34, paint}, {1, 0.38, timber}, {1, 0.79, timber},
		{1.2, 0.8, straw()}, {1.2, 0.84, straw()}, {0.85, 0.86, timber}, {1.3, 1.08, paint},
	}, visage(radius, 0.42, timber, cream())}
}

func stoneHead() ornament {
	const radius = 0.13
	rock := obstacle.Rock()
	trim := slices.Concat(visage(radius, 0.33, rock, obstacle.Stone()), plaque(geom.Vec3{Y: 0.42}, 0.34, 0.24, 0.06, rock),
		turned(8, 0.1, geom.Vec3{Y: 0.79}, band{1.1, 0.12, terracotta()}, band{0.5, 0.12, terracotta()}, band{0.45, 0.16, terracotta()}))
	return ornament{"stone head", 6, radius, []band{{1.1, 0.14, rock}, {0.75, 0.24, rock}, {1, 0.28, rock}, {1, 0.72, rock}, {0.8, 0.8, rock}}, trim}
}

func drum(paint colour) ornament {
	timber := obstacle.Timber()
	return ornament{"drum", 12, 0.18, []band{
		{1, 0.05, timber}, {0.7, 0.1, timber}, {1.15, 0.18, timber}, {1.3, 0.26, paint}, {1.32, 0.29, cream()},
		{1.32, 0.38, timber}, {1.3, 0.41, cream()}, {1.25, 0.47, paint}, {1.32, 0.47, straw()}, {1.32, 0.51, straw()}, {1.2, 0.52, cream()},
	}, nil}
}

func pineapple() ornament {
	const blades = 7
	rind, green := colour{0.78, 0.5, 0.14}, colour{0.33, 0.52, 0.3}
	trim := ribbed(7, 0.1, geom.Vec3{Y: 0.11},
		band{1.6, 0.08, rind}, band{1.9, 0.17, yellow()}, band{1.95, 0.27, rind}, band{1.75, 0.37, yellow()}, band{1.25, 0.46, rind}, band{0, 0.52, yellow()})
	for i := range blades {
		lean := 0.05 + 0.07*float64(i%3)
		blade := hole.Object{Faces: roller(geom.Polygon{{X: -0.02}, {X: 0.05}, {X: lean, Z: 0.4 - lean}}, geom.Vec3{Y: 0.58}, 0.03, green)}
		trim = append(trim, placed(blade, geom.Motion{Turn: 2 * math.Pi * float64(i) / blades}, 0).Faces...)
	}
	return ornament{"pineapple", 10, 0.14, []band{{1, 0.1, obstacle.Stone()}, {0.8, 0.12, obstacle.Stone()}}, trim}
}

// torch is a cane in a heap of stones.
func torch() ornament {
	timber := obstacle.Timber()
	bands := []band{{1, 0.08, obstacle.Rock()}, {0.7, 0.15, obstacle.Rock()}, {0.22, 0.18, obstacle.Rock()}}
	for _, y := range [...]float64{0.4, 0.65, 0.9} {
		bands = append(bands, band{0.22, y, straw()}, band{0.27, y + 0.02, timber})
	}
	bands = append(bands, band{0.6, 1.1, timber}, band{0.62, 1.14, straw()}, band{0.25, 1.14, soot()})
	return ornament{"torch", 8, 0.12, bands, ribbed(3, 0.035, geom.Vec3{Y: 1.135}, band{1.6, 0.06, obstacle.Flame()}, band{0, 0.22, obstacle.Flame()})}
}

func buoy() ornament {
	iron := obstacle.Iron()
	return ornament{"buoy", 10, 0.16, []band{
		{1.05, 0.06, iron}, {1.3, 0.14, red()}, {1.3, 0.22, red()}, {0.8, 0.28, red()}, {0.65, 0.45, cream()}, {0.5, 0.62, red()}, {0.36, 0.79, cream()},
		{0.55, 0.79, iron}, {0.55, 0.82, iron}, {0.3, 0.82, iron}, {0.3, 0.93, obstacle.Flame()}, {0.45, 0.93, iron}, {0, 1.02, red()},
	}, nil}
}

// bollard is a mooring post with a coil of rope, and a gull.
func bollard() ornament {
	timber := obstacle.Timber()
	bands := []band{{1, 0.04, obstacle.Iron()}, {0.95, 0.32, timber}}
	for _, y := range [...]float64{0.32, 0.37, 0.42} {
		bands = append(bands, band{1.2, y + 0.025, straw()}, band{0.95, y + 0.05, straw()})
	}
	bands = append(bands, band{0.92, 0.66, timber}, band{0.8, 0.69, timber})
	return ornament{"bollard", 9, 0.11, bands, bird(geom.Vec3{Y: 0.685}, 0.28, cream(), slate())}
}

func lantern() ornament {
	stone := obstacle.Stone()
	panes := slices.Concat(plaque(geom.Vec3{Y: 0.57}, 0.09, 0.11, 0.21, obstacle.Flame()), plaque(geom.Vec3{Y: 0.575}, 0.21, 0.1, 0.09, obstacle.Flame()))
	return ornament{"lantern", 4, 0.13, []band{
		{1, 0.08, stone}, {0.45, 0.13, stone}, {0.4, 0.42, stone}, {1.05, 0.49, stone}, {1.05, 0.53, stone}, {0.77, 0.53, stone}, {0.77, 0.72, stone},
		{1.6, 0.72, stone}, {1.6, 0.75, stone}, {0.7, 0.81, stone}, {0.2, 0.9, stone}, {0.35, 0.95, stone}, {0, 1.02, stone},
	}, panes}
}

func chest() ornament {
	const radius, rim = 0.14, 0.24 // m
	timber, brass := obstacle.Timber(), obstacle.Brass()
	lid := geom.Polygon{{X: -0.145}, {X: 0.145}, {X: 0.13, Z: 0.06}, {X: 0.06, Z: 0.11}, {X: -0.06, Z: 0.11}, {X: -0.13, Z: 0.06}}
	trim := slices.Concat(roller(lid, geom.Vec3{Y: rim}, 2*radius+0.01, timber), plaque(geom.Vec3{X: -radius, Y: rim - 0.06}, 0.05, 0.09, 0.03, brass))
	for _, right := range [...]float64{-0.1, 0.1} {
		trim = slices.Concat(trim, roller(shrunk(lid, geom.Vec2{}, 1.05), geom.Vec3{Y: rim - 0.002, Z: right}, 0.03, brass),
			plaque(geom.Vec3{Y: 0.04, Z: right}, 0.03, rim-0.05, 2*radius+0.01, brass))
	}
	return ornament{"chest", 4, radius, []band{{1, 0.04, obstacle.Iron()}, {1, rim, timber}}, trim}
}

package holegen

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// The ornaments of gardens and farms.

func sundial(stone colour) ornament {
	gnomon := roller(geom.Polygon{{X: -0.11}, {X: 0.11}, {X: 0.11, Z: 0.15}}, geom.Vec3{Y: 0.73}, 0.012, obstacle.Brass())
	return ornament{"sundial", 10, 0.16, []band{
		{1, 0.08, stone}, {0.75, 0.08, stone}, {0.75, 0.12, stone}, {0.42, 0.15, stone}, {0.7, 0.24, stone}, {0.68, 0.32, stone}, {0.34, 0.56, stone},
		{0.5, 0.62, stone}, {1.1, 0.67, stone}, {1.1, 0.72, stone}, {0.9, 0.72, stone}, {0.9, 0.73, obstacle.Brass()},
	}, gnomon}
}

func urn() ornament {
	stone, flowers := obstacle.Stone(), obstacle.Flowers()
	bowl := turned(10, 0.09, geom.Vec3{Y: 0.37},
		band{0.5, 0.05, stone}, band{0.5, 0.09, stone}, band{1.5, 0.16, stone}, band{1.6, 0.22, stone}, band{1.5, 0.32, stone}, band{2.2, 0.41, stone},
		band{1.9, 0.41, stone}, band{2.2, 0.47, flowers}, band{1.6, 0.57, flowers}, band{0, 0.63, flowers})
	return ornament{"urn", 4, 0.13, []band{{1, 0.08, stone}, {0.8, 0.08, stone}, {0.8, 0.32, obstacle.Masonry()}, {1, 0.32, stone}, {1, 0.37, stone}}, bowl}
}

func topiary() ornament {
	leaves, stem, pot := obstacle.Foliage(), obstacle.Timber(), terracotta()
	return ornament{"topiary", 10, 0.13, []band{
		{1.15, 0.2, pot}, {1.3, 0.2, pot}, {1.3, 0.25, pot}, {1.1, 0.25, pot}, {0.15, 0.22, soot()}, {0.15, 0.4, stem},
		{1.05, 0.45, leaves}, {1.4, 0.57, leaves}, {1.05, 0.69, leaves}, {0.15, 0.74, leaves}, {0.15, 0.84, stem},
		{0.65, 0.87, leaves}, {0.9, 0.95, leaves}, {0.65, 1.03, leaves}, {0, 1.07, leaves},
	}, nil}
}

func dovecote() ornament {
	arch := geom.Polygon{{X: -0.035}, {X: 0.035}, {X: 0.035, Z: 0.07}, {Z: 0.11}, {X: -0.035, Z: 0.07}}
	trim := slices.Concat(plate(arch, geom.Vec3{Y: 0.92}, 0.33, soot()), bird(geom.Vec3{Y: 1.31}, 0.14, cream(), cream()))
	return ornament{"dovecote", 6, 0.1, []band{
		{1, 0.1, obstacle.Stone()}, {0.35, 0.14, obstacle.Stone()}, {0.35, 0.8, obstacle.Timber()}, {2, 0.88, cream()}, {2, 0.9, cream()}, {1.6, 0.9, cream()},
		{1.6, 1.1, cream()}, {2.1, 1.1, cream()}, {0, 1.35, obstacle.Roof()},
	}, trim}
}

func birdbath() ornament {
	stone, water := obstacle.Stone(), colour{0.3, 0.58, 0.7}
	return ornament{"birdbath", 12, 0.13, []band{
		{1, 0.06, stone}, {0.35, 0.16, stone}, {0.5, 0.34, stone}, {0.3, 0.52, stone}, {1.4, 0.6, stone}, {1.9, 0.68, stone}, {1.9, 0.72, stone},
		{1.65, 0.72, stone}, {1.55, 0.7, stone}, {0, 0.7, water},
	}, bird(geom.Vec3{X: 0.23, Y: 0.715}, 0.14, terracotta(), slate())}
}

func beehive() ornament {
	bands := []band{{1, 0.12, obstacle.Masonry()}}
	for _, y := range [...]float64{0.12, 0.27, 0.42} {
		bands = append(bands, band{1.15, y, cream()}, band{1, y + 0.15, cream()})
	}
	return ornament{"beehive", 4, 0.14, bands, slices.Concat(
		pitched(0.72, 0.2, 0.38), plaque(geom.Vec3{X: -0.155, Y: 0.15}, 0.12, 0.025, 0.02, soot()), plaque(geom.Vec3{X: -0.18, Y: 0.13}, 0.18, 0.015, 0.08, obstacle.Timber()))}
}

func pillarBox() ornament {
	const front = -0.128 // m
	return ornament{"pillar box", 10, 0.14, []band{
		{1, 0.14, obstacle.Iron()}, {0.92, 0.16, red()}, {0.92, 0.8, red()}, {1, 0.8, obstacle.Brass()}, {1, 0.83, obstacle.Brass()}, {0.95, 0.83, red()},
		{1.12, 0.9, red()}, {1.12, 0.93, red()}, {0.7, 1.01, red()}, {0, 1.04, red()},
	}, slices.Concat(
		plaque(geom.Vec3{X: front, Y: 0.68}, 0.11, 0.03, 0.02, soot()), plaque(geom.Vec3{X: front, Y: 0.71}, 0.13, 0.015, 0.05, red()),
		plaque(geom.Vec3{X: front, Y: 0.48}, 0.08, 0.12, 0.012, cream()))}
}

func toadstool() ornament {
	const sides, radius, spot, proud = 12, 0.11, 0.024, 0.003 // a count; m
	rings := [...]geom.Vec3{{X: 2.25 * radius, Y: 0.5}, {X: 1.8 * radius, Y: 0.6}, {X: radius, Y: 0.68}}
	var trim []hole.Face
	for i := range sides {
		// The spots lie on the faces of the cap, low and high by turns.
		lower, upper := rings[i%2], rings[i%2+1]
		slope := upper.Sub(lower).Unit()
		centre := lower.Lerp(upper, 0.3+0.15*float64(i%3)).Add(geom.Vec3{X: slope.Y, Y: -slope.X}.Scale(proud))
		trim = append(trim, hole.Face{Colour: cream(), Vertices: lists.Map(tiling.Regular(8, spot), func(p geom.Vec2) geom.Vec3 {
			v := centre.Add(slope.Scale(-p.X)).Add(geom.Vec3{Z: p.Z})
			return v.Plan().Rotate(2 * math.Pi * float64(i) / sides).At(v.Y)
		})})
	}
	return ornament{"toadstool", sides, radius, []band{
		{1, 0.06, cream()}, {0.7, 0.2, cream()}, {0.6, 0.36, cream()}, {0.9, 0.35, cream()}, {0.55, 0.46, cream()}, {2.3, 0.44, straw()},
		{2.25, 0.5, red()}, {1.8, 0.6, red()}, {1, 0.68, red()}, {0, 0.71, red()},
	}, trim}
}

func gnome() ornament {
	coat, skin := colour{0.2, 0.42, 0.62}, colour{0.92, 0.68, 0.55}
	beard := geom.Polygon{{Z: -0.18}, {X: 0.06, Z: -0.09}, {X: 0.07}, {X: -0.07}, {X: -0.06, Z: -0.09}}
	trim := slices.Concat(plate(beard, geom.Vec3{X: -0.1, Y: 0.545}, 0.09, cream()), plaque(geom.Vec3{X: -0.11, Y: 0.535}, 0.035, 0.04, 0.06, skin))
	for _, side := range [...]float64{-1, 1} {
		arm := turned(8, 0.025, geom.Vec3{Z: side * 0.15, Y: 0.24}, band{1.2, 0.05, skin}, band{1.5, 0.05, coat}, band{1.4, 0.17, coat}, band{0, 0.21, coat})
		trim = slices.Concat(trim, arm, plaque(geom.Vec3{X: -0.088, Y: 0.585, Z: side * 0.033}, 0.016, 0.018, 0.02, soot()))
	}
	return ornament{"gnome", 10, 0.12, []band{
		{1, 0.06, obstacle.Stone()}, {0.8, 0.06, obstacle.Stone()}, {0.8, 0.11, soot()}, {0.95, 0.2, straw()}, {1.15, 0.2, coat}, {1.2, 0.29, coat}, {1.2, 0.33, soot()},
		{1.05, 0.44, coat}, {0.6, 0.5, coat}, {0.76, 0.55, skin}, {0.75, 0.63, skin}, {0.9, 0.63, red()}, {0.5, 0.75, red()}, {0, 0.98, red()},
	}, trim}
}

func pump(paint colour) ornament {
	iron := obstacle.Iron()
	return ornament{"pump", 8, 0.13, []band{
		{1, 0.1, obstacle.Stone()}, {0.6, 0.1, obstacle.Stone()}, {0.42, 0.18, paint}, {0.38, 0.55, paint}, {0.58, 0.58, iron}, {0.58, 0.85, paint},
		{0.7, 0.85, iron}, {0.7, 0.88, iron}, {0.15, 0.97, paint}, {0.25, 1.01, obstacle.Brass()}, {0, 1.05, obstacle.Brass()},
	}, slices.Concat(
		plate(span(-0.22, 0, 0, 0.045), geom.Vec3{Y: 0.68}, 0.045, paint), turned(8, 0.028, geom.Vec3{Y: 0.62, Z: -0.2}, band{0.8, 0.07, obstacle.Brass()}),
		plate(span(0, 0.17, 0, 0.025), geom.Vec3{Y: 0.88}, 0.025, iron), plate(geom.Polygon{{X: 0.22}, {X: 0.25}, {X: 0.175, Z: 0.5}, {X: 0.15, Z: 0.5}}, geom.Vec3{Y: 0.42}, 0.02, iron))}
}

func well() ornament {
	stone, timber := obstacle.Stone(), obstacle.Timber()
	trim := slices.Concat(pitched(0.95, 0.22, 0.48), roller(tiling.Regular(8, 0.025), geom.Vec3{Y: 0.68}, 0.44, timber),
		plaque(geom.Vec3{Y: 0.52}, 0.008, 0.15, 0.008, straw()), turned(8, 0.04, geom.Vec3{Y: 0.44}, band{1.2, 0.07, timber}, band{1.25, 0.085, obstacle.Iron()}))
	for _, right := range [...]float64{-0.17, 0.17} {
		trim = append(trim, plaque(geom.Vec3{Y: 0.34, Z: right}, 0.04, 0.48, 0.06, timber)...)
	}
	return ornament{"well", 10, 0.18, []band{
		{1, 0.3, obstacle.Masonry()}, {1.1, 0.3, stone}, {1.1, 0.35, stone}, {0.75, 0.35, stone}, {0.75, 0.18, obstacle.Masonry()}, {0, 0.18, soot()},
	}, trim}
}

func rook() ornament {
	const merlons = 5
	var trim []hole.Face
	for i := range merlons {
		block := span(0.1, 0.145, -0.045, 0.045).Moved(geom.Motion{Turn: 2 * math.Pi * float64(i) / merlons})
		trim = append(trim, upright(block, 0.75, 0.83, 1, cream())...)
	}
	return ornament{"rook", 10, 0.17, []band{
		{1, 0.07, slate()}, {0.8, 0.1, cream()}, {0.88, 0.15, cream()}, {0.65, 0.2, cream()}, {0.5, 0.4, cream()}, {0.48, 0.56, cream()},
		{0.7, 0.59, slate()}, {0.6, 0.62, cream()}, {0.88, 0.66, cream()}, {0.88, 0.76, cream()},
	}, trim}
}

func cairn() ornament {
	rock, bottom := obstacle.Rock(), 0.15
	var trim []hole.Face
	for i, radius := range [...]float64{0.13, 0.11, 0.085, 0.06} {
		// Each stone is oval, and lies a little askew on the last.
		thickness, askew := 0.04+0.75*radius, geom.Motion{Turn: 2.2 * float64(i+1), Shift: geom.Vec2{X: 0.015}.Rotate(2.6 * float64(i))}
		oval := lists.Map(tiling.Regular(7, radius), func(p geom.Vec2) geom.Vec2 { return askew.Apply(geom.Vec2{X: p.X, Z: 0.7 * p.Z}) })
		trim = append(trim, overhead(solid(oval, bottom-0.005, band{1.35, 0.35 * thickness, rock}, band{1.25, 0.75 * thickness, rock}, band{0.8, thickness, rock}))...)
		bottom += thickness - 0.005
	}
	return ornament{"cairn", 7, 0.18, []band{{1.05, 0.06, rock}, {0.95, 0.12, rock}, {0.6, 0.15, rock}}, trim}
}

func fir() ornament {
	needles, timber, iron := obstacle.Foliage(), obstacle.Timber(), obstacle.Iron()
	return ornament{"fir", 9, 0.13, []band{
		{1.02, 0.04, iron}, {1.08, 0.15, timber}, {1.1, 0.18, iron}, {0.25, 0.18, soot()}, {0.25, 0.34, timber}, {1.6, 0.32, soot()}, {0.6, 0.6, needles},
		{1.2, 0.58, soot()}, {0.35, 0.85, needles}, {0.8, 0.83, soot()}, {0, 1.18, needles},
	}, nil}
}

func waymark(paint colour) ornament {
	timber := obstacle.Timber()
	arrow := func(way, y float64) []hole.Face {
		board := geom.Polygon{{X: -0.08 * way, Z: -0.045}, {X: 0.19 * way, Z: -0.045}, {X: 0.25 * way}, {X: 0.19 * way, Z: 0.045}, {X: -0.08 * way, Z: 0.045}}
		line := plate(span(-0.04*way, 0.16*way, -0.008, 0.008), geom.Vec3{X: -0.055, Y: y}, 0.008, soot())
		return append(plate(board, geom.Vec3{X: -0.045, Y: y}, 0.02, yellow()), line...)
	}
	return ornament{"waymark", 8, 0.12, []band{
		{0.9, 0.12, obstacle.Rock()}, {0.3, 0.17, obstacle.Rock()}, {0.3, 0.55, timber}, {0.3, 0.6, cream()}, {0.3, 0.65, paint},
		{0.3, 0.7, cream()}, {0.3, 1.15, timber}, {0, 1.2, timber},
	}, append(arrow(1, 1.05), arrow(-1, 0.92)...)}
}

func churn(paint colour) ornament {
	tin := colour{0.72, 0.75, 0.78}
	return ornament{"churn", 12, 0.16, []band{
		{1, 0.05, obstacle.Iron()}, {1, 0.22, tin}, {1, 0.32, paint}, {1, 0.44, tin}, {0.55, 0.58, tin}, {0.55, 0.66, tin},
		{0.72, 0.69, obstacle.Iron()}, {0.72, 0.72, tin}, {0.15, 0.76, tin}, {0.2, 0.8, obstacle.Iron()},
	}, plaque(geom.Vec3{Y: 0.56}, 0.34, 0.02, 0.07, obstacle.Iron())}
}

// stump has an axe in it.
func stump() ornament {
	bark := obstacle.Timber()
	head := geom.Polygon{{X: -0.07}, {X: 0.05, Z: -0.02}, {X: 0.04, Z: 0.13}, {X: -0.02, Z: 0.14}}
	haft := geom.Polygon{{X: -0.04, Z: 0.07}, {X: 0.32, Z: 0.3}, {X: 0.3, Z: 0.33}, {X: -0.055, Z: 0.095}}
	return ornament{"stump", 9, 0.18, []band{
		{0.98, 0.04, bark}, {0.8, 0.14, bark}, {0.76, 0.4, bark}, {0.68, 0.4, bark}, {0.42, 0.4, straw()}, {0.38, 0.4, bark}, {0, 0.4, straw()},
	}, slices.Concat(plate(head, geom.Vec3{Y: 0.39}, 0.035, obstacle.Iron()), plate(haft, geom.Vec3{Y: 0.39}, 0.022, red()))}
}

// bell hangs under a roof, between two posts.
func bell() ornament {
	brass, timber := obstacle.Brass(), obstacle.Timber()
	trim := slices.Concat(pitched(1.12, 0.17, 0.42), plaque(geom.Vec3{Y: 0.88}, 0.34, 0.045, 0.04, timber),
		turned(10, 0.095, geom.Vec3{Y: 0.68}, band{0.68, 0.05, brass}, band{0.55, 0.15, brass}, band{0.15, 0.19, brass}, band{0.15, 0.21, obstacle.Iron()}),
		plaque(geom.Vec3{Y: 0.48}, 0.012, 0.21, 0.012, straw()))
	for _, right := range [...]float64{-0.125, 0.125} {
		trim = append(trim, plaque(geom.Vec3{Y: 0.25, Z: right}, 0.04, 0.78, 0.06, timber)...)
	}
	return ornament{"bell", 4, 0.14, []band{{1, 0.22, obstacle.Masonry()}, {1.1, 0.22, obstacle.Stone()}, {1.1, 0.26, obstacle.Stone()}}, trim}
}

func barrel() ornament {
	timber, iron := obstacle.Timber(), obstacle.Iron()
	return ornament{"barrel", 12, 0.17, []band{
		{1.05, 0.06, timber}, {1.08, 0.1, iron}, {1.18, 0.2, timber}, {1.2, 0.24, iron}, {1.23, 0.32, timber}, {1.2, 0.4, timber},
		{1.18, 0.44, iron}, {1.08, 0.54, timber}, {1.05, 0.58, iron}, {1, 0.64, timber}, {0.9, 0.64, timber}, {0.9, 0.61, timber},
	}, plaque(geom.Vec3{X: -0.22, Y: 0.28}, 0.025, 0.04, 0.07, obstacle.Brass())}
}

package holegen

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// An ornament is a small, still thing that stands on a green. It is turned from bands, as on a lathe.
type ornament struct {
	kind   string
	sides  int
	radius float64 // m, at its foot
	bands  []band
	// trim is what is added to that, about its foot, with its face towards -X.
	trim []hole.Face
}

// at stands the ornament on a point, facing against a heading.
func (o ornament) at(foot geom.Vec3, heading float64) hole.Object {
	object := solid(tiling.Regular(o.sides, o.radius), 0, o.bands...)
	object.Kind, object.Faces = obstacle.Ornament, append(object.Faces, o.trim...)
	return placed(object, geom.Motion{Turn: heading, Shift: foot.Plan()}, foot.Y)
}

// ornaments returns those that suit a theme's style.
func ornaments(t *theme.Theme) []ornament {
	stone, dark, light := colourOf(t.Built.Masonry.Light), colourOf(t.Rocks.Dark), colourOf(t.Rocks.Light)
	accent, timber := colourOf(t.Built.Accent), colourOf(t.Built.Timber.Light)
	switch t.Built.Style {
	case theme.Chalet:
		return []ornament{cairn(dark, light), fir(timber), waymark(timber, accent), churn(accent)}
	case theme.Pueblo:
		return []ornament{obelisk(stone, accent), cactus(), jar(accent), cairn(dark, light)}
	case theme.Tiki:
		return []ornament{tiki(timber, accent), drum(timber, accent), barrel(timber), pineapple()}
	}
	return []ornament{sundial(obstacle.Stone()), urn(obstacle.Stone()), topiary(timber), dovecote(accent)}
}

func leaf() colour       { return colour{0.2, 0.4, 0.18} }
func brass() colour      { return colour{0.8, 0.62, 0.22} }
func terracotta() colour { return colour{0.72, 0.38, 0.22} }

func sundial(stone colour) ornament {
	gnomon := roller(geom.Polygon{{X: -0.11}, {X: 0.11}, {X: 0.11, Z: 0.15}}, geom.Vec3{Y: 0.73}, 0.012, brass())
	return ornament{"sundial", 8, 0.16, []band{
		{1, 0.1, stone}, {0.5, 0.15, stone}, {0.72, 0.28, stone}, {0.36, 0.56, stone}, {0.5, 0.62, stone},
		{1.1, 0.67, stone}, {1.1, 0.72, stone}, {0.9, 0.72, stone}, {0.9, 0.73, brass()},
	}, gnomon}
}

func urn(stone colour) ornament {
	return ornament{"urn", 10, 0.15, []band{
		{1, 0.12, stone}, {0.8, 0.14, stone}, {0.8, 0.32, stone}, {1, 0.35, stone}, {0.35, 0.4, stone}, {0.3, 0.46, stone},
		{1, 0.56, stone}, {0.95, 0.7, stone}, {1.35, 0.78, stone}, {1.15, 0.78, stone}, {1.05, 0.87, leaf()}, {0.4, 0.95, colour{0.85, 0.35, 0.5}},
	}, nil}
}

func topiary(tub colour) ornament {
	return ornament{"topiary", 10, 0.14, []band{
		{1.15, 0.24, tub}, {0.15, 0.24, obstacle.Timber()}, {0.15, 0.38, obstacle.Timber()},
		{1.1, 0.44, leaf()}, {1.5, 0.56, leaf()}, {1.1, 0.68, leaf()}, {0.15, 0.74, leaf()}, {0.15, 0.8, obstacle.Timber()},
		{0.7, 0.84, leaf()}, {0.95, 0.92, leaf()}, {0.7, 1, leaf()}, {0, 1.05, leaf()},
	}, nil}
}

func dovecote(roof colour) ornament {
	door := plate(span(-0.035, 0.035, 0, 0.1), geom.Vec3{Y: 0.93}, 0.33, slate())
	return ornament{"dovecote", 6, 0.1, []band{
		{1, 0.1, slate()}, {0.35, 0.14, cream()}, {0.35, 0.8, cream()}, {2, 0.88, cream()}, {2, 0.9, cream()}, {1.6, 0.9, cream()},
		{1.6, 1.1, cream()}, {2.1, 1.1, roof}, {0, 1.35, roof},
	}, door}
}

func cairn(dark, light colour) ornament {
	o, bottom := ornament{kind: "cairn", sides: 7, radius: 0.18}, 0.0
	for i, size := range [...]float64{1.05, 0.88, 0.72, 0.55, 0.38} {
		stone, thickness := [...]colour{dark, light}[i%2], 0.09+0.1*size
		o.bands = append(o.bands, band{size, bottom + 0.3*thickness, stone}, band{0.92 * size, bottom + 0.75*thickness, stone}, band{0.55 * size, bottom + thickness, stone})
		bottom += thickness
	}
	return o
}

func fir(tub colour) ornament {
	needles := colour{0.13, 0.32, 0.2}
	return ornament{"fir", 9, 0.13, []band{
		{1.1, 0.18, tub}, {0.25, 0.18, obstacle.Timber()}, {0.25, 0.28, obstacle.Timber()}, {1.8, 0.26, needles}, {0.7, 0.55, needles},
		{1.4, 0.53, needles}, {0.4, 0.82, needles}, {0.95, 0.8, needles}, {0, 1.15, needles},
	}, nil}
}

func waymark(timber, paint colour) ornament {
	arrow := func(way, y float64) []hole.Face {
		board := geom.Polygon{{X: -0.08 * way, Z: -0.045}, {X: 0.19 * way, Z: -0.045}, {X: 0.25 * way}, {X: 0.19 * way, Z: 0.045}, {X: -0.08 * way, Z: 0.045}}
		return plate(board, geom.Vec3{X: -0.045, Y: y}, 0.02, colour{0.95, 0.78, 0.15})
	}
	return ornament{"waymark", 8, 0.12, []band{
		{0.9, 0.12, obstacle.Stone()}, {0.3, 0.17, obstacle.Stone()}, {0.3, 0.55, timber}, {0.3, 0.6, cream()}, {0.3, 0.65, paint},
		{0.3, 0.7, cream()}, {0.3, 1.15, timber}, {0, 1.2, timber},
	}, append(arrow(1, 1.05), arrow(-1, 0.92)...)}
}

func churn(paint colour) ornament {
	tin := colour{0.72, 0.75, 0.78}
	return ornament{"churn", 12, 0.16, []band{
		{1, 0.05, slate()}, {1, 0.22, tin}, {1, 0.32, paint}, {1, 0.44, tin}, {0.55, 0.58, tin}, {0.55, 0.66, tin},
		{0.72, 0.69, slate()}, {0.72, 0.72, tin}, {0.15, 0.76, tin}, {0.2, 0.8, slate()},
	}, nil}
}

func obelisk(stone, paint colour) ornament {
	return ornament{"obelisk", 4, 0.14, []band{
		{1, 0.1, stone}, {0.8, 0.1, stone}, {0.8, 0.2, stone}, {0.62, 0.2, stone}, {0.6, 0.3, stone}, {0.59, 0.35, paint},
		{0.43, 1.05, stone}, {0.42, 1.1, paint}, {0.4, 1.2, stone}, {0, 1.33, brass()},
	}, nil}
}

func cactus() ornament {
	green := colour{0.33, 0.52, 0.3}
	var arms []hole.Face
	for _, arm := range [...]struct{ right, y float64 }{{0.17, 0.5}, {-0.17, 0.66}} {
		limb := tiling.Regular(6, 0.042).Moved(geom.Motion{Shift: geom.Vec2{Z: arm.right}})
		arms = append(arms, roller(tiling.Regular(6, 0.036), geom.Vec3{Y: arm.y, Z: arm.right / 2}, 0.17, green)...)
		arms = append(arms, overhead(solid(limb, arm.y-0.04, band{1, 0.28, green}, band{0.5, 0.33, green}))...)
	}
	return ornament{"cactus", 8, 0.12, []band{
		{1.2, 0.17, terracotta()}, {0.5, 0.17, obstacle.Timber()}, {0.6, 0.5, green}, {0.55, 1.05, green}, {0.25, 1.13, green},
	}, arms}
}

func jar(paint colour) ornament {
	return ornament{"jar", 12, 0.14, []band{
		{1.05, 0.06, terracotta()}, {1.5, 0.28, terracotta()}, {1.55, 0.33, cream()}, {1.55, 0.41, paint}, {1.48, 0.46, cream()},
		{0.7, 0.62, terracotta()}, {0.7, 0.68, terracotta()}, {0.95, 0.74, terracotta()}, {0.8, 0.74, terracotta()}, {0.55, 0.66, slate()},
	}, nil}
}

func tiki(timber, paint colour) ornament {
	const radius = 0.13
	feature := func(right, y, half, height, depth float64, c colour) []hole.Face {
		return plate(span(-half, half, 0, height), geom.Vec3{X: -radius, Y: y, Z: right}, depth, c)
	}
	face := feature(0, 0.42, 0.052, 0.09, 0.03, cream()) // teeth
	face = append(face, feature(0, 0.56, 0.02, 0.16, 0.08, timber)...)
	for _, right := range [...]float64{-0.052, 0.052} {
		face = append(face, feature(right, 0.68, 0.025, 0.06, 0.04, cream())...)
	}
	return ornament{"tiki", 6, radius, []band{
		{1, 0.1, obstacle.Timber()}, {0.8, 0.16, timber}, {1, 0.28, timber}, {0.8, 0.34, paint}, {1, 0.38, timber}, {1, 0.77, timber},
		{1.2, 0.78, obstacle.Timber()}, {1.2, 0.83, obstacle.Timber()}, {0.85, 0.85, timber}, {1.3, 1.08, paint},
	}, face}
}

func drum(timber, paint colour) ornament {
	hide := colour{0.85, 0.72, 0.5}
	return ornament{"drum", 12, 0.18, []band{
		{1, 0.05, obstacle.Timber()}, {0.7, 0.1, obstacle.Timber()}, {1.15, 0.18, paint}, {1.3, 0.26, paint}, {1.32, 0.29, cream()},
		{1.32, 0.38, timber}, {1.3, 0.41, cream()}, {1.25, 0.47, paint}, {1.32, 0.47, obstacle.Timber()}, {1.32, 0.51, obstacle.Timber()}, {1.2, 0.52, hide},
	}, nil}
}

func barrel(timber colour) ornament {
	iron := obstacle.Iron()
	return ornament{"barrel", 12, 0.17, []band{
		{1.05, 0.06, timber}, {1.08, 0.1, iron}, {1.18, 0.2, timber}, {1.2, 0.24, iron}, {1.23, 0.32, timber}, {1.2, 0.4, timber},
		{1.18, 0.44, iron}, {1.08, 0.54, timber}, {1.05, 0.58, iron}, {1, 0.64, timber}, {0.9, 0.64, timber}, {0.9, 0.61, obstacle.Timber()},
	}, nil}
}

func pineapple() ornament {
	gold, rind := colour{0.92, 0.68, 0.18}, colour{0.78, 0.5, 0.14}
	return ornament{"pineapple", 10, 0.14, []band{
		{1, 0.1, obstacle.Stone()}, {0.7, 0.12, obstacle.Stone()}, {1.15, 0.2, rind}, {1.35, 0.3, gold}, {1.38, 0.4, rind}, {1.2, 0.5, gold},
		{0.85, 0.58, rind}, {0.3, 0.62, gold}, {1.1, 0.74, leaf()}, {0.25, 0.7, leaf()}, {0.75, 0.88, leaf()}, {0.2, 0.82, leaf()}, {0, 1, leaf()},
	}, nil}
}

// centrepiece stands the hole's ornament at the middle of a room, once the lane has ended.
func (d *design) centrepiece(room geom.Motion) {
	if d.adorned {
		return
	}
	o := d.ornament.at(d.local(room, 0, 0), room.Turn)
	d.adorned = true
	d.busy++
	d.then(func() bool { return d.stand(o) })
}

// adorn stands the hole's ornament near a wall, facing the tee, if it can leave a way past.
func (d *design) adorn() {
	const tries, offFlag = 40, 0.8 // a count; m
	for try := 0; try < tries && !d.adorned; try++ {
		v, radius := d.verge(), 1.45*d.ornament.radius // which holds the corners of a square one
		along, depth := d.between(0, v.length), radius+d.between(0.1, 0.2)
		if d.sketch.Clearance(v.inside(along, depth+radius+passage/2).At(v.y)) < passage/2 {
			continue
		}
		at := v.inside(along, depth).At(v.y)
		d.adorned = at.Dist(d.sketch.Cup) > offFlag && d.stand(d.ornament.at(at, at.Sub(d.sketch.Tee).Plan().Angle()))
	}
}

// gateway stands a gate of the theme's style in the middle of a lane, with a way through it and one on each side.
func (d *design) gateway() {
	l := d.lane
	way, radius := d.graded(0.3, 0.2), 0.75*min(0.17, l.Width/7)
	stone, timber, paint := colourOf(d.theme.Built.Masonry.Light), colourOf(d.theme.Built.Timber.Light), d.paint()
	half := way/2 + radius
	beam := func(reach, depth, bottom, top float64, c colour) []hole.Face {
		return upright(span(-depth, depth, -reach, reach), bottom, top, 1, c)
	}
	// A cottage's is a castle gate.
	pier := ornament{"gateway", 8, radius, []band{{0.92, 0.42, stone}, {1.15, 0.46, stone}, {1.15, 0.53, stone}, {1.3, 0.53, paint}, {0, 0.8, paint}}, nil}
	lintel := beam(half, 0.6*radius, 0.2, 0.36, stone)
	switch d.theme.Built.Style {
	case theme.Chalet: // a roofed gate
		pier.sides, pier.bands = 4, []band{{0.9, 0.16, stone}, {0.4, 0.18, stone}, {0.4, 0.7, timber}}
		gable := geom.Polygon{{X: -half - radius - 0.04}, {X: half + radius + 0.04}, {Z: 0.26}}
		lintel = append(beam(half, 0.03, 0.56, 0.62, timber), plate(gable, geom.Vec3{Y: 0.7}, 3*radius, paint)...)
	case theme.Pueblo: // stepped adobe
		pier.sides, pier.bands = 4, []band{{0.92, 0.18, stone}, {0.9, 0.24, paint}, {0.75, 0.56, stone}}
		lintel = append(beam(half+radius+0.03, 0.9*radius, 0.56, 0.62, timber), beam(half+0.5*radius, 0.7*radius, 0.62, 0.74, stone)...)
		lintel = append(lintel, beam(half/2, 0.7*radius, 0.74, 0.84, stone)...)
	case theme.Tiki: // two carved posts and a pole
		pier = tiki(timber, paint)
		half = way/2 + pier.radius/math.Cos(30*degree)
		lintel = roller(tiling.Regular(6, 0.03), geom.Vec3{Y: 0.94}, 2*half, brass())
	}
	left, right := pier.at(geom.Vec3{Z: -half}, 0), pier.at(geom.Vec3{Z: half}, 0)
	left.Faces = append(left.Faces, lintel...)
	d.set(l.Frame(), l.Y, left, right)
	d.busy, d.furnished = d.busy+1, true
}

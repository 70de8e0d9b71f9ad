package holegen

import (
	"math"
	"slices"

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
	object.Faces = append(object.Faces, o.trim...)
	return placed(object, geom.Motion{Turn: heading, Shift: foot.Plan()}, foot.Y)
}

// ornaments returns those that suit a theme's style. There are as many as a course has holes with nothing else on them.
func ornaments(t *theme.Theme) []ornament {
	stone, accent := colourOf(t.Built.Masonry.Light), colourOf(t.Built.Accent)
	switch t.Built.Style {
	case theme.Chalet:
		return []ornament{cairn(), fir(), waymark(accent), churn(accent), stump(), bell(), toadstool(), gnome(), pump(accent), well(), beehive(), barrel()}
	case theme.Pueblo:
		return []ornament{obelisk(stone, accent), cactus(), jar(accent), cairn(), column(stone), chiminea(), well(), barrel(), bell(), pump(accent), waymark(accent), torch()}
	case theme.Tiki:
		return []ornament{tiki(accent), drum(accent), barrel(), pineapple(), torch(), buoy(), bollard(), lantern(), chest(), stoneHead(), bell(), jar(accent)}
	}
	return []ornament{
		sundial(obstacle.Stone()), urn(), topiary(), dovecote(), birdbath(), beehive(), pillarBox(), toadstool(), gnome(), pump(accent), well(), rook(),
	}
}

// turned returns trim that rises in bands from a point.
func turned(sides int, radius float64, at geom.Vec3, bands ...band) []hole.Face {
	return overhead(solid(tiling.Regular(sides, radius).Moved(geom.Motion{Shift: at.Plan()}), at.Y, bands...))
}

// ribbed is turned with a groove between each two sides. Its foot must be hidden, and it must end in a point.
func ribbed(ribs int, radius float64, at geom.Vec3, bands ...band) []hole.Face {
	const groove = 0.78 // a share of the radius
	star := tiling.Regular(2*ribs, radius)
	for i := 0; i < len(star); i += 2 {
		star[i] = star[i].Scale(groove)
	}
	return solid(star.Moved(geom.Motion{Shift: at.Plan()}), at.Y, bands...).Faces
}

// plaque returns a block on an ornament's face. The middle of its lower edge is at a point.
func plaque(at geom.Vec3, width, height, depth float64, c colour) []hole.Face {
	return plate(span(-width/2, width/2, 0, height), at, depth, c)
}

// pitched returns a roof whose ridge lies across the lane, at a height.
func pitched(ridge, reach, width float64) (faces []hole.Face) {
	const thickness, pitch = 0.025, 0.75
	for _, way := range [...]float64{-1, 1} {
		eaves := geom.Vec2{X: way * reach, Z: -pitch * reach}
		slope := geom.Polygon{{}, eaves, eaves.Add(geom.Vec2{Z: -thickness}), {Z: -thickness}}
		faces = append(faces, roller(slope, geom.Vec3{Y: ridge}, width, obstacle.Roof())...)
	}
	gable := geom.Polygon{{X: -0.8 * reach, Z: -0.8 * pitch * reach}, {X: 0.8 * reach, Z: -0.8 * pitch * reach}, {}}
	return append(faces, roller(gable, geom.Vec3{Y: ridge - 0.6*thickness}, width-2*thickness, obstacle.Timber())...)
}

// bird returns one that perches on a point, and looks to the left.
func bird(at geom.Vec3, size float64, body, wings colour) []hole.Face {
	part := func(thickness float64, c colour, profile ...geom.Vec2) []hole.Face {
		return plate(shrunk(profile, geom.Vec2{}, size), at, thickness*size, c)
	}
	return slices.Concat(
		part(0.36, body, geom.Vec2{X: -0.1}, geom.Vec2{X: 0.2, Z: 0.05}, geom.Vec2{X: 0.55, Z: 0.35}, geom.Vec2{X: -0.2, Z: 0.55}, geom.Vec2{X: -0.38, Z: 0.3}),
		part(0.44, wings, geom.Vec2{X: -0.15, Z: 0.25}, geom.Vec2{X: 0.2, Z: 0.18}, geom.Vec2{X: 0.8, Z: 0.42}, geom.Vec2{X: -0.08, Z: 0.48}),
		turned(8, 0.13*size, at.Add(geom.Vec3{Y: 0.42, Z: -0.27}.Scale(size)), band{1.15, 0.2 * size, body}, band{0.8, 0.32 * size, body}, band{0, 0.37 * size, body}),
		part(0.06, yellow(), geom.Vec2{X: -0.6, Z: 0.6}, geom.Vec2{X: -0.38, Z: 0.57}, geom.Vec2{X: -0.38, Z: 0.67}))
}

func terracotta() colour { return colour{0.72, 0.38, 0.22} }
func red() colour        { return colour{0.76, 0.16, 0.13} }
func yellow() colour     { return colour{0.92, 0.68, 0.18} }
func straw() colour      { return colour{0.8, 0.66, 0.42} }
func soot() colour       { return colour{0.07, 0.06, 0.06} }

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
		if d.sketch.Clearance(v.inside(along, depth+radius+d.passing()/2).At(v.y)) < d.passing()/2 {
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
	stone, timber, paint := obstacle.Masonry(), obstacle.Timber(), d.paint()
	half := way/2 + radius
	beam := func(reach, depth, bottom, top float64, c colour) []hole.Face {
		return upright(span(-depth, depth, -reach, reach), bottom, top, 1, c)
	}
	// A cottage's is a castle gate.
	pier := ornament{"gateway", 8, radius, []band{{0.92, 0.42, stone}, {1.15, 0.46, obstacle.Stone()}, {1.15, 0.53, stone}, {1.3, 0.53, paint}, {0, 0.8, obstacle.Roof()}}, nil}
	lintel := beam(half, 0.6*radius, 0.2, 0.36, stone)
	switch d.theme.Built.Style {
	case theme.Chalet: // a roofed gate
		pier.sides, pier.bands = 4, []band{{0.9, 0.16, stone}, {0.4, 0.18, stone}, {0.4, 0.7, timber}}
		lintel = append(beam(half, 0.03, 0.56, 0.62, paint), pitched(0.82, 0.19, 2*(half+radius+0.04))...)
	case theme.Pueblo: // stepped adobe
		stone = colourOf(d.theme.Built.Masonry.Light)
		pier.sides, pier.bands = 4, []band{{0.92, 0.18, stone}, {0.9, 0.24, paint}, {0.75, 0.56, stone}}
		lintel = append(beam(half+radius+0.03, 0.9*radius, 0.56, 0.62, timber), beam(half+0.5*radius, 0.7*radius, 0.62, 0.74, stone)...)
		lintel = append(lintel, beam(half/2, 0.7*radius, 0.74, 0.84, stone)...)
	case theme.Tiki: // two carved posts and a pole
		pier = tiki(paint)
		half = way/2 + pier.radius/math.Cos(30*degree)
		lintel = roller(tiling.Regular(6, 0.03), geom.Vec3{Y: 0.94}, 2*half, straw())
	}
	left, right := pier.at(geom.Vec3{Z: -half}, 0), pier.at(geom.Vec3{Z: half}, 0)
	left.Faces = append(left.Faces, lintel...)
	d.set(l.Frame(), l.Y, left, right)
	d.busy, d.furnished = d.busy+1, true
}

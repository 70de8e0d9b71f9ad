package holegen

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// The accessible forms of the families, in which a chair drives on the green.

// seatedStraight has a gateway, which a path leads round, or posts that a chair can pass.
func (d *design) seatedStraight() {
	l := d.lane
	switch d.form(3) {
	case 0:
		d.widen(d.roomy(1.3, 1.6))
		l.Straight(d.sized(0.5, 0.9))
		d.gateway()
		d.pathed = true
		l.Straight(d.sized(0.6, 1))
	case 1: // a row of skittles across the line, with the way round at one end
		const pitch = 0.3
		l.Run(tiling.Stretch{Length: d.sized(0.9, 1.3), Width: 2.05, Drift: d.side * 0.35})
		l.Straight(0.6)
		edge := d.side * (l.Width/2 - chairWay - 0.12)
		d.posts(l.Ahead(0, edge), l.Ahead(d.graded(0.3, 0), edge-d.side*pitch), l.Ahead(d.graded(0.6, 0), edge-2*d.side*pitch))
		l.Straight(0.9)
	default: // a slalom
		d.widen(1.85)
		var posts []geom.Vec3
		for range 2 + int(d.size*d.scale*d.between(0.5, 1.5)) {
			l.Straight(0.6)
			posts, d.side = append(posts, l.Ahead(0, d.side*d.graded(0.36, 0.26))), -d.side
			l.Straight(0.6)
		}
		d.posts(posts...)
	}
}

// seatedDogLeg turns one corner: through a bay, round a berm, or off a board.
func (d *design) seatedDogLeg() {
	l, turn := d.lane, d.side*d.graded(45, 100)*degree
	d.run(tiling.Stretch{Length: d.sized(0.3, 1.2)})
	switch d.form(3) {
	case 0:
		l.Room(d.outline(d.sized(1.1, 1.4)), -d.side*0.2, &tiling.Door{Turn: turn, Width: d.width})
	case 1:
		d.bankedTurn(turn, l.Width/2+d.sized(0.7, 1.2))
	default:
		d.corner(turn)
	}
	d.onward(d.sized(0.3, 1))
}

// seatedHorseshoe comes back beside itself, round a berm or two corners.
func (d *design) seatedHorseshoe() {
	l := d.lane
	d.narrow()
	l.Straight(d.sized(0.2, 1))
	if d.form(2) == 1 {
		d.corner(d.side * 90 * degree)
		l.Straight(d.sized(1.2, 1.7))
		d.corner(d.bend(70, 90))
	} else {
		d.bankedTurn(d.bend(140, 175), l.Width/2+d.sized(0.6, 1))
	}
	d.run(tiling.Stretch{Length: d.sized(0.2, 0.7)})
	d.side = -d.side
}

// seatedHill is a swell with a path alongside, or a table that a chair climbs and leaves by a step.
func (d *design) seatedHill() {
	if d.form(2) == 1 {
		d.humpAlongside(0)
		return
	}
	l := d.lane
	l.Straight(0.2)
	d.step(1)
	l.Straight(0.3)
	l.Room(d.outline(d.sized(1, 1.2)), 0, &tiling.Door{Turn: d.bend(20, 60), Width: d.width})
	l.Straight(0.3)
	d.step(-1)
	l.Straight(0.3)
	d.green(d.sized(1, 1.25))
}

// seatedTiers has two or three greens, each a step above or below the last.
func (d *design) seatedTiers() {
	l, way := d.lane, float64(1-2*(d.form(4)/2))
	d.widen(d.sized(1.7, 2.2))
	l.Straight(0.6)
	d.step(way)
	if d.form(2) == 0 {
		l.Straight(chairRest)
		d.step(way)
	}
	l.Straight(0.5)
	d.roundOff(d.sized(0.5, 0.9))
}

// seatedBridge is a humped deck between a pool and a path, or a causeway that is wide enough for a chair.
func (d *design) seatedBridge() {
	if d.form(2) == 0 {
		d.humpAlongside(d.sized(0.4, 0.6))
		return
	}
	d.causeway(chairWay, d.sized(0.4, 0.55))
	d.onward(d.sized(0.2, 0.7))
	d.green(d.sized(1, 1.25))
}

// seatedLabyrinth is a chicane with a path alongside, or a court with two walls that a chair winds between.
func (d *design) seatedLabyrinth() {
	const thickness, pitch, gap = 0.07, 1.45, chairLane
	if d.form(2) == 0 {
		d.chicaneAlongside()
		return
	}
	l, width, colour := d.lane, d.graded(2.1, 2.4), d.paint()
	length := 3 * pitch
	frame := d.court(tiling.Box(length, width), 0, nil)
	for i, side := range [...]float64{d.side, -d.side} {
		at := d.local(frame, pitch*(float64(i)-0.5)-0.1, side*gap/2)
		d.sketch.Place(prism(tiling.Box(thickness, width-gap-0.004).Moved(geom.Motion{Turn: frame.Turn, Shift: at.Plan()}), at.Y, 0.11, colour))
	}
	d.sketch.Cup = frame.Apply(geom.Vec2{X: length/2 - 0.45, Z: d.side * d.graded(-0.4, 0.5)}).At(l.Y)
	d.busy, d.furnished = d.busy+2, true
}

// ring widens the lane into a round room with a way for a chair all round a core of some radius, which it
// then has filled.
func (d *design) ring(core float64, fill func(frame geom.Motion)) {
	const way = chairLane + 0.08 // m; the wall's curve and the fairing take some of it
	frame := d.lane.Room(lobed(core+way, lobe{d.side * 90, 80, 0.15 * d.size}), 0, &tiling.Door{Turn: d.bend(0, 30+40*d.hard), Width: d.width})
	fill(frame)
	d.then(func() bool {
		d.reserve(lobed(core + way).Moved(frame))
		return true
	})
}

// seatedRoundabout has two ways round an island or a pool.
func (d *design) seatedRoundabout() {
	core := d.roomy(0.3, 0.42)
	d.ring(core, func(frame geom.Motion) {
		island, y := tiling.Fair(lobed(core, lobe{180, 70, 0.2}, lobe{0, 70, 0.2}).Moved(frame), 0.08), d.lane.Y
		if d.form(2) == 0 {
			d.then(func() bool { return d.sketch.Island(island, y) })
			return
		}
		hazard := d.deep()
		d.then(func() bool { return d.sketch.Patch(island, y, hazard) })
		d.busy++
	})
}

// seatedPinball has a cluster of bumpers, perhaps round an ornament.
func (d *design) seatedPinball() {
	radius, count := 0.27, 3
	if d.form(2) == 1 {
		radius, count = 0.46, 5
	}
	d.ring(radius+0.05, func(frame geom.Motion) {
		turn := d.between(0, 2*math.Pi)
		var bumpers []geom.Vec3
		for i := range count {
			bumpers = append(bumpers, frame.Apply(geom.Vec2{X: radius}.Rotate(turn+2*math.Pi*float64(i)/float64(count))).At(d.lane.Y))
		}
		if d.form(2) == 1 {
			d.centrepiece(frame)
		}
		d.posts(bumpers...)
	})
}

// flanked ends the lane in a broad room, with a feature of some radius by its far wall and a berth for a chair on
// each side of that. It returns the feature's frame.
func (d *design) flanked(radius float64) geom.Motion {
	const rim, squareness = 0.13, 0.55
	half := geom.Vec2{X: radius + (chairLane+rim)/2, Z: radius + chairWay + 0.05}
	var frame geom.Motion
	if d.flowing() {
		outline := lobed(1)
		for i, p := range outline { // a superellipse, whose corners hold the berths
			swell := 1 + squareness*(1/max(math.Abs(p.X), math.Abs(p.Z))-1)
			outline[i] = geom.Vec2{X: p.X * swell * half.X, Z: p.Z * swell * half.Z}
		}
		frame = d.lane.Room(outline, d.side*d.between(0, 0.4), nil)
	} else {
		frame = d.court(tiling.Box(2*half.X, 2*half.Z), d.side*d.between(0, 0.4), nil)
	}
	d.reserve(tiling.Box(2*half.X, 2*half.Z).Moved(frame))
	frame.Shift = frame.Apply(geom.Vec2{X: half.X - radius - rim})
	return frame
}

// seatedVolcano has a cone that is small enough to be played from its foot.
func (d *design) seatedVolcano() {
	radius := d.roomy(0.52, 0.6)
	d.cone(d.flanked(radius), radius, d.graded(0.13, 0.21))
}

// seatedFunnel runs down a gentle chute to a bowl.
func (d *design) seatedFunnel() {
	const fall, radius = 1.0 / 24, 0.55
	l, length := d.lane, d.sized(1.2, 1.8)
	d.widen(d.sized(1.9, 2.4))
	l.Straight(0.3)
	d.reserve(span(-chairLane, 0, -chairLane/2, chairLane/2).Moved(l.Frame()))
	l.Run(tiling.Stretch{Length: length, Width: chairLane, Rise: -fall * length, Even: true})
	d.bowl(d.flanked(radius), radius, 0.08*radius)
}

// seatedPyramid puts the cup on a small platform, or behind a pointed one.
func (d *design) seatedPyramid() {
	const half = 0.5
	var frame geom.Motion
	d.crisply(func() { frame = d.flanked(half) })
	foot := d.local(frame, 0, 0)
	if d.form(2) == 0 {
		d.platform(frame, half, d.graded(0.08, 0.14))
		return
	}
	size := d.graded(0.17, 0.24)
	at := d.local(frame, size*math.Sqrt2-half, d.side*d.graded(0.15, 0))
	base := tiling.Regular(4, size).Moved(geom.Motion{Turn: frame.Turn + 45*degree, Shift: at.Plan()})
	d.sketch.Place(solid(base, at.Y, band{0.2, 1.08 * size, obstacle.Masonry()}, band{0, 1.35 * size, obstacle.Brass()}))
	d.sketch.Cup = frame.Apply(geom.Vec2{X: 0.25, Z: d.side * d.graded(0.75, 0.4)}).At(foot.Y)
	d.busy, d.furnished = d.busy+2, true
}

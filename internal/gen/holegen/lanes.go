package holegen

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
)

// straight is a plain lane with one thing in the way.
func (d *design) straight() {
	l := d.lane
	switch d.form(3) {
	case 0: // a gate to putt through
		d.widen(d.roomy(1.2, 1.6) * math.Sqrt(max(d.scale, 1))) // the gate keeps its size, and must stay in the way
		l.Straight(d.sized(0.5, 0.8))
		d.gateway()
		l.Straight(d.sized(0.4, 0.6))
		d.onward(d.sized(0.5, 1.3))
	case 1: // a waist
		l.Run(tiling.Stretch{Length: d.sized(0.7, 1.4), Width: d.gap(0.65, 0.48)})
		l.Run(tiling.Stretch{Length: d.sized(0.7, 1.4), Width: d.width, Turn: d.bend(0, 20)})
	default: // a slalom of posts
		d.widen(max(d.width*(1+0.4*d.size), 1.1))
		var posts []geom.Vec3
		for range 2 + int(d.size*d.scale*d.between(1, 2.5)) {
			l.Straight(0.4)
			posts, d.side = append(posts, l.Ahead(0, d.side*d.gap(0.3, 0.16))), -d.side
			l.Straight(0.3)
		}
		d.posts(posts...)
		d.narrow()
	}
}

// dogLeg turns one corner: off a board, round a curve, or through a bay.
func (d *design) dogLeg() {
	l, turn := d.lane, d.side*d.graded(45, 100)*degree
	d.run(tiling.Stretch{Length: d.sized(0.3, 1.8)})
	switch d.form(3) {
	case 0:
		bay := l.Room(d.outline(d.sized(0.9, 1.35)), -d.side*0.2, &tiling.Door{Turn: turn, Width: d.width})
		if d.chance(0.6) {
			d.centrepiece(bay)
		}
	case 1:
		radius := max(d.sized(1, 1.7), l.Width/2+0.4)
		d.run(d.belly(tiling.Stretch{Length: math.Abs(turn) * radius, Turn: turn, Bank: d.side * d.between(0.1, 0.16)}))
	default:
		d.corner(turn)
	}
	d.onward(d.sized(0.3, 1.4))
}

// board is the share of an outer corner that is cut off for a bank shot.
const board = 0.75

// hill goes over one swell, which may have a level top.
func (d *design) hill() {
	l := d.lane
	if d.form(2) == 0 {
		rise := d.graded(0.18, 0.34)
		l.Run(tiling.Stretch{Length: rise * 4.5, Rise: rise})
		l.Room(d.outline(d.sized(0.7, 1)), 0, &tiling.Door{Turn: d.bend(0, 60), Width: d.width})
		l.Run(tiling.Stretch{Length: rise * 4.5, Rise: -rise})
		return
	}
	length := d.sized(1.7, 3.2)
	d.run(d.belly(tiling.Stretch{Length: length, Hump: length / d.scale * d.graded(0.075, 0.11), Turn: d.bend(5, 45)}))
	l.Straight(0.2)
}

// doubleWave goes over two or three swells.
func (d *design) doubleWave() {
	waves, length := 2, d.sized(1, 1.6)
	if d.form(2) == 0 {
		waves = 3
	}
	turn, scalloped := d.bend(8, 26), d.chance(0.5)
	for i := range waves {
		wave := tiling.Stretch{Length: length, Hump: length * d.graded(0.07, 0.1) * (1 + 0.1*float64(i)), Turn: turn}
		if scalloped {
			d.lane.Run(d.belly(wave))
		} else {
			d.run(wave)
		}
	}
	d.lane.Straight(0.2)
}

// lightning zigzags: one way, and back again.
func (d *design) lightning() {
	l, turn := d.lane, d.side*d.graded(60, 115)*degree
	// Its legs are parallel, or taper like a drawn bolt; its corners have boards, or come to points.
	taper, cut := d.size*0.3*float64(d.form(2)), 0.7*board*float64(d.random.IntN(2))
	leg := func(length, share float64) {
		l.Run(tiling.Stretch{Length: length, Width: l.Width + min(max(share*d.width-l.Width, -length/3), length/3), Even: true})
	}
	d.crisply(func() {
		leg(d.sized(0.2, 1.2), 1+taper)
		l.Corner(turn, cut)
		leg(d.sized(0.35, 1.3), 1-taper/2)
		l.Corner(-turn*d.between(0.9, 1.1), cut)
	})
	d.run(tiling.Stretch{Length: d.sized(0.3, 1.2)})
}

// horseshoe comes back beside itself, round a curve or two corners.
func (d *design) horseshoe() {
	l := d.lane
	d.run(tiling.Stretch{Length: d.sized(0.6, 2)})
	if d.form(3) == 1 {
		d.corner(d.side * 90 * degree)
		l.Straight(d.sized(1, 1.7))
		d.corner(d.bend(70, 90))
	} else {
		turn := d.bend(150, 185)
		curve := tiling.Stretch{Length: math.Abs(turn) * (l.Width/2 + d.sized(0.5, 1.1)), Turn: turn}
		if d.form(3) == 0 {
			curve.Bank = d.side * d.between(0.14, 0.26)
		}
		d.run(d.belly(curve))
	}
	d.run(tiling.Stretch{Length: d.sized(0.2, 0.9)})
	d.side = -d.side
}

// serpentine winds from side to side, and may run downhill as it does.
func (d *design) serpentine() {
	l, turn, radius := d.lane, d.side*d.graded(35, 65)*degree, max(d.lane.Width, d.width)/2+d.sized(0.5, 1.1)
	fall := -0.07 / d.scale * float64(d.form(2))
	if d.accessible { // a slope on a bend would tip a chair sideways
		fall = 0
	}
	for i, share := range [...]float64{1, -2, 1.2} {
		if i == 2 && d.size < 0.3 {
			break
		}
		length := math.Abs(turn*share) * radius
		if i == 1 {
			l.Run(d.belly(tiling.Stretch{Length: length, Turn: turn * share, Rise: fall * length}))
		} else {
			d.run(tiling.Stretch{Length: length, Turn: turn * share})
		}
	}
}

// funnel opens wide, runs down into a chute, and ends in a bowl.
func (d *design) funnel() {
	l := d.lane
	d.widen(d.sized(1.5, 2.6))
	l.Straight(d.sized(0.3, 0.5))
	l.Run(tiling.Stretch{Length: d.sized(1, 2), Width: d.gap(0.6, 0.46), Rise: -d.between(0.12, 0.22), Turn: d.bend(0, 25) * d.size})
	l.Run(tiling.Stretch{Length: d.sized(0.3, 1), Turn: d.bend(0, 35)})
	radius := max(d.roomy(0.7, 1.05), l.Width/2+0.35)
	frame := l.Room(d.surround(radius), d.side*d.graded(0.3, 0.8)*(radius-l.Width/2-0.1), nil)
	d.bowl(frame, radius-0.17, 0.05*radius)
}

// bowl sinks the cup in a dish at the origin of a frame.
func (d *design) bowl(frame geom.Motion, radius, depth float64) {
	cup := d.local(frame, 0, 0)
	d.sketch.Cup = cup.Sub(geom.Vec3{Y: depth})
	d.then(func() bool {
		return d.sketch.Mound(tiling.Regular(moundSides, radius).Moved(frame), cup, tiling.Contour{Size: 0.4, Height: -depth})
	})
}

// spiral starts high and winds down, under its own start.
func (d *design) spiral() {
	l, turn := d.lane, d.bend(280, 400)
	d.width = min(d.width, 0.95*max(d.scale, 1))
	d.narrow()
	radius := d.width/2 + d.sized(0.55, 0.95)
	l.Straight(radius - 0.3)
	l.Run(d.belly(tiling.Stretch{Length: math.Abs(turn) * radius, Turn: turn, Rise: -d.between(0.62, 0.85), Even: true}))
	l.Straight(radius + d.width/2 - 0.1)
	d.side = -d.side
}

// flyover climbs round a loop and crosses its own lane on a bridge.
func (d *design) flyover() {
	l, rise := d.lane, d.between(0.42, 0.5)
	d.width = min(d.width, 0.95*max(d.scale, 1))
	d.narrow()
	turn, radius := d.bend(245, 275), d.width/2+d.sized(0.5, 0.85)
	// The lane meets itself this far from each end of the loop.
	crossing := radius * math.Tan(math.Pi-math.Abs(turn)/2)
	l.Straight(crossing + d.width/2 + 0.25)
	l.Run(d.belly(tiling.Stretch{Length: math.Abs(turn) * radius, Turn: turn, Rise: rise, Even: true}))
	l.Straight(crossing + d.width/2 + 0.3)
	if d.form(2) == 0 {
		d.run(tiling.Stretch{Length: 1.3, Rise: -rise * 0.6})
	}
	d.side = -d.side
}

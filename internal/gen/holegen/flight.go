package holegen

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
)

// The families in which the ball leaves the ground.

// runOut is how far the way is kept clear for a ball that has just come down, in metres.
const runOut = 1.3

// storey returns how far one green lies under another: what a flight of so many risers goes down.
func (d *design) storey(risers float64) float64 { return risers * d.between(0.155, 0.175) }

// pipe ends an upper green in a bowl with one mouth, or offers two, and the cup is on a green below.
func (d *design) pipe() {
	const apart, outletInset = 0.75, 0.03 // m between the greens; from the lower one's wall
	l, radius := d.lane, max(d.sized(0.72, 1.05), d.lane.Width/2+0.3)
	upper := l.Room(lobed(radius), d.side*d.between(0, 0.2), nil)
	centre := d.local(upper, 0, 0)
	upper.Turn += d.bend(25, 95)
	start := upper.Apply(geom.Vec2{X: radius + apart}).At(l.Y - d.storey(3))
	lower := d.sketch.Lane(start, upper.Turn, max(d.width, 1), l.Rounding)
	frame, fairing := lower.Frame(), l.Fairing
	lower.Straight(0.3)
	*l = *lower
	l.Fairing, d.side = fairing, -d.side
	l.Straight(d.sized(0.15, 0.6))
	d.green(d.sized(0.8, 1.25))
	// lay leads a pipe to a place on the lower green's back wall, and aims it that far to the left of the cup.
	lay := func(mouth geom.Vec3, radius, left, wide float64) {
		const steepest = 35 * degree // from square to the wall
		outlet := d.local(frame, outletInset, left)
		aim := math.Remainder(d.sketch.Cup.Sub(outlet).Plan().Angle()+wide-frame.Turn, 2*math.Pi)
		heading := frame.Turn + min(max(aim, -steepest), steepest)
		line := tiling.PipeLine(mouth, outlet, heading)
		d.reserve(span(0, runOut, -0.12, 0.12).Moved(geom.Motion{Turn: heading, Shift: outlet.Plan()}))
		d.then(func() bool { return d.sketch.Pipe(line, radius) })
	}
	d.busy++
	if d.form(2) == 0 {
		const floor = 0.22 // m: the radius of the bowl's level bottom
		foot := radius - 0.17
		dish := tiling.Contour{Size: floor / foot, Height: -0.14 * (foot - floor)}
		d.then(func() bool { return d.sketch.Mound(tiling.Regular(moundSides, foot).Moved(upper), centre, dish) })
		lay(centre.Add(geom.Vec3{Y: dish.Height}), 0.13, 0, 0)
		return
	}
	// The small mouth sends the ball at the cup, and the large one sends it wide.
	mouth := func(left float64) geom.Vec3 {
		return upper.Apply(geom.Vec2{X: 0.3 * radius, Z: -left * 0.45 * radius}).At(centre.Y)
	}
	lay(mouth(d.side), d.graded(0.11, 0.085), d.side*0.2, 0)
	lay(mouth(-d.side), 0.15, -d.side*0.2, -d.side*d.graded(22, 35)*degree)
}

// drop runs off the end of a chute or a balcony, and falls to a green below.
func (d *design) drop() {
	l, chute := d.lane, d.gap(0.8, 0.6)
	if d.form(2) == 0 {
		l.Run(tiling.Stretch{Length: d.sized(0.6, 1.2), Width: chute})
	} else {
		l.Room(d.outline(d.sized(0.7, 1)), 0, &tiling.Door{Turn: d.bend(30, 80), Width: chute})
	}
	d.squarely(func() {
		l.Straight(0.2)
		l.Drop(d.storey(2), chute+d.sized(0.4, 0.7))
		d.reserve(span(-0.6, runOut, -chute/2, chute/2).Moved(l.Frame()))
		l.Straight(0.3)
	})
	l.Straight(d.sized(0.3, 0.8))
	d.green(d.sized(0.85, 1.3))
}

// jump throws the ball off a ramp, over an open gap or a pool.
func (d *design) jump() {
	const ramp, rise, touchdown = 0.6, 0.16, 0.3
	l, gap := d.lane, d.graded(0.32, 0.5)
	l.Run(tiling.Stretch{Length: d.sized(0.6, 1.1), Width: d.gap(0.8, 0.62)})
	landing := l.Width + d.sized(0.3, 0.6)
	d.squarely(func() {
		if d.form(2) == 0 {
			l.Jump(tiling.Jump{Ramp: ramp, Rise: rise, Gap: gap, Width: landing})
		} else {
			l.Run(tiling.Stretch{Length: ramp, Rise: rise, Even: true})
			l.Drop(rise, landing)
			l.Run(tiling.Stretch{Length: gap, Surface: hole.Water})
		}
		l.Straight(touchdown)
	})
	d.reserve(span(-touchdown-gap-ramp-runOut, runOut-touchdown, -0.3, 0.3).Moved(l.Frame()))
	l.Straight(d.sized(0.3, 0.7))
	d.narrow()
	d.busy++
}

package holegen

import (
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// The accessible holes whose point is in a neck between two greens. Each green has a shoulder beside the neck, and a
// straight path leads from one to the other.

const (
	neckWidth = 0.64                               // m, all of which is within a club's reach of the path
	shoulder  = 2*dimension.AlongsideOffset + 0.01 // m, which has the path at its middle
)

// neck widens the lane to one side, draws a straight neck on its line, and ends in a green. The neck must end on the
// level at which it starts. Beyond its far side the greens reach on by some width, which a pool may fill.
func (d *design) neck(pool float64, draw func(l *tiling.Lane)) {
	const sill, landing = 0.3, 0.45 // m of straight wall before and after the shoulders
	l, side, beyond := d.lane, d.side, 0.0
	if pool > 0 {
		beyond = tiling.SideGap + pool
	}
	width, aside := shoulder+neckWidth+beyond, side*(shoulder-beyond)/2
	// The neck is a little off the line from the tee on a hard hole.
	l.Run(tiling.Stretch{Length: d.sized(0.8, 1.5), Width: width, Drift: aside * d.graded(1, 0.6)})
	fairing, rounding := l.Fairing, l.Rounding
	d.seam(width)
	l.Fairing, l.Rounding = 0, 0
	l.Straight(sill)
	branches := []tiling.Branch{{Left: -aside, Width: neckWidth}}
	if pool > 0 {
		branches = append(branches, tiling.Branch{Left: -side * (width - pool) / 2, Width: pool})
		if side < 0 {
			branches[0], branches[1] = branches[1], branches[0]
		}
	}
	lanes := l.Fork(branches...)
	lane := lanes[0]
	if side < 0 {
		lane = lanes[len(lanes)-1]
	}
	from := lane.At
	draw(lane)
	for _, other := range lanes {
		if length := lane.At.Dist(from); other != lane {
			bay := tiling.Bulge{Left: max(-side, 0) * 0.1 * length, Right: max(side, 0) * 0.1 * length}
			other.Run(tiling.Stretch{Length: length, Surface: d.deep(), Bulge: bay})
		}
	}
	l.Join(-branches[0].Left, lanes...)
	l.Straight(landing)
	d.seam(width)
	l.Fairing, l.Rounding = fairing, rounding
	d.reserve(span(-lane.At.Dist(from)-landing-sill-chairWay, chairWay-landing, -width/2, width/2).Moved(l.Frame()))
	d.busy, d.pathed = d.busy+1, true
	d.roundOff(d.sized(0.45, 1.2))
}

// wavesAlongside goes over two or three swells.
func (d *design) wavesAlongside() {
	waves, length := 2, d.sized(1, 1.4)
	if d.form(2) == 0 {
		waves, length = 3, 0.8*length
	}
	d.neck(0, func(l *tiling.Lane) {
		for i := range waves {
			l.Run(tiling.Stretch{Length: length, Hump: length * d.graded(0.07, 0.1) * (1 + 0.1*float64(i))})
		}
	})
}

// humpAlongside goes over one tall swell, with a pool of some width beyond it, or none.
func (d *design) humpAlongside(pool float64) {
	length := d.sized(1.8, 2.6)
	d.neck(pool, func(l *tiling.Lane) {
		l.Run(tiling.Stretch{Length: length, Hump: length / d.scale * d.graded(0.075, 0.11)})
	})
}

// chicaneAlongside has baffles that stand out from one side and then the other.
func (d *design) chicaneAlongside() {
	const thickness = 0.07
	walls, pitch, colour := 2+d.random.IntN(2), d.sized(0.6, 0.85), d.paint()
	d.neck(0, func(l *tiling.Lane) {
		for i := range walls {
			l.Straight(pitch)
			gap, side := d.graded(0.48, 0.38), d.side*float64(1-i%2*2)
			at := l.Ahead(0, side*gap/2)
			frame := l.Frame()
			frame.Shift = at.Plan()
			d.sketch.Place(prism(tiling.Box(thickness, neckWidth-gap-0.004).Moved(frame), at.Y, 0.11, colour))
		}
		l.Straight(pitch)
	})
	d.furnished = true
}

// jumpAlongside throws the ball off a ramp, over a pool or a pit.
func (d *design) jumpAlongside() {
	const runUp, ramp, rise, touchdown = 0.25, 0.6, 0.16, 1.0
	gap := d.graded(0.32, 0.5)
	d.neck(0, func(l *tiling.Lane) {
		l.Straight(runUp)
		l.Run(tiling.Stretch{Length: ramp, Rise: rise, Even: true})
		l.Drop(rise, neckWidth)
		l.Run(tiling.Stretch{Length: gap, Surface: [...]hole.Surface{hole.Pit, hole.Water}[d.form(2)]})
		l.Straight(touchdown)
	})
}

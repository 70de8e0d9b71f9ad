package holegen

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const degree = math.Pi / 180

// A design is one attempt at a hole. Lengths are in metres.
type design struct {
	random  *rand.Rand
	theme   *theme.Theme
	size    float64 // from 0 for the smallest hole to 1 for the roomiest
	hard    float64 // from 0 to 1
	side    float64 // 1 or -1: which way the next bend goes
	width   float64 // of the plain lane
	lead    float64 // added to the lane from the tee
	variant int     // of the family that is being drawn

	sketch tiling.Sketch
	lane   *tiling.Lane
	// later holds what is set into the level ground once the lane has ended. Each reports whether it fitted.
	later []func() bool
	busy  int // how many hazards and groups of obstacles the families have asked for
}

func (d *design) between(lo, hi float64) float64 { return lo + (hi-lo)*d.random.Float64() }
func (d *design) chance(p float64) bool          { return d.random.Float64() < p }

// sized returns a measure that grows with the room that the hole has.
func (d *design) sized(lo, hi float64) float64 { return lo + (hi-lo)*d.size*d.between(0.35, 1) }

// graded returns a measure that runs from its easy value to its hard one.
func (d *design) graded(easy, hard float64) float64 {
	return easy + (hard-easy)*(0.65*d.hard+d.between(0, 0.35))
}

// bend returns a turn of so many degrees, to the side whose turn it is.
func (d *design) bend(lo, hi float64) float64 { return d.side * d.between(lo, hi) * degree }

// form returns which of a family's several forms is wanted.
func (d *design) form(forms int) int { return d.variant % forms }

func (d *design) then(fit func() bool) { d.later = append(d.later, fit) }

// draw sketches the families in order, from the tee to the cup, and reports whether all of it fitted.
func (d *design) draw(parts []family) bool {
	d.side = float64(2*d.random.IntN(2) - 1)
	d.width = d.sized(0.8, 1.35)
	rounding := d.between(0.6, 1.1)
	if d.chance(0.22) {
		rounding = 0
	}
	d.tee(rounding)
	if len(parts) == 1 && parts[0].ends {
		d.approach()
	}
	for _, f := range parts {
		d.variant = f.variant
		f.draw(d)
	}
	if !parts[len(parts)-1].ends {
		if len(parts) == 1 && parts[0].straight && d.chance(0.6*d.size) {
			d.lane.Run(tiling.Stretch{Length: d.sized(0.8, 1.5), Turn: d.bend(20, 50)})
		}
		d.green(d.sized(0.7, 1.35))
	}
	return d.sketch.Sound() && !slices.ContainsFunc(d.later, func(fit func() bool) bool { return !fit() })
}

// tee starts the lane, on a pad that may be wider than it.
func (d *design) tee(rounding float64) {
	const setBack = 0.5 // from the back wall
	width := d.width
	if d.chance(0.4 * d.size) {
		width = min(width+0.45, 1.6)
	}
	d.lane = d.sketch.Lane(geom.Vec3{X: -setBack}, 0, width, rounding)
	d.lane.Straight(d.sized(1, 1.5) + d.lead)
	if width != d.width {
		d.lane.Run(tiling.Stretch{Length: 0.6, Width: d.width, Even: true})
	}
}

// approach draws the lane that leads to a family whose feature is at the cup.
func (d *design) approach() {
	if d.chance(0.35) {
		d.lane.Straight(d.sized(0.4, 2))
		return
	}
	d.lane.Run(tiling.Stretch{Length: d.sized(0.9, 2.6), Turn: d.bend(20, 30+40*d.hard)})
	d.side = -d.side
}

// outline returns the shape of a room, about a radius from its middle to its walls.
func (d *design) outline(radius float64) geom.Polygon {
	radius = max(radius, d.lane.Width/2+0.3)
	if d.lane.Rounding == 0 {
		switch d.random.IntN(4) {
		case 0:
			return tiling.Regular(6, radius).Moved(geom.Motion{Turn: 30 * degree})
		case 1:
			return tiling.Regular(8, radius)
		case 2:
			return tiling.Regular(4, radius*0.92).Moved(geom.Motion{Turn: 45 * degree})
		}
		return tiling.Regular(20, radius)
	}
	if d.chance(0.3) {
		return tiling.Regular(10, radius)
	}
	// An egg: longer one way, and fatter at one end.
	long, fat, turn := d.between(1.1, 1.35), d.between(0, 0.25), d.between(0, 2*math.Pi)
	egg := tiling.Regular(8, radius)
	for i, p := range egg {
		egg[i] = geom.Vec2{X: p.X * long, Z: p.Z * (1 + fat*p.X/radius) / math.Sqrt(long)}.Rotate(turn)
	}
	return egg
}

// green ends the lane in a room, with the cup near one of its far walls.
func (d *design) green(radius float64) {
	outline := d.outline(radius)
	frame := d.lane.Room(outline, d.side*d.between(0, 0.7)*max(radius-d.lane.Width/2-0.25, 0), nil)
	way, fromWall := geom.Vec2{X: 1}.Rotate(d.between(-1, 1)*d.graded(40, 110)*degree), d.graded(0.75, 0.5)
	cup := geom.Vec2{}
	for -outline.Dist(cup) > fromWall {
		cup = cup.Add(way.Scale(0.02))
	}
	d.sketch.Cup = frame.Apply(cup).At(d.lane.Y)
}

// narrow brings the lane back to its plain width, if it has left it.
func (d *design) narrow() {
	if change := math.Abs(d.lane.Width - d.width); change > 0.01 {
		d.lane.Run(tiling.Stretch{Length: 0.3 + change/2, Width: d.width, Even: true})
	}
}

// widen flares the lane to a width.
func (d *design) widen(width float64) {
	d.lane.Run(tiling.Stretch{Length: 0.25 + 0.55*math.Abs(width-d.lane.Width), Width: width, Even: true})
}

// local returns the point of a frame that is ahead of its origin and to its left, at the lane's height.
func (d *design) local(frame geom.Motion, ahead, left float64) geom.Vec3 {
	return frame.Apply(geom.Vec2{X: ahead, Z: -left}).At(d.lane.Y)
}

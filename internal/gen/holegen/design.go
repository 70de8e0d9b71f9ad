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
	scale   float64 // multiplies the measures of its lanes and rooms, but not those of what stands on them
	hard    float64 // from 0 to 1
	side    float64 // 1 or -1: which way the next bend goes
	width   float64 // of the plain lane
	lead    float64 // added to the lane from the tee
	variant int     // of the family that is being drawn

	through    *building // the landmark that it is played through, if any
	runOn      float64   // added to the lane after that
	obstacle   string    // the kind of moving obstacle that has a bay of its own, if any
	phase      float64   // of what moves
	ornament   ornament
	adorned    bool // the ornament has its place
	furnished  bool // a family has stood things on it
	icy        bool // it may have ice
	stepFree   bool // no kerb may cross the way that players take
	accessible bool // it is played from a wheelchair
	pathed     bool // it has something that a chair must be led round

	sketch tiling.Sketch
	lane   *tiling.Lane
	// later holds what is set into the level ground once the lane has ended. Each reports whether it fitted.
	later []func() bool
	busy  int // how many hazards and groups of obstacles the families have asked for
	// reserved is the ground that they must keep off.
	reserved []geom.Polygon
}

func (d *design) between(lo, hi float64) float64 { return lo + (hi-lo)*d.random.Float64() }
func (d *design) chance(p float64) bool          { return d.random.Float64() < p }

// roomy returns a measure that grows with the room that the hole has, and is the same at every scale.
func (d *design) roomy(lo, hi float64) float64 { return lo + (hi-lo)*d.size*d.between(0.35, 1) }

// sized is roomy at the hole's scale. The least measure is what play needs, so no scale goes below it.
func (d *design) sized(lo, hi float64) float64 { return max(d.roomy(lo, hi)*d.scale, lo) }

// gap is graded for the width of a narrow way, which grows half as fast as the hole.
func (d *design) gap(easy, hard float64) float64 {
	return d.graded(easy, hard) * (1 + max(d.scale, 1)) / 2
}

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
	fairing := d.sized(0.2, 0.36)
	if !slices.ContainsFunc(parts, func(f family) bool { return !f.angular }) && d.chance(0.4) {
		fairing = 0
	}
	if d.accessible {
		d.width = d.sized(chairLane+0.05, 1.55)
		d.teeGreen(fairing)
	} else {
		d.tee(fairing)
	}
	if d.through != nil {
		d.playThrough(d.through)
	}
	// A moving obstacle mostly faces the tee, where a putt can be timed and aimed at leisure. Otherwise it guards the green.
	m, obstructed := moverOf(d.obstacle)
	guards := obstructed && !parts[len(parts)-1].ends && (d.through != nil || d.chance(0.25))
	if obstructed && !guards {
		d.lane.Straight(d.sized(0.15, 0.7))
		d.obstruct(m)
	}
	if len(parts) == 1 && parts[0].ends && (!d.accessible || parts[0].approached && !obstructed) {
		d.approach()
	}
	for _, f := range parts {
		d.variant = f.variant
		f.draw(d)
	}
	if !parts[len(parts)-1].ends {
		if len(parts) == 1 && parts[0].straight && d.chance((0.55+0.45*d.hard)*d.size) {
			d.run(tiling.Stretch{Length: d.sized(0.8, 1.5), Turn: d.side * d.graded(18, 62) * degree})
		}
		if guards {
			d.obstruct(m)
		}
		d.green(d.sized(0.7, 1.35))
	}
	return d.sketch.Sound() && !slices.ContainsFunc(d.later, func(fit func() bool) bool { return !fit() })
}

// flowing reports whether the walls that are being drawn are curves.
func (d *design) flowing() bool { return d.lane.Fairing > 0 }

// crisply draws part of a hole with straight walls, which a ball can be banked off.
func (d *design) crisply(draw func()) {
	fairing := d.lane.Fairing
	d.lane.Fairing = 0
	draw()
	d.lane.Fairing = fairing
}

// run draws a stretch. If the lane flows, it swells where it was narrow and narrows where it was wide.
func (d *design) run(s tiling.Stretch) {
	const hollow = 0.3 // the least radius of an inner wall
	leastWidth := 0.75
	if d.accessible {
		leastWidth = chairLane
	}
	if l := d.lane; d.flowing() {
		s.Width = d.width * (1.08 + d.size*d.between(0.3, 0.6))
		if l.Width > d.width {
			s.Width = max(d.width*d.graded(0.95, 0.65), leastWidth)
		}
		// No fairing evens out the walls of a slope, so they must change more gently.
		most := 0.5 * s.Length
		if s.Rise != 0 || s.Hump != 0 || s.Bank != 0 {
			most = min(most, 0.15*s.Length*s.Length)
		}
		s.Width = min(max(s.Width, l.Width-most), l.Width+most)
		if s.Turn != 0 {
			s.Width = min(s.Width, max(2*(s.Length/math.Abs(s.Turn)-hollow), l.Width))
		}
	}
	d.lane.Run(s)
}

// onward draws a level stretch that leads on from one feature to the next. A flowing one curves a little.
func (d *design) onward(length float64) {
	s := tiling.Stretch{Length: length}
	if d.flowing() {
		s.Turn = d.between(-1, 1) * d.graded(10, 22) * degree * length / d.scale
	}
	d.run(s)
}

// belly returns a bulge for a stretch of a flowing lane: on the outside of its turn, or on both sides
// if it is straight.
func (d *design) belly(s tiling.Stretch) tiling.Stretch {
	if !d.flowing() {
		return s
	}
	switch reach := min(0.09*s.Length*s.Length, 0.16*s.Length, 0.65*d.width) * d.size * d.between(0.5, 1); {
	case s.Turn > 0:
		s.Bulge.Right = reach
	case s.Turn < 0:
		s.Bulge.Left = reach
	default:
		s.Bulge = tiling.Bulge{Left: 0.6 * reach, Right: 0.6 * reach}
	}
	return s
}

// corner turns sharply, off a board that cuts off a share of the outer corner.
func (d *design) corner(turn float64) { d.crisply(func() { d.lane.Corner(turn, board) }) }

// approach draws the lane that leads to a family whose feature is at the cup.
func (d *design) approach() {
	if d.chance(0.2) {
		d.onward(d.sized(0.4, 2))
		return
	}
	d.run(tiling.Stretch{Length: d.sized(0.9, 2.6), Turn: d.bend(20, 30+40*d.hard)})
	d.side = -d.side
}

// narrow brings the lane back to its plain width, if it has left it.
func (d *design) narrow() {
	if change := math.Abs(d.lane.Width - d.width); change > 0.01 {
		d.lane.Run(tiling.Stretch{Length: 0.3 + change*d.taper(), Width: d.width, Even: !d.flowing()})
	}
}

// widen flares the lane to a width.
func (d *design) widen(width float64) {
	d.lane.Run(tiling.Stretch{Length: 0.25 + d.taper()*math.Abs(width-d.lane.Width), Width: width, Even: !d.flowing()})
}

// taper returns the length in which a lane's width changes by a metre.
func (d *design) taper() float64 { return 0.5 + 0.5*d.size }

// local returns the point of a frame that is ahead of its origin and to its left, at the lane's height.
func (d *design) local(frame geom.Motion, ahead, left float64) geom.Vec3 {
	return frame.Apply(geom.Vec2{X: ahead, Z: -left}).At(d.lane.Y)
}

package holegen

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// A mover is a kind of moving obstacle, and the way to build it round a doorway of some width.
type mover struct {
	kind  string
	build func(d *design, doorway float64) machine
	names []string
}

func movers() []mover {
	return []mover{
		{obstacle.Sails, (*design).smallMill, []string{"Mill", "Sails", "Windmill"}},
		{obstacle.Bar, (*design).turningBar, []string{"Turnstile", "Capstan", "Whirligig"}},
		{obstacle.Gate, (*design).slidingGate, []string{"Gate", "Shutter", "Tollgate"}},
		{obstacle.Pendulum, (*design).pendulum, []string{"Pendulum", "Hammer", "Tick-Tock"}},
		{obstacle.Wheel, (*design).waterWheel, []string{"Wheel", "Water Wheel", "Paddles"}},
	}
}

func moverOf(kind string) (mover, bool) {
	all := movers()
	if i := slices.IndexFunc(all, func(m mover) bool { return m.kind == kind }); i >= 0 {
		return all[i], true
	}
	return mover{}, false
}

// footway is the width, in metres, that is left beside a machine for players. They step over its kerb,
// unless the hole is step-free: the footway is then open, to the ball too.
const footway = 0.45

// footway returns that width. On an accessible hole players take a path alongside instead.
func (d *design) footway() float64 {
	if d.accessible {
		return 2 * ballGap
	}
	return footway
}

// obstruct widens the lane into a bay, and stands a moving obstacle in it, in line with the way in.
func (d *design) obstruct(m mover) {
	const spare = 0.06 // m, for what fairing takes off the bay
	l, side, built := d.lane, d.side, m.build(d, d.graded(0.42, 0.3))
	far := built.far + d.footway() + spare
	aside := (far - built.near) / 2
	swell := 0.22     // m by which the bay is wider than the lane, to each side
	if d.accessible { // its corners are played from the lane
		swell = 0.1
	}
	half := max((far+built.near)/2, max(l.Width, d.width)/2+math.Abs(aside)+swell)
	bay := tiling.Regular(8, half)
	if d.flowing() {
		bay = lobed(half)
	}
	frame := l.Room(stretched(bay, max(built.long/half, 0.7)), side*aside, &tiling.Door{Left: -side * aside, Width: d.width})
	frame.Shift = frame.Apply(geom.Vec2{Z: side * aside})
	y := l.Y
	d.reserve(span(-built.long-0.3, built.long+0.2, -half-math.Abs(aside), half+math.Abs(aside)).Moved(frame))
	d.reserve(span(-built.long-runOut, 0, -0.1, 0.1).Moved(frame)) // the line up to it
	d.busy, d.pathed = d.busy+1, true
	d.then(func() bool {
		sweep := geom.Plan(built.objects[0].Outline).Moved(frame)
		if !d.sketch.Fits(sweep, y, ballGap) || !d.offMarkers(sweep) || d.toWall(frame, y, 0, -side) < built.far+d.footway() {
			return false
		}
		kerbs, ok := d.kerbs(built, frame, y, -side)
		d.set(frame, y, append(built.objects, kerbs...)...)
		if m.kind == obstacle.Wheel {
			// The wheel turns as well with no pool, if there is no room for one.
			pool := stretched(lobed(0.17), 1.5).Moved(geom.Motion{Shift: geom.Vec2{X: 0.12, Z: side * (built.kerbFrom + 0.26)}})
			d.sketch.Patch(tiling.Fair(pool, 0.05).Moved(frame), y, hole.Water)
		}
		return ok
	})
}

// kerbs returns the low walls that run from a machine's doorway to each side of its bay, and reports
// whether they found the sides. On a step-free hole, that on the footway's side stops short of it.
func (d *design) kerbs(m machine, frame geom.Motion, y, footwaySide float64) (kerbs []hole.Object, ok bool) {
	const tucked = 0.01 // m into the rail
	if m.kerbFrom == 0 {
		return nil, true
	}
	for _, side := range [...]float64{-1, 1} {
		front, back := d.toWall(frame, y, m.kerbAt, side), d.toWall(frame, y, m.kerbAt+kerbDepth, side)
		if min(front, back) < m.kerbFrom+ballGap || math.IsInf(front+back, 1) {
			return nil, false
		}
		if d.stepFree && !d.accessible && side == footwaySide {
			if min(front, back) < m.far+footway {
				return nil, false
			}
			front, back = m.far-tucked, m.far-tucked
		}
		base := geom.Polygon{
			{X: m.kerbAt, Z: side * m.kerbFrom}, {X: m.kerbAt, Z: side * (front + tucked)},
			{X: m.kerbAt + kerbDepth, Z: side * (back + tucked)}, {X: m.kerbAt + kerbDepth, Z: side * m.kerbFrom},
		}
		if base.Area() < 0 {
			slices.Reverse(base)
		}
		kerbs = append(kerbs, standing(obstacle.Frame, base, upright(base, 0, dimension.RailHeight-0.005, 1, obstacle.Stone())))
	}
	return kerbs, true
}

// toWall returns how far it is to the edge of the lawns at a height, from a distance ahead on a frame's
// centre line, to its right if side is 1 and to its left if that is -1.
func (d *design) toWall(frame geom.Motion, y, ahead, side float64) float64 {
	const sameLevel = 0.002 // m
	least := math.Inf(1)
	for _, lawn := range d.sketch.Lawns() {
		if math.Abs(lawn[0].Y-y) > sameLevel {
			continue
		}
		outline := geom.Plan(lawn).Moved(frame.Inverse())
		for i := range outline {
			if e := outline.Edge(i); (e.A.X > ahead) != (e.B.X > ahead) {
				if z := side * e.A.Lerp(e.B, (ahead-e.A.X)/(e.B.X-e.A.X)).Z; z > 0 {
					least = min(least, z)
				}
			}
		}
	}
	return least
}

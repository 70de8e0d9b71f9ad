package ball

import (
	"math"
	"sort"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/site/holeshape"
)

const (
	// stride is the most that a ball and a body can close on each other unseen, so nothing is too thin to be met.
	stride = radius / 4
	// crushed is how deep in a body a ball counts as caught by it.
	crushed = radius / 2
	// underfoot is the Y of a normal above which a moving part is so low that the ball rolls over it.
	underfoot = 0.9
	// sweepMargin is by how much a moving object must miss a ball for it to lie free.
	sweepMargin = 0.01 // m
)

// A body is something that the ball meets in three dimensions: a moving object, or all that stands still.
// It has a frame of its own, whose X is the axis of its movement.
type body struct {
	frame pose.Matrix // from the frame to the world
	solid solid       // in the frame, before the movement
	zone  box         // in the frame: it holds the centre of any ball that the body ever comes near
	// keys run from time 0 to the period, and are nil if it stands still. They are the metres that it has slid
	// or the radians that it has turned, and change steadily from each to the next, as its track does.
	keys        []pose.Key[float64]
	slides      bool
	least, most float64 // of the keys' values
	topSpeed    float64 // m/s, of any point
}

// newMover prepares an object that moves. It returns nil if no face has any area.
func newMover(o hole.Object) *body {
	m := *o.Movement
	side := squareTo(m.Axis)
	b := &body{frame: pose.Matrix{X: m.Axis, Y: side, Z: m.Axis.Cross(side), Origin: m.Pivot}, slides: m.Kind == hole.Slide}
	var faces []face
	for _, source := range o.Faces {
		corners := make([]geom.Vec3, len(source.Vertices))
		for i, v := range source.Vertices {
			corners[i] = b.local(v.Sub(m.Pivot))
		}
		if f := newFace(corners...); f.normal != (geom.Vec3{}) {
			faces = append(faces, f)
		}
	}
	if len(faces) == 0 {
		return nil
	}
	b.solid = newSolid(faces)
	b.readTrack(m)
	b.measure()
	return b
}

// readTrack reduces the movement's track to one number a key, which is much quicker to interpolate.
func (b *body) readTrack(m hole.Movement) {
	_, track := holeshape.Track(m)
	for _, k := range track.Positions {
		b.keys = append(b.keys, pose.Key[float64]{Time: k.Time, Value: k.Value.Sub(m.Pivot).Dot(m.Axis)})
	}
	for _, k := range track.Rotations {
		side := b.local(k.Value.Rotate(b.frame.Y))
		b.keys = append(b.keys, pose.Key[float64]{Time: k.Time, Value: math.Atan2(side.Z, side.Y)})
	}
	b.keys = append(b.keys, pose.Key[float64]{Time: track.Period, Value: b.keys[0].Value})
	for i := 1; i < len(b.keys) && !b.slides; i++ {
		before := b.keys[i-1].Value
		b.keys[i].Value = before + math.Remainder(b.keys[i].Value-before, 2*math.Pi)
	}
}

// measure finds the range of the movement, its top speed and its zone.
func (b *body) measure() {
	const poses = 72
	rate, arm := 0.0, 0.0
	b.least, b.most = b.keys[0].Value, b.keys[0].Value
	for i, k := range b.keys[1:] {
		b.least, b.most = min(b.least, k.Value), max(b.most, k.Value)
		rate = max(rate, math.Abs(k.Value-b.keys[i].Value)/(k.Time-b.keys[i].Time))
	}
	b.zone = boxOf(b.moved(b.solid.faces[0].corners[0], b.least))
	step := (b.most - b.least) / poses
	for _, f := range b.solid.faces {
		for _, c := range f.corners {
			arm = max(arm, b.arm(c))
			for i := range poses + 1 {
				b.zone = b.zone.with(b.moved(c, b.least+float64(i)*step))
			}
		}
	}
	bulge := 0.0 // of an arc beyond the chord between two poses
	if !b.slides {
		bulge = arm * (1 - math.Cos(step/2))
	}
	b.zone, b.topSpeed = b.zone.grown(radius+sweepMargin+bulge), rate*arm
}

func (b *body) period() float64 { return b.keys[len(b.keys)-1].Time }

// local turns a direction of the world into the frame.
func (b *body) local(d geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: d.Dot(b.frame.X), Y: d.Dot(b.frame.Y), Z: d.Dot(b.frame.Z)}
}

// place takes a point of the world into the frame.
func (b *body) place(p geom.Vec3) geom.Vec3 { return b.local(p.Sub(b.frame.Origin)) }

// extent returns the bounds of the zone in the world.
func (b *body) extent() box {
	middle, half := b.frame.Point(b.zone.lo.Lerp(b.zone.hi, 0.5)), b.zone.hi.Sub(b.zone.lo).Scale(0.5)
	span := func(axis geom.Vec3) float64 {
		d := b.local(axis)
		return math.Abs(d.X*half.X) + math.Abs(d.Y*half.Y) + math.Abs(d.Z*half.Z)
	}
	reach := geom.Vec3{X: span(geom.Vec3{X: 1}), Y: span(geom.Vec3{Y: 1}), Z: span(geom.Vec3{Z: 1})}
	return box{middle.Sub(reach), middle.Add(reach)}
}

// arm returns how far a point of the frame goes for one unit of the movement.
func (b *body) arm(p geom.Vec3) float64 {
	if b.slides {
		return 1
	}
	return geom.Vec2{X: p.Y, Z: p.Z}.Len()
}

// moved returns a point of the frame after some of the movement.
func (b *body) moved(p geom.Vec3, by float64) geom.Vec3 {
	if b.slides {
		return geom.Vec3{X: p.X + by, Y: p.Y, Z: p.Z}
	}
	sin, cos := math.Sincos(by)
	return geom.Vec3{X: p.X, Y: float64(p.Y*cos) - float64(p.Z*sin), Z: float64(p.Y*sin) + float64(p.Z*cos)}
}

// progress returns how much of the movement has been made at a time, and how fast that changes.
func (b *body) progress(time float64) (by, rate float64) {
	if b.keys == nil {
		return 0, 0
	}
	time -= b.period() * math.Floor(time/b.period())
	i := sort.Search(len(b.keys)-2, func(i int) bool { return b.keys[i+1].Time > time })
	from, to := b.keys[i], b.keys[i+1]
	rate = (to.Value - from.Value) / (to.Time - from.Time)
	return from.Value + rate*(time-from.Time), rate
}

// A touch is how a ball stands to the nearest part of a body.
type touch struct {
	gap      float64   // m between their surfaces. If it is wide it is only a lower bound, and the rest is zero
	normal   geom.Vec3 // from the body to the ball
	velocity geom.Vec3 // of the body there
}

// closing returns the speed at which a ball with some velocity nears the body.
func (c touch) closing(velocity geom.Vec3) float64 { return c.velocity.Sub(velocity).Dot(c.normal) }

// touch measures a ball whose centre is at a point of the frame, and which goes some way in plan.
func (b *body) touch(centre geom.Vec3, travel geom.Vec2, time float64) touch {
	by, rate := b.progress(time)
	q := query{from: b.moved(centre, -by), oneSided: b.keys == nil, travel: travel, dist: math.Inf(1)}
	q.search(&b.solid, b.solid.bounds.dist(q.from))
	if q.dist > closeRange {
		return touch{gap: q.dist - radius}
	}
	point, motion := b.moved(q.point, by), geom.Vec3{X: 1}
	if !b.slides {
		motion = motion.Cross(point)
	}
	return touch{q.dist - radius, b.frame.Direction(centre.Sub(point).Unit()), b.frame.Direction(motion.Scale(rate))}
}

// holds reports whether a ball's centre is inside the body at a time.
func (b *body) holds(centre geom.Vec3, time float64) bool {
	by, _ := b.progress(time)
	return b.solid.encloses(b.moved(b.place(centre), -by))
}

// sweeps reports whether the body ever comes within sweepMargin of a ball that lies still.
func (b *body) sweeps(centre geom.Vec3) bool {
	const mostSteps = 1000 // A lie that takes more is too closely passed to be trusted.
	p := b.place(centre)
	if b.zone.dist(p) > 0 {
		return false
	}
	by, arm := b.least, max(b.arm(p), radius)
	for range mostSteps {
		q := query{from: b.moved(p, -by), dist: math.Inf(1)}
		q.search(&b.solid, b.solid.bounds.dist(q.from))
		if q.dist < radius+sweepMargin {
			return true
		}
		if by >= b.most {
			return b.solid.encloses(q.from)
		}
		by = min(by+(q.dist-radius)/arm, b.most)
	}
	return true
}

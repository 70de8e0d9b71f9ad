package tiling

import (
	"cmp"
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
)

// A Stretch is a piece of a lane. Its zero fields change nothing.
type Stretch struct {
	Length  float64
	Turn    float64 // radians to the left, spread evenly
	Width   float64 // at its end
	Rise    float64
	Hump    float64 // the height of a swell in its middle
	Bank    float64 // how much higher the right wall is than the left, in its middle
	Berm    float64 // if it is set, the lane is not banked, and a crescent this wide outside it is
	Drift   float64 // how far it moves to the left, with no change of heading
	Bulge   Bulge
	Surface hole.Surface
	// Even makes the rise and the width change at one rate, where they would ease in and out.
	Even bool
}

// A Bulge is how far each wall of a stretch stands out in its middle. A negative one makes a waist.
type Bulge struct{ Left, Right float64 }

// steps returns how many pieces make the stretch look smooth, in a lane that starts at a width.
func (s Stretch) steps(width float64) int {
	const (
		humpSteps, riseSteps = 8, 6
		stray                = 1.5 * sagitta // each step of a slope costs tiles, so it is allowed more
	)
	end, turn := cmp.Or(s.Width, width), math.Abs(s.Turn)
	// A wall whose second derivative along the stretch is b strays b/(8n²) from n chords.
	bending := max(turn*(s.Length+turn*max(width, end)/2), 2*math.Pi*math.Pi*max(math.Abs(s.Bulge.Left), math.Abs(s.Bulge.Right)))
	least := 1
	if !s.Even {
		if bending += (math.Abs(end-width)/2 + math.Abs(s.Drift)) * easeRate / easeEnd; s.Rise != 0 {
			least = riseSteps
		}
	}
	if s.Hump != 0 || s.Bank != 0 {
		least = humpSteps
	}
	return max(int(math.Ceil(math.Sqrt(bending/(8*stray)))), least)
}

const easeEnd, easeRate = 0.25, 1 / (1 - 0.25)

// ease runs from 0 to 1 at an even rate, but for a quarter at each end in which it starts and stops.
func ease(t float64) float64 {
	switch {
	case t < easeEnd:
		return easeRate * t * t / (2 * easeEnd)
	case t > 1-easeEnd:
		return 1 - ease(1-t)
	}
	return easeRate * (t - easeEnd/2)
}

// Run draws a stretch.
func (l *Lane) Run(s Stretch) {
	surface, widening := cmp.Or(s.Surface, hole.Grass), cmp.Or(s.Width, l.Width)-l.Width
	level := s.Rise == 0 && s.Hump == 0 && s.Bank == 0 && surface == hole.Grass
	if !level {
		l.close(true)
	}
	n, y, width := s.steps(l.Width), l.Y, l.Width
	turn, chord := s.Turn/float64(n), s.Length/float64(n)
	if turn != 0 {
		chord *= math.Sin(turn/2) / (turn / 2)
	}
	left, right := l.front()
	drifted, brim := 0.0, right
	if s.Bank < 0 {
		brim = left
	}
	for i := 1; i <= n; i++ {
		t := float64(i) / float64(n)
		share, swell := t, portable.Pow(math.Sin(math.Pi*t), 2)
		if !s.Even {
			share = ease(t)
		}
		l.At = l.At.Add(geom.Vec2{X: chord}.Rotate(l.Heading + turn/2))
		if s.Drift != 0 {
			l.At, drifted = l.Ahead(0, s.Drift*share-drifted).Plan(), s.Drift*share
		}
		l.Heading, l.Y, l.Width = l.Heading+turn, y+s.Rise*share+s.Hump*swell, width+widening*share
		nextLeft, nextRight := l.Ahead(0, l.Width/2+s.Bulge.Left*swell), l.Ahead(0, -l.Width/2-s.Bulge.Right*swell)
		if level {
			l.left, l.right = append(l.left, l.knot(nextLeft.Plan())), append(l.right, l.knot(nextRight.Plan()))
			continue
		}
		if s.Berm != 0 {
			brim = l.berm(s, math.Sin(math.Pi*t), brim, [2]geom.Vec3{left, right})
		} else { // banking raises one wall and leaves the other, so that no lane dips into the ground
			nextLeft.Y, nextRight.Y = l.Y+max(-s.Bank, 0)*swell, l.Y+max(s.Bank, 0)*swell
		}
		l.sketch.add(surface, right, nextRight, nextLeft, left)
		left, right = nextLeft, nextRight
	}
	if !level {
		l.reopen()
	}
}

// berm lays the piece of a stretch's berm that ends at the lane's front, where it has a share of its size. It is given
// the last piece's outer corner and the lane's last front edge, and returns its own outer corner.
func (l *Lane) berm(s Stretch, share float64, brim geom.Vec3, last [2]geom.Vec3) geom.Vec3 {
	left, right := l.front()
	next := l.Ahead(0, -math.Copysign(l.Width/2+s.Berm*share, s.Bank)).Add(geom.Vec3{Y: math.Abs(s.Bank) * share})
	if s.Bank > 0 {
		l.sketch.add(hole.Grass, brim, next, right, last[1])
	} else {
		l.sketch.add(hole.Grass, last[0], left, next, brim)
	}
	return next
}

// Straight draws a level, straight stretch.
func (l *Lane) Straight(length float64) { l.Run(Stretch{Length: length}) }

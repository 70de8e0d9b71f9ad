package render

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/puttscape/puttscape/geom"
)

// A Camera looks from Eye to Target. Looking straight down with no roll, it has -Z at the top.
type Camera struct {
	Eye, Target geom.Vec3
	FOV         float64 // radians, from the bottom of the picture to the top
	Roll        float64 // radians by which its right side is raised from level
}

// Check reports a camera that can't take a picture.
func (c Camera) Check() error {
	const limit = 1e5 // m
	const degree = math.Pi / 180
	switch {
	case !(c.Eye.Len() <= limit && c.Target.Len() <= limit):
		return fmt.Errorf("the eye and the target must be within %g m of the origin", limit)
	case c.Eye.Dist(c.Target) == 0:
		return errors.New("the eye and the target must be apart")
	case !(c.FOV >= 0.999*degree && c.FOV < 180*degree):
		return fmt.Errorf("the field of view must be at least 1° and under 180°, not %.4g°", c.FOV/degree)
	}
	return nil
}

// Axes returns the camera's unit vectors.
func (c Camera) Axes() (right, up, forward geom.Vec3) {
	forward = c.Target.Sub(c.Eye).Unit()
	right = forward.Cross(geom.Vec3{Y: 1}).Unit()
	if right == (geom.Vec3{}) {
		right = geom.Vec3{X: 1}
	}
	if c.Roll != 0 {
		sin, cos := math.Sincos(c.Roll)
		right = right.Scale(cos).Add(right.Cross(forward).Scale(sin))
	}
	return right, right.Cross(forward), forward
}

// A lens is a camera fitted to a picture.
type lens struct {
	projection
	eye   vec
	focal float32 // pixels
	floor float32 // m; the height that it clips below, if it clips
	// The ray through (x, y) is corner + x·perX + y·perY. It advances one metre in depth.
	corner, perX, perY vec
	right, up, forward vec
}

// newLens fits a camera to a picture, and measures pixels from a point in it.
func newLens(c Camera, width, height float64, origin image.Point) lens {
	right, up, forward := c.Axes()
	midX, midY := width/2-float64(origin.X), height/2-float64(origin.Y)
	focal := height / 2 / math.Tan(c.FOV/2)
	return lens{
		projection: projection{perspective: true, near: nearest, toScreen: affine{
			row(right.Scale(focal).Add(forward.Scale(midX)), c.Eye),
			row(up.Scale(-focal).Add(forward.Scale(midY)), c.Eye),
			row(forward, c.Eye),
		}},
		eye: narrow(c.Eye), focal: float32(focal),
		corner: narrow(forward.Sub(right.Scale(midX / focal)).Add(up.Scale(midY / focal))),
		perX:   narrow(right.Scale(1 / focal)), perY: narrow(up.Scale(-1 / focal)),
		right: narrow(right), up: narrow(up), forward: narrow(forward),
	}
}

// clipBelow leaves out all that is lower than a height.
func (l *lens) clipBelow(height float64) {
	l.clips, l.floor = true, float32(height)
	l.overFloor = [4]float64{float64(l.perX.y), float64(l.perY.y), float64(l.corner.y), float64(l.eye.y) - height}
}

// nearest is the least depth that is drawn, in metres.
const nearest = 0.05

func (l *lens) ray(x, y float32) vec { return l.corner.plus(l.perX, x).plus(l.perY, y) }

// cover returns the pixels and depths that a box may take up, under a map to the screen. The result
// is empty if the box is behind the camera.
func cover(m *affine, b *box) box {
	out := emptyBox()
	include := func(q point) { out.include(vec{float32(q.x / q.z), float32(q.y / q.z), float32(q.z)}) }
	var corners [8]point
	behind := 0
	for i := range corners {
		q := &corners[i]
		if q.x, q.y, q.z = m.apply(b.corner(i)); q.z >= nearest {
			include(*q)
		} else {
			behind++
		}
	}
	if behind == 0 || behind == len(corners) {
		return out
	}
	for i, a := range corners {
		for axis := range 3 {
			if b := corners[i^1<<axis]; a.z >= nearest && b.z < nearest {
				include(a.towards(b, (a.z-nearest)/(a.z-b.z)))
			}
		}
	}
	return out
}

package export

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/render"
)

// What counts against the way that a picture is framed, against 1 for a picture that is spoilt.
const (
	lostSightsWeight = 0.7  // for all of the sights out of it
	lostGoalWeight   = 0.7  // for all of the goal out of it, or at its edge
	lostAnchorWeight = 0.4  // for an anchor that is well out of it; one that its edge cuts counts double
	lostTopWeight    = 0.7  // for any top out of it, and again for each half of the picture's height that it is out by
	balanceWeight    = 0.9  // for the square of how far the subject is from the middle, in halves of the picture
	levelWeight      = 0.6  // and for that of how far the horizon or the anchor is from its best height
	wideLensWeight   = 0.55 // for each radian over the narrowest lens
	smallGreenWeight = 1.1  // for a picture with no green, falling with its root to nothing at ampleGreen
	ampleGreen       = 0.16
	flatLightWeight  = 0.14
)

// A framing is a picture that could be taken, and what counts against it.
type framing struct {
	camera render.Camera
	cost   float64
}

// A viewfinder finds where things show in a camera's picture.
type viewfinder struct {
	eye, forward geom.Vec3
	right, up    geom.Vec3 // scaled so that the picture runs from -1 to 1
}

func newViewfinder(c render.Camera, aspect float64) viewfinder {
	right, up, forward := c.Axes()
	half := math.Tan(c.FOV / 2)
	return viewfinder{c.Eye, forward, right.Scale(1 / (half * aspect)), up.Scale(1 / half)}
}

// project returns where a point shows, and its depth. What is behind the eye is far out of the picture.
func (v *viewfinder) project(p geom.Vec3) (x, y, depth float64) {
	const nearest = 1e-6 // m
	to := p.Sub(v.eye)
	depth = max(to.Dot(v.forward), nearest)
	return to.Dot(v.right) / depth, to.Dot(v.up) / depth, depth
}

// reach returns how far out a point shows: 0 in the middle of the picture, and 1 at its edge.
func (v *viewfinder) reach(p geom.Vec3) float64 {
	x, y, _ := v.project(p)
	return max(math.Abs(x), math.Abs(y))
}

// beyond returns the share of some points that show farther out than a reach.
func (v *viewfinder) beyond(points []geom.Vec3, reach float64) (share float64) {
	for _, p := range points {
		if v.reach(p) > reach {
			share += 1 / float64(len(points))
		}
	}
	return share
}

// covered returns the share of the picture that a level area takes up, and how far to the right its middle
// shows, given points spread evenly over it.
func (v *viewfinder) covered(points []geom.Vec3, area float64) (share, middle float64) {
	for _, p := range points {
		if x, y, depth := v.project(p); max(math.Abs(x), math.Abs(y)) < 1 {
			size := max(v.eye.Y-p.Y, 0) / (depth * depth * depth)
			share, middle = share+size, middle+size*x
		}
	}
	if share == 0 {
		return 0, 0
	}
	return share * area / float64(len(points)) * v.right.Len() * v.up.Len() / 4, middle / share
}

// framings tries each heading, lens and height of the horizon from an eye, and returns the better pictures, the
// best first. All have the horizon in them, and start from the cost of the place.
func (view *standpoint) framings(eye, sun geom.Vec3, aspect, cost float64) (all []framing) {
	const usual, widest, turnStep, turns = 16.0 / 9, 90 * degree, 7 * degree, 3
	// A picture narrower than the usual sees more above and below, and a wider one less.
	stretch := math.Sqrt(usual / aspect)
	middle := view.focus.Sub(eye).Plan().Add(view.facing).Unit()
	lenses := []float64{44 * degree, 51 * degree, 58 * degree, 66 * degree, 74 * degree}
	for _, lens := range lenses {
		fov := min(2*math.Atan(math.Tan(lens/2)*stretch), widest)
		for turn := -turns; turn <= turns; turn++ {
			heading := middle.Rotate(float64(turn) * turnStep)
			base := cost + wideLensWeight*(lens-lenses[0]) + flatLightWeight*(1-sideLight(heading.Scale(-1), sun))/2
			for _, shift := range []float64{0, 0.12, -0.12, 0.24, -0.24, -0.38, -0.55} {
				pitch := -math.Atan((view.horizon + shift) * math.Tan(fov/2))
				forward := heading.Scale(math.Cos(pitch)).At(math.Sin(pitch))
				camera := render.Camera{Eye: eye, Target: eye.Add(forward.Scale(max(view.focus.Sub(eye).Dot(forward), 1))), FOV: fov}
				all = append(all, framing{camera, base + levelWeight*shift*shift + view.misframed(newViewfinder(camera, aspect))})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b framing) int { return cmp.Compare(a.cost, b.cost) })
	const kept = 90
	return slices.Clone(all[:kept])
}

// misframed returns the cost of what a picture leaves out of the subject, or has in the wrong place.
func (view *standpoint) misframed(v viewfinder) float64 {
	const (
		inside, wellInside = 0.93, 0.82 // reaches
		anchorRadius       = 0.35       // m
	)
	cost := lostSightsWeight*v.beyond(view.sights, 1) + lostGoalWeight*v.beyond(view.goal, wellInside)
	if len(view.green) > 0 {
		share, middle := v.covered(view.green, view.greenArea)
		cost += smallGreenWeight*max(1-math.Sqrt(share/ampleGreen), 0) + 2*balanceWeight*middle*middle
	}
	farthest := 0.0
	for _, p := range view.tops {
		farthest = max(farthest, v.reach(p))
	}
	if farthest > inside {
		cost += lostTopWeight * (1 + min(farthest-inside, 1))
	}
	along, across := view.facing.Scale(anchorRadius).At(0), view.facing.Left().Scale(anchorRadius).At(0)
	rim := []geom.Vec3{view.anchor.Add(along), view.anchor.Sub(along), view.anchor.Add(across), view.anchor.Sub(across)}
	goalX, _, _ := v.project(view.goal[len(view.goal)/2])
	goalX = min(max(goalX, -1), 1)
	switch out := v.beyond(rim, 1); {
	case out == 1:
		return cost + lostAnchorWeight + balanceWeight*goalX*goalX
	case out > 0:
		return cost + 2*lostAnchorWeight + balanceWeight*goalX*goalX
	}
	// The anchor on one side balances the goal on the other.
	x, y, _ := v.project(view.anchor)
	return cost + balanceWeight*((x+goalX)*(x+goalX)+x*x/2)/2 + levelWeight*(y-view.foot)*(y-view.foot)
}

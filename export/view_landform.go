package export

import (
	"math"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/render"
)

// What the landform counts for in an overview, against 1 for a subject that fills the picture.
const (
	summitWeight  = 0.16 // for having the highest ground behind the holes
	faceWeight    = 0.8  // for facing the risers of terraces, or looking up a gorge
	scenicHiding  = 0.3  // of the usual cost of hidden greens, since a crag or a scarp is bound to hide some
	skylineWeight = 0.45 // for a picture that takes in the horizon
)

// takeInLandform widens an overview to the land that tells one course from another: a margin round the
// site, the nearest shore, and the summit. It looks from lower down, and so may show the skyline too.
func (sub *subject) takeInLandform(c *course.Course) {
	const margin, shoreReach, summitReach, step = 2.0, 12.0, 16.0, 1.0 // m from the boundary; m
	const rays = 48
	sub.scenic, sub.lens, sub.margin = true, 56*degree, 0.98
	sub.pitches = []float64{21 * degree, 25 * degree, 36 * degree, 48 * degree, 64 * degree}
	site := geom.Bounds(c.Site.Boundary...)
	summit := site.Centre().At(math.Inf(-1))
	for i := range rays {
		way := geom.Vec2{X: step}.Rotate(2 * math.Pi * float64(i) / rays)
		var edge []geom.Vec3
		for p := site.Centre(); site.Grow(summitReach).Contains(p); p = p.Add(way) {
			at, out := p.At(surface(c, p)), c.Site.Boundary.Dist(p)
			if at.Y > summit.Y && out < summitReach {
				summit = at
			}
			if out <= margin {
				edge = []geom.Vec3{at}
			} else if c.Sea != nil && at.Y <= c.Sea.Level && out < shoreReach {
				edge = append(edge, at.Add(way.Scale(margin).At(0)))
				break
			}
		}
		sub.setting = append(sub.setting, edge...)
	}
	sub.setting = append(sub.setting, raised(summit, margin))
	sub.front = sub.front.Add(site.Centre().Sub(summit.Plan()).Unit().Scale(summitWeight))
	switch {
	case c.Landform == "terraces":
		sub.front, sub.pitches = c.Gate.Inward.Scale(-faceWeight), sub.pitches[1:]
	case c.Landform == "canyon" && len(c.Streams) > 0 && len(c.Streams[0].Points) > 0:
		// From one side a gorge is only a cliff.
		river := c.Streams[0].Points
		sub.front = river[len(river)-1].Sub(river[0]).Plan().Unit().Sub(c.Gate.Inward.Scale(0.4)).Unit().Scale(faceWeight)
		sub.pitches = sub.pitches[1:]
	}
}

// skylineMerit returns what a view gains by showing the horizon, if its subject is scenic.
func (sub *subject) skylineMerit(camera render.Camera, pitch float64) float64 {
	if sub.scenic && pitch < camera.FOV/2 {
		return skylineWeight
	}
	return 0
}

// surface returns the height of the ground, or of the sea where that covers it.
func surface(c *course.Course, p geom.Vec2) float64 {
	if c.Sea != nil {
		return max(c.Ground.At(p), c.Sea.Level)
	}
	return c.Ground.At(p)
}

package export

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/render"
)

// What an obstruction costs a view, against 1 for a subject that fills the picture.
const (
	hiddenWeight     = 2.0 // for all the greens hidden
	worstWeight      = 2.0 // for the share of the most hidden hole that is over tolerableShare
	tolerableShare   = 0.35
	extrasWeight     = 0.25 // for all the extras hidden
	lensWeight       = 1.0  // for a picture full of what is nearer to the eye than to the subject
	foregroundWeight = 4.0  // for a picture full of what stands before a hole
	sliverWeight     = 3.0  // for the root of the share of a hole's picture that something much nearer crosses
	postWeight       = 0.2  // for each post before a hole
)

const (
	holeSights  = 60  // the most points that stand for a green
	sightHeight = 0.1 // m over the green: enough to clear the rails
)

// greenSights returns about n points spread evenly over a hole's green, and its tee and its cup, which
// are repeated so that together they count for a quarter of the whole.
func greenSights(h *course.Hole, n int) (sights []geom.Vec3) {
	total := 0.0
	for _, t := range h.Tiles {
		total += geom.Plan(t.Vertices).Area()
	}
	// Systematic sampling: each triangle gets the points that fall in its stretch of the summed area.
	swept := 0.0
	for _, t := range h.Tiles {
		for i := 2; i < len(t.Vertices); i++ {
			a, b, c := t.Vertices[0], t.Vertices[i-1], t.Vertices[i]
			share := float64(n) * geom.Plan([]geom.Vec3{a, b, c}).Area() / total
			for next := float64(len(sights)) + 0.5; next < swept+share; next++ {
				_, across := math.Modf(next * math.Phi)
				sights = append(sights, raised(a.Lerp(b.Lerp(c, across), math.Sqrt((next-swept)/share)), sightHeight))
			}
			swept += share
		}
	}
	for range max(n/6, 1) {
		sights = append(sights, raised(h.Tee, sightHeight), raised(h.Cup, sightHeight))
	}
	return sights
}

// obstruction returns the cost of what hides a subject or stands in front of it, found by casting rays
// into the scene. It may stop counting once the cost has passed a limit.
func (s *studio) obstruction(camera render.Camera, sub *subject, aspect, limit float64) float64 {
	const headroom = 0.5 // m, which clears modelled rock too
	if camera.Eye.Y < surface(s.course, camera.Eye.Plan())+headroom {
		return math.Inf(1)
	}
	hidden := func(points []geom.Vec3) float64 { return float64(s.renderer.Hidden(camera.Eye, points)) }
	cost, worst, weight := 0.0, 0.0, 1.0
	if sub.scenic {
		weight = scenicHiding
	}
	for _, green := range sub.greens {
		share := hidden(green) / float64(len(green))
		cost += weight * (hiddenWeight*share/float64(len(sub.greens)) + weight*worstWeight*max(share-max(worst, tolerableShare), 0))
		if worst = max(worst, share); cost > limit {
			return cost
		}
	}
	if len(sub.extras) > 0 {
		cost += extrasWeight * hidden(sub.extras) / float64(len(sub.extras))
	}
	far := probes(camera, aspect)
	var halfway []geom.Vec3
	for _, p := range far {
		halfway = append(halfway, camera.Eye.Lerp(p, 0.5))
	}
	// Even one leaf is huge so close to the lens.
	cost += lensWeight * math.Sqrt(hidden(halfway)/float64(len(far)))
	if sub.alone != nil && cost <= limit {
		cost += foregroundWeight * hidden(s.foreground(camera.Eye, far, slices.Concat(sub.greens[0], sub.bulk))) / float64(len(far))
		cost += postWeight * float64(postsBefore(sub.alone, s.course.Props, camera.Eye))
		rows := slivers(camera, aspect)
		cost += sliverWeight * math.Sqrt(hidden(rows)/float64(len(rows)))
	}
	return cost
}

// probes returns a grid of points that spans the picture at the depth of the camera's target.
func probes(camera render.Camera, aspect float64) (points []geom.Vec3) {
	const across, down = 15, 9
	right, up, forward := camera.Axes()
	depth, half := camera.Eye.Dist(camera.Target), math.Tan(camera.FOV/2)
	for i := range across * down {
		x, y := 2*float64(i%across)/(across-1)-1, 2*float64(i/across)/(down-1)-1
		points = append(points, camera.Eye.Add(forward.Add(right.Scale(x*half*aspect)).Add(up.Scale(y*half)).Scale(depth)))
	}
	return points
}

// slivers returns rows of points across the picture, well short of the target, and so close together that no
// sail or trunk slips between them.
func slivers(camera render.Camera, aspect float64) (points []geom.Vec3) {
	const across, way = 160, 0.6 // a count; a share of the depth
	right, up, forward := camera.Axes()
	depth, half := way*camera.Eye.Dist(camera.Target), math.Tan(camera.FOV/2)
	for _, y := range []float64{-0.5, 0.1} {
		for i := range across {
			x := 0.8 * (2*float64(i)/(across-1) - 1)
			points = append(points, camera.Eye.Add(forward.Add(right.Scale(x*half*aspect)).Add(up.Scale(y*half)).Scale(depth)))
		}
	}
	return points
}

// foreground returns the ends of rays that only something tall in front of a green can stop. They run
// to the probes, but end at knee height over the ground, and leave out the green's own part of the picture.
func (s *studio) foreground(eye geom.Vec3, probes, green []geom.Vec3) (ends []geom.Vec3) {
	const knee, near, steps = 0.45, 0.35, 48 // m; m; a count
	for _, probe := range probes {
		way := probe.Sub(eye).Unit()
		if slices.ContainsFunc(green, func(p geom.Vec3) bool { return p.Sub(eye).Cross(way).Len() < near }) {
			continue
		}
		end := probe
		for i := 1.0; i <= steps; i++ {
			if end = eye.Lerp(probe, i/steps); end.Y < s.course.Ground.At(end.Plan())+knee {
				break
			}
		}
		ends = append(ends, end)
	}
	return ends
}

// postsBefore counts the tall props that show against a hole's green. They are too thin to hide much
// of it, but they cut the picture in two.
func postsBefore(h *course.Hole, props []course.Prop, eye geom.Vec3) (count int) {
	const tall = 1.0 // m
	for _, prop := range props {
		if prop.Height < tall || prop.Position.Dist(eye) > max(h.Tee.Dist(eye), h.Cup.Dist(eye)) {
			continue
		}
		covers := func(t hole.Tile) bool {
			level := t.Centre().Y
			return slices.ContainsFunc([]float64{0.4, 0.6, 0.8, 1}, func(up float64) bool {
				p := raised(prop.Position, up*prop.Height)
				return p.Y > level && p.Y < eye.Y && geom.Plan(t.Vertices).Contains(eye.Lerp(p, (eye.Y-level)/(eye.Y-p.Y)).Plan())
			})
		}
		if slices.ContainsFunc(h.Tiles, covers) {
			count++
		}
	}
	return count
}

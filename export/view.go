package export

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/format/edit"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// A subject is what a view is of.
type subject struct {
	outline []geom.Vec3   // all of these must be in the picture
	setting []geom.Vec3   // and so must these, though they need not fill it
	scenic  bool          // the skyline is worth showing too
	greens  [][]geom.Vec3 // for each hole, points that should not be hidden
	extras  []geom.Vec3   // other points that are worth seeing
	bulk    []geom.Vec3   // points that fill what is tall in the subject, which is not in the way of itself
	alone   *course.Hole  // if set, the view is of this hole, and nothing tall should stand before it
	front   geom.Vec2     // the side that it is best seen from; the longer, the more that counts
	facade  geom.Vec2     // if not zero, a unit vector that the view must not stray far from
	// The view is chosen from these pitches, which are in order of liking, and from all round.
	pitches []float64
	lens    float64 // the field of view across the picture's shorter side
	margin  float64 // the share of the picture that the outline may span
}

// What counts in the choice of a view, against 1 for a subject that fills the picture.
const (
	sideLightWeight = 0.16
	pitchWeight     = 0.09 // for each step down the list of pitches
	bearings        = 24
)

// fewHoles is the most that a course may have and be too small to show with its whole landform.
const fewHoles = 4

func (s *studio) overview(aspect float64) render.Camera {
	c := s.course
	sub := subject{front: c.Gate.Inward.Scale(-0.22), pitches: []float64{34 * degree, 43 * degree, 52 * degree, 61 * degree, 72 * degree, 82 * degree}, lens: 30 * degree, margin: 0.93}
	if len(c.Holes) <= fewHoles {
		// From low and in front, the gate would fill the picture.
		sub.front, sub.pitches = sub.front.Scale(0.25), sub.pitches[1:]
	}
	const allSights, leastSights = 360, 4
	for _, h := range c.Holes {
		sub.outline = append(sub.outline, holeOutline(&h)...)
		sub.greens = append(sub.greens, inTheOpen(greenSights(&h, min(max(allSights/len(c.Holes), leastSights), holeSights)), c.Landmarks))
	}
	for _, l := range c.Landmarks {
		sub.outline = append(sub.outline, landmarkOutline(l)...)
	}
	for _, w := range c.Walkways {
		for _, p := range w.Points {
			sub.outline = append(sub.outline, p, raised(p, dimension.HandrailHeight))
		}
	}
	for _, p := range slices.Concat(c.Gate.Forecourt, c.Gate.Kiosk) {
		sub.outline = append(sub.outline, p.At(c.Gate.Position.Y), p.At(c.Gate.Position.Y+dimension.KioskHeight))
	}
	if len(c.Retained.Buildings) > 0 { // one could hide the whole entrance
		sub.greens = append(sub.greens, lists.Map(c.Gate.Forecourt, func(p geom.Vec2) geom.Vec3 { return p.At(c.Gate.Position.Y + eyeHeight) }))
	}
	// The name over the gate is worth seeing too.
	for _, side := range []float64{-1, -0.5, 0, 0.5, 1} {
		const over = 0.3 // m over the arch
		p := c.Gate.Position.Add(c.Gate.Inward.Left().Scale(side).At(0))
		sub.extras = append(sub.extras, raised(p, dimension.ArchHeight+over))
	}
	// A few holes would be lost in a picture of the whole landform.
	if len(c.Holes) > fewHoles && c.Landform != "" && c.Landform != "rolling" {
		sub.takeInLandform(c)
	}
	return s.choose(&sub, aspect)
}

func (s *studio) hole(h *course.Hole, aspect float64) render.Camera {
	sub := subject{
		outline: holeOutline(h), greens: [][]geom.Vec3{inTheOpen(greenSights(h, holeSights), s.course.Landmarks)},
		alone: h, front: h.Tee.Sub(h.Cup).Plan().Unit().Scale(0.16),
		pitches: []float64{30 * degree, 40 * degree, 52 * degree, 66 * degree, 82 * degree}, lens: 36 * degree, margin: 0.8,
	}
	for _, l := range s.course.Landmarks {
		if l.Hole == h.Number {
			sub.takeInLandmark(l)
		}
	}
	return s.choose(&sub, aspect)
}

// top looks straight down, the same way up as the plan, through a lens so long that little leans.
func (s *studio) top(aspect float64) render.Camera {
	sub := subject{lens: 12 * degree, margin: 0.94}
	for _, p := range s.course.Site.Boundary {
		sub.outline = append(sub.outline, p.At(s.course.Ground.At(p)))
	}
	for _, h := range s.course.Holes {
		sub.outline = append(sub.outline, holeOutline(&h)...)
	}
	return sub.fit(geom.Vec3{Y: -1}, aspect)
}

// flight returns the flythrough's camera.
func (s *studio) flight(time, aspect float64) render.Camera {
	pose := s.course.Flight.At(time)
	return widened(render.Camera{Eye: pose.Position, Target: pose.Target, FOV: s.course.Flight.FieldOfView}, edit.UsualAspect, aspect)
}

func raised(p geom.Vec3, by float64) geom.Vec3 { return p.Add(geom.Vec3{Y: by}) }

// holeOutline returns the corners of a hole's tiles and of its modelled obstacles, and the top of its flag.
func holeOutline(h *course.Hole) []geom.Vec3 {
	points := []geom.Vec3{raised(h.Cup, dimension.FlagHeight)}
	for _, t := range h.Tiles {
		points = append(points, t.Vertices...)
	}
	for _, o := range h.Objects {
		if o.Kind == "" || o.Kind == obstacle.StandIn {
			continue
		}
		for _, f := range o.Faces {
			points = append(points, f.Vertices...)
		}
	}
	return points
}

// choose tries views from all round. It likes one that the subject fills, lit from the side, with
// nothing in the way.
func (s *studio) choose(sub *subject, aspect float64) render.Camera {
	type candidate struct {
		camera render.Camera
		merit  float64
	}
	var candidates []candidate
	for rank, pitch := range sub.pitches {
		for i := range bearings {
			from := geom.Vec2{X: 1}.Rotate(2 * math.Pi * (float64(i) + 0.5) / bearings)
			camera := sub.fit(from.Scale(-math.Cos(pitch)).At(-math.Sin(pitch)), aspect)
			merit := math.Sqrt(sub.fill(camera, aspect)/math.Sin(pitch)*0.5) + sideLightWeight*sideLight(from, s.sun)/2 +
				from.Dot(sub.front) + sub.facadeMerit(from) + sub.skylineMerit(camera, pitch) - pitchWeight*float64(rank)
			candidates = append(candidates, candidate{camera, merit})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.merit, a.merit) })
	best := candidate{candidates[0].camera, math.Inf(-1)}
	for _, c := range candidates {
		if c.merit <= best.merit {
			break // looking can only lower a view's merit
		}
		if c.merit -= s.obstruction(c.camera, sub, aspect, c.merit-best.merit); c.merit > best.merit {
			best = c
		}
	}
	return best.camera
}

// sideLight rates the light on a view from some side, from -1 to 1. The best comes from the side and a little
// behind the camera.
func sideLight(from geom.Vec2, sun geom.Vec3) float64 {
	const best = 85 * degree
	return math.Cos(2 * min(math.Abs(math.Acos(0.999*from.Dot(sun.Plan().Unit()))-best), math.Pi/2))
}

// fit returns the nearest camera that looks in a direction and has the whole outline in its picture.
func (sub *subject) fit(direction geom.Vec3, aspect float64) render.Camera {
	// A picture wider than the usual sees less above and below, not more at the sides. Past the
	// narrowest and the widest, the lens would be of no use.
	const narrowest, usual, widest = 0.2, 16.0 / 9, 6
	shape := min(max(aspect, narrowest), widest)
	half := math.Tan(sub.lens/2) / min(shape, 1) / max(shape/usual, 1)
	camera := render.Camera{Target: direction, FOV: 2 * math.Atan(half)}
	right, up, forward := camera.Axes()
	// Along each axis of the picture, two planes through the eye just touch the outline.
	wedge := func(axis geom.Vec3, slope float64) (middle, apex float64) {
		high, low := math.Inf(-1), math.Inf(1)
		for _, points := range [][]geom.Vec3{sub.outline, sub.setting} {
			for _, p := range points {
				x, z := p.Dot(axis), p.Dot(forward)
				high, low = max(high, x-slope*z), min(low, x+slope*z)
			}
		}
		return (high + low) / 2, (low - high) / (2 * slope)
	}
	x, backX := wedge(right, half*max(aspect, narrowest/8)*sub.margin)
	y, backY := wedge(up, half*sub.margin)
	back := min(backX, backY)
	if sub.skylineMerit(camera, math.Asin(-direction.Y)) > 0 {
		// From close by and this low, every shrub would hide the holes behind it. The camera stands back
		// and rises, which leaves the subject at the bottom of the picture and the skyline over it.
		const standOff = 0.04 // of the subject's diagonal
		back -= standOff * geom.Bounds(geom.Plan(sub.outline)...).Size().Len()
		y += (backY - back) * half * sub.margin
	}
	camera.Eye = right.Scale(x).Add(up.Scale(y)).Add(forward.Scale(back))
	depth := 0.0
	for _, p := range sub.outline {
		depth += p.Sub(camera.Eye).Dot(forward) / float64(len(sub.outline))
	}
	camera.Target = camera.Eye.Add(forward.Scale(depth))
	return camera
}

// fill returns the share of the picture inside an octagon drawn round the outline.
func (sub *subject) fill(camera render.Camera, aspect float64) float64 {
	right, up, forward := camera.Axes()
	half := math.Tan(camera.FOV / 2)
	upright, diagonal := geom.Bounds(), geom.Bounds()
	for _, p := range sub.outline {
		to := p.Sub(camera.Eye)
		k := 1 / (2 * half * to.Dot(forward))
		x, y := to.Dot(right)*k/aspect, to.Dot(up)*k
		upright = upright.Union(geom.Rect{Min: geom.Vec2{X: x, Z: y}, Max: geom.Vec2{X: x, Z: y}})
		diagonal = diagonal.Union(geom.Rect{Min: geom.Vec2{X: x + y, Z: x - y}, Max: geom.Vec2{X: x + y, Z: x - y}})
	}
	area := upright.Size().X * upright.Size().Z
	for _, cut := range []float64{
		upright.Max.X + upright.Max.Z - diagonal.Max.X, diagonal.Min.X - upright.Min.X - upright.Min.Z,
		upright.Max.X - upright.Min.Z - diagonal.Max.Z, diagonal.Min.Z - upright.Min.X + upright.Max.Z,
	} {
		area -= cut * cut / 2
	}
	return max(area, 0)
}

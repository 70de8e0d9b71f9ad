package export

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const (
	eyeHeight = 1.6 // m
	// The lens widens from the first of these to the second to take in what is tall. Each is from the bottom
	// of a picture of the usual shape to its top.
	standingLens, widestStandingLens = 50 * degree, 68 * degree
)

// What counts against a place to stand, against 1 for a subject that can't be seen.
const (
	clutterWeight = 2.5  // for a picture full of what is nearer than the subject
	anchorWeight  = 0.5  // for an anchor that can't be seen
	apronWeight   = 3.0  // for all of the apron hidden
	turnWeight    = 0.16 // for the square of each radian round from the best side
	paceWeight    = 0.06 // for each step down the list of distances
)

// A standpoint is a view from a person's height, for which a place is to be found.
type standpoint struct {
	anchor    geom.Vec3   // on the ground; the eye stands back from it, and it should show
	facing    geom.Vec2   // the best way to look at it
	distances []float64   // m back from it, in order of liking
	sights    []geom.Vec3 // points that should be in the picture, and not hidden
	apron     []geom.Vec3 // points about the anchor, close enough together to find a railing before them
	tops      []geom.Vec3 // points that the top of the picture should not cut off
	focus     geom.Vec3
	pitch     float64 // upwards, if the sights allow it
	// floor returns the height that one stands at, or false where one can't.
	floor func(geom.Vec2) (float64, bool)
}

// tee returns the view of a player who is about to play a hole.
func (s *studio) tee(h *course.Hole, aspect float64) render.Camera {
	const opening = 3.0 // m along the line of play, which give the way that the player faces
	ahead := h.Cup
	if i := slices.IndexFunc(h.Line, func(p geom.Vec3) bool { return p.Dist(h.Tee) > opening }); i >= 0 {
		ahead = h.Line[i]
	}
	const flagSights = 8 // the flag counts for this many points of the green
	flag := raised(h.Cup, 0.8*dimension.FlagHeight)
	view := standpoint{
		anchor: h.Tee, facing: ahead.Sub(h.Tee).Plan().Unit().Add(h.Cup.Sub(h.Tee).Plan().Unit().Scale(0.6)).Unit(),
		distances: []float64{2.4, 3, 1.9, 3.7, 1.2, 0.4},
		sights:    append(inTheOpen(greenSights(h, holeSights/2), s.course.Landmarks), slices.Repeat([]geom.Vec3{flag}, flagSights)...),
		tops:      holeOutline(h),
		focus:     h.Tee.Lerp(h.Cup, 0.5), pitch: -10 * degree,
		floor: func(p geom.Vec2) (float64, bool) {
			const bank = 0.9 // m; the highest that the ground may be over the tee
			return h.Tee.Y, surface(s.course, p) < h.Tee.Y+bank
		},
	}
	const apronReach, apronSights = 2.2, 400 // m; over the whole green
	view.apron = slices.DeleteFunc(greenSights(h, apronSights), func(p geom.Vec3) bool { return p.Dist(h.Tee) > apronReach })
	view.apron = slices.Compact(view.apron)
	for _, l := range s.course.Landmarks {
		view.tops = append(view.tops, landmarkOutline(l)...)
	}
	return s.stand(&view, aspect)
}

// gate returns the view of a visitor who walks up to the entrance.
func (s *studio) gate(aspect float64) render.Camera {
	g := s.course.Gate
	// From a little to the side the arch shows its depth, and the kiosk shows beyond it.
	const slant = 0.25
	kioskSide := g.Inward.Left().Scale(math.Copysign(slant, geom.Bounds(g.Kiosk...).Centre().Sub(g.Position.Plan()).Dot(g.Inward.Left())))
	view := standpoint{
		anchor: g.Position, facing: g.Inward.Add(kioskSide).Unit(), distances: []float64{6, 7.2, 5, 8.6, 3.8},
		focus: raised(g.Position, eyeHeight), pitch: 3 * degree,
		floor: func(p geom.Vec2) (float64, bool) {
			// Where the land falls away, the visitor comes by a deck.
			const drop = 0.5 // m
			return max(surface(s.course, p), g.Position.Y-drop), true
		},
	}
	// The sights stand out from the arch and the kiosk, which would otherwise hide them.
	const clearance, halfArch = 0.7, 1.8 // m
	before := g.Position.Sub(g.Inward.Scale(clearance).At(0))
	for _, side := range []float64{-1, -0.5, 0, 0.5, 1} {
		p := before.Add(g.Inward.Left().Scale(side * halfArch).At(0))
		view.sights = append(view.sights, raised(p, eyeHeight/2), raised(p, dimension.ArchHeight-clearance), raised(p, dimension.ArchHeight))
	}
	for _, p := range g.Kiosk {
		view.sights = append(view.sights, p.At(g.Position.Y+dimension.KioskHeight))
	}
	return s.stand(&view, aspect)
}

// stand tries places on arcs behind a standpoint's anchor, and returns the best view.
func (s *studio) stand(view *standpoint, aspect float64) render.Camera {
	// Failing all else, one can stand on the anchor itself.
	best, least := view.aim(raised(view.anchor, eyeHeight), aspect), math.Inf(1)
	for rank, distance := range view.distances {
		for _, turn := range []float64{0, 12, -12, 24, -24, 38, -38, 55, -55} {
			place := view.anchor.Plan().Sub(view.facing.Rotate(turn * degree).Scale(distance))
			cost := paceWeight*float64(rank) + turnWeight*turn*degree*turn*degree
			floor, firm := view.floor(place)
			if !firm || cost >= least {
				continue
			}
			camera := view.aim(place.At(floor+eyeHeight), aspect)
			if cost += s.spoilt(camera, view, aspect); cost < least {
				best, least = camera, cost
			}
		}
	}
	return best
}

// aim turns a camera at an eye towards the middle of the sights. A picture narrower than the usual
// sees more above and below.
func (view *standpoint) aim(eye geom.Vec3, aspect float64) render.Camera {
	ahead := view.anchor.Sub(eye).Plan().Add(view.facing).Unit()
	angles := func(p geom.Vec3) geom.Vec2 {
		to := p.Sub(eye)
		return geom.Vec2{X: math.Atan2(to.Plan().Dot(ahead.Left()), to.Plan().Dot(ahead)), Z: math.Atan2(to.Y, to.Plan().Len())}
	}
	anchor := angles(view.anchor)
	spread := geom.Bounds(anchor)
	for _, p := range view.sights {
		spread = spread.Union(geom.Bounds(angles(p)))
	}
	const footroom, headroom, usual = 6 * degree, 7 * degree, 16.0 / 9
	// The horizon always shows, with some sky if the lens can take it in.
	bottom, top := anchor.Z-footroom, max(spread.Max.Z, 0)+headroom
	wished := max(top, 2*headroom)
	for _, p := range view.tops {
		if at := angles(p); at.X > spread.Min.X-headroom && at.X < spread.Max.X+headroom {
			wished = max(wished, at.Z+headroom/2)
		}
	}
	least := 2 * math.Atan(math.Tan(standingLens/2)*math.Sqrt(max(usual/aspect, 1)))
	fov := min(max(least, min(wished-bottom, widestStandingLens)), 90*degree)
	// If the sights don't all fit, the anchor stays in the picture at the sides, and the highest at the top.
	across := 0.7 * math.Atan(math.Tan(fov/2)*aspect)
	yaw := min(max((spread.Min.X+spread.Max.X)/2, anchor.X-across), anchor.X+across)
	pitch := max(min(max(view.pitch, wished-fov/2), bottom+fov/2), top-fov/2)
	plan := ahead.Scale(math.Cos(yaw)).Add(ahead.Left().Scale(math.Sin(yaw)))
	forward := plan.Scale(math.Cos(pitch)).At(math.Sin(pitch))
	depth := max(view.focus.Sub(eye).Dot(forward), 1)
	return render.Camera{Eye: eye, Target: eye.Add(forward.Scale(depth)), FOV: fov}
}

// spoilt returns the cost of what a camera misses, and of what stands between it and the anchor.
func (s *studio) spoilt(camera render.Camera, view *standpoint, aspect float64) float64 {
	missed := func(points ...geom.Vec3) float64 {
		framed := slices.DeleteFunc(slices.Clone(points), func(p geom.Vec3) bool { return !frames(camera, aspect, p) })
		return float64(len(points)-len(framed)+s.renderer.Hidden(camera.Eye, framed)) / float64(len(points))
	}
	cost := missed(view.sights...) + anchorWeight*missed(raised(view.anchor, sightHeight))
	if len(view.apron) > 0 {
		cost += apronWeight * float64(s.renderer.Hidden(camera.Eye, view.apron)) / float64(len(view.apron))
	}
	// The probes stop short of the rails and the ground, so only what is tall can hide them.
	const knee, least, most = 0.45, 2.5, 4.5 // m
	reach := min(max(view.anchor.Sub(camera.Eye).Plan().Len()+knee, least), most)
	ends := probes(camera, aspect)
	for i, p := range ends {
		step := p.Sub(camera.Eye).Scale(reach / camera.Eye.Dist(camera.Target))
		if fall := eyeHeight - knee; -step.Y > fall {
			step = step.Scale(fall / -step.Y)
		}
		ends[i] = camera.Eye.Add(step)
	}
	clutter := float64(s.renderer.Hidden(camera.Eye, ends)) / float64(len(ends))
	// The root makes even a post count.
	return cost + clutterWeight*(clutter+math.Sqrt(clutter)/4)
}

// frames reports whether a point is within a camera's picture.
func frames(camera render.Camera, aspect float64, p geom.Vec3) bool {
	right, up, forward := camera.Axes()
	to := p.Sub(camera.Eye)
	half := to.Dot(forward) * math.Tan(camera.FOV/2)
	return math.Abs(to.Dot(right)) < half*aspect && math.Abs(to.Dot(up)) < half
}

package export

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/edit"
	"github.com/puttscape/puttscape/internal/gfx/render"
)

// A viewpoint is the middle of a shot that a trailer could have.
type viewpoint struct {
	*sight
	camera render.Camera
	focus  geom.Vec3
	merit  float64
	// stage counts the looks that its merit has had since the rays: a survey of depths and nodes, and then a picture.
	stage     int
	landmarks []string // that are large in it
	staleness float64  // what counts against it for being like those that are picked
}

// likeness returns 1 for two viewpoints that give the same picture, and 0 for two that have little in common.
func (v *viewpoint) likeness(other *viewpoint) float64 {
	_, _, a := v.camera.Axes()
	_, _, b := other.camera.Axes()
	reach := min(v.camera.Eye.Dist(v.focus), other.camera.Eye.Dist(other.focus))
	return max(1-v.camera.Eye.Dist(other.camera.Eye)/(1.2*reach), 0) * max(a.Dot(b), 0)
}

// time returns the scene's time in the middle of a stretch of the flight, or else 0.
func (v *viewpoint) time() float64 { return (v.flown[0] + v.flown[1]) / 2 }

// placesOf returns viewpoints from all round a sight, with the merit that rays can find, or the one of a stretch of the flight.
func (sc *scout) placesOf(one *sight) (views []*viewpoint) {
	if one.flown != [2]float64{} {
		return []*viewpoint{sc.fromFlight(one)}
	}
	const bearings, third, buried = 16, 0.24, 5 // a count; how far across the picture the sight stands; a cost
	focus := one.middle()
	for _, pitch := range one.angles {
		for i := range bearings {
			from := geom.Vec2{X: 1}.Rotate(2 * math.Pi * float64(i) / bearings)
			across := 0.0
			if one.kind == gateSight {
				from = one.front.Unit().Rotate(float64(i-bearings/2) * 5 * degree)
			} else if one.kind == landmarkSight && sc.aspect > 1 {
				// It stands on the third that leaves the course beside it in the picture.
				across = math.Copysign(third, sc.centre.Sub(focus).Plan().Dot(from.Scale(-1).Left()))
			}
			place := func(distance float64) render.Camera {
				return sc.aimed(focus.Add(from.Scale(distance).At(distance*math.Tan(pitch))), focus, one, across)
			}
			v := &viewpoint{sight: one, camera: place(one.standBack(place, sc.aspect, one.margin)), focus: focus}
			v.merit = from.Dot(one.front) + trailerLightWeight*sideLight(from, sc.light)/2 - hiddenTrailerWeight*sc.hiddenShare(v.camera.Eye, &one.mark)
			if v.camera.Eye.Y < surface(sc.course, v.camera.Eye.Plan())+min(0.1*v.camera.Eye.Dist(focus), 1.2) {
				v.merit -= buried
			}
			views = append(views, v)
		}
	}
	return views
}

// aimed returns a camera that has a point some way across its picture, and tilts up from it as far as it
// may to take in the horizon.
func (sc *scout) aimed(eye, focus geom.Vec3, one *sight, across float64) render.Camera {
	const lowest = 0.42 // of the point in the picture, whose foot is 1
	camera := widened(render.Camera{Eye: eye, FOV: edit.FieldOfView(one.lens)}, edit.UsualAspect, sc.aspect)
	to, half := focus.Sub(eye), math.Tan(camera.FOV/2)
	down := math.Atan2(-to.Y, to.Plan().Len())
	pitch := max(min(down, math.Atan(one.horizon*half)), down-math.Atan(lowest*half))
	heading := to.Plan().Unit().Rotate(math.Atan(across * half * sc.aspect))
	camera.Target = eye.Add(heading.Scale(math.Cos(pitch)).At(-math.Sin(pitch)).Scale(to.Len()))
	return camera
}

// fromFlight returns the middle of a stretch of the flight, with the merit of how the camera moves and of a horizon.
func (sc *scout) fromFlight(one *sight) *viewpoint {
	const (
		stillWeight, lively    = 0.5, 0.08       // for a camera that stands; shares of the way to its target a second
		whipWeight, steadyTurn = 2.0, 9 * degree // for each radian a second more than this
		directedMerit          = 0.25            // as much as the best light and the best side give any other
	)
	v := &viewpoint{sight: one}
	v.camera = sc.flight(v.time(), sc.aspect)
	v.focus = v.camera.Target
	first, last, length := sc.flight(one.flown[0], sc.aspect), sc.flight(one.flown[1], sc.aspect), one.flown[1]-one.flown[0]
	_, _, a := first.Axes()
	_, _, b := last.Axes()
	pace, turn := first.Eye.Dist(last.Eye)/v.camera.Eye.Dist(v.focus)/length, math.Acos(min(a.Dot(b), 1))/length
	v.merit = -stillWeight*max(1-pace/lively, 0) - whipWeight*max(turn-steadyTurn, 0)
	if -min(a.Y, b.Y) < math.Sin(v.camera.FOV/2) {
		v.merit += directedMerit
	}
	return v
}

// survey adds the merit of what is in a viewpoint's picture. A stretch of the flight is judged by its ends too.
func (sc *scout) survey(v *viewpoint) {
	seen := sc.census(v.camera, v.sight, v.focus, v.time())
	merit := seen.merit(v.sight)
	if v.flown != [2]float64{} {
		worst := math.Inf(1)
		for _, time := range v.flown {
			camera := sc.flight(time, sc.aspect)
			worst = min(worst, sc.census(camera, v.sight, camera.Target, time).merit(v.sight))
		}
		merit = (merit + worst) / 2
	}
	v.merit, v.landmarks = v.merit+merit, seen.landmarks
}

// A move is a way to pass through a viewpoint. Its parts are for each second, in shares of the distance to the focus.
type move struct {
	name             string
	in, round, climb float64
	liking           float64
}

func (k sightKind) moves() []move {
	push, rise := move{"push", 0.095, 0, 0, 0}, move{"rise", 0.02, 0.04, 0.07, 0}
	left, right := move{"left", 0.015, -0.14, 0, 0.03}, move{"right", 0.015, 0.14, 0, 0.03}
	switch k {
	case vistaSight:
		return []move{{"push", 0.07, 0.035, -0.012, 0}, {"push", 0.07, -0.035, -0.012, 0}}
	case closingSight:
		return []move{{"pull", -0.025, 0.025, 0.008, 0}, {"pull", -0.025, -0.025, 0.008, 0}}
	case gateSight:
		return []move{{"push", 0.14, 0, 0, 0.45}, left, right}
	case dropSight:
		return []move{{"left", 0.06, -0.05, 0, 0}, {"right", 0.06, 0.05, 0, 0}}
	}
	return []move{push, rise, left, right}
}

// move returns the shot of a viewpoint that starts at a time of the film, and the name of its move. That is the one
// which touches nothing, has the best pictures at its ends, and is not the same as the one before.
func (sc *scout) move(v *viewpoint, start, length float64, previous string) (best edit.Shot, name string) {
	const repeatWeight, gentleWeight, mishapWeight = 0.2, 0.3, 10
	const longestMove = 6 // s; a longer shot goes no farther
	if v.flown != [2]float64{} {
		whole := sc.course.Flight.Duration()
		from := max(tenths(min((v.flown[0]+v.flown[1]-length)/2, whole-length-0.1)), 0)
		return edit.Shot{Flight: edit.Whole, From: &from, To: new(edit.Rounded(from + length))}, ""
	}
	var time *float64
	if v.cue != 0 {
		start = edit.Rounded(v.cue - length)
		time = &start
	}
	bestMerit, moves, clock := math.Inf(-1), v.kind.moves(), func(t float64) float64 { return start + t }
	// A gentler move is only for a viewpoint that is hemmed in.
	const spoilt = 1.7 // the merit that the picture's ends may lack, besides that of its light
	for _, vigour := range []float64{1, 0.4, 0.1} {
		shots, merits := make([]edit.Shot, len(moves)), make([]float64, len(moves))
		sc.each(len(moves), func(i int) {
			shots[i] = edit.Shot{Seconds: &length, Lens: &v.lens, Ease: new(false), Time: time, Keys: v.keys(moves[i], vigour*min(length, 1.5+0.5*length, longestMove))}
			path, worst := shots[i].Keyed(), math.Inf(1)
			for _, t := range []float64{0, length} {
				camera := widened(path(t), edit.UsualAspect, sc.aspect)
				worst = min(worst, sc.census(camera, v.sight, v.focus, clock(t)).merit(v.sight)-hiddenTrailerWeight*sc.hiddenShare(camera.Eye, &v.mark))
			}
			merits[i] = worst + moves[i].liking - gentleWeight*(1-vigour) - mishapWeight*float64(len(sc.mishaps(length, path, clock)))
		})
		for i, merit := range merits {
			if moves[i].name == previous {
				merit -= repeatWeight
			}
			if merit > bestMerit {
				best, name, bestMerit = shots[i], moves[i].name, merit
			}
		}
		if bestMerit > v.merit-spoilt {
			break
		}
	}
	return best, name
}

// keys returns the start, the middle and the end of some seconds of a move through the viewpoint.
func (v *viewpoint) keys(m move, seconds float64) (keys []edit.Key) {
	reach := v.camera.Eye.Dist(v.focus)
	for _, share := range []float64{-0.5, 0, 0.5} {
		t := share * seconds
		moved := func(p geom.Vec3) geom.Vec3 {
			p = p.Sub(v.focus).Scale(1 - m.in*t)
			return v.focus.Add(p.Plan().Rotate(m.round * t).At(p.Y))
		}
		// A climb starts nearly at the viewpoint, below which may be the ground.
		keys = append(keys, edit.KeyAt(raised(moved(v.camera.Eye), m.climb*reach*(t+math.Copysign(0.3, m.climb)*seconds)), moved(v.camera.Target)))
	}
	return keys
}

package export

import (
	"cmp"
	"math"
	"slices"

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
}

// likeness returns 1 for two viewpoints that give the same picture, and 0 for two that have little in common.
func (v *viewpoint) likeness(other *viewpoint) float64 {
	_, _, a := v.camera.Axes()
	_, _, b := other.camera.Axes()
	reach := min(v.camera.Eye.Dist(v.focus), other.camera.Eye.Dist(other.focus))
	return max(1-v.camera.Eye.Dist(other.camera.Eye)/(1.2*reach), 0) * max(a.Dot(b), 0)
}

// look returns the better viewpoints of each sight. Rays rule out most places, small pictures of depths and nodes rank
// the rest, and the best are drawn to judge their light.
func (sc *scout) look(sights []sight) (all []*viewpoint) {
	const surveyed, drawn = 7, 3
	best := func(views []*viewpoint, n int) []*viewpoint {
		slices.SortStableFunc(views, func(a, b *viewpoint) int { return cmp.Compare(b.merit, a.merit) })
		// Near neighbours would fail or please alike.
		var kept []*viewpoint
		for _, most := range []float64{0.6, 1} {
			for _, v := range views {
				if len(kept) < n && !slices.ContainsFunc(kept, func(k *viewpoint) bool { return k == v || k.likeness(v) > most }) {
					kept = append(kept, v)
				}
			}
		}
		return kept
	}
	for i := range sights {
		one := &sights[i]
		if one.flown != [2]float64{} {
			all = append(all, sc.lookFromFlight(one))
			continue
		}
		effort := 1
		if one.kind == vistaSight || one.kind == closingSight {
			effort = 2 // every trailer has them
		}
		views := best(sc.placesRound(one), effort*surveyed)
		for _, v := range views {
			v.merit += sc.composition(v.camera, one, v.focus, 0)
		}
		for _, v := range best(views, effort*drawn) {
			v.merit += sc.brilliance(v.camera, 0)
			all = append(all, v)
		}
	}
	return all
}

// placesRound returns viewpoints from all round a sight, with the merit that rays can find.
func (sc *scout) placesRound(one *sight) (views []*viewpoint) {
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
			v := &viewpoint{one, place(one.standBack(place, sc.aspect, one.margin)), focus, 0}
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

// lookFromFlight judges a stretch of the flight by its start, its middle and its end, and by how the camera moves.
func (sc *scout) lookFromFlight(one *sight) *viewpoint {
	const (
		stillWeight, lively    = 0.5, 0.08       // for a camera that stands; shares of the way to its target a second
		whipWeight, steadyTurn = 2.0, 9 * degree // for each radian a second more than this
	)
	middle, length := (one.flown[0]+one.flown[1])/2, one.flown[1]-one.flown[0]
	camera, first, last := sc.flight(middle, sc.aspect), sc.flight(one.flown[0], sc.aspect), sc.flight(one.flown[1], sc.aspect)
	v := &viewpoint{one, camera, camera.Target, sc.composition(camera, one, camera.Target, middle)}
	v.merit = (v.merit + min(sc.composition(first, one, first.Target, one.flown[0]), sc.composition(last, one, last.Target, one.flown[1]))) / 2
	_, _, a := first.Axes()
	_, _, b := last.Axes()
	pace, turn := first.Eye.Dist(last.Eye)/camera.Eye.Dist(camera.Target)/length, math.Acos(min(a.Dot(b), 1))/length
	v.merit += sc.brilliance(camera, middle) - stillWeight*max(1-pace/lively, 0) - whipWeight*max(turn-steadyTurn, 0)
	return v
}

// A move is a way to pass through a viewpoint. Its parts are for each second, in shares of the distance to the focus.
type move struct {
	name             string
	in, round, climb float64
	liking           float64
}

func (k sightKind) moves() []move {
	push, rise := move{"push", 0.075, 0, 0, 0}, move{"rise", 0.015, 0.02, 0.055, 0}
	left, right := move{"left", 0.015, -0.11, 0, 0.03}, move{"right", 0.015, 0.11, 0, 0.03}
	switch k {
	case vistaSight:
		return []move{{"push", 0.06, 0.02, -0.012, 0}, {"push", 0.06, -0.02, -0.012, 0}}
	case closingSight:
		return []move{{"pull", -0.025, 0.025, 0.008, 0}, {"pull", -0.025, -0.025, 0.008, 0}}
	case gateSight:
		return []move{{"push", 0.11, 0, 0, 0.2}, left, right}
	case dropSight:
		return []move{{"left", 0.06, -0.05, 0, 0}, {"right", 0.06, 0.05, 0, 0}}
	}
	return []move{push, rise, left, right}
}

// move returns the shot of a viewpoint that starts at a time of the film, and the name of its move. That is the one
// which touches nothing, has the best pictures at its ends, and is not the same as the one before.
func (sc *scout) move(v *viewpoint, start, length float64, previous string) (best edit.Shot, name string) {
	const repeatWeight, gentleWeight, mishapWeight = 0.2, 0.3, 10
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
	bestMerit := math.Inf(-1)
	for _, vigour := range []float64{1, 0.4, 0.1} {
		for _, m := range v.kind.moves() {
			shot := edit.Shot{Seconds: &length, Lens: &v.lens, Ease: new(false), Time: time, Keys: v.keys(m, vigour*min(length, 1+0.6*length))}
			path, clock := shot.Keyed(), func(t float64) float64 { return start + t }
			merit := math.Inf(1)
			for _, t := range []float64{0, length} {
				camera := widened(path(t), edit.UsualAspect, sc.aspect)
				merit = min(merit, sc.composition(camera, v.sight, v.focus, clock(t))-hiddenTrailerWeight*sc.hiddenShare(camera.Eye, &v.mark))
			}
			if merit += m.liking - gentleWeight*(1-vigour); m.name == previous {
				merit -= repeatWeight
			}
			if merit > bestMerit {
				merit -= mishapWeight * float64(len(sc.mishaps(length, path, clock)))
			}
			if merit > bestMerit || best.Keys == nil {
				best, name, bestMerit = shot, m.name, merit
			}
		}
		if bestMerit > v.merit-1 {
			break // a gentler move is only for a viewpoint that is hemmed in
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

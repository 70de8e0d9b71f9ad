package greens

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// laySleepers butts baulks of timber end to end. A dark groove parts each from the next, and pegs hold it.
func (e *edger) laySleepers(s side) {
	const variety, groove, chamfer = 0.5, 0.012, 0.011 // a share, m, m
	const top, edge = dimension.RailHeight, chamfer / dimension.RailWidth
	joint := mould{face: top - 3*chamfer, crown: top - 2*chamfer, shoulder: top - 3*chamfer, front: edge, back: 1 - edge}
	joints := e.joints(s, e.pick(1.4, 1, 1), variety)
	for k, to := range joints[1:] {
		from, lift, cut := joints[k], 0.012*e.random.Float64(), min(groove, (to-joints[k])/3)
		body := mould{face: top + lift - chamfer, crown: top + lift, shoulder: top + lift - chamfer, spread: 0.035, front: edge, back: 1 - edge}
		// Neighbours are paler and darker by turns, and some have weathered towards grey.
		tone, weathered := 1-0.32*float64(k%2)-0.16*e.random.Float64(), float32(0.2*e.random.Float64())
		pen := e.out.With(e.Materials.RailTimber()).Shifted(mesh.UV{U: e.random.Float64(), V: e.random.Float64()}).
			Tinted([3]float32{1 - weathered, 1 - weathered/2, 1}).Shaded(tone)
		ends := e.Materials.On(e.out, e.Materials.RailEnds)
		stops := s.stops(from, from+cut, to-cut, to)
		profiles := e.profiles(s, stops, body, body, joint)
		e.drawSkin(stops, profiles, sawn, darkJoints(pen, len(stops)))
		s.capEnds(ends, stops, profiles)
		e.peg(ends.Shaded(0.22), s, from, to, body)
	}
}

// peg drives a peg near each end of a sleeper that is long, wide and level enough.
func (e *edger) peg(pen mesh.Pen, s side, from, to float64, body mould) {
	const setIn, radius, steepest = 0.075, 0.014, 0.15 // m, m and a slope
	for _, d := range []float64{from + setIn, to - setIn} {
		if at := s.at(d); !e.Compact && math.Abs(s.at(d+radius).foot.Y-s.at(d-radius).foot.Y) < 2*radius*steepest &&
			to-from > 4*setIn && at.reach > 0.9*dimension.RailWidth {
			top := e.profile(at, body)
			parts.Peg(pen, top[3].Lerp(top[4], 0.5), geom.Vec3{Y: 1}, radius)
		}
	}
}

// profiles moulds a piece at its stops, from its head to its tail. The first and the last stop are joints.
func (e *edger) profiles(s side, stops []float64, head, tail, joint mould) []shape.Facet {
	profiles := make([]shape.Facet, len(stops))
	for i, d := range stops {
		if i > 0 && i < len(stops)-1 {
			profiles[i] = e.profile(s.at(d), head.lerp(tail, (d-stops[0])/(stops[len(stops)-1]-stops[0])))
		} else {
			profiles[i] = e.profile(s.at(d), joint)
		}
	}
	return profiles
}

// layStones sets rounded stones, no two alike, each dressed flat on the side that the ball meets.
func (e *edger) layStones(s side) {
	const variety, rounding = 0.6, 0.035 // a share, m
	joint := mould{face: 0.05, crown: 0.052, shoulder: 0.02, front: 0.2, back: 0.7}
	joints := e.joints(s, e.pick(0.7, 0.45, 0.32), variety)
	for k, to := range joints[1:] {
		from, cut := joints[k], min(rounding, (to-joints[k])/3)
		warmth := float32(0.14 * e.random.Float64())
		pen := e.out.With(e.Materials.RailStone()).Shifted(mesh.UV{U: e.random.Float64(), V: e.random.Float64()}).
			Tinted([3]float32{1, 1 - warmth/2, 1 - warmth}).Shaded(0.5 + 0.4*e.random.Float64())
		stops := s.stops(from, from+cut, to-cut, to)
		size := e.random.Float64()
		profiles := e.profiles(s, stops, e.stoneEnd(size), e.stoneEnd(size), joint)
		e.drawSkin(stops, profiles, rounded, darkJoints(pen, len(stops)))
		s.capEnds(pen, stops, profiles)
	}
}

// stoneEnd moulds one end of a stone, whose size is from 0 to 1.
func (e *edger) stoneEnd(size float64) mould {
	size = (size + e.random.Float64()) / 2
	return mould{
		face: 0.06 + 0.04*size, crown: 0.07 + 0.075*size, shoulder: 0.03 + 0.07*size, spread: 0.02 + 0.2*size*e.random.Float64() + 0.05*size,
		front: 0.08 + 0.18*e.random.Float64(), back: 0.6 + 0.3*e.random.Float64(), toe: 0.25,
	}
}

// layTurf banks the lawn up against a kerb of boards.
func (e *edger) layTurf(s side) {
	const stride, swell = 0.4, 0.7 // m
	pen := e.out.With(e.Materials.RailTurf())
	stops := s.stops(e.joints(s, stride, 0)...)
	profiles := make([]shape.Facet, len(stops))
	for i, d := range stops {
		// The swell depends only on the place, so that two sides agree at their corner.
		at := s.at(d)
		lump := 0.5 + 0.5*math.Sin(at.foot.X*math.Pi/swell)*math.Sin(at.foot.Z*math.Pi/swell+1)
		profiles[i] = e.profile(at, mould{
			face: dimension.RailHeight, crown: dimension.RailHeight, shoulder: 0.025 + 0.02*lump, spread: 0.24 + 0.05*lump, front: 0.13, back: 0.36, toe: 0.4,
		})
	}
	timber := e.out.With(e.Materials.RailTimber())
	e.drawSkin(stops, profiles, board, func(int, int) mesh.Pen { return timber })
	e.drawSkin(stops, profiles, bank, func(int, int) mesh.Pen { return pen })
	s.capEnds(pen, stops, profiles)
	if own, _ := kit.ChangeTo(e.Theme, e.Materials.RailTurf().Material.Name); own.Texture != nil {
		return // it may be anything but grass
	}
	for i, next := range profiles[1:] {
		e.drawTufts(profiles[i], next, stops[i+1]-stops[i])
	}
}

// drawTufts grows blades on the back of a bank of turf. They lean outwards, so that none hides the ball.
func (e *edger) drawTufts(from, to shape.Facet, length float64) {
	perMetre := e.pick(4, 24, 80)
	for range int(perMetre*length + e.random.Float64()) {
		corner, across := 3+e.random.IntN(2), e.random.Float64()
		root := from[corner].Lerp(from[corner+1], across).Lerp(to[corner].Lerp(to[corner+1], across), e.random.Float64())
		out := from[5].Sub(from[2]).Plan()
		if out.Len() > 1.4*dimension.RailWidth { // a narrow bank may be beside another lane
			drawBlade(e.out.With(e.Materials.RailBlades()), root.Sub(geom.Vec3{Y: 0.005}), out.Unit().Left().Scale(-0.012).Rotate(1.6*(e.random.Float64()-0.5)), e.random)
		}
	}
}

// pick returns the one of three values that goes with the detail. A compact scene takes the lowest.
func (e *edger) pick(low, medium, high float64) float64 {
	if e.Compact {
		return low
	}
	return e.Detail.Pick(low, medium, high)
}

package shape

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// Between returns the transects to add after the i-th of a band, so that no chord of either edge strays by
// more than a tolerance from the curve that it was sampled from. Straights and sharp corners get none.
func Between(band []Transect, i int, tolerance float64) (added []Transect) {
	const most = 6 // pieces
	bows := [2]geom.Vec2{bow(band, i, Left), bow(band, i, Right)}
	pieces := min(math.Ceil(math.Sqrt(max(bows[Left].Len(), bows[Right].Len())/tolerance)), most)
	for k := 1.0; k < pieces; k++ {
		t := k / pieces
		s := band[i].Lerp(band[i+1], t)
		for side := range s.Edges {
			s.Edges[side] = s.Edges[side].Add(bows[side].Scale(4 * t * (1 - t)))
		}
		added = append(added, s)
	}
	return added
}

// Rounded returns a band with all that [Between] adds.
func Rounded(band []Transect, tolerance float64) (all []Transect) {
	for i, s := range band {
		if all = append(all, s); i+1 < len(band) {
			all = append(all, Between(band, i, tolerance)...)
		}
	}
	return all
}

// bow returns the way from the middle of the i-th chord of an edge to its arc. The arc's curvature is that at
// the chord's ends, joined by the monotonised central limiter (van Leer 1977), so that nothing overshoots.
func bow(band []Transect, i int, side Side) geom.Vec2 {
	if len(band) < 3 {
		return geom.Vec2{}
	}
	curvature := func(k int) float64 {
		const shortest, sharpest = 1e-3, 0.6 // m; radians, past which it is a corner
		k = min(max(k, 1), len(band)-2)
		in, out := band[k].Edges[side].Sub(band[k-1].Edges[side]), band[k+1].Edges[side].Sub(band[k].Edges[side])
		turn := math.Atan2(in.Left().Dot(out), in.Dot(out))
		if min(in.Len(), out.Len()) < shortest || math.Abs(turn) > sharpest {
			return 0
		}
		return 2 * turn / (in.Len() + out.Len())
	}
	const deepest = 0.015 // m; a long chord is a true straight, which others keep clear of as it is
	a, b := curvature(i), curvature(i+1)
	chord := band[i+1].Edges[side].Sub(band[i].Edges[side])
	depth := min(math.Abs(a+b)/2, 2*math.Abs(a), 2*math.Abs(b)) * chord.Dot(chord) / 8
	if a*b <= 0 {
		return geom.Vec2{}
	}
	return chord.Unit().Left().Scale(-math.Copysign(min(depth, deepest), a))
}

// Filleted returns a path whose corners are rounded off within a distance, in steps of no more than an angle.
func Filleted(path []geom.Vec3, reach, step float64) []geom.Vec3 {
	if len(path) < 3 {
		return path
	}
	out := []geom.Vec3{path[0]}
	for i := 1; i < len(path)-1; i++ {
		p := path[i]
		back, ahead := path[i-1].Sub(p), path[i+1].Sub(p)
		turn := math.Atan2(back.Cross(ahead).Len(), -back.Dot(ahead))
		if turn <= step {
			out = append(out, p)
			continue
		}
		cut, steps := min(reach, 0.45*back.Len(), 0.45*ahead.Len()), math.Ceil(turn/step)
		from, to := p.Add(back.Unit().Scale(cut)), p.Add(ahead.Unit().Scale(cut))
		for k := 0.0; k <= steps; k++ {
			out = append(out, from.Lerp(p, k/steps).Lerp(p.Lerp(to, k/steps), k/steps))
		}
	}
	return append(out, path[len(path)-1])
}

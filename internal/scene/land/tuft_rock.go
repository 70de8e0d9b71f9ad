package land

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// rockBand is how far from play grass grows against rock, in metres.
const rockBand = 7.0

// placesAgainst returns places along the line where the faces of some rock enter the ground.
func (s *sward) placesAgainst(rock []*mesh.Node) (all []tuftPlace) {
	const shortest, spacing, standOff = 0.12, 0.5, 0.07 // m
	for _, n := range rock {
		for _, part := range n.Mesh.Parts {
			for t := range slices.Chunk(part.Indices, 3) {
				face := []geom.Vec3{mesh.Widen(part.Positions[t[0]]), mesh.Widen(part.Positions[t[1]]), mesh.Widen(part.Positions[t[2]])}
				from := s.Terrain.FromPlay.At(face[0].Plan())
				if from > rockBand {
					continue
				}
				foot, meets := s.footOf(face)
				length := foot.A.Dist(foot.B)
				if !meets || length < shortest {
					continue
				}
				count, out := 1+int(length/spacing), mesh.Normal(face).Plan().Unit()
				for i := range count {
					at := foot.A.Lerp(foot.B, (float64(i)+0.5)/float64(count)).Add(out.Scale(standOff))
					hug := min(min(float64(i)+0.5, float64(count-i)-0.5)*length/float64(count)+standOff, longestStrip)
					weight := 5 * min(length/spacing, 1) / (1 + from*from/rockBand)
					all = append(all, tuftPlace{at, foot.B.Sub(foot.A).Unit(), hug, rng.At(s.seed+3, len(all), 0) / weight})
				}
			}
		}
	}
	return all
}

// footOf returns the line along which a triangle enters the ground, if it does.
func (s *sward) footOf(face []geom.Vec3) (foot geom.Segment, meets bool) {
	var over [3]float64
	for i, c := range face {
		over[i] = c.Y - s.Terrain.HeightAt(c.Plan())
	}
	ends := make([]geom.Vec2, 0, 2)
	for i, c := range face {
		if k := (i + 1) % 3; over[i] < 0 != (over[k] < 0) {
			ends = append(ends, c.Lerp(face[k], over[i]/(over[i]-over[k])).Plan())
		}
	}
	if len(ends) < 2 {
		return foot, false
	}
	return geom.Segment{A: ends[0], B: ends[1]}, true
}

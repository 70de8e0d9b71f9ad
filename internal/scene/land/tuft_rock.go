package land

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
)

// rockBand is how far from play grass grows against rock, in metres.
const rockBand = 7.0

// placesAgainst returns places along the line where the faces of some rock enter the ground.
func (s *sward) placesAgainst(rock *mesh.Node) []tuftPlace {
	return kit.Reuse(s.Builder, rock.Mesh, nil, kit.Meshed, func() (all []tuftPlace, _ geom.Rect) {
		for _, part := range rock.Mesh.Parts {
			for t := range slices.Chunk(part.Indices, 3) {
				if from := s.Terrain.FromFirstPlay.At(mesh.Widen(part.Positions[t[0]]).Plan()); from <= rockBand {
					face := []geom.Vec3{mesh.Widen(part.Positions[t[0]]), mesh.Widen(part.Positions[t[1]]), mesh.Widen(part.Positions[t[2]])}
					all = s.appendAgainst(all, face, from)
				}
			}
		}
		return all, rock.Mesh.Box().Plan(pose.Identity().Matrix())
	})
}

// appendAgainst adds the places that are taken along one face, which is some metres from play.
func (s *sward) appendAgainst(all []tuftPlace, face []geom.Vec3, from float64) []tuftPlace {
	const shortest, spacing, standOff = 0.12, 0.5, 0.07 // m
	foot, meets := s.footOf(face)
	length := foot.A.Dist(foot.B)
	if !meets || length < shortest {
		return all
	}
	count, out := 1+int(length/spacing), mesh.Normal(face).Plan().Unit()
	weight := 5 * min(length/spacing, 1) / (1 + from*from/rockBand)
	for i := range count {
		at := foot.A.Lerp(foot.B, (float64(i)+0.5)/float64(count)).Add(out.Scale(standOff))
		if rng.At(s.seed+3, millimetres(at.X), millimetres(at.Z)) < s.density*weight {
			hug := min(min(float64(i)+0.5, float64(count-i)-0.5)*length/float64(count)+standOff, longestStrip)
			all = append(all, tuftPlace{at, foot.B.Sub(foot.A).Unit(), hug})
		}
	}
	return all
}

// footOf returns the line along which a triangle enters the ground, if it does.
func (s *sward) footOf(face []geom.Vec3) (foot geom.Segment, meets bool) {
	var over [3]float64
	for i, c := range face {
		over[i] = c.Y - s.Terrain.Mesh.At(c.Plan())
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

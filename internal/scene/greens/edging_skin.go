package greens

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A finish is how the faces of an edging are shaded.
type finish int

const (
	sawn    finish = iota // flat, with sharp arrises
	rounded               // as one curved surface, but for the inner face
	board                 // only the inner face and its top, flat
	bank                  // only what lies behind a board, as one curved surface
)

// strips returns the corners of a profile, in the rows that are each shaded as one surface.
func (f finish) strips() [][]int {
	return [...][][]int{
		sawn:    {{1, 2}, {2, 3}, {3, 4}, {4, 5}, {5, 0}},
		rounded: {{1, 2}, {2, 3, 4, 5, 0}},
		board:   {{1, 2}, {2, 3}},
		bank:    {{3, 4, 5, 0}},
	}[f]
}

// tangent returns the direction of a line at the middle one of three points. On a rounded piece a short
// step counts as much as a long one, so that its ends curve away.
func (f finish) tangent(before, at, after geom.Vec3) geom.Vec3 {
	if f != rounded {
		return after.Sub(before)
	}
	return after.Sub(at).Unit().Add(at.Sub(before).Unit())
}

// A penAt gives the pen for a corner of one of a piece's profiles.
type penAt func(profile, corner int) mesh.Pen

// darkJoints shades the first and the last of so many profiles.
func darkJoints(pen mesh.Pen, profiles int) penAt {
	const shade = 0.25
	return func(profile, _ int) mesh.Pen {
		if profile == 0 || profile == profiles-1 {
			return pen.Shaded(shade)
		}
		return pen
	}
}

// drawSkin joins the profiles of a piece, which share their vertices along it. A buried underside is left out.
func (e *edger) drawSkin(stops []float64, profiles []shape.Facet, f finish, pen penAt) {
	strips, last := f.strips(), len(profiles)-1
	if f != board && slices.ContainsFunc(profiles, func(p shape.Facet) bool { return p[0].Y > e.Terrain.HeightAt(p[0].Plan()) }) {
		strips = append(strips, []int{0, 1})
	}
	for _, strip := range strips {
		var previous []uint32
		for i, profile := range profiles {
			ring, round := make([]uint32, len(strip)), float64(strip[0])*dimension.RailWidth
			for k, corner := range strip {
				at, before := profile[corner], profile[strip[max(k-1, 0)]]
				across := f.tangent(before, at, profile[strip[min(k+1, len(strip)-1)]])
				along := f.tangent(profiles[max(i-1, 0)][corner], at, profiles[min(i+1, last)][corner])
				round += at.Dist(before)
				ring[k] = pen(i, corner).Vertex(at, across.Cross(along), mesh.UV{U: stops[i], V: round})
				if i > 0 && k > 0 {
					pen(i, corner).Quad(previous[k-1], previous[k], ring[k], ring[k-1])
				}
			}
			previous = ring
		}
	}
}

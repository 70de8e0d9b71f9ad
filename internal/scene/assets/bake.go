package assets

import (
	"fmt"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/mesh/measure"
)

// mostBaked is the limit on the triangles of the fence and the obstacles, each of which is a reshaped copy of its model.
const mostBaked = 2_000_000

// A bakery gathers reshaped copies of models, in one part for each of theirs. Unlike a mesh.Builder, it keeps all
// that their materials were authored with.
type bakery struct {
	mesh.Mesh
	copies map[*mesh.Part]*mesh.Part
}

// add copies some parts and lights. place moves their points, and turn is near enough to it to turn their normals.
func (b *bakery) add(parts []*mesh.Part, lights []mesh.Light, place func(geom.Vec3) geom.Vec3, turn pose.Matrix) {
	for _, from := range parts {
		to := b.copyOf(from)
		for _, i := range from.Indices {
			to.Indices = append(to.Indices, uint32(len(to.Positions))+i)
		}
		for i, p := range from.Positions {
			to.Positions = append(to.Positions, mesh.Narrow(place(mesh.Widen(p))))
			to.Normals = append(to.Normals, mesh.Narrow(turn.Normal(mesh.Widen(from.Normals[i])).Unit()))
		}
		for _, t := range from.AuthoredTangents {
			turned := mesh.Narrow(turn.Direction(mesh.Widen([3]float32(t[:3]))).Unit())
			to.AuthoredTangents = append(to.AuthoredTangents, [4]float32{turned[0], turned[1], turned[2], t[3]})
		}
		for set, uvs := range from.AuthoredUVs {
			to.AuthoredUVs[set] = append(to.AuthoredUVs[set], uvs...)
		}
		to.UVs = append(to.UVs, from.UVs...)
		to.VertexColours = append(to.VertexColours, from.VertexColours...)
		to.Opacities = append(to.Opacities, from.Opacities...)
	}
	for _, l := range lights {
		l.Position, l.Direction = place(l.Position), turn.Direction(l.Direction).Unit()
		b.Lights = append(b.Lights, l)
	}
}

func (b *bakery) copyOf(from *mesh.Part) *mesh.Part {
	if b.copies == nil {
		b.copies = map[*mesh.Part]*mesh.Part{}
	}
	if b.copies[from] == nil {
		to := &mesh.Part{Material: from.Material}
		if from.AuthoredUVs != nil {
			to.AuthoredUVs = make([][][2]float32, len(from.AuthoredUVs))
		}
		b.copies[from], b.Parts = to, append(b.Parts, to)
	}
	return b.copies[from]
}

// bakeable returns the finest level of a model of which some copies keep to a budget, or else its coarsest. It is
// an error if they take the scene past its limit.
func (f *fitter) bakeable(c choice, copies, budget int) (parts []*mesh.Part, err error) {
	for _, level := range (ladder{}).of(c.Mesh) {
		if parts = level.Parts; copies*measure.Count(parts) <= budget {
			break
		}
	}
	if f.baked += copies * measure.Count(parts); f.baked > mostBaked {
		return nil, fmt.Errorf("%s has %d triangles, which takes the fence and the obstacles past their limit of %d in all; simplify it",
			c.Path, measure.Count(parts), mostBaked)
	}
	return parts, nil
}

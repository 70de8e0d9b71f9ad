package mesh

import (
	"math"
	"slices"
)

// How unlike two vertices at one place may be, and still become one.
const (
	weldCosine = 0.999 // of the angle between their normals
	weldShear  = 0.15  // the gap between their UVs, as a share of the height of the triangles that it skews
)

// Weld makes one vertex of those that lie at the same place and look the same. Faces are drawn one by one,
// so a smooth surface has each vertex several times over. No triangle moves, and every crease and seam stays.
func (m *Mesh) Weld() {
	for _, part := range m.Parts {
		part.weld()
	}
}

func (p *Part) weld() {
	slack := p.uvSlack()
	// The vertices that are kept at each place are chained, from the last back to the first.
	last, previous := make([]int, len(p.Positions)), make([]int, len(p.Positions))
	renumbered := make([]uint32, len(p.Positions))
	kept := make([]int, 0, len(p.Positions))
	for i, at := range firstAtPlace(p.Positions) {
		twin := last[at] - 1
		for twin >= 0 && !p.alike(i, twin, slack[i]) {
			twin = previous[twin]
		}
		if twin >= 0 {
			renumbered[i] = renumbered[twin]
			continue
		}
		previous[i], last[at] = last[at]-1, i+1
		renumbered[i], kept = uint32(len(kept)), append(kept, i)
	}
	for i, index := range p.Indices {
		p.Indices[i] = renumbered[index]
	}
	p.Positions, p.Normals, p.UVs = picked(p.Positions, kept), picked(p.Normals, kept), picked(p.UVs, kept)
	p.VertexColours, p.Opacities = picked(p.VertexColours, kept), picked(p.Opacities, kept)
}

// uvSlack returns how far each vertex may move in the texture.
func (p *Part) uvSlack() []float64 {
	slack := slices.Repeat([]float64{math.Inf(1)}, len(p.Positions))
	if p.UVs == nil {
		return slack
	}
	for t := range slices.Chunk(p.Indices, 3) {
		for k, i := range t {
			u, v := p.uvStep(int(t[(k+1)%3]), int(t[(k+2)%3]))
			du, dv := p.uvStep(int(t[(k+1)%3]), int(i))
			const shortest = 1e-9
			slack[i] = min(slack[i], weldShear*math.Abs(u*dv-v*du)/max(math.Sqrt(u*u+v*v), shortest))
		}
	}
	return slack
}

func (p *Part) uvStep(from, to int) (u, v float64) {
	return float64(p.UVs[to][0]) - float64(p.UVs[from][0]), float64(p.UVs[to][1]) - float64(p.UVs[from][1])
}

func (p *Part) alike(a, b int, slack float64) bool {
	if p.UVs != nil {
		if u, v := p.uvStep(a, b); u*u+v*v > slack*slack {
			return false
		}
	}
	return Widen(p.Normals[a]).Dot(Widen(p.Normals[b])) > weldCosine &&
		(p.VertexColours == nil || p.VertexColours[a] == p.VertexColours[b]) && (p.Opacities == nil || p.Opacities[a] == p.Opacities[b])
}

// picked returns the values at some indices, or nil if there are no values.
func picked[T any](values []T, indices []int) []T {
	if values == nil {
		return nil
	}
	out := make([]T, len(indices))
	for i, from := range indices {
		out[i] = values[from]
	}
	return out
}

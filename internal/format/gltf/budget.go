package gltf

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// reliefOf returns a material's normal map, or nil if it has none or that is left out.
func (e *encoder) reliefOf(m *mesh.Material) *mesh.Texture {
	if e.omitted[m.NormalMap] {
		return nil
	}
	return m.NormalMap
}

// countTangents notes the bytes of the tangents that a material's normal map has needed.
func (e *encoder) countTangents(m *mesh.Material, bytes int) {
	if e.reliefOf(m) != nil {
		e.tangentBytes[m.NormalMap] += bytes
	}
}

// faintestRelief returns the normal maps to leave out so as to save some bytes, from the faintest. It
// returns none if even all of them would not be enough. That of water is its ripples, and is never left out.
func (e *encoder) faintestRelief(bytes int) map[*mesh.Texture]bool {
	type relief struct {
		texture  *mesh.Texture
		strength float64
		bytes    int
	}
	var all []relief
	for _, source := range e.images {
		if source.relief {
			all = append(all, relief{source.painted, meanTilt(source.painted), len(source.file) + e.tangentBytes[source.painted]})
		}
	}
	slices.SortStableFunc(all, func(a, b relief) int { return cmp.Compare(a.strength, b.strength) })
	omitted := map[*mesh.Texture]bool{}
	for _, r := range all {
		omitted[r.texture] = true
		if bytes -= r.bytes; bytes <= 0 {
			return omitted
		}
	}
	return nil
}

// meanTilt returns how far a normal map's red and green are from level, in the mean.
func meanTilt(normals *mesh.Texture) float64 {
	const level = 127.5
	sum := 0.0
	for pixel := range slices.Chunk(normals.Image.Pix, 4) {
		sum += math.Abs(float64(pixel[0])-level) + math.Abs(float64(pixel[1])-level)
	}
	return sum / float64(len(normals.Image.Pix)/4)
}

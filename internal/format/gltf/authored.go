package gltf

import (
	"fmt"
	"maps"
	"slices"

	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// authoredOf returns a part's material as its artist made it, or nil if it is to be written as it is drawn.
func (e *encoder) authoredOf(part *mesh.Part) *mesh.AuthoredMaterial {
	if e.AsDrawn {
		return nil
	}
	return part.AsAuthored()
}

// addAuthoredPart writes a part of an artist's model at full precision, with its material and images as they came.
func (e *encoder) addAuthoredPart(part *mesh.Part, m *mesh.AuthoredMaterial) primitive {
	if _, known := e.authoredMaterials[m]; !known {
		for _, name := range m.Extensions {
			e.use(name)
		}
		e.authoredMaterials[m] = add(&e.doc.Materials, e.withTextures(m.JSON))
	}
	p, attribute := e.addShape(part, e.authoredMaterials[m])
	sets := part.AuthoredUVs
	if !m.OwnUVs && part.UVs != nil {
		sets = [][][2]float32{part.UVs}
	}
	for set, uvs := range sets {
		attribute(fmt.Sprintf("TEXCOORD_%d", set), floats(uvs), accessor{ComponentType: spec.Float, Type: "VEC2"})
	}
	if m.NormalSet >= 0 && m.NormalSet < len(sets) {
		given := part.AuthoredTangents
		if len(given) != len(part.Positions) {
			mapped := *part
			mapped.UVs = sets[m.NormalSet]
			given = tangents(&mapped)
		}
		attribute("TANGENT", floats(given), accessor{ComponentType: spec.Float, Type: "VEC4"})
	}
	if part.VertexColours != nil {
		attribute("COLOR_0", floats(vertexColours(part)), accessor{ComponentType: spec.Float, Type: "VEC4"})
	}
	return p
}

// withTextures writes the textures in a piece of a material's JSON, and returns a copy that has their indices.
func (e *encoder) withTextures(value any) any {
	switch v := value.(type) {
	case *mesh.AuthoredTexture:
		return e.addAuthoredTexture(v)
	case map[string]any:
		out := map[string]any{}
		for _, key := range slices.Sorted(maps.Keys(v)) {
			out[key] = e.withTextures(v[key])
		}
		return out
	}
	return value
}

func (e *encoder) addAuthoredTexture(t *mesh.AuthoredTexture) int {
	if _, known := e.authoredImages[t.Image]; !known {
		e.authoredImages[t.Image] = add(&e.images, imageSource{name: t.Image.Name, file: t.Image.Data, mimeType: t.Image.MimeType})
	}
	s := spec.Sampler{MagFilter: t.MagFilter, MinFilter: t.MinFilter, WrapS: t.WrapS, WrapT: t.WrapT}
	return addOnce(&e.doc.Textures, texture{t.Image.Name, addOnce(&e.doc.Samplers, s), e.authoredImages[t.Image]})
}

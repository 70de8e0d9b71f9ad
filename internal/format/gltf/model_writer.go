package gltf

import (
	"encoding/json"
	"fmt"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

func (e *encoder) modelOf(m *mesh.Mesh) *Model {
	for _, model := range e.Models {
		if model.Mesh == m {
			return model
		}
	}
	return nil
}

func (e *encoder) addModel(m *Model) (primitives []primitive) {
	c := modelWriter{e, m, map[*modelMaterial]int{}, map[int]int{}, map[int]int{}}
	for i, source := range m.primitives {
		p, attribute := e.addShape(m.Mesh.Parts[i], c.material(source.material))
		for set, uvs := range source.uvs {
			attribute(fmt.Sprintf("TEXCOORD_%d", set), floats(uvs), accessor{ComponentType: float, Type: "VEC2"})
		}
		if source.tangents != nil {
			attribute("TANGENT", floats(source.tangents), accessor{ComponentType: float, Type: "VEC4"})
		}
		if source.colours != nil {
			attribute("COLOR_0", floats(source.colours), accessor{ComponentType: float, Type: "VEC4"})
		}
		primitives = append(primitives, p)
	}
	return primitives
}

// A modelWriter copies a model's materials into a document, and remembers the indices that they get.
type modelWriter struct {
	*encoder
	model            *Model
	modelMaterials   map[*modelMaterial]int
	textures, images map[int]int
}

func (c modelWriter) material(l *modelMaterial) int {
	if index, known := c.modelMaterials[l]; known {
		return index
	}
	for _, use := range l.uses {
		use.json["index"] = c.texture(use.texture)
	}
	for _, name := range l.extensions {
		c.use(name)
	}
	text, _ := json.Marshal(l.json) // it was read from JSON
	c.modelMaterials[l] = add(&c.doc.Materials, any(json.RawMessage(text)))
	return c.modelMaterials[l]
}

func (c modelWriter) texture(index int) int {
	if out, known := c.textures[index]; known {
		return out
	}
	t, s := c.model.source.Textures[index], sampler{}
	if t.Sampler != nil {
		s = c.model.source.Samplers[*t.Sampler]
	}
	source := c.model.images[*t.Source]
	if _, known := c.images[*t.Source]; !known {
		c.images[*t.Source] = add(&c.encoder.images, source)
	}
	c.textures[index] = add(&c.doc.Textures, texture{source.name, c.addSampler(s), c.images[*t.Source]})
	return c.textures[index]
}

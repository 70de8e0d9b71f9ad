package gltf

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/site/dimension"
)

const (
	maxTextureSide = dimension.MaxRasterSide // pixels
	maxUVSets      = 8
)

// A modelMaterial is a model's material. It stays JSON, so that all of it is kept, extensions too.
type modelMaterial struct {
	name       string
	json       map[string]any
	uses       []textureReference
	extensions []string
	uvSets     int // that its textures need
	normalSet  int // the UV set of a normal map, or -1
}

// A textureReference is an object in a material that names a texture.
type textureReference struct {
	json    map[string]any
	texture int // in the model's file
}

// materialExtension reports whether an extension belongs to a material alone, and so can go with it.
func materialExtension(extension string) bool {
	return extension == transformExtension || strings.HasPrefix(extension, "KHR_materials_") && extension != "KHR_materials_variants"
}

// readMaterial returns the material of an index, or glTF's default for none.
func (m *Model) readMaterial(material *int) (*modelMaterial, error) {
	index, text := -1, json.RawMessage("{}")
	if material != nil {
		var err error
		if text, err = item(m.source.Materials, *material, "material"); err != nil {
			return nil, err
		}
		index = *material
	}
	if l := m.modelMaterials[index]; l != nil {
		return l, nil
	}
	l := &modelMaterial{normalSet: -1}
	if err := json.Unmarshal(text, &l.json); err != nil || l.json == nil {
		return nil, damaged("material %d is not an object", index)
	}
	l.name, _ = l.json["name"].(string)
	l.json["name"] = plainName(m.Mesh.Name + "_" + cmp.Or(l.name, fmt.Sprint("material_", index+1)))
	m.modelMaterials[index] = l
	return l, m.search(l, l.json)
}

// search finds the textures and extensions in a part of a material.
func (m *Model) search(l *modelMaterial, object map[string]any) error {
	if extensions, ok := object["extensions"].(map[string]any); ok {
		for _, name := range slices.Sorted(maps.Keys(extensions)) {
			if materialExtension(name) {
				l.extensions = append(l.extensions, name)
			} else {
				m.warn("the extension %q of its materials is left behind", name)
				delete(extensions, name)
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		child, ok := object[key].(map[string]any)
		if !ok || key == "extras" {
			continue
		}
		if strings.HasSuffix(key, "Texture") {
			if err := m.readUse(l, key, child); err != nil {
				return err
			}
		}
		if err := m.search(l, child); err != nil {
			return err
		}
	}
	return nil
}

func (m *Model) readUse(l *modelMaterial, key string, use map[string]any) error {
	index, ok := use["index"].(float64)
	set, _ := use["texCoord"].(float64)
	extensions, _ := use["extensions"].(map[string]any)
	moved, _ := extensions[transformExtension].(map[string]any)
	other, _ := moved["texCoord"].(float64)
	if !ok || min(set, other) < 0 || max(set, other) >= maxUVSets {
		return damaged("the %s of material %q has no index, or no such UV map", key, l.name)
	}
	l.uses, l.uvSets = append(l.uses, textureReference{use, int(index)}), max(l.uvSets, int(set)+1, int(other)+1)
	if key == "normalTexture" || l.normalSet < 0 && strings.HasSuffix(key, "NormalTexture") {
		l.normalSet = int(set)
	}
	t, err := item(m.source.Textures, int(index), "texture")
	if err != nil {
		return err
	}
	if t.Source == nil {
		return fmt.Errorf("the %s of its material %q has no PNG or JPEG image; export it with one", key, l.name)
	}
	if t.Sampler != nil {
		if _, err := item(m.source.Samplers, *t.Sampler, "sampler"); err != nil {
			return err
		}
	}
	return m.readImage(*t.Source)
}

func (m *Model) readImage(index int) error {
	p, err := item(m.source.Images, index, "image")
	if _, known := m.images[index]; known || err != nil {
		return err
	}
	var file []byte
	if p.BufferView != nil {
		file, _, err = m.source.view(*p.BufferView)
	} else {
		file, err = embedded(p.URI)
	}
	if err != nil {
		return err
	}
	name := cmp.Or(p.Name, fmt.Sprint("image_", index+1))
	config, format, err := image.DecodeConfig(bytes.NewReader(file))
	if err != nil || format != "png" && format != "jpeg" {
		return fmt.Errorf("its image %.80q is not a sound PNG or JPEG; export it as one", name)
	} else if max(config.Width, config.Height) > maxTextureSide {
		return fmt.Errorf("its image %.80q is %dx%d, past the limit of %d pixels a side", name, config.Width, config.Height, maxTextureSide)
	}
	m.images[index] = imageSource{name: plainName(m.Mesh.Name + "_" + name), file: file, mimeType: "image/" + format}
	return nil
}

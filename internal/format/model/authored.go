package model

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

const maxUVSets = 8

// materialExtension reports whether an extension belongs to a material alone, and so can go with it.
func materialExtension(extension string) bool {
	return extension == spec.TransformExtension || strings.HasPrefix(extension, "KHR_materials_") && extension != "KHR_materials_variants"
}

// readAuthored keeps a material's JSON, so that all of it reaches an export, extensions too.
func (r *reader) readAuthored(m *material, index int, text []byte) (*mesh.AuthoredMaterial, error) {
	a := &mesh.AuthoredMaterial{NormalSet: -1}
	if err := json.Unmarshal(text, &a.JSON); err != nil || a.JSON == nil {
		return nil, damaged("material %d is not an object", index)
	}
	name, _ := a.JSON["name"].(string)
	m.name = cmp.Or(name, fmt.Sprint("material_", index+1))
	a.JSON["name"] = spec.PlainName(r.name + "_" + m.name)
	return a, r.search(m, a, a.JSON)
}

// search finds the textures and extensions in a part of a material.
func (r *reader) search(m *material, a *mesh.AuthoredMaterial, object map[string]any) error {
	if extensions, ok := object["extensions"].(map[string]any); ok {
		for _, name := range slices.Sorted(maps.Keys(extensions)) {
			if materialExtension(name) {
				a.Extensions = append(a.Extensions, name)
			} else {
				r.leaveExtension(name)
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
			found, err := r.readUse(m, a, key, child)
			if err != nil {
				return err
			} else if !found {
				delete(object, key)
				continue
			}
		}
		if err := r.search(m, a, child); err != nil {
			return err
		}
	}
	return nil
}

// readUse puts a texture in the place of its index, and reports whether its image is there.
func (r *reader) readUse(m *material, a *mesh.AuthoredMaterial, key string, object map[string]any) (bool, error) {
	var use textureUse
	text, _ := json.Marshal(object) // it was read from JSON
	if err := json.Unmarshal(text, &use); err != nil || use.Index == nil || min(use.TexCoord, use.set()) < 0 || max(use.TexCoord, use.set()) >= maxUVSets {
		return false, damaged("the %.40s of material %.80q has no index, or no such UV map", key, m.name)
	}
	t, err := r.readTexture(*use.Index)
	if t == nil {
		return false, err
	}
	object["index"] = t
	m.uvSets = max(m.uvSets, use.TexCoord+1, use.set()+1)
	if key == "normalTexture" || a.NormalSet < 0 && strings.HasSuffix(key, "NormalTexture") {
		a.NormalSet = use.set()
	}
	return true, nil
}

// readTexture returns nil for a texture whose file is missing.
func (r *reader) readTexture(index int) (*mesh.AuthoredTexture, error) {
	t, err := item(r.Textures, index, "texture")
	if known := r.textures[index]; known != nil || err != nil {
		return known, err
	}
	if t.Source == nil {
		return nil, fmt.Errorf("its texture %d has no PNG or JPEG image; export it with one", index)
	}
	var s spec.Sampler
	if t.Sampler != nil {
		if s, err = item(r.Samplers, *t.Sampler, "sampler"); err != nil {
			return nil, err
		}
	}
	file, err := r.readImage(*t.Source)
	if file == nil {
		return nil, err
	}
	r.textures[index] = &mesh.AuthoredTexture{Image: file, MagFilter: s.MagFilter, MinFilter: s.MinFilter, WrapS: s.WrapS, WrapT: s.WrapT}
	return r.textures[index], nil
}

// readImage returns nil for an image whose file is missing.
func (r *reader) readImage(index int) (*mesh.ImageFile, error) {
	p, err := item(r.Images, index, "image")
	if file, known := r.files[index]; known || err != nil {
		return file, err
	}
	var data []byte
	name := p.Name
	switch {
	case p.BufferView != nil:
		data, _, err = r.view(*p.BufferView)
	case p.URI == "":
		err = damaged("image %d has no data", index)
	default:
		data, err = r.folder.fetch(p.URI)
		if _, missing := errors.AsType[missingError](err); missing {
			r.warn("%v, so that texture is left out", err)
			r.files[index] = nil
			return nil, nil
		}
		if !strings.HasPrefix(p.URI, "data:") {
			name = cmp.Or(name, path.Base(p.URI))
		}
	}
	if err != nil {
		return nil, err
	}
	// Each image is written out in full, even if many are the same bytes of the file.
	if r.imageBytes += len(data); r.imageBytes > MaxBytes {
		return nil, fmt.Errorf("its images are past the limit of %d MB", MaxBytes>>20)
	}
	name = cmp.Or(name, fmt.Sprint("image_", index+1))
	mimeType, _, err := checkImage(data)
	if err != nil {
		return nil, fmt.Errorf("its image %.80q: %w", name, err)
	}
	r.files[index] = &mesh.ImageFile{Name: spec.PlainName(r.name + "_" + name), MimeType: mimeType, Data: data}
	return r.files[index], nil
}

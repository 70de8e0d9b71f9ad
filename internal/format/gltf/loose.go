package gltf

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// EncodeLoose returns a scene as NAME.gltf, its data, and its textures as files to repaint, by their
// slash-separated paths.
func EncodeLoose(ctx context.Context, name string, scene *mesh.Scene, options Options) (map[string][]byte, error) {
	e, err := newEncoder(scene, options, nil)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	if err := e.compressImages(ctx, false); err != nil {
		return nil, err
	}
	for _, source := range e.images {
		// Names are in lower case, since some file systems can't tell the cases apart.
		stem, extension := "textures/"+strings.ToLower(spec.PlainName(source.name)), map[string]string{spec.PNG: ".png", spec.JPEG: ".jpg"}[source.mimeType]
		path := stem + extension
		for n := 2; files[path] != nil; n++ {
			path = fmt.Sprintf("%s_%d%s", stem, n, extension)
		}
		files[path] = source.file
		add(&e.doc.Images, spec.Image{Name: source.name, URI: path})
	}
	if e.size > 0 {
		data := bytes.Join(e.bufferPieces(), nil)
		// Named by its content, it can't be mistaken for the data of another .gltf file.
		path := fmt.Sprintf("%s/%s-%s.bin", folder.Data, name, folder.Tag(data))
		files[path], e.doc.Buffers = data, []spec.Buffer{{ByteLength: len(data), URI: path}}
	}
	text, err := json.Marshal(e.doc)
	if err != nil {
		return nil, fmt.Errorf("the scene can't be written as glTF: %w", err)
	}
	files[name+".gltf"] = append(text, '\n')
	return files, nil
}
